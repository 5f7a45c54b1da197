package shell

import (
	"os"
	"slices"
)

// A GitCall is a run of git, parted at its subcommand.
type GitCall struct {
	Verb string
	Options
	Dir    string   // after -C
	Config []string // the values of -c
}

// Git parts a call of git.
func (m Machine) Git(c Call) GitCall {
	global := ParseLeading(c.Args, "-C -c --git-dir --work-tree --config-env")
	call := GitCall{Verb: global.Operand(0), Dir: c.Dir, Config: global.Values("-c --config-env")}
	for _, dir := range global.Values("-C --work-tree") {
		call.Dir = Clean(m.Abs(call.Dir, dir))
	}
	valued := "--message --file --source --author --exclude --push-option --output"
	switch call.Verb {
	case "commit", "merge", "stash", "tag":
		valued += " -m -F -C -c"
	case "checkout", "switch", "restore", "clean", "clone":
		valued += " -b -B -c -s -e --branch --depth"
	}
	call.Options = Parse(after(1, global.Operands), valued)
	return call
}

// Restores lists the paths whose uncommitted work a checkout or a restore discards.
func (g GitCall) Restores() []string {
	switch {
	case g.Verb == "restore" && (!g.Has("--staged -S") || g.Has("--worktree -W")):
		return g.Operands
	case g.Verb == "checkout" && len(g.Operands) > 0:
		// The first operand is a commit unless a file has its name.
		if _, err := os.Lstat(g.Dir + "/" + g.Operands[0]); err != nil && !slices.Contains([]string{":/", "*"}, g.Operands[0]) {
			return g.Operands[1:]
		}
		return g.Operands
	}
	return nil
}

func (r *reader) git(c Call) {
	g := r.Git(c)
	r.dir = g.Dir
	r.change(Write, g.Value("--output"))
	switch {
	case g.Has("--dry-run --check --stat --cached"), In(g.Verb, "rm mv clean") && g.Has("-n"):
	case In(g.Verb, "rm clean"):
		r.changeTrees(Delete, g.Operands...)
	case g.Verb == "mv":
		r.copy(Call{Name: "mv", Args: append([]string{"--"}, g.Operands...)})
	case g.Verb == "clone":
		r.change(Write, last(append([]string{Unknown}, after(1, g.Operands)...)))
	case g.Verb == "apply" && len(g.Operands) == 0:
		r.diffTargets(c.input(), 1)
	case g.Verb == "apply":
		r.diffTargets(r.content(g.Operands[0])(), 1)
	default:
		r.changeTrees(Write, g.Restores()...)
	}
}
