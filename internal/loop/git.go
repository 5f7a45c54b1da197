package loop

import (
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/migrate"
	"mig/internal/proc"
	"mig/internal/workspace"
)

// A tree is one git working tree. The loop reads it through an index of its own, so
// that nothing which an agent stages, or tells git to overlook, hides a change.
// Its methods take and give paths relative to the workspace.
type tree struct {
	runner  proc.Runner
	root    string // the workspace
	top     string
	prefix  string // of the workspace below top
	gitDir  string
	private string // the loop's own folder in gitDir, out of a sandboxed agent's reach
	// ignored is what git ignored when the round began, relative to top. It stays out
	// of every snapshot, so that no edit of .gitignore gets it committed or removed.
	ignored  map[string]bool
	records  []string
	sentinel migrate.Sentinel
}

func openTree(ctx context.Context, runner proc.Runner, root string) (*tree, error) {
	t := &tree{runner: runner, root: root, top: root}
	output, err := t.run(ctx, nil, nil, "rev-parse", "--show-toplevel", "--absolute-git-dir", "--show-prefix", "HEAD")
	if err != nil {
		return nil, err
	}
	lines := strings.Split(string(output.Stdout), "\n")
	if output.Exit != 0 || len(lines) < 4 {
		return nil, diag.Inputf("the loop needs a git repository with a commit, and git says of %s: %s", root, summary([]string{string(output.Stderr)}))
	}
	t.top, t.gitDir, t.prefix = filepath.FromSlash(lines[0]), filepath.FromSlash(lines[1]), lines[2]
	t.private = filepath.Join(t.gitDir, "mig")
	return t, nil
}

// run is not interrupted, since a git that is killed leaves its locks behind. It
// runs none of the repository's hooks, which could change what was verified.
func (t *tree) run(ctx context.Context, env []string, stdin []byte, args ...string) (proc.Output, error) {
	return t.runner.Run(context.WithoutCancel(ctx), proc.Command{
		Path: "git", Dir: t.top, Env: env, Stdin: stdin, Timeout: 10 * time.Minute,
		Args: append([]string{"-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor=false", "-c", "core.quotePath=false", "--no-replace-objects"}, args...),
	})
}

func (t *tree) require(ctx context.Context, env []string, stdin []byte, args ...string) (string, error) {
	output, err := t.run(ctx, env, stdin, args...)
	if err == nil && output.Exit != 0 {
		err = diag.Environmentf("git %s failed in %s: %s", args[0], t.top, strings.TrimSpace(output.Text()))
	}
	return strings.TrimSuffix(string(output.Stdout), "\n"), err
}

func (t *tree) git(ctx context.Context, args ...string) (string, error) {
	return t.require(ctx, nil, nil, args...)
}

// indexed runs git on the loop's own index, with paths on its standard input.
func (t *tree) indexed(ctx context.Context, paths []string, args ...string) (string, error) {
	env := []string{"GIT_INDEX_FILE=" + filepath.Join(t.private, "index"), "GIT_LITERAL_PATHSPECS=1"}
	return t.require(ctx, env, []byte(strings.Join(append(paths, ""), "\x00")), args...)
}

func splitPaths(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == 0 })
}

func (t *tree) fromTop(list []string) []string {
	for i, file := range list {
		relative, _ := filepath.Rel(cmp.Or(t.prefix, "."), file)
		list[i] = filepath.ToSlash(relative)
	}
	return list
}

func (t *tree) toTop(list []string) (converted []string) {
	for _, file := range list {
		converted = append(converted, path.Join(t.prefix, file))
	}
	return converted
}

// head gives the commit, and the branch's full name or else "HEAD".
func (t *tree) head(ctx context.Context) (commit, ref string, err error) {
	out, err := t.git(ctx, "rev-parse", "HEAD", "--symbolic-full-name", "HEAD")
	commit, ref, _ = strings.Cut(out, "\n")
	return commit, ref, err
}

func (t *tree) checkIdentity(ctx context.Context) error {
	output, err := t.run(ctx, nil, nil, "var", "GIT_COMMITTER_IDENT")
	if err == nil && output.Exit != 0 {
		return diag.Inputf("git does not know who commits; set user.name and user.email with git config")
	}
	return err
}

