package android

import (
	"slices"

	"mig/inventory"
	"mig/inventory/res"
)

// setRoots starts each unit's dependency set from all that is on the screen with it:
// the pages that it hosts or shows as dialogs, and the pages that it is shown in.
func (g *sourceGraph) setRoots() {
	routes := map[*unit][]string{}
	for _, f := range g.files {
		for _, h := range f.holes {
			routes[h.page] = append(routes[h.page], routeSource(f, h.page))
		}
	}
	own := map[*unit][]string{}
	for _, u := range g.units {
		own[u] = append(g.ownRoots(u), routes[u]...)
		for _, start := range u.wrappers {
			own[u] = append(own[u], routes[start]...)
		}
	}
	hosts := g.hosts()
	for _, u := range g.units {
		together := slices.Concat(closure(u, (*unit).guests), closure(u, func(u *unit) []*unit { return hosts[u] }))
		for _, l := range u.links {
			if l.to.Kind == inventory.Fragment { // whether it covers the page or sits in it is a guess
				together = append(together, l.to)
			}
		}
		for _, other := range together {
			u.Roots = append(u.Roots, own[other]...)
		}
		u.Roots = sorted(u.Roots)
	}
}

// guests are the pages that show inside or over a unit.
func (u *unit) guests() (guests []*unit) {
	for _, l := range u.links {
		if l.kind == inventory.Hosts || l.to.Kind == inventory.Dialog {
			guests = append(guests, l.to)
		}
	}
	return append(guests, u.strays...)
}

// hosts returns the pages that each page can be shown in, and sets their strays.
func (g *sourceGraph) hosts() map[*unit][]*unit {
	hosts := map[*unit][]*unit{}
	for _, u := range g.units {
		for _, guest := range slices.Concat(u.guests(), u.holds) {
			if u.page() {
				hosts[guest] = appendNew(hosts[guest], u)
			}
		}
	}
	// A fragment or a destination that another one opens takes its place in its hosts.
	for changed := true; changed; {
		changed = false
		for _, u := range g.units {
			for _, l := range u.links {
				for _, host := range hosts[u] {
					if l.to.Kind != inventory.Activity && host.Kind == inventory.Activity && !slices.Contains(hosts[l.to], host) {
						hosts[l.to], changed = append(hosts[l.to], host), true
					}
				}
			}
		}
	}
	// Where no activity is seen to show a page, any that shows its kind may.
	showing := map[inventory.Kind][]*unit{}
	for _, u := range g.units {
		for _, host := range hosts[u] {
			if host.Kind == inventory.Activity {
				showing[u.Kind] = appendNew(showing[u.Kind], host)
			}
		}
	}
	entries := slices.DeleteFunc(slices.Clone(g.units), func(u *unit) bool { return !u.Entry })
	for _, u := range g.units {
		shown := slices.ContainsFunc(closure(u, func(u *unit) []*unit { return hosts[u] }), func(host *unit) bool { return host.Kind == inventory.Activity })
		if !u.page() || shown {
			continue
		}
		for _, host := range slices.Concat(showing[u.Kind], entries) {
			if hosts[u] = append(hosts[u], host); u.Kind == inventory.Fragment {
				host.strays = append(host.strays, u)
			}
		}
	}
	return hosts
}

func closure(start *unit, next func(*unit) []*unit) []*unit {
	found := []*unit{start}
	for i := 0; i < len(found); i++ {
		for _, u := range next(found[i]) {
			found = appendNew(found, u)
		}
	}
	return found
}

func (g *sourceGraph) ownRoots(u *unit) (roots []string) {
	if u.Kind == inventory.Native {
		roots = append(roots, nativeSource)
	}
	symbols := []*symbol{u.symbol}
	for _, entry := range u.entries {
		symbols = append(symbols, entry.function, entry.self)
	}
	for _, symbol := range symbols {
		if symbol == nil {
			continue
		}
		roots = append(roots, symbol.file.path)
		for _, ancestor := range symbol.lineage {
			if ancestor.navigatedTo() {
				roots = append(roots, ancestor.file.path)
			}
		}
	}
	for _, entrance := range u.entrances {
		roots = append(roots, g.sourceName(entrance.symbolAt(entrance.code.From)))
	}
	for _, d := range u.declared {
		name := d.path + ":" + d.element.Attr("android:name")
		g.addElement(name, d.element)
		roots = append(roots, name)
	}
	return roots
}

// shared returns the sources that can change any unit.
func (g *sourceGraph) shared() []string {
	shared := append([]string{assetsSource, buildSource}, g.unread...)
	if _, ok := g.sources[unreadValues]; ok {
		shared = append(shared, unreadValues)
	}
	for _, m := range g.manifests {
		// Without its activities and widgets, so that a new page expires no other.
		root := *m.Root
		root.Children = slices.Clone(root.Children)
		for i, child := range root.Children {
			if child.Name == "application" {
				application := *child
				application.Children = slices.DeleteFunc(slices.Clone(child.Children), func(e *res.Element) bool {
					return declaredKind(e) == inventory.Activity || declaredKind(e) == inventory.Widget
				})
				root.Children[i] = &application
			}
		}
		name := m.Path + ":application"
		g.addElement(name, &root)
		shared = append(shared, name)
		if class := g.declaredClass(m, root.Child("application").Attr("android:name")); class != nil {
			shared = append(shared, class.file.path)
		}
		for _, provider := range root.Child("application").Named("provider") {
			for _, data := range provider.Named("meta-data") { // App Startup runs these before any page
				if class := g.class(data.Attr("android:name")); class != nil {
					shared = append(shared, class.file.path)
				}
			}
		}
	}
	for _, symbol := range g.symbols {
		if symbol.Annotated("BindingAdapter", "BindingConversion", "GlideModule") { // generated code calls these
			shared = append(shared, g.sourceName(symbol))
		}
	}
	for _, m := range g.modules {
		for _, path := range m.Manifests {
			if g.table.XML(path) == nil {
				g.addFiles(path, path)
				shared = append(shared, path)
			}
		}
	}
	return sorted(shared)
}
