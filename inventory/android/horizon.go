package android

import (
	"strings"

	"mig/inventory"
	"mig/inventory/syntax"
)

// How many classes away from a unit's own code each kind of mark still belongs to it.
// Further out a walk is in plumbing that all pages share.
const (
	textReach = 1 // a ViewModel or a helper
	edgeReach = 3 // ViewModel, navigator, router
	dataReach = 6 // ViewModel, use case, repository, source, service
)

// reach is the greatest distance from a unit at which a mark is the unit's.
func (m mark) reach() int {
	switch {
	case m.kind == inventory.Storage && !m.strong && (m.value == "SharedPreferences" || m.value == "MMKV"):
		return edgeReach + 1 // deep code reads settings of its own
	case m.acts(), m.kind == inventory.Storage:
		return dataReach
	case m.kind == mentionMark, m.kind == inventory.Endpoint, m.kind == inventory.API && strings.HasPrefix(m.name, "android."):
		return edgeReach
	case m.kind == inventory.API:
		return edgeReach - 1
	}
	return textReach
}

// gestureReach is reach for the walk of a handler, which looks only for pages and effects.
func (m mark) gestureReach() int {
	if m.acts() || m.kind == mentionMark || m.value == intentAction {
		return m.reach()
	}
	return textReach
}

// A horizon holds, by symbol, the greatest distance at which a visit can still
// lead to a mark. It spares walks most of a large app.
type horizon []int8

type user struct {
	symbol int32
	cost   int8 // never more than the distance that a walk adds
}

func (s *scan) findHorizons() {
	users := make([][]user, len(s.symbols))
	leads := func(from, to *symbol, cost int8) {
		if list := users[to.index]; len(list) == 0 || list[len(list)-1] != (user{int32(from.index), cost}) {
			users[to.index] = append(list, user{int32(from.index), cost})
		}
	}
	for _, from := range s.symbols {
		for _, r := range within(from.file.refs, from.header()) {
			switch {
			case r.how == parameter, r.how == named && r.to.role != modelRole:
			case r.to.file == from.file, r.how == calledOnSelf, r.how == calledOnSuper, r.to.free():
				leads(from, r.to, 0)
			default:
				leads(from, r.to, 1)
			}
		}
		for _, super := range from.supers {
			leads(from, super, 0)
		}
		class := from.parent
		if class == nil || from.IsType() {
			continue
		}
		if from.Kind == syntax.InitDecl || class.role.draws() || from.callback() {
			leads(class, from, 0)
		}
		for _, ancestor := range class.lineage[1:] {
			for _, overridden := range ancestor.members[from.Name] {
				leads(overridden, from, 0)
			}
		}
	}
	s.unitHorizon, s.gestureHorizon = s.spread(users, mark.reach), s.spread(users, mark.gestureReach)
}

func (s *scan) spread(users [][]user, reach func(mark) int) horizon {
	h := make(horizon, len(s.symbols))
	var raised []int32
	for i, symbol := range s.symbols {
		h[i] = textReach
		for _, m := range within(symbol.file.marks, symbol.header()) {
			h[i] = max(h[i], int8(reach(m)))
		}
		if h[i] > textReach {
			raised = append(raised, int32(i))
		}
	}
	for i := 0; i < len(raised); i++ {
		for _, u := range users[raised[i]] {
			if limit := h[raised[i]] - u.cost; limit > h[u.symbol] {
				h[u.symbol], raised = limit, append(raised, u.symbol)
			}
		}
	}
	return h
}

// header is a declaration without the members in its body.
func (s *symbol) header() syntax.Span {
	if s.IsType() && s.Body.From > 0 {
		return span(s.Span.From, s.Body.From)
	}
	return s.Span
}

// free reports whether going to a declaration takes a walk no further from its unit.
func (s *symbol) free() bool {
	class := s.class()
	return class != nil && class.role.draws() || s.Kind == syntax.PropertyDecl && s.static || s.composable
}
