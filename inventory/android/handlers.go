package android

import (
	"strings"

	"mig/inventory"
	"mig/inventory/syntax"
)

// A handler's mark has the view or id that it is set on as its name, and the name
// of its callback as its value.

// gesture says which kind of handler a callback's name stands for, or "".
func gesture(name string) inventory.FactKind {
	switch {
	case contains(name, "LongClick", "LongPress", "longClick"):
		return inventory.LongClick
	case contains(name, "Click", "CheckedChange", "ItemSelected", "PreferenceChange", "onTap") || name == "click":
		return inventory.Click
	}
	return ""
}

// listener marks a call that sets a handler.
func (m *marker) listener(i int, name string) {
	code := span(i+1, m.callEnd(i))
	switch {
	case name == "clickable", name == "combinedClickable", name == "toggleable", name == "selectable", strings.HasSuffix(name, "Clickable") && m.Kind(code.To-1) == '}':
		if m.Kind(code.To-1) == '}' { // otherwise a named argument has it
			m.add(i, inventory.Click, "", name).code = span(m.Mate(code.To-1), code.To)
		}
	case name == "setPositiveButton", name == "setNegativeButton", name == "setNeutralButton", name == "setItems", name == "setSingleChoiceItems":
		if m.Word(code.To-2) != "null" {
			m.add(i, inventory.Click, "", name).code = code
		}
	case gesture(name) == "" || hasSuffix(name, "Clickable", "performClick", "callOnClick") || hasPrefix(name, "get", "is", "perform"):
	case m.Kind(i-1) == syntax.WordToken && !m.Tokens[i].First || !m.Kotlin && m.Kind(code.To) == '{': // a declaration
	case hasPrefix(name, "set", "add") && m.Word(i+2) != "null", m.Kind(code.To-1) == '}':
		m.add(i, gesture(name), m.viewBefore(i), name).code = code
	}
}

// assignment marks onClick = …, and remembers the variables that hold views.
func (m *marker) assignment(i int, name string) {
	inCall := m.Kind(m.Up(i)) == '(' && m.Kind(i-1) != syntax.WordToken
	if kind := gesture(name); kind != "" && (inCall && strings.HasPrefix(name, "on") && !strings.HasSuffix(name, "Label") || m.Kind(i-1) == '.' && strings.HasSuffix(name, "Listener")) {
		code := span(i+2, m.StatementEnd(i+2))
		if m.Word(code.From) != "null" {
			m.add(i, kind, m.viewBefore(i), name).code = code
		}
		return
	}
	if inCall {
		// A callback of any name is a handler if it leads somewhere, as onBack = { … } may.
		if len(name) > 2 && strings.HasPrefix(name, "on") && capitalised(name[2:]) && capitalised(m.Word(m.callee(m.Up(i)))) {
			m.add(i, callbackMark, "", name).code = span(i+2, m.StatementEnd(i+2))
		}
		return
	}
	if !contains(m.Source[m.Tokens[i].End:min(len(m.Source), int(m.Tokens[i].End)+120)], "R.id.", "inding", "findPreference") {
		return
	}
	if view := m.viewIn(span(i+2, m.StatementEnd(i+2))); view != "" {
		m.add(i, aliasMark, name, view)
	}
}

// viewBefore names the view that the method at a word is called on.
func (f *file) viewBefore(word int) string {
	if f.Kind(word-1) == '.' {
		return f.viewIn(span(f.chainStart(word), word-1))
	}
	if block := f.Up(word); f.Kind(block) == '{' {
		switch scope := f.callee(block); f.Word(scope) {
		case "apply", "run":
			return f.viewBefore(scope)
		case "with":
			return f.viewIn(f.arguments(scope))
		}
	}
	return ""
}

// viewIn names the view that an expression yields: by its id or key if that is there, else by its last name.
func (f *file) viewIn(code syntax.Span) (name string) {
	for i := code.From; i < code.To; i++ {
		switch {
		case f.Kind(i) == '{':
			i = f.Mate(i)
		case f.Word(i) == "id" && f.Kind(i-1) == '.' && f.Kind(i+1) == '.' && capitalised(f.Word(i-2)):
			return f.Word(i + 2)
		case f.Word(i) == "findPreference":
			key, _ := f.stringOf(f.arguments(i))
			return key
		}
	}
	for i := code.From; i < code.To; i = f.Next(i) {
		switch word := f.Word(i); {
		case word == "as":
			return name
		case word == "", word == "root", word == "getRoot", word == "this", word == "it", f.Kind(i+1) == '{':
		case f.Kind(i+1) == '(':
			name = "" // a part of that view, whose id is not known here
		default:
			name = word
		}
	}
	return name
}

// idBranch marks the branch that a when, switch or if takes for the id whose R is at i.
func (m *marker) idBranch(i int, id string) {
	start, after := m.nameStart(i), i+5
	for m.Kind(after) == ',' && m.Kind(m.Up(i)) == '{' {
		after = m.NameEnd(after+1) + 1
	}
	var code syntax.Span
	switch condition := m.Up(i); {
	case m.Kind(after) == syntax.ArrowToken:
		code = span(after+1, m.StatementEnd(after+1))
	case m.Word(start-1) == "case":
		for code.From = after + 1; m.Word(code.From) == "case"; {
			code.From = m.NameEnd(code.From+1) + 2
		}
		for code.To = code.From; code.To < m.Mate(condition) && m.Word(code.To) != "case" && m.Word(code.To) != "default"; {
			code.To = m.Next(code.To)
		}
	case m.Word(condition-1) == "if" && (m.Kind(start-1) == syntax.EqualsToken || m.Kind(after) == syntax.EqualsToken) && !strings.Contains(m.Text(m.Inside(condition)), "!="):
		if code = span(m.Next(condition), m.Next(m.Next(condition))); m.Kind(code.From) != '{' {
			code.To = m.StatementEnd(code.From)
		}
	case m.Kind(m.callee(condition)-1) == '@' || m.Kind(m.callee(m.Up(condition))-1) == '@':
		owner := m.symbolAt(i)
		if owner != nil && owner.Annotated("OnClick") {
			code = owner.Body
		} else if owner != nil && owner.Annotated("BindView") {
			m.add(i, aliasMark, owner.Name, id)
		}
	}
	if !code.Empty() {
		m.add(i, inventory.Click, id, "").code = code
	}
}
