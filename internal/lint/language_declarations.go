package lint

import (
	"slices"
	"strings"

	"mig/inventory/syntax"
)

func declarationRules() []rule {
	parameters := on("required_parameter", "optional_parameter")
	return []rule{
		{name: "duplicate-name",
			doc: "a file, class or struct declares the name twice", fix: "remove or rename one",
			on: on("program", "class_body"), check: checkDuplicates},
		{name: "arkts-no-var", code: 10605005,
			doc: "`var` is not supported", fix: "use `let` or `const`",
			on: on("variable_declaration", "for_in_statement"), check: having("var")},
		{name: "arkts-no-destruct-decls", code: 10605074,
			doc: "a declaration cannot destructure", fix: "declare each variable by itself: `const a = pair[0]`",
			on: on("variable_declarator", "for_in_statement", "catch_clause"), check: when(func(_ *pass, n *node) bool {
				return n.First("array_pattern", "object_pattern") != nil && (!n.Is("for_in_statement") || n.Child("kind") != nil)
			})},
		{name: "arkts-no-destruct-params", code: 10605091,
			doc: "a parameter cannot destructure", fix: "take the whole value, and read its parts in the body",
			on: parameters, check: having("array_pattern", "object_pattern")},
		{name: "arkts-no-ctor-prop-decls", code: 10605025,
			doc: "a constructor's parameter cannot declare a field", fix: "declare the field in the class, and assign it in the constructor",
			on: parameters, check: having("accessibility_modifier", "readonly")},
		{name: "arkts-no-private-identifiers", code: 10605003,
			doc: "`#` names are not supported", fix: "use the `private` modifier",
			on: on("private_property_identifier"), check: always},
		{name: "arkts-identifiers-as-prop-names", code: 10605001,
			doc: "a field's name cannot be a number", fix: "use an identifier, or a `Map<number, V>`",
			on: on("public_field_definition", "property_signature"), check: when(func(_ *pass, n *node) bool { return n.Child("name").Is("number") })},
		{name: "arkts-no-definite-assignment", code: 10605134, warn: true,
			doc: "`!` in a declaration hides a missing value", fix: "give it a value, or make it optional",
			on: on("variable_declarator", "public_field_definition"), check: when(func(_ *pass, n *node) bool { return n.First("!") != nil && !isSendableMember(n) })},
		{name: "arkts-no-multiple-static-blocks", code: 10605016,
			doc: "a class can have only one static block", fix: "join the blocks",
			on: on("class_static_block"), check: when(func(_ *pass, n *node) bool { return n.Parent.First(n.Kind) != n })},
		{name: "arkts-no-class-literals", code: 10605050,
			doc: "class expressions are not supported", fix: "declare a named class",
			on: on("class"), check: when(isNoDefaultExport)},
		{name: "arkts-no-func-expressions", code: 10605046,
			doc: "function expressions are not supported", fix: "use an arrow function",
			on: on("function_expression", "generator_function"), check: when(isNoDefaultExport)},
		{name: "arkts-no-nested-funcs", code: 10605092,
			doc: "a function cannot be declared inside a block", fix: "write `const f = (): R => { … }`, or move it to the top level",
			on: on("function_declaration", "generator_function_declaration"), check: when(func(_ *pass, n *node) bool {
				return !n.Parent.Is("program", "export_statement", "ambient_declaration") && !isNamespace(n.Parent.Parent)
			})},
		{name: "arkts-no-generators", code: 10605094,
			doc: "generators are not supported", fix: "return an array, or use `async` and `await`",
			on: on("generator_function_declaration", "generator_function", "method_definition", "yield_expression"), check: having("*", "yield")},
		{name: "arkts-no-standalone-this", code: 10605093,
			doc: "`this` can stand only in an instance method", fix: "pass the object as a parameter; in a static method, write the name of the class",
			on: on("this"), check: when(isStandaloneThis)},
		{name: "arkts-implements-only-iface", code: 10605051,
			doc: "a class can implement only interfaces", fix: "use `extends`, or declare an interface",
			on: on("implements_clause"), check: checkNamesNoClass},
		{name: "arkts-extends-only-class", code: 10605104,
			doc: "an interface cannot extend a class", fix: "declare an interface with the members, and extend that",
			on: on("extends_type_clause"), check: checkNamesNoClass},
		{name: "arkts-no-decl-merging", code: 10605103,
			doc: "an interface is declared more than once", fix: "join the declarations",
			on: on("interface_declaration"), check: when(isRedeclared)},
		{name: "arkts-no-enum-merging", code: 10605113,
			doc: "an enum is declared more than once", fix: "join the declarations",
			on: on("enum_declaration"), check: when(isRedeclared)},
		{name: "arkts-unique-names", code: 10605004,
			doc: "a type and a value cannot share a name", fix: "rename one of them",
			on: on("program"), check: checkUniqueNames},
		{name: "arkts-no-enum-mixed-types", code: 10605111,
			doc: "an enum's values must be constants of one type", fix: "use only number literals, or only string literals",
			on: on("enum_assignment"), check: when(isOddEnumValue)},
		{name: "arkts-no-ns-statements", code: 10605116,
			doc: "a namespace can hold only declarations", fix: "move the statement into a function",
			on: on("internal_module"), check: checkNamespaceStatements},
		{name: "arkts-no-ambient-decls", code: 10605128,
			doc: "`declare module` is not supported", fix: "import the module itself",
			on: on("ambient_declaration"), check: having("module", "global")},
		{name: "arkts-no-module-wildcards", code: 10605129,
			doc: "a module's name cannot have a wildcard", fix: "import each module by its name",
			on: on("module"), check: when(func(_ *pass, n *node) bool { return strings.Contains(n.Child("name").Text(), "*") })},
		{name: "arkts-no-misplaced-imports", code: 10605150,
			doc: "an import follows another statement", fix: "move it to the top of the file",
			on: on("program"), check: checkImportOrder},
		{name: "arkts-no-require", code: 10605121,
			doc: "`import x =` is not supported", fix: "write `import * as x from '…'`",
			on: on("import_require_clause", "import_alias"), check: always},
		importAssertionRule(),
		{name: "arkts-no-export-assignment", code: 10605126,
			doc: "`export =` is not supported", fix: "use `export` or `export default`",
			on: on("export_statement"), check: having("=")},
		{name: "arkts-no-umd", code: 10605130,
			doc: "`export as namespace` is not supported", fix: "use `export`, and import the module",
			on: on("export_statement"), check: having("namespace")},
	}
}

