package migrate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/ledger"
	"mig/internal/workspace"
)

// A unitBacklog is a migration. Whether a unit is done is the ledger's word alone.
type unitBacklog struct{ config workspace.Config }

func (b unitBacklog) Custody() Custody { return custodyOf(b.config) }

// VerifyCmd leaves out the default, which Prove runs in this very process.
func (b unitBacklog) VerifyCmd() string {
	if strings.Join(strings.Fields(b.config.VerifyCmd), " ") == "mig verify page" {
		return ""
	}
	return strings.TrimSpace(b.config.VerifyCmd)
}

func (unitBacklog) Tasks(ctx context.Context, env Env) ([]BacklogTask, error) {
	p, err := Open(ctx, env)
	if err != nil {
		return nil, err
	}
	var byUrgency [4][]BacklogTask
	for _, unit := range p.Units {
		urgency := p.urgencyOf(unit)
		byUrgency[urgency] = append(byUrgency[urgency], p.taskOf(unit))
	}
	return slices.Concat(byUrgency[:]...), nil
}

// urgencyOf bends the order of work; the lowest comes first.
func (p *Project) urgencyOf(unit *ledger.Unit) int {
	undraftedHost := func(page *ledger.Unit) bool {
		return page.Kind == contracts.Page && page.Step == ledger.WriteContract && slices.Contains(page.Android.Uses, unit.ID)
	}
	switch {
	case unit.Status == ledger.Failed, unit.Ported() && wentStale(unit):
		return 0 // so that nothing is piled on a break
	case unit.Status == ledger.Reviewing && unit.Evidence.Review.Record != nil:
		return 3 // the next change to shared code would expire it again
	case unit.Kind != contracts.Page && unit.Step == ledger.WriteContract && slices.ContainsFunc(p.Units, undraftedHost):
		return 2 // it is proven through the scenarios of a page
	default:
		return 1
	}
}

func (p *Project) taskOf(unit *ledger.Unit) BacklogTask {
	task := BacklogTask{
		ID: unit.ID, Name: unit.ID, Title: fmt.Sprint(unit.Kind, " ", unit.ID), Status: string(unit.Status), Step: unit.Step,
		Done: isSettled(unit), Files: unit.HarmonyFiles,
	}
	switch {
	case task.Done:
		task.Step = ""
	case unit.Status.Done():
		task.Step = ledger.Review
	case unit.Step != ledger.WriteContract, unit.Skipped != "":
		unit.Outage = "" // the loop finds out for itself whether a device is back
		task.Blocked = p.Blocked(unit)
	}
	return task
}

func isSettled(unit *ledger.Unit) bool {
	return unit.Status.Done() && unit.Reviewer != evidence.Implementer
}

func (unitBacklog) Take(ctx context.Context, env Env, id string) (Assignment, error) {
	p, err := Open(ctx, env)
	if err != nil {
		return nil, err
	}
	unit, err := p.Unit(id)
	if err != nil {
		return nil, err
	}
	return &unitAssignment{env: env, task: p.taskOf(unit), taken: p.Ledger, p: p, unit: unit}, nil
}

func (unitBacklog) Conclude(ctx context.Context, env Env) ([]diag.Finding, error) {
	if _, err := Report(ctx, env, ReportRequest{}); err != nil {
		return nil, err
	}
	p, err := Open(ctx, env)
	if err != nil {
		return nil, err
	}
	findings := p.ForAPerson()
	for i := range findings {
		findings[i].Severity = diag.Warning // they hold back a release, not the loop
	}
	return findings, nil
}
