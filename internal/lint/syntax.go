package lint

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

func syntaxRule() rule {
	return rule{name: "syntax", doc: "the file does not parse",
		fix: "look for an unclosed bracket or quote, or for another language's syntax, at or before this place",
		on:  on("identifier", "property_identifier", "type_identifier", "shorthand_property_identifier"), check: checkWidePunctuation}
}

// checkWidePunctuation is needed because the grammar takes any character beyond ASCII for a letter.
func checkWidePunctuation(p *pass, name *node) {
	text := p.tree.Source[name.Start:name.End]
	if at := bytes.IndexFunc(text, isWidePunctuation); at >= 0 {
		r, _ := utf8.DecodeRune(text[at:])
		p.reportAt(name.Start+at, fmt.Sprintf("%q cannot stand outside a string", r)).Fix = "use ASCII punctuation"
	}
}

// reportSyntax reports the first place that does not parse. What follows it is
// the parser's guess, so neither later errors nor other rules can be trusted.
func (p *pass) reportSyntax() {
	// Recovery can wrap a whole declaration around the error; the first to end is the innermost.
	n := p.tree.Errors[0]
	for _, other := range p.tree.Errors {
		if other.End < n.End || other.End == n.End && other.Start > n.Start {
			n = other
		}
	}
	p.rule = new(syntaxRule())
	switch {
	case isImportAssertion(n):
		p.rule = new(importAssertionRule())
		p.report(n)
	case n.Missing:
		p.reportf(n, "%s is missing", n.Kind)
	case strings.ContainsFunc(excerpt(n), isWidePunctuation) && !strings.HasSuffix(excerpt(n), "…"):
		p.reportf(n, "cannot parse %q", excerpt(n)).Fix += "; outside strings, punctuation must be ASCII"
	default:
		p.reportf(n, "cannot parse %q", excerpt(n))
	}
}

func isWidePunctuation(r rune) bool {
	// Connectors, the middle dots and a few symbols count as letters in JavaScript.
	return r > unicode.MaxASCII && unicode.In(r, unicode.P, unicode.Sm, unicode.Sc) &&
		!unicode.In(r, unicode.Pc, unicode.Other_ID_Start, unicode.Other_ID_Continue)
}

// importAssertionRule stands here because the grammar has no such syntax.
func importAssertionRule() rule {
	return rule{name: "arkts-no-import-assertions", code: 10605143,
		doc: "an import cannot have an `assert` clause", fix: "remove the clause"}
}

func isImportAssertion(n *node) bool {
	statement := n
	if n.Parent.Is("import_statement") {
		statement = n.Parent
	}
	return statement.First("import") != nil && strings.Contains(n.Text(), "assert")
}
