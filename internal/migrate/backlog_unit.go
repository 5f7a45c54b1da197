package migrate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/ledger"
	"mig/internal/markdown"
	"mig/internal/review"
	"mig/internal/workspace"
)

// A unitAssignment is one round of one unit.
type unitAssignment struct {
	env   Env
	task  BacklogTask
	taken *ledger.Ledger // as it stood before the round
	// p and unit are as last judged.
	p    *Project
	unit *ledger.Unit
	// unplayable is set once Android itself failed the scenarios, which may then be corrected.
	unplayable bool
	asked      *ReviewBrief
}

func (a *unitAssignment) Task() BacklogTask { return a.task }

func (a *unitAssignment) reopen(ctx context.Context) error {
	p, err := Open(ctx, a.env)
	if err != nil {
		return err
	}
	unit, err := p.Unit(a.task.ID)
	if err == nil {
		a.p, a.unit = p, unit
	}
	return err
}

func (a *unitAssignment) Brief() string {
	brief := a.p.Brief(a.unit)
	switch {
	case a.unplayable && a.p.lacksBaseline(a.unit):
		brief.Task = "Correct the contract's scenarios, which fail on the Android app. Keep every state and requirement."
	case !a.p.taskOf(a.unit).NeedsGenerator():
		brief.Task = "Mend the faults that are listed below, and leave the contract as strict as it is."
	}
	return brief.Markdown()
}

func (a *unitAssignment) Weakened(ctx context.Context) (lost []string, err error) {
	if err := a.reopen(ctx); err != nil {
		return nil, err
	}
	for _, before := range a.taken.Units {
		if before.Step == ledger.WriteContract {
			continue // it promises nothing yet
		}
		after, err := a.p.Unit(before.ID)
		if err != nil {
			return nil, err
		}
		for _, loss := range contractLosses(before, after, a.unplayable && before.ID == a.task.ID) {
			lost = append(lost, before.Contract.Path+": "+loss)
		}
	}
	return lost, nil
}

// contractLosses is stricter than the ledger, which lets a person reword a requirement.
func contractLosses(before, after *ledger.Unit, mayCorrectSteps bool) (losses []string) {
	if after.Contract == nil {
		return []string{"it is gone"}
	}
	promises := after.Contract.Promises()
	for _, promise := range before.Contract.Promises() {
		if !slices.Contains(promises, promise) {
			losses = append(losses, fmt.Sprintf("%s no longer has %q", promise.Section, promise.Text))
		}
	}
	for _, change := range scenarioInputs(before).Changes(scenarioInputs(after)) {
		if !mayCorrectSteps && !strings.HasSuffix(change, " is new") {
			losses = append(losses, change)
		}
	}
	for _, difference := range after.Differences {
		known := slices.ContainsFunc(before.Differences, func(d ledger.Difference) bool { return d.ID == difference.ID })
		if !known && (difference.Kind == ledger.Waiver || difference.Kind == ledger.Mask) {
			losses = append(losses, fmt.Sprintf("it has a new %s: %s", difference.Kind, difference.Title))
		}
	}
	return losses
}

func scenarioInputs(unit *ledger.Unit) evidence.Inputs {
	return slices.DeleteFunc(slices.Clone(unit.Inputs[evidence.Baseline]), func(in evidence.Input) bool { return !strings.HasPrefix(in.Name, "scenario ") })
}

func (a *unitAssignment) Exam(ctx context.Context, proof Proof, generated bool) (*Exam, error) {
	reviewed := a.p.Lacks(a.unit, evidence.Review) == "" && a.unit.Evidence.Review.Reviewer != evidence.Implementer
	// A unit that waits would be found to lack what it waits on; it is reviewed when that is there.
	if outcome := proof.Outcome(a.task); outcome == RoundContracted || outcome == RoundWaiting || reviewed && !generated {
		return nil, nil
	}
	asked, err := Review(ctx, a.env, ReviewRequest{Unit: a.task.ID})
	if err != nil {
		return nil, err
	}
	if a.asked = asked.Result.Brief; a.asked == nil {
		return nil, diag.Inputf("%s", strings.Join(faultsOf(asked.Findings), "\n"))
	}
	exam := &Exam{Review: a.asked, Subject: fmt.Sprintf("## The task\n\nPort the %s %s from Android to HarmonyOS.\n", a.unit.Kind, markdown.Code(a.task.ID))}
	reviewing := *a.unit
	reviewing.Step = ledger.Review
	for _, rules := range a.p.rulesFor(&reviewing) {
		exam.Subject += "Judge it by " + markdown.Code(rules) + ".\n"
	}
	for _, requirement := range a.unit.Contract.Requirements {
		if requirement.Section == contracts.Acceptance {
			exam.Criteria = append(exam.Criteria, requirement.Text)
		}
	}
	for _, difference := range a.unit.Differences {
		if difference.Written != nil && difference.AcceptedBy == "" {
			exam.Criteria = append(exam.Criteria, "The platform forces the difference in "+difference.Written.Path+"; it does not excuse unfinished work.")
		}
	}
	return exam, nil
}

func (a *unitAssignment) Grade(ctx context.Context, verdict ExamVerdict, failed bool) ([]string, error) {
	if failed {
		// Not filed: a review that finds all the same would let the ledger pass the unit.
		return faultsOf(review.Findings(verdict.Review)), nil
	}
	filed, err := Review(ctx, a.env, ReviewRequest{Unit: a.task.ID, By: evidence.Evaluator, Answer: &ReviewAnswer{Brief: a.asked.Digest, Items: verdict.Review}})
	if differing := faultsOf(review.Findings(verdict.Review)); err != nil && len(differing) > 0 {
		return differing, nil // a bad citation is no reason to give the same work a second chance
	}
	return faultsOf(filed.Findings), err
}

func (a *unitAssignment) Record(ctx context.Context, entry RoundEntry) error {
	if entry.Outcome == RoundParked {
		return nil
	}
	if err := a.reopen(ctx); err != nil {
		return err
	}
	if entry.Outcome == RoundPassed && !isSettled(a.unit) || a.unit.Status == ledger.Failed && entry.Outcome != RoundContracted {
		return diag.Inputf("the ledger finds it %s: %s", a.unit.Status, strings.Join(a.unit.Reasons, "; "))
	}
	// Without the loop's own whole run, an earlier record must not make it pass.
	if entry.Outcome == RoundUnverified && a.unit.Proven {
		if err := a.dropVerification(ctx); err != nil {
			return err
		}
	}
	if _, err := a.p.WriteViews(); err != nil {
		return err
	}
	w := a.p.Workspace
	return cmp.Or(appendProgress(w.Path(workspace.ProgressFile), a.task, entry), proposeRepair(w, a.task, entry))
}
