package parity

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/inventory"
)

// checkPlaceholder reports whether the port is only a stand-in.
func (p *port) checkPlaceholder() (found bool) {
	for _, root := range p.roots {
		facts := p.inv.Harmony.Sources[root].Facts
		if i := slices.IndexFunc(facts, func(f inventory.Fact) bool { return f.FakeSign() == inventory.Skeleton }); i >= 0 {
			p.reportSkeleton(facts[i])
			found = true
		} else if i := slices.IndexFunc(p.units, func(u inventory.Unit) bool { return u.File == root && u.Stub }); i >= 0 && !slices.ContainsFunc(p.facts[inventory.Fake], p.isPartsSkeleton) {
			fact := inventory.Fact{Kind: inventory.Fake, Name: inventory.Placeholder.Of(path.Base(root)), File: root, Line: p.units[i].Line}
			p.report(diag.Error, "placeholder", fact, p.units[i].Symbol+" is a placeholder: it shows a few fixed words and does nothing", "port the page")
			found = true
		}
	}
	return found
}

// isPartsSkeleton holds for a component's skeleton, which is a fault of all that show it. Another page's is not.
func (p *port) isPartsSkeleton(fact inventory.Fact) bool {
	return fact.FakeSign() == inventory.Skeleton && !slices.ContainsFunc(p.inv.Harmony.Pages, func(u inventory.Unit) bool { return u.File == fact.File })
}

func (p *port) reportSkeleton(fact inventory.Fact) {
	p.report(diag.Error, "placeholder", fact, "this file is still a generated skeleton", "port it, then remove the "+fact.Value+" comment")
}

// checkFakes looks only at code that is the port's own: a TODO in a helper that
// every page uses is no fault of this one.
func (p *port) checkFakes() {
	own := slices.Clone(p.roots)
	for _, unit := range p.units {
		own = append(own, unit.Files...)
	}
	seen := map[string]bool{}
	for _, fact := range p.facts[inventory.Fake] {
		sign := fact.FakeSign()
		isOwn := slices.Contains(own, fact.File) || p.isPartsSkeleton(fact)
		if !isOwn || seen[fact.Name] {
			continue
		}
		seen[fact.Name] = true
		_, subject, _ := strings.Cut(fact.Name, "/")
		switch sign {
		case inventory.Skeleton:
			p.reportSkeleton(fact)
		case inventory.Todo:
			p.report(diag.Warning, "todo", fact, fmt.Sprintf("a comment says that work is left: %q", fact.Value), "do it, or record a difference")
		case inventory.MockData:
			p.report(diag.Warning, "mock-data", fact, subject+" looks like made-up data", "load what the Android page loads")
		case inventory.Placeholder:
			if !p.androidShows(fact.Value) {
				p.report(diag.Warning, "placeholder-text", fact, fmt.Sprintf("the page shows %q, which Android does not", fact.Value), "port what belongs there")
			}
		case inventory.Emoji:
			if p.androidHas(inventory.Image, "") && !p.androidShows(fact.Value) {
				p.report(diag.Warning, "emoji-icon", fact, fmt.Sprintf("%q stands where Android has images", fact.Value), "use the converted image")
			}
		case inventory.EmptyHandler:
			// An empty handler also serves to keep a tap from what lies beneath.
			severity := diag.Warning
			if p.androidHas(inventory.Click, subject) {
				severity = diag.Error
			}
			p.report(severity, "empty-handler", fact, "the handler of "+subject+" does nothing", "port what the Android handler does")
		}
	}
}

// androidHas reports whether the Android unit has a fact; any of the kind if name is "".
func (p *port) androidHas(kind inventory.FactKind, name string) bool {
	return slices.ContainsFunc(p.android.Facts, func(f inventory.Fact) bool { return f.Kind == kind && (name == "" || f.Name == name) })
}

func (p *port) androidShows(text string) bool {
	return slices.ContainsFunc(p.android.Facts, func(f inventory.Fact) bool {
		return f.Kind == inventory.Text && strings.Contains(f.Name, text) || f.Kind == inventory.String && strings.Contains(f.Value, text)
	})
}
