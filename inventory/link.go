package inventory

import (
	"cmp"
	"slices"
)

// A Binding is a contract's own word on where a unit was ported to.
type Binding struct {
	Android string // unit id
	File    string // HarmonyOS file
}

// Link pairs the two apps' units and orders the work. Either app may be nil.
func Link(android, harmony *App, bound []Binding) *Inventory {
	inv := &Inventory{Android: complete(android), Harmony: complete(harmony), Pairs: []Pair{}, ComponentPairs: []Pair{}}
	isBound := map[string]bool{}
	var pairs []Pair
	for _, binding := range bound {
		if _, ok := inv.Android.Unit(binding.Android); !ok || binding.File == "" {
			continue
		}
		// A binding to a file that is not written yet still rules out a guess.
		if unit, ok := inv.Harmony.unitIn(binding.File); ok && !slices.ContainsFunc(pairs, func(p Pair) bool { return p.Android == binding.Android }) {
			pairs = append(pairs, Pair{binding.Android, unit.ID, 1, []string{"the contract names " + binding.File}})
		}
		isBound[binding.Android] = true
	}
	guesses := slices.Concat(pairPages(inv.Android, inv.Harmony, pairs), pairComponents(inv.Android, inv.Harmony))
	pairs = append(pairs, slices.DeleteFunc(guesses, func(p Pair) bool { return isBound[p.Android] })...)
	slices.SortFunc(pairs, func(a, b Pair) int { return cmp.Compare(a.Android, b.Android) })
	for _, pair := range pairs {
		if _, isPage := find(inv.Harmony.Pages, pair.Harmony); isPage {
			inv.Pairs = append(inv.Pairs, pair)
		} else {
			inv.ComponentPairs = append(inv.ComponentPairs, pair)
		}
	}
	inv.clearPlainStubs()
	inv.Order, inv.Cycles = orderWork(inv.Android)
	return inv
}

// complete gives an app whose lists print as [] and never as null, cached or not.
func complete(app *App) *App {
	filled := *cmp.Or(app, &App{})
	filled.Modules, filled.Edges, filled.Facts = orEmpty(filled.Modules), orEmpty(filled.Edges), orEmpty(filled.Facts)
	filled.Pages, filled.Components, filled.Features = orEmpty(filled.Pages), orEmpty(filled.Components), orEmpty(filled.Features)
	return &filled
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// Unit finds a page, component or feature by its id.
func (a *App) Unit(id string) (Unit, bool) {
	for _, units := range [][]Unit{a.Pages, a.Components, a.Features} {
		if unit, ok := find(units, id); ok {
			return unit, true
		}
	}
	return Unit{}, false
}

func find(units []Unit, id string) (Unit, bool) {
	for i := range units {
		if units[i].ID == id {
			return units[i], true
		}
	}
	return Unit{}, false
}

// unitIn returns the unit that a file is chiefly about.
func (a *App) unitIn(file string) (found Unit, ok bool) {
	for _, units := range [][]Unit{a.Pages, a.Components, a.Features} {
		for i := range units {
			if units[i].File == file && (!ok || units[i].Kind == Page && found.Kind != Page) {
				found, ok = units[i], true
			}
		}
	}
	return found, ok
}

// Counterpart returns the HarmonyOS unit that an Android unit is paired with.
func (inv *Inventory) Counterpart(androidID string) (Unit, Pair, bool) {
	for _, pairs := range [][]Pair{inv.Pairs, inv.ComponentPairs} {
		if i := slices.IndexFunc(pairs, func(p Pair) bool { return p.Android == androidID }); i >= 0 {
			unit, ok := inv.Harmony.Unit(pairs[i].Harmony)
			return unit, pairs[i], ok
		}
	}
	return Unit{}, Pair{}, false
}
