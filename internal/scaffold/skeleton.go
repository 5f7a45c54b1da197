package scaffold

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"mig/internal/convert"
	"mig/inventory"
	"mig/inventory/res"
)

// A skeleton is the ArkTS file for one Android unit.
type skeleton struct {
	resources *convert.Conversion
	table     *res.Table
	unit      inventory.Unit
	name      string
	gestures  []inventory.Fact // which every view looks through

	used     []res.Ref       // the resources that the code names
	attached map[string]bool // the keys of the handlers that have found their element
	builders []string        // one for each item layout
	items    []string        // the calls of those
	budget   int             // of views, since includes can multiply
}

func newSkeleton(resources *convert.Conversion, unit inventory.Unit) *skeleton {
	s := &skeleton{resources: resources, table: resources.Table, unit: unit, attached: map[string]bool{}, budget: 5000}
	s.gestures = s.facts(inventory.Click, inventory.LongClick)
	return s
}

func (s *skeleton) facts(kinds ...inventory.FactKind) []inventory.Fact {
	return slices.DeleteFunc(slices.Clone(s.unit.Facts), func(fact inventory.Fact) bool { return !slices.Contains(kinds, fact.Kind) })
}

func (s *skeleton) builderName() string { return s.name + "Builder" }

// destination is a page of the route map.
func (s *skeleton) destination() string {
	root := container("NavDestination()", s.content()).set("hideTitleBar", "true")
	if s.unit.Kind == inventory.Dialog {
		root.set("mode", "NavDestinationMode.DIALOG")
	}
	root.set("onReady", "(context: NavDestinationContext) => {\n  this.stack = context.pathStack;\n  this.params = (context.pathInfo.param ?? this.params) as Record<string, Object>;\n}")
	return fmt.Sprintf("@Builder\nexport function %s() {\n  %s()\n}\n\n", s.builderName(), s.name) +
		s.structure("@Component\nexport struct", root, "private stack: NavPathStack = new NavPathStack();\n@State params: Record<string, Object> = {};")
}

// entryPage is a page of the page list.
func (s *skeleton) entryPage() string {
	return s.structure("@Entry\n@Component\nstruct", s.content(), "@State params: Record<string, Object> = {};\n\n"+
		"aboutToAppear(): void {\n  this.params = (this.getUIContext().getRouter().getParams() ?? this.params) as Record<string, Object>;\n}")
}

func (s *skeleton) component() string {
	return s.structure("@Component\nexport struct", s.content(), "")
}

func (s *skeleton) feature() string { return s.header() + "export class " + s.name + " {\n}\n" }

func (s *skeleton) structure(head string, root *node, fields string) string {
	members := slices.Concat([]string{fields}, s.builders, []string{"build() {\n" + indent(root.String(), 1) + "\n}"})
	members = slices.DeleteFunc(members, func(member string) bool { return member == "" })
	return s.header() + head + " " + s.name + " {\n" + indent(strings.Join(members, "\n\n"), 1) + "\n}\n"
}

