package lint

import (
	"slices"

	"mig/inventory/syntax"
)

// A scope holds what an ArkTS file, block, function or catch clause declares, by name.
type scope map[string][]*node

func (p *pass) scopeOf(n *node) scope {
	names, known := p.scopes[n]
	if known {
		return names
	}
	names = scope{}
	add := func(name, declaration *node) {
		if name != nil {
			names[name.Text()] = append(names[name.Text()], declaration)
		}
	}
	for _, child := range n.Children {
		switch child = unwrapDeclaration(child); {
		case child.Is("import_statement"):
			for name := range child.First("import_clause").All() {
				if name.Is("identifier") && (name.Field != "name" || name.Parent.Child("alias") == nil) {
					add(name, child)
				}
			}
		case child.Is("lexical_declaration", "variable_declaration"):
			for _, declarator := range child.NamedChildren() {
				add(declarator.Child("name"), declarator)
			}
		case child.Is("formal_parameters"):
			for _, parameter := range child.NamedChildren() {
				add(parameter.Child("pattern"), parameter)
			}
		case child.Field == "parameter", child.Field == "left" && n.Child("kind") != nil:
			add(child, n)
		case child.Named:
			add(child.Child("name"), child)
		}
	}
	if p.scopes == nil {
		p.scopes = map[*node]scope{}
	}
	p.scopes[n] = names
	return names
}

// unwrapDeclaration looks through `export`, `declare` and the statement around a namespace.
func unwrapDeclaration(n *node) *node {
	switch {
	case n.Is("export_statement") && n.Child("declaration") != nil:
		return unwrapDeclaration(n.Child("declaration"))
	case n.Is("ambient_declaration"), n.Is("expression_statement") && n.First("internal_module") != nil:
		if inner := n.NamedChild(0); inner != nil {
			return inner
		}
	}
	return n
}

// declarationsOf finds what a name stands for at its place in the file.
func (p *pass) declarationsOf(name *node) []*node {
	if !name.Is("identifier", "type_identifier") {
		return nil
	}
	text := name.Text()
	for n := name.Parent; n != nil; n = n.Parent {
		if n.Is("program", "statement_block", "catch_clause", "for_statement", "for_in_statement", "switch_case") || isFunction(n) {
			if found := p.scopeOf(n)[text]; found != nil {
				return found
			}
		}
	}
	return nil
}

// declarationOf is the first of declarationsOf, or nil for a name that the file does not declare.
func (p *pass) declarationOf(name *node) *node {
	if found := p.declarationsOf(name); found != nil {
		return found[0]
	}
	return nil
}

// isGlobal reports whether n is one of the names, and the file has not given it another meaning.
func (p *pass) isGlobal(n *node, names ...string) bool {
	return n.Is("identifier", "type_identifier") && slices.Contains(names, n.Text()) && p.declarationOf(n) == nil
}

// ownMember is the declaration of x for `this.x`, when the enclosing class or struct has it.
func ownMember(n *node) *node {
	if !n.Is("member_expression") || !n.Child("object").Is("this") {
		return nil
	}
	return memberOf(enclosingClass(n), n.Child("property").Text())
}

func memberOf(class *node, name string) *node {
	for _, member := range class.Child("body").NamedChildren() {
		if member.Child("name").Text() == name {
			return member
		}
	}
	return nil
}

func enclosingClass(n *node) *node {
	return n.Enclosing("class_declaration", "abstract_class_declaration", "class", syntax.Struct)
}

func isClass(n *node) bool { return n.Is("class_declaration", "abstract_class_declaration") }

func isFunction(n *node) bool {
	return n.Is("arrow_function", "method_definition", "function_declaration", "function_expression",
		"generator_function", "generator_function_declaration")
}

// isMethod leaves out constructors and accessors, which the grammar also calls methods.
func isMethod(n *node) bool {
	return n.Is("method_definition") && n.First("get", "set") == nil && n.Child("name").Text() != "constructor"
}

// typeOf is the type that a variable, field or parameter is declared with, or nil.
func typeOf(declaration *node) *node { return declaration.Child("type").NamedChild(0) }

// typeName is the name in `A` or `A<B>`.
func typeName(n *node) *node {
	if n.Is("generic_type") {
		return n.Child("name")
	}
	return n
}

// methodCall splits `receiver.method(…)`; a plain `method(…)` has no receiver.
func methodCall(call *node) (receiver *node, method string) {
	switch callee := call.Child("function"); {
	case !call.Is("call_expression"):
	case callee.Is("member_expression"):
		return callee.Child("object"), callee.Child("property").Text()
	case callee.Is("identifier"):
		return nil, callee.Text()
	}
	return nil, ""
}

func argument(call *node, index int) *node {
	if arguments := call.Arguments(); index < len(arguments) {
		return arguments[index]
	}
	return nil
}

// property is the value that an object literal gives a key.
func property(object *node, key string) *node {
	for _, pair := range object.NamedChildren() {
		name := pair.Child("key")
		if quoted, _ := name.StringValue(); name.Text() == key || quoted == key {
			return pair.Child("value")
		}
	}
	return nil
}

func unparenthesized(n *node) *node {
	for n.Is("parenthesized_expression") {
		n = n.NamedChild(0)
	}
	return n
}

func (p *pass) isJSONParse(n *node) bool {
	receiver, method := methodCall(unparenthesized(n))
	return method == "parse" && p.isGlobal(receiver, "JSON")
}
