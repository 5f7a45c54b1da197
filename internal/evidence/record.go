// Package evidence owns what mig observed and stores beside the code: records,
// their captures, and a person's acceptances. It judges none of them.
package evidence

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/files"
)

// Format is the version of records and acceptances that this release writes.
const Format = 1

// A Kind is a kind of record, and the name of its file.
type Kind string

// The kinds of record.
const (
	Baseline     Kind = "baseline"
	Verification Kind = "verification"
	Review       Kind = "review"
)

// A Record is one observation with the digests of its inputs. It holds no time
// and no verdict, so that repeating the observation rewrites the same bytes.
type Record struct {
	Format int    `json:"format"`
	Kind   Kind   `json:"kind"`
	Unit   string `json:"unit"`

	// Complete is false for a verification that stopped before it had played everything.
	Complete bool `json:"complete,omitempty"`
	// Regressed marks a failed verification of a unit that an earlier one found good.
	Regressed bool      `json:"regressed,omitempty"`
	States    []State   `json:"states,omitempty"`
	Tests     []string  `json:"tests,omitempty"`
	Findings  []Finding `json:"findings,omitempty"`

	// A baseline keeps what the contract promised, and what it has dropped since an earlier one.
	Promises []contracts.Promise `json:"promises,omitempty"`
	Dropped  []contracts.Promise `json:"dropped,omitempty"`
	// Imported marks a baseline whose captures mig did not take.
	Imported bool `json:"imported,omitempty"`
	// Unrecognised marks a baseline that shows nothing that the scan found on its page.
	Unrecognised bool `json:"unrecognised,omitempty"`
	// Partial marks the baseline of a page that goes on below the screen, where no scenario scrolls.
	Partial bool `json:"partial,omitempty"`

	Reviewer Reviewer `json:"reviewer,omitempty"`
	Answers  []Answer `json:"answers,omitempty"`

	Inputs Inputs `json:"inputs"`
	// Checksum covers all the rest. It shows an edit by hand; it is no signature.
	Checksum string `json:"checksum"`
}

// A State is the outcome of one scenario. One that cannot be held still has no captures.
type State struct {
	Name string `json:"name"`
	// Captures are folders below the unit's evidence, one for each screenful.
	Captures []string `json:"captures,omitempty"`
}

// A Stage is the part of a verification or review that a finding came from.
type Stage string

// The stages.
const (
	Parity     Stage = "parity"
	Build      Stage = "build"
	Play       Stage = "play"
	Binding    Stage = "binding"
	Comparison Stage = "comparison"
	Test       Stage = "test"
	Reading    Stage = "review"
)

// A Finding is a finding with its origin.
type Finding struct {
	diag.Finding
	Stage Stage `json:"stage,omitempty"`
	// Screen is the index of the capture that a comparison's finding is on.
	Screen int `json:"screen,omitempty"`
	// WaitingOn names the unit, unported at the time, that may be the only cause.
	WaitingOn string `json:"waiting_on,omitempty"`
}

// A Reviewer says who gave a review.
type Reviewer string

// The reviewers.
const (
	Person      Reviewer = "person"
	Evaluator   Reviewer = "evaluator"
	Implementer Reviewer = "implementer"
)

// An Answer is a reviewer's verdict on one item.
type Answer struct {
	ID      string `json:"id" jsonschema:"the item's id in the brief"`
	Verdict string `json:"verdict" jsonschema:"same, differs or missing"`
	Android string `json:"android" jsonschema:"FILE:LINE in the Android project"`
	Harmony string `json:"harmony" jsonschema:"FILE:LINE in the HarmonyOS project; empty when missing"`
	Note    string `json:"note" jsonschema:"what differs or is missing"`
}

// State returns the state of that name, or nil.
func (r *Record) State(name string) *State {
	if i := slices.IndexFunc(r.States, func(s State) bool { return s.Name == name }); i >= 0 {
		return &r.States[i]
	}
	return nil
}

// CapturesDigest covers what the record saw, and not how it came about: a
// baseline that is taken again with the same result expires no verification.
func (r *Record) CapturesDigest() string {
	compact, _ := json.Marshal(r.States)
	return files.Digest(compact)
}

// Absent is the present digest of an input that is seldom committed, on a machine
// that lacks it. It agrees with any, or no record would hold in a fresh clone.
const Absent = "absent"

// An Input is something that a record depends on.
type Input struct{ Name, Digest string }

// MarshalText gives each input one line, which keeps records short and their diffs readable.
func (i Input) MarshalText() ([]byte, error) { return []byte(i.Digest + " " + i.Name), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (i *Input) UnmarshalText(text []byte) error {
	var ok bool
	if i.Digest, i.Name, ok = strings.Cut(string(text), " "); !ok {
		return fmt.Errorf("input %q has no digest", text)
	}
	return nil
}

// Inputs are all that a record depends on.
type Inputs []Input

// Digest covers every input.
func (in Inputs) Digest() string {
	all := make([]byte, 0, 128*len(in))
	for _, input := range in {
		all = append(append(append(append(all, input.Digest...), ' '), input.Name...), '\n')
	}
	return files.Digest(all)
}

// Changes names the inputs that are not now as they were; those that changed
// come before those that were added or removed as a consequence.
func (in Inputs) Changes(now Inputs) []string {
	if slices.Equal(in, now) {
		return nil
	}
	was := make(map[string]string, len(in))
	for _, input := range in {
		was[input.Name] = input.Digest
	}
	var changed, others []string
	for _, input := range now {
		if digest, ok := was[input.Name]; !ok {
			others = append(others, input.Name+" is new")
		} else if digest != input.Digest && input.Digest != Absent {
			changed = append(changed, input.Name+" changed")
		}
		delete(was, input.Name)
	}
	for _, input := range in {
		if _, ok := was[input.Name]; ok {
			others = append(others, input.Name+" is gone")
		}
	}
	return append(changed, others...)
}
