package ledger

import (
	"fmt"

	"mig/internal/diag"
	"mig/internal/evidence"
)

// A Count says how many units have a status.
type Count struct {
	Status Status `json:"status"`
	Units  int    `json:"units"`
}

// Counts gives the number of units in each status that has any.
func (l *Ledger) Counts() []Count {
	counts := []Count{}
	for _, status := range Statuses() {
		count := Count{Status: status}
		for _, unit := range l.Units {
			if unit.Status == status {
				count.Units++
			}
		}
		if count.Units > 0 {
			counts = append(counts, count)
		}
	}
	return counts
}

// Unfinished gives an error for each unit that is not done.
func (l *Ledger) Unfinished() (findings []diag.Finding) {
	for _, u := range l.Open() {
		findings = append(findings, obstacle("unfinished", u.ID, fmt.Sprintf("%s is %s: %s", u.ID, u.Status, u.Reasons[0]), "run "+u.Next))
	}
	if len(l.Units) == 0 {
		findings = append(findings, obstacle("unfinished", "", "no unit is in scope, so nothing is proven", ""))
	}
	return findings
}

// ForAPerson gives an error for each thing that keeps a release back and that no agent may settle.
func (l *Ledger) ForAPerson() (findings []diag.Finding) {
	for _, d := range l.AllDifferences() {
		if d.AcceptedBy == "" {
			findings = append(findings, obstacle("not-accepted", d.Unit, fmt.Sprintf("the difference %s is not accepted: %s", d.ID, d.Title), "mig difference accept "+d.ID))
		}
	}
	for _, u := range l.Units {
		if u.Reviewer == evidence.Implementer {
			findings = append(findings, obstacle("self-review", u.ID, "the review of "+u.ID+" is the implementer's own", "mig review "+u.ID+" --by person"))
		}
	}
	return findings
}

func obstacle(rule, unit, message, fix string) diag.Finding {
	return diag.Finding{Rule: rule, Severity: diag.Error, Unit: unit, Message: message, Fix: fix}
}
