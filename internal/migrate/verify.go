package migrate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"mig/contracts"
	"mig/device"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/files"
	"mig/internal/ledger"
	"mig/internal/parity"
	"mig/inventory"
)

// VerifyRequest asks for units to be proven on a HarmonyOS device.
type VerifyRequest struct {
	Selection
	JUnit string `json:"-"` // a file to write the outcome to
}

// VerifyResult holds the verdicts of the units afterwards.
type VerifyResult struct {
	Units []ledger.Verdict `json:"units"`
	// Pictures show the baseline, the port and their differences side by side.
	Pictures []string `json:"pictures"`
	// NotReady counts the units that all passed over, having no contract or no code yet.
	NotReady int `json:"not_ready,omitempty"`
}

// Verify checks static parity, builds, plays each scenario, compares with the
// baseline and stores what it saw. It answers yes only if the ledger then finds
// every chosen unit proven.
func Verify(ctx context.Context, env Env, req VerifyRequest) (Answer[VerifyResult], error) {
	p, err := Open(ctx, env)
	if err != nil {
		return Answer[VerifyResult]{}, err
	}
	begun := func(u *ledger.Unit) bool {
		return len(notReady(u)) == 0 || u.Evidence.Verification != evidence.Stored{}
	}
	units, err := p.choose(req.Selection, func() ([]*ledger.Unit, error) { return p.workInHand(ctx, env) }, begun, func(u *ledger.Unit) bool { return !u.Proven })
	if err != nil {
		return Answer[VerifyResult]{}, err
	}

	v := &verifier{run: run{Project: p, env: env}, records: map[string]*evidence.Record{}, pictures: []string{}}
	if req.Kind == All {
		v.journal = openJournal(p, req.Selection)
	}
	failure := v.verifyAll(ctx, units)
	if failure == nil {
		v.journal.finish()
	}
	if err := p.rejudge(ctx); err != nil {
		return Answer[VerifyResult]{}, errors.Join(failure, err)
	}
	if units, err = p.refreshed(units); err != nil {
		return Answer[VerifyResult]{}, errors.Join(failure, err)
	}

	slices.Sort(v.pictures)
	result := VerifyResult{Units: verdictsOf(units), Pictures: v.pictures}
	if req.Kind == All {
		result.NotReady = len(slices.DeleteFunc(slices.Clone(p.Units), begun))
	}
	var findings []diag.Finding
	for _, unit := range units {
		findings = append(findings, v.findingsOf(unit, failure)...)
	}
	if req.JUnit != "" {
		failure = errors.Join(failure, files.Write(env.path(req.JUnit), junit(units, findings, v.reached, failure)))
	}
	return answer(result, findings), failure
}

type verifier struct {
	run
	journal *journal

	mu       sync.Mutex
	records  map[string]*evidence.Record // those that this run stored, or resumed
	pictures []string
}

func (v *verifier) reached(unit *ledger.Unit) bool { return v.records[unit.ID] != nil }

// findingsOf never leaves an unproven unit without an error, whatever the run saw.
func (v *verifier) findingsOf(unit *ledger.Unit, failure error) []diag.Finding {
	findings := notReady(unit)
	if record := v.records[unit.ID]; record != nil {
		findings = append(findings, presented(unit, record.Findings)...)
	} else if len(findings) == 0 {
		// With no device or baseline, what parity warns of is all the feedback there is.
		findings = slices.DeleteFunc(presented(unit, v.begin(unit).Findings), func(f diag.Finding) bool { return f.Severity == diag.Error })
	}
	if failure == nil && !diag.HasError(findings) && (!unit.Proven || !v.reached(unit)) {
		findings = append(findings, blockedBy(unit, "unverified", strings.Join(unit.Reasons, "; "), "run "+unit.Next))
	}
	return findings
}

func (v *verifier) verifyAll(ctx context.Context, units []*ledger.Unit) error {
	var onPhone []*ledger.Unit
	for _, unit := range units {
		if len(notReady(unit)) > 0 {
			continue
		}
		if v.journal.holds(unit) {
			v.records[unit.ID] = unit.Evidence.Verification.Record
			continue
		}
		if draft := v.begin(unit); len(unit.Unexcused(draft.Findings)) > 0 {
			if err := v.save(unit, draft); err != nil {
				return err
			}
		} else if !v.lacksBaseline(unit) && !v.waitsOnHost(unit) {
			onPhone = append(onPhone, unit)
		}
	}
	if len(onPhone) == 0 {
		return nil
	}
	return v.noteOutage(screen.Harmony, v.playAll(ctx, onPhone))
}

func (v *verifier) waitsOnHost(unit *ledger.Unit) bool {
	return slices.ContainsFunc(unit.Scenarios, func(s ledger.Scenario) bool { return slices.Contains(unit.WaitingOn, s.Owner) })
}

