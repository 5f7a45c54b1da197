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
	// An error takes both sides being sure: that this page goes there, and that its port does not.
	severity, opens := diag.Error, "Android opens "+target.ID
	if fact.Maybe {
		severity, opens = diag.Warning, "Android code that this page shares may open "+target.ID
	}
	switch {
	case p.reaches(target.ID), !paired && p.reachesContent(target):
	case target.Kind == inventory.Dialog:
		// ArkUI shows most dialogs with one call, which is no unit.
		if !p.has(inventory.State, "dialog") {
			p.lacks(diag.Warning, "missing-navigation", fact, "Android shows the dialog "+target.ID+", and the port shows none", "port the dialog")
		}
	case fact.Value == string(inventory.Hosts):
		// A Fragment that has no counterpart may have been written into its host.
		if paired {
			p.lacks(diag.Warning, "missing-navigation", fact, "Android hosts "+target.ID+", and the port does not show "+counterpart.Symbol, "embed it")
		}
	case paired:
		// The route may be reached in a way that the scan cannot follow, or the pair may be wrong.
		if pair.Confidence < likely || p.mayLeadTo(counterpart) || p.hostOpens(counterpart) {
			severity = diag.Warning
		}
		p.lacks(severity, "missing-navigation", fact, opens+", and the port never opens "+counterpart.Symbol, "open it as Android does")
	case p.standIns(target) != nil:
		p.lacks(diag.Warning, "missing-navigation", fact, opens+", which is paired with no HarmonyOS page; the port opens "+strings.Join(p.standIns(target), " and "),
			"if that is its port, name the file in the contract of "+target.ID+"; else port it and open it from here")
	default:
		p.lacks(severity, "missing-navigation", fact, opens+", which is paired with no HarmonyOS page", "port "+target.ID+", or name its file in its contract; then open it from here")
	}
}

// reaches reports whether the port is, or leads to, an Android page's counterpart.
func (p *port) reaches(id string) bool {
	counterpart, _, paired := p.inv.Counterpart(id)
	return paired && (slices.Contains(p.roots, counterpart.File) || slices.ContainsFunc(p.destinations(), func(u inventory.Unit) bool { return u.ID == counterpart.ID }))
}

// reachesContent holds where a frame of Fragments was ported as one of them, and the port opens that.
func (p *port) reachesContent(frame inventory.Unit) bool {
	return slices.ContainsFunc(frame.Facts, func(f inventory.Fact) bool {
		if f.Kind != inventory.Navigation || f.Value != string(inventory.Hosts) {
			return false
		}
		content, _, _ := p.inv.Counterpart(f.Name)
		return content.Kind == inventory.Page && !slices.Contains(p.roots, content.File) && p.reaches(f.Name)
	})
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

// standIns names what the port opens that may be an unpaired page under another name.
func (p *port) standIns(target inventory.Unit) (symbols []string) {
	for _, unit := range p.units {
		for _, fact := range unit.Facts {
			if fact.Kind != inventory.Navigation || fact.Value != string(inventory.Opens) {
				continue
			}
			if screen, _ := p.inv.Harmony.Unit(fact.Name); !screen.Stub && p.mayStandIn(screen, target) {
				symbols = append(symbols, screen.Symbol)
			}
		}
	}
	return symbols
}

// mayStandIn holds for a page that is nobody's sure port, and for any screen that is
// named like the target, unless it is the port of another that this page opens.
func (p *port) mayStandIn(screen, target inventory.Unit) bool {
	words, free := inventory.Words(screen.Symbol), screen.Kind == inventory.Page
	for _, pair := range p.inv.Pairs {
		if pair.Harmony != screen.ID {
			continue
		}
		if p.androidHas(inventory.Navigation, pair.Android) {
			return false
		}
		words, free = append(words, inventory.Words(pair.Android)...), free && pair.Confidence < likely
	}
	return free || slices.Contains(words, target.ID[strings.LastIndexByte(target.ID, '-')+1:])
}

// hostOpens holds where a page that embeds the port opens another, perhaps on its behalf.
func (p *port) hostOpens(page inventory.Unit) bool {
	edges := p.inv.Harmony.Edges
	return slices.ContainsFunc(edges, func(host inventory.Edge) bool {
		return host.Kind == inventory.Hosts && slices.ContainsFunc(p.units, func(u inventory.Unit) bool { return u.ID == host.To && u.Kind == inventory.Tab }) &&
			slices.ContainsFunc(edges, func(e inventory.Edge) bool {
				return e.From == host.From && e.To == page.ID && e.Kind == inventory.Opens
			})
	})
}

// mayLeadTo reports whether a page's route appears anywhere in what the port depends on.
func (p *port) mayLeadTo(page inventory.Unit) bool {
	return len(page.Routes) == 0 && p.inv.Harmony.Sources[page.File].Compiled || slices.ContainsFunc(page.Routes, func(route string) bool {
		return slices.Contains(p.sources, "route:"+route) ||
			slices.ContainsFunc(p.sources, func(name string) bool { return slices.Contains(p.inv.Harmony.Sources[name].Literals, route) })
	})
}
