package skill

import (
	"cmp"
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mig/internal/files"
	"mig/internal/markdown"
	"mig/inventory"
	"mig/inventory/cache"
)

// A Survey is what a program can know about a module.
type Survey struct {
	Module    string // its folder
	Summary   string // the start of its README
	Languages []string
	Files     int
	KeyFiles  []KeyFile
	Pages     []string
	Folders   []string // the names that its code is sorted under
	Chains    [][]string
	Data      []string // its endpoints and storage
	// Uses and UsedBy are the folders of other modules, the closest first.
	Uses, UsedBy []string
	// Neighbours are the files outside it that it uses or is used by, once for each use.
	Neighbours []string
	Keywords   []string
	Vocabulary []string
	Fixes      []Fix
}

// A KeyFile is one to read first, with the names that it declares.
type KeyFile struct {
	Path  string
	Names []string
}

// A Fix is a commit that repaired something in the module.
type Fix struct {
	Commit, Subject string
	Files           []string
}

// A tally counts words.
type tally map[string]int

// top returns the commonest, and among equals goes by the alphabet.
func (t tally) top(most int) []string {
	words := slices.SortedFunc(maps.Keys(t), func(a, b string) int { return cmp.Or(t[b]-t[a], cmp.Compare(a, b)) })
	return words[:min(most, len(words))]
}

// Survey describes the module in a folder. It has no Files if the folder has no code.
func (c *Codebase) Survey(ctx context.Context, dir string) (*Survey, error) {
	sources, err := c.Sources(ctx, dir)
	if err == nil {
		_, err = cache.Map(ctx, sources, c.outline)
	}
	if err != nil {
		return nil, err
	}
	s := &Survey{Module: c.inRepository(dir), Summary: c.summaryOf(dir), Files: len(sources)}
	g, languages, folders, uses, usedBy, weight := c.graph(), tally{}, tally{}, tally{}, tally{}, tally{}
	countOutside := func(others []string, modules tally) {
		for _, other := range others {
			if _, inside := slices.BinarySearch(sources, other); !inside {
				s.Neighbours = append(s.Neighbours, c.inRepository(other))
				if module := c.moduleOf(other); module != c.moduleOf(dir) {
					modules[c.inRepository(module)]++
				} else {
					modules[c.inRepository(path.Dir(other))]++
				}
			}
		}
	}
	for _, file := range sources {
		languages[languageOf(file)]++
		folders[path.Base(path.Dir(file))]++
		countOutside(g.uses[file], uses)
		countOutside(g.usedBy[file], usedBy)
		weight[file] = min(10, len(g.usedBy[file])) + min(6, len(g.uses[file])/2) + min(10, len(c.outline(file).functions)/2)
	}
	data := tally{}
	for _, page := range c.App.Pages {
		if _, inside := weight[page.File]; !inside {
			continue
		}
		if page.Kind != inventory.Dialog {
			s.Pages, weight[page.File] = append(s.Pages, page.Symbol), weight[page.File]+8
		}
		for _, fact := range page.Facts {
			if fact.Kind == inventory.Endpoint || fact.Kind == inventory.Storage {
				data[strings.TrimSpace(fact.Value+" "+fact.Name)]++
			}
		}
	}
	key := weight.top(12)
	for _, file := range key {
		names := slices.Compact(slices.Clone(c.outline(file).names))
		s.KeyFiles = append(s.KeyFiles, KeyFile{c.inRepository(file), names[:min(3, len(names))]})
	}
	s.Languages, s.Folders, s.Uses, s.UsedBy, s.Data = languages.top(2), folders.top(6), uses.top(6), usedBy.top(6), data.top(8)
	s.Chains = c.callChains(key, 8)
	s.Keywords, s.Vocabulary = c.keywordsOf(dir, sources), c.vocabularyOf(sources, s.Summary)
	return s, nil
}

func languageOf(file string) string {
	switch path.Ext(file) {
	case ".kt":
		return "Kotlin"
	case ".java":
		return "Java"
	}
	return "ArkTS"
}

func (c *Codebase) summaryOf(dir string) string {
	const longest = 300
	text, _ := files.ReadText(filepath.Join(c.Root, filepath.FromSlash(dir), "README.md"))
	doc, err := markdown.Parse("README.md", text)
	if err != nil {
		return ""
	}
	for _, section := range doc.Sections {
		for _, paragraph := range section.Paragraphs {
			// Badges and tables come first in many.
			if first, _ := utf8.DecodeRuneInString(paragraph.Text); unicode.IsLetter(first) && utf8.RuneCountInString(paragraph.Text) <= longest {
				return strings.ReplaceAll(markdown.Plain(paragraph.Text), "`", "")
			}
		}
	}
	return ""
}

// roleWords name a class's place in any app, and not its subject.
const roleWords = " view model screen page activity fragment adapter holder route routes graph navigation nav util utils helper manager base item " +
	"dialog listener callback factory exception feature core src main index component "

// keywordsOf takes the words of the folder's name and those that its files' names
// share, then what the app's own translations make of them in Chinese.
func (c *Codebase) keywordsOf(dir string, sources []string) (keywords []string) {
	isSubject := func(word string) bool { return len(termsOf(word)) > 0 && !strings.Contains(roleWords, " "+word+" ") }
	shared := tally{}
	for _, file := range sources {
		for word := range wordsOf(stemOf(file)) {
			if isSubject(word) {
				shared[word]++
			}
		}
	}
	// A word that the whole app uses says little about one module.
	for word, count := range shared {
		shared[word] = 100 * count * count / (1 + max(count, c.graph().nameWords[word]))
	}
	named := slices.Collect(wordsOf(path.Base(dir)))
	for _, word := range append(named, shared.top(5)...) {
		if !slices.ContainsFunc(keywords, func(known string) bool { return stem(known) == stem(word) }) {
			keywords = append(keywords, word)
		}
	}
	return append(keywords, c.inChinese(keywords)...)
}

// vocabularyOf gives names and single words, and no whole strings, so that no secret is copied.
func (c *Codebase) vocabularyOf(sources []string, summary string) []string {
	const most = 3000
	entries := tally{}
	addWords := func(weight int, texts ...string) {
		for _, text := range texts {
			for word := range wordsOf(text) {
				if n := utf8.RuneCountInString(word); n > 1 && n <= 20 && !fillers()[word] {
					entries[word] += weight
				}
			}
		}
	}
	addNames := func(weight int, names ...string) {
		for _, name := range names {
			words := slices.Collect(wordsOf(name))
			entries[strings.Join(append(words, c.inChinese(words)...), "-")] += weight
		}
	}
	addNames(3, slices.Collect(wordsOf(summary))...)
	for _, file := range sources {
		o := c.outline(file)
		addNames(3, o.names...)
		addWords(3, slices.DeleteFunc(c.textsOf(file), looksLikeKey)...)
		addWords(1, slices.Concat(o.chinese, o.libraries)...)
		for _, f := range o.functions {
			addNames(1, f.name)
		}
	}
	return slices.Sorted(slices.Values(entries.top(most)))
}

func looksLikeKey(text string) bool {
	return !hasHan(text) && !strings.Contains(text, " ") && (len(text) > 20 || strings.ContainsFunc(text, unicode.IsDigit))
}
