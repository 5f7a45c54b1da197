package inventory

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

const (
	// enough is the score at which a guess stands by itself.
	enough = 0.55
	// enoughIfAlone is the score for two pages that are left over and clearly each other's best.
	enoughIfAlone = 0.33
	// surest keeps a guess below a contract's own word.
	surest = 0.99
)

// A candidate is a possible pair. Each sign is from 0 to 1.
type candidate struct {
	android, harmony                  *profile
	name, route, content, doc, module float64
	cited                             bool
	neighbours                        int
	score                             float64
}

func (c *candidate) bothHomes() bool { return c.android.role == homeRole && c.harmony.role == homeRole }

func (c *candidate) bothEntries() bool { return c.android.Entry && c.harmony.Entry }

// weigh treats the signs as independent chances, so that weak ones add up and none overflows.
func (c *candidate) weigh() {
	name, content := max(c.name, 0.9*c.route), c.content
	if c.android.role == shellRole {
		name, content = 0, 0 // it is named after its home page, and holds what all of its pages do
	}
	doubt := (1 - 0.85*name*math.Sqrt(name)) * (1 - 0.85*content) * (1 - 0.5*c.doc) * (1 - 0.08*c.module) *
		(1 - 0.4*float64(c.neighbours)/float64(c.neighbours+2))
	for _, sign := range [...]struct {
		holds  bool
		chance float64
	}{{c.cited, 0.8}, {c.bothHomes(), 0.8}, {c.bothEntries(), 0.2}, {c.bothEntries() && c.android.role == shellRole, 0.7}} {
		if sign.holds {
			doubt *= 1 - sign.chance
		}
	}
	// A viewer may become a dialog, but then its name and several of its callers say so.
	otherKind := (c.android.Kind == Dialog) != (c.harmony.Kind == Dialog) && (c.name < 0.3 || c.neighbours < 2)
	if c.score = 1 - doubt; otherKind || c.android.role == homeRole && c.harmony.Kind == Tab {
		c.score *= 0.6
	}
}

func (c *candidate) pair() Pair {
	pair := Pair{Android: c.android.ID, Harmony: c.harmony.ID, Confidence: min(surest, math.Round(100*c.score)/100)}
	say := func(holds bool, format string, args ...any) {
		if holds {
			pair.Evidence = append(pair.Evidence, fmt.Sprintf(format, args...))
		}
	}
	marks := slices.DeleteFunc(slices.Clone(c.android.content), func(mark string) bool {
		_, shared := slices.BinarySearch(c.harmony.content, mark)
		return !shared
	})
	say(c.name == 1, "same name")
	say(c.name > 0 && c.name < 1, "similar name")
	say(c.route > 0.6, "similar route")
	say(c.cited, "its comment names %s", c.android.Symbol)
	say(len(marks) > 0, "shared texts, resources or endpoints: %d, such as %s", len(marks), strings.Join(marks[:min(3, len(marks))], ", "))
	say(c.doc > 0.2, "similar comment")
	say(c.bothHomes(), "both hold the app's tabs")
	say(c.bothEntries(), "both apps open on it")
	say(c.neighbours > 0, "paired neighbours in the navigation graph: %d", c.neighbours)
	return pair
}

func profiles(app *App) (all []*profile) {
	hosted, role, host := hosting(app), roles(app), map[*Unit]string{}
	for _, page := range app.Pages {
		for _, inner := range hosted[page.ID] {
			host[inner] = page.Symbol
		}
	}
	for i := range app.Pages {
		p := newProfile(app, &app.Pages[i], host[&app.Pages[i]])
		// Where each module has its own IndexPage, the module is half of the name.
		if slices.ContainsFunc(app.Pages, func(u Unit) bool { return u.Symbol == p.Symbol && u.Module != p.Module }) {
			p.names = append(p.names, newPhrase(nameWords(p.Module+" "+p.Symbol)))
		}
		p.role, all = role[p.ID], append(all, p)
	}
	return all
}

// compare returns the pairs that have any sign of their own.
func compare(android, harmony []*profile, isBound map[*profile]bool) (found []*candidate) {
	weighWords(slices.Concat(android, harmony))
	content := overlaps(android, harmony, func(p *profile) []string { return p.content })
	docs := overlaps(android, harmony, func(p *profile) []string { return p.doc })
	for i, a := range android {
		if isBound[a] {
			continue
		}
		for j, h := range harmony {
			c := candidate{android: a, harmony: h, name: mostAlike(a.names, h.names), route: max(mostAlike(a.routes, h.routes), mostAlike(a.names, h.routes)),
				content: content[i][j], doc: docs[i][j],
				cited: a.Symbol != h.Symbol && slices.Contains(h.cites, a.Symbol) && len(Words(a.Symbol)) > 1}
			if c.name+c.route+c.content+c.doc > 0.15 || c.cited || c.bothEntries() || c.bothHomes() {
				kept := c
				kept.module = alike(&a.module, &h.module)
				found = append(found, &kept)
			}
		}
	}
	return found
}

// A matching gives Android pages their counterparts, surest first.
type matching struct {
	candidates []*candidate
	twin       map[string]string
	chosen     map[string]*candidate // by Android id
	taken      map[string]*candidate // the first to choose each HarmonyOS page
}

