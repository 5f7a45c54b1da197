package inventory

import (
	"slices"
	"strings"
	"unicode"
)

// Words splits an identifier or a path into lower-case words.
func Words(name string) (words []string) {
	runes, start := []rune(name), 0
	flush := func(end int) {
		if end > start {
			words = append(words, strings.ToLower(string(runes[start:end])))
		}
		start = end
	}
	for i, r := range runes {
		switch {
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			flush(i)
			start++
		case i > start && unicode.IsUpper(r) && (!unicode.IsUpper(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1])):
			flush(i)
		}
	}
	flush(len(runes))
	return words
}

// Slug joins a name's words with hyphens: the form of ids, and safe as a file name.
func Slug(name string) string { return strings.Join(Words(name), "-") }

// ShortID is the id that a symbol gets unless another unit wants it too:
// AccountLoginActivity becomes account-login.
func ShortID(symbol string) string {
	words := Words(symbol)
	roles := []string{"activity", "fragment", "screen", "route", "page"}
	if last := len(words) - 1; last > 0 && slices.Contains(roles, words[last]) {
		words = words[:last]
	}
	return strings.Join(words, "-")
}
