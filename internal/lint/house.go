package lint

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"unicode/utf8"

	"mig/internal/diag"
)

// A HouseRule forbids a pattern in files of any language.
type HouseRule struct {
	Name     string        `json:"name,omitempty"`
	Pattern  string        `json:"pattern"`
	Files    Globs         `json:"files"`
	Except   Globs         `json:"except,omitempty"`
	Message  string        `json:"message"`
	Fix      string        `json:"fix,omitempty"`
	Severity diag.Severity `json:"severity,omitempty"`
}

type houseRule struct {
	HouseRule
	pattern *regexp.Regexp
}

func (h HouseRule) compile() (houseRule, error) {
	h.Name, h.Severity = cmp.Or(h.Name, "project-rule"), cmp.Or(h.Severity, diag.Error)
	pattern, err := regexp.Compile("(?m)" + h.Pattern)
	switch {
	case h.Pattern == "" || len(h.Files) == 0 || h.Message == "":
		err = errors.New(`a rule needs "pattern", "files" and "message"`)
	case err != nil:
		err = fmt.Errorf(`"pattern" is no RE2 expression: %w`, err)
	case pattern.MatchString(""):
		err = fmt.Errorf(`the pattern %q matches empty text, and so every file`, h.Pattern)
	case bytes.ContainsRune([]byte(h.Pattern), '\b'):
		err = errors.New(`the pattern has a backspace; in JSON, write a word boundary as \\b`)
	case !slices.Contains([]diag.Severity{diag.Error, diag.Warning, diag.Note}, h.Severity):
		err = fmt.Errorf(`"severity" is %q; use "error", "warning" or "note"`, h.Severity)
	default:
		err = slices.Concat(h.Files, h.Except).Check()
	}
	return houseRule{h, pattern}, err
}

func (h houseRule) covers(file string) bool {
	// The configuration holds every pattern, and would match itself.
	return file != "mig.json" && h.Files.Match(file) && !h.Except.Match(file)
}

func (h houseRule) check(file string, text []byte) (findings []diag.Finding) {
	for _, at := range places(text, h.pattern) {
		findings = append(findings, diag.Finding{Rule: h.Name, Severity: h.Severity, Message: h.Message, Fix: h.Fix,
			File: file, Line: at.line, Column: at.column})
	}
	return findings
}

// A match is where a pattern occurs, with the text of its groups.
type match struct {
	line, column int
	groups       [][]byte
}

// places finds the first match on each line.
func places(text []byte, pattern *regexp.Regexp) (matches []match) {
	line, counted := 1, 0
	for _, span := range pattern.FindAllSubmatchIndex(text, -1) {
		line, counted = line+bytes.Count(text[counted:span[0]], []byte("\n")), span[0]
		if len(matches) > 0 && matches[len(matches)-1].line == line {
			continue
		}
		at := match{line: line, column: 1 + utf8.RuneCount(text[bytes.LastIndexByte(text[:counted], '\n')+1:counted])}
		for group := range slices.Chunk(span[2:], 2) {
			at.groups = append(at.groups, text[max(0, group[0]):max(0, group[1])])
		}
		matches = append(matches, at)
	}
	return matches
}
