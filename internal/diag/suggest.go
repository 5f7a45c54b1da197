package diag

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the known word that a mistyped one most likely means, or "".
func Nearest(word string, known []string) string {
	nearest, limit := "", max(2, utf8.RuneCountInString(word)/3)+1
	for _, candidate := range known {
		if distance := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(candidate)); distance < limit {
			nearest, limit = candidate, distance
		}
	}
	return nearest
}

// Suggest returns `; did you mean "x"?` to end a message with, or "".
func Suggest(word string, known []string) string {
	if nearest := Nearest(word, known); nearest != "" {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}
