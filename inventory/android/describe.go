package android

import (
	"cmp"
	"context"
	"slices"

	"mig/inventory"
	"mig/inventory/res"
	"mig/inventory/syntax"
)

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
	for _, entry := range u.declared {
		if ref, ok := res.ParseRef(entry.element.Attr("android:label")); ok && u.page() {
			d.resource(mark{name: ref.Name, value: ref.Type}, place{entry.path, entry.element.Line})
		}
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
	u.ways = d.linksOf(d.walk)
	for _, l := range u.ways {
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
