package inventory

import (
	"math"
	"path"
	"slices"
	"strings"
	"unicode"
)

// A profile is what pairing compares of one unit.
type profile struct {
	*Unit
	names   []phrase // its symbol first
	routes  []phrase
	module  phrase
	content []string // sorted marks: texts, resource names, ids and endpoints
	doc     []string
	cites   []string // the names in its comment
	role    role
}

// A phrase is a name's words, each weighed by how rare it is.
type phrase struct {
	words   []string
	weights []float64
	joined  string
}

func newPhrase(words []string) phrase { return phrase{words: words, joined: strings.Join(words, "")} }

func newProfile(app *App, unit *Unit, host string) *profile {
	p := &profile{Unit: unit, module: newPhrase(Words(unit.Module)), doc: docTerms(unit.Doc), cites: strings.FieldsFunc(unit.Doc, isNotName)}
	for _, name := range append([]string{unit.Symbol}, unit.Aliases...) {
		p.names = append(p.names, newPhrase(nameWords(name)))
	}
	// Of OrderRefundTab inside OrderPage, a port may keep only the part that tells it from its siblings.
	if words, outer := p.names[0].words, nameWords(host); len(words) > 1 && len(outer) > 0 && words[0] == outer[0] {
		p.names = append(p.names, newPhrase(words[1:]))
	}
	for _, route := range unit.Routes {
		route, _, _ = strings.Cut(strings.ReplaceAll(route, "/{", "?"), "?")
		p.routes = append(p.routes, newPhrase(nameWords(path.Base(route))))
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
	for len(words) > 1 && slices.Contains([]string{"activity", "fragment", "screen", "route", "page", "tab", "view", "component", "ability", "dialog"}, words[len(words)-1]) {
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
	case "snapshot", "screenshot":
		return "capture"
	case "splash", "launch", "launcher":
		return "welcome"
	case "preference", "pref":
		return "setting"
	case "notify":
		return "notification"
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

func isNotName(r rune) bool {
	return r > unicode.MaxASCII || r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// weighWords weighs each word of the names by how few units have it.
func weighWords(all []*profile) {
	count := map[string]int{}
	for _, p := range all {
		for _, word := range p.names[0].words {
			count[word]++
		}
	}
	weigh := func(name *phrase) {
		for _, word := range name.words {
			name.weights = append(name.weights, math.Log(2+float64(len(all))/float64(1+count[word])))
		}
	}
	for _, p := range all {
		weigh(&p.module)
		for _, names := range [][]phrase{p.names, p.routes} {
			for i := range names {
				weigh(&names[i])
			}
		}
	}
}

// alike is the weighted share of two names' words that the other has too.
func alike(a, b *phrase) float64 {
	if a.joined != "" && a.joined == b.joined {
		return 1
	}
	sharedA, allA := a.foundIn(b)
	if sharedA == 0 {
		return 0
	}
	sharedB, allB := b.foundIn(a)
	share := 0.95 * (sharedA + sharedB) / (allA + allB) // the same words in another order fall short of 1
	// The last word says what a page is: OrderList and OrderDetail are neighbours, not twins.
	if b.match(a.words[len(a.words)-1]) == 0 && a.match(b.words[len(b.words)-1]) == 0 {
		share *= 0.7
	}
	return share
}

func (p *phrase) foundIn(other *phrase) (found, all float64) {
	for i, word := range p.words {
		found, all = found+other.match(word)*p.weights[i], all+p.weights[i]
	}
	return found, all
}

// match says how nearly the phrase has a word, from 0 to 1.
func (p *phrase) match(word string) (best float64) {
	for _, own := range p.words {
		if word == own {
			return 1
		} else if word[0] == own[0] && shareStem(word, own) {
			best = 0.85
		}
	}
	return best
}

// shareStem holds for an abbreviation (repo, repository) and for another ending (subscribe, subscription).
func shareStem(a, b string) bool {
	shorter := min(len(a), len(b))
	stem := min(shorter, max(6, shorter-2))
	return stem >= 4 && a[:stem] == b[:stem] && max(len(a), len(b)) > stem+1 // star is not start
}

func mostAlike(a, b []phrase) (best float64) {
	for i := range a {
		for j := range b {
			best = max(best, alike(&a[i], &b[j]))
		}
	}
	return best
}

// overlaps gives, for each Android and each HarmonyOS unit, how alike their terms
// are, from 0 to 1. A term that many units have weighs little, and one that only
// one app has weighs nothing, since it says nothing about any pair.
func overlaps(android, harmony []*profile, terms func(*profile) []string) [][]float64 {
	holders, count := map[string][]int{}, map[string]int{}
	for j, h := range harmony {
		for _, term := range terms(h) {
			holders[term] = append(holders[term], j)
		}
	}
	for _, a := range android {
		for _, term := range terms(a) {
			count[term]++
		}
	}
	weight := func(term string) float64 {
		if both := count[term] * len(holders[term]); both > 0 {
			return 1 / math.Sqrt(float64(both))
		}
		return 0
	}
	mass := func(p *profile) (sum float64) {
		for _, term := range terms(p) {
			sum += weight(term)
		}
		return sum
	}
	masses, table := make([]float64, len(harmony)), make([][]float64, len(android))
	for j, h := range harmony {
		masses[j] = mass(h)
	}
	for i, a := range android {
		row, own := make([]float64, len(harmony)), mass(a)
		for _, term := range terms(a) {
			w := weight(term)
			for _, j := range holders[term] {
				row[j] += w
			}
		}
		for j := range row {
			// The added weight keeps one shared word between two bare pages from being a match.
			row[j] /= math.Sqrt(own*masses[j]) + 0.7
		}
		table[i] = row
	}
	return table
}
