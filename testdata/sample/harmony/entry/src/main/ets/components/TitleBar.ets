@Component
export struct TitleBar {
  @Prop title: ResourceStr = '';

  build() {
    Row() {
      Text(this.title)
        .id('tv_title')
        .fontSize(20)
        .fontColor($r('app.color.on_primary'))
        .fontWeight(FontWeight.Bold)
    }
    .width('100%')
    .height(56)
    .padding(16)
    .backgroundColor($r('app.color.primary'))
  }
}
