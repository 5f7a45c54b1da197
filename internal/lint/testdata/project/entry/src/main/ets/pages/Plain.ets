@Component // want missing-entry
struct Plain {
  build() {}
}
