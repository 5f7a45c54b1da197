package ohproject

import (
	"fmt"
	"strings"
	"unicode"
)

// Quote returns an ArkTS string literal, so that a user's text stays text.
func Quote(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '\'' || r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case unicode.IsControl(r) || r == '\u2028' || r == '\u2029':
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
	}
	return "'" + out.String() + "'"
}
