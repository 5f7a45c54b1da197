package android

import (
	"cmp"
	"slices"
	"strings"

	"mig/inventory"
	"mig/inventory/res"
	"mig/inventory/syntax"
)

// A unit is an inventory.Unit while it is being worked out.
type unit struct {
	inventory.Unit
	symbol  *symbol // nil for a destination that is written inline, and for native code alone
	self    *symbol // of a feature, the class that its function is called on
	entries []need  // of a feature, the functions that handlers call
	// entrances are the code that registers it, which runs as part of it.
	entrances []passage
	declared  []declaration
	theme     string

	links []link
	ways  []link // each way to a link's page
	uses  []*unit
	holds []*unit // the destinations that it registers
	// strays are pages that it may show, since nothing else is seen to.
	strays []*unit
	// wrappers are the starts of the nested graphs that it is in, whose registrations run around it.
	wrappers []*unit
	needs    []need
}

// A passage is a stretch of code.
type passage struct {
	*file
	code syntax.Span
}

// A declaration is a unit's element in a manifest or a navigation graph.
type declaration struct {
	path    string
	element *res.Element
}

func (u *unit) page() bool {
	switch u.Kind {
	case inventory.Activity, inventory.Fragment, inventory.Compose, inventory.Tab, inventory.Dialog:
		return true
	}
	return false
}

func (s *symbol) isPage() bool { return s.unit != nil && s.unit.page() }

func (u *unit) component() bool { return u.Kind == inventory.View || u.Kind == inventory.Composable }

func (s *scan) add(kind inventory.Kind, symbol *symbol) *unit {
	if symbol.unit == nil {
		symbol.unit = newUnit(kind, symbol)
		s.units = append(s.units, symbol.unit)
		for _, overload := range symbol.overloads() {
			if !symbol.IsType() && overload.Kind == symbol.Kind {
				overload.unit = symbol.unit
			}
		}
	}
	return symbol.unit
}

func newUnit(kind inventory.Kind, symbol *symbol) *unit {
	return &unit{symbol: symbol, Unit: inventory.Unit{Symbol: symbol.Name, Kind: kind, File: symbol.file.path, Line: symbol.line(),
		Module: symbol.file.module.Name, Doc: symbol.doc()}}
}

func (s *scan) findUnits() {
	s.findDeclared()
	s.findClasses()
	s.findComposables()
	s.findNative()
}

// findDeclared makes units of the manifests' components.
func (s *scan) findDeclared() {
	removed := map[string]bool{}
	for _, m := range s.manifests {
		for _, e := range children(m.Root.Child("application")) {
			kind := declaredKind(e)
			if kind == "" {
				continue
			}
			name := m.Class(e.Attr("android:name"))
			if removed[name] = removed[name] || e.Attr("tools:node") == "remove"; removed[name] {
				continue
			}
			class := s.declaredClass(m, cmp.Or(e.Attr("android:targetActivity"), e.Attr("android:name")))
			if class == nil && strings.HasPrefix(name, "androidx.") {
				s.loose = append(s.loose, inventory.Fact{Kind: inventory.API, Name: name, Value: string(kind), File: m.Path, Line: e.Line})
				continue
			} else if class == nil {
				s.loose = append(s.loose, inventory.Fact{Kind: inventory.Unresolved, Name: name, Value: string(kind) + " whose source is not in the project", File: m.Path, Line: e.Line})
				continue
			}
			s.add(kind, class).declare(m, e, class)
		}
	}
}

func children(e *res.Element) []*res.Element {
	if e == nil {
		return nil
	}
	return e.Children
}

func declaredKind(e *res.Element) inventory.Kind {
	switch e.Name {
	case "activity", "activity-alias":
		return inventory.Activity
	case "service":
		return inventory.Service
	case "provider":
		return inventory.Provider
	case "receiver":
		for _, data := range e.Named("meta-data") {
			if data.Attr("android:name") == "android.appwidget.provider" {
				return inventory.Widget
			}
		}
		return inventory.Receiver
	}
	return ""
}

