package syntax

import (
	"iter"
	"slices"
	"strings"
)

// An Outline is a Kotlin or Java file as tokens and declarations. It is made some
// twenty times faster than a Tree, and any text has one.
type Outline struct {
	Source  string
	Kotlin  bool
	Package string
	Imports []JVMImport
	Tokens  []Token
	Decls   []*Decl // those at the top level
	// Damage is the line of the first bracket, string or comment without its end, or 0.
	Damage int
}

// A JVMImport binds Name, which is "*" for a wildcard, to Path.
type JVMImport struct {
	Path, Name string
	Line       int
}

// A Span is the tokens from From up to, but without, To.
type Span struct{ From, To int }

// Empty reports whether the span has no tokens.
func (s Span) Empty() bool { return s.To <= s.From }

// Has reports whether the token is in the span.
func (s Span) Has(token int) bool { return s.From <= token && token < s.To }

// A DeclKind says what a declaration declares.
type DeclKind uint8

// The kinds of declaration. Those up to AliasDecl name a type.
const (
	ClassDecl DeclKind = iota
	InterfaceDecl
	ObjectDecl
	AliasDecl
	FunctionDecl
	PropertyDecl // also a field and an enum entry
	InitDecl     // a constructor or an initialiser block
)

// Modifiers is a set of the modifiers that matter to a scan.
type Modifiers uint16

// The modifiers.
const (
	IsAbstract Modifiers = 1 << iota
	IsOverride
	IsStatic
	IsPrivate
	IsCompanion
	IsEnum
	IsNative
	IsOperator
	IsData
	otherModifier
)

// A Decl is a declaration outside any function.
type Decl struct {
	Kind        DeclKind
	Modifiers   Modifiers
	Name        string
	NameAt      int  // the token of its name
	Span        Span // all of it, with its annotations
	Body        Span // inside the braces, or after the = or by
	Type        Span // of a property or a function's result; an alias's target
	Receiver    Span
	Annotations []JVMAnnotation
	Params      []JVMParam
	Supers      []Span // each with its type and constructor arguments
	TypeParams  []Span
	Members     []*Decl
}

// A JVMAnnotation is an annotation by its simple name.
type JVMAnnotation struct {
	Name string
	Args Span
}

// A JVMParam is a parameter of a function or a primary constructor.
type JVMParam struct {
	Name          string
	Type, Default Span
}

// IsType reports whether the declaration names a type.
func (d *Decl) IsType() bool { return d.Kind <= AliasDecl }

// Is reports whether the declaration has any of the modifiers.
func (d *Decl) Is(modifiers Modifiers) bool { return d.Modifiers&modifiers != 0 }

// Annotation finds the first annotation that has one of the names.
func (d *Decl) Annotation(names ...string) (JVMAnnotation, bool) {
	for _, a := range d.Annotations {
		if slices.Contains(names, a.Name) {
			return a, true
		}
	}
	return JVMAnnotation{}, false
}

// Annotated reports whether an annotation has one of the names.
func (d *Decl) Annotated(names ...string) bool {
	_, ok := d.Annotation(names...)
	return ok
}

// Kind is the kind of a token, and 0 outside the file.
func (o *Outline) Kind(i int) TokenKind {
	if uint(i) >= uint(len(o.Tokens)) {
		return 0
	}
	return o.Tokens[i].Kind
}

// Word is the text of a word, and "" for any other token.
func (o *Outline) Word(i int) string {
	if o.Kind(i) != WordToken {
		return ""
	}
	word := o.Source[o.Tokens[i].Start:o.Tokens[i].End]
	if word[0] == '`' {
		return strings.Trim(word, "`")
	}
	return word
}

// Literal is the text between a string's quotes, as written, and "" for any other token.
func (o *Outline) Literal(i int) string {
	if o.Kind(i) != StringToken {
		return ""
	}
	text, quote := strings.TrimLeft(o.Source[o.Tokens[i].Start:o.Tokens[i].End], "$"), `"`
	if strings.HasPrefix(text, `"""`) {
		quote = `"""`
	}
	return strings.TrimSuffix(strings.TrimPrefix(text, quote), quote)
}

// Text is the span as it was written.
func (o *Outline) Text(s Span) string {
	if s.To = min(s.To, len(o.Tokens)); s.Empty() {
		return ""
	}
	return o.Source[o.Tokens[s.From].Start:o.Tokens[s.To-1].End]
}

// Line is the line of a token.
func (o *Outline) Line(i int) int { return int(o.Tokens[min(i, len(o.Tokens)-1)].Line) }

// Up is the bracket that a token stands in, or 0.
func (o *Outline) Up(i int) int { return int(o.Tokens[min(i, len(o.Tokens)-1)].Up) }

// Mate is the other bracket of a pair.
func (o *Outline) Mate(i int) int { return int(o.Tokens[i].Mate) }

// Inside is what an opening bracket holds.
func (o *Outline) Inside(bracket int) Span { return Span{bracket + 1, o.Mate(bracket)} }

// Next steps over a token, or over a bracket with all that it holds.
func (o *Outline) Next(i int) int {
	if kind := o.Kind(i); kind == '(' || kind == '[' || kind == '{' {
		return o.Mate(i) + 1
	}
	return i + 1
}

// SkipTypeArguments steps over <…> if that is a list of types, and else stays.
func (o *Outline) SkipTypeArguments(i int) int {
	const longest = 200
	if o.Kind(i) != '<' {
		return i
	}
	for j, depth := i, 0; j < i+longest; j = o.Next(j) {
		switch o.Kind(j) {
		case '<':
			depth++
		case '>':
			if depth--; depth == 0 {
				return j + 1
			}
		case WordToken, '.', ',', '?', '*', '(', '[', ':', '@', '&', ArrowToken:
		default:
			return i
		}
	}
	return i
}

