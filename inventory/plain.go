package inventory

import (
	"slices"
	"strings"
)

// clearPlainStubs takes back the verdict of placeholder where the Android page is
// itself no more than a few fixed words, and the port shows them.
func (inv *Inventory) clearPlainStubs() {
	inv.Harmony.Pages = slices.Clone(inv.Harmony.Pages)
	for i, port := range inv.Harmony.Pages {
		if !port.Stub || slices.ContainsFunc(port.Files, inv.Harmony.isSkeleton) {
			continue
		}
		originals := slices.DeleteFunc(slices.Clone(inv.Pairs), func(pair Pair) bool { return pair.Harmony != port.ID })
		inv.Harmony.Pages[i].Stub = len(originals) == 0 || slices.ContainsFunc(originals, func(pair Pair) bool {
			page, _ := inv.Android.Unit(pair.Android)
			return !inv.Android.isOnlyWordsOf(page, port)
		})
	}
}

func (a *App) isSkeleton(file string) bool {
	return slices.ContainsFunc(a.Sources[file].Facts, func(f Fact) bool { return f.FakeSign() == Skeleton })
}

// isOnlyWordsOf reports whether a page has texts, all of which the port shows, and nothing else.
func (a *App) isOnlyWordsOf(page, port Unit) bool {
	shown := func(text string) bool {
		return slices.ContainsFunc(port.Facts, func(f Fact) bool { return f.Kind == Text && Fold(f.Name) == Fold(text) })
	}
	texts := 0
	for _, fact := range page.Facts {
		switch {
		case fact.Kind == Text && shown(fact.Name), fact.Kind == String && (shown(fact.Value) || slices.ContainsFunc(a.Sources[fact.Key()].Literals, shown)):
			texts++
		case fact.Kind == Element && (strings.HasSuffix(fact.Value, "TextView") || strings.HasSuffix(fact.Value, "Layout")):
		case fact.Kind == Color, fact.Kind == Dimension, fact.Kind == Layout, fact.Kind == API, fact.Kind == Dependency:
		default:
			return false
		}
	}
	return texts > 0 && len(page.Uses) == 0
}
