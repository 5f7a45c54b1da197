package inventory

import (
	"maps"
	"slices"
)

// A Source is a node of an app's dependency graph. Its name is a file's path, or
// for one entry of a shared file a name with a colon (string:title, route:Login),
// so that a new string or route expires no other page.
type Source struct {
	// Digest covers the content with line ends normalised; for a resource, in
	// every locale and density.
	Digest string
	Uses   []string
	// Page marks the file of a page that is navigated to. Dependency sets stop
	// there, or the home page would depend on the whole app.
	Page bool
	// Compiled is false for HarmonyOS code that no ability, page list or route
	// map reaches: the compiler never sees it, so a green build says nothing about it.
	Compiled bool
	// Facts are those found in this HarmonyOS source alone.
	Facts []Fact
	// Literals are the strings in this HarmonyOS source; for a resource, its value in each locale.
	Literals []string
}

// Closure returns the sorted names of the roots and of all that they use, short
// of other pages. A name that is not in the graph stays in the result.
func (a *App) Closure(roots ...string) []string {
	seen := map[string]bool{}
	var visit func(name string)
	visit = func(name string) {
		if seen[name] {
			return
		}
		seen[name] = true
		for _, used := range a.Sources[name].Uses {
			if !a.Sources[used].Page {
				visit(used)
			}
		}
	}
	for _, root := range roots {
		visit(root)
	}
	return slices.Sorted(maps.Keys(seen))
}

// Units returns the pages, components and features together.
func (a *App) Units() []Unit { return slices.Concat(a.Pages, a.Components, a.Features) }
