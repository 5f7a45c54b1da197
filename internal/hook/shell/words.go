package shell

import (
	"strings"
	"unicode"
)

// A wordReader splits a PowerShell or cmd line into commands and words. It knows
// quotes, variables and redirections, and takes any bracket for the start of a command.
type wordReader struct {
	*reader
	dialect Dialect
	rest    string

	words      []string
	word       strings.Builder
	inWord     bool
	redirected bool
	input      func() string
}

func (r *reader) readWords(line string, dialect Dialect) {
	w := wordReader{reader: r, dialect: dialect, rest: line, input: text(Unknown)}
	w.commands(0)
}

// commands reads up to the bracket that closes them, or the end.
func (w *wordReader) commands(closer byte) {
	for w.rest != "" {
		c := w.rest[0]
		switch {
		case c == closer:
			w.rest = w.rest[1:]
			w.endCommand()
			return
		case w.take("@'"):
			w.add(w.until("\n'@"))
		case w.take(`@"`):
			w.add(w.until("\n\"@"))
		case w.take(`"`):
			w.quoted()
		case w.dialect != Cmd && w.take("'"):
			w.add(w.until("'"))
		case w.dialect != Cmd && !w.inWord && w.take("#"):
			w.until("\n")
			w.endCommand()
		case w.take("$("), w.take("@("), w.take("("):
			w.group()
		case w.escape(), w.variable():
		case w.take(">&1"), w.take(">&2"):
			w.word.Reset()
			w.inWord = false
		case w.take(">>"), w.take(">"):
			if In(w.word.String(), "1 2 *") {
				w.word.Reset()
				w.inWord = false
			}
			w.endWord()
			w.redirected = true
		case w.take("||"), w.take("&"), w.take(";"), w.take("\n"), w.take("}"):
			w.endCommand()
			w.input = text(Unknown)
		case w.take("|"):
			w.endCommand()
			w.input = w.printed()
		case w.take("{"):
			w.endCommand()
			w.variables["_"] = []string{asList(w.input())}
		case w.take(" "), w.take("\t"), w.take("\r"):
			w.endWord()
		case w.dialect == PowerShell && w.take(","):
			w.add(listSeparator)
			w.rest = strings.TrimLeft(w.rest, " ")
		default:
			w.add(w.rest[:1])
			w.rest = w.rest[1:]
		}
	}
	w.endCommand()
}

// listSeparator joins the items of a PowerShell list into one word.
const listSeparator = "\x00"

func asList(lines string) string { return strings.ReplaceAll(lines, "\n", listSeparator) }

func (w *wordReader) take(prefix string) (taken bool) {
	w.rest, taken = strings.CutPrefix(w.rest, prefix)
	return taken
}

func (w *wordReader) until(end string) (before string) {
	before, w.rest, _ = strings.Cut(w.rest, end)
	return before
}

func (w *wordReader) add(part string) {
	w.word.WriteString(part)
	w.inWord = true
}

func (w *wordReader) escape() bool {
	mark := "`"
	if w.dialect == Cmd {
		mark = "^"
	}
	if len(w.rest) < 2 || !w.take(mark) {
		return false
	}
	if !w.take("\n") && !w.take("\r\n") {
		w.add(w.rest[:1])
		w.rest = w.rest[1:]
	}
	return true
}

func (w *wordReader) quoted() {
	for w.add(""); w.rest != "" && !w.take(`"`); {
		if w.take("$(") {
			w.group()
		} else if !w.escape() && !w.variable() {
			w.add(w.rest[:1])
			w.rest = w.rest[1:]
		}
	}
}

// group reads what is in round brackets, and puts its output in their place.
func (w *wordReader) group() {
	if w.depth++; w.depth <= deepest {
		inner := wordReader{reader: w.reader, dialect: w.dialect, rest: w.rest, input: text(Unknown)}
		inner.commands(')')
		w.rest = inner.rest
		if strings.Contains(w.word.String(), "::") {
			w.endWord() // the arguments of a .NET method
		}
		w.add(w.printed()())
	}
	w.depth--
}

func (w *wordReader) variable() bool {
	if w.dialect == Cmd {
		name, rest, closed := strings.Cut(strings.TrimPrefix(w.rest, "%"), "%")
		if w.rest[0] != '%' || !closed || strings.Contains(name, " ") {
			return false
		}
		w.rest = rest
		w.add(w.lookUp(strings.ToUpper(name)))
		return true
	}
	if !w.take("$") {
		return false
	}
	var name string
	if w.take("{") {
		name = w.until("}")
	} else {
		rest := strings.TrimLeftFunc(w.rest, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) || c == '_' || c == ':' })
		name, w.rest = w.rest[:len(w.rest)-len(rest)], rest
	}
	name = strings.TrimPrefix(strings.ToUpper(name), "ENV:")
	switch value, assigned := strings.CutPrefix(strings.TrimLeft(w.rest, " "), "="); {
	case assigned && len(w.words) == 0 && !w.inWord:
		w.words, w.rest = []string{"=", name}, value
	case len(w.words) == 0 && w.take(" in "): // foreach
		w.words = []string{"=", name}
	case name == "NULL":
		w.add("/dev/null")
	default:
		_ = w.take(".FullName") || w.take(".Path")
		w.add(w.lookUp(name))
	}
	return true
}

func (w *wordReader) endWord() {
	switch {
	case !w.inWord:
		return
	case w.redirected:
		w.change(Write, w.word.String())
	default:
		w.words = append(w.words, w.word.String())
	}
	w.word.Reset()
	w.inWord, w.redirected = false, false
}

func (w *wordReader) endCommand() {
	w.endWord()
	words := w.words
	w.words = nil
	switch {
	case len(words) == 0:
	case words[0] == "=" && len(words) > 1:
		w.output = nil
		w.windowsCall(words[2:], w.input, w.dialect)
		w.set(words[1], asList(w.printed()()))
	case w.dialect == Bash && In(words[0], "if then else elif do while until !"):
		w.call(words[1:], w.input)
	case w.dialect == Bash:
		w.call(words, w.input)
	default:
		w.windowsCall(words, w.input, w.dialect)
	}
}
