package lint

import (
	"strings"
	"unicode"
)

func syntaxRule() rule {
	return rule{name: "syntax", doc: "the file does not parse", fix: "look for an unclosed bracket or quote at or before this place"}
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
	line, _, _ := strings.Cut(string(p.tree.Source[n.Start:]), "\n")
	p.rule = new(syntaxRule())
	switch {
	case isImportAssertion(n):
		p.rule = new(importAssertionRule())
		p.report(n)
	case n.Missing:
		p.reportf(n, "%s is missing", n.Kind)
	case strings.IndexFunc(line, isWidePunctuation) == 0:
		p.reportf(n, "cannot parse %q", excerpt(n)).Fix = "use ASCII punctuation outside strings"
	default:
		p.reportf(n, "cannot parse %q", excerpt(n))
	}
}

func isWidePunctuation(r rune) bool { return r > unicode.MaxASCII && unicode.IsPunct(r) }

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
