package review

import (
	"bytes"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/files"
)

// The verdicts on an item. There is no "mostly".
const (
	Same    = "same"
	Differs = "differs"
	Missing = "missing"
)

// A Side is one code base as a citation may name it.
type Side struct {
	Root string
	// Files are the unit's own. A resource file counts too, wherever it is.
	Files []string
}

// A Judge checks answers against the items and the two code bases.
type Judge struct {
	Items            []Item
	Android, Harmony Side
}

// Unanswered lists the items that have no verdict.
func Unanswered(items []Item, answers []evidence.Answer) (unanswered []string) {
	for _, item := range items {
		if !slices.ContainsFunc(answers, func(a evidence.Answer) bool { return a.ID == item.ID && a.Verdict != "" }) {
			unanswered = append(unanswered, strconv.Quote(item.ID))
		}
	}
	return unanswered
}

// Invalid lists what makes the answers no review at all.
func (j Judge) Invalid(answers []evidence.Answer) (faults []string) {
	if unanswered := Unanswered(j.Items, answers); len(unanswered) > 0 {
		return []string{"no verdict on " + contracts.Abridge(unanswered, 8)}
	}
	seen, cited, citations := map[string]bool{}, map[string]bool{}, 0
	for _, answer := range answers {
		fault := j.faultOf(answer)
		if seen[answer.ID] {
			fault = "it is answered twice"
		}
		if seen[answer.ID] = true; fault != "" {
			faults = append(faults, fmt.Sprintf("%q: %s", answer.ID, fault))
		}
		if answer.Verdict == Same {
			cited[answer.Harmony], citations = true, citations+1
		}
	}
	if len(faults) == 0 && citations > 3 && len(cited) == 1 {
		faults = append(faults, "every item cites the same HarmonyOS line; cite where each one is implemented")
	}
	return faults
}

func (j Judge) faultOf(a evidence.Answer) string {
	switch {
	case !slices.ContainsFunc(j.Items, func(item Item) bool { return item.ID == a.ID }):
		return "the brief has no such item"
	case !slices.Contains([]string{Same, Differs, Missing}, a.Verdict):
		return fmt.Sprintf("the verdict %q is none of same, differs and missing", a.Verdict)
	case a.Verdict != Same && !contracts.IsSubstantial(a.Note):
		return "the note must say what differs or is missing"
	}
	if fault := j.Android.check(a.Android); fault != "" {
		return "android: " + fault
	}
	if a.Verdict != Missing {
		if fault := j.Harmony.check(a.Harmony); fault != "" {
			return "harmony: " + fault
		}
	}
	return ""
}

// Findings gives an error for each item that is not the same.
func Findings(answers []evidence.Answer) (findings []diag.Finding) {
	for _, a := range answers {
		if a.Verdict != Same {
			file, line := splitCitation(a.Harmony)
			findings = append(findings, diag.Finding{
				Rule: "review-" + a.Verdict, Severity: diag.Error, Subject: a.ID, File: file, Line: line,
				Message: fmt.Sprintf("%s: %s (Android: %s)", a.ID, a.Note, a.Android),
			})
		}
	}
	return findings
}

// splitCitation reads FILE:LINE, and the start of FILE:LINE-LINE.
func splitCitation(citation string) (file string, line int) {
	citation = strings.ReplaceAll(strings.TrimSpace(citation), `\`, "/")
	colon := strings.LastIndex(citation, ":")
	if colon < 0 {
		return citation, 0
	}
	first, _, _ := strings.Cut(citation[colon+1:], "-")
	line, _ = strconv.Atoi(first)
	return path.Clean(citation[:colon]), line
}

func (s Side) check(citation string) (fault string) {
	file, line := splitCitation(citation)
	isResource := filepath.IsLocal(file) && (strings.Contains(file, "/res/") || strings.Contains(file, "/resources/") || path.Base(file) == "module.json5")
	switch {
	case line < 1:
		return fmt.Sprintf("%q is not FILE:LINE", citation)
	case !slices.Contains(s.Files, file) && !isResource:
		return fmt.Sprintf("%s is not one of this unit's files%s", file, diag.Suggest(file, s.Files))
	}
	text, err := files.ReadText(filepath.Join(s.Root, filepath.FromSlash(file)))
	if err != nil {
		return file + " cannot be read"
	}
	if lines := bytes.Split(text, []byte("\n")); line > len(lines) || len(bytes.TrimSpace(lines[line-1])) == 0 {
		return fmt.Sprintf("%s has no code on line %d", file, line)
	}
	return ""
}
