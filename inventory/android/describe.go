package android

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"mig/inventory"
	"mig/inventory/res"
	"mig/inventory/syntax"
)

// A link is an edge as its page finds it.
type link struct {
	to       *unit
	kind     inventory.EdgeKind
	id, text string // of what is tapped
	place    place
	depth    int // how many calls away it is
}

// A describer turns one unit's walk into its facts, links and uses.
type describer struct {
	*scan
	unit *unit
	walk *walk

	facts    map[factKey]int
	ids      map[string]string // by their squashed form
	labels   map[string]string
	aliases  map[alias]string
	handlers []handler
	chained  map[int]bool // the steps that are call facts already
}

type factKey struct {
	kind inventory.FactKind
	name string
}

func (s *scan) describeUnits(ctx context.Context) error {
	s.findHorizons()
	if err := each(ctx, s.units, s.describe); err != nil {
		return err
	}
	s.dropUnreached()
	features := s.findFeatures()
	s.units = append(s.units, features...)
	return each(ctx, features, s.describe)
}

// dropUnreached forgets the components and composable dialogs that no page shows.
func (s *scan) dropUnreached() {
	optional := func(u *unit) bool {
		return u.component() || u.Kind == inventory.Dialog && u.entrances == nil && !u.symbol.IsType()
	}
	reached := map[*unit]bool{}
	var reach func(u *unit)
	reach = func(u *unit) {
		if !reached[u] {
			reached[u] = true
			for _, used := range u.uses {
				reach(used)
			}
			for _, l := range u.links {
				reach(l.to)
			}
		}
	}
	for _, u := range s.units {
		if !optional(u) {
			reach(u)
		}
	}
	s.units = slices.DeleteFunc(s.units, func(u *unit) bool { return !reached[u] })
}

func (s *scan) describe(u *unit) {
	d := describer{scan: s, unit: u, walk: s.walkUnit(u), facts: map[factKey]int{},
		ids: map[string]string{}, labels: map[string]string{}, aliases: map[alias]string{}, chained: map[int]bool{}}
	declared := u.Facts
	u.Facts, u.Files = nil, []string{u.File}
	for _, fact := range declared {
		d.keep(fact)
	}
	for i, step := range d.walk.steps {
		if step.sheet != nil {
			d.sheetFacts(i)
		} else {
			d.codeFacts(i)
		}
	}
	for _, t := range d.walk.touched {
		if from := d.walk.steps[t.from]; !t.unit.page() && from.component == nil && from.distance <= edgeReach {
			u.uses = appendNew(u.uses, t.unit)
		}
	}
	for _, l := range d.linksOf(d.walk) {
		d.link(l)
	}
	if u.page() || u.component() {
		d.describeHandlers()
		d.unresolvedLaunches()
	}
}

// keep adds a fact unless its key is taken, so the one nearest the unit stands.
func (d *describer) keep(fact inventory.Fact) {
	key := factKey{fact.Kind, fact.Name}
	if i, taken := d.facts[key]; taken {
		d.unit.Facts[i].Value = cmp.Or(d.unit.Facts[i].Value, fact.Value)
	} else if fact.Name != "" {
		d.facts[key], d.unit.Facts = len(d.unit.Facts), append(d.unit.Facts, fact)
	}
}

func (d *describer) note(kind inventory.FactKind, name, value string, at place) {
	d.keep(inventory.Fact{Kind: kind, Name: name, Value: value, File: at.file, Line: at.line})
}

func (d *describer) sheetFacts(index int) {
	s := d.walk.steps[index]
	for id, label := range s.sheet.labels {
		d.ids[squash(id)], d.labels[id] = max(d.ids[squash(id)], id), cmp.Or(d.labels[id], label)
	}
	if s.component != nil {
		return
	}
	d.unit.Files = appendNew(d.unit.Files, s.sheet.path)
	for _, fact := range s.sheet.facts {
		if d.keep(fact); fact.Kind == inventory.Menu {
			d.note(inventory.State, "menu", fact.Name, place{fact.File, fact.Line})
		} else if fact.Kind == inventory.Layout && s.from >= 0 {
			if from := d.walk.steps[s.from]; from.self != nil && from.self.role == adapterRole {
				d.note(inventory.Adapter, from.self.Name, fact.Name, from.self.file.place(from.self.NameAt))
			}
		}
	}
	for _, h := range s.sheet.handlers {
		if own := d.unit.symbol; h.methods == nil && own != nil {
			for _, method := range own.member(h.callback) {
				h.methods = append(h.methods, ref{to: method, on: own, how: calledOnSelf})
			}
		}
		h.step = index
		d.handlers = append(d.handlers, h)
	}
}

