package migrate

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mig/internal/files"
	"mig/internal/plan"
	"mig/internal/proc"
	"mig/internal/skill"
)

// A history answers questions about one folder from git. Its paths are relative to that folder.
type history struct {
	runner proc.Runner
	dir    string
}

// list runs git, and splits its output at NULs.
func (h history) list(ctx context.Context, args ...string) ([]string, error) {
	return proc.Git{Runner: h.runner, Dir: h.dir}.List(ctx, args...)
}

// commit returns the id of a revision, or "" if git does not know it.
func (h history) commit(ctx context.Context, revision string) string {
	id, err := h.list(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if err != nil || len(id) == 0 {
		return ""
	}
	return strings.TrimSpace(id[0])
}

// changed lists the tracked files that differ from a commit now. Before the first commit that is all of them.
func (h history) changed(ctx context.Context, commit string) ([]string, error) {
	if commit == "" {
		return h.list(ctx, "ls-files", "-z")
	}
	return h.list(ctx, "diff", "--name-only", "--relative", "--no-renames", "-z", "--end-of-options", commit, "--")
}

// differing adds the new files to those that changed.
func (h history) differing(ctx context.Context, commit string) ([]string, error) {
	added, err := h.list(ctx, "ls-files", "--others", "--exclude-standard", "-z")
	if err != nil {
		return nil, err
	}
	changed, err := h.changed(ctx, commit)
	return append(changed, added...), err
}

func (h history) digest(file string) string {
	content, err := os.ReadFile(filepath.Join(h.dir, filepath.FromSlash(file)))
	if err != nil {
		return ""
	}
	return files.Digest(files.Text(content))
}

// snapshot notes the working tree, less the files to skip.
func (h history) snapshot(ctx context.Context, skip func(file string) bool) (plan.Snapshot, error) {
	now := plan.Snapshot{Commit: h.commit(ctx, "HEAD"), Dirty: map[string]string{}}
	dirty, err := h.differing(ctx, now.Commit)
	for _, file := range slices.DeleteFunc(dirty, skip) {
		now.Dirty[file] = h.digest(file)
	}
	return now, err
}

// since lists, sorted, the files whose content is not what it was in a snapshot.
func (h history) since(ctx context.Context, then plan.Snapshot) ([]string, error) {
	// A squashed commit is gone from other clones; then only uncommitted work can count.
	if then.Commit != "" && h.commit(ctx, then.Commit) == "" {
		then.Commit = h.commit(ctx, "HEAD")
	}
	changed, err := h.differing(ctx, then.Commit)
	for file := range then.Dirty {
		changed = append(changed, file)
	}
	slices.Sort(changed)
	return slices.DeleteFunc(slices.Compact(changed), func(file string) bool {
		digest, wasDirty := then.Dirty[file]
		return wasDirty && digest == h.digest(file)
	}), err
}

// fixes returns the latest commits that repaired code in the folder; none outside git.
func (h history) fixes(ctx context.Context) (fixes []skill.Fix) {
	const most = 12
	parts, _ := h.list(ctx, "log", "--no-merges", "--no-renames", "-n", "60", "-i", "-E", "--grep="+skill.FixWords, "--format=%x01%h %s", "--name-only", "--relative", "-z", "--", ".")
	for _, part := range parts {
		if head, isCommit := strings.CutPrefix(part, "\x01"); isCommit {
			commit, subject, _ := strings.Cut(head, " ")
			fixes = append(fixes, skill.Fix{Commit: commit, Subject: subject})
		} else if len(fixes) > 0 && skill.IsSource(part) {
			fix := &fixes[len(fixes)-1]
			fix.Files = append(fix.Files, filepath.Base(strings.TrimSpace(part)))
		}
	}
	fixes = slices.DeleteFunc(fixes, func(fix skill.Fix) bool { return !fix.Teaches() })
	return fixes[:min(most, len(fixes))]
}
