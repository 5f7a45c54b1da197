package setup

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"mig/internal/files"
	"mig/internal/proc"
)

// A Repository is the git repository that a project is in.
type Repository struct {
	Top    string // its work tree
	Common string // its .git folder, which linked work trees share
	Hooks  string // the folder that git runs hooks from
	Prefix string // the project's folder below Top, slash-separated; "." at the top
}

// FindRepository returns nil when there is none, or no git.
func FindRepository(ctx context.Context, runner proc.Runner, root string) *Repository {
	output, err := proc.Git{Runner: runner, Dir: root}.Output(ctx, "rev-parse", "--show-toplevel", "--git-common-dir", "--git-path", "hooks", "--show-prefix")
	lines := strings.Split(output, "\n")
	if err != nil || len(lines) < 4 {
		return nil
	}
	absolute := func(path string) string {
		if !filepath.IsAbs(path) {
			path = filepath.Join(resolved(root), path)
		}
		return resolved(path)
	}
	return &Repository{absolute(lines[0]), absolute(lines[1]), absolute(lines[2]), filepath.ToSlash(filepath.Clean(lines[3]))}
}

func gitHookNames() []string { return []string{"pre-commit", "pre-push"} }

// husky regenerates the folder that git runs, and runs people's scripts from the one above.
func (r *Repository) husky() bool { return strings.HasSuffix(filepath.ToSlash(r.Hooks), ".husky/_") }

// hookFile is the script that runs for a hook.
func (r *Repository) hookFile(name string) string {
	if r.husky() {
		return resolved(filepath.Join(r.Hooks, "..", name))
	}
	return resolved(filepath.Join(r.Hooks, name))
}

// hookBlock is named after the project's folder, since one repository may hold several projects.
func (r *Repository) hookBlock(name string) block {
	if r.Prefix == "." {
		return hashBlock(name, "mig hook git "+name+" || exit")
	}
	return hashBlock(name+"-"+files.Digest([]byte(r.Prefix))[:8], "mig -C "+shellWord(r.Prefix)+" hook git "+name+" || exit")
}

func shellWord(text string) string {
	// Only a control character fails, and git does not print one unquoted.
	word, _ := syntax.Quote(text, syntax.LangPOSIX)
	return word
}

// disabled reports a script that git passes over, because it is not executable.
func (r *Repository) disabled(file string) bool {
	info, err := os.Stat(file)
	return err == nil && info.Mode()&0o100 == 0 && runtime.GOOS != "windows" && !r.husky()
}

func (r *Repository) targets() (targets []target) {
	for _, name := range gitHookNames() {
		file := r.hookFile(name)
		hook := gitHook{block: r.hookBlock(name)}
		dir := r.Common
		if !within(dir, file) {
			dir = r.Top
		}
		switch {
		case !within(dir, file):
			dir, hook.obstacle = filepath.Dir(file), "is shared with other repositories"
		case r.disabled(file):
			hook.obstacle = "is not executable, so git does not run it"
		}
		path, _ := filepath.Rel(dir, file)
		script := target{path: filepath.ToSlash(path), dir: dir}
		if _, err := os.Stat(file); err != nil {
			script.mode = 0o755
		}
		hook.own, _ = files.Read(file+setAside, files.MaxText)
		current, _ := files.Read(file, files.MaxText)
		script.part = hook
		aside := target{path: script.path + setAside, dir: dir, mode: 0o755, part: hookCopy{hook, current}}
		// In this order, a person's program is on disk at every moment.
		if isShell(current) {
			targets = append(targets, script, aside)
		} else {
			targets = append(targets, aside, script)
		}
	}
	return targets
}

// UnwiredHooks lists the git hooks that do not run mig. A fresh clone has none that do.
func (r *Repository) UnwiredHooks() []string {
	return slices.DeleteFunc(gitHookNames(), func(name string) bool {
		file := r.hookFile(name)
		return mentions("", file, `(?m)^[^#\n]*\bmig\b.* hook git `+name) && !r.disabled(file)
	})
}
