package lint

import (
	"slices"
	"strings"

	"mig/internal/diag"
)

func checkRoute(p *pass, call *node) {
	var (
		target *node
		byURL  bool
	)
	switch _, method := methodCall(call); method {
	case "pushPathByName", "replacePathByName", "pushDestinationByName":
		target = argument(call, 0)
	case "pushPath", "replacePath", "pushDestination", "replaceDestination":
		target = property(argument(call, 0), "name")
	case "pushUrl", "replaceUrl":
		target, byURL = property(argument(call, 0), "url"), true
	case "loadContent":
		target, byURL = argument(call, 0), true
	}
	name, literal := p.constant(target).StringValue()
	if !literal || strings.HasPrefix(name, "@bundle:") || strings.HasPrefix(name, ".") {
		return
	}
	var known []string
	for _, module := range p.place.project.Modules {
		registered := module.Routes
		if byURL {
			registered = module.Pages
		}
		for _, route := range registered {
			known = append(known, route.Name)
		}
	}
	switch {
	case slices.Contains(known, name):
	case byURL && isTestSource(p.place.file): // tests have a page list of their own
	case byURL:
		p.reportf(target, "%q is in no page list%s", name, diag.Suggest(name, known)).Fix = "add it to the file that `pages` names in module.json5"
	case !p.place.project.mayBuild(name):
		p.reportf(target, "%q is in no route map%s", name, diag.Suggest(name, known)).Fix = "add it to the file that `routerMap` names in module.json5"
	}
}

// constant follows a name to the value of its `const` in the same file.
func (p *pass) constant(n *node) *node {
	if declaration := p.declarationOf(n); declaration.Is("variable_declarator") && declaration.Parent.First("const") != nil {
		return declaration.Child("value")
	}
	return n
}

// mayBuild reports whether the project builds destinations in code, and spells the
// name somewhere other than where a page is opened.
func (p *project) mayBuild(name string) bool {
	inCode, spelt := false, false
	for file, text := range p.sources() {
		if !isScript(file) {
			continue
		}
		inCode = inCode || strings.Contains(text, ".navDestination(") || hasRouteAnnotation(text)
		if !strings.Contains(text, name) {
			continue
		}
		for line := range strings.Lines(text) {
			spelt = spelt || (strings.Contains(line, "'"+name+"'") || strings.Contains(line, `"`+name+`"`)) &&
				!strings.Contains(line, ".push") && !strings.Contains(line, ".replace")
		}
	}
	return inCode && spelt
}

// hasRouteAnnotation spots the pages of router libraries, whose registration a build plugin writes.
func hasRouteAnnotation(text string) bool {
	for _, after := range strings.Split(text, "@")[1:] {
		name, _, called := strings.Cut(after[:min(len(after), 30)], "(")
		if called && !strings.ContainsAny(name, " /.") && (strings.Contains(name, "Route") || strings.HasPrefix(name, "HM")) {
			return true
		}
	}
	return false
}