// Items yields the parts of a span between its own commas.
func (o *Outline) Items(s Span) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for from := s.From; from < s.To; {
			to := from
			for to < s.To && o.Kind(to) != ',' {
				to = max(o.Next(to), o.SkipTypeArguments(to))
			}
			if to > from && !yield(Span{from, min(to, s.To)}) {
				return
			}
			from = to + 1
		}
	}
}

// StatementEnd returns the token after the statement, argument or branch that starts at i.
func (o *Outline) StatementEnd(i int) int {
	for start := i; ; i = max(o.Next(i), o.SkipTypeArguments(i)) {
		switch o.Kind(i) {
		case 0, ';', ',', ')', ']', '}':
			return i
		}
		if o.Kotlin && i > start && o.Tokens[i].First && !o.continues(i) {
			return i
		}
	}
}

// continues reports whether the first token of a Kotlin line goes on with the line before.
func (o *Outline) continues(i int) bool {
	switch word := o.Word(i); {
	case o.Kind(i) == '.', o.Kind(i) == OperatorToken, word == "catch", word == "finally", word == "as":
		return true
	case word == "else":
		return o.Kind(i+1) != ArrowToken
	}
	switch o.Kind(i - 1) {
	case '=', '.', '+', '-', '*', '/', ArrowToken, OperatorToken, EqualsToken:
		return o.Kind(i-2) != o.Kind(i-1) // but not after ++ or --
	case ')':
		return o.Word(o.Mate(i-1)-1) == "if"
	}
	return o.Word(i-1) == "else" || o.Word(i-1) == "by"
}

// NameEnd returns the last word of the dotted name that starts at i.
func (o *Outline) NameEnd(i int) int {
	for o.Kind(i+1) == '.' && o.Kind(i+2) == WordToken {
		i += 2
	}
	return i
}

// annotation reads the annotation whose @ is at i.
func (o *Outline) annotation(i int) (a JVMAnnotation, end int) {
	if i++; o.Kind(i+1) == ':' && o.Tokens[i+1].Start == o.Tokens[i].End {
		i += 2 // a use site, as in @get:Rule
	}
	if o.Kind(i) != WordToken {
		if o.Kind(i) == '[' {
			return a, o.Next(i)
		}
		return a, i
	}
	i = o.NameEnd(i)
	a.Name, end = o.Word(i), o.SkipTypeArguments(i+1)
	// In Kotlin a space sets @Composable () -> Unit apart from arguments.
	if o.Kind(end) == '(' && (!o.Kotlin || o.Tokens[end].Start == o.Tokens[end-1].End) {
		a.Args, end = o.Inside(end), o.Next(end)
	}
	return a, end
}

// prefix reads annotations and modifiers into d, and returns the token after them.
func (o *Outline) prefix(i int, d *Decl) int {
	for {
		if o.Kind(i) == '@' && o.Word(i+1) != "interface" {
			var a JVMAnnotation
			a, i = o.annotation(i)
			d.Annotations = append(d.Annotations, a)
			continue
		}
		modifier := javaModifier(o.Word(i))
		if o.Kotlin {
			modifier = kotlinModifier(o.Word(i), o.Word(i+1))
		}
		if next := o.Kind(i + 1); modifier == 0 || o.Kotlin && next != WordToken && next != '@' {
			return i
		}
		d.Modifiers |= modifier
		i++
	}
}

// entries reads the constants at the start of an enum's body.
func (o *Outline) entries(enum *Decl) (end int) {
	for i := enum.Body.From; ; i++ {
		d := &Decl{Kind: PropertyDecl, Modifiers: IsStatic | IsEnum}
		d.Span.From, d.NameAt = i, o.prefix(i, d)
		if o.Kind(d.NameAt) != WordToken || o.Kind(d.NameAt+1) == WordToken {
			return i
		}
		for i = d.NameAt + 1; o.Kind(i) == '(' || o.Kind(i) == '{'; {
			i = o.Next(i)
		}
		d.Name, d.Span.To, d.Body = o.Word(d.NameAt), i, Span{d.NameAt + 1, i}
		if enum.Members = append(enum.Members, d); o.Kind(i) != ',' {
			return i
		}
	}
}

// members reads the declarations of a file or of a class's body.
func (o *Outline) members(s Span) (decls []*Decl) {
	for i := s.From; i < s.To; {
		d := &Decl{Span: Span{From: i}}
		at := o.prefix(i, d)
		if o.Kotlin {
			d.Span.To = o.kotlinDecl(at, s.To, d)
		} else {
			d.Span.To = o.javaDecl(at, s.To, d)
		}
		if d.Span.To = min(d.Span.To, s.To); d.Span.To > at {
			decls = append(decls, d)
		}
		i = max(d.Span.To, o.Next(at))
	}
	return decls
}

// classBody reads the braces at i, if they are there, and returns the token after them.
func (o *Outline) classBody(i int, d *Decl) int {
	if o.Kind(i) != '{' {
		return i
	}
	d.Body = o.Inside(i)
	rest := d.Body
	if d.Is(IsEnum) {
		rest.From = o.entries(d)
	}
	d.Members = append(d.Members, o.members(rest)...)
	return o.Next(i)
}

// typeParams reads the <…> at i, if it is there, and returns the token after it.
func (o *Outline) typeParams(i int, d *Decl) int {
	end := o.SkipTypeArguments(i)
	if end > i {
		d.TypeParams = slices.Collect(o.Items(Span{i + 1, end - 1}))
	}
	return end
}
