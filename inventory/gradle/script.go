package gradle

import (
	"slices"
	"strings"
)

type tokenKind uint8

const (
	word tokenKind = iota // an identifier or a number, with its dots
	quoted
	mark
)

type token struct {
	kind tokenKind
	text string
}

func (t token) is(punctuation string) bool { return t.kind == mark && t.text == punctuation }

// A statement is one line of Groovy or Kotlin with its notation removed, so that
// `a { b.c "x" }` and `a["b"].c("x")` both have the path a, b, c.
type statement struct {
	path []string
	args []token
	file string
	line int
	// declares marks `val x = …` and the head of a function or class.
	declares bool
}

// back returns the nth name from the end of the path, or "".
func (s *statement) back(n int) string {
	if n >= len(s.path) {
		return ""
	}
	return s.path[len(s.path)-1-n]
}

func (s *statement) within(block string) bool { return slices.Contains(s.path, block) }

// after returns the name that follows block in the path, or "".
func (s *statement) after(block string) string {
	if i := slices.Index(s.path, block); i >= 0 && i+1 < len(s.path) {
		return s.path[i+1]
	}
	return ""
}

func (s *statement) literals() (texts []string) {
	for _, arg := range s.args {
		if arg.kind == quoted {
			texts = append(texts, arg.text)
		}
	}
	return texts
}

// parseScript never fails: what it cannot follow gives *statements that match nothing.
func parseScript(file, text string) (statements []*statement) {
	type block struct {
		path   []string
		parens int
		enum   bool
		// outer is the unfinished statement whose arguments hold this block.
		outer []token
		start int
	}
	var (
		stack       = []block{{}}
		pending     []token
		line, start = 1, 1
	)
	// Statements share one array of tokens, which spares an allocation for each.
	pending = make([]token, 0, len(text)/12)
	flush := func() []string {
		path := stack[len(stack)-1].path
		if len(pending) > 0 {
			s := newStatement(path, slices.Clip(pending))
			s.file, s.line = file, start
			statements, path, pending = append(statements, s), s.path, pending[len(pending):]
		}
		return path
	}
	for rest := text; rest != ""; {
		t, size, ok := nextToken(rest)
		top := &stack[len(stack)-1]
		switch {
		case !ok:
		case t.is("\n"):
			if n := len(pending); top.parens <= 0 && n > 0 && !pending[n-1].is(",") && !pending[n-1].is("=") && !pending[n-1].is("+") {
				flush()
			}
		case t.is(";"), t.is(",") && top.enum && top.parens == 0:
			flush()
		case t.is("{") && top.parens > 0:
			stack, pending = append(stack, block{path: top.path, outer: pending, start: start}), nil
		case t.is("{"):
			enum := len(pending) > 0 && pending[0].text == "enum"
			path := flush()
			stack = append(stack, block{path: path[:min(len(path), maxNesting)], enum: enum})
		case t.is("}"):
			if flush(); top.outer != nil {
				pending, start = top.outer, top.start
			}
			stack = stack[:max(1, len(stack)-1)]
		default:
			if t.is("(") || t.is("[") {
				top.parens++
			} else if t.is(")") || t.is("]") {
				top.parens--
			}
			if len(pending) == 0 {
				start = line
			}
			pending = append(pending, t)
		}
		line += strings.Count(rest[:size], "\n")
		rest = rest[size:]
	}
	flush()
	return statements
}

// maxNesting keeps a file of nothing but open braces from costing quadratic memory.
const maxNesting = 32

func newStatement(outer []string, tokens []token) *statement {
	s := &statement{path: slices.Clip(outer)}
	for len(tokens) > 1 && tokens[0].kind == word && tokens[1].kind == word && isKeyword(tokens[0].text) {
		s.declares, tokens = true, tokens[1:]
	}
	if tokens[0].kind == quoted {
		s.path, s.args = append(s.path, tokens[0].text), tokens[1:]
		return s
	}
	for len(tokens) > 0 && tokens[0].kind == word {
		s.path, tokens = append(s.path, strings.Split(tokens[0].text, ".")...), tokens[1:]
		if len(tokens) < 3 || tokens[1].kind != quoted {
			break
		}
		if tokens[0].is("(") && tokens[2].is(")") && selectsByName(s.back(0)) {
			s.path = s.path[:len(s.path)-1]
		} else if !tokens[0].is("[") || !tokens[2].is("]") {
			break
		}
		s.path = append(s.path, tokens[1].text)
		if tokens = tokens[3:]; len(tokens) == 0 || !tokens[0].is(".") {
			break
		}
		tokens = tokens[1:]
	}
	s.args = tokens
	return s
}

func isKeyword(text string) bool {
	switch text {
	case "val", "var", "def", "const", "fun", "class", "object", "enum", "private", "internal", "public", "override", "static", "final", "String":
		return true
	}
	return false
}

func selectsByName(call string) bool {
	switch call {
	case "getByName", "named", "create", "register", "maybeCreate", "project":
		return true
	}
	return false
}

// nextToken reads from the start of a text that is not empty. Space and comments are no token.
func nextToken(text string) (t token, size int, ok bool) {
	switch c := text[0]; {
	case c == ' ' || c == '\t' || c == '\r':
		for size = 1; size < len(text) && text[size] == c; {
			size++
		}
		return t, size, false
	case strings.HasPrefix(text, "//"):
		comment, _, _ := strings.Cut(text, "\n")
		return t, len(comment), false
	case strings.HasPrefix(text, "/*"):
		_, rest, _ := strings.Cut(text[2:], "*/")
		return t, len(text) - len(rest), false
	case strings.HasPrefix(text, `"""`), strings.HasPrefix(text, "'''"):
		body, rest, _ := strings.Cut(text[3:], text[:3])
		return token{quoted, body}, len(text) - len(rest), true
	case c == '"' || c == '\'' || c == '`':
		end := stringEnd(text)
		return token{quoted, text[1:end]}, min(end+1, len(text)), true
	case isWordByte(c):
		for size < len(text) && (isWordByte(text[size]) || text[size] == '.') {
			size++
		}
		return token{word, text[:size]}, size, true
	}
	return token{mark, text[:1]}, 1, true
}

// stringEnd finds the closing quote, past any that stand inside ${…}.
func stringEnd(text string) int {
	inTemplate := false
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '\n', c == text[0] && !inTemplate:
			return i
		case c == '{' && text[i-1] == '$' && text[0] == '"':
			inTemplate = true
		case c == '}':
			inTemplate = false
		}
	}
	return len(text)
}

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
