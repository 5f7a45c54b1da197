package guard

import (
	"cmp"
	"slices"
	"strings"

	"mig/internal/hook/shell"
	"mig/internal/workspace"
)

func (j *Judge) git(g shell.GitCall) *Denial {
	dir := j.real(g.Dir)
	zone, _ := j.zoneOf(dir)
	// The project may be one folder of a larger repository.
	ours := zone == inProject || j.within(j.root, dir)
	if !ours && zone == inScratch && g.Verb != "push" {
		return nil
	}
	subject := "git " + g.Verb
	denials := []*Denial{j.skipsHooks(g)}
	if loss := j.loss(g); loss != "" {
		denials = append(denials, j.deny(workspace.GuardDestructive, subject, loss+" with these arguments",
			"Name the single files to restore or remove, set work aside with git stash, or undo a commit with git revert"))
	}
	changesFiles := shell.In(g.Verb, "checkout switch restore reset clean stash am pull merge rebase cherry-pick revert commit") && !shell.In(g.Operand(0), "list show")
	if !ours && changesFiles && (g.Verb != "clean" || !g.Has("-n --dry-run")) {
		denials = append(denials, j.file(shell.Change{}, dir, ""))
	}
	return cmp.Or(denials...)
}

// loss says what a command would lose for good, or "".
func (j *Judge) loss(g shell.GitCall) string {
	const work, history = "discards uncommitted work", "destroys history"
	everything := func(pathspec string) bool {
		return shell.In(pathspec, ". ./ * :/ :/*") || j.within(j.root, j.real(j.machine.Abs(g.Dir, pathspec)))
	}
	forcedRef := func(ref string) bool { return strings.HasPrefix(ref, "+") || strings.HasPrefix(ref, ":") }
	switch first := g.Operand(0); {
	case g.Has("--dry-run"), shell.In(g.Verb, "clean push") && g.Has("-n"):
		return ""
	case g.Verb == "reset" && g.Has("--hard"),
		g.Verb == "clean" && (first == "" || slices.ContainsFunc(g.Operands, everything)),
		shell.In(g.Verb, "checkout switch") && g.Has("-f --force --discard-changes"),
		slices.ContainsFunc(g.Restores(), everything),
		g.Verb == "stash" && shell.In(first, "drop clear"),
		g.Verb == "worktree" && first == "remove" && g.Has("-f --force"):
		return work
	case g.Verb == "push" && (g.Has("-f --force --force-with-lease --mirror -d --delete --prune") || slices.ContainsFunc(g.Operands, forcedRef)),
		g.Verb == "branch" && (g.Has("-D") || g.Has("-d --delete") && g.Has("-f --force")),
		g.Verb == "reflog" && shell.In(first, "expire delete"),
		g.Verb == "update-ref" && g.Has("-d"),
		g.Verb == "gc" && shell.In(g.Value("--prune"), "now all"),
		shell.In(g.Verb, "filter-branch filter-repo"):
		return history
	}
	return ""
}

func (j *Judge) skipsHooks(g shell.GitCall) *Denial {
	hooksPath := func(setting string) bool { return strings.HasPrefix(strings.ToLower(setting), "core.hookspath") }
	key := slices.IndexFunc(g.Operands, hooksPath)
	sets := key >= 0 && (key < len(g.Operands)-1 || g.Has("--unset --unset-all") || g.Operand(0) == "unset")
	switch {
	case shell.In(g.Verb, "commit push merge pull am rebase") && g.Has("--no-verify --no-verif --no-veri"), g.Verb == "commit" && g.Has("-n"):
		return j.noVerify("git " + g.Verb + " --no-verify")
	case slices.ContainsFunc(g.Config, hooksPath), g.Verb == "config" && sets:
		return j.noVerify("core.hooksPath")
	}
	return nil
}

func (j *Judge) noVerify(subject string) *Denial {
	return j.deny(workspace.GuardNoVerify, subject, "skips the git hooks", "Repair what the hook reports, and run the command without it")
}
