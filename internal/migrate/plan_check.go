package migrate

import (
	"cmp"
	"context"
	"fmt"

	"mig/internal/diag"
	"mig/internal/plan"
	"mig/internal/workspace"
)

func init() {
	checkers = append(checkers, checker{"phased plans", []string{workspace.PlansDir}, checkPhasedPlans})
}

func checkPhasedPlans(ctx context.Context, _ Env, w *workspace.Workspace, _ checkScope) (findings []diag.Finding, err error) {
	all, err := phasedPlanFiles(w)
	if err != nil || len(all) == 0 {
		return nil, err
	}
	lib, err := loadSkills(ctx, w)
	if err != nil {
		return nil, err
	}
	for _, file := range all {
		p, err := loadPhasedPlan(w, file)
		if err != nil {
			findings = append(findings, diag.Finding{Rule: "plan-form", Severity: diag.Error, File: file, Message: err.Error()})
			continue
		}
		for _, finding := range p.findings() {
			// Blanks and faults under repair are work in progress; they block the plan, not a commit.
			if finding.Rule == "plan-blank" || finding.Rule == "code-review" {
				finding.Severity = diag.Warning
			}
			if finding.Rule != "code-review" || p.Stage(p.progress) != plan.Finished {
				finding.File = cmp.Or(finding.File, file)
				findings = append(findings, finding)
			}
		}
		for _, name := range p.Skills {
			if lib.Named(name) == nil && p.Stage(p.progress) != plan.Finished {
				findings = append(findings, diag.Finding{Rule: "dead-link", Severity: diag.Warning, File: file, Message: fmt.Sprintf("related_skills names %q, which is no skill%s", name, diag.Suggest(name, lib.Names()))})
			}
		}
	}
	return findings, nil
}
