@Builder // ok missing-route-builder
export function DetailBuilder() {}
