package migrate

import (
	"cmp"
	"context"
	"errors"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/ledger"
	"mig/internal/workspace"
)

// NextRequest asks what to work on.
type NextRequest struct {
	Unit string `json:"unit,omitempty" jsonschema:"take this unit instead of the next in order"`
	Skip string `json:"skip,omitempty" jsonschema:"why only a person can move the unit in hand, or the named one; it is set aside until it is asked for by name"`
	Peek bool   `json:"peek,omitempty" jsonschema:"do not take the unit in hand"`
}

// An Outlook says whether there is work.
type Outlook string

// The outlooks.
const (
	Work       Outlook = "work"
	AllDone    Outlook = "done"
	AllBlocked Outlook = "blocked"
)

// NextResult is a brief, or why there is none.
type NextResult struct {
	Outlook Outlook       `json:"outlook"`
	Brief   *Brief        `json:"brief,omitempty"`
	Blocked []BlockedUnit `json:"blocked,omitempty"`
}

// A BlockedUnit is one that no agent can move on now.
type BlockedUnit struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
}

// Next picks a unit, takes it in hand and gives its brief. It answers no when
// work is left and all of it is blocked.
func Next(ctx context.Context, env Env, req NextRequest) (Answer[NextResult], error) {
	p, err := Open(ctx, env)
	if err != nil {
		return Answer[NextResult]{}, err
	}
	unit, err := p.pick(ctx, req)
	if err != nil {
		return Answer[NextResult]{}, err
	}

	result, inHand := NextResult{Outlook: AllDone}, ""
	var findings []diag.Finding
	if unit != nil {
		result.Outlook, result.Brief, inHand = Work, p.Brief(unit), unit.ID
	} else if result.Blocked = p.blocked(p.Open()); len(result.Blocked) > 0 {
		result.Outlook = AllBlocked
		findings = append(findings, diag.Finding{
			Rule: "all-blocked", Severity: diag.Error, Message: "every unit that is left is blocked",
			Fix: "once a missing device or SDK is there, run mig baseline all --stale and mig verify all --stale; mig next UNIT takes up a skipped unit",
		})
	} else if len(p.Units) == 0 {
		result.Outlook, findings = AllBlocked, p.Unfinished()
	}
	if !req.Peek {
		err = p.Workspace.SetNote(workspace.InHand, inHand)
	}
	return answer(result, findings), err
}

func (p *Project) pick(ctx context.Context, req NextRequest) (*ledger.Unit, error) {
	inHand := p.Workspace.Note(workspace.InHand)
	switch {
	case req.Skip == "" && req.Unit == "":
		return p.Next(inHand), nil
	case req.Skip != "" && (req.Peek || !contracts.IsSubstantial(req.Skip) || req.Unit+inHand == ""):
		return nil, diag.Inputf("--skip needs a reason that a person can act on, a unit in hand or by name, and no --peek")
	}
	unit, err := p.Unit(cmp.Or(req.Unit, inHand))
	if err != nil || req.Peek {
		return unit, err
	}
	if err := errors.Join(p.renewNote(unitNote(skippedUnits, unit.ID), req.Skip), p.rejudge(ctx)); err != nil {
		return nil, err
	}
	if req.Skip != "" {
		return p.Next(inHand), nil
	}
	return p.Unit(unit.ID)
}

func (p *Project) blocked(units []*ledger.Unit) (blocked []BlockedUnit) {
	for _, unit := range units {
		blocked = append(blocked, BlockedUnit{unit.ID, p.Blocked(unit)})
	}
	return blocked
}
