import { TitleBar } from '../components/TitleBar';

@Entry
@Component
struct TermsPage {
  @Builder
  clause(id: string, label: Resource) {
    Text(label)
      .id(id)
      .fontSize(16)
      .fontColor($r('app.color.text'))
      .width('100%')
      .height(220)
      .margin({ top: 16 })
      .padding(16)
      .align(Alignment.TopStart)
      .backgroundColor($r('app.color.surface'))
  }

  build() {
    Column() {
      TitleBar({ title: $r('app.string.terms_title') })
        .id('title_bar')

      Scroll() {
        Column() {
          this.clause('tv_account', $r('app.string.terms_account'))
          this.clause('tv_content', $r('app.string.terms_content'))
          this.clause('tv_privacy', $r('app.string.terms_privacy'))
          this.clause('tv_storage', $r('app.string.terms_storage'))
          this.clause('tv_backups', $r('app.string.terms_backups'))
          this.clause('tv_changes', $r('app.string.terms_changes'))
          this.clause('tv_end', $r('app.string.terms_end'))
        }
        .width('100%')
        .padding(16)
      }
      .id('scroll_terms')
      .width('100%')
      .layoutWeight(1)
    }
    .width('100%')
    .height('100%')
    .backgroundColor($r('app.color.background'))
  }
}
