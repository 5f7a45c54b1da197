package lint

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"mig/internal/diag"
	"mig/inventory/syntax"
)

// A pass is the check of one parsed file.
type pass struct {
	source
	tree     *syntax.Tree
	place    place
	rule     *rule // the one that is running
	findings []diag.Finding

	scopes map[*node]scope
	words  map[string]bool
}

func (p *pass) walk(rules dispatch) {
	p.tree.Root.Walk(func(n *node) bool {
		if n.Named {
			for _, p.rule = range rules[n.Kind] {
				p.rule.check(p, n)
			}
		}
		return true
	})
}

// report files the running rule's finding. The caller may refine it at once.
func (p *pass) report(n *node) *diag.Finding { return p.reportAt(n.Start, p.rule.doc) }

func (p *pass) reportf(n *node, format string, args ...any) *diag.Finding {
	return p.reportAt(n.Start, fmt.Sprintf(format, args...))
}

func (p *pass) reportAt(offset int, message string) *diag.Finding {
	line, column := p.tree.Position(offset)
	finding := p.rule.finding(p.path, line, column)
	if finding.Message = message; p.rule.code != 0 {
		finding.Message += fmt.Sprintf(" (%d)", p.rule.code)
	}
	p.findings = append(p.findings, finding)
	return &p.findings[len(p.findings)-1]
}

// mentions reports whether the file's code, comments aside, has one of the names.
func (p *pass) mentions(names ...string) bool {
	if p.words == nil {
		p.words = map[string]bool{}
		for n := range p.tree.Root.All() {
			if strings.HasSuffix(n.Kind, "identifier") {
				p.words[n.Text()] = true
			}
		}
	}
	for _, name := range names {
		if p.words[name] {
			return true
		}
	}
	return false
}

// excerpt is the start of a node's text, short enough for a one-line message.
func excerpt(n *node) string {
	const limit = 40
	text, _, cut := strings.Cut(n.Text(), "\n")
	if utf8.RuneCountInString(text) > limit {
		text, cut = string([]rune(text)[:limit]), true
	}
	if cut {
		text += "…"
	}
	return text
}
