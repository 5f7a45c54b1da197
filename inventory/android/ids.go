package android

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"mig/inventory"
)

// rank says who keeps an id that several kinds of unit want. It is fixed so that a
// new fragment or feature never renames an activity.
func (u *unit) rank() int {
	order := []inventory.Kind{inventory.Activity, inventory.Compose, inventory.Fragment, inventory.Tab, inventory.Dialog, inventory.View, inventory.Composable}
	if i := slices.Index(order, u.Kind); i >= 0 {
		return i
	}
	if u.Kind == inventory.Logic {
		return len(order) + 1
	}
	return len(order)
}

// wantedIDs returns ever more particular ids, which depend on nothing but the unit.
func (u *unit) wantedIDs() []string {
	join := func(parts ...string) string { return inventory.Slug(strings.Join(parts, " ")) }
	ids, full := []string{inventory.ShortID(u.Symbol)}, join(u.Symbol)
	switch {
	case u.Kind == inventory.Logic:
		ids = featureIDs(u)
	case full == ids[0] && strings.HasSuffix(full, string(u.Kind)):
		full = join(full, "view")
	case full == ids[0]:
		full = join(full, string(u.Kind))
	}
	ids = append(ids, full, join(path.Base(path.Dir(u.File)), full), join(u.Module, path.Base(path.Dir(u.File)), full))
	const longest = 80 // a file name has 255 bytes, and Windows little more for a whole path
	for i, id := range ids {
		runes := []rune(cmp.Or(id, string(u.Kind)))
		ids[i] = string(runes[:min(len(runes), longest)])
		if device := strings.TrimRight(id, "123456789"); slices.Contains([]string{"con", "prn", "aux", "nul", "all"}, id) || device != id && (device == "com" || device == "lpt") {
			ids[i] = join(id, string(u.Kind))
		}
	}
	return ids
}

// assignIDs gives each unit the first id that no unit of an earlier rank has and none of its own rank wants as much.
func assignIDs(units []*unit) {
	units = slices.Clone(units)
	slices.SortStableFunc(units, func(a, b *unit) int {
		return cmp.Or(a.rank()-b.rank(), strings.Compare(a.File, b.File), a.Line-b.Line, strings.Compare(a.Symbol, b.Symbol))
	})
	type wish struct {
		id           string
		rank, choice int
	}
	wishes, wanted := make([][]string, len(units)), map[wish]int{}
	for i, u := range units {
		wishes[i] = u.wantedIDs()
		for choice, id := range wishes[i] {
			wanted[wish{id, u.rank(), choice}]++
		}
	}
	taken := map[string]bool{}
	for i, u := range units {
		for choice, id := range wishes[i] {
			if !taken[id] && wanted[wish{id, u.rank(), choice}] == 1 {
				u.ID = id
				break
			}
		}
		for n := 1; u.ID == "" || taken[u.ID]; n++ {
			u.ID = wishes[i][len(wishes[i])-1] + "-" + strconv.Itoa(n)
		}
		taken[u.ID] = true
	}
}
