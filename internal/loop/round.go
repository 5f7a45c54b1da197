package loop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/ledger"
	"mig/internal/migrate"
	"mig/internal/workspace"
)

// attempts is the first one, and two with the findings fed back.
const attempts = 3

// unmerged is the outcome of work that held in its worktree, and not with what other jobs did meanwhile.
const unmerged migrate.RoundOutcome = "unmerged"

// A round is one task in one working tree.
type round struct {
	*loop
	tree    *tree
	env     migrate.Env // in that tree
	w       *workspace.Workspace
	journal journal
	now     string // the git tree of the working files, as last seen
	task    migrate.BacklogTask
	job     migrate.Assignment
	logs    logs

	attempt int
	// generated is set once a generator has run, and unjudged while it has changed something that no check has seen.
	generated, unjudged bool
	proof               migrate.Proof
	verifyOutput        string
	firstFault          string
	// outside is what the sentinel saw before the last agent, and moved what that agent changed of it.
	outside evidence.Inputs
	moved   []string
}

// A setback is why an attempt failed.
type setback struct {
	faults []string
	// ofEvaluator is set when the work was not at fault, and only needs a valid verdict.
	ofEvaluator bool
}

func failed(faults ...string) *setback {
	if len(faults) == 0 {
		return nil
	}
	seen := map[string]bool{}
	return &setback{faults: slices.DeleteFunc(faults, func(fault string) bool {
		repeated := seen[fault]
		seen[fault] = true
		return repeated
	})}
}

// inRound runs work on a clean tree under a journal. Whatever ends it early, the
// tree is clean afterwards and its work is on a branch.
func (l *loop) inRound(ctx context.Context, place *tree, task migrate.BacklogTask, work func(*round) error) (err error) {
	r := &round{loop: l, tree: place, env: l.env, task: task}
	r.env.Dir, r.env.OnProgress = place.root, nil
	r.w = &workspace.Workspace{Root: place.root, Config: l.w.Config}
	r.logs = logs{loop: l, dir: time.Now().Format(logStamp) + strings.ReplaceAll(task.Name, "/", "-")}
	if r.journal, err = place.begin(ctx, task.Name, l.backlog.Custody()); err != nil {
		return err
	}
	defer func() {
		if cause := recover(); cause != nil { // main cannot catch what a job's goroutine throws
			err = fmt.Errorf("this is a bug in mig: %v\n%s", cause, debug.Stack())
		}
		err = cmp.Or(l.salvage(ctx, place), err, l.state.leave(task.ID))
	}()
	if r.now, err = place.snapshot(ctx); err != nil {
		return err
	}
	if err := work(r); err != nil {
		return err
	}
	return place.closeJournal()
}

// play takes a task through one round. A solo round keeps the other jobs from landing, so it cannot fail to merge.
func (l *loop) play(ctx context.Context, place *tree, task migrate.BacklogTask, solo bool) (result Round, err error) {
	l.landing.Lock()
	holding := true
	hold := func(wanted bool) {
		if wanted && !holding {
			l.landing.Lock()
		} else if holding && !wanted {
			l.landing.Unlock()
		}
		holding = wanted
	}
	defer hold(false)
	if err := l.catchUp(ctx, place); err != nil {
		return result, err
	}
	hold(solo)
	err = l.inRound(ctx, place, task, func(r *round) (err error) {
		if err := r.checkBase(ctx); err != nil {
			return err
		}
		if r.job, err = l.backlog.Take(ctx, r.env, task.ID); err != nil {
			return err
		}
		if r.task = r.job.Task(); r.task.Done { // another job's commit settled it
			result = Round{Outcome: migrate.RoundPassed}
			return nil
		}
		last, err := r.try(ctx)
		if err != nil {
			return err
		}
		if last != nil {
			result, err = r.park(ctx, last.faults)
			return err
		}
		hold(true)
		result, err = r.land(ctx)
		result.Attempts = r.attempt
		return err
	})
	result.Task = task.ID
	return result, err
}

