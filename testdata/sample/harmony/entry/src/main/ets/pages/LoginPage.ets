import { router } from '@kit.ArkUI';

@Entry
@Component
struct LoginPage {
  @State user: string = '';
  @State password: string = '';
  @State failed: boolean = false;

  private signIn(): void {
    if (this.user === '' || this.password.length < 6) {
      this.failed = true;
      return;
    }
    router.replaceUrl({ url: 'pages/HomePage' });
  }

  build() {
    Column() {
      Image($r('app.media.ic_logo'))
        .id('iv_logo')
        .width(64)
        .height(64)
        .margin({ top: 48 })
        .accessibilityText($r('app.string.app_name'))

      Text($r('app.string.login_title'))
        .id('tv_welcome')
        .fontSize(24)
        .fontColor($r('app.color.text'))
        .fontWeight(FontWeight.Bold)
        .margin({ top: 16 })

      Text($r('app.string.login_subtitle'))
        .id('tv_subtitle')
        .fontSize(14)
        .fontColor($r('app.color.text_muted'))
        .margin({ top: 8 })

      TextInput({ placeholder: $r('app.string.login_user') })
        .id('et_user')
        .width('100%')
        .height(48)
        .margin({ top: 32 })
        .padding(12)
        .borderRadius(0)
        .fontSize(16)
        .fontColor($r('app.color.text'))
        .backgroundColor($r('app.color.surface'))
        .onChange((value: string) => {
          this.user = value;
        })

      TextInput({ placeholder: $r('app.string.login_password') })
        .id('et_password')
        .type(InputType.Password)
        .showPasswordIcon(false)
        .width('100%')
        .height(48)
        .margin({ top: 12 })
        .padding(12)
        .borderRadius(0)
        .fontSize(16)
        .fontColor($r('app.color.text'))
        .backgroundColor($r('app.color.surface'))
        .onChange((value: string) => {
          this.password = value;
        })

      if (this.failed) {
        Text($r('app.string.login_error'))
          .id('tv_error')
          .fontSize(14)
          .fontColor($r('app.color.danger'))
          .margin({ top: 12 })
      }

      Button($r('app.string.login_button'), { type: ButtonType.Normal })
        .id('btn_login')
        .width('100%')
        .height(48)
        .margin({ top: 24 })
        .fontSize(16)
        .fontColor($r('app.color.on_primary'))
        .backgroundColor($r('app.color.primary'))
        .onClick(() => {
          this.signIn();
        })

      Text($r('app.string.terms_title'))
        .id('tv_terms')
        .fontSize(14)
        .fontColor($r('app.color.primary'))
        .margin({ top: 24 })
        .onClick(() => {
          router.pushUrl({ url: 'pages/TermsPage' });
        })
    }
    .width('100%')
    .height('100%')
    .padding(24)
    .backgroundColor($r('app.color.background'))
  }
}
