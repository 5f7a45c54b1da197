package migrate

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"mig/device"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/ledger"
)

// A fleet is the connected phones of one platform, working through a queue of units.
type fleet struct {
	run
	options device.Options
	work    func(context.Context, *device.Phone, *ledger.Unit) error

	mu       sync.Mutex
	drivers  []device.Driver
	queue    []*ledger.Unit
	done     int
	total    int
	faults   []error
	refusals error
}

// spread works through the units. When every phone is lost, device_start_cmd may
// revive one: once, and again for as long as that brings progress.
func (f *fleet) spread(ctx context.Context, units []*ledger.Unit) error {
	f.queue, f.total = slices.Clone(units), len(units)
	for doneAtRevival := -1; ; doneAtRevival = f.done {
		var err error
		if f.drivers, err = connectedDevices(ctx, f.env, f.Workspace, f.app.Platform); err != nil {
			return errors.Join(append(f.faults, err)...)
		}
		f.faults = nil
		if err = f.share(ctx); !errors.Is(err, device.ErrGone) || f.Config.DeviceStartCmd == "" || len(f.queue) == 0 || f.done == doneAtRevival {
			return errors.Join(err, f.refusals)
		}
	}
}

// share gives each phone units until none is left. A phone that fails hands its
// unit back and gets no second turn, so only the loss of all of them is a failure.
func (f *fleet) share(ctx context.Context) error {
	for len(f.queue) > 0 && len(f.drivers) > 0 && ctx.Err() == nil {
		crew := f.drivers[:min(len(f.drivers), len(f.queue))]
		f.drivers = f.drivers[len(crew):]
		var workers sync.WaitGroup
		for _, driver := range crew {
			workers.Go(func() { f.serve(ctx, driver) })
		}
		workers.Wait()
	}
	if ctx.Err() != nil || len(f.queue) > 0 || len(f.drivers) == 0 {
		return cmp.Or(ctx.Err(), errors.Join(f.faults...))
	}
	for _, fault := range f.faults {
		f.env.report(Progress{Message: "other phones took over after: " + fault.Error()})
	}
	return nil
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

// drain goes on after a fault, which may be that of one unit's scenario, until
// the phone is lost or has failed several times in a row.
func (f *fleet) drain(ctx context.Context, phone *device.Phone) (faults error) {
	const mostStrikes = 3
	var failed []*ledger.Unit
	for strikes := 0; strikes < mostStrikes && ctx.Err() == nil && !errors.Is(faults, device.ErrGone); {
		unit := f.take(failed)
		if unit == nil {
			break
		}
		err := f.noteUnitOutage(unit.ID, f.work(ctx, phone, unit))
		if diag.ExitOf(err) == diag.ExitInput {
			// Such as a missing secret or a damaged baseline: no other phone would do better.
			f.refuse(err)
			err = nil
		}
		if f.finish(unit, err); err == nil {
			strikes = 0
		} else {
			strikes, failed, faults = strikes+1, append(failed, unit), errors.Join(faults, err)
		}
	}
	return faults
}

func (f *fleet) refuse(err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.refusals = errors.Join(f.refusals, err)
}

func (f *fleet) take(except []*ledger.Unit) (unit *ledger.Unit) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if i := slices.IndexFunc(f.queue, func(u *ledger.Unit) bool { return !slices.Contains(except, u) }); i >= 0 {
		unit = f.queue[i]
		f.queue = slices.Delete(f.queue, i, i+1)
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
