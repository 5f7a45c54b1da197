package contracts

import (
	"slices"
	"strings"

	"mig/device"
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
		proof = &device.Target{Selector: own[0].Selector}
	}
	scenario := device.Scenario{State: DefaultState, Steps: append(s.stepsThere(), device.Step{AssertVisible: proof})}
	if slices.ContainsFunc(s.Unit.Facts, func(f inventory.Fact) bool { return f.Kind == inventory.Element && IsLongView(f.Value) }) {
		scenario.Capture = device.WholePage
	}
	return scenario
}

// IsLongView reports whether an Android widget scrolls down over content of its
// own. A list only repeats its item, and may never end.
func IsLongView(widget string) bool {
	return strings.HasSuffix(widget, "ScrollView") && !strings.Contains(widget, "Horizontal")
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