// checkClean refuses uncommitted work, and returns what git ignores.
func (t *tree) checkClean(ctx context.Context, records []string) (ignored []string, err error) {
	out, err := t.git(ctx, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal", "--ignored=matching", "--ignore-submodules=dirty")
	var dirty []string
	records = t.toTop(records)
	for _, entry := range splitPaths(out) {
		file := strings.TrimSuffix(entry[3:], "/")
		holdsRecords := slices.ContainsFunc(records, func(record string) bool { return migrate.Within([]string{file}, record) })
		switch {
		case entry[0] != '!':
			dirty = append(dirty, file)
		case holdsRecords, migrate.Within(records, file) && path.Ext(file) == ".json", migrate.Within(records, file) && strings.HasSuffix(entry, "/"):
			return nil, diag.Inputf("git ignores %s, and the loop must commit and guard it; take it out of .gitignore", file)
		default:
			ignored = append(ignored, file)
		}
	}
	if len(dirty) > 0 {
		return nil, diag.Inputf("there is uncommitted work in %s; commit or stash it, since the loop neither takes nor discards it", contracts.Abridge(dirty, 5))
	}
	return append(ignored, path.Join(t.prefix, workspace.ScratchDir)), err
}

// adopt readies the tree for the snapshots of a round.
func (t *tree) adopt(j journal) {
	t.records, t.ignored = j.Custody.Records, map[string]bool{}
	for _, file := range j.Ignored {
		t.ignored[file] = true
	}
	_ = os.Remove(filepath.Join(t.private, "index.lock")) // left by a power cut
}

func (t *tree) publishIndex() error {
	return copyIndex(filepath.Join(t.private, "index"), filepath.Join(t.gitDir, "index"))
}

// copyIndex keeps the time of the index, by which git knows which of its entries to distrust.
func copyIndex(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return cmp.Or(files.Write(to, content), os.Chtimes(to, info.ModTime(), info.ModTime()))
}

// snapshot stores the working files as a git tree.
func (t *tree) snapshot(ctx context.Context) (string, error) {
	changed, err := t.indexed(ctx, nil, "ls-files", "-z", "--modified", "--others", "--exclude-standard")
	if err != nil {
		return "", err
	}
	hidden, err := t.indexed(ctx, nil, append([]string{"ls-files", "-z", "--others", "--"}, t.toTop(t.records)...)...)
	if err != nil {
		return "", err
	}
	if i := slices.IndexFunc(splitPaths(hidden), func(file string) bool { return strings.HasSuffix(file, "/") }); i >= 0 {
		return "", diag.Environmentf("%s is a git repository among the loop's records, which hides them; remove it", splitPaths(hidden)[i])
	}
	if list := slices.DeleteFunc(splitPaths(changed+hidden), t.leavesOut); len(list) > 0 {
		if _, err := t.indexed(ctx, list, "update-index", "--add", "--remove", "--replace", "-z", "--stdin"); err != nil {
			return "", err
		}
	}
	return t.indexed(ctx, nil, "write-tree")
}

func (t *tree) leavesOut(file string) bool {
	if strings.HasSuffix(file, "/") || path.Base(file) == ".DS_Store" { // a repository of its own; a look with the Finder
		return true
	}
	for ; file != "."; file = path.Dir(file) {
		if t.ignored[file] {
			return true
		}
	}
	return false
}

func (t *tree) changed(ctx context.Context, from, to string) ([]string, error) {
	if from == to {
		return nil, nil
	}
	out, err := t.git(ctx, "diff-tree", "-r", "-z", "--name-only", "--no-renames", from, to)
	return t.fromTop(splitPaths(out)), err
}

// patch shows the work without the loop's own records, since a commit if that still exists, and else since base.
func (t *tree) patch(ctx context.Context, since, base, to string) (string, error) {
	if commit, err := t.git(ctx, "rev-parse", "--verify", "--end-of-options", since+"^{commit}"); since != "" && err == nil {
		base = commit
	}
	args := []string{"diff-tree", "--patch-with-stat", "--find-renames", base, to, "--"}
	for _, record := range t.toTop(t.records) {
		args = append(args, ":(exclude,literal)"+record)
	}
	return t.git(ctx, args...)
}

// checkout makes the working files those of a git tree. Call it right after a snapshot.
func (t *tree) checkout(ctx context.Context, to string) error {
	_, err := t.indexed(ctx, nil, "read-tree", "--reset", "-u", to)
	return err
}

// restore does that for some files, and returns the new snapshot.
func (t *tree) restore(ctx context.Context, to string, list []string) (string, error) {
	if _, err := t.indexed(ctx, t.toTop(list), "restore", "--source", to, "--staged", "--worktree", "--pathspec-from-file=-", "--pathspec-file-nul"); err != nil {
		return "", err
	}
	return t.indexed(ctx, nil, "write-tree")
}

func (t *tree) commit(ctx context.Context, snapshot, message string, parents ...string) (string, error) {
	args := []string{"commit-tree", snapshot + "^{tree}"}
	for _, parent := range parents {
		args = append(args, "-p", parent)
	}
	return t.require(ctx, nil, []byte(message), args...)
}

func (t *tree) moveHead(ctx context.Context, commit string) error {
	if _, err := t.git(ctx, "update-ref", "-m", "mig loop", "HEAD", commit); err != nil {
		return err
	}
	return t.publishIndex()
}

// merge joins a snapshot, made on base, with a later commit.
func (t *tree) merge(ctx context.Context, base, snapshot, tip string) (merged string, conflicts []string, err error) {
	work, err := t.commit(ctx, snapshot, "Work to merge\n", base)
	if err != nil {
		return "", nil, err
	}
	output, err := t.run(ctx, nil, nil, "merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", tip, work)
	list := splitPaths(string(output.Stdout))
	if err != nil || output.Exit > 1 || len(list) == 0 || output.Exit == 1 && len(list) == 1 {
		return "", nil, cmp.Or(err, diag.Environmentf("git merge-tree failed: %s", output.Stderr))
	}
	return list[0], t.fromTop(list[1:]), nil
}
