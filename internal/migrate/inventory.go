package migrate

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/workspace"
	"mig/inventory"
	"mig/inventory/android"
	"mig/inventory/arkts"
)

// inventoryCounterparts is where a project extends the table behind the risks.
const inventoryCounterparts = workspace.MigrationDir + "/counterparts.json"

// InventoryRequest names the two projects. With neither, mig.json does.
type InventoryRequest struct {
	Android      string `json:"android,omitempty" jsonschema:"the Android project's folder"`
	Harmony      string `json:"harmony,omitempty" jsonschema:"the HarmonyOS project's folder"`
	Flavor       string `json:"flavor,omitempty" jsonschema:"the Android flavor, or module:flavor"`
	Risks        bool   `json:"risks,omitempty" jsonschema:"also list permissions, libraries and platform APIs with their HarmonyOS counterparts"`
	Counterparts string `json:"counterparts,omitempty" jsonschema:"a JSON file that extends the table of counterparts"`
	Graph        bool   `json:"graph,omitempty" jsonschema:"also give the navigation graph as Mermaid"`
}

// InventoryResult is the inventory, with the views of it that were asked for.
type InventoryResult struct {
	*inventory.Inventory
	Risks []inventory.Risk `json:"risks,omitzero"`
	Graph string           `json:"graph,omitempty"`
}

// Inventory scans an Android app, a HarmonyOS app or both, and writes in neither.
func Inventory(ctx context.Context, env Env, req InventoryRequest) (none Answer[InventoryResult], err error) {
	start := env.Dir
	if req.Harmony != "" {
		start = env.path(req.Harmony)
	}
	w, err := workspace.OpenOrDefault(start)
	if err != nil {
		return none, err
	}
	androidRoot, harmonyRoot, err := inventoryRoots(env, req, w)
	if err != nil {
		return none, err
	}
	// A repository's settings and contracts are about its own pair of projects only.
	config, bound := workspace.DefaultConfig(), []inventory.Binding(nil)
	if androidRoot != "" && androidRoot == filepath.Clean(w.AndroidRoot()) {
		if config = w.Config; harmonyRoot == w.Root {
			bound = contractBindings(w)
		}
	}
	if req.Flavor != "" {
		config.Build.Flavor = req.Flavor
	}
	var table inventory.Counterparts
	if req.Risks || req.Counterparts != "" {
		if androidRoot == "" {
			return none, diag.Inputf("the risks are those of an Android app; give --android")
		}
		if table, err = inventoryTable(env, req, w); err != nil {
			return none, err
		}
	}

	inv, findings, err := scanPair(ctx, androidRoot, harmonyRoot, config, bound)
	if err != nil {
		return none, err
	}
	result := InventoryResult{Inventory: inv}
	if table != nil {
		result.Risks = inventory.Risks(inv.Android, table)
	}
	if req.Graph {
		result.Graph = inv.Mermaid()
	}
	return answer(result, findings), nil
}

func inventoryRoots(env Env, req InventoryRequest, w *workspace.Workspace) (androidRoot, harmonyRoot string, err error) {
	if _, configured := workspace.FindRoot(w.Root); configured && (req.Harmony == "" || filepath.Clean(env.path(req.Harmony)) == w.Root) {
		androidRoot, harmonyRoot = w.AndroidRoot(), w.Root
	}
	if req.Android != "" {
		androidRoot = env.path(req.Android)
	}
	if req.Harmony != "" {
		harmonyRoot = filepath.Clean(env.path(req.Harmony))
	}
	switch {
	case androidRoot != "":
		return filepath.Clean(androidRoot), harmonyRoot, nil
	case harmonyRoot != "":
		return "", harmonyRoot, nil
	case inventory.RequireProject(env.Dir, inventory.HarmonyProject) == nil:
		return "", env.Dir, nil
	case inventory.RequireProject(env.Dir, inventory.AndroidProject) == nil:
		return env.Dir, "", nil
	}
	return "", "", diag.Inputf("there is no project in %s; give --android DIR, --harmony DIR or both", env.Dir)
}

func inventoryTable(env Env, req InventoryRequest, w *workspace.Workspace) (inventory.Counterparts, error) {
	name, path := inventoryCounterparts, w.Path(inventoryCounterparts)
	if req.Counterparts != "" {
		name, path = req.Counterparts, env.path(req.Counterparts)
	}
	text, err := files.ReadText(path)
	if errors.Is(err, fs.ErrNotExist) && req.Counterparts == "" {
		return inventory.BuiltInCounterparts(), nil
	} else if err != nil {
		return nil, err
	}
	own, err := inventory.ParseCounterparts(name, text)
	return append(inventory.BuiltInCounterparts(), own...), err
}

// scanPair scans both sides at once, with the user's cache. Either root may be "".
func scanPair(ctx context.Context, androidRoot, harmonyRoot string, config workspace.Config, bound []inventory.Binding) (*inventory.Inventory, []diag.Finding, error) {
	if androidRoot != "" {
		if err := inventory.RequireProject(androidRoot, inventory.AndroidProject); err != nil {
			return nil, nil, err
		}
	}
	cache := scanCache()
	var (
		androidApp, harmonyApp           *inventory.App
		androidFindings, harmonyFindings []diag.Finding
	)
	group, ctx := errgroup.WithContext(ctx)
	if androidRoot != "" {
		group.Go(func() (err error) {
			androidApp, androidFindings, err = android.Scan(ctx, androidRoot, android.Options{Flavor: config.Build.Flavor, Cache: cache})
			return err
		})
	}
	// A repository that mig scaffold has not filled yet is an app with no pages.
	if harmonyRoot != "" && (androidRoot == "" || !inventoryIsUnstarted(harmonyRoot)) {
		group.Go(func() (err error) {
			harmonyApp, harmonyFindings, err = arkts.Scan(ctx, harmonyRoot, arkts.Options{Cache: cache})
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, nil, err
	}
	return inventory.Link(androidApp, harmonyApp, bound), slices.Concat(androidFindings, harmonyFindings), nil
}

// inventoryIsUnstarted tells a new repository from a wrong folder, which would also scan as an app with no pages.
func inventoryIsUnstarted(root string) bool {
	if found, _ := workspace.FindRoot(root); found == root {
		return inventory.RequireProject(root, inventory.HarmonyProject) != nil
	}
	entries, err := os.ReadDir(root)
	return err == nil && !slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		stem, _, _ := strings.Cut(strings.ToUpper(entry.Name()), ".")
		return stem != "" && stem != "README" && stem != "LICENSE"
	})
}

// scanCache is the folder of the scanners' cache, or "" where the user has none.
func scanCache() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "mig", "scan")
}
