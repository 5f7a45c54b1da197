package contracts

import (
	"slices"
	"strings"

	"mig/device"
	"mig/device/screen"
	"mig/inventory"
)

// PathTo returns the shortest chain of edges from the app's entry to a page.
func PathTo(app *inventory.App, page string) (path []inventory.Edge, ok bool) {
	paths := map[string][]inventory.Edge{}
	var queue []string
	for _, unit := range app.Pages {
		if unit.Entry {
			paths[unit.ID], queue = nil, append(queue, unit.ID)
		}
	}
	for ; len(queue) > 0 && queue[0] != page; queue = queue[1:] {
		for _, edge := range app.Edges {
			if _, seen := paths[edge.To]; !seen && edge.From == queue[0] {
				paths[edge.To], queue = append(slices.Clone(paths[edge.From]), edge), append(queue, edge.To)
			}
		}
	}
	path, ok = paths[page]
	return path, ok
}

// blank stands in a drafted step for an element that the scan could not name.
const blank = "TODO"

func draftScenario(s Subject) device.Scenario {
	proof := device.ByText(blank)
	if own := Landmarks(s.Android)[s.Unit.ID]; len(own) > 0 {
		proof = &device.Target{Selector: own[0]}
	}
	return device.Scenario{State: DefaultState, Steps: append(s.stepsThere(), device.Step{AssertVisible: proof})}
}

// stepsThere taps along the navigation graph, as a user would. Where that is not
// fully known it prefers a deep link, and otherwise leaves a blank.
func (s Subject) stepsThere() []device.Step {
	steps := []device.Step{{LaunchApp: &device.Launch{ClearState: true}}}
	path, known := PathTo(s.Android, s.Unit.ID)
	if !known {
		steps = append(steps, device.Step{TapOn: device.ByText(blank)})
	}
	for _, edge := range path {
		switch flow := s.flowTo(edge.To); {
		case flow != "":
			steps, known = append(steps[:1], device.Step{RunFlow: &device.FlowCall{Flow: flow}}), true
		case s.isFirstTab(edge):
		case edge.TapID != "":
			steps = append(steps, device.Step{TapOn: device.ByID(edge.TapID)})
		case edge.TapText != "":
			steps = append(steps, device.Step{TapOn: device.ByText(edge.TapText)})
		case edge.Kind == inventory.Opens && s.canBeTapped(edge.From):
			steps, known = append(steps, device.Step{TapOn: device.ByText(blank)}), false
		}
	}
	for _, fact := range s.Unit.Facts {
		if !known && fact.Kind == inventory.DeepLink && !strings.ContainsAny(fact.Name, "*{") {
			return []device.Step{{OpenLink: fact.Name}}
		}
	}
	return steps
}

// isFirstTab guesses that a page is open as soon as its host is, so that a tap would prove nothing.
func (s Subject) isFirstTab(edge inventory.Edge) bool {
	return edge.Kind == inventory.Hosts && !slices.ContainsFunc(s.Android.Edges, func(other inventory.Edge) bool {
		return other.Kind == inventory.Hosts && other.From == edge.From && other.Line < edge.Line
	})
}

// canBeTapped is false for a page such as a splash screen, which moves on by itself.
func (s Subject) canBeTapped(id string) bool {
	page, _ := s.Android.Unit(id)
	return slices.ContainsFunc(page.Facts, func(f inventory.Fact) bool {
		return f.Kind == inventory.Click || f.Kind == inventory.Menu || f.Kind == inventory.Preference || f.Kind == inventory.Adapter
	})
}

// flowTo names the shared flow that leads from the launch to a page, such as a
// login, if someone wrote one.
func (s Subject) flowTo(page string) string {
	name := "to-" + page
	if s.Flows != nil && slices.ContainsFunc(s.Flows.Scenarios, func(flow Scenario) bool { return flow.Flow == name }) {
		return name
	}
	return ""
}

// Landmarks returns for each page the ids and texts that no other page has,
// those first that are likeliest to be on screen in any state.
func Landmarks(app *inventory.App) map[string][]screen.Selector {
	marks := map[string][]screen.Selector{}
	pages := map[screen.Selector]int{}
	for _, page := range app.Pages {
		marks[page.ID] = marksOf(page)
		for _, mark := range marks[page.ID] {
			pages[mark]++
		}
	}
	for id := range marks {
		marks[id] = slices.DeleteFunc(marks[id], func(mark screen.Selector) bool { return pages[mark] > 1 })
	}
	return marks
}

func marksOf(page inventory.Unit) []screen.Selector {
	facts := slices.Clone(page.Facts)
	slices.SortStableFunc(facts, func(a, b inventory.Fact) int { return a.Line - b.Line })
	var tapped, ids, texts, passing []screen.Selector
	for _, fact := range facts {
		mark, list := screen.Selector{}, &texts
		switch fact.Kind {
		case inventory.Element:
			mark.ID, list = fact.Name, &ids
			if slices.ContainsFunc(facts, func(f inventory.Fact) bool { return f.Kind == inventory.Click && f.Name == fact.Name }) {
				list = &tapped
			}
		case inventory.String:
			mark.Text = fact.Value
		case inventory.Text:
			mark.Text = fact.Name
		}
		if isPassing(fact) {
			list = &passing
		}
		if !mark.IsZero() && !strings.ContainsAny(mark.Text, "%${") && !slices.Contains(*list, mark) {
			*list = append(*list, mark)
		}
	}
	return slices.Concat(tapped, ids, texts, passing)
}

// isPassing guesses that an element shows only now and then.
func isPassing(fact inventory.Fact) bool {
	hidden := slices.ContainsFunc(fact.Style, func(a inventory.Attribute) bool { return a.Name == "visibility" && a.Value != "visible" })
	return hidden || slices.ContainsFunc(inventory.Words(fact.Name), func(word string) bool {
		return slices.Contains([]string{"loading", "progress", "empty", "error", "failed", "retry", "dialog", "confirm", "cancel", "toast"}, word)
	})
}

// Shown returns the pages of which the tree shows at least that many landmarks.
func Shown(landmarks map[string][]screen.Selector, tree *screen.Node, least int) (pages []string) {
	onScreen := map[screen.Selector]bool{}
	for node := range tree.All() {
		onScreen[screen.Selector{ID: node.ID}] = true
		for _, text := range []string{node.Text, node.Hint, node.Description} {
			onScreen[screen.Selector{Text: strings.ToLower(screen.FoldSpace(text))}] = true
		}
	}
	for page, marks := range landmarks {
		count := 0
		for _, mark := range marks {
			// Android's buttons show their text in capitals.
			if onScreen[screen.Selector{ID: mark.ID, Text: strings.ToLower(screen.FoldSpace(mark.Text))}] {
				count++
			}
		}
		if count >= least {
			pages = append(pages, page)
		}
	}
	slices.Sort(pages)
	return pages
}
