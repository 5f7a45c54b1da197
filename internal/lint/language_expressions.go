package lint

import (
	"slices"

	"mig/inventory/syntax"
)

func expressionRules() []rule {
	return []rule{
		{name: "arkts-no-untyped-obj-literals", code: 10605038,
			doc: "an object literal needs a class or an interface as its type", fix: "declare an interface and annotate the variable; for a `Record`, quote the keys",
			on: on("object"), check: when(isUntypedObject)},
		{name: "arkts-no-noninferrable-arr-literals", code: 10605043,
			doc: "an array of object literals needs a type", fix: "annotate the variable: `const a: Item[] = […]`",
			on: on("array"), check: when(func(_ *pass, n *node) bool { return n.First("object") != nil && initialisesUntyped(n) })},
		{name: "arkts-limited-esobj", code: 10605151, warn: true,
			doc: "`ESObject` is for values from JavaScript, not for an object literal", fix: "declare an interface",
			on: on("object"), check: when(func(p *pass, n *node) bool { return isInitialiser(n) && p.isGlobal(typeOf(n.Parent), "ESObject") })},
		{name: "arkts-no-spread", code: 10605099,
			doc: "an object cannot be spread", fix: "copy the fields one by one",
			on: on("object"), check: having("spread_element")},
		{name: "arkts-no-props-by-index", code: 10605029,
			doc: "a field cannot be reached by index", fix: "write `this.name`, or keep the values in a `Record` or a `Map`",
			on: on("subscript_expression"), check: when(func(_ *pass, n *node) bool {
				// A subclass of an array or of a library's class may be indexed.
				return n.Child("object").Is("this") && isClass(enclosingClass(n)) && enclosingClass(n).First("class_heritage") == nil
			})},
		{name: "arkts-no-delete", code: 10605059,
			doc: "`delete` is not supported", fix: "make the field optional and assign `undefined`, or use `Map.delete`",
			on: on("unary_expression"), check: having("delete")},
		{name: "arkts-no-polymorphic-unops", code: 10605055,
			doc: "unary `+`, `-` and `~` take only numbers", fix: "convert with `Number(x)`",
			on: on("unary_expression"), check: when(func(_ *pass, n *node) bool {
				return n.First("+", "-", "~") != nil && n.Child("argument").Is("string", "template_string", "true", "false", "array")
			})},
		{name: "arkts-no-in", code: 10605066,
			doc: "the `in` operator is not supported", fix: "use `instanceof`, compare the field with `undefined`, or use `Map.has`",
			on: on("binary_expression"), check: having("in")},
		{name: "arkts-no-for-in", code: 10605080,
			doc: "`for … in` is not supported", fix: "write `for (const key of Object.keys(o))`",
			on: on("for_in_statement"), check: having("in")},
		{name: "arkts-no-with", code: 10605084,
			doc: "`with` is not supported", fix: "name the object at each use",
			on: on("with_statement"), check: always},
		{name: "arkts-no-comma-outside-loops", code: 10605071,
			doc: "the comma operator can stand only in the head of a `for`", fix: "write separate statements",
			on: on("sequence_expression"), check: when(func(_ *pass, n *node) bool {
				return n.Field != "increment" && n.Field != "initializer" && n.Parent.Field != "initializer" && !n.Parent.Is(n.Kind)
			})},
		{name: "arkts-no-destruct-assignment", code: 10605069,
			doc: "an assignment cannot destructure", fix: "assign each variable by itself",
			on: on("assignment_expression"), check: having("array_pattern", "object_pattern")},
		{name: "arkts-no-method-reassignment", code: 10605052,
			doc: "a method cannot be assigned to", fix: "declare a field of a function type, or override the method in a subclass",
			on: on("assignment_expression"), check: when(func(p *pass, n *node) bool { return isMethod(ownMember(n.Child("left"))) || setsFunctionProperty(p, n) })},
		{name: "arkts-no-func-props", code: 10605139,
			doc: "a function cannot be given methods", fix: "use a class with static members",
			on: on("assignment_expression"), check: when(setsFunctionProperty)},
		{name: "arkts-no-prototype-assignment", code: 10605136,
			doc: "`prototype` is not supported", fix: "declare the member in the class",
			on: on("member_expression"), check: when(func(p *pass, n *node) bool {
				return n.Child("property").Text() == "prototype" && isClass(p.declarationOf(n.Child("object")))
			})},
		{name: "arkts-no-func-bind", code: 10605140, warn: true,
			doc: "`bind` is not supported", fix: "wrap the call in an arrow function",
			on: on("call_expression"), check: when(callsOnFunction("bind"))},
		{name: "arkts-no-func-apply-call", code: 10605152,
			doc: "`apply` and `call` are not supported", fix: "call the function directly",
			on: on("call_expression"), check: when(callsOnFunction("apply", "call"))},
		{name: "arkts-no-new-target", code: 10605132,
			doc: "`new.target` is not supported", fix: "pass what the constructor needs as a parameter",
			on: on("meta_property"), check: having("new")},
		{name: "arkts-no-globalthis", code: 10605137, warn: true,
			doc: "`globalThis` is not supported", fix: "export a singleton from a module, or use `AppStorage`",
			on: on("identifier"), check: when(func(p *pass, n *node) bool { return n.End-n.Start == len("globalThis") && p.isGlobal(n, "globalThis") })},
		{name: "arkts-limited-stdlib", code: 10605144,
			doc: "`eval` and the functions that inspect or change an object's layout are not supported", fix: "copy or test the fields by name, or keep the values in a `Map`",
			on: on("call_expression"), check: when(callsLimitedLibrary)},
		{name: "arkts-limited-throw", code: 10605087,
			doc: "only an `Error` can be thrown", fix: "write `throw new Error(…)`, or `throw e as Error`",
			on: on("throw_statement"), check: when(throwsNoError)},
		{name: "arkts-no-types-in-catch", code: 10605079,
			doc: "a catch variable cannot have a type", fix: "write `catch (e)`, then `e as BusinessError`",
			on: on("catch_clause"), check: having("type_annotation")},
	}
}

