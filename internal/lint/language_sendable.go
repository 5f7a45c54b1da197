package lint

func sendableRules() []rule {
	field := on("public_field_definition")
	return []rule{
		{name: "arkts-sendable-explicit-field-type", code: 10605171,
			doc: "a field of a `@Sendable` class needs a type", fix: "write the type",
			on: field, check: when(func(_ *pass, n *node) bool { return n.Child("type") == nil && isSendableMember(n) })},
		{name: "arkts-sendable-definite-assignment", code: 10605155,
			doc: "a field of a `@Sendable` class cannot have `!`", fix: "give it a value",
			on: field, check: when(func(_ *pass, n *node) bool { return n.First("!") != nil && isSendableMember(n) })},
		{name: "arkts-sendable-computed-prop-name", code: 10605160,
			doc: "a member of a `@Sendable` class cannot have a computed name", fix: "use an identifier",
			on: on("computed_property_name"), check: when(func(_ *pass, n *node) bool { return isSendableMember(n.Parent) })},
		{name: "arkts-sendable-class-decorator", code: 10605158,
			doc: "a `@Sendable` class and its members can have no other decorator", fix: "remove it, or keep observed state in another class",
			on: on("decorator"), check: when(func(_ *pass, n *node) bool {
				return isClass(n.Parent) && isBesideSendable(n) || isSendableMember(n.Parent)
			})},
		{name: "arkts-sendable-function-decorator", code: 10605173,
			doc: "a `@Sendable` function can have no other decorator", fix: "remove one of them",
			on: on("decorator"), check: when(func(_ *pass, n *node) bool { return n.Parent.Is("function_declaration") && isBesideSendable(n) })},
		{name: "arkts-no-side-effects-imports", code: 10605162,
			doc: "a `'use shared'` module cannot import for side effects only", fix: "import a name and call it",
			on: on("import_statement"), check: when(func(_ *pass, n *node) bool { return n.NamedChild(0).Is("string") && isSharedModule(n.Parent) })},
		{name: "arkts-shared-module-no-wildcard-export", code: 10605164,
			doc: "a `'use shared'` module cannot have `export *`", fix: "list the names",
			on: on("export_statement"), check: when(func(_ *pass, n *node) bool { return n.First("*") != nil && isSharedModule(n.Parent) })},
	}
}

func isSendableMember(n *node) bool {
	return n.Parent.Is("class_body") && isClass(n.Parent.Parent) && n.Parent.Parent.Decorator("Sendable") != nil
}

func isBesideSendable(decorator *node) bool {
	return decorator.DecoratorName() != "Sendable" && decorator.Parent.Decorator("Sendable") != nil
}

func isSharedModule(program *node) bool {
	for _, statement := range program.NamedChildren() {
		if !statement.Is("import_statement") {
			directive, _ := statement.NamedChild(0).StringValue()
			return statement.Is("expression_statement") && directive == "use shared"
		}
	}
	return false
}
