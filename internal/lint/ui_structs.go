package lint

import (
	"slices"

	"mig/internal/diag"
	"mig/inventory/syntax"
)

func structRules() []rule {
	structs := on(syntax.Struct)
	return []rule{
		{name: "arkui-component-decorator", code: 10905230,
			doc: "a struct needs either `@ComponentV2`, or `@Component` or `@CustomDialog`", fix: "add `@Component`, or keep only one version",
			on: structs, check: checkName(func(n *node) bool {
				// The compiler only warns of a struct that has just one of the others.
				return n.Decorator("Component", "ComponentV2", "CustomDialog", "Entry", "Preview", "Reusable", "ReusableV2") == nil ||
					isV2(n) && n.Decorator("Component", "CustomDialog", "Reusable") != nil
			})},
		{name: "arkui-struct-heritage", code: 10905212,
			doc: "a struct cannot extend or implement anything", fix: "move shared logic to a class, and shared UI to a `@Builder` or a child component",
			on: structs, check: having("class_heritage")},
		{name: "arkui-built-in-name", code: 10905227,
			doc: "a struct cannot have the name of a built-in component", fix: "rename the struct",
			on: structs, check: checkName(func(n *node) bool { return capacityOf(n.Child("name").Text()) != notBuiltIn })},
		{name: "arkui-one-entry", code: 10905231,
			doc: "a file can have only one `@Entry`", fix: "move the other page to a file of its own",
			on: on("program"), check: func(p *pass, program *node) {
				if entries := entriesOf(program); len(entries) > 1 {
					p.report(entries[1].Child("name"))
				}
			}},
		{name: "arkui-one-build", code: 10905103,
			doc: "a struct needs exactly one `build` method", fix: "write one `build() { … }`",
			on: structs, check: func(p *pass, n *node) {
				builds := slices.DeleteFunc(n.Child("body").NamedChildren(), func(member *node) bool { return !isBuild(member) })
				if len(builds) != 1 && !p.isDeclarationFile() && n.Enclosing("ambient_declaration") == nil {
					p.report(n.Child("name"))
				}
			}},
		{name: "arkui-build-parameters", code: 10905106,
			doc: "`build` takes no parameters", fix: "pass the values as `@Prop` or `@Param` fields",
			on: on("method_definition"), check: when(func(_ *pass, n *node) bool { return isBuild(n) && n.Child("parameters").NamedChild(0) != nil })},
		{name: "arkui-one-root", code: 10905210,
			doc: "`build` can have only one root, which in an `@Entry` must be a container", fix: "wrap the content in `Column() { … }` or `Stack() { … }`",
			on: on("method_definition"), check: checkRoot},
	}
}

func stateRules() []rule {
	return []rule{
		stateRule(rule{name: "arkui-state-type", code: 10905305,
			doc: "a state field needs a type", fix: "write the type: `@State count: number = 0`"},
			func(field *node) bool {
				return field.Child("type") == nil && slices.ContainsFunc(field.Decorators(), func(d *node) bool { return stateVersion(d) != 0 })
			}),
		stateRule(rule{name: "arkui-state-default", code: 10905303,
			doc: "a `@State`, `@Provide` or storage field needs a default value", fix: "give it one; where the parent must supply a `@State`, add `@Require`"},
			func(field *node) bool {
				return field.Child("value") == nil && (field.Decorator("State", "Provide") != nil && field.Decorator("Require") == nil ||
					field.Decorator("StorageLink", "StorageProp", "LocalStorageLink", "LocalStorageProp") != nil)
			}),
		stateRule(rule{name: "arkui-link-default", code: 10905304,
			doc: "a `@Link` or `@ObjectLink` field cannot have a default value", fix: "remove the value: the parent supplies it"},
			func(field *node) bool {
				return field.Child("value") != nil && field.Decorator("Link", "ObjectLink") != nil
			}),
		stateRule(rule{name: "arkui-param-default", code: 10905327,
			doc: "a `@Param` field needs a default value or `@Require`", fix: "add one of them"},
			func(field *node) bool {
				return field.Child("value") == nil && field.Decorator("Param") != nil && field.Decorator("Require") == nil
			}),
		stateRule(rule{name: "arkui-one-state-decorator", code: 10905302,
			doc: "a field can have only one state decorator", fix: "keep one"},
			func(field *node) bool {
				return len(slices.DeleteFunc(field.Decorators(), func(d *node) bool { return stateVersion(d) != 1 || d.DecoratorName() == "Watch" })) > 1
			}),
		{name: "arkui-state-version", code: 10905339,
			doc: "a state decorator belongs to the other version of `@Component`",
			fix: "`@State`, `@Prop`, `@Link` and `@Watch` go with `@Component`; `@Local`, `@Param`, `@Event` and `@Monitor` with `@ComponentV2`",
			on:  on("decorator"), check: when(func(_ *pass, n *node) bool {
				owner := enclosingClass(n)
				return owner.Is(syntax.Struct) && stateVersion(n) != 0 && (stateVersion(n) == 2) != isV2(owner)
			})},
		{name: "arkui-struct-only-decorator", code: 10905337,
			doc: "a state decorator can stand only in a struct", fix: "in a class, use `@Observed`, or `@ObservedV2` with `@Trace`",
			on: on("public_field_definition"), check: func(p *pass, field *node) {
				for _, decorator := range field.Decorators() {
					if stateVersion(decorator) != 0 && isClass(field.Parent.Parent) {
						p.report(decorator)
					}
				}
			}},
		{name: "arkui-watch-method", code: 10905301,
			doc: "`@Watch` names no method of the struct", fix: "add the method, or correct the name",
			on: on("decorator"), check: checkWatch},
	}
}

