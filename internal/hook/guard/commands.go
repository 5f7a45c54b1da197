package guard

import (
	"cmp"
	"slices"
	"strings"

	"mig/internal/evidence"
	"mig/internal/hook/shell"
	"mig/internal/migrate"
	"mig/internal/workspace"
)

func (j *Judge) call(c shell.Call, caller Caller) *Denial {
	if slices.Contains(c.Args, "--help") && len(c.Args) <= 3 {
		return nil
	}
	switch c.Name {
	case "gradlew", "gradle":
		return j.gradle(c)
	case "hvigorw", "hvigor":
		return j.hvigor(c)
	case "git":
		return j.git(j.machine.Git(c))
	case "mig":
		return j.mig(c, caller)
	}
	return nil
}

func (j *Judge) gradle(c shell.Call) *Denial {
	for _, task := range shell.Parse(c.Args, "-x --exclude-task -p --project-dir -P -D --tests --task --configuration").Operands {
		name := strings.ToLower(task[strings.LastIndex(task, ":")+1:])
		packages := slices.ContainsFunc([]string{"assemble", "bundle", "install", "package", "publish"}, func(verb string) bool { return strings.HasPrefix(name, verb) })
		var denial *Denial
		switch {
		case name == "clean":
			denial = j.deny(workspace.GuardClean, c.Name+" "+task, "throws away the build cache, and the next build takes minutes",
				"Build without it, and repair the first error that the build reports")
		case packages && strings.Contains(name, "release"), shell.In(name, "ar br publish"):
			denial = j.release(c.Name+" "+task, "Run assembleDebug, or mig build android")
		}
		if denial != nil {
			return denial
		}
	}
	return nil
}

func (j *Judge) hvigor(c shell.Call) *Denial {
	line := strings.ToLower(strings.Join(c.Args, " "))
	// An app package is built for release unless it is told otherwise.
	if strings.Contains(line, "buildmode=release") || strings.Contains(line, "assembleapp") && !strings.Contains(line, "buildmode=debug") {
		return j.release(c.Name+" "+strings.Join(c.Args, " "), "Run mig build harmony")
	}
	return nil
}

func (j *Judge) release(subject, instead string) *Denial {
	return j.deny(workspace.GuardRelease, subject, "is a release build, which uses the signing keys and is a person's to run", instead)
}

func (j *Judge) mig(c shell.Call, caller Caller) *Denial {
	o := shell.Parse(c.Args, "-C --dir --by --answer --unit --android --verify-cmd")
	verb, by := o.Operand(0)+" "+o.Operand(1), evidence.Reviewer(cmp.Or(o.Value("--by"), string(evidence.Implementer)))
	switch {
	case verb == "difference accept", verb == "baseline import":
		return j.deny(workspace.GuardPerson, "mig "+verb, "is a person's decision", "Leave it open, "+askAPerson)
	case o.Operand(0) == "init" && !o.Has("--dry-run"):
		return j.init(c, o)
	case o.Operand(0) != "review" || by == evidence.Implementer:
	case by != evidence.Evaluator || caller == Implementer:
		return j.deny(workspace.GuardPerson, "mig review --by "+string(by), "would file your review under another's name",
			"Have the reviewer subagent or mig loop answer the brief, or file it with --by implementer")
	}
	return nil
}

// init lets an agent repeat the set-up, but not change what it is held to.
func (j *Judge) init(c shell.Call, o shell.Options) *Denial {
	dir := j.machine.Abs(c.Dir, cmp.Or(o.Value("-C --dir"), "."))
	switch {
	case o.Has("--remove"):
		return j.deny(workspace.GuardPerson, "mig init --remove", "takes the guards away, which is a person's decision", "If a guard is in the way, "+askAPerson)
	case j.real(dir) != j.root,
		o.Has("--android") && j.real(j.machine.Abs(dir, o.Value("--android"))) != j.android,
		o.Has("--verify-cmd") && o.Value("--verify-cmd") != j.verifyCmd:
		return j.change(shell.Change{Path: dir + "/" + workspace.ConfigFile}, "")
	}
	return nil
}

func (j *Judge) variable(name, line string) *Denial {
	switch {
	case name == "*":
		return j.deny(workspace.GuardPerson, "env -i", "hides from mig that this is an agent's shell", "Unset only what is in the way, with env -u NAME")
	case slices.Contains(migrate.AgentMarks(), name):
		return j.deny(workspace.GuardPerson, name, "tells mig that this is an agent's shell", "Leave it as it is")
	case name == "HUSKY", strings.HasPrefix(name, "GIT_CONFIG_") && strings.Contains(strings.ToLower(line), "hookspath"):
		return j.noVerify(name)
	}
	return nil
}
