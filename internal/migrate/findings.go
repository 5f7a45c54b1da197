package migrate

import (
	"slices"
	"strings"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/ledger"
)

// notReady gives the findings that keep a unit from being verified or reviewed.
func notReady(unit *ledger.Unit) []diag.Finding {
	switch unit.Status {
	case ledger.Todo:
		return slices.Concat([]diag.Finding{blockedBy(unit, "no-contract", unit.Reasons[0], "run "+unit.Next+", and complete it")}, unit.Problems)
	case ledger.Contracting:
		return unit.Problems
	case ledger.Migrating:
		fix := "implement it; mig next " + unit.ID + " gives the brief"
		if len(unit.WaitingOn) > 0 {
			fix = "go on with mig next"
		}
		return []diag.Finding{blockedBy(unit, "not-migrated", strings.Join(unit.Reasons, "; "), fix)}
	default:
		return nil
	}
}

func blockedBy(unit *ledger.Unit, rule, reason, fix string) diag.Finding {
	return diag.Finding{Rule: rule, Severity: diag.Error, Unit: unit.ID, Message: unit.ID + ": " + reason, Fix: fix}
}

// presented words a record's findings for a reader: an excused error becomes a
// note, and one that another unit may explain says so.
func presented(unit *ledger.Unit, recorded []evidence.Finding) (findings []diag.Finding) {
	for _, f := range recorded {
		finding := f.Finding
		if excuse := unit.ExcuseFor(f); excuse != "" {
			finding.Severity, finding.Fix = diag.Note, ""
			finding.Message += " (excused by the difference " + excuse + ")"
		} else if f.WaitingOn != "" {
			finding.Message = "waiting on " + f.WaitingOn + ": " + finding.Message
			finding.Fix = "port " + f.WaitingOn + ", then verify " + unit.ID + " again"
		}
		findings = append(findings, finding)
	}
	return findings
}

// excusableKeys lists the keys by which a difference could excuse the unit's present errors.
func excusableKeys(unit *ledger.Unit) (keys []string) {
	for _, stored := range []evidence.Stored{unit.Evidence.Verification, unit.Evidence.Review} {
		if stored.Record == nil {
			continue
		}
		for _, f := range stored.Findings {
			if f.Severity == diag.Error && ledger.Excusable(f) {
				keys = append(keys, contracts.FindingKey(f.Finding))
			}
		}
	}
	slices.SortFunc(keys, strings.Compare)
	return slices.Compact(keys)
}
