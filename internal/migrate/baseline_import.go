package migrate

import (
	"context"
	"os"
	"path/filepath"

	"mig/device"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/ledger"
	"mig/inventory"
)

// ImportRequest names existing captures of an app that no longer runs. It is a
// person's request, which no door but the command line offers.
type ImportRequest struct {
	Unit string
	// Path holds a capture folder or an image for each state, named after it. For
	// a unit with one state, it may be that capture itself.
	Path string
}

// ImportBaseline stores captures that mig did not take. They count as a
// difference until a person accepts them.
func ImportBaseline(ctx context.Context, env Env, req ImportRequest) (Answer[BaselineResult], error) {
	if insideAgent() {
		return Answer[BaselineResult]{}, diag.Inputf("only a person imports a baseline, from their own terminal, and this is an agent's")
	}
	p, err := Open(ctx, env)
	if err != nil {
		return Answer[BaselineResult]{}, err
	}
	unit, err := p.Unit(req.Unit)
	if err != nil {
		return Answer[BaselineResult]{}, err
	}
	b := &baseliner{run: run{Project: p, env: env}, stored: []string{}, findings: unplayable(unit)}
	if len(b.findings) == 0 {
		var draft *evidence.Draft
		if draft, err = importStates(unit, env.path(req.Path)); err != nil {
			return Answer[BaselineResult]{}, err
		}
		err = b.save(unit, draft)
	}
	return b.answer(ctx, []*ledger.Unit{unit}, err)
}

func importStates(unit *ledger.Unit, dir string) (*evidence.Draft, error) {
	draft := newBaseline(unit)
	draft.Imported = true
	for _, scenario := range unit.Scenarios {
		if scenario.Capture == device.NoPicture {
			draft.AddState(scenario.State, nil)
			continue
		}
		name := filepath.Join(dir, inventory.Slug(scenario.State))
		candidates := []string{name, name + ".png", name + ".jpg", name + ".jpeg"}
		if len(unit.Scenarios) == 1 {
			candidates = append(candidates, dir)
		}
		capture, err := loadFirst(candidates)
		switch {
		case err != nil:
			return nil, err
		case capture == nil:
			return nil, diag.Inputf("%s: state %q has no capture: expected the folder %s, or that name as .png or .jpeg", unit.ID, scenario.State, name)
		case capture.Geometry.Platform == screen.Harmony:
			return nil, diag.Inputf("%s: the capture of state %q is of HarmonyOS, and a baseline is Android's", unit.ID, scenario.State)
		case capture.Tree != nil && !scenario.HoldsOn(capture, scenario.Flows):
			return nil, diag.Inputf("%s: the closing assertions of state %q do not hold on its capture", unit.ID, scenario.State)
		}
		draft.AddState(scenario.State, []*screen.Capture{capture})
	}
	return draft, nil
}

func loadFirst(paths []string) (*screen.Capture, error) {
	for _, path := range paths {
		if _, err := os.Stat(path); err == nil {
			return screen.Load(path)
		}
	}
	return nil, nil
}
