package android

import (
	"cmp"
	"slices"
	"strings"

	"mig/inventory"
	"mig/inventory/syntax"
)

// A hole is the code that registers a page under a route.
type hole struct {
	code syntax.Span
	page *unit
}

func (h hole) token() int { return h.code.From }

// holeAt is the innermost registration that has the token.
func (f *file) holeAt(token int) *hole {
	for i, h := range slices.Backward(within(f.holes, span(0, token+1))) {
		if h.code.Has(token) {
			return &f.holes[i]
		}
	}
	return nil
}

func pageLike(name string) bool { return hasSuffix(name, "Screen", "Route", "Page", "Tab") }

// draws reports whether a symbol is a composable that shows something, which by convention has a capital.
func (s *symbol) draws() bool { return capitalised(s.Name) && s.composable && !s.preview() }

func (s *symbol) hasSlot() bool {
	return slices.ContainsFunc(s.Params, func(p syntax.JVMParam) bool { return strings.Contains(s.file.Text(p.Type), "@Composable") })
}

func (s *symbol) takesCallback() bool {
	return slices.ContainsFunc(s.Params, func(p syntax.JVMParam) bool { return strings.Contains(s.file.Text(p.Type), "->") })
}

func (s *scan) findComposables() {
	for _, f := range s.files {
		for _, r := range f.refs {
			if r.how == called && !r.to.called && !strings.Contains(r.to.Name, "Preview") {
				r.to.called = true
			}
		}
	}
	s.callers = map[*symbol][]call{}
	for _, f := range s.files {
		if !f.Kotlin {
			continue
		}
		for _, r := range f.refs {
			if r.how != parameter && r.to.Kind == syntax.FunctionDecl && (r.to.composable || r.to.takesCallback()) {
				if from := f.symbolAt(r.at); from != nil && !from.preview() {
					s.callers[r.to] = append(s.callers[r.to], call{from, r.at})
				}
			}
		}
	}
	var nested []nestedHost
	for _, f := range s.files {
		if f.Kotlin && contains(f.Source, "avigation", "NavGraphBuilder") {
			nested = append(nested, s.findDestinations(f)...)
		}
	}
	for _, host := range nested {
		s.forward(host)
	}
	for _, symbol := range s.symbols {
		// Libraries that generate their graph, or make a class of each screen.
		if content := symbol.members["Content"]; symbol.Annotated("Destination") && symbol.composable ||
			len(content) > 0 && content[0].composable && content[0].Is(syntax.IsOverride) && pageLike(symbol.Name) && !symbol.abstract() {
			s.add(inventory.Compose, symbol)
		}
	}
	routed := slices.ContainsFunc(s.units, func(u *unit) bool { return u.Kind == inventory.Compose })
	for _, symbol := range s.symbols {
		if symbol.Kind == syntax.FunctionDecl && symbol.file.Kotlin && !symbol.preview() {
			s.findTabs(symbol, routed)
		}
	}
	for _, symbol := range s.symbols {
		calls := s.callers[symbol]
		if len(calls) == 0 || symbol.unit != nil || !symbol.draws() {
			continue
		}
		var files []*file
		for _, c := range calls {
			if c.from.file != symbol.file && len(files) < 2 && !slices.Contains(files, c.from.file) {
				files = append(files, c.from.file)
			}
		}
		if len(files) > 1 && !pageLike(symbol.Name) {
			s.add(inventory.Composable, symbol)
		} else if hasSuffix(symbol.Name, "Dialog", "Sheet", "Modal") && !symbol.hasSlot() {
			s.add(inventory.Dialog, symbol)
		}
	}
}

// A call is a place where a composable, or a Kotlin function that takes a callback, is used.
type call struct {
	from *symbol
	at   int
}

// registrar returns the kind of page that a call at the word registers, or "".
func (f *file) registrar(word int) inventory.Kind {
	r, declared := f.refAt(word)
	switch name := f.Word(word); {
	case declared && (r.how == parameter || !r.to.hasSlot() || !contains(r.to.file.Text(r.to.Receiver), "NavGraphBuilder", "EntryProvider")):
	case name == "dialog" || name == "bottomSheet":
		return inventory.Dialog
	case declared, name == "composable", name == "entry", name == "NavEntry", name == "scene", strings.HasSuffix(name, "Composable"):
		return inventory.Compose
	}
	return ""
}

// A nestedHost is a destination that only holds a graph of others.
type nestedHost struct {
	function *symbol
	key      passage
	whole    syntax.Span
}

// forward makes the route of a nested graph lead to the page that the graph starts on.
func (s *scan) forward(host nestedHost) {
	f := host.function.file
	inner := within(f.holes, host.function.Body)
	if len(inner) == 0 {
		return
	}
	start := inner[0].page
	for _, r := range within(f.refs, host.function.Body) {
		if f.label(r.at) == "startDestination" && r.to.leads != nil {
			start = r.to.leads[0]
		}
	}
	s.register(start, host.key.file, host.key.code)
	host.key.addHole(host.whole, start)
	for _, h := range inner {
		h.page.wrappers = append(h.page.wrappers, start)
	}
}

