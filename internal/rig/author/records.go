package author

import (
	"bytes"
	"context"
	"image"
	"image/png"

	"mig/device/screen"
	"mig/internal/evidence"
	"mig/internal/migrate"
	"mig/internal/review"
)

// FillEvidence stores three fresh records for every unit that has a contract, with
// no device, so that a benchmark has a large ledger to read. `mig check` rejects them.
func FillEvidence(ctx context.Context, root string) error {
	var blank bytes.Buffer
	if err := png.Encode(&blank, image.NewGray(image.Rect(0, 0, 360, 780))); err != nil {
		return err
	}
	for _, kind := range []evidence.Kind{evidence.Baseline, evidence.Verification, evidence.Review} {
		p, err := migrate.Open(ctx, env(root))
		if err != nil {
			return err
		}
		for _, unit := range p.Units {
			if unit.Contract == nil {
				continue
			}
			draft := evidence.NewDraft(unit.ID, kind, unit.Inputs[kind])
			draft.Complete = true
			switch kind {
			case evidence.Review:
				for _, item := range review.Items(unit.Android, unit.Contract, unit.Waives) {
					draft.Answers = append(draft.Answers, evidence.Answer{ID: item.ID, Verdict: review.Same, Android: item.File, Harmony: item.File})
				}
			case evidence.Baseline:
				draft.Promises = unit.Contract.Promises()
				fallthrough
			default:
				for _, scenario := range unit.Scenarios {
					draft.AddState(scenario.State, []*screen.Capture{{Screenshot: blank.Bytes()}})
				}
			}
			if err := p.Store.Save(draft); err != nil {
				return err
			}
		}
	}
	return nil
}