func (d *describer) codeFacts(index int) {
	s := &d.walk.steps[index]
	own := s.component == nil
	near := own && s.distance <= textReach
	if own && s.distance == 0 && s.in != nil && s.in.IsType() && s.self == s.in && s.in.role == adapterRole {
		d.note(inventory.Adapter, s.in.Name, "", s.place(s.in.NameAt))
	}
	if own && s.in != nil && s.in.Kind != syntax.PropertyDecl && (s.distance == 0 && (s.in.composable || s.self != nil && s.self.role.draws()) || s.self != nil && s.self.role == modelRole) {
		d.unit.Files = appendNew(d.unit.Files, s.path)
	}
	for _, h := range within(s.holes, span(s.code.From+1, s.code.To)) {
		if h.page.entrances != nil && h.page.Kind != inventory.Fragment && h.page != d.unit {
			d.unit.holds = appendNew(d.unit.holds, h.page)
		}
	}
	for _, m := range within(s.marks, s.code) {
		if !s.owns(m.at) {
			continue
		}
		switch m.kind {
		case mentionMark, launchMark, callbackMark, inventory.Click, inventory.LongClick:
		case aliasMark:
			for _, key := range [...]alias{{s.file, m.name}, {nil, m.name}} {
				d.aliases[key] = cmp.Or(d.aliases[key], m.value)
			}
		case resourceMark:
			if near {
				d.resource(m, s.place(m.at))
			}
		case inventory.State:
			if own && s.distance == 0 || m.strong && s.distance <= textReach && d.unit.page() {
				d.note(m.kind, m.name, m.value, s.place(m.at))
			}
		default:
			if !own || s.distance > m.reach() {
				continue
			}
			if d.note(m.kind, m.name, m.value, s.place(m.at)); m.sink() {
				d.chain(index)
			}
		}
	}
}

func (d *describer) resource(m mark, at place) {
	ref := res.Ref{Type: m.value, Name: m.name}
	if fact, ok := d.resourceFact(ref, res.Scope{Theme: cmp.Or(d.unit.theme, d.theme)}); ok {
		d.note(fact.Kind, fact.Name, fact.Value, at)
	} else if m.value == anyResource {
		d.note(inventory.Unresolved, "getIdentifier", "a resource that is looked up by name", at)
	} else if m.value == "layout" && len(d.table.Files(ref)) == 0 {
		d.note(inventory.Unresolved, ref.String(), "a layout that is not in the project", at)
	}
}

// chain records the calls from one class into the next that lead to a step.
func (d *describer) chain(index int) {
	for ; index >= 0 && !d.chained[index]; index = d.walk.steps[index].from {
		d.chained[index] = true
		s := d.walk.steps[index]
		if s.from >= 0 && s.sheet == nil && s.in != nil && s.in.Kind == syntax.FunctionDecl && s.distance > d.walk.steps[s.from].distance && (s.distance < edgeReach || s.distance == edgeReach && !d.unit.page()) {
			d.note(inventory.Call, s.in.title(), "", s.place(s.in.NameAt))
			if d.unit.Kind == inventory.Logic {
				d.unit.Files = appendNew(d.unit.Files, s.path)
			}
		}
	}
}

// linksOf returns the pages that a walk comes across, the nearest first.
func (d *describer) linksOf(w *walk) (links []link) {
	for i := range w.steps {
		s := &w.steps[i]
		if s.distance > edgeReach || s.remote && s.from >= 0 {
			continue
		}
		if s.sheet != nil {
			links = append(links, s.sheet.links...)
			continue
		}
		for _, m := range within(s.marks, s.code) {
			if m.kind != mentionMark || m.page == d.unit || m.only != nil && m.only != d.unit || !s.owns(m.at) || s.code.From < m.code.From || s.reassigned() {
				continue
			}
			// The call of a launcher or a navigator says more than the line inside it.
			site, at, depth := s, m.at, 0
			for site.from >= 0 && site.in != nil && site.in.static && !site.in.composable && site.code == site.in.Span && w.steps[site.from].sheet == nil {
				site, at = &w.steps[site.from], site.at
			}
			for above := site; above.from >= 0; above = &w.steps[above.from] {
				depth++
			}
			links = append(links, link{to: m.page, kind: d.edgeKind(m, s, site, at), place: site.place(at), depth: depth})
		}
	}
	return links
}