func (f *file) addHole(code syntax.Span, page *unit) {
	f.holes = slices.Insert(f.holes, len(within(f.holes, span(0, code.From))), hole{code, page})
}

func (s *scan) findDestinations(f *file) (nested []nestedHost) {
	for i := range f.Tokens {
		if f.Kind(i) != '{' {
			continue
		}
		word := f.callee(i)
		owner := f.symbolAt(word)
		if word == 0 || word == i-1 || owner == nil || owner.NameAt == word || owner.preview() || f.registrar(word) == "" {
			continue
		}
		key, lambda := f.argument(f.arguments(word), "route", "key"), f.Inside(i)
		if f.Kind(word+1) == '<' {
			key = span(word+2, f.NameEnd(word+2)+1)
		}
		if f.Word(word) == "NavEntry" && f.Kind(word-1) == syntax.ArrowToken {
			key = span(f.nameStart(word-2), word-1)
		}
		var u *unit
		whole, main := span(word, f.Next(i)), f.mainComposable(lambda)
		if r, ok := f.refAt(key.From); owner.hasSlot() && (!ok || r.how == parameter) && f.Kind(key.From) != syntax.StringToken {
			continue // a wrapper, whose callers register the pages
		} else if main != nil && !pageLike(main.Name) && contains(main.file.Text(main.Body), "NavHost(", "NavDisplay(") && !strings.Contains(main.file.Text(main.Body), "Scaffold") {
			nested = append(nested, nestedHost{main, passage{f, key}, whole})
			continue
		} else if main != nil {
			u = s.add(f.registrar(word), main)
			u.Aliases = append(u.Aliases, main.twins()...)
		} else if name := inlineName(f, key); name != "" {
			u = &unit{Unit: inventory.Unit{Symbol: name, Kind: f.registrar(word), File: f.path, Line: f.Line(word), Module: f.module.Name}}
			s.units = append(s.units, u)
		} else {
			continue
		}
		f.addHole(whole, u)
		u.entrances = append(u.entrances, passage{f, whole})
		s.register(u, f, key)
	}
	return nested
}

func inlineName(f *file, key syntax.Span) string {
	if route, ok := f.stringOf(key); ok {
		return routeStem(route)
	}
	return f.Word(key.To - 1)
}

// mainComposable picks the one that a destination is named by, past themes and other wrappers.
func (f *file) mainComposable(code syntax.Span) (main *symbol) {
	var wrapper *symbol
	for _, r := range within(f.refs, code) {
		switch {
		case r.how == parameter || !r.to.draws():
		case r.to.hasSlot() && f.Kind(f.callEnd(r.at)-1) == '}':
			if pageLike(r.to.Name) && !strings.HasPrefix(r.to.Name, "Base") {
				wrapper = cmp.Or(wrapper, r.to)
			}
		case pageLike(r.to.Name):
			return r.to
		default:
			main = cmp.Or(main, r.to)
		}
	}
	return cmp.Or(wrapper, main)
}

// twins returns XScreen for the XRoute that calls it.
func (s *symbol) twins() (aliases []string) {
	for _, r := range within(s.file.refs, s.Body) {
		if r.to.Name != s.Name && r.to.draws() && inventory.ShortID(r.to.Name) == inventory.ShortID(s.Name) {
			aliases = append(aliases, r.to.Name)
		}
	}
	return aliases
}

// findTabs looks for page-like composables as the branches of one when, or as the
// contents that one call is given. In a pager any composable is page-like. In an app
// with no navigation library and no pager, that is how pages are switched.
func (s *scan) findTabs(function *symbol, routed bool) {
	f := function.file
	branches := map[int][]*symbol{}
	var choices []int
	for _, r := range within(f.refs, function.Body) {
		if r.how == parameter || !capitalised(r.to.Name) || !r.to.draws() || r.to.hasSlot() || stateOf(r.to.Name) != "" {
			continue
		}
		choice := f.Up(r.at)
		if before := f.Kind(choice - 1); f.Kind(choice) == '{' && (before == syntax.ArrowToken || before == '=') {
			choice = f.Up(choice)
		}
		chooser, _ := f.refAt(f.callee(choice))
		isWhen, inPager := f.Word(f.callee(choice)) == "when", strings.HasSuffix(f.Word(f.callee(f.Up(choice))), "Pager")
		isSlots := f.Kind(choice) == '(' && chooser.to != nil && chooser.to.isPage()
		if (isWhen || isSlots) && (pageLike(r.to.Name) || isWhen && inPager && r.to.file != f) {
			choices, branches[choice] = appendNew(choices, choice), appendNew(branches[choice], r.to)
		}
	}
	for _, choice := range choices {
		kind := inventory.Tab
		if !routed && !contains(f.Text(function.Body), "Pager", "NavigationBar", "TabRow", "BottomNavigation", "bottomBar") {
			kind = inventory.Compose
		}
		for _, tab := range branches[choice] {
			if len(branches[choice]) > 1 && tab.unit == nil {
				s.add(kind, tab).Aliases = tab.twins()
			}
		}
	}
}
