package parity

import (
	"slices"

	"mig/internal/diag"
	"mig/inventory"
)

func (p *port) checkNavigation(fact inventory.Fact) {
	target, _ := p.inv.Android.Unit(fact.Name)
	counterpart, pair, paired := p.inv.Counterpart(fact.Name)
	switch {
	case paired && (slices.Contains(p.roots, counterpart.File) || p.leadsTo(counterpart.ID)):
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
	case !paired:
		p.lacks(diag.Error, "missing-navigation", fact, "Android opens "+fact.Name+", which is paired with no HarmonyOS page", "port "+fact.Name+", or name its file in its contract; then open it from here")
	default:
		// The route may be reached in a way that the scan cannot follow, or the pair may be wrong.
		severity := diag.Error
		if pair.Confidence < 0.8 || p.mayLeadTo(counterpart) {
			severity = diag.Warning
		}
		p.lacks(severity, "missing-navigation", fact, "Android opens "+fact.Name+", and the port never opens "+counterpart.Symbol, "open it as Android does")
	}
}

// leadsTo reports whether the port, or a tab or dialog in it, opens or embeds a page.
func (p *port) leadsTo(id string) bool {
	var from []string
	for _, unit := range p.units {
		if from = append(from, unit.ID); slices.ContainsFunc(unit.Facts, func(f inventory.Fact) bool { return f.Kind == inventory.Navigation && f.Name == id }) {
			return true
		}
	}
	for i := 0; i < len(from); i++ {
		for _, edge := range p.inv.Harmony.Edges {
			if edge.From != from[i] || slices.Contains(from, edge.To) {
				continue
			}
			if edge.To == id {
				return true
			}
			if inner, _ := p.inv.Harmony.Unit(edge.To); edge.Kind == inventory.Hosts || inner.Kind == inventory.Dialog {
				from = append(from, edge.To)
			}
		}
	}
	return false
}

// mayLeadTo reports whether a page's route appears anywhere in what the port depends on.
func (p *port) mayLeadTo(page inventory.Unit) bool {
	return len(page.Routes) == 0 && p.inv.Harmony.Sources[page.File].Compiled || slices.ContainsFunc(page.Routes, func(route string) bool {
		return slices.Contains(p.sources, "route:"+route) ||
			slices.ContainsFunc(p.sources, func(name string) bool { return slices.Contains(p.inv.Harmony.Sources[name].Literals, route) })
	})
}
