@Entry
@Component
struct AboutPage {
  build() {
    Column() {
      // TODO: migrate AboutActivity
      Text('Coming soon')
    }
    .width('100%')
    .height('100%')
  }
}
