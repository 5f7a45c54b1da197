package android

import (
	"slices"
	"strings"

	"mig/inventory"
	"mig/inventory/syntax"
)

// A need is a function that a unit's handler calls, and that goes on to change
// stored data, call a server or ask for a permission.
type need struct{ function, self *symbol }

// needsOf notes, for each such end that a handler reaches, the first function
// outside the user interface on the way there, or else the one that it is in.
func (d *describer) needsOf(w *walk) {
	for i, s := range w.steps {
		if s.sheet != nil || !slices.ContainsFunc(within(s.marks, s.code), func(m mark) bool { return m.sink() && m.strong }) {
			continue
		}
		var found need
		for ; i >= 0; i = w.steps[i].from {
			s := w.steps[i]
			function := s.sheet == nil && s.in != nil && s.in.Kind == syntax.FunctionDecl && s.code == s.in.Span && !s.in.composable()
			if function && (s.distance > w.steps[0].distance || found.function == nil) {
				found = need{s.in, s.self}
			}
		}
		if found.function != nil && !hasPrefix(found.function.Name, "is", "has", "getInstance") {
			d.unit.needs = appendNew(d.unit.needs, found)
		}
	}
}

func (s *scan) findFeatures() (features []*unit) {
	known := map[need]*unit{}
	for _, u := range s.units {
		for _, n := range u.needs {
			// Overloads are one feature, and so is a function that heirs share unless it is a template for them.
			n.function = firstOverload(n.function)
			if n.function.static || n.self == nil || n.self.role != modelRole {
				n.self = n.function.parent
			}
			if known[n] == nil {
				feature := newUnit(inventory.Logic, n.function)
				if feature.self = n.self; n.self != nil {
					feature.Symbol = n.self.class().Name + "." + n.function.Name
				}
				known[n], features = feature, append(features, feature)
			}
			u.uses = appendNew(u.uses, known[n])
		}
	}
	return features
}

func firstOverload(function *symbol) *symbol { return function.overloads()[0] }

// overloads returns the declarations of the symbol's name in its class or file.
func (s *symbol) overloads() []*symbol {
	if s.parent != nil {
		return s.parent.members[s.Name]
	}
	return slices.DeleteFunc(slices.Clone(s.file.pack[s.Name]), func(other *symbol) bool { return other.file != s.file })
}

// featureIDs returns the ids that a feature would like, the best first:
// clear-cache for both CacheManager.clear and SettingsViewModel.clearCache.
func featureIDs(u *unit) []string {
	verb := inventory.Words(u.symbol.Name)
	if len(verb) > 1 && (verb[0] == "on" || verb[0] == "handle") {
		verb = verb[1:]
	}
	if last := verb[max(0, len(verb)-1):]; len(verb) > 1 && (last[0] == "click" || last[0] == "clicked") {
		verb = verb[:len(verb)-1]
	}
	var subject []string
	if u.self != nil {
		subject = inventory.Words(u.self.class().Name)
		roles := strings.Fields("view model manager repository helper util utils impl default presenter controller use case activity fragment")
		subject = slices.DeleteFunc(subject, func(word string) bool { return slices.Contains(roles, word) || slices.Contains(verb, word) })
	}
	if u.symbol.Name == "invoke" || u.symbol.Name == "execute" || u.symbol.Name == "event" {
		return []string{strings.Join(append(subject, "logic"), "-")}
	}
	if len(verb) == 1 {
		return []string{strings.Join(slices.Concat(verb, subject), "-")}
	}
	return []string{strings.Join(verb, "-"), strings.Join(slices.Concat(subject, verb), "-")}
}