// reassigned reports whether a step is a base class's field that an heir gives another value.
func (s *step) reassigned() bool {
	if s.in == nil || s.in.Kind != syntax.PropertyDecl || s.self == nil {
		return false
	}
	for _, heir := range s.self.lineage[:max(0, slices.Index(s.self.lineage, s.in.parent))] {
		if slices.ContainsFunc(within(heir.file.refs, heir.Span), func(r ref) bool { return r.to == s.in && heir.file.Kind(r.at+1) == '=' }) {
			return true
		}
	}
	return false
}

func (d *describer) edgeKind(m mark, s, site *step, at int) inventory.EdgeKind {
	r, _ := s.refAt(m.at)
	inPlace := r.to != nil && r.to.unit == m.page && !r.to.IsType()
	switch to := m.page.Kind; {
	case to == inventory.Activity, to == inventory.Dialog, m.strong:
	case inPlace, to == inventory.Compose && slices.Contains(d.unit.holds, m.page):
		return inventory.Hosts
	case to != inventory.Fragment:
	case d.unit.Kind == inventory.Activity:
		// A router can put a fragment into an activity of its own.
		if r.to == m.page.symbol || contains(site.statementsAt(at), "ragment", "navigation(") {
			return inventory.Hosts
		}
	case site.distance == 0:
		// A fragment that has children may still ask its activity to show another in its place.
		near := site.statementsAt(at)
		hasChildren := contains(site.Source, "hildFragmentManager", "FragmentStateAdapter", "PagerAdapter", "ViewPager") || strings.Contains(near, ".add(")
		if contains(near, "hildFragmentManager", "addFragment(") ||
			hasChildren && !contains(near, "ctivity()", "activity", "arentFragmentManager", "addToBackStack", "navigate", "Activity)") {
			return inventory.Hosts
		}
	}
	return inventory.Opens
}

// statementsAt is the text of the statement that has a token, and of the one after it.
func (f *file) statementsAt(at int) string {
	for f.Kind(f.Up(at)) == '(' {
		at = f.Up(at)
	}
	start := f.chainStart(at)
	if f.Kind(at) == '(' && f.callee(at) != 0 {
		start = f.chainStart(f.callee(at))
	}
	end := f.StatementEnd(at)
	if f.Kind(end) == ';' {
		end++
	}
	return f.Text(span(start, f.StatementEnd(end)))
}

// link adds a link, or gives a known one the element that is tapped.
func (d *describer) link(l link) {
	i := slices.IndexFunc(d.unit.links, func(known link) bool { return known.to == l.to && known.kind == l.kind })
	if i < 0 {
		d.unit.links = append(d.unit.links, l)
		if l.to.Kind == inventory.Dialog {
			d.note(inventory.State, "dialog", l.to.Symbol, l.place)
		}
	} else if known := d.unit.links[i]; known.id == "" && (l.id != "" || known.text == "" && l.text != "") {
		d.unit.links[i] = l
	}
}

func (d *describer) describeHandlers() {
	for i, s := range d.walk.steps {
		if s.sheet != nil || s.component != nil || s.distance > textReach {
			continue
		}
		for _, m := range within(s.marks, s.code) {
			if (m.kind == inventory.Click || m.kind == inventory.LongClick || m.kind == callbackMark) && s.owns(m.at) {
				if h, ok := d.handlerAt(i, m); ok {
					d.handlers = append(d.handlers, h)
				}
			}
		}
	}
	walks, passed := make([]*walk, len(d.handlers)), map[passage]bool{}
	for i, h := range d.handlers {
		walks[i] = d.walk.walkHandler(h)
		for _, argument := range walks[i].passed {
			passed[argument] = passed[argument] || h.kind != callbackMark
		}
	}
	// What a handler opens at once is a better tap than what it opens after more code.
	type tap struct {
		link
		effort int
	}
	var taps []tap
	for i, h := range d.handlers {
		if passed[passage{d.walk.steps[h.step].file, h.code}] {
			continue // it is handed down to an element, whose handler stands for it
		}
		links := d.linksOf(walks[i])
		d.needsOf(walks[i])
		if h.kind == callbackMark {
			continue
		}
		action := walks[i].action()
		d.note(h.kind, cmp.Or(h.id, h.text, h.view, handlerName(h.callback, action)), action, h.place)
		for _, l := range links {
			const deepestTap = 3
			if h.tap() && l.depth <= deepestTap && slices.ContainsFunc(d.unit.links, func(known link) bool { return known.to == l.to && known.kind == l.kind }) {
				l.id, l.text = h.id, h.text
				taps = append(taps, tap{l, len(links)*deepestTap + l.depth})
			}
		}
	}
	slices.SortStableFunc(taps, func(a, b tap) int { return a.effort - b.effort })
	for _, t := range taps {
		d.link(t.link)
	}
}

