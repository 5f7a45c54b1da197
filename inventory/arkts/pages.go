package arkts

import (
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/inventory"
)

// debugHost is the page through which a scaffolded debug build opens any other. It is no part of the app.
const debugHost = "MigDebugHost"

// A unit is an inventory.Unit while it is being put together.
type unit struct {
	inventory.Unit
	symbol *symbol
}

// A route is one registration of a page under a name.
type route struct {
	page   *unit
	digest string
	// file and code are where it is registered, if that is in code.
	file *file
	code *body
	// builder is the function that a route map names.
	builder *symbol
}

func (l *linker) addUnit(s *symbol, kind inventory.Kind) *unit {
	if s.unit == nil {
		s.unit = &unit{inventory.Unit{Symbol: s.Name, Kind: kind, File: s.file.path, Line: s.Line, Doc: s.Doc}, s}
		if s.file.module != nil {
			s.unit.Module = s.file.module.Name
		}
		l.units = append(l.units, s.unit)
	}
	return s.unit
}

func (l *linker) addPage(s *symbol, name string, r route) {
	r.page, s.file.isPage = l.addUnit(s, inventory.Page), true
	if name != "" {
		l.routes[name], r.page.Routes = append(l.routes[name], &r), append(r.page.Routes, name)
	}
}

func (l *linker) findPages() {
	for _, module := range l.project.Modules {
		for _, entry := range slices.Concat(module.Pages, module.Routes) {
			l.addListed(entry)
		}
	}
	var routers []string
	for _, s := range l.symbols {
		routers = append(routers, s.Routers...)
	}
	for _, s := range l.symbols {
		for _, operand := range s.Routes {
			if name, _ := l.value(s.file, operand); s.Kind == structKind || s.has("Builder") {
				l.addPage(l.shownBy(s), name, route{digest: name})
			}
		}
		for i := range s.Registrations {
			if r := &s.Registrations[i]; !l.addRegistered(s, r, routers) {
				s.bodies = append(s.bodies, &r.Body)
			}
		}
	}
	l.addUnregistered()
}

// addListed adds the page of an entry in a page list or a route map.
func (l *linker) addListed(entry Route) {
	var page, builder *symbol
	if f := l.fileAt(entry.Source); f != nil {
		if builder = l.local(f, entry.Builder).symbol; builder != nil && entry.Builder != "" {
			page = l.shownBy(builder)
			l.builders[builder] = page
		} else if page, builder = f.mainStruct(), nil; page == nil && f.Fault != "" {
			return // it has its finding
		}
	}
	if page != nil && page.Name == debugHost {
		return
	}
	if page != nil {
		l.addPage(page, entry.Name, route{digest: files.Digest(entry.entry), builder: builder})
	} else if l.others[entry.Source] == "" {
		l.Findings = append(l.Findings, diag.Finding{Rule: "missing-page", Severity: diag.Warning, Subject: "route:" + entry.Name, File: entry.File, Line: entry.Line,
			Message: entry.Name + " is registered, but there is no component in " + entry.Source, Fix: "write the page, or remove the entry"})
	}
}

func (f *file) mainStruct() (found *symbol) {
	for _, s := range f.symbols {
		if s.Kind == structKind && (found == nil || s.has("Entry")) {
			found = s
		}
	}
	return found
}

// addRegistered adds the page of a registration, if it is one.
func (l *linker) addRegistered(owner *symbol, r *registration, routers []string) bool {
	name, known := l.value(owner.file, r.Route)
	shown := l.content(owner.file, r.Body.Views)
	if shown == nil {
		return false
	}
	page := l.shownBy(shown)
	if !slices.Contains(routers, r.Builder) && !l.isDestination(page) && !l.isDestination(shown) && (r.Builder != "" || !strings.HasSuffix(page.Name, "Page")) {
		return false
	}
	if !known {
		name = r.Route.Path // a computed constant is still the same text wherever it is used
	}
	if shown != page {
		l.builders[shown] = page
	}
	l.addPage(page, name, route{digest: r.Digest, file: owner.file, code: &r.Body})
	return true
}

// shownBy looks through builders that only call a component.
func (l *linker) shownBy(s *symbol) *symbol {
	chain := reach([]*symbol{s}, func(s *symbol) []*symbol {
		if s.Kind == structKind {
			return nil
		}
		return present([]*symbol{l.content(s.file, s.Views)})
	})
	return chain[len(chain)-1]
}

