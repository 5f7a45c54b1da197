package android

import (
	"cmp"
	"slices"
	"strings"

	"mig/inventory"
	"mig/inventory/res"
	"mig/inventory/syntax"
)

func routeAnnotations() []string {
	return []string{"Route", "Router", "RouterUri", "RouterAnno", "RouterPage", "DeepLink"}
}

// routeStem is the part of a route before its arguments.
func routeStem(route string) string {
	if end := strings.IndexAny(route, "{?"); end >= 0 {
		route = route[:end]
	}
	return strings.TrimRight(route, "/")
}

// distinctive reports whether a route is unlikely to be some other string by chance.
func distinctive(stem string) bool { return strings.ContainsAny(stem, "/.") }

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// register notes the string, constant, object or class that a page is reached by.
func (s *scan) register(u *unit, f *file, key syntax.Span) {
	route, isString := f.stringOf(key)
	if isString {
		u.Routes = appendNew(u.Routes, route)
		for _, part := range strings.Split(route, "{")[1:] {
			if name, _, _ := strings.Cut(part, "}"); name != "" {
				u.note(inventory.Argument, name, "", f.path, f.Line(key.From))
			}
		}
	}
	last := f.NameEnd(key.From)
	r, ok := f.refAt(last)
	if f.Kind(key.From) != syntax.WordToken || last != key.To-1 {
		return
	}
	if !ok || !r.to.static {
		r, ok = f.refAt(last - 2) // Screen.Home.route
	}
	if !ok || r.how == parameter || !r.to.static {
		return
	}
	if r.to.leads = appendNew(r.to.leads, u); r.to.IsType() && !isString {
		u.Routes, u.Aliases = appendNew(u.Routes, r.to.title()), append(u.Aliases, r.to.title())
		for _, param := range r.to.Params {
			u.note(inventory.Argument, param.Name, r.to.file.Text(param.Type), r.to.file.path, r.to.file.Line(param.Type.From))
		}
	}
}

func (s *scan) findRoutes() {
	for _, u := range s.units {
		if u.symbol == nil || !u.page() {
			continue
		}
		if a, ok := u.symbol.Annotation(routeAnnotations()...); ok {
			s.register(u, u.symbol.file, u.symbol.file.argument(a.Args, "path", "value", "hostAndPath"))
		}
	}
	for _, f := range s.files {
		s.findRegistrations(f)
	}
	s.readGraphs()
	for _, u := range s.units {
		for _, route := range u.Routes {
			if stem := routeStem(route); stem != "" {
				s.routes[stem] = appendNew(s.routes[stem], u)
			}
		}
	}
	// Modules that cannot see each other's constants repeat them.
	for _, constant := range s.symbols {
		if f := constant.file; constant.Kind == syntax.PropertyDecl && constant.static && constant.leads == nil && len(s.routes) > 0 {
			if route, ok := f.stringOf(constant.Body); ok && distinctive(routeStem(route)) {
				constant.leads = s.routes[routeStem(route)]
			}
		}
	}
}

// findRegistrations finds tables that are filled at run time: register(PATH, X.class),
// PATH to X::class, and add(X.class, R.xml.x), which gives a page its layout.
func (s *scan) findRegistrations(f *file) {
	for _, r := range f.refs {
		page := r.to.unit
		if r.how != classLiteral || page == nil || !page.page() {
			continue
		}
		var key, whole syntax.Span
		start, word := f.nameStart(r.at), f.callee(f.Up(r.at))
		name, inCall := strings.ToLower(f.Word(word)), f.Kind(f.Up(r.at)) == '(' && word != 0
		if f.Word(start-1) == "to" {
			key = span(f.nameStart(start-2), start-1)
			whole = span(key.From, f.StatementEnd(start))
		} else if inCall && (name == "put" || name == "map" || name == "add" || contains(name, "regist", "addrout", "putrout", "addpage")) {
			key, whole = f.argument(f.arguments(word)), span(f.nameStart(word), f.callEnd(word))
		}
		if route, ok := f.stringOf(key); ok && name != "add" && (distinctive(route) || f.Word(start-1) != "to") {
			s.register(page, f, key)
			f.addHole(whole, page)
		} else if contains(f.Text(whole), "R.xml.", "R.layout.") {
			f.addHole(whole, page)
			page.entrances = append(page.entrances, passage{f, f.arguments(word)})
		}
	}
}

// A navAction is an id of a navigation graph, and the page that it leads to.
type navAction struct {
	from, to *unit // from is nil for a global action and for a destination's own id
	action   bool
}

func idOf(e *res.Element, attribute string) string {
	ref, _ := res.ParseRef(e.Attr(attribute))
	return ref.Name
}

func (s *scan) readGraphs() {
	s.actions, s.graphs = map[string][]navAction{}, map[string]*unit{}
	pages, starts := map[string]*unit{}, map[string]string{}
	var roots []declaration
	for _, ref := range s.table.Refs() {
		if file, _ := s.table.File(ref, res.Config{}); ref.Type == "navigation" && s.table.XML(file.Path) != nil {
			root := s.table.XML(file.Path)
			roots, starts["@"+ref.Name] = append(roots, declaration{file.Path, root}), idOf(root, "app:startDestination")
		}
	}
	for _, root := range roots {
		for e := range root.element.All() {
			id := idOf(e, "android:id")
			if e.Name == "navigation" {
				starts[id] = idOf(e, "app:startDestination")
			} else if class := s.class(e.Attr("android:name")); class != nil && class.unit != nil {
				pages[id] = class.unit
				class.unit.declareDestination(root.path, e)
			}
		}
	}
	find := func(id string) *unit {
		for range len(starts) {
			id = cmp.Or(starts[id], id)
		}
		return pages[id]
	}
	for _, root := range roots {
		for e := range root.element.All() {
			id := idOf(e, "android:id")
			if to := find(id); to != nil {
				s.actions[id] = appendNew(s.actions[id], navAction{to: to})
			}
			for _, action := range e.Named("action") {
				if to := find(idOf(action, "app:destination")); to != nil {
					key := idOf(action, "android:id")
					s.actions[key] = appendNew(s.actions[key], navAction{pages[id], to, true})
					s.actions[squash(key)] = s.actions[key] // as Safe Args spells it
				}
			}
		}
	}
	for name := range starts {
		if graph, ok := strings.CutPrefix(name, "@"); ok {
			s.graphs[graph] = find(name)
		}
	}
}

func (u *unit) declareDestination(path string, e *res.Element) {
	u.declared = append(u.declared, declaration{path, e})
	for _, argument := range e.Named("argument") {
		u.note(inventory.Argument, argument.Attr("android:name"), argument.Attr("app:argType"), path, argument.Line)
	}
	for _, link := range e.Named("deepLink") {
		if uri := link.Attr("app:uri"); uri != "" {
			u.note(inventory.DeepLink, uri, "", path, link.Line)
			u.Routes = appendNew(u.Routes, uri)
		}
	}
}
