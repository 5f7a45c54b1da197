package skill

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"mig/contracts"
	"mig/internal/markdown"
)

const (
	fewestCandidates = 3
	mostMatches      = 5
	mostNeighbours   = 3
)

// A Step is the part of the retrieval that brought a skill in.
type Step string

// The steps.
const (
	ByFile      Step = "file"
	ByKeyword   Step = "keyword"
	ByNeighbour Step = "neighbour"
)

// A Match is a skill that a task needs.
type Match struct {
	Name   string `json:"name"`
	Path   string `json:"path"`
	Module string `json:"module,omitempty"`
	Step   Step   `json:"step"`
	Reason string `json:"reason"`
	// Central is true where the task is about the module, and does not only touch on it.
	Central bool   `json:"central"`
	Traps   []Trap `json:"traps,omitempty"`
}

// A candidate is a skill with what it shares with the task.
type candidate struct {
	*Entry
	score   float64
	shared  []int    // indexes of the task's terms
	alike   []string // the synonyms that it has for the task's words
	telling bool     // a keyword or the description has one of them
	trigger string   // a trigger word that the task has whole
	fits    bool     // a line of "when to use" has one of them
}

type query struct {
	spaced string
	terms  []term
	clues  []clue // one for each of the terms, and then the others
}

// Find returns at most five module skills for a task and the files that it is
// known to concern. One that has an exclusion word of the task is never among them.
func (l *Library) Find(task string, paths []string) []Match {
	q := &query{spaced: spaced(task), terms: distinctTerms(task), clues: cluesOf(task)}
	ranked := q.rank(l.modules())
	matches := []Match{}
	add := func(e *Entry, step Step, central bool, reason string) bool {
		if len(matches) == mostMatches || e.Exclusions.firstIn(q.spaced) != "" || slices.ContainsFunc(matches, func(m Match) bool { return m.Name == e.Name }) {
			return false
		}
		matches = append(matches, Match{Name: e.Name, Path: e.Path, Module: e.Module, Step: step, Reason: reason, Central: central, Traps: l.Traps(e)})
		return true
	}
	for _, owner := range l.Owners(paths) {
		add(owner, ByFile, true, "its module "+owner.Module+" holds files of the task")
	}
	shortlist := q.refine(q.shortlist(ranked))
	for _, c := range shortlist {
		add(c.Entry, ByKeyword, c.telling && c.score >= 0.6*shortlist[0].score, q.reason(c))
	}
	neighbours := 0
	for _, from := range slices.Clone(matches) {
		for _, c := range ranked {
			related := slices.Contains(l.Named(from.Name).Related, c.Name)
			if related && neighbours < mostNeighbours && add(c.Entry, ByNeighbour, false, "related to "+from.Name) {
				neighbours++
			}
		}
	}
	return matches
}

// rank scores every skill by the clues that it shares with the task. A clue counts
// for more the fewer skills have it, and the more telling the part that has it.
func (q *query) rank(entries []*Entry) []*candidate {
	ranked, usualSize := make([]*candidate, len(entries)), 1.0
	for i, e := range entries {
		ranked[i] = &candidate{Entry: e}
		usualSize += float64(e.Terms.Vocabulary[0].size()) / float64(len(entries))
	}
	weights := make([]float64, len(ranked))
	for t := range q.clues {
		clue, holders := &q.clues[t], 0.0
		for i, c := range ranked {
			weight, synonym := clue.weigh(func(sum uint32) float64 { return c.Terms.weigh(sum, usualSize) })
			if synonym != "" {
				c.alike = append(c.alike, synonym+" for "+clue.typed)
			} else if weight > 0 && t < len(q.terms) {
				c.shared = append(c.shared, t)
			}
			weights[i], holders, c.telling = weight, holders+min(1, weight), c.telling || weight >= descriptionWeight
		}
		clue.rarity = math.Log(1 + (float64(len(ranked))-holders+0.5)/(holders+0.5))
		for i, c := range ranked {
			c.score += weights[i] * clue.rarity
		}
	}
	sortByScore(ranked)
	return ranked
}

const (
	keywordWeight     = 3
	descriptionWeight = 2
)

