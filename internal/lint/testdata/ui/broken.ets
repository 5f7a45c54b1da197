const sound = 1 // ok syntax
const broken = (1 + ; // want syntax
