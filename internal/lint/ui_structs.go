package lint

import (
	"slices"
	"strings"

	"mig/inventory/syntax"
)

func structRules() []rule {
	structs := on(syntax.Struct)
	return []rule{
		{name: "arkui-component-decorator", code: 10905233,
			doc: "a struct needs `@Component`, `@ComponentV2` or `@CustomDialog`", fix: "add `@Component`",
			on: structs, check: checkName(func(n *node) bool {
				// The compiler only warns of a struct that has just one of the others.
				return n.Decorator("Component", "ComponentV2", "CustomDialog", "Entry", "Preview", "Reusable", "ReusableV2") == nil
			})},
		{name: "arkui-one-version", code: 10905229,
			doc: "`@ComponentV2` cannot stand with `@Component`, `@Reusable` or `@CustomDialog`", fix: "keep one version",
			on: structs, check: checkName(func(n *node) bool { return isV2(n) && n.Decorator("Component", "CustomDialog", "Reusable") != nil })},
		{name: "arkui-dialog-controller", code: 10905211,
			doc: "a `@CustomDialog` needs a controller", fix: "add the field `controller?: CustomDialogController`",
			on: structs, check: checkName(func(n *node) bool {
				return n.Decorator("CustomDialog") != nil && !strings.Contains(n.Child("body").Text(), "CustomDialogController")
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

// checkName reports at the name, since a declaration starts at its first decorator.
func checkName(broken func(*node) bool) func(*pass, *node) {
	return func(p *pass, n *node) {
		if broken(n) && n.Child("name") != nil {
			p.report(n.Child("name"))
		}
	}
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
