// Package contracts owns the Markdown in which people and agents say what "done"
// means for a unit, and where they chose to depart from Android: drafting it,
// reading it, and telling whether it is complete.
package contracts

import (
	"slices"
	"strings"

	"mig/device"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/files"
)

// Format is the version of contracts and differences that this release writes.
const Format = 1

// A Kind is a kind of unit.
type Kind string

// The kinds of unit.
const (
	Page      Kind = "page"
	Component Kind = "component"
	Feature   Kind = "feature"
)

// A Contract is the meaning of one contract file. Paragraphs, tables, check marks
// and the generated block are for readers, and are not part of it.
type Contract struct {
	Path string
	Unit string
	// Harmony holds the files that implement the unit. Without any, the inventory's pair is used.
	Harmony      []string
	Requirements []Requirement
	Scenarios    []Scenario // states and sub-flows
	// Untouched reports that its meaning is still the draft's.
	Untouched bool
	// Problems are what could not be read.
	Problems []diag.Finding
}

// A Requirement is one list item of a contract.
type Requirement struct {
	Section Section
	Topic   Topic  // from its label, if that is a known one
	Text    string // as typed, label included
	Line    int
	// Its code spans name the facts that it covers, and what proves it.
	Covers, Scenarios, Tests []string
	// Waived is set by "does not apply, because…".
	Waived bool
	// AsDrafted is true while its words are a draft's stock sentence.
	AsDrafted bool
	// Open says why the item is not finished, if it is not.
	Open string
}

// A Scenario is a scenario with its place in the file.
type Scenario struct {
	device.Scenario
	Line int
}

// States returns the scenarios that are not sub-flows, sorted by name.
func (c *Contract) States() []Scenario {
	states := slices.DeleteFunc(slices.Clone(c.Scenarios), func(s Scenario) bool { return s.State == "" })
	slices.SortStableFunc(states, func(a, b Scenario) int { return strings.Compare(a.State, b.State) })
	return states
}

// Digest covers the contract's meaning, whatever the order of its parts.
func (c *Contract) Digest() string {
	parts := slices.Clone(c.Harmony)
	for _, requirement := range c.Requirements {
		parts = append(parts, string(requirement.Section)+" "+meaningOf(requirement.Text))
	}
	for _, scenario := range c.Scenarios {
		parts = append(parts, string(files.EncodeJSON(scenario.Scenario)))
	}
	slices.Sort(parts)
	return files.Digest([]byte(strings.Join(parts, "\x00")))
}

// Tests returns the names of the tests that its requirements rely on.
func (c *Contract) Tests() (tests []string) {
	for _, requirement := range c.Requirements {
		tests = append(tests, requirement.Tests...)
	}
	slices.Sort(tests)
	return slices.Compact(tests)
}

// matches reports whether a key fits a pattern, in which * stands for any text.
func matches(pattern, key string) bool {
	head, tail, wild := strings.Cut(pattern, "*")
	rest, ok := strings.CutPrefix(key, head)
	if !wild {
		return ok && rest == ""
	}
	for ok {
		if head, tail, wild = strings.Cut(tail, "*"); !wild {
			return strings.HasSuffix(rest, head)
		}
		_, rest, ok = strings.Cut(rest, head)
	}
	return false
}

// MatchesAny reports whether a fact's key fits one of the patterns.
func MatchesAny(patterns []string, key string) bool {
	key = screen.FoldSpace(key) // as a code span holds it
	return slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, key) })
}
