package migrate

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"

	"mig/contracts"
	"mig/device"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/ledger"
	"mig/internal/workspace"
)

// BaselineRequest asks for the Android side of units to be captured.
type BaselineRequest struct {
	Selection
	Record bool `json:"record,omitempty" jsonschema:"record the fixtures anew from the backend that mig.json names"`
}

// BaselineResult holds the verdicts of the units afterwards.
type BaselineResult struct {
	Units []ledger.Verdict `json:"units"`
	// Stored lists the records that were written.
	Stored []string `json:"stored"`
}

// Baseline builds the Android app, plays each scenario and stores the captures.
// A unit whose scenarios do not all hold keeps the baseline that it had.
func Baseline(ctx context.Context, env Env, req BaselineRequest) (Answer[BaselineResult], error) {
	p, err := Open(ctx, env)
	if err != nil {
		return Answer[BaselineResult]{}, err
	}
	claimed := func() ([]*ledger.Unit, error) { return p.claimed(), nil }
	units, err := p.choose(req.Selection, claimed, func(u *ledger.Unit) bool { return u.Status != ledger.Todo && u.Status != ledger.Contracting }, p.lacksBaseline)
	if err != nil {
		return Answer[BaselineResult]{}, err
	}
	if len(units) == 0 && req.Kind != All {
		return Answer[BaselineResult]{}, diag.Inputf("no unit is in hand; name the page")
	}

	b := &baseliner{run: run{Project: p, env: env, record: req.Record}, stored: []string{}}
	var onPhone []*ledger.Unit
	for _, unit := range units {
		switch problems := unplayable(unit); {
		case len(problems) > 0:
			b.findings = append(b.findings, problems...)
		case len(unit.Scenarios) == 0:
			err = errors.Join(err, b.save(unit, newBaseline(unit)))
		default:
			onPhone = append(onPhone, unit)
		}
	}
	if len(onPhone) > 0 && err == nil {
		err = b.captureAll(ctx, onPhone)
		// The Android source is not the agent's to repair, so other work must go on.
		if err == nil && b.unbuilt != "" {
			err = p.renewNote(workspace.Outage(screen.Android), "the Android app does not build: "+b.unbuilt)
		} else {
			err = p.noteOutage(screen.Android, err)
		}
	}
	return b.answer(ctx, units, err)
}

func unplayable(unit *ledger.Unit) []diag.Finding {
	if unit.Contract == nil {
		return notReady(unit)
	}
	return unit.Unplayable()
}

type baseliner struct {
	run
	unbuilt string // the first error of a failed build

	mu       sync.Mutex
	findings []diag.Finding
	stored   []string
}

func (b *baseliner) answer(ctx context.Context, units []*ledger.Unit, failure error) (Answer[BaselineResult], error) {
	if err := b.rejudge(ctx); err != nil {
		return Answer[BaselineResult]{}, errors.Join(failure, err)
	}
	units, err := b.refreshed(units)
	slices.Sort(b.stored)
	slices.SortStableFunc(b.findings, func(x, y diag.Finding) int { return strings.Compare(x.Unit, y.Unit) })
	return answer(BaselineResult{verdictsOf(units), b.stored}, b.findings), errors.Join(failure, err)
}

func (b *baseliner) captureAll(ctx context.Context, units []*ledger.Unit) error {
	// A build takes minutes, and without a phone it would show nothing.
	_, err := connectedDevices(ctx, b.env, b.Workspace, screen.Android)
	if err != nil {
		return err
	}
	var findings []diag.Finding
	if b.app, findings, err = b.buildSettled(ctx, b.env, screen.Android); err != nil {
		return err
	}
	if i := slices.IndexFunc(findings, func(f diag.Finding) bool { return f.Severity == diag.Error }); i >= 0 {
		b.findings, b.unbuilt = append(b.findings, findings...), findings[i].Message
		return nil
	}
	if units, err = b.refreshed(units); err != nil {
		return err
	}
	b.landmarks = contracts.Landmarks(b.Inventory.Android)
	options := phoneOptions(b.env, b.Workspace)
	options.Match = b.harmonyGeometry(ctx)
	return (&fleet{run: b.run, options: options, work: b.capture}).spread(ctx, units)
}

// harmonyGeometry asks a HarmonyOS phone for its display, or else recalls the last
// answer. Without either, Android keeps its own, and the comparison allows for reflow.
func (b *baseliner) harmonyGeometry(ctx context.Context) *screen.Geometry {
	const note = workspace.Note("harmony-display")
	w := *b.Workspace
	w.Config.DeviceStartCmd = "" // not worth booting an emulator for
	if geometry, err := readGeometry(ctx, b.env, &w); err == nil {
		text, _ := json.Marshal(geometry)
		_ = w.SetNote(note, string(text))
	}
	geometry := &screen.Geometry{}
	if json.Unmarshal([]byte(w.Note(note)), geometry) != nil {
		return nil
	}
	return geometry
}

func readGeometry(ctx context.Context, env Env, w *workspace.Workspace) (screen.Geometry, error) {
	drivers, err := connectedDevices(ctx, env, w, screen.Harmony)
	if err != nil {
		return screen.Geometry{}, err
	}
	options := phoneOptions(env, w)
	options.AsIs = true
	phone, err := device.Open(ctx, drivers[0], options)
	if err != nil {
		return screen.Geometry{}, err
	}
	geometry, err := phone.Geometry(ctx)
	return geometry, errors.Join(err, phone.Close())
}

func (b *baseliner) capture(ctx context.Context, phone *device.Phone, unit *ledger.Unit) error {
	draft, captures := newBaseline(unit), map[string][]*screen.Capture{}
	for _, scenario := range unit.Scenarios {
		outcome, err := b.play(ctx, phone, unit, scenario)
		if err != nil {
			return err
		}
		draft.AddState(scenario.State, outcome.Captures)
		draft.AddFindings(evidence.Play, scenario.State, outcome.Findings)
		captures[scenario.State] = outcome.Captures
	}
	b.recognise(unit, draft, captures)
	if b.record {
		recordings, err := fixtureInputs(b.Workspace, unit.ID)
		if err != nil {
			return err
		}
		draft.Inputs = b.BaselineInputs(unit, recordings)
	}
	return b.save(unit, draft)
}

func newBaseline(unit *ledger.Unit) *evidence.Draft {
	draft := evidence.NewDraft(unit.ID, evidence.Baseline, unit.Inputs[evidence.Baseline])
	draft.Complete, draft.Promises, draft.Dropped = true, unit.Contract.Promises(), unit.DroppedPromises()
	return draft
}

func (b *baseliner) save(unit *ledger.Unit, draft *evidence.Draft) error {
	findings := presented(unit, draft.Findings)
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.findings = append(b.findings, findings...); diag.HasError(findings) {
		return nil
	}
	if err := b.Store.Save(draft); err != nil {
		return err
	}
	b.stored = append(b.stored, evidence.RecordPath(unit.ID, evidence.Baseline))
	return nil
}
