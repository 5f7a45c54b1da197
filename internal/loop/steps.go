package loop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"mig/contracts"
	"mig/internal/agent"
	"mig/internal/diag"
	"mig/internal/migrate"
	"mig/internal/proc"
)

// generate runs a fresh generator, and keeps of its work only what a generator may do.
func (r *round) generate(ctx context.Context, last *setback) (*setback, error) {
	var feedback []string
	if last != nil {
		feedback = last.faults
	}
	before := r.now
	prompt := r.generatorPrompt(r.job, feedback, r.tree.earlierWork(ctx, r.task.Name))
	reply, changed, err := r.runAgent(ctx, agent.Generator, prompt)
	if r.generated = true; err != nil {
		return nil, err
	}
	r.checkHooks()
	if err := migrate.ForgetBuilds(r.w); err != nil {
		return nil, err
	}
	var breaches []string
	if forbidden := r.forbidden(changed, nil); len(forbidden) > 0 {
		breaches = []string{"it changed " + contracts.Abridge(forbidden, 5)}
	} else if breaches, err = r.job.Weakened(ctx); diag.ExitOf(err) == diag.ExitInput {
		breaches = []string{"it left the project unreadable: " + err.Error()}
	} else if err != nil {
		return nil, err
	}
	if len(breaches) > 0 {
		return r.void(ctx, before, breaches, feedback)
	}
	r.unjudged = r.unjudged || slices.ContainsFunc(changed, func(file string) bool { return !r.backlog.Custody().Discards(file) })
	switch {
	case reply.Ending != agent.Finished:
		return failed(append([]string{"the generator did not finish: " + reply.Text}, feedback...)...), nil
	case !r.unjudged:
		// To judge the same work twice would only try its luck.
		return failed(append(feedback, "the generator changed nothing")...), nil
	}
	return nil, nil
}

// forbidden picks the changed files that are in custody, or outside git, and were not to be written.
func (r *round) forbidden(changed, allowed []string) []string {
	custody := r.backlog.Custody()
	return slices.DeleteFunc(slices.Clone(changed), func(file string) bool {
		return migrate.Within(allowed, file) || !custody.Forbids(r.task, file) && !slices.Contains(r.moved, file)
	})
}

// void takes the tree back to before an agent or its code ran. Since a person may
// have typed in the tree meanwhile, what it held is kept on a branch.
func (r *round) void(ctx context.Context, before string, breaches, feedback []string) (*setback, error) {
	branch, err := r.tree.putAside(ctx, "voided", r.task.Name, r.journal.Base, before)
	if r.now = before; err != nil {
		return nil, err
	}
	if err := r.checkOutside(ctx); err != nil {
		return nil, err
	}
	for i, breach := range breaches {
		breaches[i] = fmt.Sprintf("the attempt is void, and was undone (see the branch %s): %s", branch, breach)
	}
	return failed(append(breaches, feedback...)...), nil
}

// verify believes no verification but the one that it runs now.
func (r *round) verify(ctx context.Context) (*setback, error) {
	r.unjudged, r.verifyOutput = false, ""
	back, err := r.prove(ctx)
	if err != nil || back != nil || r.backlog.VerifyCmd() == "" || r.proof.Outcome(r.task) != migrate.RoundPassed {
		return back, err
	}
	proven := r.now
	if back, err = r.runVerifyCmd(ctx); err != nil || back != nil || r.now == proven || r.proof.Outage != "" {
		return back, err
	}
	return r.prove(ctx) // the command rewrote files, as a formatter does
}

func (r *round) prove(ctx context.Context) (*setback, error) {
	if err := r.step("verifying"); err != nil {
		return nil, err
	}
	changed, err := r.revert(ctx, r.journal.Base, r.backlog.Custody().Discards)
	if err != nil {
		return nil, err
	}
	before := r.now
	bounded, cancel := context.WithTimeout(ctx, time.Duration(r.Settings.VerifyTimeout))
	defer cancel()
	var proveErr error
	r.proof, proveErr = r.job.Prove(bounded, changed)
	// A build script or a scenario's setup command is the generator's code too.
	if changed, err = r.look(ctx); err != nil {
		return nil, err
	}
	if forbidden := r.forbidden(changed, r.proof.Wrote); len(forbidden) > 0 && proveErr == nil {
		return r.void(ctx, before, []string{"building or playing it changed " + contracts.Abridge(forbidden, 5)}, nil)
	}
	if _, err := r.revert(ctx, before, func(file string) bool {
		return !migrate.Within(r.proof.Wrote, file) && (r.backlog.Custody().Discards(file) || r.backlog.Custody().Forbids(r.task, file))
	}); err != nil {
		return nil, err
	}
	if proveErr != nil || ctx.Err() != nil {
		return asSetback(ctx, proveErr)
	}
	return failed(r.proof.Faults...), nil
}

