struct Bare { // want arkui-component-decorator
  build() {}
}

@Component
@ComponentV2
struct Both { // want arkui-one-version
  build() {}
}

@Component
struct Empty {} // want arkui-one-build

@Component
struct Derived extends Bare { // want arkui-struct-heritage
  build(size: number) {} // want arkui-build-parameters
}

@Component
struct Search { // want arkui-built-in-name
  build() {
    Text('a')
    Text('b') // want arkui-one-root
  }
}

@Entry
@Component
struct First { // ok arkui-component-decorator arkui-one-version arkui-one-build arkui-struct-heritage arkui-built-in-name arkui-one-entry
  build() { // ok arkui-build-parameters
    Image('a.png') // want arkui-one-root
  }
}

@Entry
@Component
struct Second { // want arkui-one-entry
  build() {
    // A comment is no root.
    Column() {} // ok arkui-one-root
    .width(1)
  }
}

@Component
struct OldState {
  @State count: number = 0 // ok arkui-state-default arkui-state-type arkui-one-state-decorator arkui-v1-decorator arkui-state-controller
  @State missing: number // want arkui-state-default
  @Require @State given: number // ok arkui-state-default arkui-one-state-decorator
  @StorageLink('k') stored: number // want arkui-state-default
  @State untyped = 0 // want arkui-state-type
  plain = 0 // ok arkui-state-type
  @Link linked: number // ok arkui-link-default
  @Link preset: number = 0 // want arkui-link-default
  @State @Prop twice: number = 0 // want arkui-one-state-decorator
  @State @Watch('changed') watched: number = 0 // ok arkui-watch-method arkui-one-state-decorator
  @State @Watch('chnaged') mistyped: number = 0 // want arkui-watch-method
  @Local modern: number = 0 // want arkui-v2-decorator
  @State scroller: Scroller = new Scroller() // want arkui-state-controller

  changed(): void {}
  build() {}
}

@ComponentV2
struct NewState {
  @Param title: string = '' // ok arkui-param-default arkui-v2-decorator arkui-v2-state-type
  @Require @Param needed: string // ok arkui-param-default
  @Param forgotten: string // want arkui-param-default
  @State old: number = 0 // want arkui-v1-decorator
  @Once first: number = 0 // want arkui-once-param
  @Param @Once second: number = 0 // ok arkui-once-param
  @Local untyped = 0 // want arkui-v2-state-type

  build() {}
}

@CustomDialog
struct Orphan { // want arkui-dialog-controller
  build() {}
}

@CustomDialog
struct Confirm { // ok arkui-dialog-controller
  controller?: CustomDialogController
  build() {}
}

class Model {
  @State name: string = '' // want arkui-struct-only-decorator
  @Trace age: number = 0 // ok arkui-struct-only-decorator
}
