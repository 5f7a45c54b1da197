class Point {
  x: number = 0
}
interface Named {
  name: string
}

let anything: any = 1 // want arkts-no-any-unknown
let mystery: unknown = 1 // want arkts-no-any-unknown
let late // want arkts-no-any-unknown
let parsed = JSON.parse('1') // want arkts-no-any-unknown
let typed: Point = JSON.parse('{}') // ok arkts-no-any-unknown
let any = 1 // ok arkts-no-any-unknown
function untyped(value): void {} // want arkts-no-any-unknown
function defaulted(value = 1): void {} // ok arkts-no-any-unknown
for (const each of [1].map((n) => n + 1)) {} // ok arkts-no-any-unknown
for (let i = 0; i < 1; i++) {} // ok arkts-no-any-unknown
for (let i; ; ) {} // want arkts-no-any-unknown
const foreign: ESObject = {} // want arkts-limited-esobj
const passed: ESObject = 1 // ok arkts-limited-esobj
class Loose {
  field // want arkts-no-any-unknown
  count = 0 // ok arkts-no-any-unknown
  get size(): number { return 1 }
  set size(value) {} // ok arkts-no-any-unknown
  take(value): void {} // want arkts-no-any-unknown
}

let key: symbol // want arkts-no-symbol
Symbol('k') // want arkts-no-symbol
let symbol: string = 'symbol' // ok arkts-no-symbol

interface Callable {
  (n: number): string // want arkts-no-call-signatures
  new (n: number): Point // want arkts-no-ctor-signatures-iface
  [key: string]: Object // want arkts-no-indexed-signatures
  describe() // want arkts-no-implicit-return-types
  name(): string // ok arkts-no-implicit-return-types arkts-no-call-signatures
  create: () => Point // ok arkts-no-ctor-signatures-iface arkts-no-ctor-signatures-type
  table: Record<string, Object> // ok arkts-no-indexed-signatures arkts-no-utility-types
  self(): this // want arkts-no-typing-with-this
  same(): Callable // ok arkts-no-typing-with-this arkts-no-obj-literals-as-types
}
declare function outside(n: number) // want arkts-no-implicit-return-types

type Maker = { new (): Point } // want arkts-no-obj-literals-as-types arkts-no-ctor-signatures-type
type Both = Point & Named // want arkts-no-intersection-types
type Either = Point | Named // ok arkts-no-intersection-types arkts-no-conditional-types
type Choice<T> = T extends string ? 1 : 2 // want arkts-no-conditional-types
type X = Point['x'] // want arkts-no-aliases-by-index
type Points = Point[] // ok arkts-no-aliases-by-index
type Flags<T> = { [K in keyof T]: boolean } // want arkts-no-mapped-types
type Build = new () => Point // want arkts-no-ctor-signatures-funcs
type Factory = () => Point // ok arkts-no-ctor-signatures-funcs arkts-no-mapped-types
type Same = typeof any // want arkts-no-type-query
let kind: string = typeof any // ok arkts-no-type-query
type Few = Pick<Point, 'x'> // want arkts-no-utility-types
type Maybe = Partial<Point> // ok arkts-no-utility-types
let inline: { a: number } | null = null // want arkts-no-obj-literals-as-types

function isPoint(o: Object): o is Point { return true } // want arkts-no-is
function looksLikePoint(o: Object): boolean { return true } // ok arkts-no-is

let angled = <Named>JSON.parse('{}') // want arkts-as-casts
let cast = JSON.parse('{}') as Named // ok arkts-as-casts arkts-no-as-const arkts-no-any-unknown
let fixed = 'a' as const // want arkts-no-as-const

let suppressed: number = 1
// @ts-ignore // want arkts-strict-typing-required
suppressed = 2
// Never write @ts-ignore here. // ok arkts-strict-typing-required
