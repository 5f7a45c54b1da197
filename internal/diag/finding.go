// Package diag owns what mig tells its user when something is wrong: findings
// about the user's code, and errors that stop mig from answering.
package diag

import (
	"cmp"
	"fmt"
	"slices"
)

// Severity says whether a finding decides the answer. Only an error does.
type Severity string

// The severities, gravest first.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// A Finding is something mig measured or noticed.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	Fix      string   `json:"fix,omitempty"`
	// Subject names what the finding is about by meaning (an element, a fact),
	// so that it keeps its identity when lines and pixels move.
	Subject string `json:"subject,omitempty"`
	Unit    string `json:"unit,omitempty"`
	State   string `json:"state,omitempty"`
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
	// Bounds is left, top, right, bottom, in pixels of the actual screenshot.
	Bounds *[4]int `json:"bounds,omitempty"`
}

// String gives the one-line form that editors and agents can jump from.
func (f Finding) String() string {
	place := ""
	switch {
	case f.Column > 0:
		place = fmt.Sprintf("%s:%d:%d: ", f.File, f.Line, f.Column)
	case f.Line > 0:
		place = fmt.Sprintf("%s:%d: ", f.File, f.Line)
	case f.File != "":
		place = f.File + ": "
	}
	return fmt.Sprintf("%s%s: %s [%s]", place, f.Severity, f.Message, f.Rule)
}

// HasError reports whether any finding is an error.
func HasError(findings []Finding) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool { return f.Severity == Error })
}

// SortBySeverity puts errors first and otherwise keeps the order, which
// producers use to put the likeliest cause first.
func SortBySeverity(findings []Finding) {
	order := []Severity{Error, Warning, Note}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Compare(slices.Index(order, a.Severity), slices.Index(order, b.Severity))
	})
}

// SortByPlace orders findings by file, line, column, rule and message.
func SortByPlace(findings []Finding) {
	slices.SortFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
			cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	})
}
