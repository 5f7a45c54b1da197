package migrate

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"mig/device"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/ledger"
	"mig/internal/workspace"
)

// Prove takes the baseline if one is lacking, and then is mig verify page with the unit in hand.
func (a *unitAssignment) Prove(ctx context.Context, changed []string) (proof Proof, err error) {
	if err := a.reopen(ctx); err != nil {
		return proof, err
	}
	drafting := a.task.Step == ledger.WriteContract
	if a.unit.Step == ledger.WriteContract || !drafting && !a.unit.Ported() {
		return Proof{Faults: faultsOf(notReady(a.unit))}, nil
	}
	holding := a.holding()
	if a.p.lacksBaseline(a.unit) {
		if err := a.takeBaseline(ctx, &proof); err != nil || len(proof.Faults) > 0 {
			return proof, err
		}
	}
	code := slices.DeleteFunc(slices.Clone(changed), func(file string) bool {
		_, err := os.Stat(a.p.Workspace.Path(file))
		return err != nil || strings.HasPrefix(file, "docs/") || strings.HasPrefix(file, "../")
	})
	if len(code) > 0 {
		linted, err := Lint(ctx, a.env, LintRequest{Paths: code})
		if proof.Faults = faultsOf(linted.Findings); err != nil {
			return proof, err
		}
	}
	if drafting && a.p.SourcesDigest(screen.Harmony) == a.taken.SourcesDigest(screen.Harmony) {
		return proof, nil
	}
	if err := a.verify(ctx, &proof); err != nil {
		return proof, err
	}
	for _, unit := range a.p.Units {
		if unit != a.unit && holding[unit.ID] {
			for _, fault := range faultsOf(slices.Concat(notReady(unit), unit.Failures)) {
				proof.Faults = append(proof.Faults, "the change broke "+unit.ID+": "+fault)
			}
		}
	}
	if !drafting {
		a.judgeOwn(&proof)
	}
	return proof, nil
}

// holding names the units whose failure would be this round's doing: those that
// were proven before it, or in a commit that it has merged since.
func (a *unitAssignment) holding() map[string]bool {
	holding := map[string]bool{}
	for _, before := range a.taken.Units {
		now, err := a.p.Unit(before.ID)
		merged := err == nil && wentStale(now) && !wentStale(before) && now.Evidence.Verification.Record != nil && len(waitsOf(now.Evidence.Verification.Findings, now)) == 0
		holding[before.ID] = before.Proven && before.Status != ledger.Failed || merged
	}
	return holding
}

func waitsOf(findings []evidence.Finding, unit *ledger.Unit) (ids []string) {
	for _, f := range findings {
		if f.WaitingOn != "" && unit.ExcuseFor(f) == "" && !slices.Contains(ids, f.WaitingOn) {
			ids = append(ids, f.WaitingOn)
		}
	}
	return ids
}

func (a *unitAssignment) takeBaseline(ctx context.Context, proof *Proof) error {
	id := a.task.ID
	proof.Wrote = append(proof.Wrote, evidence.RecordPath(id, evidence.Baseline), evidence.Dir(id)+"/"+string(evidence.Baseline), workspace.FixturesDir+"/"+id)
	taken, err := whenFree(ctx, a.env, Baseline, BaselineRequest{Selection{Kind: string(a.unit.Kind), Unit: id}, a.p.Config.Build.Fixtures.Backend != ""})
	if err != nil || taken.OK {
		return proof.asOutage(err)
	}
	// No generator may touch the Android project, so its failed build is not theirs to mend.
	_, findings, err := buildApp(ctx, a.env, a.p.Workspace, screen.Android)
	if err == nil && diag.HasError(findings) {
		err = diag.Environmentf("the Android app does not build: %s", faultsOf(findings)[0])
	}
	if err == nil {
		a.unplayable, proof.Faults = true, faultsOf(taken.Findings)
	}
	return proof.asOutage(err)
}

func (a *unitAssignment) verify(ctx context.Context, proof *Proof) error {
	w := a.p.Workspace
	if err := w.SetNote(workspace.InHand, a.task.ID); err != nil {
		return err
	}
	verified, err := whenFree(ctx, a.env, Verify, VerifyRequest{Selection: Selection{Kind: "page"}})
	if err := cmp.Or(proof.asOutage(err), w.SetNote(workspace.InHand, "")); err != nil {
		return err
	}
	if verified.Result != nil {
		for _, unit := range verified.Result.Units {
			proof.Wrote = append(proof.Wrote, evidence.RecordPath(unit.ID, evidence.Verification), evidence.Dir(unit.ID)+"/"+string(evidence.Verification))
		}
	}
	if err := a.reopen(ctx); err != nil || !a.p.lacksBaseline(a.unit) && len(a.unit.WaitingOn) == 0 {
		return err
	}
	// Verify builds only what it can go on to play, and code that does not compile must not be committed.
	_, findings, err := buildApp(ctx, a.env, w, screen.Harmony)
	proof.Faults = append(proof.Faults, faultsOf(findings)...)
	return proof.asOutage(err)
}

// judgeOwn asks the ledger, and never lets an unproven unit go without a reason.
func (a *unitAssignment) judgeOwn(proof *Proof) {
	unit := a.unit
	if proof.Faults, proof.WaitingOn = append(proof.Faults, faultsOf(unit.Failures)...), unit.WaitingOn; len(proof.WaitingOn) > 0 {
		return
	}
	if proof.Faults = append(proof.Faults, faultsOf(notReady(unit))...); proof.Outage != "" {
		static := (&verifier{run: run{Project: a.p}}).begin(unit)
		proof.WaitingOn = waitsOf(static.Findings, unit)
	}
	if !unit.Proven && len(proof.Faults)+len(proof.WaitingOn) == 0 && proof.Outage == "" {
		proof.Faults = unit.Reasons
	}
}

// whenFree repeats an operation while another job holds the devices. Each try waits for their locks.
func whenFree[Req, Res any](ctx context.Context, env Env, operation func(context.Context, Env, Req) (Answer[Res], error), req Req) (Answer[Res], error) {
	for {
		if answer, err := operation(ctx, env, req); !errors.Is(err, device.ErrBusy) || ctx.Err() != nil {
			return answer, err
		}
	}
}

func (a *unitAssignment) dropVerification(ctx context.Context) error {
	w := a.p.Workspace
	return cmp.Or(
		os.Remove(w.Path(evidence.RecordPath(a.task.ID, evidence.Verification))),
		os.RemoveAll(w.Path(evidence.Dir(a.task.ID)+"/"+string(evidence.Verification))),
		a.reopen(ctx))
}
