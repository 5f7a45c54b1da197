package migrate

import (
	"slices"

	"mig/device"
	"mig/device/screen"
	"mig/diff"
	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/ledger"
)

// A StateComparison is one state held against its baseline. The screenfuls of
// a long page are joined, and make one comparison.
type StateComparison struct {
	Screens  []*diff.Comparison
	Findings []evidence.Finding
}

// CompareState compares captures of the port with the unit's stored baseline.
// Verify and check both call it, so that a record can be recomputed.
func (p *Project) CompareState(unit *ledger.Unit, s ledger.Scenario, actual []*screen.Capture) (c StateComparison, err error) {
	add := func(index int, finding diag.Finding) {
		finding.Unit, finding.State = unit.ID, s.State
		c.Findings = append(c.Findings, evidence.Finding{Finding: finding, Stage: evidence.Comparison, Screen: index})
	}
	if s.Capture == device.NoPicture {
		add(0, diag.Finding{Rule: "not-compared", Severity: diag.Note, Message: "proven by assertions, and not compared"})
		return c, nil
	}
	var baseline []*screen.Capture
	if state := unit.Evidence.Baseline.State(s.State); state != nil {
		baseline, err = p.Store.Captures(unit.ID, *state)
	}
	switch {
	case err != nil:
		return c, diag.Inputf("%w; run mig baseline %s %s", err, unit.Kind, unit.ID)
	case len(baseline) == 0 || len(actual) == 0:
		return c, diag.Inputf("state %q lacks a capture on one of the two sides; run mig baseline %s %s", s.State, unit.Kind, unit.ID)
	}
	opts := diff.Options{Tolerances: p.Config.Tolerances, Masks: s.Masks, Scrolled: compareScrolls(s)}
	var comparison *diff.Comparison
	if s.Capture == device.WholePage {
		comparison, err = diff.ComparePage(baseline, actual, opts)
	} else {
		comparison, err = diff.Compare(baseline[0], actual[0], opts)
	}
	if err != nil {
		return c, err
	}
	c.Screens = append(c.Screens, comparison)
	for _, finding := range comparison.Findings {
		add(comparison.OnScreenful(finding))
	}
	return c, nil
}

// compareScrolls reports whether a scenario may leave a list scrolled.
func compareScrolls(s ledger.Scenario) bool {
	var scrolls func(device.Step) bool
	scrolls = func(step device.Step) bool {
		return step.Scroll || step.ScrollUntilVisible != nil || step.Swipe != nil ||
			slices.ContainsFunc(step.Android, scrolls) || slices.ContainsFunc(step.Harmony, scrolls)
	}
	return slices.ContainsFunc(s.Steps, scrolls) ||
		slices.ContainsFunc(s.FlowsUsed(s.Flows), func(name string) bool { return slices.ContainsFunc(s.Flows[name].Steps, scrolls) })
}
