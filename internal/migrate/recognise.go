package migrate

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"mig/contracts"
	"mig/device"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/ledger"
	"mig/inventory"
)

// recognise guards against scenarios that show something else, and finished, on
// both platforms, where the comparison would then hold.
func (b *baseliner) recognise(unit *ledger.Unit, draft *evidence.Draft, captures map[string][]*screen.Capture) {
	android, first := b.Inventory.Android, captures[contracts.DefaultState]
	if unit.Kind == contracts.Component {
		draft.Unrecognised = contracts.SeenOn(slices.Concat(slices.Collect(maps.Values(captures))...)...).Misses(android, unit.Android)
	}
	if unit.Kind != contracts.Page || len(first) == 0 {
		return
	}
	refuse := func(state, rule, message, fix string) {
		draft.AddFindings(evidence.Play, state, []diag.Finding{{Rule: rule, Severity: diag.Error, File: unit.Contract.Path, Message: message, Fix: fix}})
	}
	sighting := contracts.Recognise(android, b.landmarks, contracts.SeenOn(first...), unit.ID)
	if draft.Unrecognised = sighting.Doubtful; sighting.Wrong {
		refuse(contracts.DefaultState, "wrong-page", fmt.Sprintf("the scenario ends on %s, and shows nothing of %s", contracts.Abridge(sighting.Others, 3), unit.ID), "make its steps lead to "+unit.ID)
	}
	if !slices.ContainsFunc(unit.Scenarios, func(s ledger.Scenario) bool { return s.Capture == device.WholePage || compareScrolls(s) }) {
		for node := range first[0].Tree.All() {
			draft.Partial = draft.Partial || node.Scrollable && contracts.IsLongView(node.Type)
		}
	}
	if draft.Partial {
		draft.AddFindings(evidence.Play, contracts.DefaultState, []diag.Finding{{
			Rule: "partial-page", Severity: diag.Warning, File: unit.Contract.Path,
			Message: "the page goes on below the screen, which counts as a difference", Fix: "add `capture: scroll` to the scenario",
		}})
	}
	// Its name alone lets a scenario cover a state.
	for _, fact := range unit.Android.Facts {
		if own := captures[fact.Name]; fact.Kind == inventory.State && len(own) > 0 && bytes.Equal(own[0].Dump, first[0].Dump) {
			refuse(fact.Name, "wrong-state", "the scenario ends on the same screen as the default state",
				fmt.Sprintf("make its steps lead to that state, or add `covers: [%s]` to the default scenario if that shows it", fact.Key()))
		}
	}
}

// checkBinding finds a page that is shown by other code than its contract names.
// Its evidence would outlive any change to that code, which parity and the review never read.
func (v *verifier) checkBinding(unit *ledger.Unit, captures []*screen.Capture) []diag.Finding {
	android, harmony := v.Inventory.Android, v.Inventory.Harmony
	pagesIn := func(files []string) (ids []string) {
		for _, page := range harmony.Pages {
			if slices.Contains(files, page.File) {
				ids = append(ids, page.ID)
			}
		}
		return ids
	}
	// The ports of what it is shown with belong on its screen, as those of a thin activity's fragments do.
	var beside []string
	for _, id := range slices.Concat(contracts.HostsOf(android, unit.ID), contracts.GuestsOf(android, contracts.HostsOf(android, unit.ID)...)) {
		if other, err := v.Unit(id); err == nil {
			beside = append(beside, pagesIn(other.HarmonyFiles)...)
		}
	}
	for _, id := range contracts.Recognise(harmony, v.landmarks, contracts.SeenOn(captures...), pagesIn(unit.HarmonyFiles)...).Others {
		if page, _ := harmony.Unit(id); !slices.Contains(beside, id) {
			return []diag.Finding{{
				Rule: "wrong-binding", Severity: diag.Error, File: unit.Contract.Path,
				Message: fmt.Sprintf("the screen comes from %s, and shows nothing of %s", page.File, contracts.Abridge(unit.HarmonyFiles, 3)),
				Fix:     "name that file under `harmony` in the contract, or make the app open the one that is named",
			}}
		}
	}
	return nil
}
