import { NotesTab } from '../views/NotesTab';
import { ProfileTab } from '../views/ProfileTab';

@Entry
@Component
struct HomePage {
  @Builder
  notesBar() {
    Text($r('app.string.tab_notes'))
      .id('tab_notes')
      .fontSize(14)
      .fontColor($r('app.color.primary'))
      .width('100%')
      .height('100%')
      .textAlign(TextAlign.Center)
  }

  @Builder
  profileBar() {
    Text($r('app.string.tab_profile'))
      .id('tab_profile')
      .fontSize(14)
      .fontColor($r('app.color.primary'))
      .width('100%')
      .height('100%')
      .textAlign(TextAlign.Center)
  }

  build() {
    Tabs({ barPosition: BarPosition.End }) {
      TabContent() {
        NotesTab()
      }
      .tabBar(this.notesBar())

      TabContent() {
        ProfileTab()
      }
      .tabBar(this.profileBar())
    }
    .barHeight(56)
    .barBackgroundColor($r('app.color.surface'))
    .width('100%')
    .height('100%')
    .backgroundColor($r('app.color.background'))
  }
}