// header lists what the scan found and the tree does not show.
func (s *skeleton) header() string {
	lines := []string{marker("port the logic of " + s.unit.Symbol + " (" + s.unit.File + "), and delete each of these markers as its part is done.")}
	for _, group := range []struct {
		kind inventory.FactKind
		lead string
	}{
		{inventory.Argument, "take the arguments"}, {inventory.State, "show the states"}, {inventory.Navigation, "open or host"},
		{inventory.Click, "handle clicks on"}, {inventory.LongClick, "handle long presses on"}, {inventory.Menu, "add the menu items"},
		{inventory.Preference, "add the preferences"}, {inventory.Endpoint, "call"}, {inventory.Storage, "store"}, {inventory.Permission, "request"},
	} {
		var names []string
		for _, fact := range s.facts(group.kind) {
			if !s.attached[fact.Key()] {
				names = append(names, fact.Name)
			}
		}
		for chunk := range slices.Chunk(names, 6) {
			lines = append(lines, marker(group.lead+": "+strings.Join(chunk, ", ")))
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

// content returns a container, as the root of a page must be.
func (s *skeleton) content() *node {
	main, items := s.layouts()
	for _, item := range items {
		method := "row" + pascal(item)
		s.builders = append(s.builders, "@Builder\n"+method+"() {\n"+indent(s.inflate(item).String(), 1)+"\n}")
	}
	// Only now, so that a list inside a row does not show rows of its own.
	for _, item := range items {
		s.items = append(s.items, "this.row"+pascal(item)+"()")
	}
	if preferences := s.facts(inventory.Preference); len(preferences) > 0 && path.Ext(preferences[0].File) == ".xml" {
		return s.preferences(s.table.XML(preferences[0].File))
	}
	if main == "" {
		return s.listing()
	}
	root := s.inflate(main)
	if !root.container {
		root = container("Column()", root).set("width", "'100%'")
	}
	return root
}

func (s *skeleton) layoutRoot(name string) *res.Element {
	file, ok := s.table.File(res.Ref{Type: "layout", Name: name}, res.Config{})
	if !ok {
		return nil
	}
	root := s.table.XML(file.Path)
	if root != nil && root.Name == "layout" { // data binding's wrapper
		if i := slices.IndexFunc(root.Children, func(e *res.Element) bool { return e.Name != "data" }); i >= 0 {
			return root.Children[i]
		}
	}
	return root
}

// layouts tells the unit's own layout from those of its list items, its includes and its dialogs.
func (s *skeleton) layouts() (main string, items []string) {
	for _, adapter := range s.facts(inventory.Adapter) {
		name := strings.TrimSuffix(path.Base(adapter.Value), ".xml")
		if s.layoutRoot(name) != nil && !slices.ContainsFunc(items, func(item string) bool { return pascal(item) == pascal(name) }) {
			items = append(items, name)
		}
	}
	included := map[string]bool{}
	layouts := s.facts(inventory.Layout)
	for _, layout := range layouts {
		for e := range s.layoutRoot(layout.Name).All() {
			ref, _ := res.ParseRef(cmp.Or(e.Attr("layout"), e.Attr("android:layout")))
			included[ref.Name] = included[ref.Name] || ref.Name != layout.Name
		}
	}
	best, symbol := -1, inventory.Words(s.unit.Symbol)
	// Of equal scores, the file that the scan ranks higher wins.
	rank := func(fact inventory.Fact) int {
		return slices.Index(append(slices.Clip(s.unit.Files), fact.File), fact.File)
	}
	slices.SortStableFunc(layouts, func(a, b inventory.Fact) int { return rank(a) - rank(b) })
	for _, layout := range layouts {
		score := 0
		for _, word := range inventory.Words(layout.Name) {
			if slices.Contains(symbol, word) {
				score++
			}
		}
		isCompose := s.unit.Kind == inventory.Compose || s.unit.Kind == inventory.Composable
		if score > best && !isCompose && !included[layout.Name] && !slices.Contains(items, layout.Name) && s.layoutRoot(layout.Name) != nil {
			main, best = layout.Name, score
		}
	}
	return main, items
}

// expression returns the $r of a converted resource, or "".
func (s *skeleton) expression(ref res.Ref) string {
	expression := s.resources.Expression(ref)
	if expression != "" {
		s.used = append(s.used, ref)
	}
	return expression
}

// handlers adds those that the scan found under any of an element's names.
func (s *skeleton) handlers(n *node, names ...string) {
	for _, kind := range []inventory.FactKind{inventory.Click, inventory.LongClick} {
		i := slices.IndexFunc(s.gestures, func(fact inventory.Fact) bool { return fact.Kind == kind && slices.Contains(names, fact.Name) })
		if i < 0 {
			continue
		}
		fact := s.gestures[i]
		s.attached[fact.Key()] = true
		body := fmt.Sprintf("() => {\n  %s\n}", marker(fmt.Sprintf("port %s (%s:%d)", cmp.Or(fact.Value, "the handler"), path.Base(fact.File), fact.Line)))
		if kind == inventory.Click {
			n.set("onClick", body)
		} else {
			n.set("gesture", "LongPressGesture().onAction("+body+")")
		}
	}
}
