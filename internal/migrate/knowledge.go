package migrate

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"mig/internal/files"
	"mig/internal/skill"
	"mig/internal/workspace"
	"mig/inventory"
)

// Knowledge gives the skills for a task, and their traps, as a part of a brief; "" if there are none.
func Knowledge(w *workspace.Workspace, task string, paths []string) string {
	return skill.Markdown(matchingSkills(w, task, paths))
}

// matchingSkills never fails a brief: mig check reports skills that cannot be read.
func matchingSkills(w *workspace.Workspace, task string, paths []string) []skill.Match {
	lib, err := loadSkills(context.Background(), w)
	if err != nil {
		return nil
	}
	return lib.Find(task, paths)
}

// ProposeTrap leaves a candidate trap beside the skill that owns the files, if one does.
func ProposeTrap(w *workspace.Workspace, paths []string, trap skill.Trap) ([]files.Change, error) {
	lib, err := loadSkills(context.Background(), w)
	if err != nil {
		return nil, err
	}
	owners := lib.Owners(paths)
	if len(owners) == 0 {
		return nil, nil
	}
	edits, err := lib.ProposeTrap(owners[0], trap)
	if err != nil {
		return nil, err
	}
	return files.Apply(w.Root, edits, false)
}

func loadSkills(ctx context.Context, w *workspace.Workspace) (*skill.Library, error) {
	return skill.Load(ctx, w.Root, scanCache())
}

// knowledgeWorkspace needs no mig.json: without one, the root is that of the build or of the repository.
func knowledgeWorkspace(env Env) (*workspace.Workspace, error) {
	if _, configured := workspace.FindRoot(env.Dir); configured {
		return workspace.Open(env.Dir)
	}
	return &workspace.Workspace{Root: folderWith(env.Dir, "settings.gradle", "settings.gradle.kts", "AppScope", ".git"), Config: workspace.DefaultConfig()}, nil
}

// folderWith returns the nearest folder in or above start that holds one of the names, or else start.
func folderWith(start string, names ...string) string {
	for dir := start; ; dir = filepath.Dir(dir) {
		holds := func(name string) bool {
			_, err := os.Stat(filepath.Join(dir, name))
			return err == nil
		}
		if slices.ContainsFunc(names, holds) {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return start
		}
	}
}

// scanCodebases returns the repository's own code and, in a migration, the Android app after it.
func scanCodebases(ctx context.Context, w *workspace.Workspace) ([]*skill.Codebase, error) {
	androidRoot, harmonyRoot := w.AndroidRoot(), ""
	if inventory.RequireProject(w.Root, inventory.HarmonyProject) == nil {
		harmonyRoot = w.Root
	} else if androidRoot == "" && inventory.RequireProject(w.Root, inventory.AndroidProject) == nil {
		androidRoot = w.Root
	}
	inv, _, err := scanPair(ctx, androidRoot, harmonyRoot, w.Config, nil)
	if err != nil {
		return nil, err
	}
	if androidRoot == w.Root {
		return []*skill.Codebase{skill.NewCodebase(w.Root, ".", inv.Android)}, nil
	}
	codebases := []*skill.Codebase{skill.NewCodebase(w.Root, ".", inv.Harmony)}
	if androidRoot != "" {
		codebases = append(codebases, skill.NewCodebase(androidRoot, w.Rel(androidRoot), inv.Android))
	}
	return codebases, nil
}
