package arkts

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mig/internal/files"
	"mig/inventory"
)

// Beside files and resources (string:title), the graph has these sources:
//
//	route:NAME          the registrations under one name
//	const:FILE#NAME     one constant, so that a table can grow
//	export:FILE#NAME    what a barrel file passes on under a name
//	part:FILE#NAME      a page's file as another page embeds or calls it
//	host:FILE           the Navigation that a page is shown in, without its content
//	lookup:TYPE:PREFIX  all the resources that a computed name could mean
//	stored:KEY          the files that write a key of the app-wide storage
//	code:all            every script, for a file that could not be read in full
//	config:FILE         a configuration file
type graph struct {
	*linker
	resourceNames []string
}

func (l *linker) buildSources() {
	l.App.Sources = map[string]inventory.Source{}
	g := graph{linker: l}
	g.addResources()
	for _, name := range slices.Sorted(maps.Keys(l.routes)) {
		g.addRoute(name)
	}
	hosts := g.addHosts()
	for _, f := range l.files {
		source := g.describe(f, f.symbols)
		source.Page = f.isPage
		for _, s := range f.symbols {
			if s.unit == nil || s.unit.Kind != inventory.Page {
				continue
			}
			for _, name := range s.unit.Routes {
				source.Uses = append(source.Uses, "route:"+name)
			}
			// A page of the page list fills the window by itself.
			if !slices.ContainsFunc(s.unit.Routes, func(name string) bool { return strings.HasSuffix(f.path, "/ets/"+name+".ets") }) {
				source.Uses = append(source.Uses, hosts...)
			}
		}
		g.set(f.path, source)
	}
	g.addShared()
}

func (g *graph) set(name string, source inventory.Source) {
	slices.Sort(source.Uses)
	source.Uses = slices.Compact(source.Uses)
	g.App.Sources[name] = source
}

// add makes a source on its first use, and returns its name.
func (g *graph) add(name string, describe func() inventory.Source) string {
	if _, ok := g.App.Sources[name]; !ok {
		g.App.Sources[name] = inventory.Source{} // describing it may lead back here
		g.set(name, describe())
	}
	return name
}

func (g *graph) allCode() string {
	return g.add("code:all", func() inventory.Source {
		var all []byte
		for _, f := range g.files {
			all = append(append(all, f.path...), f.digest...)
		}
		return inventory.Source{Digest: files.Digest(all), Compiled: true}
	})
}

func (g *graph) addRoute(name string) {
	source := inventory.Source{Compiled: true}
	for _, r := range g.routes[name] {
		source.Digest = files.Digest([]byte(source.Digest + r.digest + r.page.File + r.page.Symbol))
		if r.code != nil {
			source.Uses = append(source.Uses, g.uses(r.file, r.code, r.page.symbol)...)
			source.Uses = append(source.Uses, g.siblings(r.file, r.code)...)
		}
		if r.builder != nil && r.builder.file != r.page.symbol.file {
			source.Uses = append(source.Uses, r.builder.file.path)
		}
	}
	g.set("route:"+name, source)
}

// siblings names the code of its own file that a registration uses.
func (g *graph) siblings(f *file, b *body) (names []string) {
	for _, m := range b.Mentions {
		if s := g.resolve(f, m.Path).symbol; s != nil && s.file == f && !s.unit.isScreen() {
			names = append(names, g.part(s))
		}
	}
	return names
}

// addHosts describes the components that hold a Navigation, and those that they stand in.
func (g *graph) addHosts() (names []string) {
	embedders := map[*symbol][]*symbol{}
	var hosts []*symbol
	for _, s := range g.symbols {
		for _, v := range s.Views {
			if used := g.viewed(s.file, v); used != nil {
				embedders[used] = append(embedders[used], s)
			} else if strings.HasSuffix(v.Name, "Navigation") && s.file.compiled {
				hosts = append(hosts, s)
			}
		}
	}
	hosts = reach(hosts, func(s *symbol) []*symbol { return embedders[s] })
	// A host's start page is covered by whatever is opened, and each inner host has a source of its own.
	isContent := map[string]bool{}
	for _, host := range hosts {
		for _, v := range host.Views {
			if used := g.viewed(host.file, v); used != nil && (g.shownBy(used).unit.isPageOrTab() || slices.Contains(hosts, used)) {
				isContent[used.file.path], isContent[partName(used)] = true, true
			}
		}
	}
	for _, host := range hosts {
		names = append(names, g.add("host:"+host.file.path, func() inventory.Source {
			source := g.describe(host.file, host.file.symbols)
			source.Uses = slices.DeleteFunc(source.Uses, func(name string) bool { return isContent[name] || strings.HasPrefix(name, "route:") })
			source.Facts, source.Literals = nil, nil
			return source
		}))
	}
	return names
}

