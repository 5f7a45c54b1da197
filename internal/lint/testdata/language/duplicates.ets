import { helper } from './helper'
import { helper } from './helper' // want duplicate-name
import { helper as renamed } from './helper' // ok duplicate-name

let count = 1
let count = 2 // want duplicate-name

function show(value: number): void
function show(value: Object): void {} // ok duplicate-name

class Page {
  title: string = ''
  title: string = '' // want duplicate-name
  static title: string = '' // ok duplicate-name
  get size(): number { return 1 }
  set size(value: number) {} // ok duplicate-name
  load(): void {}
  load(): void {} // want duplicate-name
}