func (t *Terms) weigh(sum uint32, usualSize float64) (weight float64) {
	switch {
	case t.Keywords.has(sum):
		return keywordWeight
	case t.Description.has(sum):
		return descriptionWeight
	case t.Body.has(sum):
		weight = 1.3
	}
	// As in BM25, since a large module has every word somewhere.
	damping := 0.5 + 1.5*float64(t.Vocabulary[0].size())/usualSize
	for i := 0; i < len(frequencies) && t.Vocabulary[i].has(sum); i++ {
		often := float64(frequencies[i])
		weight = max(weight, descriptionWeight*often/(often+damping))
	}
	return weight
}

func (s termSet) weigh(sum uint32) float64 {
	if s.has(sum) {
		return 1
	}
	return 0
}

// shortlist is the first step: three to five candidates, without the excluded.
func (q *query) shortlist(ranked []*candidate) (list []*candidate) {
	for _, c := range ranked {
		if c.score == 0 || len(list) == mostMatches {
			break
		}
		// A far weaker candidate leaves its place to a neighbour, unless the task names it.
		if len(list) >= fewestCandidates && c.score < 0.5*list[0].score && (!c.telling || c.score < 0.25*list[0].score) {
			continue
		}
		// One word somewhere in a module's code is chance, unless the task has few others.
		if (c.telling || len(c.shared)+len(c.alike) >= min(2, (len(q.terms)+1)/2)) && c.Exclusions.firstIn(q.spaced) == "" {
			list = append(list, c)
		}
	}
	return list
}

// refine is the second step: it favours a skill for the one situation that fits the task best.
func (q *query) refine(list []*candidate) []*candidate {
	for _, c := range list {
		best := 0.0
		for _, situation := range c.Terms.Situations {
			fit := 0.0
			for _, clue := range q.clues {
				weight, _ := clue.weigh(situation.weigh)
				fit += weight * clue.rarity
			}
			best = max(best, fit)
		}
		c.score, c.fits, c.trigger = c.score+best, best > 0, c.Triggers.firstIn(q.spaced)
	}
	sortByScore(list)
	return list
}

func sortByScore(list []*candidate) {
	slices.SortStableFunc(list, func(a, b *candidate) int { return cmp.Compare(b.score, a.score) })
}

func (q *query) reason(c *candidate) string {
	var words, parts []string
	for i, t := range c.shared {
		// Pairs of characters that overlap are one phrase of the task.
		if runes := []rune(q.terms[t].typed); i > 0 && c.shared[i-1] == t-1 && isHan(runes[0]) && strings.HasSuffix(words[len(words)-1], string(runes[0])) {
			words[len(words)-1] += string(runes[1:])
		} else {
			words = append(words, string(runes))
		}
	}
	if c.trigger != "" {
		parts = append(parts, fmt.Sprintf("trigger word %q", c.trigger))
	}
	if len(words) > 0 {
		parts = append(parts, "shares "+contracts.Abridge(words, 5))
	}
	if len(c.alike) > 0 {
		parts = append(parts, "has "+contracts.Abridge(c.alike, 3))
	}
	if c.fits {
		parts = append(parts, `fits its "when to use"`)
	}
	return strings.Join(parts, "; ")
}

// Markdown gives matches as a part of a brief, or "". A neighbour's traps stay in its file.
func Markdown(matches []Match) string {
	const mostTraps = 12
	if len(matches) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString("\nModule skills to read, and their traps:\n")
	for _, m := range matches {
		fmt.Fprintf(&out, "- %s: %s\n", markdown.Code(m.Path), markdown.Escape(m.Reason))
		shown := min(mostTraps, len(m.Traps))
		if m.Step == ByNeighbour {
			shown = 0
		}
		for _, trap := range m.Traps[:shown] {
			fmt.Fprintf(&out, "  - %s\n", markdown.Escape(fmt.Sprintf("Trap: %s. Symptom: %s. Right way: %s (%s)", trap.Mistake, trap.Symptom, trap.Remedy, trap.Source)))
		}
		if shown < len(m.Traps) {
			fmt.Fprintf(&out, "  - traps left in the skill: %d\n", len(m.Traps)-shown)
		}
	}
	return out.String()
}
