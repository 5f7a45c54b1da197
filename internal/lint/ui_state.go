package lint

import (
	"slices"

	"mig/internal/diag"
	"mig/inventory/syntax"
)

func stateRules() []rule {
	return []rule{
		stateRule(rule{name: "arkui-state-type", code: 10905305,
			doc: "a state field needs a type", fix: "write the type: `@State count: number = 0`"},
			func(field *node) bool { return field.Child("type") == nil && holdsState(field, 1) }),
		stateRule(rule{name: "arkui-v2-state-type", code: 10905328,
			doc: "a state field of a `@ComponentV2` needs a type", fix: "write the type: `@Local count: number = 0`"},
			func(field *node) bool { return field.Child("type") == nil && holdsState(field, 2) }),
		stateRule(rule{name: "arkui-state-controller", code: 10905308,
			doc: "a controller cannot be state", fix: "remove the decorator"},
			func(field *node) bool { return holdsState(field, 1) && isController(typeOf(field).Text()) }),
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
		stateRule(rule{name: "arkui-once-param", code: 10905326,
			doc: "`@Once` needs `@Param` beside it", fix: "write `@Param @Once`"},
			func(field *node) bool { return field.Decorator("Once") != nil && field.Decorator("Param") == nil }),
		{name: "arkui-v1-decorator", code: 10905339,
			doc: "the decorator cannot stand in a `@ComponentV2`",
			fix: "use `@Local` for `@State`, `@Param` for `@Prop`, `@Param` with `@Event` for `@Link`, and `@Monitor` for `@Watch`",
			on:  on("decorator"), check: when(func(_ *pass, n *node) bool { return stateVersion(n) == 1 && isV2(enclosingClass(n)) })},
		{name: "arkui-v2-decorator", code: 10905338,
			doc: "the decorator can stand only in a `@ComponentV2`",
			fix: "use `@State` for `@Local`, `@Prop` for `@Param`, and `@Watch` for `@Monitor`; or make the struct a `@ComponentV2`",
			on:  on("decorator"), check: when(func(_ *pass, n *node) bool {
				return stateVersion(n) == 2 && enclosingClass(n).Is(syntax.Struct) && !isV2(enclosingClass(n))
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

func holdsState(field *node, version int) bool {
	return slices.ContainsFunc(field.Decorators(), func(d *node) bool { return stateVersion(d) == version })
}

func isController(name string) bool {
	switch name {
	case "Scroller", "SwiperController", "TabsController", "VideoController", "CustomDialogController", "XComponentController",
		"TextInputController", "TextAreaController", "SearchController", "RichEditorController", "TextTimerController",
		"PatternLockController", "CanvasRenderingContext2D", "RenderingContextSettings":
		return true
	}
	return false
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
