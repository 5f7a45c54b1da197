package arkts

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"mig/inventory"
)

func (u *unit) isPageOrTab() bool {
	return u != nil && (u.Kind == inventory.Page || u.Kind == inventory.Tab)
}

func (u *unit) isScreen() bool { return u.isPageOrTab() || u != nil && u.Kind == inventory.Dialog }

// nameUnits gives out ids, to pages first, so that a component never takes a page's.
func (l *linker) nameUnits() {
	rank := func(u *unit) int {
		return slices.Index([]inventory.Kind{inventory.Page, inventory.Tab, inventory.Dialog, inventory.Component, inventory.Ability}, u.Kind)
	}
	slices.SortFunc(l.units, func(a, b *unit) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Symbol, b.Symbol))
	})
	taken := map[string]bool{}
	for _, u := range l.units {
		short := cmp.Or(inventory.ShortID(u.Symbol), "unnamed")
		long := strings.Join(append(inventory.Words(u.Module), short), "-")
		if u.ID = short; taken[short] {
			u.ID = long
		}
		for n := 2; taken[u.ID]; n++ {
			u.ID = long + "-" + strconv.Itoa(n)
		}
		taken[u.ID] = true
	}
	slices.SortFunc(l.units, func(a, b *unit) int { return cmp.Compare(a.ID, b.ID) })
}

// code returns a unit's symbol and all that it uses, short of other screens.
func (l *linker) code(u *unit) []*symbol {
	return reach([]*symbol{u.symbol}, func(s *symbol) []*symbol {
		return slices.DeleteFunc(slices.Clone(l.mentioned(s)), func(used *symbol) bool { return used.unit.isScreen() })
	})
}

func (l *linker) describeUnits() {
	code, users := map[*unit][]*symbol{}, map[*file]map[*file]bool{}
	for _, u := range l.units {
		if !u.isScreen() && u.Kind != inventory.Ability {
			continue
		}
		code[u] = l.code(u)
		for _, s := range code[u] {
			if users[s.file] == nil {
				users[s.file] = map[*file]bool{}
			}
			users[s.file][u.symbol.file] = true
		}
	}
	for _, u := range l.units {
		u.Roots, u.Files, u.Stub = []string{u.File}, []string{u.File}, u.Kind != inventory.Ability && u.symbol.file.isSkeleton()
		if u.isPageOrTab() {
			u.Stub = l.isStub(u.symbol)
		}
		if code[u] == nil {
			code[u] = []*symbol{u.symbol}
		}
		for _, s := range code[u] {
			// Code that several screens use tells nothing about one of them.
			if s.file == u.symbol.file || len(users[s.file]) == 1 {
				if !slices.Contains(u.Files, s.file.path) {
					u.Files = append(u.Files, s.file.path)
				}
				u.Facts = append(u.Facts, l.facts(s)...)
			}
			for _, used := range l.mentioned(s) {
				if used.unit != nil && used.unit != u && used.unit.Kind == inventory.Component && (s == u.symbol || s.unit == nil) {
					u.Uses = append(u.Uses, used.unit.ID)
				}
			}
		}
		l.addEdges(u, code[u])
	}
	for _, u := range l.units {
		slices.Sort(u.Uses)
		slices.Sort(u.Routes)
		u.Facts, u.Uses, u.Routes = inventory.SortFacts(u.Facts), slices.Compact(u.Uses), slices.Compact(u.Routes)
		switch {
		case u.isScreen():
			l.App.Pages = append(l.App.Pages, u.Unit)
		case u.Kind == inventory.Ability:
			l.App.Features = append(l.App.Features, u.Unit)
		default:
			l.App.Components = append(l.App.Components, u.Unit)
		}
	}
	slices.SortStableFunc(l.App.Edges, func(a, b inventory.Edge) int {
		return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To), cmp.Compare(a.Kind, b.Kind))
	})
	l.App.Edges = slices.CompactFunc(l.App.Edges, func(a, b inventory.Edge) bool { return a.From == b.From && a.To == b.To && a.Kind == b.Kind })
}

// facts returns what a symbol's own code shows, with the values of its resources.
func (l *linker) facts(s *symbol) (facts []inventory.Fact) {
	for _, b := range s.bodies {
		for _, fact := range b.Facts {
			resource := map[inventory.FactKind]string{inventory.String: "string:", inventory.Color: "color:", inventory.Dimension: "float:", inventory.Image: "media:"}[fact.Kind]
			if defined := l.App.Sources[resource+fact.Name].Facts; resource != "" && defined != nil {
				fact.Value = defined[0].Value
			}
			facts = append(facts, fact)
		}
		for _, t := range b.Targets {
			if name, known := l.value(s.file, t.Route); t.Certain && known && l.routesOf(s.file, t) == nil {
				facts = append(facts, inventory.Fact{Kind: inventory.Unresolved, Name: name, Value: "a route that no page is registered under", File: s.file.path, Line: t.Line})
			}
		}
	}
	return facts
}

// routeName is the key in routes that a target would have.
func (l *linker) routeName(f *file, t target) string {
	name, known := l.value(f, t.Route)
	if !known {
		return t.Route.Path
	}
	if _, page, ok := strings.Cut(name, "/ets/"); ok && strings.HasPrefix(name, "@bundle:") {
		return page
	}
	if l.routes[name] == nil {
		return strings.TrimPrefix(path.Clean(name), "/")
	}
	return name
}

func (l *linker) routesOf(f *file, t target) []*route {
	routes := l.routes[l.routeName(f, t)]
	if t.Route.Path == "" || t.Certain || routes == nil {
		return routes
	}
	// A constant may have a route's text by chance, as a log tag has its page's name.
	constant := l.resolve(f, t.Route.Path).symbol
	if constant == nil || hasWord(constant.Name+" "+path.Base(constant.file.path), "route", "routes", "router", "routers", "page", "pages", "path", "paths", "nav", "navigation", "url") && !hasWord(constant.Name, "tag") ||
		slices.ContainsFunc(routes, func(r *route) bool {
			return r.code != nil && slices.Contains(r.code.Mentions, mention{Path: t.Route.Path})
		}) {
		return routes
	}
	return nil
}

func (l *linker) addEdges(u *unit, code []*symbol) {
	add := func(to *unit, edge inventory.Edge) {
		if u.Kind == inventory.Ability && u.Entry && to.Kind == inventory.Page && edge.File == u.File {
			to.Entry = true
		}
		if edge.From, edge.To = u.ID, to.ID; to != u {
			u.Facts = append(u.Facts, inventory.Fact{Kind: inventory.Navigation, Name: to.ID, Value: string(edge.Kind), File: edge.File, Line: edge.Line})
			if u.isScreen() {
				l.App.Edges = append(l.App.Edges, edge)
			}
		}
	}
	for _, s := range code {
		for _, used := range l.mentioned(s) {
			if !used.unit.isScreen() {
				continue
			}
			edge := inventory.Edge{Kind: inventory.Hosts, File: s.file.path, Line: s.Line}
			if i := slices.IndexFunc(s.Views, func(v view) bool { return v.Name == used.Name }); i >= 0 {
				edge.Line = s.Views[i].Line
			}
			if used.unit.Kind == inventory.Dialog {
				edge.Kind = inventory.Opens
			}
			add(used.unit, edge)
		}
		for _, b := range s.bodies {
			for _, t := range b.Targets {
				for _, r := range l.routesOf(s.file, t) {
					add(r.page, inventory.Edge{Kind: inventory.Opens, TapID: t.TapID, TapText: t.TapText, File: s.file.path, Line: t.Line})
				}
			}
		}
	}
}
