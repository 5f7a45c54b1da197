package loop

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/migrate"
	"mig/internal/workspace"
)

// A journal is on disk for as long as a round may have files in the tree. It holds
// all that the next run needs to clear up after a kill.
type journal struct {
	Task      string
	Base, Ref string
	Ignored   []string
	Custody   migrate.Custody
	// Outside is the sentinel's digest from before the agent that is running.
	Outside string
	// Landing is the commit that HEAD is about to move to.
	Landing string
}

func (t *tree) journalPath() string { return filepath.Join(t.private, "round.json") }

func (t *tree) writeJournal(j journal) error {
	return files.Write(t.journalPath(), files.EncodeJSON(j))
}

func (t *tree) closeJournal() error { return os.Remove(t.journalPath()) }

func (t *tree) begin(ctx context.Context, task string, custody migrate.Custody) (j journal, err error) {
	j = journal{Task: task, Custody: custody}
	if j.Ignored, err = t.checkClean(ctx, custody.Records); err != nil {
		return j, err
	}
	if j.Base, j.Ref, err = t.head(ctx); err != nil {
		return j, err
	}
	// The person's marks for sparse and assumed-unchanged files keep local edits, such as signing keys, out of commits.
	if err := copyIndex(filepath.Join(t.gitDir, "index"), filepath.Join(t.private, "index")); err != nil {
		return j, err
	}
	t.adopt(j)
	return j, t.writeJournal(j)
}

// salvage clears up after a round that did not end. Nothing in the tree is believed
// and nothing is lost: the loop cannot tell an agent's edits from a person's.
func (l *loop) salvage(ctx context.Context, t *tree) error {
	ctx = context.WithoutCancel(ctx)
	var j journal
	content, err := os.ReadFile(t.journalPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err = cmp.Or(err, json.Unmarshal(content, &j)); err != nil {
		return diag.Environmentf("cannot read %s: %w", t.journalPath(), err)
	}
	head, _, err := t.head(ctx)
	if err != nil {
		return err
	}
	if head == j.Landing { // only the index may be behind
		if err := t.publishIndex(); err != nil {
			return err
		}
		return t.closeJournal()
	}
	if t == l.main && head != j.Base {
		if err := t.checkCommitsSince(ctx, j, head); err != nil {
			return err
		}
	}
	// The loop's own index is still there, and the other one may hold an agent's marks.
	t.adopt(j)
	if _, err := t.indexed(ctx, nil, "read-tree", "--reset", head); err != nil {
		return err
	}
	back := head
	if t != l.main {
		back = j.Base // so that a job's own commits are kept too
	}
	branch, err := t.putAside(ctx, "interrupted", j.Task, head, back)
	if err != nil {
		return err
	}
	if branch != "" {
		l.say("%s was interrupted; what was in the working tree is on the branch %s", j.Task, branch)
	}
	w, err := workspace.OpenOrDefault(t.root)
	if err != nil {
		return err
	}
	if err := cmp.Or(migrate.ForgetBuilds(w), t.closeJournal()); err != nil || j.Outside == "" || head != j.Base {
		return err
	}
	now, err := t.sentinel.Look(ctx, w)
	if err == nil && now.Digest() != j.Outside {
		return errMoved("the Android project, or a settings file that git ignores,")
	}
	return err
}

// checkCommitsSince lets commits stand that may be a person's, unless they could make something pass.
func (t *tree) checkCommitsSince(ctx context.Context, j journal, head string) error {
	from := cmp.Or(j.Landing, j.Base)
	changed, err := t.changed(ctx, from, head)
	changed = slices.DeleteFunc(changed, func(file string) bool {
		return !j.Custody.Forbids(migrate.BacklogTask{}, file) && !j.Custody.Discards(file)
	})
	if err != nil || len(changed) == 0 {
		return err
	}
	return diag.Inputf("the round of %s was cut short, and the commits since %.10s change %s; undo them if they are the agent's, or delete %s if they are yours",
		j.Task, from, contracts.Abridge(changed, 5), t.journalPath())
}
