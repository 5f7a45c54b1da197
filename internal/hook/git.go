package hook

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/hook/shell"
	"mig/internal/lint"
	"mig/internal/migrate"
	"mig/internal/proc"
	"mig/internal/workspace"
)

// commandTimeout allows for a verify_cmd that builds two apps and plays every scenario.
const commandTimeout = 2 * time.Hour

// A gitHook is one run of the checks before a commit or a push.
type gitHook struct {
	env    Env
	w      *workspace.Workspace
	log    io.Writer
	failed []string
}

// Git runs the checks of the git hook that a guard is named after, writes what
// they say to log, and returns the names of those that failed.
func Git(ctx context.Context, env Env, name workspace.Guard, log io.Writer) (failed []string, err error) {
	w, err := workspace.Open(env.Dir)
	switch {
	case errors.Is(err, workspace.ErrNotFound): // a branch from before mig
		return nil, nil
	case err != nil || !w.Config.Hooks.On(name):
		return nil, err
	}
	h := gitHook{env: env, w: w, log: log}
	if name == workspace.GuardCommit {
		err = h.beforeCommit(ctx)
	} else {
		err = h.beforePush(ctx)
	}
	return h.failed, err
}

func (h *gitHook) beforeCommit(ctx context.Context) error {
	staged, err := h.changed(ctx, "--cached")
	if staged = slices.DeleteFunc(staged, isDocument); err != nil || len(staged) == 0 {
		return err
	}
	if err := h.lintStaged(ctx, staged); err != nil || !slices.ContainsFunc(staged, h.isCode) {
		return err
	}
	return errors.Join(h.run(ctx, "lint_cmd", h.w.Config.LintCmd), h.run(ctx, "typecheck_cmd", h.w.Config.TypecheckCmd))
}

func (h *gitHook) beforePush(ctx context.Context) error {
	answer, err := migrate.Check(ctx, h.env.Env, migrate.CheckRequest{})
	if h.note("mig check", answer.Findings); err != nil || len(h.failed) > 0 {
		return err
	}
	return h.run(ctx, "verify_cmd", h.w.Config.VerifyCmd)
}

// isCode reports whether a file is worth the project's own, slower checks. One at
// the top may be any tool's build script.
func (h *gitHook) isCode(name string) bool {
	dirs := lint.Globs(slices.Concat(h.w.Config.SourceDirs, h.w.Config.TestDirs))
	scripts := lint.Globs{"*.json5", "hvigorfile.ts", "package.json", "*.toml", "go.mod", "CMakeLists.txt"}
	return len(dirs) == 0 || dirs.Match(name) || path.Dir(name) == "." || scripts.Match(name) || isGradleFile(name)
}

func isDocument(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, workspace.MigrationDir+"/") || shell.In(path.Ext(name), ".md .rst .adoc") || shell.In(path.Base(name), "license notice") ||
		strings.HasPrefix(name, "docs/") && shell.In(path.Ext(name), ".txt .png .jpg .jpeg .gif .svg .pdf")
}

// lintStaged checks what will be committed. Where the working files differ from
// that, it checks a copy of the index, or a repair that was not staged would pass.
func (h *gitHook) lintStaged(ctx context.Context, staged []string) error {
	env := h.env.Env
	env.Dir = h.w.Root
	unstaged, err := h.changed(ctx)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(unstaged, func(name string) bool { return !isDocument(name) }) {
		copied, err := os.MkdirTemp("", "mig-index-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(copied)
		if env.Dir, err = h.copyIndex(ctx, copied); err != nil {
			return err
		}
	}
	staged = slices.DeleteFunc(slices.Clone(staged), func(name string) bool {
		info, err := os.Lstat(filepath.Join(env.Dir, name))
		return err != nil || !info.Mode().IsRegular()
	})
	if len(staged) == 0 {
		return nil
	}
	answer, err := migrate.Lint(ctx, env, migrate.LintRequest{Paths: staged})
	h.note("mig lint", answer.Findings)
	return err
}

// copyIndex returns the project's folder in the copy.
func (h *gitHook) copyIndex(ctx context.Context, to string) (string, error) {
	prefix, err := h.git().Output(ctx, "rev-parse", "--show-prefix")
	if err != nil {
		return "", err
	}
	if _, err := h.git().Output(ctx, "checkout-index", "--all", "--prefix="+filepath.ToSlash(to)+"/"); err != nil {
		return "", err
	}
	root := filepath.Join(to, strings.TrimSpace(prefix))
	config, err := files.ReadText(h.w.Path(workspace.ConfigFile))
	return root, errors.Join(err, files.Write(filepath.Join(root, workspace.ConfigFile), config))
}

func (h *gitHook) changed(ctx context.Context, args ...string) ([]string, error) {
	return h.git().List(ctx, append([]string{"diff", "--name-only", "--relative", "--no-renames", "-z"}, args...)...)
}

func (h *gitHook) git() proc.Git {
	return proc.Git{Runner: h.env.Runner, Dir: h.w.Root, Env: h.workTree()}
}

// workTree names the top of a linked worktree. Git gives its hooks GIT_DIR alone
// there, and would then take a project in a subfolder for the top.
func (h *gitHook) workTree() []string {
	for dir := h.w.Root; h.env.Getenv("GIT_DIR") != "" && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return []string{"GIT_WORK_TREE=" + dir}
		}
	}
	return nil
}

func (h *gitHook) note(check string, findings []diag.Finding) {
	if text := report(check, findings, nil); text != "" {
		fmt.Fprintln(h.log, text)
	}
	if diag.HasError(findings) {
		h.failed = append(h.failed, check)
	}
}

func (h *gitHook) run(ctx context.Context, key, line string) error {
	if line == "" {
		return nil
	}
	fmt.Fprintf(h.log, "%s: %s\n", key, line)
	command := proc.Shell(line)
	command.Dir, command.Env, command.Timeout, command.Log = h.w.Root, h.workTree(), commandTimeout, h.log
	output, err := h.env.Runner.Run(ctx, command)
	if err == nil && output.Exit != 0 {
		h.failed = append(h.failed, key)
	}
	return err
}
