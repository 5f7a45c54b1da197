package lint

import (
	"slices"
	"strings"

	"mig/inventory/syntax"
)

func nestingRules() []rule {
	return []rule{
		nestingRule(rule{name: "arkui-no-children", code: 10905222,
			doc: "the component cannot have children", fix: "remove the braces; to overlay it, put both in a `Stack`"},
			func(p *pass, c component) {
				if capacityOf(c.name.Text()) == noChild {
					p.reportf(c.name, "%s cannot have children", c.name.Text())
				}
			}),
		nestingRule(rule{name: "arkui-single-child", code: 10905220,
			doc: "the component can have only one child, and a loop counts as several", fix: "wrap the children in a `Column` or a `Row`"},
			func(p *pass, c component) {
				if capacityOf(c.name.Text()) == oneChild && p.mostChildren(c.body) > 1 {
					p.reportf(c.name, "%s can have only one child", c.name.Text())
				}
			}),
		nestingRule(rule{name: "arkui-button-label", code: 10905202,
			doc: "a `Button` with a label cannot have a child", fix: "remove the label, and put a `Text` in the child"},
			func(p *pass, c component) {
				label := argument(c.call, 0)
				if _, function := methodCall(label); c.name.Text() == "Button" && (label.Is("string") || function == "$r") {
					p.report(c.name)
				}
			}),
		nestingRule(rule{name: "arkui-child", code: 10905219,
			doc: "the component takes only certain children", fix: "wrap the child in one of them, which the finding names"},
			checkChildren),
		nestingRule(rule{name: "arkui-parent", code: 10905201,
			doc: "the component can stand only in certain parents", fix: "put it in one of them, which the finding names"},
			checkParents),
	}
}

// nestingRule completes a rule about a built-in component that has a body.
func nestingRule(r rule, check func(*pass, component)) rule {
	r.on, r.check = on(syntax.UIBlock), func(p *pass, block *node) {
		if c := componentOf(block); p.isBuiltIn(c) {
			check(p, c)
		}
	}
	return r
}

// isBuiltIn allows for an import of the name, since some built-in components come from a kit.
func (p *pass) isBuiltIn(c component) bool {
	declaration := p.declarationOf(c.name)
	return capacityOf(c.name.Text()) != notBuiltIn && (declaration == nil || isSystemImport(declaration))
}

func isSystemImport(n *node) bool {
	source, _ := n.Child("source").StringValue()
	return strings.HasPrefix(source, "@kit.") || strings.HasPrefix(source, "@ohos.")
}

// mostChildren counts as the compiler does: a call of a builder may draw nothing.
func (p *pass) mostChildren(n *node) (count int) {
	switch c := componentOf(n); {
	case n.Is("statement_block", "else_clause"):
		for _, statement := range n.NamedChildren() {
			count += p.mostChildren(statement)
		}
	case n.Is("if_statement"):
		return max(p.mostChildren(n.Child("consequence")), p.mostChildren(n.Child("alternative")))
	case c.isLoop():
		return 2
	case p.isBuiltIn(c), p.declarationOf(c.name).Is(syntax.Struct):
		return 1
	}
	return count
}

func checkChildren(p *pass, parent component) {
	allowed := childrenOf(parent.name.Text())
	if allowed == nil {
		return
	}
	for child := range childComponents(parent.body) {
		if name := child.name.Text(); p.isBuiltIn(child) && !slices.Contains(allowed, name) {
			p.reportf(child.name, "%s cannot be a child of %s", name, parent.name.Text()).Fix = "the children can be " + strings.Join(allowed, ", ")
		}
	}
}

// checkParents stays out of `if` and loops, where the compiler forgets the parent.
func checkParents(p *pass, parent component) {
	for _, statement := range parent.body.NamedChildren() {
		child := componentOf(statement)
		if allowed := parentsOf(child.name.Text()); allowed != nil && p.isBuiltIn(child) && !slices.Contains(allowed, parent.name.Text()) {
			p.reportf(child.name, "%s cannot stand in %s", child.name.Text(), parent.name.Text()).Fix = "put it in " + strings.Join(allowed, " or ")
		}
	}
}