// describe gives the source for some of a file's symbols.
func (g *graph) describe(f *file, symbols []*symbol) inventory.Source {
	source := inventory.Source{Digest: f.digest, Compiled: f.compiled}
	for _, s := range symbols {
		source.Facts = append(source.Facts, g.facts(s)...)
		for _, b := range s.bodies {
			source.Uses, source.Literals = append(source.Uses, g.uses(f, b, g.builders[s])...), append(source.Literals, b.Literals...)
		}
	}
	if f.Fault != "" {
		// Where the grammar lost its way, a use of anything may have been lost too.
		source.Uses = append(source.Uses, g.lookup(""), g.allCode())
	}
	for _, b := range f.Imports {
		if b.Local == "" {
			source.Uses = append(source.Uses, g.sourcesOf(f, g.follow(f, b), mention{}, nil)...)
		}
	}
	if g.onlyRoutesAreCut(f) {
		// The frame leaves out the imports, so it takes in those that the rest uses.
		frame := []byte(f.Frame)
		for _, s := range f.symbols {
			for _, m := range s.Mentions {
				local, _, _ := strings.Cut(m.Path, ".")
				frame = fmt.Appendln(frame, local, f.imports[local].From, f.imports[local].Name)
			}
		}
		if _, loadsOnly := f.imports[""]; !loadsOnly {
			source.Digest = files.Digest(frame)
		}
	}
	source.Facts = inventory.SortFacts(source.Facts)
	return source
}

func (g *graph) onlyRoutesAreCut(f *file) bool {
	return f.Frame != "" && f.Fault == "" && !slices.ContainsFunc(f.symbols, func(s *symbol) bool { return len(s.bodies) > 1 })
}

// uses names what code depends on outside its file. Code that registers a page does not depend on it.
func (g *graph) uses(f *file, b *body, registered *symbol) (names []string) {
	for _, m := range b.Mentions {
		names = append(names, g.sourcesOf(f, g.resolve(f, m.Path), m, registered)...)
	}
	for _, specifier := range b.Loads {
		if loaded := g.load(f, specifier); loaded != nil {
			names = append(names, g.sourcesOf(f, resolution{module: loaded}, mention{}, nil)...)
		}
	}
	for _, t := range b.Targets {
		if _, known := g.value(f, t.Route); t.Certain && known || g.routesOf(f, t) != nil {
			names = append(names, "route:"+g.routeName(f, t))
		}
	}
	for _, prefix := range b.Lookups {
		names = append(names, g.lookup(prefix))
	}
	for _, key := range b.Fetches {
		names = append(names, g.stored(f, key))
	}
	for _, literal := range b.Literals {
		if name := g.resourceNamed(literal); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// sourcesOf names the sources behind one resolved mention in the file from.
func (g *graph) sourcesOf(from *file, r resolution, m mention, registered *symbol) (names []string) {
	s := r.symbol
	if s != nil && s.file == from && r.through == nil {
		return nil
	}
	for _, barrel := range r.through {
		local, _, _ := strings.Cut(m.Path, ".")
		target := r.from
		if s != nil {
			owner, _, _ := strings.Cut(s.Name, ".")
			target = s.file.path + "#" + owner
		}
		// The target is in the name too, because one file may import a name under an alias.
		names = append(names, g.add("export:"+barrel.path+"#"+local+"="+target, func() inventory.Source {
			return inventory.Source{Digest: files.Digest([]byte(target)), Compiled: barrel.compiled}
		}))
	}
	switch {
	case r.module != nil:
		for _, f := range reach([]*file{r.module}, g.passedOn) {
			// Only loading a page's file, as lazy routers do, runs none of the page.
			if names = append(names, f.path); f.isPage && m.Path != "" {
				for _, s := range f.symbols {
					names = append(names, g.part(s))
				}
			}
		}
	case s == nil, m.AsType && s.Kind == tableKind:
	case s.Kind == constantKind:
		names = append(names, g.add("const:"+s.file.path+"#"+s.Name, func() inventory.Source {
			source := g.describe(s.file, []*symbol{s})
			source.Digest = s.Digest
			return source
		}))
	case s.file.isPage && s.Kind != typeKind && (registered == nil || s != registered && g.builders[s] != registered):
		names = append(names, g.part(s))
	default:
		names = append(names, s.file.path)
	}
	return names
}

// passedOn returns the files whose names a file exports.
func (g *graph) passedOn(f *file) (found []*file) {
	for _, b := range f.Exports {
		if from := cmp.Or(b.From, f.imports[b.Name].From); from != "" {
			found = append(found, g.load(f, from))
		}
	}
	return present(found)
}

// part describes one symbol of a file, with what it uses there. A dependency set
// stops at a page's file, but must not stop at code that it runs.
func (g *graph) part(s *symbol) string {
	return g.add(partName(s), func() inventory.Source {
		return g.describe(s.file, reach([]*symbol{s.file.byName[s.Name]}, func(inner *symbol) []*symbol {
			return slices.DeleteFunc(slices.Concat(g.mentioned(inner), inner.members), func(used *symbol) bool { return used.file != s.file })
		}))
	})
}

func partName(s *symbol) string { return "part:" + s.file.path + "#" + s.Name }
