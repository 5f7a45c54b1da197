package android

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"mig/inventory"
	"mig/inventory/res"
)

// A sheet is what a layout, menu, preference screen or graph gives to any unit that uses it.
type sheet struct {
	path     string
	facts    []inventory.Fact
	labels   map[string]string // the text of each id that has one
	includes []res.Ref
	calls    []ref // its custom views, and the members that its binding expressions use
	handlers []handler
	links    []link
}

type sheetKey struct {
	ref   res.Ref
	theme string
}

func hasSheet(kind string) bool {
	return kind == "layout" || kind == "menu" || kind == "xml" || kind == "navigation"
}

// sheet returns nil for a resource that the project lacks.
func (s *scan) sheet(ref res.Ref, theme string) *sheet {
	read, ok := s.sheets.Load(sheetKey{ref, theme})
	if !ok {
		read, _ = s.sheets.LoadOrStore(sheetKey{ref, theme}, sync.OnceValue(func() *sheet { return s.readSheet(ref, theme) }))
	}
	return read.(func() *sheet)()
}

type sheetReader struct {
	*scan
	*sheet
	scope     res.Scope
	variables map[string]*symbol
}

func (s *scan) readSheet(ref res.Ref, theme string) *sheet {
	file, ok := s.table.File(ref, res.Config{})
	if !ok {
		return nil
	}
	r := sheetReader{s, &sheet{path: file.Path, labels: map[string]string{}}, res.Scope{Theme: theme}, map[string]*symbol{}}
	root := s.table.XML(file.Path)
	switch {
	case root == nil:
		r.note(inventory.Unresolved, ref.String(), "a file that could not be read", 1)
		return r.sheet
	case ref.Type == "navigation":
		if start := s.graphs[ref.Name]; start != nil {
			r.links = []link{{to: start, kind: inventory.Hosts, place: place{file.Path, root.Line}}}
		}
		return r.sheet
	case ref.Type == "layout":
		r.note(inventory.Layout, ref.Name, file.Path, root.Line)
	}
	for e := range root.All() {
		switch e.Name {
		case "variable":
			r.variables[e.Attr("name")] = s.class(e.Attr("type"))
		case "import", "data", "layout":
		default:
			r.element(ref.Type, e)
		}
	}
	return r.sheet
}

func (r *sheetReader) note(kind inventory.FactKind, name, value string, line int) {
	r.facts = append(r.facts, inventory.Fact{Kind: kind, Name: name, Value: value, File: r.path, Line: line})
}

// either reads an attribute that the platform and AndroidX both define.
func either(e *res.Element, name string) string {
	return cmp.Or(e.Attr("android:"+name), e.Attr("app:"+name))
}

func (r *sheetReader) text(value string) string {
	if text, ok := r.table.Resolve(value, r.scope); ok && !hasPrefix(value, "@{", "@={") {
		return text
	}
	return ""
}

func (r *sheetReader) element(kind string, e *res.Element) {
	id, here := idOf(e, "android:id"), place{r.path, e.Line}
	label := r.text(cmp.Or(e.Attr("android:text"), either(e, "title")))
	widget := e.Name[strings.LastIndexByte(e.Name, '.')+1:]
	switch key := r.text(either(e, "key")); {
	case kind == "menu" && id != "" && e.Name == "item":
		r.note(inventory.Menu, id, label, e.Line)
		for _, a := range r.actions[id] {
			r.links = append(r.links, link{to: a.to, kind: inventory.Opens, id: id, text: label, place: here})
		}
	case kind == "xml" && key != "":
		id = key
		r.note(inventory.Preference, key, label, e.Line)
	case kind == "layout" && id != "":
		r.note(inventory.Element, id, widget, e.Line)
		r.facts[len(r.facts)-1].Style = r.style(e)
		if state := stateOf(camel(id)); state != "" {
			r.note(inventory.State, state, id, e.Line)
		}
	}
	if id != "" {
		r.labels[id] = label
	}
	if strings.HasSuffix(widget, "WebView") {
		r.note(inventory.WebView, cmp.Or(id, widget), "", e.Line)
	}
	if e.Attr("android:enabled") == "false" {
		r.note(inventory.State, "disabled", cmp.Or(id, widget), e.Line)
	}
	for _, class := range slices.Concat(r.classesIn(e), r.intentTargets(e)) {
		switch u := class.unit; {
		case u == nil || !u.page():
			r.calls = append(r.calls, ref{to: class, how: constructed})
		case kind == "layout":
			r.links = append(r.links, link{to: u, kind: inventory.Hosts, place: here})
		case e.Name != "intent":
			r.links = append(r.links, link{to: u, kind: inventory.Opens, text: label, place: here})
		}
	}
	for _, attr := range e.Attrs {
		if !strings.HasPrefix(attr.Name, "tools:") {
			r.attribute(e, attr, handler{id: id, text: label, place: here})
		}
	}
	if e.Attr("style") != "" || e.Attr("android:textAppearance") != "" {
		for _, value := range r.attributes(e) {
			r.resource(value, e.Line)
		}
	}
}

func (r *sheetReader) intentTargets(preference *res.Element) []*symbol {
	if intent := preference.Child("intent"); intent != nil {
		return r.classesIn(intent)
	}
	return nil
}

