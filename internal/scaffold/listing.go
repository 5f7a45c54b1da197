package scaffold

import (
	"cmp"
	"slices"
	"strings"

	"mig/internal/ohproject"
	"mig/inventory"
	"mig/inventory/res"
)

// listing stands in for a tree that only code builds: the texts, images and handlers in source order.
func (s *skeleton) listing() *node {
	facts := s.facts(inventory.String, inventory.Text, inventory.Image, inventory.Element)
	slices.SortStableFunc(facts, func(a, b inventory.Fact) int {
		away := func(fact inventory.Fact) string { return strings.TrimPrefix(fact.File, s.unit.File) }
		return cmp.Or(cmp.Compare(away(a), away(b)), cmp.Compare(a.Line, b.Line))
	})
	column := container("Column({ space: 8 })").set("width", "'100%'").set("alignItems", "HorizontalAlign.Start")
	labels := labelsOf(facts)
	for i, fact := range facts {
		var n *node
		label, isLabelled := labels[i]
		switch {
		case isLabelled && label == i:
			continue
		case isLabelled:
			n = s.tagged(fact, facts[label])
			s.handlers(n, fact.Name, facts[label].Name, facts[label].Value)
		case fact.Kind == inventory.Element:
			n = container("Row()").set("id", ohproject.Quote(fact.Name)).todo("build this " + fact.Value)
			s.handlers(n, fact.Name)
		default:
			n = s.shown(fact)
			s.handlers(n, fact.Name, fact.Value)
		}
		column.children = append(column.children, n)
	}
	for _, click := range s.facts(inventory.Click) {
		if !s.attached[click.Key()] {
			n := leaf("Button(%s)", ohproject.Quote(click.Name))
			s.handlers(n, click.Name)
			column.children = append(column.children, n)
		}
	}
	for _, item := range s.items {
		column.children = append(column.children, leaf("%s", item))
	}
	return scrolling(column.todo("arrange these as " + s.unit.Symbol + " does"))
}

func scrolling(column *node) *node {
	return container("Scroll()", column).set("width", "'100%'").set("align", "Alignment.Top")
}

// labelsOf maps a tagged element to the neighbour that it shows, and that neighbour to itself.
// A Text or an Image names its content before its tag, and a Button after it.
func labelsOf(facts []inventory.Fact) map[int]int {
	const nearby = 6 // lines
	labels := map[int]int{}
	for i, fact := range facts {
		at := i - 1
		if strings.HasSuffix(fact.Value, "Button") {
			at = i + 1
		} else if !slices.Contains([]string{"Text", "Image", "Icon"}, fact.Value) {
			continue
		}
		if _, taken := labels[at]; taken || fact.Kind != inventory.Element || at < 0 || at == len(facts) {
			continue
		}
		if label := facts[at]; label.Kind != inventory.Element && label.File == fact.File && max(label.Line-fact.Line, fact.Line-label.Line) <= nearby {
			labels[i], labels[at] = at, at
		}
	}
	return labels
}

func (s *skeleton) tagged(element, label inventory.Fact) *node {
	n := s.shown(label)
	if text, ok := strings.CutPrefix(n.call, "Text"); ok && strings.HasSuffix(element.Value, "Button") {
		n.call = "Button" + text
	}
	return n.set("id", ohproject.Quote(element.Name))
}

func (s *skeleton) shown(fact inventory.Fact) *node {
	switch fact.Kind {
	case inventory.String:
		return leaf("Text(%s)", cmp.Or(s.expression(res.Ref{Type: "string", Name: fact.Name}), ohproject.Quote(fact.Value)))
	case inventory.Image:
		for _, kind := range []string{"drawable", "mipmap"} {
			if picture := s.expression(res.Ref{Type: kind, Name: fact.Name}); picture != "" {
				return leaf("Image(%s)", picture).set("width", "24").set("height", "24")
			}
		}
		return leaf("Image('')").todo("supply the image " + fact.Name)
	}
	return leaf("Text(%s)", ohproject.Quote(fact.Name))
}

// preferences shows a preference screen as rows, each with its key as its id.
func (s *skeleton) preferences(screen *res.Element) *node {
	column := container("Column()").set("width", "'100%'").set("alignItems", "HorizontalAlign.Start")
	for e := range screen.All() {
		v := &view{skeleton: s, element: e}
		title, key := v.text("title", "app:title"), v.literal("key", "app:key")
		if e == screen || title == "" {
			continue
		}
		texts := container("Column()", leaf("Text(%s)", title).set("fontSize", "16")).set("alignItems", "HorizontalAlign.Start").set("layoutWeight", "1")
		if summary := v.text("summary", "app:summary"); summary != "" {
			texts.children = append(texts.children, leaf("Text(%s)", summary).set("fontSize", "14"))
		}
		row := container("Row()", texts)
		if strings.Contains(e.Name, "Switch") || strings.Contains(e.Name, "CheckBox") {
			row.children = append(row.children, leaf("Toggle({ type: ToggleType.Switch, isOn: %t })", v.literal("defaultValue", "app:defaultValue") == "true"))
		}
		if key != "" {
			row.set("id", ohproject.Quote(key))
			s.attached[inventory.Fact{Kind: inventory.Preference, Name: key}.Key()] = true
		}
		s.handlers(row.set("width", "'100%'").set("padding", "16"), key)
		if row.todos = v.todos; !strings.HasSuffix(e.Name, "Category") {
			row.todo("make this " + e.Name + " work")
		}
		column.children = append(column.children, row)
	}
	return scrolling(column)
}
