import { helper } from './helper' // ok arkts-no-misplaced-imports arkts-no-require
// A comment does not end the imports.
var old = 1 // want arkts-no-var
import { third } from './helper' // want arkts-no-misplaced-imports
import legacy = require('./helper') // want arkts-no-require
let fresh = 1 // ok arkts-no-var arkts-no-destruct-decls
for (var item of [1]) {} // want arkts-no-var

class Account {
  #secret: number = 1 // want arkts-no-private-identifiers
  private hidden: number = 1 // ok arkts-no-private-identifiers arkts-identifiers-as-prop-names arkts-no-definite-assignment
  404: string = '' // want arkts-identifiers-as-prop-names
  later!: string // want arkts-no-definite-assignment
  static {} // ok arkts-no-multiple-static-blocks
  static {} // want arkts-no-multiple-static-blocks
  constructor(private id: number, // want arkts-no-ctor-prop-decls
    readonly bank: string, // want arkts-no-ctor-prop-decls
    name: string) {} // ok arkts-no-ctor-prop-decls arkts-no-destruct-params
  static make(): void {
    this.make() // want arkts-no-standalone-this
  }
  read(): number {
    const get = (): number => this.hidden // ok arkts-no-standalone-this arkts-no-func-expressions arkts-no-nested-funcs
    return get()
  }
  *each(): Generator<number, void, void> {} // want arkts-no-generators
}
function alone(): void {
  this.x = 1 // want arkts-no-standalone-this
  const host = { read(): number { return this.x } } // want arkts-no-standalone-this arkts-no-untyped-obj-literals
  function inner(): void {} // want arkts-no-nested-funcs
}
const loose = (): void => { this.x = 1 } // want arkts-no-standalone-this
function* count(): Generator<number, void, void> { // want arkts-no-generators
  yield 1 // want arkts-no-generators
}
export function product(a: number): number { return a * a } // ok arkts-no-generators arkts-no-nested-funcs
const expression = function (): void {} // want arkts-no-func-expressions
const Literal = class {} // want arkts-no-class-literals
class Plain {} // ok arkts-no-class-literals

const pair: number[] = [1, 2]
const [first, second] = pair // want arkts-no-destruct-decls
for (const [a, b] of [pair]) {} // want arkts-no-destruct-decls
function sum([a, b]: number[]): void {} // want arkts-no-destruct-params

interface Shape {} // want arkts-no-decl-merging
interface Shape {} // want arkts-no-decl-merging
interface Single {} // ok arkts-no-decl-merging arkts-unique-names
enum Twice { A } // want arkts-no-enum-merging
enum Twice { B = 1 } // want arkts-no-enum-merging
const Clash = 1 // want arkts-unique-names
type Clash = number // want arkts-unique-names
class Copy implements Plain {} // want arkts-implements-only-iface
class Real extends Plain implements Single {} // ok arkts-implements-only-iface
interface FromClass extends Plain {} // want arkts-extends-only-class
interface FromInterface extends Single {} // ok arkts-extends-only-class
enum Mixed { A = 1, B = 'b' } // want arkts-no-enum-mixed-types
enum Words { A = 'a', B = 'b' } // ok arkts-no-enum-mixed-types arkts-no-enum-merging
enum Drawn { A = Math.random() } // want arkts-no-enum-mixed-types

namespace Space {
  export let n = 1 // ok arkts-no-ns-statements
  export function f(): void {} // ok arkts-no-nested-funcs
  namespace Deep {}
  n = 2 // want arkts-no-ns-statements
}
declare namespace Outside {} // ok arkts-no-ambient-decls arkts-no-module-wildcards
declare module 'text' {} // want arkts-no-ambient-decls
declare module '*.txt' {} // want arkts-no-ambient-decls arkts-no-module-wildcards
export default Plain // ok arkts-no-export-assignment arkts-no-umd
