package syntax

import (
	"slices"
	"strings"
	"sync"
)

// A TokenKind is the character itself for a one-character sign, or one of the constants.
type TokenKind byte

// The kinds of token that are not one character. A safe call (?.) is a '.'.
const (
	WordToken     TokenKind = 'w'
	StringToken   TokenKind = 's'
	NumberToken   TokenKind = 'n' // also a character literal
	ArrowToken    TokenKind = 'a' // ->
	ScopeToken    TokenKind = 'r' // ::
	EqualsToken   TokenKind = 'e' // == and !=
	OperatorToken TokenKind = 'o'
)

// A Token is a word, literal or sign of Kotlin or Java. The expressions inside a
// string template follow their string, in brackets of no width.
type Token struct {
	Start, End int32
	Line       int32
	Mate       int32 // of a bracket, the other one
	Up         int32 // the bracket that it stands in, or 0
	Kind       TokenKind
	First      bool // on its line
}

type jvmLexer struct {
	*Outline
	at, line int
	first    bool
	open     int32
	depth    int
}

// spareTokens lets a file be lexed without growing a list, and then keep one of just the right size.
var spareTokens sync.Pool

func (o *Outline) lex() {
	spare, ok := spareTokens.Get().(*[]Token)
	if !ok {
		spare = new([]Token)
	}
	// Token 0 and the last one are empty, so that 0 can mean "none".
	o.Tokens = (*spare)[:0]
	o.Tokens = append(o.Tokens, Token{})
	l := jvmLexer{Outline: o, line: 1, first: true}
	l.run(false)
	l.closeTo(0)
	l.first = true
	l.emit(0, l.at)
	*spare, o.Tokens = o.Tokens, slices.Clone(o.Tokens)
	spareTokens.Put(spare)
}

func (k TokenKind) closer() TokenKind {
	switch k {
	case '(':
		return ')'
	case '[':
		return ']'
	}
	return '}'
}

func (l *jvmLexer) damage(line int) {
	if l.Damage == 0 {
		l.Damage = line
	}
}

func (l *jvmLexer) emit(kind TokenKind, end int) {
	l.Tokens = append(l.Tokens, Token{Start: int32(l.at), End: int32(end), Line: int32(l.line), Up: l.open, Kind: kind, First: l.first})
	l.at, l.first = end, false
}

func (l *jvmLexer) push(kind TokenKind, end int) {
	l.emit(kind, end)
	l.open = int32(len(l.Tokens) - 1)
	l.depth++
}

// pair makes the last token close the open bracket.
func (l *jvmLexer) pair() {
	last := int32(len(l.Tokens) - 1)
	opener := &l.Tokens[l.open]
	opener.Mate, l.Tokens[last].Mate, l.Tokens[last].Up = last, l.open, opener.Up
	l.open = opener.Up
	l.depth--
}

// closeTo supplies the closers that half-typed code lacks inside a bracket.
func (l *jvmLexer) closeTo(bracket int32) {
	for l.open != bracket {
		l.damage(int(l.Tokens[l.open].Line))
		l.emit(l.Tokens[l.open].Kind.closer(), l.at)
		l.pair()
	}
}

func isJVMWord(c byte) bool {
	return (c|0x20)-'a' < 26 || c-'0' < 10 || c == '_' || c >= 0x80
}

func (l *jvmLexer) wordEnd(i int) int {
	for i < len(l.Source) && isJVMWord(l.Source[i]) {
		i++
	}
	return i
}

// maxNesting bounds the recursion of the lexer and of all that follows brackets.
const maxNesting = 200

// run reads to the end of the source or, in a template, to the brace that ends it.
func (l *jvmLexer) run(inTemplate bool) {
	source, base := l.Source, l.open
	for l.at < len(source) {
		switch c := source[l.at]; c {
		case ' ', '\t', '\r', '\f':
			at := l.at + 1
			for at < len(source) && source[at] == ' ' {
				at++
			}
			l.at = at
		case '\n':
			l.at, l.line, l.first = l.at+1, l.line+1, true
		case '"':
			l.text(1)
		case '\'':
			l.emit(NumberToken, l.quoted('\''))
		case '`':
			l.emit(WordToken, l.quoted('`'))
		case '(', '[', '{':
			if l.depth >= maxNesting {
				l.damage(l.line)
				l.at = len(source)
				break
			}
			l.push(TokenKind(c), l.at+1)
		case ')', ']', '}':
			bracket := l.open
			for c == '}' && bracket != base && l.Tokens[bracket].Kind != '{' {
				bracket = l.Tokens[bracket].Up
			}
			switch {
			case bracket != base && l.Tokens[bracket].Kind.closer() == TokenKind(c):
				l.closeTo(bracket)
				l.emit(TokenKind(c), l.at+1)
				l.pair()
			case inTemplate && c == '}':
				l.closeTo(base)
				l.at++
				return
			default:
				l.damage(l.line)
				l.at++
			}
		default:
			if isJVMWord(c) {
				l.word()
			} else {
				l.sign()
			}
		}
	}
	if inTemplate {
		l.closeTo(base)
	}
}

