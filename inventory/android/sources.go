package android

import (
	"context"
	"slices"
	"strings"

	"mig/internal/files"
	"mig/inventory"
	"mig/inventory/cache"
	"mig/inventory/res"
	"mig/inventory/syntax"
)

// A sourceGraph builds App.Sources. It does not rest on walks, which stop early and
// can miss a call: a file depends on every file that declares a name it uses.
//
// Two kinds of file would make each page depend on all others, so other files depend
// on their declarations one by one: those of pages, and tables of routes.
type sourceGraph struct {
	*scan
	sources map[string]inventory.Source

	split  map[*file]bool
	unread []string
}

type namedSource struct {
	name string
	inventory.Source
}

func (s *scan) newSourceGraph(ctx context.Context) (*sourceGraph, error) {
	g := &sourceGraph{scan: s, sources: map[string]inventory.Source{}, split: map[*file]bool{}}
	for _, symbol := range s.symbols {
		f := symbol.file
		launches := symbol.static && !symbol.IsType() && slices.ContainsFunc(within(f.marks, symbol.Span), func(m mark) bool { return m.kind == mentionMark })
		g.split[f] = g.split[f] || symbol.navigatedTo() || symbol.leads != nil || len(f.holes) > 0 || launches || symbol.provides()
	}
	found, err := cache.Map(ctx, s.files, g.sourcesOf)
	for i, sources := range found {
		for _, source := range sources {
			g.sources[source.name] = source.Source
		}
		if f := s.files[i]; f.unread || f.Damage > 0 {
			g.unread = append(g.unread, f.path)
		}
	}
	if err != nil {
		return nil, err
	}
	return g, g.addResources(ctx)
}

// navigatedTo reports whether dependency sets stop at a declaration. A dialog is part of whatever names it.
func (s *symbol) navigatedTo() bool { return s.isPage() && s.unit.Kind != inventory.Dialog }

// apart reports whether a declaration of a split file is an entry of its own, and not part of its parent's.
func (s *symbol) apart() bool {
	switch {
	case s.parent == nil:
		return true
	case s.Kind == syntax.InitDecl:
		return false
	case s.parent.navigatedTo(), s.provides():
		return true
	}
	// An enum's entries are also reached as a list, and overrides and operators without being named.
	return s.static && !s.Is(syntax.IsOverride|syntax.IsOperator) && (s.IsType() || !s.Is(syntax.IsEnum)) && s.parent.apart()
}

// sourceName is the source that other files depend on for a declaration.
func (g *sourceGraph) sourceName(s *symbol) string {
	if !g.split[s.file] {
		return s.file.path
	}
	for !s.apart() {
		s = s.parent
	}
	name := s.Name
	for outer := s.parent; outer != nil; outer = outer.parent {
		name = outer.Name + "." + name
	}
	return s.file.path + ":" + name
}

func routeSource(f *file, page *unit) string { return f.path + ":route:" + page.Symbol }

func (g *sourceGraph) sourcesOf(f *file) []namedSource {
	holes := make([]syntax.Span, len(f.holes))
	for i, h := range f.holes {
		holes[i] = h.code
	}
	whole := without(span(1, len(f.Tokens)-1), holes)
	source := namedSource{f.path, inventory.Source{Digest: f.digest, Uses: g.usesOf(f, whole, true)}}
	if len(holes) > 0 {
		source.Digest = f.digestOf(whole)
	}
	source.Page = slices.ContainsFunc(f.symbols, (*symbol).navigatedTo)
	found := []namedSource{source}
	if !g.split[f] {
		return found
	}
	// Overloads share a name, and so an entry.
	var order []string
	parts, extra := map[string][]syntax.Span{}, map[string][]string{}
	add := func(name string, code []syntax.Span) {
		if _, ok := parts[name]; !ok {
			order = append(order, name)
		}
		parts[name] = append(parts[name], code...)
	}
	for i, h := range f.holes {
		add(routeSource(f, h.page), without(h.code, holes[i+1:]))
	}
	for _, s := range f.symbols {
		if !s.apart() || s.navigatedTo() {
			continue
		}
		gaps := slices.Clone(holes)
		for _, child := range s.children {
			if child.apart() {
				gaps = append(gaps, child.Span)
			}
		}
		slices.SortFunc(gaps, func(a, b syntax.Span) int { return a.From - b.From })
		name := g.sourceName(s)
		if add(name, without(s.Span, gaps)); s.parent != nil && !s.parent.navigatedTo() {
			extra[name] = []string{g.sourceName(s.parent)}
		}
	}
	for _, name := range order {
		found = append(found, namedSource{name, inventory.Source{Digest: f.digestOf(parts[name]), Uses: append(g.usesOf(f, parts[name], false), extra[name]...)}})
	}
	return found
}