func (m *matching) choose(bound []*candidate) {
	m.chosen, m.taken = map[string]*candidate{}, map[string]*candidate{}
	for _, c := range bound {
		m.take(c)
	}
	var likely []*candidate
	for _, c := range m.candidates {
		if c.weigh(); c.score >= 0.7*enoughIfAlone {
			likely = append(likely, c)
		}
	}
	slices.SortStableFunc(likely, func(a, b *candidate) int { return cmp.Compare(b.score, a.score) })
	for i, c := range likely {
		switch first := m.taken[c.harmony.ID]; {
		case m.chosen[c.android.ID] != nil || c.score < enoughIfAlone:
		case first != nil:
			if m.mayShare(first, c) {
				m.take(c)
			}
		case c.score >= enough || m.standsAlone(c, likely[i+1:]):
			m.take(c)
		}
	}
}

func (m *matching) take(c *candidate) {
	m.chosen[c.android.ID], m.taken[c.harmony.ID] = c, cmp.Or(m.taken[c.harmony.ID], c)
}

// mayShare lets several Android pages become one: a host and its Fragment, a
// page and its variants, or pages that are about equally likely.
func (m *matching) mayShare(first, next *candidate) bool {
	return m.twin[first.android.ID] == next.android.ID || isVariant(first.android, next.android) && next.score >= 0.8*min(first.score, 0.7) ||
		next.score >= max(enough, 0.9*first.score) || next.android.role == shellRole && next.bothEntries()
}

// isVariant holds where one name is the other with a word in front: Chat and DarkChat.
func isVariant(a, b *profile) bool {
	short, long := a.names[0], b.names[0]
	if len(short.words) > len(long.words) {
		short, long = long, short
	}
	return len(long.words)-len(short.words) <= 1 && strings.HasSuffix(long.joined, short.joined)
}

// standsAlone reports whether a weak candidate has the graph's or the module's support, and no close rival.
func (m *matching) standsAlone(c *candidate, weaker []*candidate) bool {
	for _, rival := range weaker {
		if rival.score < 0.85*c.score {
			break
		}
		sameScreen := m.twin[rival.android.ID] == c.android.ID || isVariant(rival.android, c.android)
		if rival.android == c.android && m.taken[rival.harmony.ID] == nil || rival.harmony == c.harmony && m.chosen[rival.android.ID] == nil && !sameScreen {
			return false
		}
	}
	return c.neighbours > 0 || c.name > 0.5 || c.content > 0.3
}

// pairPages guesses a pair for each page that no contract binds. The bound pairs help it along.
func pairPages(android, harmony *App, bound []Pair) (pairs []Pair) {
	if len(harmony.Pages) == 0 {
		return nil
	}
	ours, theirs := profiles(android), profiles(harmony)
	anchors, isBound := []*candidate{}, map[*profile]bool{}
	for _, pair := range bound {
		a := slices.IndexFunc(ours, func(p *profile) bool { return p.ID == pair.Android })
		if h := slices.IndexFunc(theirs, func(p *profile) bool { return p.ID == pair.Harmony }); a >= 0 && h >= 0 {
			anchors, isBound[ours[a]] = append(anchors, &candidate{android: ours[a], harmony: theirs[h], score: 1}), true
		}
	}
	m := matching{candidates: compare(ours, theirs, isBound), twin: thinHosts(android)}
	m.choose(anchors)
	for range 2 {
		m.countNeighbours(android, harmony)
		m.choose(anchors)
	}
	for _, page := range android.Pages {
		own, other := m.chosen[page.ID], m.chosen[m.twin[page.ID]]
		switch {
		case other != nil && (own == nil || own.harmony != other.harmony && own.score < other.score && own.name < 1):
			pair := other.pair()
			pair.Android, pair.Evidence = page.ID, []string{"it makes one screen with " + other.android.Symbol}
			pairs = append(pairs, pair)
		case own != nil:
			pairs = append(pairs, own.pair())
		}
	}
	return pairs
}

// countNeighbours counts the edges that each candidate would keep, given the pairs so far.
func (m *matching) countNeighbours(android, harmony *App) {
	// A step is an edge seen from one of its ends, with the other end on HarmonyOS.
	type step struct {
		other    string
		outwards bool
	}
	has := map[string]map[step]bool{}
	add := func(page string, s step) {
		if has[page] == nil {
			has[page] = map[step]bool{}
		}
		has[page][s] = true
	}
	for _, edge := range android.Edges {
		for _, end := range [][2]string{{edge.From, edge.To}, {edge.To, edge.From}} {
			if other := cmp.Or(m.chosen[end[1]], m.chosen[m.twin[end[1]]]); other != nil && m.twin[end[0]] != end[1] {
				add(end[0], step{other.harmony.ID, end[0] == edge.From})
				add(m.twin[end[0]], step{other.harmony.ID, end[0] == edge.From})
			}
		}
	}
	steps := map[string][]step{}
	for _, edge := range harmony.Edges {
		steps[edge.From], steps[edge.To] = append(steps[edge.From], step{edge.To, true}), append(steps[edge.To], step{edge.From, false})
	}
	for _, c := range m.candidates {
		c.neighbours = 0
		own := has[c.android.ID]
		for _, s := range steps[c.harmony.ID] {
			if own[s] {
				c.neighbours++
			}
		}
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
