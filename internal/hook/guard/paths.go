package guard

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mig/internal/hook/shell"
	"mig/internal/lint"
	"mig/internal/setup"
	"mig/internal/workspace"
)

// A zone is where a path lies.
type zone int

const (
	inProject zone = iota
	inAndroid
	inScratch // temporary folders, and those of the host's plans and memory
	inWritable
	outside
)

// zoneOf places a real path, and gives its name: relative when in the project.
func (j *Judge) zoneOf(real string) (zone, string) {
	name, ours := j.below(real, j.root)
	if worktree, ok := strings.CutPrefix(name, ".claude/worktrees/"); ok {
		_, name, _ = strings.Cut(worktree, "/")
	}
	// Either project may lie inside the other, and the inner one counts.
	if android, nested := j.below(j.android, j.root); ours && nested && android != "" && j.within(strings.ToLower(name), strings.ToLower(android)) {
		return inAndroid, name
	}
	inAny := func(from string, dirs ...string) bool {
		return slices.ContainsFunc(dirs, func(dir string) bool { return j.within(real, j.real(j.machine.Abs(from, dir))) })
	}
	switch {
	case ours:
		return inProject, name
	case j.within(real, j.android):
		return inAndroid, real
	case inAny(j.root, j.hooks.Writable...):
		return inWritable, real
	case isDevice(real), inAny("", j.machine.Temp, "/tmp", "/var/tmp"):
		return inScratch, real
	case inAny(j.machine.Home, ".claude/plans", ".claude/projects", ".codex/memories", ".cursor/plans", ".cursor/projects"):
		return inScratch, real
	}
	return outside, real
}

func (j *Judge) change(c shell.Change, command string) *Denial {
	// A link stands for two files: a write reaches its target, or replaces the link.
	places := []string{j.realFolder(c.Path)}
	if c.Op == shell.Write {
		// Edit tools drop .. before they follow links; shells do it after.
		places = slices.Compact([]string{j.real(c.Path), j.real(shell.Clean(c.Path)), places[0]})
	}
	for _, place := range places {
		if denial := j.file(c, place, command); denial != nil {
			return denial
		}
	}
	if zone, name := j.zoneOf(places[0]); c.Tree != "" && (zone != inScratch || j.within(j.root, places[0])) && !isDisposable(zone, name) {
		return j.tree(c, places[0])
	}
	return nil
}

// tree judges each file that a folder's removal, move or copy reaches.
func (j *Judge) tree(c shell.Change, place string) (denial *Denial) {
	root, seen := filepath.FromSlash(j.realFolder(c.Tree)), 0
	_ = filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		switch seen++; {
		case err != nil || file == root:
		case shell.In(entry.Name(), lockFiles): // it goes wherever its package goes
		case entry.IsDir() && isDisposable(inProject, entry.Name()):
			return fs.SkipDir
		default:
			denial = j.file(shell.Change{Op: c.Op}, place+filepath.ToSlash(file[len(root):]), "")
		}
		if denial != nil || seen > shell.MostFiles {
			return fs.SkipAll
		}
		return nil
	})
	return denial
}

// removal stops the loss of a whole project, module or history.
func (j *Judge) removal(c shell.Change) *Denial {
	if c.Op == shell.Write || c.Tree == "" {
		return nil
	}
	const instead = "Remove the single files that you mean, or build output such as build and oh_modules"
	real := j.realFolder(c.Path)
	zone, name := j.zoneOf(real)
	_, noSources := os.Stat(real + "/src")
	switch lower := strings.ToLower("/" + name); {
	case j.within(j.root, real), j.within(j.real(j.machine.Abs("", j.machine.Home)), real), real == j.real(j.machine.Abs("", j.machine.Temp)):
		return j.deny(workspace.GuardDestructive, real, "holds far more than your own work", instead)
	case zone == inProject && (strings.HasSuffix(c.Path, "/"+shell.Unknown+"/") || strings.HasSuffix(c.Path, "/"+shell.Unknown+"/*")):
		return j.deny(workspace.GuardDestructive, name, "starts at the root of the disk if the variable in it is empty", "Write the folder's name out")
	case zone != inProject || isDisposable(zone, name):
	case strings.Contains(lower+"/", "/.git/") && !strings.HasSuffix(lower, ".lock") && !IsSettings(name):
		return j.deny(workspace.GuardDestructive, name, "is the repository's history", instead)
	case c.Op == shell.Delete && (noSources == nil || endsWith(lower, "src", "src/main", "src/main/ets", "src/main/java", "src/main/resources")):
		return j.deny(workspace.GuardDestructive, name, "holds all the sources of a module", instead)
	}
	return nil
}

