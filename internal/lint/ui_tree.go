package lint

import (
	"iter"
	"slices"

	"mig/inventory/syntax"
)

// A component is the start of a statement such as `Name(…) { … }.attribute(…)`.
type component struct {
	name *node // nil when the statement starts otherwise
	call *node
	body *node // nil when it has no braces
}

func componentOf(n *node) (c component) {
	if n.Is("expression_statement") {
		n = n.NamedChild(0)
	}
	for {
		switch {
		case n.Is(syntax.UIBlock):
			c.body, n = n.Child("body"), n.Child("function")
		case n.Is("member_expression"):
			n = n.Child("object")
		case n.Is("call_expression") && n.Child("function").Is("identifier"):
			c.name, c.call = n.Child("function"), n
			return c
		case n.Is("call_expression"):
			n = n.Child("function")
		default:
			return component{}
		}
	}
}

func (c component) isLoop() bool {
	return c.name.Text() == "ForEach" || c.name.Text() == "LazyForEach"
}

func statementsOf(block *node) []*node {
	return slices.DeleteFunc(block.NamedChildren(), func(n *node) bool { return n.Is("empty_statement") })
}

func isBuilder(n *node) bool { return n.Decorator("Builder", "LocalBuilder") != nil }

// describesUI reports whether a statement stands where ArkUI expects components,
// and not in an event handler or in ordinary code.
func describesUI(statement *node) bool {
	if statement == nil {
		return false
	}
	owner := statement.Parent
	if owner.Is("statement_block") {
		owner = owner.Parent
	}
	switch {
	case owner.Is("if_statement", "else_clause"):
		return describesUI(owner)
	case owner.Is(syntax.UIBlock), owner.Is("arrow_function") && buildsItems(owner):
		return describesUI(owner.Enclosing("expression_statement"))
	}
	return isBuild(owner) || owner.Is("method_definition", "function_declaration") && isBuilder(owner)
}

// buildsItems reports whether an arrow function is the item builder of ForEach, LazyForEach or Repeat.
func buildsItems(arrow *node) bool {
	call := arrow.Parent.Parent
	if !arrow.Parent.Is("arguments") || arrow.Enclosing("expression_statement") == nil {
		return false
	}
	loop := componentOf(call)
	if _, method := methodCall(call); loop.name.Text() == "Repeat" {
		return method == "each" || method == "template"
	}
	return loop.isLoop() && loop.call == call && argument(call, 1) == arrow
}

// childComponents yields the components that a block puts directly in its owner, through `if` and loops.
func childComponents(block *node) iter.Seq[component] {
	return func(yield func(component) bool) { visitChildren(block, yield) }
}

func visitChildren(n *node, yield func(component) bool) bool {
	if n.Is("statement_block", "if_statement", "else_clause") {
		return !slices.ContainsFunc(n.NamedChildren(), func(child *node) bool { return !visitChildren(child, yield) })
	}
	c := componentOf(n)
	if c.isLoop() {
		return visitChildren(argument(c.call, 1).Child("body"), yield)
	}
	return c.name == nil || yield(c)
}
