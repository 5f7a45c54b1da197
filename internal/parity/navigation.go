package parity

import (
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/inventory"
)

// likely is the confidence from which a pair can carry an error.
const likely = 0.8

func (p *port) checkNavigation(fact inventory.Fact) {
	target, _ := p.inv.Android.Unit(fact.Name)
	counterpart, pair, paired := p.inv.Counterpart(fact.Name)
	switch {
	case paired && (slices.Contains(p.roots, counterpart.File) || slices.ContainsFunc(p.destinations(), func(u inventory.Unit) bool { return u.ID == counterpart.ID })):
	case target.Kind == inventory.Dialog:
		// ArkUI shows most dialogs with one call, which is no unit.
		if !p.has(inventory.State, "dialog") {
			p.lacks(diag.Warning, "missing-navigation", fact, "Android shows the dialog "+fact.Name+", and the port shows none", "port the dialog")
		}
	case fact.Value == string(inventory.Hosts):
		// A Fragment that has no counterpart may have been written into its host.
		if paired {
			p.lacks(diag.Warning, "missing-navigation", fact, "Android hosts "+fact.Name+", and the port does not show "+counterpart.Symbol, "embed it")
		}
	case !paired && p.standIns() != nil:
		p.lacks(diag.Warning, "missing-navigation", fact, "Android opens "+fact.Name+", which is paired with no HarmonyOS page; the port opens "+strings.Join(p.standIns(), " and "),
			"if that is its port, name the file in the contract of "+fact.Name+"; else port it and open it from here")
	case !paired:
		p.lacks(diag.Error, "missing-navigation", fact, "Android opens "+fact.Name+", which is paired with no HarmonyOS page", "port "+fact.Name+", or name its file in its contract; then open it from here")
	default:
		// The route may be reached in a way that the scan cannot follow, or the pair may be wrong.
		severity := diag.Error
		if pair.Confidence < likely || p.mayLeadTo(counterpart) {
			severity = diag.Warning
		}
		p.lacks(severity, "missing-navigation", fact, "Android opens "+fact.Name+", and the port never opens "+counterpart.Symbol, "open it as Android does")
	}
}

// destinations lists the pages that the port, or a tab or dialog in it, opens or embeds.
func (p *port) destinations() (found []inventory.Unit) {
	for shown := slices.Clone(p.units); len(shown) > 0; shown = shown[1:] {
		for _, fact := range shown[0].Facts {
			if fact.Kind != inventory.Navigation || slices.ContainsFunc(found, func(u inventory.Unit) bool { return u.ID == fact.Name }) {
				continue
			}
			page, _ := p.inv.Harmony.Unit(fact.Name)
			if found = append(found, page); fact.Value == string(inventory.Hosts) || page.Kind == inventory.Dialog {
				shown = append(shown, page)
			}
		}
	}
	return found
}

// standIns returns the unpaired pages that the port opens, if there is one for each
// unpaired page that Android opens. They may then be ports that pairing missed.
func (p *port) standIns() (symbols []string) {
	for _, page := range p.destinations() {
		if page.Kind == inventory.Page && !page.Stub && !slices.ContainsFunc(p.inv.Pairs, func(pair inventory.Pair) bool { return pair.Harmony == page.ID }) {
			symbols = append(symbols, page.Symbol)
		}
	}
	wanted := 0
	for _, fact := range p.android.Facts {
		if fact.Kind != inventory.Navigation || fact.Value != string(inventory.Opens) {
			continue
		}
		target, _ := p.inv.Android.Unit(fact.Name)
		if _, _, paired := p.inv.Counterpart(fact.Name); !paired && target.Kind != inventory.Dialog {
			wanted++
		}
	}
	if wanted > len(symbols) {
		return nil
	}
	return symbols
}

// mayLeadTo reports whether a page's route appears anywhere in what the port depends on.
func (p *port) mayLeadTo(page inventory.Unit) bool {
	return len(page.Routes) == 0 && p.inv.Harmony.Sources[page.File].Compiled || slices.ContainsFunc(page.Routes, func(route string) bool {
		return slices.Contains(p.sources, "route:"+route) ||
			slices.ContainsFunc(p.sources, func(name string) bool { return slices.Contains(p.inv.Harmony.Sources[name].Literals, route) })
	})
}
