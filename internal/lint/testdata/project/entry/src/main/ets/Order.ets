export class Order {
  total(): number { return 0 }
}
