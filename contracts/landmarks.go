package contracts

import (
	"slices"
	"strings"

	"mig/device/screen"
	"mig/inventory"
)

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

// A Sighting says whether a screen is the page that it should be.
type Sighting struct {
	// Doubtful is set when nothing speaks for it, and Wrong when it clearly is one of Others.
	Doubtful, Wrong bool
	Others          []string
}

// Recognise looks for a page's landmarks, and for those of the pages that it hosts, in a UI tree.
func Recognise(app *inventory.App, landmarks map[string][]screen.Selector, page string, tree *screen.Node) Sighting {
	const enough = 2
	own := related(app, page, func(e inventory.Edge) (string, string) { return e.From, e.To })
	if slices.ContainsFunc(shown(landmarks, tree, 1), func(id string) bool { return slices.Contains(own, id) }) {
		return Sighting{}
	}
	marks := 0
	for _, id := range own {
		marks += len(landmarks[id])
	}
	hosts := related(app, page, func(e inventory.Edge) (string, string) { return e.To, e.From })
	others := slices.DeleteFunc(shown(landmarks, tree, enough), func(id string) bool { return slices.Contains(hosts, id) })
	return Sighting{Doubtful: marks > 0 || len(others) > 0, Wrong: marks > enough && len(others) > 0, Others: others}
}

// related follows the edges of hosting from a page, in the direction that ends gives.
func related(app *inventory.App, page string, ends func(inventory.Edge) (near, far string)) []string {
	pages := []string{page}
	for i := 0; i < len(pages); i++ {
		for _, edge := range app.Edges {
			if near, far := ends(edge); edge.Kind == inventory.Hosts && near == pages[i] && !slices.Contains(pages, far) {
				pages = append(pages, far)
			}
		}
	}
	return pages
}

// shown returns the pages of which the tree shows at least that many landmarks.
func shown(landmarks map[string][]screen.Selector, tree *screen.Node, least int) (pages []string) {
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
