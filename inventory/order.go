package inventory

import (
	"cmp"
	"slices"

	"mig/inventory/res"
)

// A stage is a step of the order of work.
type stage int

const (
	entryAndHome stage = iota
	firstLevel
	sharedComponents
	sharedFeatures
	theRest
	largeGaps
)

// orderWork sorts the units by stage, then moves what a unit needs in front of it.
// Opening a page is no such need, or nearly every app would be one cycle.
func orderWork(app *App) (order []string, cycles [][]string) {
	needs, users := map[string][]string{}, map[string]int{}
	units := app.Units()
	for _, unit := range units {
		needs[unit.ID] = slices.Clone(unit.Uses)
	}
	for _, edge := range app.Edges {
		if edge.Kind == Hosts {
			needs[edge.From] = append(needs[edge.From], edge.To)
		}
	}
	for _, needed := range needs {
		for _, id := range needed {
			users[id]++
		}
	}
	for _, edge := range app.Edges {
		if edge.Kind == Opens {
			users[edge.To]++
		}
	}

	depth, stages := depths(app), map[string]stage{}
	home := homeDepth(app, depth)
	far := func(id string) int {
		if steps, ok := depth[id]; ok {
			return steps
		}
		return len(units)
	}
	for i, unit := range units {
		switch isPage, isComponent := i < len(app.Pages), i < len(app.Pages)+len(app.Components); {
		case isPage && unit.Kind != Dialog && far(unit.ID) <= home && leadsHome(app, unit.ID, depth, home):
			stages[unit.ID] = entryAndHome
		case hasLargeGap(unit):
			stages[unit.ID] = largeGaps
		case isPage && far(unit.ID) <= home+1:
			stages[unit.ID] = firstLevel
		case !isPage && isComponent && users[unit.ID] > 1:
			stages[unit.ID] = sharedComponents
		case !isComponent && users[unit.ID] > 1:
			stages[unit.ID] = sharedFeatures
		default:
			stages[unit.ID] = theRest
		}
	}
	ids := make([]string, len(units))
	for i, unit := range units {
		ids[i] = unit.ID
	}
	slices.SortFunc(ids, func(a, b string) int {
		return cmp.Or(cmp.Compare(stages[a], stages[b]), cmp.Compare(far(a), far(b)), cmp.Compare(users[b], users[a]), cmp.Compare(a, b))
	})
	order = []string{}
	for _, group := range stronglyConnected(ids, needs) {
		if order = append(order, group...); len(group) > 1 {
			cycles = append(cycles, group)
		}
	}
	return order, cycles
}

// depths counts the pages opened on the shortest way from an entry. A hosted page is as deep as its host.
func depths(app *App) map[string]int {
	depth := map[string]int{}
	for _, page := range app.Pages {
		if page.Entry {
			depth[page.ID] = 0
		}
	}
	for changed := true; changed; {
		changed = false
		for _, edge := range app.Edges {
			steps, reached := depth[edge.From]
			if edge.Kind == Opens {
				steps++
			}
			if old, known := depth[edge.To]; reached && (!known || steps < old) {
				depth[edge.To], changed = steps, true
			}
		}
	}
	return depth
}

// homeDepth finds the home page, past a splash and a login: the page near the entry that leads to most others.
func homeDepth(app *App, depth map[string]int) (home int) {
	ways, most := map[string]int{}, 0
	for _, edge := range app.Edges {
		if ways[edge.From]++; edge.Kind == Hosts {
			ways[edge.From] += 2 // tabs are the surest sign of a home
		}
	}
	for _, page := range app.Pages {
		if steps, ok := depth[page.ID]; ok && steps <= 2 {
			if score := ways[page.ID] * (4 - steps); score > most {
				home, most = steps, score
			}
		}
	}
	return home
}

// leadsHome tells the pages on the way in from side pages such as the terms of use.
func leadsHome(app *App, id string, depth map[string]int, home int) bool {
	return depth[id] == 0 || depth[id] <= home && slices.ContainsFunc(app.Edges, func(edge Edge) bool { return edge.From == id })
}

// hasLargeGap reports whether a unit rests on something that an ordinary HarmonyOS app cannot simply have.
func hasLargeGap(unit Unit) bool {
	return unit.Kind == Native || unit.Kind == Provider || slices.ContainsFunc(unit.Facts, func(fact Fact) bool {
		if fact.Kind != Permission {
			return false
		}
		counterpart, known := res.HarmonyPermission(fact.Name)
		return !known || counterpart.Grant == res.SystemOnly
	})
}

// stronglyConnected is Tarjan's algorithm. It yields each group after all that the
// group needs, and otherwise keeps the order of ids, inside a group too.
func stronglyConnected(ids []string, needs map[string][]string) (groups [][]string) {
	rank := map[string]int{}
	for i, id := range ids {
		rank[id] = i + 1
	}
	byRank := func(a, b string) int { return cmp.Compare(rank[a], rank[b]) }
	var stack []string
	position := map[string]int{} // on the stack; len(ids) once placed
	var visit func(id string) (lowest int)
	visit = func(id string) int {
		if at, seen := position[id]; seen {
			return at
		}
		at := len(stack)
		position[id], stack = at, append(stack, id)
		lowest := at
		for _, needed := range slices.SortedFunc(slices.Values(needs[id]), byRank) {
			if rank[needed] > 0 {
				lowest = min(lowest, visit(needed))
			}
		}
		if lowest == at {
			for _, member := range stack[at:] {
				position[member] = len(ids)
			}
			groups, stack = append(groups, slices.SortedFunc(slices.Values(stack[at:]), byRank)), stack[:at]
		}
		return lowest
	}
	for _, id := range ids {
		visit(id)
	}
	return groups
}
