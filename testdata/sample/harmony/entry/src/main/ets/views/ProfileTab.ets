import { router } from '@kit.ArkUI';
import { TitleBar } from '../components/TitleBar';

@Component
export struct ProfileTab {
  build() {
    Column() {
      TitleBar({ title: $r('app.string.profile_title') })
        .id('title_bar')

      Text($r('app.string.settings_title'))
        .id('tv_settings')
        .fontSize(16)
        .fontColor($r('app.color.text'))
        .width('100%')
        .height(56)
        .padding(16)
        .onClick(() => {
          router.pushUrl({ url: 'pages/SettingsPage' });
        })

      Text($r('app.string.about_title'))
        .id('tv_about')
        .fontSize(16)
        .fontColor($r('app.color.text'))
        .width('100%')
        .height(56)
        .padding(16)
        .onClick(() => {
          router.pushUrl({ url: 'pages/AboutPage' });
        })
    }
    .id('container')
    .width('100%')
    .height('100%')
  }
}
