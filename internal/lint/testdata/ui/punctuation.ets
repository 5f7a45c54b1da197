const 名字 = '你好，世界' // ok syntax
const quoted = “你好” // want syntax
const ended = 名字； // want syntax