// stateRule completes a rule about the fields of a struct.
func stateRule(r rule, broken func(field *node) bool) rule {
	r.on, r.check = on("public_field_definition"), func(p *pass, field *node) {
		if field.Parent.Parent.Is(syntax.Struct) && !p.isDeclarationFile() && broken(field) {
			p.report(field.Child("name"))
		}
	}
	return r
}

// checkName reports at the name, since a declaration starts at its first decorator.
func checkName(broken func(*node) bool) func(*pass, *node) {
	return func(p *pass, n *node) {
		if broken(n) && n.Child("name") != nil {
			p.report(n.Child("name"))
		}
	}
}

// stateVersion is the version of state management that a decorator belongs to, or 0.
func stateVersion(decorator *node) int {
	switch decorator.DecoratorName() {
	case "State", "Prop", "Link", "Provide", "Consume", "ObjectLink", "Watch",
		"StorageLink", "StorageProp", "LocalStorageLink", "LocalStorageProp":
		return 1
	case "Local", "Param", "Once", "Event", "Provider", "Consumer", "Monitor", "Computed":
		return 2
	}
	return 0
}

func isV2(component *node) bool { return component.Decorator("ComponentV2") != nil }

func isBuild(n *node) bool {
	return n.Is("method_definition") && n.Parent.Parent.Is(syntax.Struct) && n.Child("name").Text() == "build"
}

func entriesOf(program *node) (entries []*node) {
	for _, statement := range program.Children {
		if declaration := unwrapDeclaration(statement); declaration.Is(syntax.Struct) && declaration.Decorator("Entry") != nil {
			entries = append(entries, declaration)
		}
	}
	return entries
}

func checkRoot(p *pass, method *node) {
	if !isBuild(method) {
		return
	}
	roots := statementsOf(method.Child("body"))
	if len(roots) > 1 {
		p.report(roots[1])
	}
	if len(roots) != 1 || enclosingClass(method).Decorator("Entry") == nil {
		return
	}
	// A name that the file does not declare may be a container of Huawei's own.
	if name := componentOf(roots[0]).name; name != nil && (capacityOf(name.Text()) == noChild || p.declarationOf(name).Is(syntax.Struct)) {
		p.report(roots[0])
	}
}

func checkWatch(p *pass, decorator *node) {
	name, literal := argument(decorator, 0).StringValue()
	owner := enclosingClass(decorator)
	if !literal || decorator.DecoratorName() != "Watch" || !owner.Is(syntax.Struct) || memberOf(owner, name) != nil {
		return
	}
	var methods []string
	for _, member := range owner.Child("body").NamedChildren() {
		if isMethod(member) {
			methods = append(methods, member.Child("name").Text())
		}
	}
	p.reportf(decorator, "`@Watch` names %q, which is no method of the struct", name).Fix += diag.Suggest(name, methods)
}
