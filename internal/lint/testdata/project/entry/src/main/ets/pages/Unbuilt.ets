export function UnbuiltBuilder(): void {} // want missing-route-builder
