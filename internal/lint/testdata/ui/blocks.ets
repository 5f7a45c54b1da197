import { Card } from './card'

@Extend(Text)
function heading(size: number) {
  .fontSize(size)
}

@Builder
function caption(text: string) {
  const upper = text.toUpperCase() // want arkui-statement
  Text(upper).heading(12)
}

function note(): void {}

@Component
struct Blocks {
  @State items: string[] = []
  @State count: number = 0
  @BuilderParam content: () => void

  load(): void {}

  footer() {
    Row() { // want arkui-outside-builder
      const inner = 1
    }
  }
  fallback: () => void = () => Row() { return } // want arkui-outside-builder

  @Builder
  header() {
    return // want arkui-statement
  }

  build() {
    Column() { // ok arkui-outside-builder
      let n = 1 // want arkui-statement
      for (const item of this.items) {} // want arkui-statement
      switch (this.count) {} // want arkui-statement
      if (this.count > 0) { // ok arkui-statement
        Text('some')
      } else {
        const none = 0 // want arkui-statement
      }
      ForEach(this.items, (item: string) => {
        const label = item // want arkui-statement
        Text(label)
      }, (item: string) => {
        const key = item // ok arkui-statement
        return key
      })
      Button('Add').onClick(() => { // ok arkui-button-label
        const next = this.count + 1 // ok arkui-statement
        console.info('added') // ok arkui-expression
      })

      console.info('drawn') // want arkui-expression
      this.count = 1 // want arkui-expression
      this.count > 0 ? Text('a') : Text('b') // want arkui-expression
      this.load() // want arkui-expression
      note() // want arkui-expression
      this.header() // ok arkui-expression
      this.content() // ok arkui-expression
      caption('a') // ok arkui-expression arkui-unknown-component

      Spacer() // want arkui-foreign-component
      LazyColumn() { // want arkui-foreign-component
        TextField().width(1) // want arkui-foreign-component
      }
      Card() // ok arkui-foreign-component arkui-unknown-component
      Blank() // ok arkui-foreign-component arkui-parent
      Sparkline() // want arkui-unknown-component

      Stack() {
        Blank() // want arkui-parent
      }
      List() {
        Text('loose') // want arkui-child
        ForEach(this.items, (item: string) => {
          Row() {} // want arkui-child
        })
        Card() // ok arkui-child
        ListItem() { // ok arkui-child arkui-parent arkui-single-child
          if (this.count > 0) {
            Text('a')
          } else {
            Text('b')
          }
        }
      }
      Scroll() { // want arkui-single-child
        Text('a')
        Text('b').width(1)
      }
      Scroll() { // want arkui-single-child
        ForEach(this.items, (item: string) => { Text(item) })
      }
      Image('a.png') { // want arkui-no-children
        Text('a')
      }
      Image('a.png').width(1) // ok arkui-no-children
      Button('Save') { // want arkui-button-label
        Text('a')
      }
      Button({ type: ButtonType.Capsule }) { // ok arkui-button-label
        Text('a')
      }
    }
  }
}