// isNoDefaultExport is needed because the grammar reads `export default class {}` as an expression.
func isNoDefaultExport(_ *pass, n *node) bool { return !n.Parent.Is("export_statement") }

func isNamespace(n *node) bool { return n.Is("internal_module", "module", "ambient_declaration") }

func isStandaloneThis(_ *pass, n *node) bool {
	if n.Field == "pattern" {
		return false
	}
	owner := n.Enclosing("function_declaration", "generator_function_declaration", "class_static_block", "class_body")
	switch {
	case owner == nil:
		return n.Enclosing("arrow_function", "function_expression") != nil
	case owner.Is("class_body"):
		method := n.Enclosing("method_definition")
		return method.First("static") != nil && isMethod(method)
	}
	return true
}

func checkNamesNoClass(p *pass, clause *node) {
	for _, name := range clause.NamedChildren() {
		if isClass(p.declarationOf(typeName(name))) {
			p.report(name)
		}
	}
}

func isRedeclared(p *pass, n *node) bool {
	return slices.ContainsFunc(p.declarationsOf(n.Child("name")), func(other *node) bool { return other != n && other.Kind == n.Kind })
}

func checkUniqueNames(p *pass, program *node) {
	isType := func(n *node) bool { return n.Is("interface_declaration", "type_alias_declaration") }
	isValue := func(n *node) bool {
		return isClass(n) || n.Is("variable_declarator", "function_declaration", syntax.Struct)
	}
	for _, declarations := range p.scopeOf(program) {
		if slices.ContainsFunc(declarations, isType) && slices.ContainsFunc(declarations, isValue) {
			for _, declaration := range declarations {
				p.report(declaration)
			}
		}
	}
}

func checkDuplicates(p *pass, container *node) {
	for name, declarations := range p.scopeOf(container) {
		// Overloads, accessors and a static beside an instance member may share a name.
		declarations = slices.DeleteFunc(slices.Clone(declarations), func(n *node) bool {
			return n.First("static") != nil || !isMethod(n) && !isClass(n) && !n.Parent.Is("lexical_declaration") &&
				!n.Is("public_field_definition", "function_declaration", "import_statement", syntax.Struct)
		})
		// An import of a type may stand beside a value of the file's own.
		if len(declarations) > 1 && declarations[0].Is("import_statement") == declarations[1].Is("import_statement") {
			p.reportf(declarations[1], "%s is already declared on line %d", name, declarations[0].Line())
		}
	}
}

func isOddEnumValue(_ *pass, member *node) bool {
	value, first := member.Child("value"), member.Parent.NamedChild(0)
	startsWithNumber := !first.Is("enum_assignment") || first.Child("value").Is("number")
	return value.Is("call_expression", "new_expression", "true", "false", "null", "array", "object") ||
		value.Is("string") && startsWithNumber || value.Is("number") && first.Child("value").Is("string")
}

func checkNamespaceStatements(p *pass, namespace *node) {
	for _, statement := range namespace.Child("body").NamedChildren() {
		// An empty statement is left alone: the grammar and the compiler disagree on where one is.
		if kind := unwrapDeclaration(statement).Kind; strings.HasSuffix(kind, "_statement") && kind != "export_statement" && kind != "empty_statement" {
			p.report(statement)
		}
	}
}

func checkImportOrder(p *pass, program *node) {
	late := false
	for _, statement := range program.NamedChildren() {
		isImport := statement.Is("import_statement") && statement.First("import_require_clause") == nil
		if isImport && late {
			p.report(statement)
		}
		late = late || !isImport && !statement.Is("hash_bang_line")
	}
}
