package skill

import (
	"slices"
	"strings"

	"mig/inventory"
)

// newGlossary learns Chinese for English stems from the app's own string resources:
// a word is paired with the characters that are in the same strings as it, and in few
// others. That lets a Chinese task find a module that has no Chinese of its own.
func newGlossary(app *inventory.App) map[string]string {
	const longestText, longestWord = 200, 4
	english, chinese, together := tally{}, tally{}, map[string]tally{}
	labels := map[[2]string]bool{} // strings that are one word in both languages
	for name, source := range app.Sources {
		name, isString := strings.CutPrefix(name, "string:")
		i := slices.IndexFunc(source.Literals, hasHan)
		if !isString || i < 0 || len(source.Literals[i]) > longestText {
			continue
		}
		pieces := tally{}
		for _, run := range strings.FieldsFunc(source.Literals[i], func(r rune) bool { return !isHan(r) || r == '的' }) {
			for runes, from := []rune(run), 0; from < len(runes); from++ {
				for to := from + 2; to <= min(from+longestWord, len(runes)); to++ {
					pieces[string(runes[from:to])] = 1
				}
			}
		}
		for piece := range pieces {
			chinese[piece]++
		}
		// An app with no English texts still has English in their names.
		if i := slices.IndexFunc(source.Literals, func(text string) bool { return !hasHan(text) }); i >= 0 {
			name = source.Literals[i]
		}
		for _, t := range distinctTerms(name) {
			if strings.EqualFold(name, t.typed) {
				labels[[2]string{t.key, source.Literals[i]}] = true
			}
			if english[t.key]++; together[t.key] == nil {
				together[t.key] = tally{}
			}
			for piece := range pieces {
				together[t.key][piece]++
			}
		}
	}
	glossary := map[string]string{}
	for word, pieces := range together {
		dice := tally{}
		for piece, both := range pieces {
			// Of two pieces that always come together, the longer is the word.
			if percent := 200 * both / (english[word] + chinese[piece]); percent >= 45 && both > 2 || labels[[2]string{word, piece}] {
				dice[piece] = 100*percent + len(piece)
			}
		}
		for _, best := range dice.top(1) {
			glossary[word] = best
		}
	}
	return glossary
}

func (c *Codebase) inChinese(words []string) (translated []string) {
	for _, word := range words {
		if chinese := c.glossary()[stem(word)]; chinese != "" && !slices.Contains(translated, chinese) {
			translated = append(translated, chinese)
		}
	}
	return translated
}