// declaredClass goes by the end of a relative name where a script computes the module's namespace.
func (s *scan) declaredClass(m res.Manifest, name string) *symbol {
	if class := s.class(m.Class(name)); class != nil || strings.IndexByte(name, '.') > 0 && !strings.HasPrefix(name, "${") {
		return class
	}
	name = "." + strings.TrimPrefix(name[strings.IndexByte(name, '}')+1:], ".")
	for _, candidate := range s.declared[name[strings.LastIndexAny(name, ".$")+1:]] {
		if candidate.IsType() && strings.HasSuffix(candidate.fullName(), name) {
			return candidate
		}
	}
	return nil
}

func (u *unit) declare(m res.Manifest, e *res.Element, class *symbol) {
	u.declared = append(u.declared, declaration{m.Path, e})
	u.theme = cmp.Or(u.theme, e.Attr("android:theme"))
	u.Class = cmp.Or(u.Class, class.fullName())
	if e.Attr("android:enabled") == "false" {
		return
	}
	filters := e.Named("intent-filter")
	if exported := e.Attr("android:exported"); exported == "true" || exported == "" && len(filters) > 0 {
		if e.Name == "activity-alias" && !u.Exported {
			u.Class = m.Class(e.Attr("android:name")) // only the alias can be started from outside
		}
		u.Exported = true
	}
	for _, filter := range filters {
		values := func(child, attribute string) (found []string) {
			for _, item := range filter.Named(child) {
				if value := item.Attr("android:" + attribute); value != "" {
					found = append(found, value)
				}
			}
			return found
		}
		actions := values("action", "name")
		u.Entry = u.Entry || u.Kind == inventory.Activity && slices.Contains(actions, "android.intent.action.MAIN") &&
			slices.Contains(values("category", "name"), "android.intent.category.LAUNCHER")
		for _, action := range actions {
			if u.Kind != inventory.Activity {
				u.note(inventory.API, action, intentAction, m.Path, filter.Line)
			} else if !strings.HasPrefix(action, "android.") {
				u.Routes = append(u.Routes, action)
			}
		}
		paths := slices.Concat(values("data", "path"), values("data", "pathPattern"))
		for _, prefix := range values("data", "pathPrefix") {
			paths = append(paths, prefix+"*")
		}
		for _, scheme := range values("data", "scheme") {
			for _, host := range orBlank(values("data", "host")) {
				for _, path := range orBlank(paths) {
					u.note(inventory.DeepLink, scheme+"://"+host+path, "", m.Path, filter.Line)
				}
			}
		}
	}
	if permission := e.Attr("android:permission"); permission != "" {
		u.note(inventory.Permission, permission, "", m.Path, e.Line)
	}
}

func orBlank(list []string) []string {
	if len(list) == 0 {
		return []string{""}
	}
	return list
}

func (u *unit) note(kind inventory.FactKind, name, value, file string, line int) {
	u.Facts = append(u.Facts, inventory.Fact{Kind: kind, Name: name, Value: value, File: file, Line: line})
}

// findClasses makes units of the classes that no manifest has to name.
func (s *scan) findClasses() {
	made := s.instantiated()
	for _, class := range s.symbols {
		if class.Kind != syntax.ClassDecl || class.abstract() {
			continue
		}
		// A base class need not be abstract, but then nothing makes one.
		if base := len(class.heirs) > 0 || slices.Contains(inventory.Words(class.Name), "base"); class.role != plainRole && base && !made[class] {
			continue
		}
		switch class.role {
		case activityRole:
			if s.lacksManifest(class.file) {
				s.add(inventory.Activity, class).Class = class.fullName()
			}
		case fragmentRole:
			if !class.headless() {
				s.add(inventory.Fragment, class)
			}
		case dialogRole:
			if class.Name == "Builder" && class.parent != nil {
				s.add(inventory.Dialog, class).Symbol = class.parent.Name
			} else if !strings.HasPrefix(class.Name, "Base") {
				s.add(inventory.Dialog, class)
			}
		case viewRole:
			s.add(inventory.View, class)
		case workerRole:
			s.add(inventory.Worker, class)
		case plainRole:
			if slices.Contains(class.outside, "BroadcastReceiver") && made[class] {
				s.add(inventory.Receiver, class)
			}
		}
	}
}

