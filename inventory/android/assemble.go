package android

import (
	"cmp"
	"slices"
	"strings"

	"mig/inventory"
	"mig/inventory/res"
)

func (s *scan) assemble(sources *sourceGraph) inventory.App {
	assignIDs(s.units)
	slices.SortFunc(s.units, func(a, b *unit) int { return strings.Compare(a.ID, b.ID) })
	s.settleLoose()
	app := inventory.App{Facts: s.appFacts()}
	if s.project.App != nil {
		app.ID = s.project.App.ApplicationID
		for _, m := range s.manifests {
			if m.Module == s.project.App {
				app.ID = cmp.Or(app.ID, m.Root.Attr("package"))
			}
		}
	}
	for _, m := range s.project.Modules {
		if slices.Contains(s.modules, m) {
			app.Modules = append(app.Modules, inventory.Module{Name: m.Name, Dir: m.Dir, Kind: string(m.Kind)})
		}
	}
	sources.setRoots()
	app.Shared, app.Sources = sources.shared(), sources.sources
	forks := s.sharedForks()
	for _, u := range s.units {
		if u.page() {
			app.Edges = append(app.Edges, u.edges(forks)...)
		}
		for _, used := range u.uses {
			u.Uses = append(u.Uses, used.ID)
		}
		u.Uses, u.Aliases, u.Routes = sorted(u.Uses), sorted(u.Aliases), sorted(u.Routes)
		u.Facts = inventory.SortFacts(u.Facts)
		switch {
		case u.page():
			app.Pages = append(app.Pages, u.Unit)
		case u.component():
			app.Components = append(app.Components, u.Unit)
		default:
			app.Features = append(app.Features, u.Unit)
		}
	}
	return app
}

func sorted(list []string) []string {
	slices.Sort(list)
	return slices.Compact(list)
}

// edges also gives the page a fact for each.
func (u *unit) edges(sharedForks map[*symbol]bool) (edges []inventory.Edge) {
	slices.SortFunc(u.links, func(a, b link) int { return cmp.Or(cmp.Compare(a.to.ID, b.to.ID), cmp.Compare(a.kind, b.kind)) })
	for _, l := range u.links {
		if l.to == u {
			continue
		}
		if strings.Contains(l.text, unknownPart) || strings.Contains(l.text, "%") {
			l.text = "" // not what the screen shows
		}
		edges = append(edges, inventory.Edge{From: u.ID, To: l.to.ID, Kind: l.kind, TapID: l.id, TapText: l.text, File: l.place.file, Line: l.place.line})
		u.Facts = append(u.Facts, inventory.Fact{Kind: inventory.Navigation, Name: l.to.ID, Value: string(l.kind),
			Maybe: u.mightOnlyOpen(l.to, sharedForks), File: l.place.file, Line: l.place.line})
	}
	return edges
}

// settleLoose gives an owner to what no unit's walk accounts for, so that none of it is dropped.
func (s *scan) settleLoose() {
	reached := map[*unit]bool{}
	for _, u := range s.units {
		for _, l := range u.links {
			reached[l.to] = reached[l.to] || u.page()
		}
	}
	for _, f := range s.files {
		if f.unread || f.Damage > 0 {
			s.loose = append(s.loose, inventory.Fact{Kind: inventory.Unresolved, Name: f.path, Value: "code that could not be read in full", File: f.path, Line: max(1, f.Damage)})
		}
		for _, m := range f.marks {
			if m.kind != mentionMark || reached[m.page] || m.page.Entry || f.holeAt(m.at) != nil {
				continue
			}
			if from := f.symbolAt(m.at); from != nil && from.class() != m.page.symbol && from.leads == nil && !from.preview() {
				m.page.note(inventory.Unresolved, from.title(), "code that opens this page, but that no page is seen to call", f.path, f.Line(m.at))
			}
		}
	}
	owner := slices.IndexFunc(s.units, func(u *unit) bool { return u.Entry })
	if len(s.units) > 0 {
		u := s.units[max(owner, 0)]
		u.Facts, s.loose = append(u.Facts, s.loose...), nil
	}
}

func (s *scan) appFacts() []inventory.Fact {
	facts := s.loose
	for _, request := range res.Permissions(s.manifests) {
		facts = append(facts, inventory.Fact{Kind: inventory.Permission, Name: request.Name, File: request.File, Line: request.Line})
	}
	for _, m := range s.modules {
		for _, d := range m.Dependencies {
			facts = append(facts, inventory.Fact{Kind: inventory.Dependency, Name: d.Name, Value: d.Version, File: d.File, Line: d.Line})
		}
	}
	return inventory.SortFacts(facts)
}