// without cuts the gaps, which are sorted, out of a span.
func without(code syntax.Span, gaps []syntax.Span) (rest []syntax.Span) {
	for _, gap := range gaps {
		if code.Has(gap.From) {
			rest, code.From = append(rest, span(code.From, gap.From)), gap.To
		}
	}
	return append(rest, code)
}

// digestOf covers some code and the imports that give its words their meaning.
func (f *file) digestOf(parts []syntax.Span) string {
	text, words := []byte(f.Package), map[string]bool{"*": true, "getValue": true, "setValue": true}
	for _, part := range parts {
		for i := part.From; i < part.To; i++ {
			// Separators between entries come and go with their neighbours.
			if kind := f.Kind(i); kind == ';' || kind == ',' && (i == part.From || i == part.To-1) {
				continue
			}
			if text, words[f.Word(i)] = append(append(text, ' '), f.Text(span(i, i+1))...), true; f.Tokens[i].First {
				text = append(text, '\n')
			}
		}
	}
	for _, in := range f.Imports {
		if words[in.Name] {
			text = append(append(text, ' '), in.Path...)
		}
	}
	return files.Digest(text)
}

// usesOf names what some code of a file depends on.
func (g *sourceGraph) usesOf(f *file, parts []syntax.Span, wholeFile bool) (uses []string) {
	seen := map[*symbol]bool{}
	use := func(s *symbol) {
		if seen[s] || s.navigatedTo() || wholeFile && s.file == f {
			return
		}
		seen[s], uses = true, append(uses, g.sourceName(s))
	}
	for _, part := range parts {
		for _, r := range within(f.refs, part) {
			use(r.to)
		}
		for _, m := range within(f.marks, part) {
			if m.kind == resourceMark {
				uses = append(uses, resourceSource(res.Ref{Type: m.value, Name: m.name}))
			}
		}
		for i := part.From; i < part.To; i++ {
			word := f.Word(i)
			// A name counts even where the resolver took it for a local or for another overload.
			for _, s := range f.imported[word] {
				use(s)
			}
			for _, s := range f.pack[word] {
				if s.file == f || !s.Is(syntax.IsPrivate) {
					use(s)
				}
			}
			for _, provider := range g.providers[strings.TrimPrefix(word, "Mutable")] {
				use(provider)
			}
		}
	}
	for _, s := range f.symbols {
		if !wholeFile && !slices.ContainsFunc(parts, func(part syntax.Span) bool { return part.Has(s.NameAt) }) {
			continue
		}
		for _, class := range s.injectable() {
			use(class)
		}
		if s.Is(syntax.IsNative) {
			uses = append(uses, nativeSource)
		}
		for _, super := range s.supers {
			if super.navigatedTo() && !s.navigatedTo() { // a page has its ancestors' files as roots
				uses = append(uses, g.membersOf(super)...)
			}
		}
	}
	if wholeFile {
		for _, operator := range [...]string{"getValue", "setValue", "invoke", "get", "set", "plus", "minus", "times", "div", "contains", "compareTo", "iterator"} {
			for _, s := range slices.Concat(f.imported[operator], f.pack[operator]) {
				use(s)
			}
		}
	}
	return sorted(uses)
}

func (g *sourceGraph) membersOf(page *symbol) (names []string) {
	for _, member := range page.children {
		if member.apart() {
			names = append(names, g.sourceName(member))
		}
	}
	return names
}
