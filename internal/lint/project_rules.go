package lint

import (
	"slices"

	"mig/inventory"
	"mig/inventory/arkts"
)

func projectRules() []rule {
	calls := on("call_expression")
	rules := []rule{
		{name: "unknown-resource", code: 10903329,
			doc: "`$r` names a resource that the module cannot see",
			fix: "add it, or run `mig convert`; if a package has it, run `ohpm install`",
			on:  calls, check: resourceCheck("$r", checkResource)},
		{name: "malformed-resource", code: 10905332,
			doc: "the name in `$r` is not of the form `app.type.name`", fix: "write `$r('app.string.name')`, `$r('app.media.name')` or the like",
			on: calls, check: resourceCheck("$r", checkResourceForm)},
		{name: "unknown-rawfile", code: 10904333,
			doc: "`$rawfile` names a file that the module cannot see", fix: "add it under `resources/rawfile`, or run `mig convert`",
			on: calls, check: resourceCheck("$rawfile", checkRawfile)},
		{name: "missing-entry", code: 10905402,
			doc: "a file in the page list needs an `@Entry`", fix: "add `@Entry` to the page's struct, or take the file off the list",
			on: on("program"), check: when(func(p *pass, program *node) bool {
				return slices.ContainsFunc(p.place.module.Pages, p.isSourceOf) && entriesOf(program) == nil
			})},
		{name: "missing-route-builder", code: 10904336,
			doc: "the route map's `buildFunction` is no top-level `@Builder` of the file", fix: "add `@Builder export function`, or correct the route map",
			on: on("program"), check: checkRouteBuilders},
		{name: "unregistered-route", warn: true,
			doc: "the page that is opened is not registered", fix: "add it to the route map or the page list",
			on: calls, check: checkRoute},
		{name: "undeclared-permission", warn: true,
			doc: "the code needs a permission that no module declares", fix: "add it to `requestPermissions` in `module.json5`",
			on: on("call_expression", "string"), check: checkPermission},
	}
	for i := range rules {
		check := rules[i].check
		rules[i].check = func(p *pass, n *node) {
			if p.place.module != nil {
				check(p, n)
			}
		}
	}
	return rules
}

func (p *pass) isSourceOf(route arkts.Route) bool { return route.Source == p.place.file }

func checkRouteBuilders(p *pass, program *node) {
	for _, route := range p.place.module.Routes {
		if p.isSourceOf(route) && !slices.ContainsFunc(p.scopeOf(program)[route.Builder], isBuilder) {
			p.reportf(program, "the route %s needs a top-level `@Builder` function %s in this file", route.Name, route.Builder)
		}
	}
}

func checkPermission(p *pass, n *node) {
	permission := p.permissionOf(n)
	declares := func(m arkts.Module) bool {
		return slices.ContainsFunc(m.Permissions, func(declared inventory.Fact) bool { return declared.Name == permission })
	}
	// A permission that one module declares holds for the whole app.
	if permission != "" && !slices.ContainsFunc(p.place.project.Modules, declares) {
		p.reportf(n, "%s is used, but no module declares it", permission)
	}
}
