package android

import (
	"strings"

	"mig/inventory"
	"mig/inventory/syntax"
)

// mentionsByRef marks the words that stand for going to a page: its class, or its route's key.
func (m *marker) mentionsByRef() {
	for _, r := range m.refs {
		if r.how == parameter {
			continue
		}
		if r.to.leads != nil && (r.how == constructed || r.how == valued || r.how == called || m.label(r.at) == "startDestination") {
			m.mention(r.at, r.to.leads...)
		}
		if u := r.to.unit; u != nil && u.page() && m.opens(r) {
			m.mention(r.at, u)
		}
	}
}

func (m *marker) opens(r ref) bool {
	switch r.how {
	case classLiteral:
		if call, ok := m.refAt(m.callee(m.Up(r.at))); ok && r.to.role == fragmentRole && call.to.static && call.to.class() != nil && call.to.class().role == activityRole {
			return false // it tells another activity which tab to show
		}
		if m.Word(m.callee(m.Up(r.at))) == "ComponentName" { // also used to switch a component on or to leave it out of a chooser
			before := m.Text(span(max(m.Up(r.at)-8, 0), m.Up(r.at)))
			return contains(before, "setComponent(", "component =", "make")
		}
		return !m.onlyNames(r.at)
	case typeArgument:
		name := strings.ToLower(m.Word(m.nameStart(r.at) - 2))
		return contains(name, "start", "open", "launch", "intent", "go", "jump", "nav", "add", "replace", "show", "new", "create", "push", "activity", "skip") &&
			!contains(name, "find", "finish", "get", "require", "callback", "parent")
	case valued:
		return r.to.unit.Kind == inventory.Compose
	}
	return r.how == constructed || !r.to.IsType()
}

// onlyNames reports whether a class literal is there for a log tag or the like.
func (f *file) onlyNames(word int) bool {
	member := f.Word(f.NameEnd(word + 2))
	if member == "class" || member == "java" || member == "newInstance" || member == "getConstructor" || member == "getDeclaredConstructor" {
		return contains(f.Word(f.callee(f.Up(word))), "Log", "log", "isAssignableFrom", "synchronized")
	}
	context := f.Word(f.callee(f.Up(word))) + f.Word(f.nameStart(word)-2)
	return !contains(context, "instantiate", "lassName", "ComponentName", "ragment") || strings.Contains(context, "ByTag")
}

// label is the name of the argument that the dotted name at a word starts.
func (f *file) label(word int) string {
	if start := f.nameStart(word); f.Kind(start-1) == '=' {
		return f.Word(start - 2)
	}
	return ""
}

// compares reports whether a page is named only to be compared, closed or gone back to.
func (f *file) compares(word int) bool {
	start, end := f.nameStart(word), word+1
	for f.Kind(end) == '.' || f.Kind(end) == syntax.ScopeToken {
		if hasPrefix(f.Word(end+1), "equals", "isInstance", "isAssignable") {
			return true
		}
		end += 2
	}
	after := end
	for f.Kind(after) == ',' && f.Kind(f.Up(word)) == '{' {
		after = f.NameEnd(after+1) + 1
	}
	if f.Kind(start-1) == syntax.EqualsToken || f.Kind(end) == syntax.EqualsToken || f.Kind(after) == syntax.ArrowToken || f.Word(start-1) == "case" {
		return true
	}
	call, label := f.Word(f.callee(f.Up(word))), strings.ToLower(f.label(word))
	if f.Kind(f.Up(word)) != '(' {
		return false
	}
	return hasPrefix(call, "pop", "finish", "equals", "contains", "has", "is", "remove", "find", "startsWith", "getBackStack", "setPopUpTo", "addToBackStack", "setComponentEnabled") ||
		contains(call, "BackTo", "backTo") || contains(label, "current", "pop", "from", "close")
}

func (m *marker) mention(at int, pages ...*unit) {
	if m.compares(at) {
		return
	}
	for _, page := range pages {
		m.marks = append(m.marks, mark{at: at, kind: mentionMark, page: page, code: m.handedDown(at)})
	}
}

// handedDown returns the arguments around a token if they go to a function that
// registers pages. Those pages run them; the code that passes them does not.
func (f *file) handedDown(at int) syntax.Span {
	for bracket := f.Up(at); bracket != 0; bracket = f.Up(bracket) {
		r, ok := f.refAt(f.callee(bracket))
		if ok && f.Kind(bracket) == '(' && r.to.Kind == syntax.FunctionDecl && !r.to.composable && len(within(r.to.file.holes, r.to.Body)) > 0 {
			return f.Inside(bracket)
		}
	}
	return syntax.Span{}
}

func navigates(call string) bool {
	call = strings.ToLower(call)
	return contains(call, "navigat", "rout", "push", "goto", "jump") || call == "build" || call == "withkey" || call == "intent" || call == "setaction" || call == "go"
}

// routeLiteral marks a route that is written out.
func (m *marker) routeLiteral(i int) {
	route := routeStem(m.template(i, 0))
	if len(m.routes) == 0 && !strings.Contains(route, ".") {
		return
	}
	word := m.callee(m.Up(i))
	expected := m.Kind(m.Up(i)) == '(' && (navigates(m.Word(word)) || m.Kind(word-1) == '.' && i == m.Up(i)+1 && navigates(m.Word(word-2))) || m.label(i) == "startDestination" || m.label(i) == "route"
	for expected && m.routes[route] == nil && strings.LastIndexByte(route, '/') > 0 {
		route = route[:strings.LastIndexByte(route, '/')]
	}
	if expected || distinctive(route) {
		m.mention(i, m.routes[route]...)
	}
	if strings.Count(route, ".") > 1 && m.routes[route] == nil {
		if class := m.class(route); class != nil && class.unit != nil && class.unit.page() {
			m.mention(i, class.unit)
		}
	}
}

// graphID marks an id of a navigation graph. A destination's own id leads there only in a call that navigates.
func (m *marker) graphID(i int, id string) {
	actions := m.actions[id]
	for _, a := range actions {
		if !m.compares(i) && (a.action || navigates(m.Word(m.callee(m.Up(i))))) {
			found := mark{at: i, kind: mentionMark, page: a.to, strong: true}
			if len(actions) > 1 {
				found.only = a.from
			}
			m.marks = append(m.marks, found)
		}
	}
}
