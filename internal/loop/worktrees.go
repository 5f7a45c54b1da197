package loop

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/workspace"
)

const mostJobs = 32

// places gives the trees to work in: the person's own, or a worktree for each job.
func (l *loop) places(ctx context.Context) (trees []*tree, err error) {
	if l.Jobs <= 1 {
		return []*tree{l.main}, nil
	}
	if _, err := l.main.git(ctx, "merge-tree", "--write-tree", "HEAD", "HEAD"); err != nil {
		return nil, diag.Environmentf("--jobs needs git 2.38 or later")
	}
	if below, _ := filepath.Rel(l.w.AndroidRoot(), filepath.Dir(l.main.top)); filepath.IsLocal(below) {
		return nil, diag.Inputf("the jobs' worktrees would lie inside the Android project, as this repository does; run one job")
	}
	ignored, err := l.main.checkClean(ctx, nil)
	for job := 1; job <= l.Jobs && err == nil; job++ {
		var t *tree
		// Beside the repository, every relative path that leads out of it leads to the same place.
		t, err = l.addWorktree(ctx, filepath.Join(filepath.Dir(l.main.top), fmt.Sprintf("%s-mig-job-%d", filepath.Base(l.main.top), job)), ignored)
		trees = append(trees, t)
	}
	return trees, err
}

func (l *loop) addWorktree(ctx context.Context, dir string, ignored []string) (*tree, error) {
	if _, err := os.Lstat(dir); err == nil {
		return nil, diag.Inputf("%s is in the way of a job's worktree; move it", dir)
	}
	if err := l.state.update(func(s *saved) { s.Worktrees = append(s.Worktrees, dir) }); err != nil {
		return nil, err
	}
	if _, err := l.main.git(ctx, "worktree", "add", "--quiet", "--force", "--detach", dir, "HEAD"); err != nil {
		return nil, err
	}
	root := filepath.Join(dir, filepath.FromSlash(l.main.prefix))
	if android := (&workspace.Workspace{Root: root, Config: l.w.Config}).AndroidRoot(); android != "" {
		if entries, _ := os.ReadDir(android); len(entries) == 0 {
			return nil, diag.Inputf("a worktree would lack the Android project %s, which git does not check out; run one job", l.w.Config.Android)
		}
	}
	// Builds need local files such as local.properties. Folders are what builds make.
	var copies []files.Edit
	for _, file := range ignored {
		if content, err := files.Read(filepath.Join(l.main.top, file), files.MaxText); err == nil && !strings.Contains("/"+file, "/"+workspace.ScratchDir+"/") {
			copies = append(copies, files.Edit{Path: file, Content: content, Mode: 0o600})
		}
	}
	if _, err := files.Apply(dir, copies, false); err != nil {
		return nil, err
	}
	return openTree(ctx, l.env.Runner, root)
}

// catchUp brings a job's worktree to the main branch. The caller holds the landing lock.
func (l *loop) catchUp(ctx context.Context, place *tree) error {
	if place == l.main {
		return nil
	}
	// The backlog is read from the person's tree, where an agent can reach too.
	if _, err := l.main.checkClean(ctx, l.backlog.Custody().Records); err != nil {
		return err
	}
	tip, _, err := l.main.head(ctx)
	if err == nil {
		_, err = place.git(ctx, "checkout", "--quiet", "--detach", tip)
	}
	return err
}

// removeWorktrees removes those that the loop made, once their work and logs are safe.
func (l *loop) removeWorktrees(ctx context.Context) error {
	for _, dir := range l.state.read().Worktrees {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			t, err := openTree(ctx, l.env.Runner, filepath.Join(dir, filepath.FromSlash(l.main.prefix)))
			if err != nil {
				return err
			}
			if err := l.salvage(ctx, t); err != nil {
				return err
			}
			kept := filepath.Join(l.main.root, logsDir, time.Now().Format(logStamp)+filepath.Base(dir))
			_ = os.Rename(filepath.Join(t.root, workspace.LogsDir), kept) // there may be none
			if _, err := l.main.git(ctx, "worktree", "remove", "--force", "--force", dir); err != nil {
				return err
			}
		}
		if err := l.state.update(func(s *saved) {
			s.Worktrees = slices.DeleteFunc(slices.Clone(s.Worktrees), func(d string) bool { return d == dir })
		}); err != nil {
			return err
		}
	}
	return nil
}