// runVerifyCmd takes only the command's exit status. It runs the generator's code, so no record of its making is kept.
func (r *round) runVerifyCmd(ctx context.Context) (*setback, error) {
	line, before := r.backlog.VerifyCmd(), r.now
	command := proc.Tethered(proc.Shell(line))
	command.Dir, command.Timeout = r.w.Root, time.Duration(r.Settings.VerifyTimeout)
	path, err := r.tree.pathToMig()
	if err = cmp.Or(err, r.step("running verify_cmd")); err != nil {
		return nil, err
	}
	command.Env = []string{path}
	output, runErr := r.env.Runner.Run(ctx, command)
	changed, err := r.look(ctx)
	if err = cmp.Or(err, r.logs.write(r.attempt, "verify.log", output.Text())); err != nil {
		return nil, err
	}
	if forbidden := r.forbidden(changed, nil); len(forbidden) > 0 {
		return r.void(ctx, before, []string{"running verify_cmd changed " + contracts.Abridge(forbidden, 5)}, nil)
	}
	if _, err := r.revert(ctx, before, r.backlog.Custody().Discards); err != nil {
		return nil, err
	}
	r.verifyOutput = tail(output.Text())
	switch {
	case errors.Is(runErr, proc.ErrTimeout):
		return failed(fmt.Sprintf("%s was stopped after %s\n%s", line, command.Timeout, r.verifyOutput)), nil
	case runErr != nil:
		return nil, runErr
	case output.Exit == int(diag.ExitEnvironment):
		r.proof.Outage = summary([]string{line + " exited 3: " + r.verifyOutput[strings.LastIndex(r.verifyOutput, "\n")+1:]})
	case output.Exit != 0:
		return failed(fmt.Sprintf("%s exited %d\n%s", line, output.Exit, r.verifyOutput)), nil
	}
	return nil, nil
}

// evaluate has a fresh evaluator judge the work. refused says why the answer of the one before was none.
func (r *round) evaluate(ctx context.Context, refused []string) (*setback, error) {
	exam, err := r.job.Exam(ctx, r.proof, r.generated)
	if err != nil || exam == nil {
		return asSetback(ctx, err)
	}
	change, err := r.tree.patch(ctx, exam.Since, r.journal.Base, r.now)
	if err != nil {
		return nil, err
	}
	before := r.now
	reply, changed, err := r.runAgent(ctx, agent.Evaluator, r.evaluatorPrompt(exam, change, refused))
	if err != nil {
		return nil, err
	}
	noVerdict := func(why string) (*setback, error) {
		return &setback{[]string{"the evaluator gave no valid verdict: " + why}, true}, nil
	}
	if len(changed) > 0 {
		if _, err := r.void(ctx, before, nil, nil); err != nil {
			return nil, err
		}
		return noVerdict("it must only read, and it changed " + contracts.Abridge(changed, 5))
	}
	if reply.Ending != agent.Finished {
		return noVerdict(reply.Text)
	}
	verdict, err := exam.Read(reply.Text)
	verdict.Reword(r.hideSecrets) // it is committed
	faults := exam.Failures(verdict)
	if err == nil || len(faults) > 0 {
		var more []string
		more, err = r.job.Grade(ctx, verdict, len(faults) > 0)
		faults = append(faults, more...)
	}
	if diag.ExitOf(err) == diag.ExitInput {
		return noVerdict(err.Error())
	}
	_, lookErr := r.look(ctx)
	return failed(faults...), cmp.Or(err, lookErr)
}

// look notes the working files as they are now, and lists those that changed since the last look.
func (r *round) look(ctx context.Context) (changed []string, err error) {
	if err := r.tree.reclaimHead(ctx, r.journal); err != nil {
		return nil, err
	}
	before := r.now
	if r.now, err = r.tree.snapshot(ctx); err != nil {
		return nil, err
	}
	return r.tree.changed(ctx, before, r.now)
}

// revert takes some files back to how a git tree has them, and lists the others that differ from it.
func (r *round) revert(ctx context.Context, to string, which func(file string) bool) (others []string, err error) {
	changed, err := r.tree.changed(ctx, to, r.now)
	others = slices.DeleteFunc(slices.Clone(changed), which)
	if err != nil || len(others) == len(changed) {
		return others, err
	}
	r.now, err = r.tree.restore(ctx, to, slices.DeleteFunc(changed, func(file string) bool { return !which(file) }))
	return others, err
}
