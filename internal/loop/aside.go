package loop

import (
	"context"
	"slices"
	"strings"
)

// branchFor has no further slash, since git could not have both a/b and a/b/c.
func branchFor(why, task string) string {
	return "mig/" + why + "/" + strings.ReplaceAll(task, "/", "--")
}

// putAside keeps the working files on a branch, and takes the tree back to an
// earlier snapshot. It returns no branch if there was nothing to keep.
func (t *tree) putAside(ctx context.Context, why, task, base, back string) (branch string, err error) {
	// Undoing an edit of .gitignore uncovers more files, which go to a branch of their own.
	for _, why := range []string{why, "uncovered"} {
		now, err := t.snapshot(ctx)
		if err != nil {
			return "", err
		}
		if changed, err := t.changed(ctx, back, now); err != nil {
			return "", err
		} else if len(changed) == 0 {
			break
		}
		if err := t.keep(ctx, branchFor(why, task), now, base); err != nil {
			return "", err
		}
		if branch == "" {
			branch = branchFor(why, task)
		}
		if err := t.checkout(ctx, back); err != nil {
			return "", err
		}
	}
	return branch, t.publishIndex()
}

// keep commits a snapshot to a branch, with whatever the branch held as a second parent.
func (t *tree) keep(ctx context.Context, branch, snapshot, parent string) error {
	ref := "refs/heads/" + branch
	earlier, err := t.git(ctx, "for-each-ref", "--format=%(objectname)", ref)
	if err != nil {
		return err
	}
	commit, err := t.commit(ctx, snapshot, "Keep unproven work as "+branch+"\n", append([]string{parent}, strings.Fields(earlier)...)...)
	if err == nil {
		_, err = t.git(ctx, "update-ref", ref, commit)
	}
	return err
}

// earlierWork lists the branches that a generator may take something from.
func (t *tree) earlierWork(ctx context.Context, task string) []string {
	args := []string{"for-each-ref", "--format=%(refname:short)"}
	for _, why := range []string{"interrupted", string(unmerged), "parked"} {
		args = append(args, "refs/heads/"+branchFor(why, task))
	}
	out, _ := t.git(ctx, args...) // only a hint
	return slices.Clip(strings.Fields(out))
}

// reclaimHead undoes the commits and the change of branch that an agent made, and
// leaves its files as they are. The commits stay on a branch: they could be a person's.
func (t *tree) reclaimHead(ctx context.Context, j journal) error {
	commit, ref, err := t.head(ctx)
	if err != nil || commit == j.Base && ref == j.Ref {
		return err
	}
	tips := []string{commit}
	if ref != j.Ref && j.Ref != "HEAD" {
		if tip, err := t.git(ctx, "rev-parse", "--verify", j.Ref); err == nil {
			tips = append(tips, tip)
		}
	}
	for _, tip := range slices.DeleteFunc(tips, func(tip string) bool { return tip == j.Base }) {
		if err := t.keep(ctx, branchFor("commits", j.Task), tip, tip); err != nil {
			return err
		}
	}
	if _, err := t.git(ctx, "update-ref", "--no-deref", "-m", "mig loop", j.Ref, j.Base); err != nil || j.Ref == "HEAD" {
		return err
	}
	_, err = t.git(ctx, "symbolic-ref", "HEAD", j.Ref)
	return err
}
