package markdown

import (
	"strings"
	"unicode"

	"github.com/yuin/goldmark/util"
)

// Escape puts text on one line, where it renders as itself in a paragraph, a
// list item, a heading or a table cell.
func Escape(text string) string {
	var out strings.Builder
	runes := []rune(oneLine(text))
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	leadingDigits := len(runes) - len([]rune(strings.TrimLeft(string(runes), "0123456789")))
	for i, r := range runes {
		opensBlock := i == 0 && strings.ContainsRune("-+=", r) || i > 0 && i == leadingDigits && strings.ContainsRune(".)", r) && !inWord(i+1)
		if opensBlock || strings.ContainsRune("\\`*[]<>|&~#$", r) || r == '_' && (!inWord(i-1) || !inWord(i+1)) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// Plain undoes Escape, and trims the text.
func Plain(source string) string {
	return strings.TrimSpace(string(util.UnescapePunctuations([]byte(source))))
}

// Code puts text in a code span that nothing in the text can close.
func Code(text string) string {
	text = oneLine(text)
	if text == "" {
		return ""
	}
	ticks := ticksFor(text, 1)
	if len(ticks) > 1 {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// Fenced puts text in a code block that nothing in the text can close.
func Fenced(lang, text string) string {
	ticks := ticksFor(text, 3)
	return ticks + lang + "\n" + strings.TrimSuffix(text, "\n") + "\n" + ticks + "\n"
}

// Table writes a table whose cells are Markdown, as Escape and Code give it.
func Table(header []string, rows [][]string) string {
	var out strings.Builder
	write := func(cells []string) {
		for _, cell := range cells {
			// A bar ends a cell even inside a code span.
			out.WriteString("| " + strings.ReplaceAll(strings.ReplaceAll(cell, `\|`, "|"), "|", `\|`) + " ")
		}
		out.WriteString("|\n")
	}
	write(header)
	out.WriteString(strings.Repeat("|---", len(header)) + "|\n")
	for _, row := range rows {
		write(row)
	}
	return out.String()
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

func ticksFor(text string, least int) string {
	longest, run := 0, 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return strings.Repeat("`", max(least, longest+1))
}
