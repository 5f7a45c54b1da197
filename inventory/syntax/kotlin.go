package syntax

import (
	"bytes"
	"sync"

	"github.com/smacker/go-tree-sitter/kotlin"
)

var kotlinGrammar = sync.OnceValue(func() *grammar { return newGrammar(kotlin.GetLanguage(), nil) })

// ParseKotlin gives the whole tree of a Kotlin file, without its annotations and
// comments. OutlineKotlin has the annotations.
func ParseKotlin(source []byte) (*Tree, error) {
	return kotlinGrammar().parse(source, maskKotlin(source), nil)
}

// maskKotlin blanks what the grammar cannot read. The worst is an annotation with
// arguments, which silently turns the declaration after it into an expression.
func maskKotlin(source []byte) []byte {
	o := &Outline{Source: string(source), Kotlin: true}
	o.lex()
	masked := bytes.Clone(source)
	blank := func(from, to int32) {
		for i := from; i < to; i++ {
			if masked[i] != '\n' {
				masked[i] = ' '
			}
		}
	}
	for i := 1; i < len(o.Tokens); i++ {
		token, before := o.Tokens[i], o.Tokens[i-1]
		switch word := o.Word(i); {
		case token.Kind == '@' && (before.Kind != WordToken || before.End < token.Start): // not a label
			_, end := o.annotation(i)
			blank(token.Start, o.Tokens[end-1].End)
			i = end - 1
		case token.Kind == ',' && (o.Kind(i+1) == ')' || o.Kind(i+1) == ']' || o.Kind(i+1) == '>' || o.Kind(i+1) == ArrowToken),
			token.Kind == '<' && o.Text(Span{i - 1, i}) == "..",
			word == "fun" && o.Word(i+1) == "interface",
			word == "in" && token.First && o.inWhen(i):
			blank(token.Start, token.End)
		case word == "if" && !token.First && (before.Kind == WordToken || before.Kind == '>') && o.inWhen(i):
			end := i
			for end < len(o.Tokens)-1 && o.Kind(end) != ArrowToken && o.Kind(end) != '}' && o.Line(end) == o.Line(i) {
				end = o.Next(end)
			}
			if o.Kind(end) == ArrowToken { // a guard
				blank(token.Start, o.Tokens[end].Start)
			}
		case token.Kind == StringToken && source[token.Start] == '$':
			blank(token.Start, token.Start+int32(bytes.IndexByte(source[token.Start:], '"')))
		}
		if gap := source[min(before.End, token.Start):token.Start]; before.Kind != 0 && token.End > token.Start && o.Up(i) != 0 && !o.inTemplate(i) &&
			(bytes.Contains(gap, []byte("//")) || bytes.Contains(gap, []byte("/*"))) {
			blank(before.End, token.Start)
		}
	}
	return masked
}

func (o *Outline) inTemplate(i int) bool {
	bracket := o.Tokens[o.Up(i)]
	return bracket.Start == bracket.End
}

// inWhen reports whether a token stands directly in the braces of a when.
func (o *Outline) inWhen(i int) bool {
	keyword := o.Up(i) - 1
	if o.Kind(keyword) == ')' {
		keyword = o.Mate(keyword) - 1
	}
	return o.Kind(o.Up(i)) == '{' && o.Word(keyword) == "when"
}
