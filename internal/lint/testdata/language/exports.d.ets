declare class Library {
  private hidden // ok arkts-no-any-unknown
  run() // want arkts-no-implicit-return-types
}
declare const instance: Library
export = instance // want arkts-no-export-assignment
export as namespace library // want arkts-no-umd
