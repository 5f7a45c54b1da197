import { emitter } from '@kit.BasicServicesKit'

class Registry {
  static page: Tidy | undefined = undefined
}

@Component
struct Tidy {
  timer: number = -1

  aboutToAppear(): void {
    this.timer = setInterval(() => {}, 1000) // ok never-released
    emitter.on('refresh', () => {}) // ok never-released
    Registry.page = this // ok outlived-context
  }
  aboutToDisappear(): void {
    clearInterval(this.timer)
    emitter.off('refresh')
    Registry.page = undefined
  }
  build() {}
}
