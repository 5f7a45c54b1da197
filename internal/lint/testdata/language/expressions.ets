interface Size {
  width?: number
}
class Box {
  width: number = 1
  grow(): void {}
  peek(list: number[]): void {
    this['width'] = 2 // want arkts-no-props-by-index
    list[0] = this.width // ok arkts-no-props-by-index
    this.grow.bind(this) // want arkts-no-func-bind
    this.grow.call(this) // want arkts-no-func-apply-call
    this.grow = (): void => {} // want arkts-no-method-reassignment
    this.width = 3 // ok arkts-no-method-reassignment
  }
  constructor() {
    if (new.target) {} // want arkts-no-new-target
  }
}
class Phone {
  call(): void {}
  bind(): void {}
}
const phone = new Phone() // ok arkts-no-new-target
phone.call() // ok arkts-no-func-apply-call
phone.bind() // ok arkts-no-func-bind
Box.prototype.width = 1 // want arkts-no-prototype-assignment
function plain(): void {}
plain.reset = (): void => {} // want arkts-no-func-props arkts-no-method-reassignment

const size: Size = { width: 1 } // ok arkts-no-untyped-obj-literals
size.width = 2 // ok arkts-no-prototype-assignment arkts-no-func-props arkts-no-destruct-assignment arkts-no-globalthis
const bare = { width: 1 } // want arkts-no-untyped-obj-literals
const wide: Object = { width: 1 } // want arkts-no-untyped-obj-literals
const unquoted: Record<string, number> = { width: 1 } // want arkts-no-untyped-obj-literals
const quoted: Record<string, number> = { 'width': 1 } // ok arkts-no-untyped-obj-literals
const asserted = { width: 1 } as Size // ok arkts-no-untyped-obj-literals
const rows = [{ width: 1 }] // want arkts-no-noninferrable-arr-literals arkts-no-untyped-obj-literals
const sizes: Size[] = [{ width: 1 }] // ok arkts-no-noninferrable-arr-literals
const merged: Size = { ...size } // want arkts-no-spread
const more: Size[] = [...sizes] // ok arkts-no-spread

delete size.width // want arkts-no-delete
new Map<string, number>().delete('a') // ok arkts-no-delete
if ('width' in size) {} // want arkts-no-in
for (const name in size) {} // want arkts-no-for-in
for (const name of Object.keys(size)) {} // ok arkts-no-for-in arkts-no-in arkts-limited-stdlib arkts-no-with
with (Math) {} // want arkts-no-with
let a = 1, b = 2 // ok arkts-no-comma-outside-loops
a = (b++, b) // want arkts-no-comma-outside-loops
for (a = 0, b = 0; a < 1; a++, b++) {} // ok arkts-no-comma-outside-loops
;[a, b] = [b, a] // want arkts-no-destruct-assignment
a = +'1' // want arkts-no-polymorphic-unops
a = -b // ok arkts-no-polymorphic-unops
a = Object.keys(globalThis).length // want arkts-no-globalthis
Object.assign(size, size) // want arkts-limited-stdlib
size.hasOwnProperty('width') // want arkts-limited-stdlib
eval('1') // want arkts-limited-stdlib

function risky(n: number): void {
  try {
    if (n > 1) throw 'no' // want arkts-limited-throw
    throw new Error('no') // ok arkts-limited-throw
  } catch (e: Error) {} // want arkts-no-types-in-catch
  try {} catch (e) { // ok arkts-no-types-in-catch
    if (n > 2) throw e as Error // ok arkts-limited-throw
    throw e // want arkts-limited-throw
  }
  try {} catch (e) {
    if (e instanceof Error) throw e // ok arkts-limited-throw
  }
}