// file judges one real path.
func (j *Judge) file(c shell.Change, real, command string) *Denial {
	zone, name := j.zoneOf(real)
	switch zone {
	case inScratch:
		return nil
	case inAndroid:
		if denial := j.deny(workspace.GuardAndroid, name, "is in the Android project, which is the truth that the port is held to",
			"Change the HarmonyOS code; if it cannot match, record why with mig difference add"); denial != nil {
			return denial
		}
	case outside:
		if denial := j.deny(workspace.GuardOutside, name, "is outside the project", "Write inside "+j.root+", or in a temporary folder"); denial != nil {
			return denial
		}
	}
	return cmp.Or(j.named(c.Op, zone, name), j.signing(c, real, name, command))
}

// named judges a file by its name. It ignores case on every system, because the
// repository may be checked out on one that does, and it applies at any depth,
// because a mig.json in a subfolder would rule that folder.
func (j *Judge) named(op shell.Op, zone zone, name string) *Denial {
	lower := strings.ToLower("/" + name)
	base := path.Base(lower)
	var protected lint.Globs
	for _, glob := range j.hooks.Protect {
		protected = append(protected, strings.ToLower(glob))
	}
	var denials []*Denial
	rule := func(applies bool, guard workspace.Guard, why, instead string) {
		if applies {
			denials = append(denials, j.deny(guard, name, why, instead))
		}
	}
	own := !isDisposable(zone, name)
	rule(holds(lower, workspace.EvidenceDir), workspace.GuardEvidence,
		"is evidence, which only mig writes", "Run mig baseline, mig verify or mig review")
	rule(holds(lower, workspace.FixturesDir), workspace.GuardEvidence,
		"is a recording of the backend, which only mig writes", "Run mig baseline with --record, or give the scenario `responses`")
	rule(endsWith(lower, workspace.StatusView, workspace.DifferenceView, workspace.ReportView), workspace.GuardEvidence,
		"is a view that is computed from the evidence", "Run mig report; no edit changes a status")
	rule(isRecord(op, lower), workspace.GuardEvidence,
		"is mig's own record", "Run the mig command that keeps it, such as mig build or mig next")
	rule(own && IsSettings(name), workspace.GuardSettings,
		"sets the rules that you work under", "If it must change, "+askAPerson)
	rule(own && isSecret(base), workspace.GuardSecrets,
		"holds credentials", "Put a placeholder in an example file such as .env.example; for the real value, "+askAPerson)
	rule(own && shell.In(base, lockFiles), workspace.GuardLockFiles,
		"is a lock file", "Edit the manifest, and let the package manager (ohpm install, npm install, Gradle) write this")
	rule(zone == inProject && protected.Match(lower[1:]), workspace.GuardProtect,
		"is under hooks.protect in "+workspace.ConfigFile, "If it must change, "+askAPerson)
	return cmp.Or(denials...)
}

const lockFiles = "oh-package-lock.json5 package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml bun.lock bun.lockb gradle.lockfile " +
	"settings-gradle.lockfile buildscript-gradle.lockfile cargo.lock go.sum poetry.lock uv.lock pipfile.lock gemfile.lock podfile.lock composer.lock pubspec.lock"

// SettingsFiles configure mig and its hooks, relative to the project.
func SettingsFiles() []string {
	return append(setup.SettingsFiles(), workspace.ConfigFile, setup.Codex.Servers(), ".github/workflows/mig.yml")
}

// IsSettings reports whether a slash-separated path is one of SettingsFiles or belongs to git's hooks.
func IsSettings(name string) bool {
	name = strings.ToLower("/" + name)
	return endsWith(name, SettingsFiles()...) || endsWith(name, ".git/config") || holds(name, ".git/hooks") || holds(name, ".githooks") || holds(name, ".husky")
}

// isRecord picks from the scratch folder what mig and its hooks read back. The rest is free to use.
func isRecord(op shell.Op, name string) bool {
	_, inside, _ := strings.Cut(name, "/"+workspace.ScratchDir+"/")
	first, _, _ := strings.Cut(inside, "/")
	forged := op == shell.Write && (shell.In(first, "build stops") || strings.HasPrefix(first, "outage-") || strings.HasPrefix(first, "heartbeat-"))
	return forged || inside == string(workspace.InHand) || endsWith(name, workspace.AuditLog)
}

func isSecret(base string) bool {
	if base == ".env" || strings.HasPrefix(base, ".env.") {
		return !shell.In(path.Ext(base), ".example .sample .template .dist")
	}
	return shell.In(path.Ext(base), ".jks .keystore .p12 .pfx .p7b") || shell.In(base, "keystore.properties key.properties signing.properties")
}

// isDisposable reports whether a tool would make the path again.
func isDisposable(zone zone, name string) bool {
	for part := range strings.SplitSeq(strings.ToLower(name), "/") {
		if zone != inProject || part == "src" || part == "docs" {
			return false // a package may well be named build
		}
		if shell.In(part, "build oh_modules node_modules .hvigor .gradle .preview .cxx .venv dist target "+workspace.ScratchDir) {
			return true
		}
	}
	return false
}

func holds(name, dir string) bool { return strings.Contains(name+"/", "/"+dir+"/") }

func endsWith(name string, ends ...string) bool {
	return slices.ContainsFunc(ends, func(end string) bool { return strings.HasSuffix(name, "/"+end) })
}
