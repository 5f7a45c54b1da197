package android

import (
	"slices"
	"strings"

	"mig/inventory"
	"mig/inventory/syntax"
)

// A link is an edge as its page finds it.
type link struct {
	to       *unit
	kind     inventory.EdgeKind
	id, text string // of what is tapped
	place    place
	depth    int // how many calls away it is
	// incidental is set where a handler only touches a field that holds the page, or comes to it by failing.
	incidental bool
	forks      []*symbol
}

func (l link) same(other link) bool { return l.to == other.to && l.kind == other.kind }

// linksOf returns the pages that a walk comes across, the nearest first.
func (d *describer) linksOf(w *walk) (links []link) {
	for i := range w.steps {
		s := &w.steps[i]
		if s.distance > edgeReach || s.remote && s.from >= 0 {
			continue
		}
		if s.sheet != nil {
			for _, l := range s.sheet.links {
				l.forks = w.forks(i, 0)
				links = append(links, l)
			}
			continue
		}
		for _, m := range within(s.marks, s.code) {
			if m.kind != mentionMark || m.page == d.unit || m.only != nil && m.only != d.unit || !s.owns(m.at) || s.code.From < m.code.From || s.reassigned() {
				continue
			}
			// The call of a launcher or a navigator says more than the line inside it.
			site, at := s, m.at
			for site.from >= 0 && site.in != nil && site.in.static && !site.in.composable && site.code == site.in.Span && w.steps[site.from].sheet == nil {
				site, at = &w.steps[site.from], site.at
			}
			l := link{to: m.page, kind: d.edgeKind(m, s, site, at), place: site.place(at), incidental: s.in.Kind == syntax.PropertyDecl && !s.in.static && s.from >= 0}
			for above := site; above.from >= 0; above = &w.steps[above.from] {
				if l.depth++; above.sheet != nil {
					continue
				}
				l.incidental = l.incidental || stateOf(above.in.Name) == "error"
				if name := above.in.Name; (name == "getItem" || name == "createFragment") && m.page.Kind == inventory.Fragment && above.in.class() != nil && above.in.class().role == adapterRole {
					l.kind = inventory.Hosts
				}
			}
			l.forks = w.forks(i, m.at)
			links = append(links, l)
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
	i := slices.IndexFunc(d.unit.links, l.same)
	if i < 0 {
		d.unit.links = append(d.unit.links, l)
		if l.to.Kind == inventory.Dialog {
			d.note(inventory.State, "dialog", l.to.Symbol, l.place)
		}
	} else if known := d.unit.links[i]; known.id == "" && (l.id != "" || known.text == "" && l.text != "") {
		d.unit.links[i] = l
	}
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
