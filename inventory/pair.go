package inventory

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

const (
	// enough is the score from which a guess is reported.
	enough = 0.5
	// enoughToShare is what a page needs to join one that a likelier page has taken.
	enoughToShare = 0.62
	// surest keeps a guess below a contract's own word.
	surest = 0.99
)

// A candidate is a possible pair. Each sign is from 0 to 1.
type candidate struct {
	android, harmony                  *profile
	name, route, content, doc, module float64
	cited, bothEntries                bool
	marks                             []string
	neighbours                        int
}

// score treats the signs as independent chances, so that weak ones add up and none overflows.
func (c *candidate) score() float64 {
	doubt := 1.0
	for _, chance := range []float64{
		0.85 * math.Pow(max(c.name, 0.9*c.route), 1.7),
		0.8 * c.content,
		0.5 * c.doc,
		0.08 * c.module,
		0.8 * weight(c.cited),
		0.2 * weight(c.bothEntries),
		0.3 * (1 - math.Pow(0.6, float64(c.neighbours))),
	} {
		doubt *= 1 - chance
	}
	if (c.android.Kind == Dialog) != (c.harmony.Kind == Dialog) {
		return 0.7 * (1 - doubt)
	}
	return 1 - doubt
}

func weight(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func (c *candidate) pair() Pair {
	pair := Pair{Android: c.android.ID, Harmony: c.harmony.ID, Confidence: min(surest, math.Round(100*c.score())/100)}
	say := func(holds bool, format string, args ...any) {
		if holds {
			pair.Evidence = append(pair.Evidence, fmt.Sprintf(format, args...))
		}
	}
	say(c.name == 1, "same name")
	say(c.name > 0.3 && c.name < 1, "similar name")
	say(c.route > 0.6, "similar route")
	say(c.cited, "its comment names %s", c.android.Symbol)
	say(len(c.marks) > 0, "%d shared texts, resources or endpoints, such as %s", len(c.marks), strings.Join(c.marks[:min(3, len(c.marks))], ", "))
	say(c.doc > 0.3, "similar comment")
	say(c.bothEntries, "both apps open on it")
	say(c.neighbours > 0, "%d paired neighbours in the navigation graph", c.neighbours)
	return pair
}

func profiles(app *App, units []Unit) (all []*profile) {
	for i := range units {
		all = append(all, newProfile(app, &units[i]))
	}
	return all
}

// compare returns the pairs that have any sign of their own.
func compare(android, harmony []*profile) (found []*candidate) {
	keepSharedContent([2][]*profile{android, harmony})
	all := slices.Concat(android, harmony)
	words := newRarity(all, func(p *profile) []string { return p.names[0] })
	content := newRarity(all, func(p *profile) []string { return p.content })
	docs := newRarity(all, func(p *profile) []string { return p.doc })
	for _, p := range all {
		p.mass = content.sum(p.content)
	}
	for _, a := range android {
		for _, h := range harmony {
			c := candidate{android: a, harmony: h, name: words.mostAlike(a.names, h.names), route: words.mostAlike(a.routes, h.routes),
				marks: common(a.content, h.content), bothEntries: a.Entry && h.Entry,
				cited: a.Symbol != h.Symbol && len(a.Symbol) > 5 && slices.Contains(strings.FieldsFunc(h.Doc, isNotName), a.Symbol)}
			if len(c.marks) > 0 {
				// The added weight keeps one shared word between two bare pages from being a match.
				c.content = content.sum(c.marks) / (math.Sqrt(a.mass*h.mass) + content.of(""))
			}
			if shared := common(a.doc, h.doc); shared != nil {
				c.doc = docs.sum(shared) / (math.Sqrt(docs.sum(a.doc)*docs.sum(h.doc)) + docs.of(""))
			}
			if c.name+c.route+c.content+c.doc > 0.1 || c.cited || c.bothEntries {
				c.module = words.alike(a.module, h.module)
				found = append(found, &c)
			}
		}
	}
	return found
}

func isNotName(r rune) bool {
	return r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
}

// choose gives each Android unit its likeliest counterpart, surest first.
func choose(candidates []*candidate, mayShare func(first, next *candidate) bool) map[string]*candidate {
	type scored struct {
		*candidate
		score float64
	}
	var likely []scored
	for _, c := range candidates {
		if score := c.score(); score >= enough {
			likely = append(likely, scored{c, score})
		}
	}
	slices.SortStableFunc(likely, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	chosen, taken := map[string]*candidate{}, map[string]*candidate{}
	for _, c := range likely {
		if first := taken[c.harmony.ID]; chosen[c.android.ID] == nil && (first == nil || mayShare(first, c.candidate)) {
			chosen[c.android.ID], taken[c.harmony.ID] = c.candidate, cmp.Or(first, c.candidate)
		}
	}
	return chosen
}

func pairPages(android, harmony *App) (pairs []Pair) {
	if len(harmony.Pages) == 0 {
		return nil
	}
	candidates, twin := compare(profiles(android, android.Pages), profiles(harmony, harmony.Pages)), thinHosts(android)
	mayShare := func(first, next *candidate) bool {
		return twin[first.android.ID] == next.android.ID || next.score() >= enoughToShare
	}
	chosen := choose(candidates, mayShare)
	countNeighbours(candidates, chosen, android, harmony)
	chosen = choose(candidates, mayShare)
	for _, page := range android.Pages {
		own, other := chosen[page.ID], chosen[twin[page.ID]]
		switch {
		case other != nil && (own == nil || own.harmony != other.harmony && own.score() < other.score() && own.name < 1):
			pair := other.pair()
			pair.Android, pair.Evidence = page.ID, []string{"it makes one screen with " + other.android.Symbol}
			pairs = append(pairs, pair)
		case own != nil:
			pairs = append(pairs, own.pair())
		}
	}
	return pairs
}

// thinHosts maps an Activity that shows one Fragment and little else to that Fragment, and back.
func thinHosts(android *App) map[string]string {
	hosted, hosts := map[string][]string{}, map[string]int{}
	for _, edge := range android.Edges {
		if to, _ := find(android.Pages, edge.To); edge.Kind == Hosts && to.Kind != Dialog {
			hosted[edge.From] = append(hosted[edge.From], edge.To)
			hosts[edge.To]++
		}
	}
	twin := map[string]string{}
	for _, page := range android.Pages {
		if inside := hosted[page.ID]; page.Kind == Activity && len(inside) == 1 && hosts[inside[0]] == 1 {
			twin[page.ID], twin[inside[0]] = inside[0], page.ID
		}
	}
	return twin
}

// countNeighbours counts the edges that a candidate would keep, given the pairs so far.
func countNeighbours(candidates []*candidate, chosen map[string]*candidate, android, harmony *App) {
	ported := map[[2]string]bool{}
	for _, edge := range harmony.Edges {
		ported[[2]string{edge.From, edge.To}] = true
	}
	around := map[string][]Edge{}
	for _, edge := range android.Edges {
		around[edge.From], around[edge.To] = append(around[edge.From], edge), append(around[edge.To], edge)
	}
	for _, c := range candidates {
		kept := map[[2]string]bool{}
		counterpart := func(id string) string {
			if id == c.android.ID {
				return c.harmony.ID
			} else if other := chosen[id]; other != nil {
				return other.harmony.ID
			}
			return ""
		}
		for _, edge := range around[c.android.ID] {
			if step := [2]string{counterpart(edge.From), counterpart(edge.To)}; ported[step] {
				kept[step] = true
			}
		}
		c.neighbours = len(kept)
	}
}

// pairComponents goes by name alone, since a component has too little content to tell it by.
func pairComponents(android, harmony *App) (pairs []Pair) {
	byName := map[string][]string{}
	for _, unit := range harmony.Components {
		name := strings.Join(nameWords(unit.Symbol), "")
		byName[name] = append(byName[name], unit.ID)
	}
	for _, unit := range android.Components {
		if ids := byName[strings.Join(nameWords(unit.Symbol), "")]; len(ids) == 1 {
			pairs = append(pairs, Pair{unit.ID, ids[0], 0.85, []string{"same name"}})
		}
	}
	return pairs
}
