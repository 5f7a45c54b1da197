package ledger

import (
	"fmt"
	"slices"
	"strings"

	"mig/contracts"
	"mig/device"
	"mig/diff"
	"mig/internal/diag"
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
	// Findings are the measured and reviewed errors that it excuses, in their own
	// words. A person accepts those, and no worse ones on the same element.
	Findings []string `json:"findings,omitempty"`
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
	Exclusion    Origin = "exclusion"
)

// Counts reports whether the difference keeps its unit from a plain pass.
func (d Difference) Counts() bool { return d.Kind == Written || d.AcceptedBy == "" }

// AllDifferences returns those of every unit, each once.
func (l *Ledger) AllDifferences() (all []Difference) {
	all = append(l.projectDifferences(), l.exclusions()...)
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

// exclusions bear on no unit's status, but on the release: anyone can edit mig.json,
// and only an acceptance shows that a person left these units out.
func (l *Ledger) exclusions() (list []Difference) {
	for _, rule := range l.Config.Scope.Exclude {
		var ids []string
		for _, excluded := range l.Excluded {
			if contracts.MatchesAny([]string{rule.Unit}, excluded.Unit) {
				ids = append(ids, excluded.Unit)
			}
		}
		if slices.Sort(ids); len(ids) > 0 {
			list = append(list, l.implied(evidence.Project, Exclusion, fmt.Sprintf("the scope leaves out %s: %s", contracts.Abridge(ids, 8), rule.Reason), ids...))
		}
	}
	return list
}

func (l *Ledger) written(file *contracts.Difference) Difference {
	d := Difference{ID: file.ID, Unit: file.Unit, Kind: Written, Title: file.Title, Digest: file.Digest(), Written: file}
	for _, stored := range []evidence.Stored{l.Evidence[d.Unit].Verification, l.Evidence[d.Unit].Review} {
		if stored.Record == nil {
			continue
		}
		for _, f := range stored.Findings {
			// The words of a parity finding hold a line number, and nothing that its key lacks.
			if f.Stage != evidence.Parity && f.Severity == diag.Error && Excusable(f) && slices.Contains(file.Excuses, contracts.FindingKey(f.Finding)) {
				d.Findings = append(d.Findings, f.Message)
			}
		}
	}
	return l.withAcceptance(d)
}

// differencesOf includes those of the states that the unit borrows, so that each is written and accepted once.
func (l *Ledger) differencesOf(u *Unit) (list []Difference) {
	for _, file := range l.writtenDifferences(u) {
		list = append(list, l.written(file))
	}
	for _, host := range l.hosts(u) {
		for _, file := range l.writtenDifferences(host) {
			if slices.ContainsFunc(file.Excuses, func(key string) bool { return u.borrows(host, key) }) {
				list = append(list, l.written(file))
			}
		}
	}
	if u.Contract == nil {
		return list
	}
	add := func(kind Origin, title string, bound ...string) {
		list = append(list, l.implied(u.ID, kind, title, bound...))
	}
	for _, s := range u.Scenarios {
		s = s.AsOwned()
		add := func(kind Origin, title string, bound ...string) {
			list = append(list, l.implied(s.Owner, kind, title, bound...))
		}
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
		if baseline.Partial {
			add(Uncompared, "the page goes on below the screen, and no state has `capture: scroll`")
		}
		if baseline.Unrecognised {
			add(Unrecognised, "the baseline shows nothing that the scan found in this unit", baseline.CapturesDigest())
		}
	}
	return append(list, l.projectDifferences()...)
}

// borrows reports whether the key of a host's finding is about a state that the unit borrows.
func (u *Unit) borrows(host *Unit, key string) bool {
	return slices.ContainsFunc(u.Scenarios, func(s Scenario) bool { return strings.HasPrefix(host.ID+"/"+key, s.State+": ") })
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
		unseen := func(finding string) bool { return !slices.Contains(acceptance.Findings, finding) }
		if acceptance.Difference == d.ID && acceptance.Digest == d.Digest && !slices.ContainsFunc(d.Findings, unseen) {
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
		aboutFact := f.Stage != evidence.Comparison && d.Unit == u.ID &&
			(slices.Contains(d.waives, f.Subject) || d.Written != nil && slices.Contains(d.Written.Covers, f.Subject))
		owned, borrowed := strings.CutPrefix(key, d.Unit+"/")
		if aboutFact || d.Written != nil && borrowed == (d.Unit != u.ID) && slices.Contains(d.Written.Excuses, owned) {
			return d.ID
		}
	}
	return ""
}
