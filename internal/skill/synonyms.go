package skill

import (
	_ "embed"
	"slices"
	"strings"
)

// synonyms has a line for each thing that many apps have, with its names in English and Chinese.
//
//go:embed synonyms.txt
var synonyms string

// A clue is something of a task that a skill may share: a term, or a thing of the synonyms.
type clue struct {
	typed  string
	forms  []form
	rarity float64
}

// A form is one way for a skill to have a clue: by having all of these terms.
type form struct {
	sums []uint32
	// synonym is "" for the task's own words.
	synonym string
}

// cluesOf gives a task's terms, and then the things that it names. A known word thus counts
// twice, which sets it above a pair of characters that only happen to be neighbours.
func cluesOf(task string) (clues []clue) {
	for _, t := range distinctTerms(task) {
		clues = append(clues, clue{typed: t.typed, forms: []form{{sums: []uint32{t.sum()}}}})
	}
	own, stems, words := newTermSet(task), spaced(task), strings.Join(slices.Collect(wordsOf(task)), " ")
	inTask := func(name string) bool {
		// By its stem alone, "new" would name the news and "time" a timer.
		first, _, _ := strings.Cut(name, " ")
		return strings.Contains(words, strings.TrimRight(first, "ey")) && strings.Contains(stems, spaced(name))
	}
	for line := range strings.Lines(synonyms) {
		names := splitAt(line, ",")
		if i := slices.IndexFunc(names, inTask); i >= 0 && !strings.HasPrefix(line, "#") {
			clues = append(clues, clue{typed: names[i], forms: formsOf(names, own)})
		}
	}
	return clues
}

func formsOf(names []string, own termSet) (forms []form) {
	for _, name := range names {
		f := form{sums: sumsOf([]string{name})}
		if slices.ContainsFunc(f.sums, func(sum uint32) bool { return !own.has(sum) }) {
			f.synonym = name
		}
		// Skills keep no fillers, and what is left of "log in" means something else.
		if len(f.sums) > strings.Count(name, " ") {
			forms = append(forms, f)
		}
	}
	return forms
}

// weigh returns the weight of the form that a skill has best, and
// that form's synonym, unless the skill has the task's own word too.
func (c *clue) weigh(weightOf func(sum uint32) float64) (best float64, synonym string) {
	hasOwn := false
	for _, f := range c.forms {
		weight := weightOf(f.sums[0])
		for i := 1; i < len(f.sums) && weight > 0; i++ {
			weight = min(weight, weightOf(f.sums[i]))
		}
		if weight > best {
			best, synonym = weight, f.synonym
		}
		hasOwn = hasOwn || weight > 0 && f.synonym == ""
	}
	if hasOwn {
		return best, ""
	}
	return best, synonym
}
