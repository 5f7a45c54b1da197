package migrate

import (
	"context"
	"slices"

	"mig/internal/ledger"
	"mig/internal/workspace"
)

// StatusRequest asks for verdicts.
type StatusRequest struct {
	Unit string `json:"unit,omitempty" jsonschema:"one unit's id; all when empty"`
}

// StatusResult holds verdicts in the order of work.
type StatusResult struct {
	Units    []ledger.Verdict      `json:"units"`
	Counts   []ledger.Count        `json:"counts"`
	Excluded []workspace.Exclusion `json:"excluded,omitempty"`
	InHand   string                `json:"in_hand,omitempty"`
}

// Status judges the units. It answers yes whatever the verdicts are; Check with
// Release is the gate.
func Status(ctx context.Context, env Env, req StatusRequest) (Answer[StatusResult], error) {
	p, err := Open(ctx, env)
	if err != nil {
		return Answer[StatusResult]{}, err
	}
	result := StatusResult{Units: verdictsOf(p.Units), Counts: p.Counts(), Excluded: p.Excluded, InHand: p.Workspace.Note(workspace.InHand)}
	if req.Unit == "" {
		return answer(result, nil), nil
	}
	unit, err := p.Unit(req.Unit)
	if err != nil {
		return Answer[StatusResult]{}, err
	}
	result.Units, result.Excluded = []ledger.Verdict{unit.Verdict}, nil
	status := answer(result, slices.Concat(unit.Problems, unit.Failures))
	status.OK = true
	return status, nil
}

func verdictsOf(units []*ledger.Unit) []ledger.Verdict {
	verdicts := make([]ledger.Verdict, len(units))
	for i, unit := range units {
		verdicts[i] = unit.Verdict
	}
	return verdicts
}
