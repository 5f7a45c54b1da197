package migrate

import (
	"context"

	"golang.org/x/sync/errgroup"

	"mig/internal/convert"
	"mig/internal/files"
	"mig/internal/ohproject"
	"mig/internal/scaffold"
	"mig/internal/workspace"
	"mig/inventory"
)

// ScaffoldRequest asks for the project if there is none, the debug launcher, and a unit's skeleton.
type ScaffoldRequest struct {
	ConvertRequest
	Unit string `json:"unit,omitempty" jsonschema:"the id of the page, component or feature to write a skeleton for"`
	New  bool   `json:"new,omitempty" jsonschema:"write a skeleton although the unit is paired with existing code"`
}

// ScaffoldResult says what was written.
type ScaffoldResult struct {
	scaffold.Result
	DryRun  bool           `json:"dry_run"`
	Changes []files.Change `json:"changes"`
}

// Scaffold creates files and adds entries in the HarmonyOS project, and replaces none.
func Scaffold(ctx context.Context, env Env, req ScaffoldRequest) (none Answer[ScaffoldResult], err error) {
	sides, err := convertOpen(env, req.ConvertRequest)
	if err != nil {
		return none, err
	}
	job := scaffold.Request{Android: sides.android, Harmony: sides.harmony, Unit: req.Unit, New: req.New}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		job.Resources, err = convert.Convert(ctx, sides.android)
		return err
	})
	group.Go(func() (err error) {
		root, bound := "", []inventory.Binding(nil)
		if sides.harmony.Exists(ohproject.BuildProfile) {
			root = sides.harmony.Root
			bound = contractBindings(&workspace.Workspace{Root: root, Config: sides.config})
		}
		// The scan's findings are mig inventory's to show.
		job.Inventory, _, err = scanPair(ctx, sides.android.Root, root, sides.config, bound)
		return err
	})
	if err := group.Wait(); err != nil {
		return none, err
	}
	result, findings, err := scaffold.Scaffold(job)
	if err != nil {
		return none, err
	}
	changes, err := sides.harmony.Apply(req.DryRun)
	return answer(ScaffoldResult{result, req.DryRun, changes}, findings), err
}
