package contracts

import (
	"cmp"
	"slices"
)

// A Promise is a state, a proof or a requirement that a contract held. A baseline keeps
// them, so that deleting a line later removes no requirement.
type Promise struct {
	Section Section `json:"section"`
	Text    string  `json:"text"`
}

// Promises returns what the contract asks of the port, sorted. Notes on the
// HarmonyOS design are the implementer's to change, and are left out.
func (c *Contract) Promises() []Promise {
	var promises []Promise
	for _, state := range c.States() {
		promises = append(promises, Promise{Scenarios, state.State})
	}
	for _, r := range c.Requirements {
		if r.Open == "" && !r.Waived && r.Section != Design && r.Section != KnownDifferences {
			promises = append(promises, Promise{r.Section, r.Text})
		}
		// Or a branch whose test fails could be reworded to name one that passes.
		for _, state := range r.Scenarios {
			promises = append(promises, Promise{Scenarios, state})
		}
		for _, test := range r.Tests {
			promises = append(promises, Promise{Scenarios, "test:" + test})
		}
	}
	slices.SortFunc(promises, func(a, b Promise) int {
		return cmp.Or(cmp.Compare(a.Section, b.Section), cmp.Compare(a.Text, b.Text))
	})
	return slices.Compact(promises)
}

// Dropped returns the earlier promises that are gone. A requirement that gave
// way to a new one in its section was reworded, which the review judges; a state
// and a test must keep their names.
func Dropped(before, after []Promise) (dropped []Promise) {
	added := map[Section]int{}
	for _, promise := range missingFrom(before, after) {
		added[promise.Section]++
	}
	for _, promise := range missingFrom(after, before) {
		if promise.Section != Scenarios && added[promise.Section] > 0 {
			added[promise.Section]--
		} else {
			dropped = append(dropped, promise)
		}
	}
	return dropped
}

// missingFrom returns those of the promises that the list lacks.
func missingFrom(list, promises []Promise) []Promise {
	if slices.Equal(list, promises) {
		return nil
	}
	held := map[string]bool{}
	for _, promise := range list {
		held[meaningOf(promise.Text)] = true
	}
	return slices.DeleteFunc(slices.Clone(promises), func(p Promise) bool { return held[meaningOf(p.Text)] })
}
