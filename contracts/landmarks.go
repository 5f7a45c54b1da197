package contracts

import (
	"slices"
	"strings"

	"mig/device"
	"mig/device/screen"
	"mig/inventory"
)

// A Mark is an id or a text by which a unit can be seen on a screen.
type Mark struct {
	screen.Selector
	// resource names the source that holds the text in the other languages.
	resource string
}

// Landmarks returns for each page the marks that no other page has, those first
// that are likeliest to be on screen in any state.
func Landmarks(app *inventory.App) map[string][]Mark {
	marks := map[string][]Mark{}
	pages := map[screen.Selector]int{}
	for _, page := range app.Pages {
		marks[page.ID] = marksOf(page)
		for _, mark := range marks[page.ID] {
			pages[mark.Selector]++
		}
	}
	for id := range marks {
		marks[id] = slices.DeleteFunc(marks[id], func(mark Mark) bool { return pages[mark.Selector] > 1 })
	}
	return marks
}

func marksOf(unit inventory.Unit) []Mark {
	facts := slices.Clone(unit.Facts)
	slices.SortStableFunc(facts, func(a, b inventory.Fact) int { return a.Line - b.Line })
	var tapped, ids, texts, passing []Mark
	seen := map[screen.Selector]bool{{}: true}
	for _, fact := range facts {
		mark, list := Mark{}, &texts
		switch fact.Kind {
		case inventory.Element:
			mark.ID, list = fact.Name, &ids
			if slices.ContainsFunc(facts, func(f inventory.Fact) bool { return f.Kind == inventory.Click && f.Name == fact.Name }) {
				list = &tapped
			}
		case inventory.String:
			mark.Text, mark.resource = fact.Value, fact.Key()
		case inventory.Text:
			mark.Text = fact.Name
		}
		if seen[mark.Selector] || strings.ContainsAny(mark.Text, "%${") {
			continue
		}
		if isPassing(fact) {
			list = &passing
		}
		seen[mark.Selector], *list = true, append(*list, mark)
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

// Seen holds the ids and texts that some screens show, or that a scenario names.
type Seen map[screen.Selector]bool

// Android's buttons show their text in capitals.
func textKey(text string) screen.Selector {
	return screen.Selector{Text: strings.ToLower(screen.FoldSpace(text))}
}

func (s Seen) add(id string, texts ...string) {
	s[screen.Selector{ID: id}] = true
	for _, text := range texts {
		s[textKey(text)] = true
	}
	delete(s, screen.Selector{})
}

// SeenOn collects what the captures show.
func SeenOn(captures ...*screen.Capture) Seen {
	seen := Seen{}
	for _, capture := range captures {
		for node := range capture.Tree.All() {
			seen.add(node.ID, node.Text, node.Hint, node.Description)
		}
	}
	return seen
}

// NamedBy collects what a scenario and its flows touch, or assert to be visible.
func NamedBy(scenario device.Scenario, flows map[string]device.Scenario) Seen {
	seen := Seen{}
	var visit func(steps []device.Step)
	visit = func(steps []device.Step) {
		for _, step := range steps {
			visit(step.Android)
			for _, target := range []*device.Target{step.TapOn, step.LongPressOn, step.AssertVisible} {
				if target != nil {
					seen.add(target.ID, target.Text)
				}
			}
		}
	}
	visit(scenario.Steps)
	for _, name := range scenario.FlowsUsed(flows) {
		visit(flows[name].Steps)
	}
	return seen
}

// count says how many of the marks were seen, in any of the app's languages.
func (s Seen) count(app *inventory.App, marks []Mark) (n int) {
	hasText := func(text string) bool { return s[textKey(text)] }
	for _, mark := range marks {
		if s[screen.Selector{ID: mark.ID}] || hasText(mark.Text) || slices.ContainsFunc(app.Sources[mark.resource].Literals, hasText) {
			n++
		}
	}
	return n
}

// Misses reports whether a unit has marks, and none of them was seen.
func (s Seen) Misses(app *inventory.App, unit inventory.Unit) bool {
	marks := marksOf(unit)
	return len(marks) > 0 && s.count(app, marks) == 0
}

// A Sighting says whether a screen is the page that it should be.
type Sighting struct {
	// Doubtful is set when nothing speaks for it, and Wrong when it clearly is one of Others.
	Doubtful, Wrong bool
	Others          []string
}

// Recognise looks for the landmarks of some pages, and for those of the pages that they host.
func Recognise(app *inventory.App, landmarks map[string][]Mark, seen Seen, pages ...string) Sighting {
	const enough = 2
	marks := 0
	for _, id := range GuestsOf(app, pages...) {
		if seen.count(app, landmarks[id]) > 0 {
			return Sighting{}
		}
		marks += len(landmarks[id])
	}
	// The page that opens a dialog is no host here: it is what shows when the dialog did not open.
	hosts := spreadBack(app, pages, isHosting)
	var others []string
	for _, other := range app.Pages {
		if !slices.Contains(hosts, other.ID) && seen.count(app, landmarks[other.ID]) >= enough {
			others = append(others, other.ID)
		}
	}
	return Sighting{Doubtful: marks > 0 || len(others) > 0, Wrong: marks > enough && len(others) > 0, Others: others}
}
