import { helper } from './helper' // ok arkts-no-import-assertions
import { other } from './helper' assert { type: 'json' } // want arkts-no-import-assertions
