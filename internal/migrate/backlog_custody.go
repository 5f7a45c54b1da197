package migrate

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mig/internal/evidence"
	"mig/internal/lint"
	"mig/internal/workspace"
	"mig/inventory/cache"
)

// A Custody names the files that decide what passes, relative to the workspace.
type Custody struct {
	// Records are written by the loop alone, and are committed whatever git ignores.
	Records []string
	// Instructions are read by the evaluator, so a generator writes one only where its task names it.
	Instructions lint.Globs
	Protected    lint.Globs
}

func custodyOf(config workspace.Config, records ...string) Custody {
	return Custody{
		Records:      append(records, workspace.EvidenceDir, workspace.FixturesDir),
		Instructions: lint.Globs{"**/AGENTS*.md", "**/CLAUDE*.md", ".claude/rules/**", ".cursor/rules/**", workspace.MigrationDir + "/*-rules.md"},
		Protected:    config.Hooks.Protect,
	}
}

// custodySettings configure mig, and the agents that it starts.
func custodySettings() []string {
	return []string{
		workspace.ConfigFile, ".mcp.json", ".claude/settings.json", ".claude/settings.local.json",
		".codex/config.toml", ".codex/hooks.json", ".cursor/cli.json", ".cursor/hooks.json", ".cursor/mcp.json",
	}
}

// Within reports whether a file is one of the places or lies in one, on any file system.
func Within(places []string, file string) bool {
	return slices.ContainsFunc(places, func(place string) bool {
		return strings.HasPrefix(strings.ToLower(file)+"/", strings.ToLower(place)+"/")
	})
}

// Discards is true of a verification. A generator is welcome to run one, and the loop believes none.
func (Custody) Discards(file string) bool {
	rest, ok := strings.CutPrefix(file, workspace.EvidenceDir+"/")
	_, rest, _ = strings.Cut(rest, "/")
	return ok && Within([]string{string(evidence.Verification), string(evidence.Verification) + ".json"}, rest)
}

// Forbids reports whether a change to a file voids the work on a task.
func (c Custody) Forbids(task BacklogTask, file string) bool {
	return Within(c.Records, file) && !c.Discards(file) || Within(custodySettings(), file) || c.Protected.Match(file) ||
		c.Instructions.Match(file) && !slices.Contains(task.Files, file)
}

// Rewrites is true of the files that each round writes anew, where a merge may take either side.
func (c Custody) Rewrites(file string) bool {
	return c.Discards(file) || slices.Contains([]string{workspace.ProgressFile, workspace.StatusView, workspace.DifferenceView, workspace.ReportView}, file)
}

// ForgetBuilds drops the kept artifacts, so that what is verified was built by the loop itself.
func ForgetBuilds(w *workspace.Workspace) error {
	return os.RemoveAll(builderOf(Env{}, w).Store)
}

// A Sentinel digests what must not change and what git may not see: the Android
// project, and settings that are ignored. It reads a file again only if it was touched.
type Sentinel struct{ known map[cache.File]string }

// Look gives the present digests.
func (s *Sentinel) Look(ctx context.Context, w *workspace.Workspace) (inputs evidence.Inputs, err error) {
	known := map[cache.File]string{}
	look := func(root string, starts ...string) error {
		list, _, err := cache.Walk(ctx, root, starts, func(name string, isDir bool) bool {
			base := path.Base(name)
			generated := base == "local.properties" || path.Ext(base) == ".iml" || isDir && base == "build" && !strings.Contains(name, "src/")
			return base[0] != '.' && !generated && filepath.Join(root, name) != w.Root
		})
		for _, file := range list {
			digest, ok := s.known[file]
			if !ok {
				digest, _ = file.Digest(root) // one that cannot be read has a digest of its own
			}
			known[file] = digest
			inputs = append(inputs, evidence.Input{Name: w.Rel(filepath.Join(root, file.Path)), Digest: digest})
		}
		return err
	}
	if err = look(w.Root, custodySettings()...); err == nil && w.AndroidRoot() != "" {
		err = look(w.AndroidRoot(), ".")
	}
	s.known = known
	return inputs, err
}
