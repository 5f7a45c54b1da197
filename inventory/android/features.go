package android

import (
	"slices"
	"strings"
	"unicode"

	"mig/inventory"
	"mig/inventory/syntax"
)

// A need is a function that a unit's handler calls, and that goes on to change
// stored data, call a server or ask for a permission.
type need struct{ function, self *symbol }

// needsOf notes, for each such end that a handler reaches, the first function
// outside the user interface on the way there, or else the one that it is in.
func (d *describer) needsOf(w *walk) {
	for i := range w.steps {
		s := &w.steps[i]
		if s.sheet != nil || !slices.ContainsFunc(within(s.marks, s.code), mark.acts) {
			continue
		}
		var found need
		// A property's first value was worked out long before, unless it is the key that is written.
		stops := func(s *step) bool {
			return s.reads() || s != &w.steps[i] && s.distance > 0 && s.in != nil && s.in.Kind == syntax.PropertyDecl
		}
		at := i
		for ; at >= 0 && !stops(&w.steps[at]); at = w.steps[at].from {
			if s := &w.steps[at]; s.function() && (found.function == nil || s.distance > w.steps[0].distance && (s.self == nil || !s.self.role.draws())) {
				found = need{s.in, s.self}
			}
		}
		if at < 0 && found.function != nil && !isHandler(found.function) {
			d.unit.needs = appendNew(d.unit.needs, found)
		}
	}
}

func (m mark) acts() bool { return m.sink() && m.strong }

func (s *step) function() bool {
	return s.sheet == nil && s.in != nil && s.in.Kind == syntax.FunctionDecl && s.code == s.in.Span && !s.in.composable
}

// reads reports whether a step only fetches what a page shows, which the page's own contract covers.
// A constructor counts too: what it sets up is no effect of the gesture.
func (s *step) reads() bool {
	if s.from < 0 || s.sheet != nil || s.in == nil {
		return false
	}
	if s.in.Kind == syntax.InitDecl || s.in.IsType() {
		return true
	}
	switch name := strings.TrimPrefix(s.in.Name, "on"); firstWord(name) {
	case "get", "fetch", "query", "find", "read":
		return s.function() && s.distance <= textReach && !contains(name, "Code", "Captcha", "Sms") // those have one sent
	case "load", "reload", "refresh", "retry", "is", "has", "init":
		return s.function()
	}
	return s.function() && strings.HasSuffix(s.in.Name, "Load")
}

func firstWord(name string) string {
	end := strings.IndexFunc(name[min(1, len(name)):], unicode.IsUpper)
	if end < 0 {
		return strings.ToLower(name)
	}
	return strings.ToLower(name[:end+1])
}

// isHandler reports whether a function is a page's own listener or shows something, and so is no logic behind one.
func isHandler(function *symbol) bool {
	class := function.class()
	return strings.HasPrefix(function.Name, "show") || class != nil && class.role.draws() && strings.HasPrefix(function.Name, "on")
}

// subject is the declaration that a need is one feature with others by: the first
// of its overloads, as the highest type declares it, or for a class of settings the class.
func (n need) subject() need {
	class := n.function.parent
	switch {
	case class == nil:
		return need{function: n.function.overloads()[0]}
	case n.self != nil && n.self.role == modelRole:
		return need{n.function.overloads()[0], n.self}
	case hasPrefix(n.function.Name, "set", "save", "put") && contains(class.class().Name, "Pref", "Settings", "Config", "Credentials") && !class.class().role.draws():
		return need{class.class(), nil}
	}
	for _, ancestor := range class.lineage {
		if ancestor.members[n.function.Name] != nil && !ancestor.role.draws() {
			class = ancestor
		}
	}
	return need{class.members[n.function.Name][0], class}
}

func (s *scan) findFeatures() (features []*unit) {
	known := map[need]*unit{}
	for _, u := range s.units {
		for _, n := range u.needs {
			subject := n.subject()
			if known[subject] == nil {
				feature := newUnit(inventory.Logic, subject.function)
				if feature.self = subject.self; subject.self != nil {
					feature.Symbol = subject.self.class().Name + "." + subject.function.Name
				}
				known[subject], features = feature, append(features, feature)
			}
			feature := known[subject]
			feature.entries, u.uses = appendNew(feature.entries, n), appendNew(u.uses, feature)
		}
	}
	return features
}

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
	if u.symbol.IsType() {
		return []string{strings.Join(verb, "-")}
	}
	if len(verb) > 1 && (verb[0] == "on" || verb[0] == "handle") {
		verb = verb[1:]
	}
	if last := verb[max(0, len(verb)-1):]; len(verb) > 1 && (last[0] == "click" || last[0] == "clicked") {
		verb = verb[:len(verb)-1]
	}
	var subject []string
	if u.self != nil {
		subject = inventory.Words(u.self.class().Name)
		roles := strings.Fields("view model manager repository helper util utils impl default presenter controller use case activity fragment dao")
		subject = slices.DeleteFunc(subject, func(word string) bool { return slices.Contains(roles, word) || slices.Contains(verb, word) })
	}
	if u.symbol.Name == "invoke" || u.symbol.Name == "execute" || u.symbol.Name == "event" {
		return []string{strings.Join(append(subject, "logic"), "-")}
	}
	if len(verb) == 1 {
		id := strings.Join(slices.Concat(verb, subject), "-")
		return []string{id, id + "-logic"}
	}
	return []string{strings.Join(verb, "-"), strings.Join(slices.Concat(subject, verb), "-")}
}
