package lint

import "strings"

func typeRules() []rule {
	return []rule{
		{name: "arkts-no-any-unknown", code: 10605008,
			doc: "the type is `any` or `unknown`, written or inferred", fix: "write a class, an interface, a union or `Object` as the type",
			on: on("predefined_type", "variable_declarator", "public_field_definition", "required_parameter", "optional_parameter"), check: when(isAny)},
		{name: "arkts-no-symbol", code: 10605002,
			doc: "symbols are not supported, except `Symbol.iterator`", fix: "use a string or an enum",
			on: on("predefined_type", "call_expression", "member_expression"), check: when(usesSymbol)},
		{name: "arkts-no-obj-literals-as-types", code: 10605040,
			doc: "a type cannot be an object literal", fix: "declare an interface and use its name",
			on: on("object_type"), check: when(func(_ *pass, n *node) bool { return !isMappedType(n) })},
		{name: "arkts-no-mapped-types", code: 10605083,
			doc: "mapped types are not supported", fix: "list the fields in an interface, or use `Record<K, V>`",
			on: on("mapped_type_clause"), check: always},
		{name: "arkts-no-indexed-signatures", code: 10605017,
			doc: "index signatures are not supported", fix: "use `Record<string, V>` or `Map<string, V>`",
			on: on("index_signature"), check: when(func(_ *pass, n *node) bool { return !isMappedType(n.Parent) })},
		{name: "arkts-no-call-signatures", code: 10605014,
			doc: "call signatures are not supported", fix: "use a function type, `(a: A) => R`",
			on: on("call_signature"), check: always},
		{name: "arkts-no-ctor-signatures-type", code: 10605015,
			doc: "an object type cannot have a constructor signature", fix: "use a class, or a factory `() => T`",
			on: on("object_type"), check: having("construct_signature")},
		{name: "arkts-no-ctor-signatures-iface", code: 10605027,
			doc: "an interface cannot have a constructor signature", fix: "declare a method such as `create(): T`",
			on: on("interface_body"), check: having("construct_signature")},
		{name: "arkts-no-ctor-signatures-funcs", code: 10605106,
			doc: "constructor types are not supported", fix: "pass a factory, `() => T`",
			on: on("constructor_type"), check: always},
		{name: "arkts-no-intersection-types", code: 10605019,
			doc: "intersection types are not supported", fix: "declare `interface C extends A, B`",
			on: on("intersection_type"), check: always},
		{name: "arkts-no-conditional-types", code: 10605022,
			doc: "conditional types are not supported", fix: "declare a type for each case, or constrain the type parameter",
			on: on("conditional_type"), check: always},
		{name: "arkts-no-aliases-by-index", code: 10605028,
			doc: "indexed access types are not supported", fix: "write the field's own type",
			on: on("lookup_type"), check: always},
		{name: "arkts-no-typing-with-this", code: 10605021,
			doc: "`this` is not a type", fix: "write the name of the class",
			on: on("this_type"), check: always},
		{name: "arkts-no-type-query", code: 10605060,
			doc: "`typeof` cannot stand in a type", fix: "write the type's name",
			on: on("type_query"), check: always},
		{name: "arkts-no-is", code: 10605096,
			doc: "type guards are not supported", fix: "return `boolean`, and narrow with `instanceof` or `as`",
			on: on("type_predicate", "asserts"), check: when(func(_ *pass, n *node) bool { return !n.Parent.Is("asserts") })},
		{name: "arkts-no-utility-types", code: 10605138,
			doc: "the only utility types are `Partial`, `Required`, `Readonly` and `Record`", fix: "declare the resulting type yourself",
			on: on("generic_type"), check: when(isUtilityType)},
		{name: "arkts-no-implicit-return-types", code: 10605090,
			doc: "a signature with no body needs a return type", fix: "add the return type, or `: void`",
			on: on("method_signature", "function_signature"), check: when(lacksReturnType)},
		{name: "arkts-as-casts", code: 10605053,
			doc: "`<T>x` is not supported", fix: "write `x as T`",
			on: on("type_assertion"), check: always},
		{name: "arkts-no-as-const", code: 10605142,
			doc: "`as const` is not supported", fix: "declare the type, with `readonly` fields, or use an enum",
			on: on("as_expression"), check: having("const")},
		{name: "arkts-strict-typing-required", code: 10605146,
			doc: "a comment cannot switch off type checks", fix: "remove the comment and correct the type",
			on: on("program"), check: checkDirectives},
	}
}

func isAny(p *pass, n *node) bool {
	value := n.Child("value")
	switch {
	case n.Is("predefined_type"):
		return n.First("any", "unknown") != nil
	case n.Child("type") != nil:
		return false
	case n.Is("required_parameter", "optional_parameter"):
		// A callback's parameters take their types from the call, and a setter's from its getter.
		function := n.Parent.Parent
		return value == nil && n.Child("pattern").Is("identifier", "rest_pattern") && function.First("set") == nil &&
			!function.Is("arrow_function", "function_expression", "generator_function") && !function.Parent.Is("object")
	case n.Child("name").Is("array_pattern", "object_pattern"):
		return false
	case value != nil:
		return p.isJSONParse(value)
	case n.Is("public_field_definition"):
		return !p.isDeclarationFile() || n.First("accessibility_modifier").Text() != "private"
	}
	return true
}

func (p *pass) isDeclarationFile() bool { return strings.HasSuffix(p.path, ".d.ets") }

func usesSymbol(p *pass, n *node) bool {
	if n.Is("member_expression") {
		return p.isGlobal(n.Child("object"), "Symbol") && n.Child("property").Text() != "iterator"
	}
	return n.First("symbol") != nil || p.isGlobal(n.Child("function"), "Symbol")
}

func isMappedType(n *node) bool { return n.First("index_signature").First("mapped_type_clause") != nil }

// isUtilityType goes by the name alone, as the compiler does.
func isUtilityType(_ *pass, n *node) bool {
	switch n.Child("name").Text() {
	case "Awaited", "Pick", "Omit", "Exclude", "Extract", "NonNullable", "Parameters", "ConstructorParameters", "ReturnType",
		"InstanceType", "ThisParameterType", "OmitThisParameter", "ThisType", "Uppercase", "Lowercase", "Capitalize", "Uncapitalize":
		return true
	}
	return false
}

func lacksReturnType(p *pass, n *node) bool {
	if n.Child("return_type") != nil || n.First("set", "get") != nil || n.Child("name").Text() == "constructor" {
		return false
	}
	// Elsewhere it is an overload, whose implementation follows.
	return n.Parent.Is("interface_body", "object_type") || p.isDeclarationFile() || n.Enclosing("ambient_declaration") != nil
}

func checkDirectives(p *pass, program *node) {
	for _, comment := range p.tree.Comments {
		text := comment.Text()
		// Only the last line of a block comment can hold a directive.
		text = strings.TrimLeft(text[strings.LastIndexByte(text, '\n')+1:], "/* \t")
		atTop := program.NamedChild(0) == nil || comment.Start < program.NamedChild(0).Start
		if strings.HasPrefix(text, "@ts-ignore") || strings.HasPrefix(text, "@ts-expect-error") ||
			strings.HasPrefix(text, "@ts-nocheck") && atTop && strings.HasPrefix(comment.Text(), "//") {
			p.report(comment)
		}
	}
}
