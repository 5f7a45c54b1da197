import { TitleBar } from '../components/TitleBar';
import { Note } from '../data/NotesRepository';
import { NotesViewModel, Status } from '../viewmodel/NotesViewModel';

@Component
export struct NotesTab {
  @State model: NotesViewModel = new NotesViewModel();

  aboutToAppear(): void {
    this.model.load();
  }

  build() {
    Column() {
      TitleBar({ title: $r('app.string.notes_title') })
        .id('title_bar')

      if (this.model.status === Status.LOADING) {
        Text($r('app.string.notes_loading'))
          .id('tv_loading')
          .fontSize(16)
          .fontColor($r('app.color.text_muted'))
          .margin({ top: 96 })
      } else if (this.model.status === Status.EMPTY) {
        Text($r('app.string.notes_empty'))
          .id('tv_empty')
          .fontSize(16)
          .fontColor($r('app.color.text_muted'))
          .margin({ top: 96 })
      } else if (this.model.status === Status.ERROR) {
        Text($r('app.string.notes_error'))
          .id('tv_load_error')
          .fontSize(16)
          .fontColor($r('app.color.danger'))
          .margin({ top: 96 })

        Button($r('app.string.retry'), { type: ButtonType.Normal })
          .id('btn_retry')
          .width(160)
          .height(48)
          .margin({ top: 24 })
          .fontSize(16)
          .fontColor($r('app.color.on_primary'))
          .backgroundColor($r('app.color.primary'))
          .onClick(() => {
            this.model.load();
          })
      } else {
        List() {
          ForEach(this.model.notes, (note: Note) => {
            ListItem() {
              Column() {
                Text(note.title)
                  .id('tv_note_title')
                  .fontSize(16)
                  .fontColor($r('app.color.text'))
                  .fontWeight(FontWeight.Bold)

                Text(note.body)
                  .id('tv_note_body')
                  .fontSize(14)
                  .fontColor($r('app.color.text_muted'))
                  .margin({ top: 4 })
              }
              .width('100%')
              .height(72)
              .padding(16)
              .alignItems(HorizontalAlign.Start)
            }
          })
        }
        .id('list_notes')
        .width('100%')
        .layoutWeight(1)
      }
    }
    .id('container')
    .width('100%')
    .height('100%')
  }
}
