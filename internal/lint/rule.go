package lint

import (
	"slices"

	"mig/internal/diag"
	"mig/inventory/syntax"
)

type node = syntax.Node

// A rule is one named check. Its text is both its message and its line in docs/rules.md.
type rule struct {
	name string
	code int  // the compiler's, where it has one
	warn bool // the compiler accepts the code, or mig cannot be sure that it does not
	doc  string
	fix  string

	on    []string // the kinds of node that check is given
	check func(*pass, *node)
}

func on(kinds ...string) []string { return kinds }

// always is the check of a rule that forbids a kind of node outright.
func always(p *pass, n *node) { p.report(n) }

// when makes a check of a condition on the node.
func when(broken func(*pass, *node) bool) func(*pass, *node) {
	return func(p *pass, n *node) {
		if broken(p, n) {
			p.report(n)
		}
	}
}

// having makes a check that forbids children of these kinds.
func having(kinds ...string) func(*pass, *node) {
	return func(p *pass, n *node) {
		if child := n.First(kinds...); child != nil {
			p.report(child)
		}
	}
}

func (r *rule) finding(file string, line, column int) diag.Finding {
	finding := diag.Finding{Rule: r.name, Severity: diag.Error, Message: r.doc, Fix: r.fix, File: file, Line: line, Column: column}
	if r.warn {
		finding.Severity = diag.Warning
	}
	return finding
}

func languageRules() []rule {
	return slices.Concat([]rule{syntaxRule()}, typeRules(), declarationRules(), expressionRules(), sendableRules())
}

func uiRules() []rule {
	return slices.Concat(structRules(), stateRules(), blockRules(), nestingRules())
}

func arkTSRules() []rule {
	return slices.Concat(languageRules(), uiRules(), projectRules(), arkTSRiskRules())
}

func allRules() []rule {
	return slices.Concat(arkTSRules(), []rule{missingSourceRule()}, kotlinRiskRules(), []rule{versionRule()})
}

// A dispatch lists the rules for each kind of node, so that one walk serves them all.
type dispatch map[string][]*rule

func newDispatch(rules []rule) dispatch {
	byKind := dispatch{}
	for i := range rules {
		for _, kind := range rules[i].on {
			byKind[kind] = append(byKind[kind], &rules[i])
		}
	}
	return byKind
}
