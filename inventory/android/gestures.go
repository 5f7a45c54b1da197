package android

import (
	"cmp"
	"slices"
	"strings"

	"mig/inventory"
	"mig/inventory/res"
	"mig/inventory/syntax"
)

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
	return h.kind == inventory.Click && !contains(h.callback, "set", "Item", "Listener", "Change") || contains(h.callback, "SingleClick", "DebouncedClick", "SafeClick", "SafeOnClick")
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
	case strings.HasSuffix(m.value, "Button"): // of a dialog
		h.text = d.textIn(f, f.argument(f.arguments(m.at)), syntax.Span{})
	case strings.HasPrefix(m.value, "set"):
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
	var taps []link
	for i, h := range d.handlers {
		// One that is handed down to an element is stood for by that element's handler.
		if d.needsOf(walks[i]); h.kind == callbackMark || passed[passage{d.walk.steps[h.step].file, h.code}] {
			continue
		}
		action := walks[i].action()
		d.note(h.kind, cmp.Or(h.id, h.text, h.view, handlerName(h.callback, action)), action, h.place)
		if l, ok := d.purpose(walks[i]); ok && h.tap() {
			l.id, l.text = h.id, h.text
			taps = append(taps, l)
		}
	}
	// What a handler opens at once is a better tap than what it opens after more code.
	slices.SortStableFunc(taps, func(a, b link) int { return a.depth - b.depth })
	for _, l := range taps {
		d.link(l)
	}
}

// purpose is the one page that a handler is there to open. A drafted scenario
// taps its element, so where that is in doubt there is none.
func (d *describer) purpose(w *walk) (nearest link, ok bool) {
	const deepest = 3
	links := slices.DeleteFunc(d.linksOf(w), func(l link) bool {
		return l.incidental || l.depth > deepest || !slices.ContainsFunc(d.unit.links, l.same)
	})
	if len(links) == 0 {
		return nearest, false
	}
	nearest = slices.MinFunc(links, func(a, b link) int { return a.depth - b.depth })
	return nearest, !slices.ContainsFunc(links, func(l link) bool { return l.depth == nearest.depth && l.to != nearest.to })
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
