package lint

import (
	"path"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/inventory/cache"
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
// name somewhere other than where a page is opened. It reads every source file,
// so it is asked only after the route maps have failed.
func (p *project) mayBuild(name string) bool {
	return slices.ContainsFunc(p.builders.get("", p.linesThatMayRegister), func(line string) bool {
		return strings.Contains(line, "'"+name+"'") || strings.Contains(line, `"`+name+`"`)
	})
}

func (p *project) linesThatMayRegister() (lines []string) {
	list, _, _ := cache.Walk(p.ctx, p.Root, []string{"."}, func(name string, isDir bool) bool {
		return isDir && !isToolFolder(name) || !isDir && (path.Ext(name) == ".ets" || path.Ext(name) == ".ts")
	})
	inCode := false
	for _, file := range list {
		data, _ := file.Text(p.Root) // it is reported when it is checked itself
		text := string(data)
		inCode = inCode || strings.Contains(text, ".navDestination(") || strings.Contains(text, "@HMRouter(") || strings.Contains(text, "Route(")
		for line := range strings.Lines(text) {
			if strings.ContainsAny(line, `'"`) && !strings.Contains(line, ".push") && !strings.Contains(line, ".replace") {
				lines = append(lines, line)
			}
		}
	}
	if !inCode {
		return nil
	}
	return lines
}