// headless reports whether a fragment only keeps state, takes results or holds a graph.
func (s *symbol) headless() bool {
	bare := false
	for _, class := range s.lineage {
		if slices.Contains(class.outside, "NavHostFragment") {
			return true
		}
		if contains(class.file.Text(class.Span), "View", "layout", "Binding", "setContent") || len(class.Params) > 0 {
			return false
		}
		bare = bare || slices.Contains(class.outside, "Fragment")
	}
	return bare && len(s.children) > 0
}

// lacksManifest reports whether a manifest that could declare the file's activities could not be read.
func (s *scan) lacksManifest(f *file) bool {
	manifests := f.module.Manifests
	if s.project.App != nil {
		manifests = slices.Concat(manifests, s.project.App.Manifests)
	}
	return len(manifests) == 0 || slices.ContainsFunc(manifests, func(path string) bool { return s.table.XML(path) == nil })
}

// instantiated returns the classes that code, a route or a resource makes instances of.
func (s *scan) instantiated() map[*symbol]bool {
	made := map[*symbol]bool{}
	for _, f := range s.files {
		for _, r := range f.refs {
			if (r.how == constructed || r.how == classLiteral && !f.onlyNames(r.at)) && !made[r.to] {
				made[r.to] = true
			}
		}
		for _, class := range f.symbols {
			if class.role != plainRole && class.Annotated(routeAnnotations()...) {
				made[class] = true
			}
		}
	}
	for _, ref := range s.table.Refs() {
		if ref.Type != "layout" && ref.Type != "navigation" && ref.Type != "xml" {
			continue
		}
		for _, file := range s.table.Files(ref) {
			for e := range s.table.XML(file.Path).All() {
				for _, class := range s.classesIn(e) {
					made[class] = true
				}
			}
		}
	}
	return made
}

// classesIn returns the project's classes that an element names.
func (s *scan) classesIn(e *res.Element) (classes []*symbol) {
	add := func(name string) {
		if strings.IndexByte(name, '.') > 0 {
			if class := s.class(name); class != nil {
				classes = append(classes, class)
			}
		}
	}
	add(e.Name)
	for _, attr := range e.Attrs {
		if !strings.HasPrefix(attr.Name, "tools:") && !hasPrefix(attr.Value, "@", "?") {
			add(attr.Value)
		}
	}
	return classes
}

// findNative makes a unit of each class that calls into native code, and of native sources that none does.
func (s *scan) findNative() {
	for _, symbol := range s.symbols {
		if symbol.Kind == syntax.FunctionDecl && symbol.Is(syntax.IsNative) {
			owner := cmp.Or(symbol.class(), symbol)
			u := owner.unit
			if u == nil {
				u = s.add(inventory.Native, owner)
			}
			u.note(inventory.API, "jni:"+symbol.title(), "native function", symbol.file.path, symbol.line())
		}
	}
	for _, m := range s.modules {
		if slices.ContainsFunc(s.units, func(u *unit) bool { return u.Kind == inventory.Native && u.Module == m.Name }) {
			continue
		}
		for _, dir := range m.Native {
			if found := s.below(dir); len(found) > 0 {
				name := strings.Join(append(inventory.Words(m.Name), "native"), "_")
				s.units = append(s.units, &unit{Unit: inventory.Unit{Symbol: name, Kind: inventory.Native, File: found[0].Path, Line: 1, Module: m.Name}})
				break
			}
		}
	}
}
