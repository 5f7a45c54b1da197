package android

import (
	"cmp"
	"slices"
	"strings"

	"mig/inventory"
	"mig/inventory/res"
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
		if f.Kind(i) == '{' {
			i = f.Mate(i)
		} else if f.Word(i) == "id" && f.Kind(i-1) == '.' && f.Kind(i+1) == '.' && capitalised(f.Word(i-2)) {
			return f.Word(i + 2)
		} else if f.Word(i) == "findPreference" {
			key, _ := f.stringOf(f.arguments(i))
			return key
		}
	}
	for i := code.From; i < code.To; i = f.Next(i) {
		if word := f.Word(i); word != "" && f.Kind(i+1) != '(' && f.Kind(i+1) != '{' && word != "root" && word != "this" && word != "it" {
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

// A handler is code that a gesture runs, as one unit has it.
type handler struct {
	kind     inventory.FactKind
	id, text string // of its element, where known
	view     string // the variable that it is set on, where that is all that is known
	callback string
	place    place
	// It runs code in a step of the unit's walk or, from a layout, calls methods.
	step    int
	code    syntax.Span
	methods []ref
}

type place struct {
	file string
	line int
}

func (f *file) place(token int) place { return place{f.path, f.Line(token)} }

// tap reports whether a plain tap on the element runs the handler. One for a list's
// items, or for some part of a custom view, takes more than the element's id.
func (h handler) tap() bool {
	switch h.callback {
	case "setOnClickListener", "onClick", "setOnPreferenceClickListener", "onPreferenceClickListener", "":
		return h.kind == inventory.Click
	}
	return h.kind == inventory.Click && !contains(h.callback, "Item", "Listener", "Button", "Change") || contains(h.callback, "SingleClick", "DebouncedClick", "SafeClick", "SafeOnClick")
}

// handlerAt works out the element that a handler's mark is on.
func (d *describer) handlerAt(index int, m mark) (handler, bool) {
	s := &d.walk.steps[index]
	f := s.file
	h := handler{kind: m.kind, callback: m.value, place: f.place(m.at), step: index, code: m.code}
	if m.name != "" {
		h.id = d.element(f, m.name)
		h.text = d.labels[h.id]
		switch {
		case h.id != "" && !h.tap() && !hasPrefix(m.value, "setOnItem", "setOnLong", "setOnChecked", "setOnPreference", "onPreference"):
			h.id, h.text = "", "" // one of a custom view's many listeners
		case h.id != "":
		case m.value != "":
			h.view = m.name
		case contains(s.in.Name, "Click", "Menu", "ItemSelected"):
			h.view = m.name
		default:
			return h, false // a branch on an id that is no element
		}
		return h, true
	}
	word := f.callee(f.Up(m.at))
	switch {
	case strings.HasPrefix(m.value, "set"): // a dialog's button
		h.text = d.textIn(f, f.argument(f.arguments(m.at)), syntax.Span{})
	case f.Kind(f.Up(m.at)) == '(' && word != 0:
		if !capitalised(f.Word(word)) && f.Kind(f.Up(word)) == '(' { // in a modifier
			word = f.callee(f.Up(word))
		}
		// Of a composable with several callbacks, only the plain click is on what its text names.
		if strings.HasPrefix(m.value, "on") && m.value != "onClick" && m.value != "onLongClick" && m.value != "onCheckedChange" {
			break
		}
		whole := span(word, f.callEnd(word))
		for _, tag := range within(f.marks, f.arguments(word)) {
			if tag.kind == inventory.Element && f.Up(tag.at) == f.SkipTypeArguments(word+1) {
				h.id = tag.name
			}
		}
		h.text = d.textIn(f, whole, m.code)
	}
	return h, true
}

// element finds the id that a variable or a binding's field stands for.
func (d *describer) element(f *file, name string) string {
	for _, key := range [...]alias{{f, name}, {nil, name}} {
		if id := d.ids[squash(d.aliases[key])]; id != "" {
			return id
		}
	}
	return cmp.Or(d.ids[squash(name)], d.ids[squash(strings.TrimPrefix(name, "m"))])
}

type alias struct {
	file *file // nil stands for any, as a base class may use what its heir assigns
	name string
}

// textIn is the first text for the user in some code, outside the handler itself.
func (d *describer) textIn(f *file, code, handler syntax.Span) string {
	marks := slices.DeleteFunc(slices.Clone(within(f.marks, code)), func(m mark) bool {
		described := f.label(m.at) == "contentDescription" || f.label(f.callee(f.Up(m.at))) == "contentDescription"
		return handler.Has(m.at) || described || m.kind != inventory.Text && (m.kind != resourceMark || m.value != "string")
	})
	switch {
	case len(marks) == 0 || len(marks) > 2: // with more than a title and a subtitle it is a container
		return ""
	case marks[0].kind == inventory.Text:
		return marks[0].name
	}
	if value := d.table.Value(res.Ref{Type: "string", Name: marks[0].name}, res.Config{}); value != nil {
		text, _ := d.table.Resolve("@string/"+value.Name, res.Scope{})
		return text
	}
	return ""
}
