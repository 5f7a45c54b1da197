@Sendable
class Message {
  id: number = 0 // ok arkts-sendable-explicit-field-type arkts-sendable-definite-assignment arkts-sendable-computed-prop-name
  text = '' // want arkts-sendable-explicit-field-type
  late!: string // want arkts-sendable-definite-assignment
  ['odd']: number = 0 // want arkts-sendable-computed-prop-name
}

@Sendable // ok arkts-sendable-class-decorator
@Observed // want arkts-sendable-class-decorator
class Watched {}

@Sendable // ok arkts-sendable-function-decorator
@Concurrent // want arkts-sendable-function-decorator
function work(): void {}
