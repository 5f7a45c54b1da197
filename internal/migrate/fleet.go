package migrate

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"mig/device"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/ledger"
	"mig/internal/workspace"
)

// A fleet is the connected phones of one platform, working through a queue of units.
type fleet struct {
	env     Env
	options device.Options
	work    func(context.Context, *device.Phone, *ledger.Unit) error

	mu      sync.Mutex
	drivers []device.Driver
	queue   []*ledger.Unit
	done    int
	total   int
	faults  []error
}

// run spreads the units over the phones. A phone that fails hands its unit back
// and is not used again, so the run fails only when no phone is left.
func (f *fleet) run(ctx context.Context, drivers []device.Driver, units []*ledger.Unit) error {
	f.drivers, f.queue, f.total = drivers, append([]*ledger.Unit{}, units...), len(units)
	for len(f.queue) > 0 && len(f.drivers) > 0 && ctx.Err() == nil {
		crew := f.drivers[:min(len(f.drivers), len(f.queue))]
		f.drivers = f.drivers[len(crew):]
		var workers sync.WaitGroup
		for _, driver := range crew {
			workers.Go(func() { f.serve(ctx, driver) })
		}
		workers.Wait()
	}
	for _, fault := range f.faults {
		if len(f.queue) > 0 || diag.ExitOf(fault) != diag.ExitEnvironment || f.done == f.total && len(drivers) == 1 {
			return errors.Join(f.faults...)
		}
		f.env.report(Progress{Message: "other phones took over after: " + fault.Error()})
	}
	return ctx.Err()
}

func (f *fleet) serve(ctx context.Context, driver device.Driver) {
	phone, err := device.Open(ctx, driver, f.options)
	if err == nil {
		err = errors.Join(f.drain(ctx, phone), phone.Close())
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if err == nil {
		f.drivers = append(f.drivers, driver) // for a unit that another phone may yet hand back
	} else {
		f.faults = append(f.faults, err)
	}
}

func (f *fleet) drain(ctx context.Context, phone *device.Phone) error {
	for unit := f.take(); unit != nil; unit = f.take() {
		err := f.work(ctx, phone, unit)
		f.finish(unit, err)
		if err != nil {
			return fmt.Errorf("%s: %w", unit.ID, err)
		}
	}
	return nil
}

func (f *fleet) take() (unit *ledger.Unit) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.queue) > 0 {
		unit, f.queue = f.queue[0], f.queue[1:]
	}
	return unit
}

func (f *fleet) finish(unit *ledger.Unit, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err != nil {
		f.queue = append(f.queue, unit)
		return
	}
	if f.done++; f.total > 1 {
		f.env.report(Progress{Message: unit.ID, Done: f.done, Total: f.total})
	}
}

// buildSettled builds, and scans again until a scan and a build agree. Otherwise
// a file edited in between would be recorded under a digest that was never built.
func (p *Project) buildSettled(ctx context.Context, env Env, platform screen.Platform) (app device.App, findings []diag.Finding, err error) {
	const tries = 3 // a first build may generate sources
	for range tries {
		before := p.SourcesDigest(platform)
		if app, findings, err = buildApp(ctx, env, p.Workspace, platform); err != nil {
			return app, nil, err
		}
		after, err := Open(ctx, env)
		if err != nil {
			return app, nil, err
		}
		if *p = *after; p.SourcesDigest(platform) == before {
			return app, findings, nil
		}
	}
	return app, nil, diag.Environmentf("the %s sources changed during each of %d builds; stop whatever edits them, and run this again", platform, tries)
}

// noteOutage keeps why a platform could not be used, for status and next, or forgets it.
func (p *Project) noteOutage(platform screen.Platform, err error) error {
	switch diag.ExitOf(err) {
	case diag.ExitYes:
		return p.Workspace.SetNote(workspace.Outage(platform), "")
	case diag.ExitEnvironment:
		return errors.Join(err, p.Workspace.SetNote(workspace.Outage(platform), fmt.Sprintf("%s could not be used: %s", platform, screen.FoldSpace(err.Error()))))
	default:
		return err
	}
}