// handlerName tells apart handlers on elements that have neither id nor text.
func handlerName(callback, action string) string {
	if generic := hasPrefix(callback, "setOnClick", "onClick", "onLongClick", "onCheckedChange") || strings.HasSuffix(callback, "able"); generic && action != "" {
		return action
	}
	return callback
}

// action names what a handler does: the first function of the project that it calls, or else its first call.
func (w *walk) action() (name string) {
	for _, s := range w.steps[1:] {
		if s.in != nil && s.in.Kind == syntax.FunctionDecl && s.code == s.in.Span {
			return s.in.Name
		}
	}
	for _, s := range w.steps {
		for i := s.code.From; s.sheet == nil && i < s.code.To; i++ {
			switch word := s.Word(i); {
			case word == "" || capitalised(word) || gesture(word) != "" || word == "if" || word == "when" || word == "switch" || word == "launch":
			case s.Kind(i+1) == '(' && !hasPrefix(word, "get", "require"), s.Kind(i+1) == '=', s.Kind(i-1) == syntax.ScopeToken && word != "class":
				if r, ok := s.refAt(i); !ok || r.how != parameter {
					return word
				}
			}
		}
	}
	return ""
}

// unresolvedLaunches lists the calls that leave the page for somewhere that the scan cannot name.
func (d *describer) unresolvedLaunches() {
	for i, s := range d.walk.steps {
		if s.sheet != nil || s.component != nil || s.distance > textReach || s.in == nil {
			continue
		}
		for _, m := range within(s.marks, s.code) {
			if m.kind != launchMark || !s.owns(m.at) || d.explained(i, m) {
				continue
			}
			const longest = 80
			text := []rune(strings.Join(strings.Fields(s.Text(m.code)), " "))
			d.note(inventory.Unresolved, string(text[:min(len(text), longest)]), "a page or app that is opened", s.place(m.at))
		}
	}
}

// explained reports whether a launch names a page or a system action, or is handed its target by a caller.
func (d *describer) explained(index int, m mark) bool {
	s := d.walk.steps[index]
	const farthestBack = 400 // tokens
	code := m.code
	for i := m.code.From; i < m.code.To; i++ { // back to where its variables were set
		for j := max(s.code.From, m.code.From-farthestBack); s.Word(i) != "" && s.Kind(i-1) != '.' && j < code.From; j++ {
			if (s.Kind(j+1) == '=' || s.Kind(j+1) == ':' && s.in.Body.Has(j)) && s.Word(j) == s.Word(i) {
				code.From = j
			}
		}
	}
	handed := func(r ref) bool {
		return r.how == parameter && (s.Kind(r.at-1) == '(' && s.Kind(r.at+1) == ')' || s.in.static)
	}
	leads := func(m mark) bool { return m.kind == mentionMark || m.value == intentAction }
	if slices.ContainsFunc(within(s.refs, m.code), handed) || s.distance > 0 && s.in.parent != nil && slices.ContainsFunc(within(s.marks, s.in.parent.Span), leads) {
		return true
	}
	return slices.ContainsFunc(d.walk.walkHandler(handler{step: index, code: code}).steps, func(inner step) bool {
		return inner.sheet == nil && inner.distance <= edgeReach &&
			(strings.Contains(inner.Text(inner.code), "createChooser") || slices.ContainsFunc(within(inner.marks, inner.code), leads))
	})
}