// begin starts a unit's record with static parity, which needs no device.
func (v *verifier) begin(unit *ledger.Unit) *evidence.Draft {
	draft := evidence.NewDraft(unit.ID, evidence.Verification, unit.Inputs[evidence.Verification])
	draft.AddFindings(evidence.Parity, "", parity.Check(v.Inventory, unit.Android, unit.HarmonyRoots()))
	v.MarkWaiting(unit, draft.Findings)
	return draft
}

// playAll builds before it looks for a phone, so that a compile error is found without one.
func (v *verifier) playAll(ctx context.Context, units []*ledger.Unit) error {
	app, findings, err := v.buildSettled(ctx, v.env, screen.Harmony)
	if err != nil {
		return err
	}
	if units, err = v.refreshed(units); err != nil {
		return err
	}
	units = slices.DeleteFunc(units, func(u *ledger.Unit) bool { return len(notReady(u)) > 0 || v.lacksBaseline(u) })
	if findings = slices.DeleteFunc(findings, func(f diag.Finding) bool { return f.Severity != diag.Error }); len(findings) > 0 {
		for _, unit := range units {
			draft := v.begin(unit)
			draft.Inputs = append(slices.Clip(draft.Inputs), v.WholeApp())
			draft.AddFindings(evidence.Build, "", findings)
			err = errors.Join(err, v.save(unit, draft))
		}
		return err
	}
	v.app, v.landmarks = app, contracts.Landmarks(v.Inventory.Harmony)
	return (&fleet{run: v.run, options: phoneOptions(v.env, v.Workspace), work: v.verify}).spread(ctx, units)
}

func (v *verifier) verify(ctx context.Context, phone *device.Phone, unit *ledger.Unit) error {
	if err := v.clearScratch(unit); err != nil {
		return err
	}
	draft := v.begin(unit)
	fault := v.observe(ctx, phone, unit, draft)
	v.MarkWaiting(unit, draft.Findings)
	// What was seen to fail before a fault still replaces an earlier pass.
	if draft.Complete = fault == nil; !draft.Complete && len(unit.Unexcused(draft.Findings)) == 0 {
		return fault
	}
	if err := v.save(unit, draft); err != nil || fault != nil {
		return errors.Join(fault, err)
	}
	return v.journal.add(unit, draft)
}

func (v *verifier) observe(ctx context.Context, phone *device.Phone, unit *ledger.Unit, draft *evidence.Draft) error {
	for _, scenario := range unit.Scenarios {
		outcome, err := v.play(ctx, phone, unit, scenario)
		if err != nil {
			return err
		}
		draft.AddState(scenario.State, outcome.Captures)
		if draft.AddFindings(evidence.Play, scenario.State, outcome.Findings); diag.HasError(outcome.Findings) {
			continue
		}
		if unit.Kind == contracts.Page && scenario.State == contracts.DefaultState {
			draft.AddFindings(evidence.Binding, "", v.checkBinding(unit, outcome.Captures))
		}
		comparison, err := v.CompareState(unit, scenario, outcome.Captures)
		if err != nil {
			return err
		}
		draft.Findings = append(draft.Findings, comparison.Findings...)
		if err := v.draw(unit, scenario.State, comparison); err != nil {
			return err
		}
	}
	if draft.Tests = unit.Contract.Tests(); len(draft.Tests) > 0 {
		findings, err := v.checkTestsReach(unit)
		if err == nil && len(findings) == 0 {
			findings, err = runHypium(ctx, v.env, v.Workspace, phone, draft.Tests)
		}
		if err != nil {
			return err
		}
		draft.AddFindings(evidence.Test, "", findings)
	}
	return nil
}

func (v *verifier) draw(unit *ledger.Unit, state string, comparison StateComparison) error {
	for i, screenful := range comparison.Screens {
		picture, err := screenful.Picture()
		if err != nil {
			return err
		}
		path := fmt.Sprintf("%s/%s-%d.png", scratchOf(unit), inventory.Slug(state), i+1)
		if err := v.Workspace.WriteScratch(files.Edit{Path: path, Content: picture}); err != nil {
			return err
		}
		v.mu.Lock()
		v.pictures = append(v.pictures, path)
		v.mu.Unlock()
	}
	return nil
}

func (v *verifier) save(unit *ledger.Unit, draft *evidence.Draft) error {
	draft.Regressed = unit.OnceHeld() && len(unit.Unexcused(draft.Findings)) > 0
	if err := v.Store.Save(draft); err != nil {
		return err
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.records[unit.ID] = new(draft.Record) // without its captures, so that memory stays flat
	return nil
}
