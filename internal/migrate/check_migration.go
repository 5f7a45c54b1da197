package migrate

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"mig/contracts"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/ledger"
	"mig/internal/parity"
	"mig/internal/review"
	"mig/internal/workspace"
)

func init() {
	places := []string{workspace.PagesDir, workspace.FeaturesDir, workspace.FlowsFile, workspace.DifferencesDir, workspace.EvidenceDir}
	checkers = append(checkers, checker{"contracts, differences and evidence", places, checkMigration})
}

func checkMigration(ctx context.Context, env Env, w *workspace.Workspace, scope checkScope) ([]diag.Finding, error) {
	if w.AndroidRoot() == "" {
		return nil, nil
	}
	p, err := Open(ctx, env)
	if err != nil {
		return nil, err
	}
	audits, _ := inParallel(p.Units, func(unit *ledger.Unit) ([]diag.Finding, error) {
		if !scope.touches(evidence.Dir(unit.ID)) || ctx.Err() != nil {
			return nil, nil
		}
		return p.audit(unit), nil
	})
	findings := slices.Concat(slices.Concat(audits...), p.checkContracts(scope.Release), p.checkDifferences())
	if scope.Release {
		findings = slices.Concat(findings, p.Unfinished(), p.ForAPerson(), p.ScanFindings)
	}
	return findings, ctx.Err()
}

// checkContracts takes an unreadable contract for an error, and an unfinished one for work in progress.
func (p *Project) checkContracts(release bool) []diag.Finding {
	findings := slices.Clone(p.Strays)
	if p.Flows != nil {
		findings = append(findings, p.Flows.Problems...)
	}
	for _, id := range slices.Sorted(maps.Keys(p.Contracts)) {
		contract := p.Contracts[id]
		unit, err := p.Unit(id)
		switch {
		case err != nil:
			// Its unit may still be in the app, and only out of the scan's sight.
			severity := diag.Warning
			if release && !slices.ContainsFunc(p.Excluded, func(e workspace.Exclusion) bool { return e.Unit == id }) {
				severity = diag.Error
			}
			findings = append(findings, diag.Finding{Rule: "stray-contract", Severity: severity, File: contract.Path, Message: err.Error(),
				Fix: "name the file after its unit, delete it, or add the unit under scope.add in " + workspace.ConfigFile})
		case len(contract.Problems) > 0:
			findings = append(findings, contract.Problems...)
		case !contract.Untouched:
			for _, problem := range unit.Problems {
				problem.Severity = diag.Warning
				findings = append(findings, problem)
			}
		}
	}
	return findings
}

func (p *Project) checkDifferences() (findings []diag.Finding) {
	for _, difference := range p.Differences {
		findings = append(findings, difference.Problems...)
		if unit, err := p.Unit(difference.Unit); len(difference.Problems) == 0 && (err != nil || unit.ID != difference.Unit) {
			findings = append(findings, diag.Finding{Rule: "stray-difference", Severity: diag.Error, File: difference.Path, Message: fmt.Sprintf("%q is the id of no unit in scope", difference.Unit)})
		}
	}
	return findings
}

// audit recomputes a unit's fresh records from the stored captures and the
// sources, and reports whatever a record leaves out.
func (p *Project) audit(unit *ledger.Unit) (findings []diag.Finding) {
	if unit.Contract == nil {
		return nil
	}
	audits := map[evidence.Kind]func(*ledger.Unit, *evidence.Record) []string{
		evidence.Baseline: p.auditBaseline, evidence.Verification: p.auditVerification, evidence.Review: p.auditReview,
	}
	for _, kind := range []evidence.Kind{evidence.Baseline, evidence.Verification, evidence.Review} {
		var faults []string
		if stored := unit.Evidence.Of(kind); stored.Fault != "" {
			faults = []string{stored.Fault}
		} else if p.Lacks(unit, kind) == "" {
			faults = audits[kind](unit, stored.Record)
		}
		for _, fault := range faults {
			findings = append(findings, diag.Finding{Rule: "false-evidence", Severity: diag.Error, Unit: unit.ID, File: evidence.RecordPath(unit.ID, kind),
				Message: "the record " + fault, Fix: "take the " + string(kind) + " again"})
		}
	}
	return findings
}

func (p *Project) auditBaseline(unit *ledger.Unit, record *evidence.Record) (faults []string) {
	for _, state := range record.States {
		if _, fault := p.capturesOf(unit, state, screen.Harmony); fault != "" {
			faults = append(faults, fault)
		}
	}
	return faults
}

func (p *Project) auditVerification(unit *ledger.Unit, record *evidence.Record) (faults []string) {
	if !unit.Proven {
		return nil // it claims nothing
	}
	recomputed := parity.Check(p.Inventory, unit.Android, unit.HarmonyRoots())
	for _, scenario := range unit.Scenarios {
		captures, fault := p.capturesOf(unit, *record.State(scenario.State), screen.Android, "")
		if fault != "" {
			return []string{fault}
		}
		if len(captures) > 0 && !scenario.HoldsOn(captures[0], scenario.Flows) {
			return []string{fmt.Sprintf("has a capture of state %q on which its assertions do not hold", scenario.State)}
		}
		comparison, err := p.CompareState(unit, scenario, captures)
		if err != nil {
			return []string{"cannot be recomputed: " + err.Error()}
		}
		for _, finding := range comparison.Findings {
			recomputed = append(recomputed, finding.Finding)
		}
	}
	return omissions(record, recomputed)
}

func (p *Project) auditReview(unit *ledger.Unit, record *evidence.Record) []string {
	if open := review.Unanswered(review.Items(unit.Android, unit.Contract, unit.Waives), record.Answers); len(open) > 0 {
		return []string{"has no verdict on " + contracts.Abridge(open, 3)}
	}
	return omissions(record, review.Findings(record.Answers))
}

func (p *Project) capturesOf(unit *ledger.Unit, state evidence.State, wrong ...screen.Platform) ([]*screen.Capture, string) {
	captures, err := p.Store.Captures(unit.ID, state)
	if err != nil {
		return nil, "has a bad capture: " + err.Error()
	}
	if slices.ContainsFunc(captures, func(c *screen.Capture) bool { return slices.Contains(wrong, c.Geometry.Platform) }) {
		return nil, fmt.Sprintf("has a capture of state %q from the wrong platform", state.Name)
	}
	return captures, ""
}

func omissions(record *evidence.Record, recomputed []diag.Finding) (faults []string) {
	for _, finding := range recomputed {
		recorded := func(f evidence.Finding) bool {
			return f.Severity == diag.Error && contracts.FindingKey(f.Finding) == contracts.FindingKey(finding)
		}
		if finding.Severity == diag.Error && !slices.ContainsFunc(record.Findings, recorded) {
			faults = append(faults, "leaves out an error: "+finding.Message)
		}
	}
	return faults
}
