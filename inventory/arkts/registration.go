package arkts

import (
	"slices"

	"mig/internal/files"
	"mig/inventory/syntax"
)

// register reads a node that has the shape of a registration into a body of its
// own. Only linking can tell whether it is one.
func (r *bodyReader) register(n *syntax.Node) bool {
	var (
		found registration
		ok    bool
		own   = []*syntax.Node{n}
	)
	switch {
	case r.body != &r.declaration.Body:
	case n.Is("if_statement"):
		found, ok = routeBranch(n)
		own = []*syntax.Node{n.Child("condition"), n.Child("consequence")}
	case n.Is("expression_statement", "pair", "array", "object"):
		found, ok = builderEntry(n)
	}
	if !ok {
		return false
	}
	r.cut[n] = true
	inner := bodyReader{summariser: r.summariser, body: &found.Body, declaration: r.declaration, seen: map[string]bool{}}
	text := r.place(n)
	for _, part := range own {
		part.Walk(inner.visit)
		text = append(text, part.Text()...)
	}
	found.Line, found.Digest, found.Body.Targets = n.Line(), files.Digest(text), nil
	r.declaration.Registrations = append(r.declaration.Registrations, found)
	n.Child("alternative").Walk(r.visit)
	return true
}

// place names the functions and conditions that a registration stands in, since
// moving it can put it out of use.
func (r *bodyReader) place(n *syntax.Node) []byte {
	place := []byte(r.file)
	for ; n.Parent != nil; n = n.Parent {
		if !r.cut[n.Parent] && !r.cut[n.Parent.Parent] && n.Parent.Child("condition") != nil {
			place = append(place, n.Field+n.Parent.Child("condition").Text()...)
		}
		place = append(place, n.Parent.Child("name").Text()...)
	}
	return place
}

// routeBranch reads `if (name === ROUTE) { … }` in a builder whose first parameter is name.
func routeBranch(n *syntax.Node) (registration, bool) {
	builder, condition := n.Enclosing("method_definition", "function_declaration"), bare(n.Child("condition"))
	if builder.Decorator("Builder", "LocalBuilder") == nil || condition.First("===", "==") == nil {
		return registration{}, false
	}
	name, other := condition.Child("left"), condition.Child("right")
	parameter := builder.Child("parameters").NamedChild(0).Child("pattern").Text()
	if other.Text() == parameter {
		name, other = other, name
	}
	route, ok := operandOf(other)
	return registration{Route: route, Builder: builder.Child("name").Text()}, ok && name.Text() == parameter
}

// builderEntry reads a route beside a wrapBuilder call: in a call, a pair, a tuple or an object.
func builderEntry(n *syntax.Node) (registration, bool) {
	parts := n.NamedChildren()
	if n.Is("expression_statement") {
		parts = n.NamedChild(0).Arguments()
	}
	builder := slices.IndexFunc(parts, func(part *syntax.Node) bool {
		if part.Is("pair") && hasWord(keyOf(part.Child("key")), "builder", "component") {
			part = part.Child("value")
		}
		return calleeName(bare(part)) == "wrapBuilder"
	})
	if builder < 0 {
		return registration{}, false
	}
	var found registration
	for part := range parts[builder].All() {
		if calleeName(part) == "wrapBuilder" {
			found.Body.Views = []view{{Name: part.Child("arguments").NamedChild(0).Text(), Line: part.Line()}}
		}
	}
	ok := false
	switch key := n.Child("key"); {
	case n.Is("object"):
		found.Route, ok = routeIn([]*syntax.Node{n})
	case key.Is("computed_property_name"):
		found.Route, ok = operandOf(key.NamedChild(0))
	case key != nil:
		found.Route, ok = operand{Literal: keyOf(key)}, true
	case builder > 0:
		found.Route, ok = operandOf(parts[builder-1])
	}
	return found, ok
}

// routeIn finds the route among arguments such as ('a') or ({ pageUrl: 'a' }).
func routeIn(arguments []*syntax.Node) (operand, bool) {
	if len(arguments) == 0 {
		return operand{}, false
	}
	for _, pair := range arguments[0].NamedChildren() {
		if pair.Is("pair") && isRouteKey(keyOf(pair.Child("key"))) {
			return operandOf(pair.Child("value"))
		}
	}
	return operandOf(arguments[0])
}

func operandOf(n *syntax.Node) (operand, bool) {
	if literal, ok := bare(n).StringValue(); ok {
		return operand{Literal: literal}, true
	}
	return operand{Path: bare(n).Text()}, bare(n).Is("identifier", "member_expression")
}

func isRouteKey(key string) bool {
	return slices.Contains([]string{"name", "url", "pageUrl", "path", "route", "routeName", "routerName", "page", "pageName", "uri"}, key)
}

// isRouteDecorator knows HMRouter, ZRouter's Route, TheRouter's and their like.
func isRouteDecorator(name string) bool { return hasWord(name, "route", "router") }
