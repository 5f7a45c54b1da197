package lint

import (
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/inventory"
	"mig/inventory/arkts"
)

func projectRules() []rule {
	calls := on("call_expression")
	rules := []rule{
		{name: "unknown-resource", code: 10903329,
			doc: "`$r` or `$rawfile` names a resource that the module cannot see",
			fix: "add it, or run `mig convert`; if a package has it, run `ohpm install`",
			on:  calls, check: checkResource},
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

func checkResource(p *pass, call *node) {
	receiver, function := methodCall(call)
	if receiver != nil || function != "$r" && function != "$rawfile" {
		return
	}
	literal := argument(call, 0)
	reference, ok := literal.StringValue()
	// The system's resources and those of a shared package, [name].…, are not in the project.
	if reference = strings.TrimSpace(reference); !ok || strings.HasPrefix(reference, "[") || function == "$r" && strings.HasPrefix(reference, "sys.") {
		return
	}
	var finding *diag.Finding
	switch parts := strings.Split(reference, "."); {
	case function == "$rawfile":
		finding = p.checkResourceName(literal, "rawfile", reference)
	case len(parts) != 3 || parts[0] != "app":
		finding = p.reportf(literal, "%q is not of the form app.type.name", reference)
		finding.Fix = "write $r('app.string.name'), $r('app.media.name') or the like"
	default:
		finding = p.checkResourceName(literal, parts[1], parts[2])
	}
	if finding != nil && literal.Is("template_string") {
		finding.Severity = diag.Warning // as in the compiler
	}
}

func (p *pass) checkResourceName(literal *node, kind, name string) *diag.Finding {
	project, module := p.place.project, p.place.module
	defines := func(dir string) bool { return slices.Contains(project.resourcesOf(dir)[kind], name) }
	visible := project.visibleFrom(module)
	if slices.ContainsFunc(visible, defines) || slices.ContainsFunc(project.otherResourceDirs(module), defines) {
		return nil
	}
	finding := p.reportf(literal, "the module %s has no %s named %q", module.Name, kind, name)
	var known []string
	for _, dir := range visible {
		known = append(known, project.resourcesOf(dir)[kind]...)
	}
	if similar := diag.Nearest(name, known); similar != "" {
		finding.Fix = "use " + similar + ", or " + finding.Fix
	}
	if harmony := harmonyTypeOf(kind); harmony != "" {
		finding.Fix = "HarmonyOS calls this type app." + harmony
	}
	return finding
}

func harmonyTypeOf(androidType string) string {
	switch androidType {
	case "drawable", "mipmap":
		return "media"
	case "dimen":
		return "float"
	case "bool":
		return "boolean"
	case "plurals":
		return "plural"
	case "array":
		return "strarray"
	}
	return ""
}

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
