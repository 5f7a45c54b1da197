package loop

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/migrate"
)

// land commits work that held. The caller holds the landing lock.
func (r *round) land(ctx context.Context) (Round, error) {
	if late, err := r.look(ctx); err != nil {
		return Round{}, err
	} else if len(late) > 0 {
		return r.park(ctx, []string{contracts.Abridge(late, 5) + " changed after the work was judged"})
	}
	if why, err := r.merge(ctx); err != nil {
		return Round{}, err
	} else if why != "" {
		branch, err := r.tree.putAside(ctx, string(unmerged), r.task.Name, r.journal.Base, r.journal.Base)
		return Round{Outcome: unmerged, Reason: why, Branch: branch}, err
	}
	result := Round{Outcome: r.proof.Outcome(r.task), Reason: r.scrub(r.proof.Outage)}
	if result.Outcome == migrate.RoundWaiting {
		result.Reason = cmp.Or(result.Reason, "on "+strings.Join(r.proof.WaitingOn, ", "))
	}
	changed, err := r.tree.changed(ctx, r.journal.Base, r.now)
	if err != nil || len(changed) == 0 && result.Outcome != migrate.RoundPassed {
		return result, err
	}
	if back, err := asSetback(ctx, r.job.Record(ctx, r.entry(result.Outcome, changed))); err != nil {
		return result, err
	} else if back != nil {
		return r.park(ctx, back.faults)
	}
	message := fmt.Sprintf("%s: %s\n\nMig-Task: %s\nMig-Outcome: %s\n", summary([]string{r.task.Title}), result.Outcome, r.task.Name, result.Outcome)
	if result.Commit, err = r.commit(ctx, message); err != nil {
		return result, err
	}
	// Only a passed round ran the verify command, but the others are no break either.
	r.good.Store(result.Commit, result.Outcome == migrate.RoundPassed)
	return result, r.state.park(r.task.Name, "")
}

// merge brings in what other jobs landed meanwhile, and judges the sum again. It says why that failed, if it did.
func (r *round) merge(ctx context.Context) (why string, err error) {
	if r.tree == r.main {
		return "", nil
	}
	tip, _, err := r.main.head(ctx)
	if err != nil || tip == r.journal.Base {
		return "", err
	}
	merged, conflicts, err := r.tree.merge(ctx, r.journal.Base, r.now, tip)
	if err != nil {
		return "", err
	}
	if conflicts = slices.DeleteFunc(conflicts, r.backlog.Custody().Rewrites); len(conflicts) > 0 {
		return "another job changed " + contracts.Abridge(conflicts, 3) + " too", nil
	}
	r.journal.Base, r.now = tip, merged
	if err := cmp.Or(r.tree.writeJournal(r.journal), r.tree.checkout(ctx, merged), r.tree.moveHead(ctx, tip)); err != nil {
		return "", err
	}
	if _, err := r.revert(ctx, tip, r.backlog.Custody().Rewrites); err != nil {
		return "", err
	}
	// The generator's work was evaluated; it is asked about again only if the merge expired that.
	judged := r.proof.Outcome(r.task)
	r.generated = false
	back, err := r.verify(ctx)
	if err == nil && back == nil && (r.Plan == "" || r.proof.Outcome(r.task) != judged) {
		back, err = r.evaluate(ctx, nil)
	}
	if err != nil || back == nil {
		return "", err
	}
	return "with the other jobs' work, " + r.scrub(summary(back.faults)), nil
}

// commit puts the working files on the main branch, and returns "" if it has them already.
func (r *round) commit(ctx context.Context, message string) (commit string, err error) {
	if _, err := r.look(ctx); err != nil {
		return "", err
	}
	if changed, err := r.tree.changed(ctx, r.journal.Base, r.now); err != nil || len(changed) == 0 {
		return "", cmp.Or(err, r.tree.publishIndex())
	}
	if commit, err = r.tree.commit(ctx, r.now, message, r.journal.Base); err != nil {
		return "", err
	}
	r.journal.Landing = commit
	if err := r.tree.writeJournal(r.journal); err != nil {
		return "", err
	}
	if r.tree != r.main {
		// Unlike a moved ref, a merge refuses to overwrite what a person typed there.
		if _, err := r.main.git(ctx, "merge", "--quiet", "--ff-only", commit); err != nil {
			return "", err
		}
	}
	return commit, r.tree.moveHead(ctx, commit)
}

// report commits the final report. When all is done, that must also hold for the last commit as a whole.
func (l *loop) report(ctx context.Context, allDone bool) (findings []diag.Finding, err error) {
	err = l.inRound(ctx, l.main, migrate.BacklogTask{ID: "report", Name: "report"}, func(r *round) error {
		if verified, _ := l.good.Load(r.journal.Base); allDone && verified != true {
			l.good.Delete(r.journal.Base)
			back, err := r.verifyBase(ctx)
			if err != nil {
				return err
			}
			if r.proof.Outage != "" {
				return diag.Environmentf("the last commit cannot be verified: %s", l.scrub(r.proof.Outage))
			}
			if back != nil {
				findings = append(findings, diag.Finding{Rule: "broken", Severity: diag.Error, Message: "the last commit does not verify: " + l.scrub(summary(back.faults))})
			}
		}
		more, err := l.backlog.Conclude(ctx, r.env)
		if findings = append(findings, more...); err == nil {
			_, err = r.commit(ctx, "Update the report\n")
		}
		return err
	})
	return findings, err
}