// content picks the component that a few views are there to show: not a wrapper
// around it, and not one widget among several.
func (l *linker) content(f *file, views []view) *symbol {
	var leaves []*symbol
	others := 0
	for _, v := range views {
		switch s := l.viewed(f, v); {
		case v.Wraps:
		case s == nil:
			others++
		case s.file == f && s.Kind == structKind && len(views) <= 3, l.isDestination(s):
			return s
		default:
			leaves = append(leaves, s)
		}
	}
	if len(leaves) == 0 || others > 0 {
		return nil
	}
	return leaves[len(leaves)-1] // a title bar comes first
}

// viewed returns the project's own struct or builder that a view uses, or nil.
func (l *linker) viewed(f *file, v view) *symbol {
	if s := l.resolve(f, v.Name).symbol; s != nil && (s.Kind == structKind || s.has("Builder")) {
		return s
	}
	return nil
}

// isDestination reports whether a component's root is NavDestination, perhaps in a wrapper.
func (l *linker) isDestination(s *symbol) bool {
	found := false
	reach([]*symbol{s}, func(s *symbol) []*symbol {
		for _, v := range s.Views {
			if v.Method == "build" || s.Kind != structKind {
				found = found || strings.HasSuffix(v.Name, "NavDestination") && len(s.Registrations) == 0
				return present([]*symbol{l.viewed(s.file, v)})
			}
		}
		return nil
	})
	return found
}

// addUnregistered adds what is written as a page although no known registry has
// it. A widget, or a component that others embed, is no page, whatever its decorators say.
func (l *linker) addUnregistered() {
	embedded := map[*symbol]bool{}
	for _, s := range l.symbols {
		for _, b := range s.bodies {
			for _, v := range b.Views {
				isFallback := slices.Contains(s.Routers, v.Method) || s.Kind != structKind && len(b.Views) == 1
				if used := l.viewed(s.file, v); v.Wraps || !isFallback {
					embedded[used] = true
				}
			}
		}
	}
	var widgets []*file
	for i := range l.project.Modules {
		widgets = append(widgets, l.configured(&l.project.Modules[i])...)
	}
	for _, s := range l.symbols {
		isPage := s.has("Entry") && (strings.HasSuffix(s.Name, "Page") || strings.Contains(s.file.path, "/pages/")) || l.isDestination(s) && !hasWord(s.Name, "destination", "base", "scaffold")
		if s.Kind == structKind && s.unit == nil && !embedded[s] && !slices.Contains(widgets, s.file) &&
			(isPage || s.file.isSkeleton() && s == s.file.mainStruct() && strings.HasSuffix(s.Name, "Page")) {
			l.addPage(s, "", route{})
		}
	}
}

// findParts adds the tabs, dialogs, components and abilities.
func (l *linker) findParts() {
	embedders := map[*symbol]int{}
	for _, s := range l.symbols {
		for _, used := range l.mentioned(s) {
			embedders[used]++
		}
	}
	for _, s := range l.symbols {
		for _, b := range s.bodies {
			for _, v := range b.Views {
				used := l.viewed(s.file, v)
				if used == nil || used.Kind != structKind || v.Wraps || used.has("CustomDialog") {
					continue
				}
				viaBuilder := slices.ContainsFunc(s.Views, func(call view) bool { return call.InTab && call.Name == "this."+v.Method })
				if v.InTab && embedders[used] == 1 || (v.InTab || viaBuilder || s.unit != nil) && used.file != s.file && endsWith(used.Name, "page", "tab", "fragment", "screen") {
					l.addUnit(used, inventory.Tab)
				}
			}
		}
	}
	for _, s := range l.symbols {
		isBuilder := s.has("Builder") && l.builders[s] == nil && slices.ContainsFunc(s.file.Exports, func(b binding) bool { return b.Name == s.Name })
		switch {
		case s.Kind != structKind && !isBuilder:
		case s.has("CustomDialog") || endsWith(s.Name, "dialog", "sheet", "popup"):
			l.addUnit(s, inventory.Dialog)
		default:
			l.addUnit(s, inventory.Component)
		}
	}
	for _, module := range l.project.Modules {
		for _, ability := range module.Abilities {
			if f := l.fileAt(ability.Source); f != nil {
				if s := l.export(f, "default").symbol; s != nil {
					u := l.addUnit(s, inventory.Ability)
					u.Class, u.Exported, u.Entry = ability.Name, ability.Exported, ability.Entry
				}
			}
		}
	}
}

func endsWith(name string, words ...string) bool {
	all := inventory.Words(name)
	return len(all) > 1 && slices.Contains(words, all[len(all)-1])
}