func isInitialiser(n *node) bool {
	return n.Field == "value" && n.Parent.Is("variable_declarator", "public_field_definition")
}

func initialisesUntyped(n *node) bool {
	return isInitialiser(n) && n.Parent.Child("type") == nil && n.Parent.First("array_pattern", "object_pattern") == nil
}

func isUntypedObject(p *pass, n *node) bool {
	if n.Parent.Is("array") {
		return initialisesUntyped(n.Parent)
	}
	if !isInitialiser(n) {
		return false
	}
	declared := typeOf(n.Parent)
	if p.isGlobal(typeName(declared), "Record") {
		return slices.ContainsFunc(n.Children, func(pair *node) bool {
			return pair.Is("shorthand_property_identifier") || pair.Child("key").Is("property_identifier")
		})
	}
	return initialisesUntyped(n) || declared.First("object") != nil || p.isGlobal(declared, "Object")
}

func setsFunctionProperty(p *pass, assignment *node) bool {
	left := assignment.Child("left")
	return isFunction(assignment.Child("right")) && left.Is("member_expression") && p.declarationOf(left.Child("object")).Is("function_declaration")
}

func callsOnFunction(methods ...string) func(*pass, *node) bool {
	return func(p *pass, call *node) bool {
		receiver, method := methodCall(call)
		return slices.Contains(methods, method) && (isMethod(ownMember(receiver)) || p.declarationOf(receiver).Is("function_declaration"))
	}
}

func callsLimitedLibrary(p *pass, call *node) bool {
	switch receiver, method := methodCall(call); method {
	case "eval":
		return p.isGlobal(call.Child("function"), "eval")
	case "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable":
		return p.hasOwnObjectType(receiver)
	case "defineProperty", "getOwnPropertyDescriptor", "getPrototypeOf", "isExtensible", "preventExtensions", "setPrototypeOf":
		return p.isGlobal(receiver, "Object", "Reflect")
	case "apply", "construct", "deleteProperty":
		return p.isGlobal(receiver, "Reflect")
	case "assign", "create", "defineProperties", "freeze", "fromEntries", "getOwnPropertyDescriptors", "getOwnPropertySymbols",
		"is", "isFrozen", "isSealed", "seal":
		return p.isGlobal(receiver, "Object")
	}
	return false
}

// hasOwnObjectType rules out a value that a library types as `any`, whose methods the compiler cannot see.
func (p *pass) hasOwnObjectType(value *node) bool {
	declaration := p.declarationOf(value)
	if declaration == nil {
		declaration = ownMember(value)
	}
	name := typeName(typeOf(declaration))
	return p.isGlobal(name, "Object", "Record") || name.First("object") != nil ||
		p.declarationOf(name).Is("interface_declaration", "class_declaration", syntax.Struct)
}

func throwsNoError(p *pass, throw *node) bool {
	thrown := unparenthesized(throw.NamedChild(0))
	catch := p.declarationOf(thrown)
	if !catch.Is("catch_clause") {
		return thrown.Is("string", "template_string", "number", "object", "array", "true", "false", "null", "undefined")
	}
	for n := range catch.All() {
		if n.Is("instanceof") {
			return false // it may have been narrowed
		}
	}
	return true
}
