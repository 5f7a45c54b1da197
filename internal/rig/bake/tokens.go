package bake

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

type tokenKind int

const (
	none     tokenKind = iota
	word               // a name or number with its dots: this.user, .id, 16.dp
	quoted             // a string; text is its content
	operator           // punctuation too
	group              // brackets; text is the opening one
)

// A token is a word, string or operator, or a bracketed run of tokens. Kotlin,
// ArkTS and JSON5 are alike enough at this level to share it.
type token struct {
	kind                  tokenKind
	text                  string
	inside                tokens
	line, column, endLine int
}

type tokens []token

func (t token) is(text string) bool { return t.kind != quoted && t.text == text }

// member is the part of a dotted name after its last dot.
func (t token) member() string { return t.text[strings.LastIndexByte(t.text, '.')+1:] }

type lexer struct {
	text         []rune
	at           int
	line, column int
	problem      *Problem
}

func lex(text string) (tokens, *Problem) {
	l := &lexer{text: []rune(text), line: 1, column: 1}
	all := l.until(0)
	return all, l.problem
}

func (l *lexer) has(prefix string) bool {
	return string(l.text[l.at:min(len(l.text), l.at+len(prefix))]) == prefix
}

func (l *lexer) next() rune {
	if l.at == len(l.text) {
		return 0
	}
	r := l.text[l.at]
	l.at, l.column = l.at+1, l.column+1
	if r == '\n' {
		l.line, l.column = l.line+1, 1
	}
	return r
}

func (l *lexer) fail(at token, format string, args ...any) {
	if l.problem == nil {
		l.problem = &Problem{Cause: Syntax, Line: at.line, Column: at.column, Message: fmt.Sprintf(format, args...)}
	}
}

// until reads up to the closing bracket, which is zero for the end of the file.
func (l *lexer) until(closing rune) (all tokens) {
	for l.problem == nil {
		t := token{line: l.line, column: l.column}
		last := all.at(len(all) - 1)
		if l.at == len(l.text) {
			if closing != 0 {
				l.fail(t, "'%c' expected.", closing)
			}
			break
		}
		switch r := l.text[l.at]; {
		case unicode.IsSpace(r):
			l.next()
			continue
		case l.has("//"):
			l.skipPast("\n")
			continue
		case l.has("/*"):
			l.skipPast("*/")
			continue
		case strings.ContainsRune(")]};", r) && last.is("="):
			l.fail(t, "Expression expected.")
		case strings.ContainsRune(")]}", r):
			if l.next() != closing {
				l.fail(t, "Declaration or statement expected.")
			}
			return all
		case strings.ContainsRune("([{", r):
			t.kind, t.text = group, string(l.next())
			t.inside = l.until(rune(")]}"[strings.IndexRune("([{", r)]))
		case strings.ContainsRune("'\"`", r), r == '/' && (last.kind == none || last.kind == operator):
			t.kind, t.text = quoted, l.quoted(t)
		case isWordPart(r):
			start := l.at
			for l.at < len(l.text) && isWordPart(l.text[l.at]) {
				l.next()
			}
			t.kind, t.text = word, string(l.text[start:l.at])
		default:
			t.kind, t.text = operator, l.operator()
		}
		t.endLine = l.line
		all = append(all, t)
	}
	return all
}

func isWordPart(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_$@.", r)
}

func (l *lexer) skipPast(end string) {
	for l.at < len(l.text) && !l.has(end) {
		l.next()
	}
	for range end {
		l.next()
	}
}

func (l *lexer) quoted(start token) string {
	var text strings.Builder
	quote := l.next()
	for {
		switch r := l.next(); {
		case r == quote:
			return text.String()
		case r == 0, r == '\n' && quote != '`':
			l.fail(start, "Unterminated string literal.")
			return ""
		case r == '\\' && l.has("n"):
			l.next()
			text.WriteByte('\n')
		case r == '\\':
			text.WriteRune(l.next())
		default:
			text.WriteRune(r)
		}
	}
}

func (l *lexer) operator() string {
	for _, op := range []string{"===", "!==", "==", "!=", "<=", ">=", "&&", "||", "=>", "->", "::", "??", "++", "--"} {
		if l.has(op) {
			l.skipPast(op)
			return op
		}
	}
	return string(l.next())
}

// at is the zero token outside the list, which keeps patterns free of length checks.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

func (ts tokens) from(i int) tokens { return ts[min(i, len(ts)):] }

func (ts tokens) index(text string) int {
	return slices.IndexFunc(ts, func(t token) bool { return t.is(text) })
}

// after is what follows the first such token, or nothing.
func (ts tokens) after(text string) tokens {
	if i := ts.index(text); i >= 0 {
		return ts[i+1:]
	}
	return nil
}

// walk visits each token at every depth, as the rest of its list.
func (ts tokens) walk(visit func(rest tokens)) {
	for i, t := range ts {
		visit(ts[i:])
		t.inside.walk(visit)
	}
}

// block is the content of the first braces.
func (ts tokens) block() tokens { return ts.at(ts.index("{")).inside }

// items splits a list at its commas.
func (ts tokens) items() (items []tokens) {
	for len(ts) > 0 {
		end := ts.index(",")
		if end < 0 {
			end = len(ts)
		}
		items, ts = append(items, ts[:end]), ts.from(end+1)
	}
	return items
}

// item is the nth entry of a list.
func (ts tokens) item(n int) tokens {
	if items := ts.items(); n < len(items) {
		return items[n]
	}
	return nil
}

func (ts tokens) isNamed() bool { return ts.at(1).is(":") || ts.at(1).is("=") }

// field follows names through object literals and named arguments.
func (ts tokens) field(names ...string) tokens {
	for _, name := range names {
		if len(ts) == 1 && ts[0].is("{") {
			ts = ts[0].inside
		}
		items := ts.items()
		i := slices.IndexFunc(items, func(item tokens) bool { return item.isNamed() && item[0].text == name })
		if i < 0 {
			return nil
		}
		ts = items[i][2:]
	}
	return ts
}

// text is the first token's.
func (ts tokens) text() string { return ts.at(0).text }

// list is the entries of an array literal.
func (ts tokens) list() []tokens { return ts.at(0).inside.items() }

// statements splits at semicolons, and at line ends where nothing carries on.
func (ts tokens) statements() (all []tokens) {
	start := 0
	for i, t := range ts {
		next := ts.at(i + 1)
		carriesOn := t.kind == operator || t.is("else") || next.kind == operator || next.is("{") || next.is("else") ||
			next.kind == word && next.text[0] == '.'
		switch {
		case t.is(";"):
			all, start = append(all, ts[start:i]), i+1
		case next.kind == none, next.line > t.endLine && !carriesOn:
			all, start = append(all, ts[start:i+1]), i+1
		}
	}
	return all
}

// with replaces parameters by their arguments.
func (ts tokens) with(args map[string]tokens) (replaced tokens) {
	for i, t := range ts {
		arg, ok := args[t.text]
		isLabel := ts[i:].isNamed() && (i == 0 || ts[i-1].is(","))
		if !ok || t.kind != word || isLabel {
			t.inside = t.inside.with(args)
			replaced = append(replaced, t)
			continue
		}
		for _, a := range arg {
			a.line, a.endLine = t.line, t.line
			replaced = append(replaced, a)
		}
	}
	return replaced
}
