import { TitleBar } from '../components/TitleBar';
import { CacheManager } from '../data/CacheManager';

@Entry
@Component
struct SettingsPage {
  @State notify: boolean = false;
  @State cacheSize: ResourceStr = $r('app.string.cache_used');

  private confirmClear(): void {
    AlertDialog.show({
      title: $r('app.string.clear_title'),
      message: $r('app.string.clear_message'),
      primaryButton: {
        value: $r('app.string.cancel'),
        action: () => {
          console.info('the cache is kept');
        }
      },
      secondaryButton: {
        value: $r('app.string.clear'),
        action: () => {
          this.clearCache();
        }
      }
    });
  }

  private clearCache(): void {
    CacheManager.clear(getContext(this));
    this.cacheSize = $r('app.string.cache_empty');
  }

  build() {
    Column() {
      TitleBar({ title: $r('app.string.settings_title') })
        .id('title_bar')

      Column() {
        Row() {
          Text($r('app.string.settings_notify'))
            .id('tv_notify')
            .fontSize(16)
            .fontColor($r('app.color.text'))
            .layoutWeight(1)

          Toggle({ type: ToggleType.Switch, isOn: this.notify })
            .id('sw_notify')
            .width(44)
            .height(24)
            .onChange((checked: boolean) => {
              this.notify = checked;
            })
        }
        .width('100%')
        .height(56)

        Row() {
          Text($r('app.string.cache_label'))
            .id('tv_cache')
            .fontSize(16)
            .fontColor($r('app.color.text'))
            .layoutWeight(1)

          Text(this.cacheSize)
            .id('tv_cache_size')
            .fontSize(14)
            .fontColor($r('app.color.text_muted'))
        }
        .width('100%')
        .height(56)

        Button($r('app.string.clear_cache'), { type: ButtonType.Normal })
          .id('btn_clear_cache')
          .width('100%')
          .height(48)
          .margin({ top: 24 })
          .fontSize(16)
          .fontColor($r('app.color.on_primary'))
          .backgroundColor($r('app.color.primary'))
          .onClick(() => {
            this.confirmClear();
          })
      }
      .width('100%')
      .padding(16)
    }
    .width('100%')
    .height('100%')
    .backgroundColor($r('app.color.background'))
  }
}
