package skill

import (
	"encoding/binary"
	"hash/crc32"
	"iter"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/width"

	"mig/inventory"
)

func isHan(r rune) bool { return r >= 0x2E80 && unicode.Is(unicode.Han, r) }

func hasHan(text string) bool { return strings.ContainsFunc(text, isHan) }

// LanguageOf is "zh" for a text with any Chinese, and else "en".
func LanguageOf(text string) string {
	if hasHan(text) {
		return "zh"
	}
	return "en"
}

// wordsOf yields the lower-case words of prose and identifiers, and each run of Chinese whole.
func wordsOf(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, word := range inventory.Words(width.Fold.String(text)) {
			for word != "" {
				han := isHan([]rune(word)[0])
				end := strings.IndexFunc(word, func(r rune) bool { return isHan(r) != han })
				if end < 0 {
					end = len(word)
				}
				if !yield(word[:end]) {
					return
				}
				word = word[end:]
			}
		}
	}
}

// A term is what a task and a skill are compared by: an English word's stem, or
// two neighbouring Chinese characters, which find words without a dictionary.
type term struct {
	key, typed string
}

func termsOf(text string) (terms []term) {
	for word := range wordsOf(text) {
		runes := []rune(word)
		if !isHan(runes[0]) {
			if len(runes) > 1 && !fillers()[word] {
				terms = append(terms, term{stem(word), word})
			}
			continue
		}
		for i := 1; i < len(runes); i++ {
			if pair := string(runes[i-1 : i+1]); !fillers()[pair] && !strings.ContainsAny(pair, "的了把和吗呢") {
				terms = append(terms, term{pair, pair})
			}
		}
	}
	return terms
}

func distinctTerms(text string) []term {
	seen := map[string]bool{}
	return slices.DeleteFunc(termsOf(text), func(t term) bool {
		repeated := seen[t.key]
		seen[t.key] = true
		return repeated
	})
}

// fillers say nothing of which module is meant.
var fillers = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`a about after all also an and any are as at be because been before but by can could did do does
		each for from had has have how if in into is it its let make may more most must need needs never no not of on once one only or
		other our out over per please should so some than that the their them then there these they this to too two up us use used using
		was we were what when where whether which while who why will with without would you your add added adding change changes changing
		fix fixed implement new support module kt java ets ts src com get set impl
		一个 一下 一些 以后 之后 之前 可以 不能 不要 没有 需要 应该 时候 问题 这个 那个 这些 增加 新增 添加 修改 修复 实现 支持 功能 模块 并且 以及 或者 如果 进行 使用`) {
		set[word] = true
	}
	return set
})

// stem makes the forms of an English word equal. It need not leave a word.
func stem(word string) string {
	cut := func(suffixes ...string) {
		for _, suffix := range suffixes {
			if rest, ok := strings.CutSuffix(word, suffix); ok && len(rest) >= 3 && strings.ContainsAny(rest, "aeiouy") {
				word = rest
				return
			}
		}
	}
	if rest, ok := strings.CutSuffix(word, "ies"); ok && len(rest) > 1 {
		word = rest + "y"
	} else if !strings.HasSuffix(word, "ss") && !strings.HasSuffix(word, "us") {
		cut("s")
	}
	if !strings.HasSuffix(word, "eed") {
		cut("ing", "ed", "er", "ment")
	}
	cut("e")
	if n := len(word); n > 3 && word[n-1] == word[n-2] && word[n-1] < unicode.MaxASCII {
		word = word[:n-1]
	}
	return word
}

// spaced gives the form in which one text is looked for in another: "cart" is in
// "two carts" and not in "cartoon", and 订单 is in 我的订单页.
func spaced(text string) string {
	var out strings.Builder
	for word := range wordsOf(text) {
		if hasHan(word) {
			word = strings.Join(strings.Split(word, ""), " ")
		} else {
			word = stem(word)
		}
		out.WriteString(" " + word)
	}
	return out.String() + " "
}

// firstIn returns the first of the words that a spaced text has, or "".
func (w Words) firstIn(text string) string {
	for _, word := range w {
		// An identifier's capitals are easily left out: "OkHttp" is "okhttp" too.
		for _, form := range []string{word, strings.ToLower(word)} {
			if wanted := spaced(form); wanted != " " && strings.Contains(text, wanted) {
				return word
			}
		}
	}
	return ""
}

// A termSet is the sorted checksums of some terms, four bytes each, so that
// hundreds of skills come out of the cache with nothing to decode.
type termSet []byte

func newTermSet(texts ...string) termSet { return setOf(sumsOf(texts), 1) }

// sumsOf returns the sorted checksum of each occurrence of a term.
func sumsOf(texts []string) (sums []uint32) {
	for _, text := range texts {
		for _, t := range termsOf(text) {
			sums = append(sums, t.sum())
		}
	}
	slices.Sort(sums)
	return sums
}

// setOf keeps the sums that occur at least so often.
func setOf(sums []uint32, least int) (set termSet) {
	for i, sum := range sums {
		if (i == 0 || sums[i-1] != sum) && i+least <= len(sums) && sums[i+least-1] == sum {
			set = binary.BigEndian.AppendUint32(set, sum)
		}
	}
	return set
}

func (t term) sum() uint32 { return crc32.ChecksumIEEE([]byte(t.key)) }

func (s termSet) size() int { return len(s) / 4 }

func (s termSet) has(sum uint32) bool {
	at := func(i int) uint32 { return binary.BigEndian.Uint32(s[4*i:]) }
	i := sort.Search(s.size(), func(i int) bool { return at(i) >= sum })
	return i < s.size() && at(i) == sum
}
