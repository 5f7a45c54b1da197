// Package parity owns the comparison of a unit with its port that needs no
// device: what Android has and the port lacks, and the signs of faked work.
//
// An error blocks a pass, so only what is reliably wrong is one. The rest warn.
package parity

import (
	"fmt"
	"path"
	"slices"

	"mig/internal/diag"
	"mig/inventory"
)

// A port is the HarmonyOS code of one Android unit.
type port struct {
	inv     *inventory.Inventory
	android inventory.Unit
	roots   []string
	// units are those that the roots declare.
	units []inventory.Unit
	// sources, facts and texts cover all that the roots depend on.
	sources  []string
	facts    map[inventory.FactKind][]inventory.Fact
	texts    map[string]bool // folded
	findings []diag.Finding
}

// Check compares an Android unit with the HarmonyOS sources that are its port. A
// finding's Subject is the key of the fact that it is about.
func Check(inv *inventory.Inventory, unit inventory.Unit, harmonyRoots []string) []diag.Finding {
	p := newPort(inv, unit, harmonyRoots)
	p.checkCompiled()
	// A placeholder lacks everything, and saying so item by item would bury the cause.
	if !p.checkPlaceholder() {
		p.checkFakes()
		for _, fact := range unit.Facts {
			p.checkFact(fact)
		}
		for _, permission := range inv.Android.Permissions(unit) {
			p.checkPermission(permission)
		}
	}
	diag.SortBySeverity(p.findings)
	return p.findings
}

func newPort(inv *inventory.Inventory, unit inventory.Unit, roots []string) *port {
	p := &port{inv: inv, android: unit, roots: roots, sources: inv.Harmony.Closure(roots...),
		facts: map[inventory.FactKind][]inventory.Fact{}, texts: map[string]bool{}}
	p.units = slices.DeleteFunc(inv.Harmony.Units(), func(u inventory.Unit) bool { return !slices.Contains(roots, u.File) })
	for _, name := range p.sources {
		source := inv.Harmony.Sources[name]
		for _, fact := range source.Facts {
			p.facts[fact.Kind] = append(p.facts[fact.Kind], fact)
		}
		for _, literal := range source.Literals {
			p.texts[fold(literal)] = true
		}
	}
	return p
}

func (p *port) report(severity diag.Severity, rule string, fact inventory.Fact, message, fix string) {
	p.findings = append(p.findings, diag.Finding{Rule: rule, Severity: severity, Message: message, Fix: fix,
		Subject: fact.Key(), Unit: p.android.ID, File: fact.File, Line: fact.Line})
}

// lacks reports an Android fact at the port's file, which is the one to change.
func (p *port) lacks(severity diag.Severity, rule string, fact inventory.Fact, message, fix string) {
	message += fmt.Sprintf(" (Android: %s:%d)", fact.File, fact.Line)
	if fact.File, fact.Line = "", 0; len(p.roots) > 0 {
		fact.File = p.roots[0]
	}
	p.report(severity, rule, fact, message, fix)
}

func (p *port) checkCompiled() {
	for _, root := range p.roots {
		source, scanned := p.inv.Harmony.Sources[root]
		if !slices.Contains([]string{".ets", ".ts", ".js"}, path.Ext(root)) || source.Compiled {
			continue
		}
		finding := diag.Finding{Rule: "not-compiled", Severity: diag.Error, Subject: "file:" + root, Unit: p.android.ID, File: root,
			Message: "no ability, page list or route map leads to this file, so the build never compiles it",
			Fix:     "register the page, or import the file from one that is registered"}
		if !scanned {
			finding.Message, finding.Fix = "no module of the project has this file", "write it, or correct its path in the contract"
		}
		p.findings = append(p.findings, finding)
	}
}
