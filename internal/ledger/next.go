package ledger

import (
	"slices"
	"strings"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/inventory"
)

// Blocked says why no agent can move the unit on now, or "" when one can.
func (l *Ledger) Blocked(u *Unit) string {
	switch {
	case u.Skipped != "":
		return "skipped: " + u.Skipped
	case len(u.WaitingOn) > 0:
		return u.waiting()
	case u.Outage != "":
		return u.Outage
	case u.Ported():
		return ""
	}
	// The order of work puts dependencies first and has broken their cycles, so
	// only a dependency that comes earlier can hold a unit back.
	for _, earlier := range l.Units[:slices.Index(l.Units, u)] {
		if !earlier.Ported() && earlier.Skipped == "" && slices.Contains(u.Android.Uses, earlier.ID) {
			return "it needs " + earlier.ID + ", which is not implemented"
		}
	}
	return ""
}

// Open returns the units that are not done, in the order of work.
func (l *Ledger) Open() []*Unit {
	return slices.DeleteFunc(slices.Clone(l.Units), func(u *Unit) bool { return u.Status.Done() })
}

// Next returns the unit to work on: the one in hand while it can move, else the
// first that can. It is nil when all are done or blocked.
func (l *Ledger) Next(inHand string) *Unit {
	open := l.Open()
	if i := slices.IndexFunc(open, func(u *Unit) bool { return u.ID == inHand }); i >= 0 && l.Blocked(open[i]) == "" {
		return open[i]
	}
	if i := slices.IndexFunc(open, func(u *Unit) bool { return l.Blocked(u) == "" }); i >= 0 {
		return open[i]
	}
	return nil
}

// MarkWaiting notes on each error the unported unit that may be its only cause.
// Such an error never lets a unit pass: it is checked again once that unit is ported.
func (l *Ledger) MarkWaiting(u *Unit, findings []evidence.Finding) {
	for i, f := range findings {
		if f.Severity != diag.Error {
			continue
		}
		for _, id := range l.suspects(u, f) {
			if other := l.byID[id]; other != nil && other != u && !other.Ported() {
				findings[i].WaitingOn = id
				break
			}
		}
	}
}

func (l *Ledger) suspects(u *Unit, f evidence.Finding) (ids []string) {
	const opens = string(inventory.Navigation) + ":"
	if target, ok := strings.CutPrefix(f.Subject, opens); ok && f.Stage == evidence.Parity {
		return []string{target}
	}
	i := slices.IndexFunc(u.Scenarios, func(s Scenario) bool { return s.State == f.State })
	if i < 0 || f.Rule == "crash" || f.Rule == "freeze" {
		return nil
	}
	// A borrowed state shows its owner, and fails for the same reasons.
	scenario, android := u.Scenarios[i], l.Inventory.Android
	for _, edge := range android.Edges {
		tappedThrough := edge.Kind == inventory.Opens && scenario.leadsAlong(edge)
		if edge.From == scenario.Owner && (tappedThrough || edge.Kind == inventory.Hosts && f.Stage == evidence.Comparison && !l.isDialog(edge.To)) {
			ids = append(ids, edge.To)
		}
	}
	if owner := l.byID[scenario.Owner]; owner.isEmbedded() && owner.Android.Kind != inventory.Dialog {
		ids = append(ids, contracts.HostsOf(android, owner.ID)...)
	}
	for _, page := range append([]*Unit{u}, u.stage...) {
		if f.Stage == evidence.Play && !scenario.launchesDirectly() {
			path, _ := contracts.PathTo(android, page.ID)
			for _, edge := range path {
				ids = append(ids, edge.From, edge.To)
			}
		}
	}
	return ids
}

func (l *Ledger) isDialog(id string) bool {
	return l.byID[id] != nil && l.byID[id].Android.Kind == inventory.Dialog
}

func (s Scenario) leadsAlong(edge inventory.Edge) bool {
	for _, step := range s.Steps {
		if tap := step.TapOn; tap != nil && (tap.ID != "" && tap.ID == edge.TapID || tap.Text != "" && tap.Text == edge.TapText) {
			return true
		}
	}
	return slices.Contains(s.Covers, string(inventory.Navigation)+":"+edge.To)
}

func (s Scenario) launchesDirectly() bool {
	for _, step := range s.Steps {
		if step.OpenLink != "" || step.LaunchApp != nil && step.LaunchApp.Page != "" {
			return true
		}
	}
	return false
}
