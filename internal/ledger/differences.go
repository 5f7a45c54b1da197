package ledger

import (
	"fmt"
	"slices"
	"strings"

	"mig/contracts"
	"mig/device"
	"mig/diff"
	"mig/internal/evidence"
	"mig/internal/files"
)

// A Difference is a departure from Android that bears on a verdict: one that was
// written down, or something that weakens the proof and counts as one until a
// person accepts it.
type Difference struct {
	ID    string `json:"id"`
	Unit  string `json:"unit"` // evidence.Project when it concerns all units
	Kind  Origin `json:"kind"`
	Title string `json:"title"`
	// Digest is what an acceptance is bound to.
	Digest     string `json:"digest"`
	AcceptedBy string `json:"accepted_by,omitempty"`
	// Written is the file behind a difference of that kind.
	Written *contracts.Difference `json:"-"`

	waives []string // keys of facts
}

// An Origin says where a difference comes from.
type Origin string

// The origins.
const (
	Written      Origin = "written"
	Mask         Origin = "mask"
	Override     Origin = "override"
	Waiver       Origin = "waiver"
	Uncompared   Origin = "uncompared"
	Dropped      Origin = "dropped"
	Imported     Origin = "imported"
	Unrecognised Origin = "unrecognised"
	Tolerance    Origin = "tolerance"
)

// Counts reports whether the difference keeps its unit from a plain pass.
func (d Difference) Counts() bool { return d.Kind == Written || d.AcceptedBy == "" }

// AllDifferences returns those of every unit, each once.
func (l *Ledger) AllDifferences() (all []Difference) {
	all = l.projectDifferences()
	for _, unit := range l.Units {
		for _, difference := range unit.Differences {
			if difference.Unit == unit.ID {
				all = append(all, difference)
			}
		}
	}
	return all
}

func (l *Ledger) writtenDifferences(u *Unit) []*contracts.Difference {
	return slices.DeleteFunc(slices.Clone(l.Differences), func(d *contracts.Difference) bool { return d.Unit != u.ID || len(d.Problems) > 0 })
}

func (l *Ledger) projectDifferences() (list []Difference) {
	for _, loosened := range l.Config.Tolerances.Looser() {
		list = append(list, l.implied(evidence.Project, Tolerance, "a tolerance is looser than the default: "+loosened))
	}
	return list
}

func (l *Ledger) differencesOf(u *Unit) (list []Difference) {
	for _, written := range l.writtenDifferences(u) {
		list = append(list, l.withAcceptance(Difference{ID: written.ID, Unit: u.ID, Kind: Written, Title: written.Title, Digest: written.Digest(), Written: written}))
	}
	if u.Contract == nil {
		return list
	}
	add := func(kind Origin, title string, bound ...string) {
		list = append(list, l.implied(u.ID, kind, title, bound...))
	}
	for _, s := range u.Scenarios {
		for _, mask := range s.Masks {
			place := mask.String()
			if mask.Rect != nil {
				place = fmt.Sprint("the rectangle ", *mask.Rect)
			}
			add(Mask, fmt.Sprintf("state %s masks %s: %s", s.State, place, mask.Reason))
		}
		for _, override := range s.Overrides(s.Flows) {
			add(Override, fmt.Sprintf("state %s differs by platform: %s", s.State, override))
		}
		if s.Capture == device.NoPicture && u.Kind != contracts.Feature {
			add(Uncompared, fmt.Sprintf("state %s is proven by assertions, and not compared", s.State), digestOf(played(s)))
		}
	}
	for _, r := range u.Contract.Requirements {
		if keys := waivedBy(r, u); len(keys) > 0 {
			add(Waiver, r.Text, keys...)
			list[len(list)-1].waives = keys
		}
	}
	if baseline := u.Evidence.Baseline.Record; baseline != nil {
		for _, promise := range u.DroppedPromises() {
			add(Dropped, fmt.Sprintf("the contract has dropped, from %s: %s", promise.Section, promise.Text))
		}
		if baseline.Imported {
			add(Imported, "the baseline was imported, not captured", baseline.CapturesDigest())
		}
		if baseline.Unrecognised {
			add(Unrecognised, "the baseline shows nothing that the scan found on this page", baseline.CapturesDigest())
		}
	}
	return append(list, l.projectDifferences()...)
}

// DroppedPromises returns what the contract promised at any baseline, and no longer does.
func (u *Unit) DroppedPromises() []contracts.Promise {
	baseline := u.Evidence.Baseline.Record
	if baseline == nil {
		return nil
	}
	now := u.Contract.Promises()
	earlier := slices.DeleteFunc(slices.Clone(baseline.Dropped), func(p contracts.Promise) bool { return slices.Contains(now, p) })
	return append(earlier, contracts.Dropped(baseline.Promises, now)...)
}

func waivedBy(r contracts.Requirement, u *Unit) (keys []string) {
	if !r.Waived {
		return nil
	}
	for _, fact := range u.Android.Facts {
		if contracts.MatchesAny(r.Covers, fact.Key()) {
			keys = append(keys, fact.Key())
		}
	}
	return keys
}

// Waives reports whether the contract says that a fact does not apply.
func (u *Unit) Waives(key string) bool {
	return slices.ContainsFunc(u.Differences, func(d Difference) bool { return slices.Contains(d.waives, key) })
}

// implied names a difference by its content, so that any change needs a new acceptance.
func (l *Ledger) implied(unit string, kind Origin, title string, bound ...string) Difference {
	digest := files.Digest([]byte(title + "\x00" + strings.Join(bound, "\x00")))
	id := fmt.Sprintf("%s.%s-%s", strings.TrimPrefix(unit, "_"), kind, digest[:6])
	return l.withAcceptance(Difference{ID: id, Unit: unit, Kind: kind, Title: title, Digest: digest})
}

func (l *Ledger) withAcceptance(d Difference) Difference {
	for _, acceptance := range l.Evidence[d.Unit].Acceptances {
		if acceptance.Difference == d.ID && acceptance.Digest == d.Digest {
			d.AcceptedBy = acceptance.By
		}
	}
	return d
}

// Excusable reports whether any difference may excuse a finding. A failed build,
// a crash, a failed step or test, a placeholder and a wrong or blank screen
// leave nothing that was compared, so nothing that a person could accept.
func Excusable(f evidence.Finding) bool {
	hopeless := []string{"placeholder", "not-compiled", diff.RuleBlank, diff.RuleWrongScreen, diff.RuleMasked, diff.RuleTooMany}
	return slices.Contains([]evidence.Stage{evidence.Parity, evidence.Comparison, evidence.Reading}, f.Stage) && !slices.Contains(hopeless, f.Rule)
}

// ExcuseFor returns the id of the difference that excuses a finding, or "".
func (u *Unit) ExcuseFor(f evidence.Finding) string {
	if !Excusable(f) {
		return ""
	}
	key := contracts.FindingKey(f.Finding)
	for _, d := range u.Differences {
		aboutFact := f.Stage != evidence.Comparison &&
			(slices.Contains(d.waives, f.Subject) || d.Written != nil && slices.Contains(d.Written.Covers, f.Subject))
		if aboutFact || d.Written != nil && slices.Contains(d.Written.Excuses, key) {
			return d.ID
		}
	}
	return ""
}