func camel(id string) (name string) {
	for _, word := range inventory.Words(id) {
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	return name
}

func (r *sheetReader) attribute(e *res.Element, attr res.Attr, h handler) {
	name := attr.Name[strings.IndexByte(attr.Name, ':')+1:]
	h.kind, h.callback = gesture(name), name
	switch {
	case hasPrefix(attr.Value, "@{", "@={"):
		h.methods = r.expression(attr.Value, e.Line)
		if r.calls = append(r.calls, h.methods...); h.kind != "" && !strings.HasSuffix(name, "able") {
			r.handlers = append(r.handlers, h)
		}
	case name == "onClick":
		h.callback = attr.Value // a method of the page
		r.handlers = append(r.handlers, h)
	case hasPrefix(attr.Value, "@", "?", "#"):
		r.resource(attr.Value, e.Line)
	case (name == "text" || name == "hint" || name == "title" || name == "summary") && strings.ContainsFunc(attr.Value, unicode.IsLetter):
		r.note(inventory.Text, res.Unescape(attr.Value), "", e.Line)
	}
}

// expressionWords splits a data-binding expression into dotted names and resource references.
func expressionWords(text string) []string {
	return strings.FieldsFunc(strings.ReplaceAll(text, "::", "."), func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("_.@/", c)
	})
}

func (r *sheetReader) expression(text string, line int) (members []ref) {
	for _, word := range expressionWords(text) {
		path := strings.Split(word, ".")
		if r.resource(word, line); len(path) < 2 || r.variables[path[0]] == nil {
			continue
		}
		class := r.variables[path[0]]
		for _, member := range slices.Concat(class.member(path[1]), class.member(accessorTwin(path[1]))) {
			members = append(members, ref{to: member, on: class, how: called})
		}
	}
	return members
}

func (r *sheetReader) resource(value string, line int) {
	if strings.HasPrefix(value, "?") {
		value, _, _ = r.table.Follow(value, r.scope)
	}
	if color, ok := res.ParseColor(value); ok {
		r.note(inventory.Color, color.String(), color.String(), line)
	}
	ref, ok := res.ParseRef(value)
	if ok && hasSheet(ref.Type) {
		r.includes = append(r.includes, ref)
	} else if fact, found := r.resourceFact(ref, r.scope); ok && found {
		r.note(fact.Kind, fact.Name, fact.Value, line)
	}
}

// resourceFact describes a string, colour, dimension or image of the project.
func (s *scan) resourceFact(ref res.Ref, scope res.Scope) (inventory.Fact, bool) {
	fact := inventory.Fact{Name: ref.Name}
	switch ref.Type {
	case "string", "plurals", "array":
		fact.Kind = inventory.String
	case "color":
		fact.Kind = inventory.Color
	case "dimen":
		fact.Kind = inventory.Dimension
	case "drawable", "mipmap":
		fact.Kind = inventory.Image
	default:
		return fact, false
	}
	if file, ok := s.table.File(ref, res.Config{}); ok {
		fact.Value = file.Path
		return fact, true
	}
	value := s.table.Value(ref, res.Config{})
	if value == nil {
		return fact, false
	}
	if items := value.Element.Children; ref.Type == "plurals" && len(items) > 0 {
		fact.Value = value.Text(items[len(items)-1])
	} else if ref.Type != "array" {
		fact.Value = s.resolved("@"+ref.Type+"/"+ref.Name, scope)
	}
	return fact, true
}

func (s *scan) resolved(value string, scope res.Scope) string {
	text, _ := s.table.Resolve(value, scope)
	if color, ok := res.ParseColor(text); ok && !strings.HasPrefix(value, "@string/") {
		return color.String()
	}
	return text
}

// styled lists the attributes that decide how an element looks.
func styled() []string {
	return []string{"android:layout_width", "android:layout_height", "android:layout_weight", "android:layout_margin", "android:layout_marginStart",
		"android:layout_marginLeft", "android:layout_marginTop", "android:layout_marginEnd", "android:layout_marginRight", "android:layout_marginBottom",
		"android:layout_marginHorizontal", "android:layout_marginVertical", "android:padding", "android:paddingStart", "android:paddingLeft", "android:paddingTop",
		"android:paddingEnd", "android:paddingRight", "android:paddingBottom", "android:paddingHorizontal", "android:paddingVertical",
		"android:orientation", "android:gravity", "android:visibility", "android:background", "android:backgroundTint", "app:backgroundTint", "android:elevation",
		"android:text", "android:hint", "android:textColor", "android:textColorHint", "android:textSize", "android:textStyle", "android:fontFamily",
		"android:maxLines", "android:ellipsize", "android:inputType", "android:src", "app:srcCompat", "app:tint", "android:scaleType", "app:cornerRadius", "app:cardCornerRadius"}
}

type styleKey struct{ style, appearance, theme string }

// attributes returns what each styled attribute of an element is set to, on it or by its style.
func (r *sheetReader) attributes(e *res.Element) []string {
	key := styleKey{e.Attr("style"), e.Attr("android:textAppearance"), r.scope.Theme}
	inherited, ok := r.styles.Load(key)
	if !ok {
		bare := &res.Element{Attrs: []res.Attr{{Name: "style", Value: key.style}, {Name: "android:textAppearance", Value: key.appearance}}}
		values := styled()
		for i, name := range values {
			values[i] = r.table.Attribute(bare, name, r.scope)
		}
		inherited, _ = r.styles.LoadOrStore(key, values)
	}
	values := styled()
	for i, name := range values {
		values[i] = cmp.Or(e.Attr(name), inherited.([]string)[i])
	}
	return values
}

func (r *sheetReader) style(e *res.Element) (style []inventory.Attribute) {
	names := styled()
	for i, value := range r.attributes(e) {
		if value != "" {
			style = append(style, inventory.Attribute{Name: names[i][strings.IndexByte(names[i], ':')+1:], Value: r.resolved(value, r.scope)})
		}
	}
	return style
}
