package lint

import (
	"unicode"

	"mig/inventory/syntax"
)

func blockRules() []rule {
	statements := on("expression_statement")
	return []rule{
		{name: "arkui-statement", code: 10905209,
			doc: "only components and `if` can stand in `build` or a `@Builder`",
			fix: "compute values in a method, loop with `ForEach`, and choose with `if`",
			on: on("lexical_declaration", "variable_declaration", "for_statement", "for_in_statement", "while_statement", "do_statement",
				"switch_statement", "try_statement", "return_statement", "throw_statement", "break_statement", "continue_statement",
				"function_declaration", "class_declaration"),
			check: when(func(_ *pass, n *node) bool { return describesUI(n) })},
		{name: "arkui-expression", code: 10905204,
			doc: "an expression in `build` or a `@Builder` must be a component or a call of a `@Builder`",
			fix: "move it to an event handler or `aboutToAppear`; mark a method that draws with `@Builder`; choose with `if`",
			on:  statements, check: when(func(p *pass, n *node) bool { return describesUI(n) && p.drawsNothing(n) })},
		{name: "arkui-outside-builder",
			doc: "a component can stand only in `build` or a `@Builder`", fix: "mark the function with `@Builder`, and pass that in place of an arrow function",
			on: on(syntax.UIBlock), check: when(isOutsideBuilder)},
		{name: "arkui-foreign-component",
			doc: "the component belongs to Compose, SwiftUI or Android", fix: "use ArkUI's own, which the finding names",
			on: statements, check: func(p *pass, n *node) {
				if name := p.undeclaredComponent(n); replacementOf(name) != "" {
					p.reportf(n, "ArkUI has no component %s", name).Fix = "use " + replacementOf(name) + ", or import your own " + name
				}
			}},
		{name: "arkui-unknown-component", warn: true,
			doc: "the component is not built in, declared or imported", fix: "import it, or correct the name",
			on: statements, check: func(p *pass, n *node) {
				if name := p.undeclaredComponent(n); name != "" && replacementOf(name) == "" {
					p.reportf(n, "%s is not built in, declared or imported", name)
				}
			}},
	}
}

func (p *pass) drawsNothing(statement *node) bool {
	expression := statement.NamedChild(0)
	if !expression.Is("call_expression") {
		return !expression.Is(syntax.UIBlock)
	}
	callee := expression.Child("function")
	receiver, method := methodCall(expression)
	if receiver.Text() == "console" || receiver.Text() == "hilog" {
		return true
	}
	// The body of an XComponent may call functions.
	if componentOf(statement.Enclosing(syntax.UIBlock)).name.Text() == "XComponent" {
		return false
	}
	declaration := ownMember(callee)
	if declaration == nil {
		declaration = p.declarationOf(callee)
	}
	return (isMethod(declaration) || declaration.Is("function_declaration")) && !p.hasBuilder(method)
}

// hasBuilder looks through the whole file, because the compiler knows builders by name alone.
func (p *pass) hasBuilder(name string) bool {
	for _, statement := range p.tree.Root.Children {
		declaration := unwrapDeclaration(statement)
		if declaration.Child("name").Text() == name && isBuilder(declaration) || isBuilder(memberOf(declaration, name)) {
			return true
		}
	}
	return false
}

func isOutsideBuilder(p *pass, block *node) bool {
	name := componentOf(block).name
	// Only the outermost block is reported.
	if capacityOf(name.Text()) == notBuiltIn || p.declarationOf(name) != nil || block.Enclosing(syntax.UIBlock) != nil {
		return false
	}
	function := block.Enclosing("method_definition", "function_declaration")
	return !isBuild(function) && !isBuilder(function)
}

// undeclaredComponent is the name that a UI statement starts with, if nothing is known by it.
func (p *pass) undeclaredComponent(statement *node) string {
	if !describesUI(statement) {
		return ""
	}
	c := componentOf(statement)
	name := c.name.Text()
	if name == "" || !unicode.IsUpper(rune(name[0])) || c.isLoop() || name == "Repeat" || capacityOf(name) != notBuiltIn || p.declarationOf(c.name) != nil {
		return ""
	}
	return name
}
