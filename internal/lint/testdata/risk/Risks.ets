import { emitter } from '@kit.BasicServicesKit'
import { display, promptAction } from '@kit.ArkUI'

class User {
  name: string = ''
  greet(): string { return this.name }
}
class Row2 {
  name: string = ''
}

function decode(text: string): void {
  const user = JSON.parse(text) as User // want json-cast-to-class
  const users = JSON.parse(text) as User[] // want json-cast-to-class
  const declared: User = JSON.parse(text) // want json-cast-to-class
  const row = JSON.parse(text) as Row2 // ok json-cast-to-class
}

@Concurrent
function crunch(): void {
  promptAction.showToast({ message: 'done' }) // want ui-off-main-thread
  AppStorage.setOrCreate('done', true) // want ui-off-main-thread
  console.info('done') // ok ui-off-main-thread
}

class Registry {
  static page: Leaky | undefined = undefined
  static visits: number = 0
}

@Component
struct Leaky {
  timer: number = -1

  aboutToAppear(): void {
    this.timer = setInterval(() => {}, 1000) // want never-released
    emitter.on('refresh', () => {}) // want never-released
    display.on('change', () => {}) // want never-released
    Registry.page = this // want outlived-context
    Registry.visits = 1 // ok outlived-context
    promptAction.showToast({ message: 'hello' }) // ok ui-off-main-thread
  }
  build() {}
}
