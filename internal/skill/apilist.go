package skill

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"mig/internal/diag"
)

// signature matches a line that starts with a declaration or a call, in a list, a table,
// a heading or code. A name's bracket follows it at once, where an aside's follows a space.
var signature = sync.OnceValue(func() *regexp.Regexp {
	const (
		marker    = `^(?:[-*+|#>\s]|\d+[.)])*`
		modifiers = `(?:(?:@\w+(?:\([^()]*\))?|public|protected|private|internal|static|final|abstract|open|override|suspend|inline|export|async|fun|function)\s+)*`
		result    = `(?:(?:void|boolean|int|long|float|double|byte|char|[A-Z][\w.]*)(?:<[^()]*>)?(?:\[\])?\s+|<[^()]*>\s+)?`
		name      = `[A-Za-z_][\w.#]*(?:<[^()]*>)?\(`
	)
	return regexp.MustCompile(marker + modifiers + result + name)
})

// isSignature leaves out a call chain, and a line that goes on to explain itself.
func isSignature(text string) bool {
	const mostWords = 8 // after the bracket: a type and a label
	text = strings.NewReplacer("`", "", "**", "").Replace(text)
	rest := text[strings.LastIndexByte(text, ')')+1:]
	if !strings.Contains(text, ")") {
		rest = "" // its parameters go on in the next line
	}
	return signature().MatchString(text) && !strings.Contains(text, "→") && len(termsOf(rest)) <= mostWords
}

// checkAPIList finds a skill that mostly repeats what the code says already.
func (c *checker) checkAPIList() {
	const fewest = 8
	var signatures []line
	others := 0
	for _, l := range c.writtenLines() {
		switch {
		case isSignature(l.text):
			signatures = append(signatures, l)
		// Headings, fences, rules and braces say nothing either way.
		case !strings.HasPrefix(l.text, "#") && !strings.HasPrefix(l.text, "```") && strings.ContainsFunc(l.text, unicode.IsLetter):
			others++
		}
	}
	if n := len(signatures); n >= fewest && n > others {
		c.report("api-list", diag.Warning, signatures[0].number, fmt.Sprintf("%d of its %d written lines are API signatures", n, n+others),
			"say what the code does not: who owns what, why, and what went wrong before")
	}
}

// writtenLines leaves out the generated blocks, which would hide a list that was added to a draft.
func (s *Skill) writtenLines() []line {
	lines := linesIn(s.doc, span{s.spans[overview].heading, len(s.doc.Lines)})
	for id := range section(len(sections)) {
		if name, _ := (drafter{Survey: &Survey{}}).block(id); name != "" {
			first, last := s.doc.BlockLines(name)
			lines = slices.DeleteFunc(lines, func(l line) bool { return first <= l.number && l.number <= last })
		}
	}
	return lines
}
