package migrate

import (
	"context"
	"fmt"
	"os"

	"mig/contracts"
	"mig/device"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/ledger"
	"mig/internal/workspace"
	"mig/inventory"
)

// A run is one build of an app, played on phones.
type run struct {
	*Project
	env    Env
	app    device.App
	record bool // the fixtures, from the real backend
	// landmarks are those of the app's pages.
	landmarks map[string][]contracts.Mark
}

// play reaches one state. The screen on which a scenario failed is kept for a
// reader, outside the evidence.
func (r run) play(ctx context.Context, phone *device.Phone, unit *ledger.Unit, s ledger.Scenario) (device.Outcome, error) {
	w := r.Workspace
	options := device.PlayOptions{Flows: s.Flows, Dir: w.Root, Project: w.Root}
	if r.app.Platform == screen.Android {
		options.Project, options.Activity = w.AndroidRoot(), r.exportedActivity
	}
	// A borrowed state is played on its owner's recordings, which only the owner renews.
	outcome, err := playWithFixtures(ctx, r.env, w, phone, r.app, s.Owner, s.AsOwned().Scenario, options, r.record && s.Owner == unit.ID)
	for i, finding := range outcome.Findings {
		if finding.File == "" {
			outcome.Findings[i].File, outcome.Findings[i].Line = s.File, s.Line
		}
	}
	if err == nil && outcome.Failure != nil {
		dir := fmt.Sprintf("%s/%s-%s", scratchOf(unit), inventory.Slug(s.State), r.app.Platform)
		err = w.WriteScratch(outcome.Failure.Files(dir)...)
		outcome.Findings = append(outcome.Findings, diag.Finding{Rule: "failure-screen", Severity: diag.Note, Message: "the screen at the failure is in " + dir})
	}
	return outcome, err
}

func (r run) exportedActivity(page string) (class string) {
	if unit, ok := r.Inventory.Android.Unit(page); ok && unit.Exported {
		return unit.Class
	}
	return ""
}

// scratchOf is the folder of a unit's pictures and failed captures.
func scratchOf(unit *ledger.Unit) string { return workspace.ScratchDir + "/screens/" + unit.ID }

func (r run) clearScratch(unit *ledger.Unit) error {
	return os.RemoveAll(r.Workspace.Path(scratchOf(unit)))
}
