package syntax

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A scriptToken is a word, a literal or a sign of ArkTS. Comments yield none.
type scriptToken struct {
	start, end int
	word       bool
}

// lexScript is as exact as the rewrite needs: it never takes the inside of a
// string, template, comment or regular expression for code.
func lexScript(source []byte) []scriptToken {
	tokens := make([]scriptToken, 0, len(source)/6)
	var inTemplate []bool // for each open brace, whether it is a template's ${
	template := func(start int) int {
		end := skipQuoted(source, start+1, '`')
		if bytes.HasSuffix(source[start:end], []byte("${")) {
			tokens = append(tokens, scriptToken{start: end - 2, end: end})
			inTemplate = append(inTemplate, true)
		} else {
			tokens = append(tokens, scriptToken{start: max(start, end-1), end: end})
		}
		return end
	}
	for i := 0; i < len(source); {
		c, rest, token := source[i], source[i:], scriptToken{start: i, end: i + 1}
		switch {
		case c <= ' ':
			i++
			continue
		case wideSpace(rest) > 0:
			i += wideSpace(rest)
			continue
		case isScriptWord(c):
			for token.word = true; token.end < len(source) && isScriptWord(source[token.end]) && wideSpace(source[token.end:]) == 0; {
				token.end++
			}
		case c == '/' && bytes.HasPrefix(rest, []byte("//")):
			i = skipPast(source, i+2, "\n")
			continue
		case c == '/' && bytes.HasPrefix(rest, []byte("/*")):
			i = skipPast(source, i+2, "*/")
			continue
		case c == '"', c == '\'', c == '/' && expectsValue(source, tokens):
			token.end = skipQuoted(source, i+1, c)
		case c == '`':
			i = template(i)
			continue
		case c == '{':
			inTemplate = append(inTemplate, false)
		case c == '}' && len(inTemplate) > 0:
			resumes := inTemplate[len(inTemplate)-1]
			if inTemplate = inTemplate[:len(inTemplate)-1]; resumes {
				tokens = append(tokens, token)
				i = template(i)
				continue
			}
		case bytes.HasPrefix(rest, []byte("=>")):
			token.end = i + 2
		case bytes.HasPrefix(rest, []byte("...")):
			token.end = i + 3
		}
		tokens = append(tokens, token)
		i = token.end
	}
	return tokens
}

func isScriptWord(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_' || c == '$' || c >= 0x80
}

// wideSpace is the length of a space outside ASCII, as input methods and web pages leave them.
func wideSpace(text []byte) int {
	if text[0] < utf8.RuneSelf {
		return 0
	}
	if r, size := utf8.DecodeRune(text); unicode.IsSpace(r) || r == '\ufeff' {
		return size
	}
	return 0
}

// expectsValue tells the slash of a regular expression from that of a division.
func expectsValue(source []byte, before []scriptToken) bool {
	if len(before) == 0 {
		return true
	}
	last := before[len(before)-1]
	if text := string(source[last.start:last.end]); last.word {
		return text == "return" || text == "case" || text == "typeof"
	}
	if source[last.start] == '!' { // either `a! / b` or `!/b/.test(c)`
		return !followsValue(source, last.start)
	}
	return !strings.ContainsRune(")]}'\"`", rune(source[last.end-1]))
}

func followsValue(source []byte, at int) bool {
	return at > 0 && (isScriptWord(source[at-1]) || source[at-1] == ')' || source[at-1] == ']')
}

func skipPast(source []byte, from int, end string) int {
	if found := bytes.Index(source[from:], []byte(end)); found >= 0 {
		return from + found + len(end)
	}
	return len(source)
}

// skipQuoted returns the end of a literal, or of a template's text up to its next ${.
func skipQuoted(source []byte, i int, quote byte) int {
	for inClass := false; i < len(source); i++ {
		switch c := source[i]; {
		case c == '\\':
			i++
		case quote == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		case c == quote && !inClass, c == '\n' && quote != '`':
			return i + 1
		case quote == '`' && c == '{' && source[i-1] == '$' && source[i-2] != '\\':
			return i + 1
		}
	}
	return len(source)
}
