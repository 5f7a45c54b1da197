package migrate

import (
	"fmt"

	"mig/device"
	"mig/device/screen"
	"mig/diff"
	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/ledger"
)

// A StateComparison is one state held against its baseline, screenful by screenful.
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
	case len(baseline) != len(actual):
		add(0, diag.Finding{
			Rule: "page-length", Severity: diag.Error, Subject: "page",
			Message: fmt.Sprintf("the page is %d screens long, expected %d", len(actual), len(baseline)),
		})
	}
	for i := range min(len(baseline), len(actual)) {
		comparison, err := diff.Compare(baseline[i], actual[i], diff.Options{Tolerances: p.Config.Tolerances, Masks: s.Masks})
		if err != nil {
			return c, err
		}
		c.Screens = append(c.Screens, comparison)
		for _, finding := range comparison.Findings {
			add(i, finding)
		}
	}
	return c, nil
}