// checkBase keeps new work from being piled on a break. Other rounds are there to find and
// mend one, and come first in the backlog.
func (r *round) checkBase(ctx context.Context) error {
	if r.Broken || r.task.Step != ledger.WriteContract && r.task.Step != ledger.Implement {
		return nil
	}
	back, err := r.verifyBase(ctx)
	if err == nil && back != nil {
		return limit(fmt.Sprintf("the last commit does not verify; mend it, or pass --broken if the work is to do that: %s", summary(back.faults)))
	}
	r.proof = migrate.Proof{}
	return err
}

func (r *round) verifyBase(ctx context.Context) (*setback, error) {
	if _, known := r.good.Load(r.journal.Base); known || r.backlog.VerifyCmd() == "" {
		return nil, nil
	}
	back, err := r.runVerifyCmd(ctx)
	if err == nil && back == nil && r.proof.Outage == "" {
		r.good.Store(r.journal.Base, true)
	}
	return back, err
}

// try returns the setback of the last attempt, or nil once one holds.
func (r *round) try(ctx context.Context) (last *setback, err error) {
	for r.attempt < attempts {
		r.attempt++
		if last, err = r.once(ctx, last); err != nil || last == nil {
			return nil, err
		}
		r.say("%s: attempt %d failed: %s", r.task.ID, r.attempt, summary(last.faults))
		if err := r.logs.write(r.attempt, "faults.txt", strings.Join(last.faults, "\n")); err != nil {
			return nil, err
		}
	}
	return last, nil
}

func (r *round) once(ctx context.Context, last *setback) (*setback, error) {
	if last != nil && last.ofEvaluator {
		return r.evaluate(ctx, last.faults)
	}
	if last != nil || r.task.NeedsGenerator() {
		if back, err := r.generate(ctx, last); err != nil || back != nil {
			return back, err
		}
	}
	back, err := r.verify(ctx)
	if err == nil && back == nil {
		back, err = r.evaluate(ctx, nil)
	}
	if back != nil && !back.ofEvaluator && r.firstFault == "" {
		r.firstFault = summary(back.faults[:1])
	}
	return back, err
}

func (r *round) park(ctx context.Context, faults []string) (Round, error) {
	result := Round{Outcome: migrate.RoundParked, Attempts: r.attempt}
	err := r.job.Record(ctx, r.entry(migrate.RoundParked, nil))
	if err == nil {
		result.Branch, err = r.tree.putAside(ctx, "parked", r.task.Name, r.journal.Base, r.journal.Base)
	}
	if err != nil {
		return result, err
	}
	if result.Reason = r.scrub(summary(faults)); result.Branch != "" {
		result.Reason += "; its work is on the branch " + result.Branch
	}
	return result, r.state.park(r.task.Name, "parked: "+result.Reason)
}

func (r *round) entry(outcome migrate.RoundOutcome, changed []string) migrate.RoundEntry {
	return migrate.RoundEntry{Outcome: outcome, Base: r.journal.Base, Attempts: r.attempt, Changed: changed, Repaired: r.scrub(r.firstFault)}
}

// asSetback blames the work for an input error: the tree could be read when the round began.
func asSetback(ctx context.Context, err error) (*setback, error) {
	if _, orderly := errors.AsType[limit](err); ctx.Err() == nil && !orderly && diag.ExitOf(err) == diag.ExitInput {
		return failed(err.Error()), nil
	}
	return nil, cmp.Or(ctx.Err(), err)
}

func summary(faults []string) string {
	const most = 300
	text := []rune(strings.Join(strings.Fields(faults[0]), " "))
	if len(text) > most {
		text = append(text[:most], '…')
	}
	if len(faults) > 1 {
		return fmt.Sprintf("%s (and %d more)", string(text), len(faults)-1)
	}
	return string(text)
}
