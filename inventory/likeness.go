package inventory

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"strings"
	"unicode"
)

// A profile is what pairing compares of one unit.
type profile struct {
	*Unit
	names   [][]string // the words of its symbol and of each alias
	routes  [][]string
	module  []string
	content []string // sorted marks: texts, resource names, ids and endpoints
	doc     []string
	mass    float64 // the weight of the content that the other app has too
}

func newProfile(app *App, unit *Unit) *profile {
	p := &profile{Unit: unit, module: Words(unit.Module), doc: docTerms(unit.Doc)}
	for _, name := range append([]string{unit.Symbol}, unit.Aliases...) {
		p.names = append(p.names, nameWords(name))
	}
	for _, route := range unit.Routes {
		route, _, _ = strings.Cut(strings.ReplaceAll(route, "/{", "?"), "?")
		p.routes = append(p.routes, nameWords(path.Base(route)))
	}
	for _, fact := range unit.Facts {
		switch fact.Kind {
		case String:
			p.mark(fact.Name)
			p.mark(fact.Value)
			for _, translation := range app.Sources["string:"+fact.Name].Literals {
				p.mark(translation)
			}
		case Text, Image, Element, Endpoint, Menu, Preference:
			p.mark(fact.Name)
		}
	}
	// A port often keeps its strings in a table of its own, under the old names.
	for _, file := range unit.Files {
		for _, literal := range app.Sources[file].Literals {
			if len(literal) > 5 {
				p.mark(strings.TrimPrefix(literal, "string:"))
			}
		}
	}
	slices.Sort(p.content)
	p.content = slices.Compact(p.content)
	return p
}

func (p *profile) mark(text string) {
	if mark := Fold(text); len(mark) > 2 {
		p.content = append(p.content, mark)
	}
}

// Fold reduces a name or a text to its letters and digits in lower case, so that
// login_title equals loginTitle, and "Sign in…" equals "Sign In".
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// nameWords leaves out the words that only say what kind of thing it is.
func nameWords(name string) []string {
	words := Words(name)
	for len(words) > 1 && slices.Contains([]string{"activity", "fragment", "screen", "route", "page", "tab", "view", "component", "ability"}, words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	for i, word := range words {
		words[i] = plainWord(word)
	}
	return words
}

// plainWord picks one of the words that apps use for the same thing.
func plainWord(word string) string {
	if len(word) > 3 && !strings.HasSuffix(word, "ss") {
		word = strings.TrimSuffix(word, "s")
	}
	switch word {
	case "my", "me":
		return "mine"
	case "person":
		return "user"
	case "photo", "picture", "pic", "img":
		return "image"
	case "splash", "launch", "launcher":
		return "welcome"
	case "preference", "pref":
		return "setting"
	case "notify":
		return "notification"
	case "general":
		return "common"
	case "msg":
		return "message"
	case "signin":
		return "login"
	case "signup":
		return "register"
	case "choose", "chooser", "pick", "picker", "selector":
		return "select"
	}
	return word
}

// docTerms are a comment's words, and for Chinese each two characters in a row.
func docTerms(doc string) (terms []string) {
	for _, word := range Words(doc) {
		runes := []rune(word)
		for i := 1; i < len(runes); i++ {
			if unicode.Is(unicode.Han, runes[i-1]) && unicode.Is(unicode.Han, runes[i]) {
				terms = append(terms, string(runes[i-1:i+1]))
			}
		}
		if len(runes) == len(word) && len(word) > 3 {
			terms = append(terms, word)
		}
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

// A rarity weighs a term by how few units have it.
type rarity struct {
	count map[string]int
	units int
}

func newRarity(profiles []*profile, terms func(*profile) []string) rarity {
	r := rarity{map[string]int{}, len(profiles)}
	for _, p := range profiles {
		for _, term := range terms(p) {
			r.count[term]++
		}
	}
	return r
}

func (r rarity) of(term string) float64 {
	return math.Log(2 + float64(r.units)/float64(1+r.count[term]))
}

func (r rarity) sum(terms []string) (total float64) {
	for _, term := range terms {
		total += r.of(term)
	}
	return total
}

// alike is the weighted share of two names' words that the other has too.
func (r rarity) alike(a, b []string) float64 {
	if len(a) > 0 && strings.Join(a, "") == strings.Join(b, "") {
		return 1
	}
	matched := func(words, others []string) (weight float64) {
		for _, word := range words {
			if slices.Contains(others, word) {
				weight += r.of(word)
			} else if slices.ContainsFunc(others, func(other string) bool { return abbreviates(word, other) || abbreviates(other, word) }) {
				weight += 0.85 * r.of(word)
			}
		}
		return weight
	}
	if shared := matched(a, b) + matched(b, a); shared > 0 {
		return 0.95 * shared / (r.sum(a) + r.sum(b)) // the same words in another order fall short of 1
	}
	return 0
}

func abbreviates(short, long string) bool { return len(short) >= 4 && strings.HasPrefix(long, short) }

func (r rarity) mostAlike(a, b [][]string) (best float64) {
	for _, one := range a {
		for _, other := range b {
			best = max(best, r.alike(one, other))
		}
	}
	return best
}

// common returns the terms that two sorted lists share.
func common(a, b []string) (shared []string) {
	for len(a) > 0 && len(b) > 0 {
		order := cmp.Compare(a[0], b[0])
		if order == 0 {
			shared = append(shared, a[0])
		}
		if order <= 0 {
			a = a[1:]
		}
		if order >= 0 {
			b = b[1:]
		}
	}
	return shared
}

// keepSharedContent drops the marks that only one app has, which say nothing about any pair.
func keepSharedContent(sides [2][]*profile) {
	var seen [2]map[string]bool
	for side, profiles := range sides {
		seen[side] = map[string]bool{}
		for _, p := range profiles {
			for _, mark := range p.content {
				seen[side][mark] = true
			}
		}
	}
	maps.DeleteFunc(seen[0], func(mark string, _ bool) bool { return !seen[1][mark] })
	for _, p := range slices.Concat(sides[0], sides[1]) {
		p.content = slices.DeleteFunc(p.content, func(mark string) bool { return !seen[0][mark] })
	}
}
