import './helper' // want arkts-no-side-effects-imports
import { helper } from './helper' // ok arkts-no-side-effects-imports
'use shared'
export * from './helper' // want arkts-shared-module-no-wildcard-export
export const count: number = 1 // ok arkts-shared-module-no-wildcard-export