func (l *jvmLexer) word() {
	end := l.wordEnd(l.at)
	switch word := l.Source[l.at:end]; {
	case word[0]-'0' < 10:
		if end+1 < len(l.Source) && l.Source[end] == '.' && l.Source[end+1]-'0' < 10 {
			end = l.wordEnd(end + 1)
		}
		l.emit(NumberToken, end)
	case l.depth == 0 && (word == "import" || word == "package") && l.header(word, end):
	default:
		l.emit(WordToken, end)
	}
}

// header reads a package or import line, which are a third of most files, without making tokens.
func (l *jvmLexer) header(keyword string, at int) bool {
	next := func() string {
		for at < len(l.Source) && (l.Source[at] == ' ' || l.Source[at] == '\t') {
			at++
		}
		start := at
		for at < len(l.Source) && (isJVMWord(l.Source[at]) || strings.IndexByte(".*`$", l.Source[at]) >= 0) {
			at++
		}
		return strings.ReplaceAll(l.Source[start:at], "`", "")
	}
	if at < len(l.Source) && l.Source[at] == '.' {
		return false
	}
	path := next()
	if path == "static" {
		path = next()
	}
	if path == "" {
		return false
	}
	l.at = at
	if keyword == "package" {
		l.Package = path
		return true
	}
	name := path[strings.LastIndexByte(path, '.')+1:]
	if next() == "as" {
		name = next()
		l.at = at
	}
	l.Imports = append(l.Imports, JVMImport{Path: path, Name: name, Line: l.line})
	return true
}

func (l *jvmLexer) sign() {
	rest := l.Source[l.at:]
	switch pair := rest[:min(2, len(rest))]; pair {
	case "//":
		line, _, _ := strings.Cut(rest, "\n")
		l.at += len(line)
	case "/*":
		l.comment()
	case "->":
		l.emit(ArrowToken, l.at+2)
	case "::":
		l.emit(ScopeToken, l.at+2)
	case "?.":
		l.emit('.', l.at+2)
	case "==", "!=":
		l.emit(EqualsToken, l.at+2)
	case "!!":
		l.at += 2 // it changes no name's meaning
	case "&&", "||", "?:", "..", "<=", ">=", "+=", "-=", "*=", "/=", "|=":
		l.emit(OperatorToken, l.at+2)
	default:
		switch after := strings.TrimLeft(rest[:min(8, len(rest))], "$"); {
		case rest[0] == '$' && strings.HasPrefix(after, `"`):
			l.text(strings.IndexByte(rest, '"'))
		case rest[0] < ' ':
			l.at++
		default:
			l.emit(TokenKind(rest[0]), l.at+1)
		}
	}
}

func (l *jvmLexer) comment() {
	line, depth := l.line, 0
	for i := l.at; i+1 < len(l.Source); i++ {
		switch c := l.Source[i]; {
		case c == '\n':
			l.line, l.first = l.line+1, true
		case c == '/' && l.Source[i+1] == '*' && (depth == 0 || l.Kotlin):
			depth++
			i++
		case c == '*' && l.Source[i+1] == '/':
			i++
			if depth--; depth == 0 {
				l.at = i + 1
				return
			}
		}
	}
	l.damage(line)
	l.at = len(l.Source)
}

// quoted returns the end of a literal that cannot span lines.
func (l *jvmLexer) quoted(quote byte) int {
	i := l.at + 1
	for ; i < len(l.Source) && l.Source[i] != '\n'; i++ {
		if l.Source[i] == quote {
			return i + 1
		}
		if l.Source[i] == '\\' && i+1 < len(l.Source) && l.Source[i+1] != '\n' {
			i++
		}
	}
	l.damage(l.line)
	return i
}

// text reads a string, in which a template starts with the given number of dollars.
func (l *jvmLexer) text(dollars int) {
	source, token, line := l.Source, len(l.Tokens), l.line
	l.emit(StringToken, l.at+strings.IndexByte(source[l.at:], '"')+1)
	raw := strings.HasPrefix(source[l.at:], `""`)
	if raw {
		l.at += 2
	}
	closed, templates := false, false
	for !closed && l.at < len(source) && (raw || source[l.at] != '\n') {
		c := source[l.at]
		l.at++
		switch {
		case c == '\n':
			l.line++
		case c == '\\' && (!raw || !l.Kotlin) && l.at < len(source) && source[l.at] != '\n':
			l.at++
		case c == '"' && !raw:
			closed = true
		case c == '"' && strings.HasPrefix(source[l.at:], `""`) && !strings.HasPrefix(source[l.at:], `"""`):
			l.at, closed = l.at+2, true
		case c == '$' && l.Kotlin && l.at < len(source) && l.depth < maxNesting && strings.Count(source[max(l.at-dollars, 0):l.at], "$") == dollars:
			next := source[l.at]
			if next != '{' && (!isJVMWord(next) || next-'0' < 10) {
				break
			}
			if !templates {
				templates = true
				l.push('(', l.at)
			}
			if next == '{' {
				l.at++
				l.run(true)
			} else {
				l.emit(WordToken, l.wordEnd(l.at))
			}
			l.emit(',', l.at)
		}
	}
	if templates {
		l.emit(')', l.at)
		l.pair()
	}
	if !closed {
		l.damage(line)
	}
	l.Tokens[token].End = int32(l.at)
}
