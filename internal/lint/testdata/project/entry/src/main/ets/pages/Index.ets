import { router } from '@kit.ArkUI' // ok missing-entry
import { http } from '@kit.NetworkKit'
import { vibrator } from '@kit.SensorServiceKit'
import { Order } from '../Order'

const SETTINGS = 'pages/Settings'

@Entry
@Component
struct Index {
  stack: NavPathStack = new NavPathStack()

  open(text: string): void {
    this.stack.pushPathByName('Detail', null) // ok unregistered-route
    this.stack.pushPathByName('Detial', null) // want unregistered-route
    router.replaceUrl({ url: SETTINGS }) // want unregistered-route
    this.stack.pushPath({ name: 'InCode' }) // ok unregistered-route
    this.stack.pushPath({ name: text }) // ok unregistered-route
    router.pushUrl({ url: 'pages/Plain' }) // ok unregistered-route
    router.pushUrl({ url: 'pages/Other' }) // want unregistered-route

    vibrator.stopVibration() // ok undeclared-permission
    http.createHttp() // want undeclared-permission
    manager.requestPermissionsFromUser(context, ['ohos.permission.CAMERA']) // want undeclared-permission
    const order = JSON.parse(text) as Order // want json-cast-to-class
  }

  @Builder
  destination(name: string) {
    if (name === 'InCode') {
      NavDestination() {}
    }
  }

  build() {
    Navigation(this.stack) {
      Text($r('app.string.title')).fontColor($r('app.color.night')) // ok unknown-resource malformed-resource
      Text($r('app.string.app_name')) // ok unknown-resource
      Text($r('app.string.kit_label')) // ok unknown-resource
      Text($r('sys.string.anything')) // ok unknown-resource
      Text($r('app.string.titel')) // want unknown-resource
      Text($r('app.string.apart_label')) // want unknown-resource
      Text($r('app.color.title')) // want unknown-resource
      Text($r('R.string.title')) // want malformed-resource
      Image($r('app.media.logo')) // ok unknown-resource
      Image($r('app.drawable.logo')) // want unknown-resource
      Image($r('app.media.logo.svg')) // want malformed-resource
      Image('https://example.com/a.png') // want undeclared-permission
      Image($rawfile('legal/terms.txt')) // ok unknown-rawfile
      Image($rawfile('terms.txt')) // want unknown-rawfile
    }
    .navDestination(this.destination)
  }
}
