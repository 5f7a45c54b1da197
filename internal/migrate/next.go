package migrate

import (
	"context"

	"mig/internal/diag"
	"mig/internal/ledger"
	"mig/internal/workspace"
)

// NextRequest asks what to work on.
type NextRequest struct {
	Unit string `json:"unit,omitempty" jsonschema:"take this unit instead of the next in order"`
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
	unit := p.Next(p.Workspace.Note(workspace.InHand))
	if req.Unit != "" {
		if unit, err = p.Unit(req.Unit); err != nil {
			return Answer[NextResult]{}, err
		}
	}

	result, inHand := NextResult{Outlook: AllDone}, ""
	var findings []diag.Finding
	if unit != nil {
		result.Outlook, result.Brief, inHand = Work, p.Brief(unit), unit.ID
	} else if result.Blocked = p.blocked(p.Open()); len(result.Blocked) > 0 {
		result.Outlook = AllBlocked
		findings = append(findings, diag.Finding{
			Rule: "all-blocked", Severity: diag.Error, Message: "every unit that is left is blocked",
			Fix: "once a missing device or SDK is there, run mig baseline all --stale and mig verify all --stale",
		})
	}
	if !req.Peek {
		err = p.Workspace.SetNote(workspace.InHand, inHand)
	}
	return answer(result, findings), err
}

func (p *Project) blocked(units []*ledger.Unit) (blocked []BlockedUnit) {
	for _, unit := range units {
		blocked = append(blocked, BlockedUnit{unit.ID, p.Blocked(unit)})
	}
	return blocked
}
