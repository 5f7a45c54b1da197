package ledger

import (
	"fmt"
	"slices"
	"strings"

	"mig/contracts"
	"mig/device"
	"mig/internal/diag"
)

// RuleUnplayable marks the problem of a scenario that cannot be played as it stands.
const RuleUnplayable = "unplayable-scenario"

// resolveScenarios fills u.Scenarios, and returns what is wrong with them.
func (l *Ledger) resolveScenarios(u *Unit) (problems []diag.Finding) {
	report := func(file string, line int, format string, args ...any) {
		problems = append(problems, diag.Finding{Rule: RuleUnplayable, Severity: diag.Error, Unit: u.ID, File: file, Line: line, Message: fmt.Sprintf(format, args...)})
	}
	u.Scenarios = l.statesOf(u.Contract)
	for _, r := range u.Contract.Requirements {
		for _, name := range r.Scenarios {
			if slices.ContainsFunc(u.Scenarios, func(s Scenario) bool { return s.State == name }) {
				continue
			}
			page, _, _ := strings.Cut(name, "/")
			switch borrowed, ok := l.borrow(name); {
			case ok && contracts.HasBlank(borrowed.Scenario):
				report(borrowed.File, borrowed.Line, "the scenario %q still has a step to be written", name)
			case ok:
				u.Scenarios = append(u.Scenarios, borrowed)
			case l.byID[page] != nil && l.byID[page].Contract == nil:
				report(u.Contract.Path, r.Line, "no contract has the scenario %q; run mig contract %s, and complete that scenario first", name, page)
			default:
				report(u.Contract.Path, r.Line, "no contract has the scenario %q", name)
			}
		}
	}
	slices.SortFunc(u.Scenarios, func(a, b Scenario) int { return strings.Compare(a.State, b.State) })

	for _, s := range u.Scenarios {
		for _, reason := range s.Check(s.Flows) {
			report(s.File, s.Line, "scenario %q: %s", s.State, reason)
		}
	}
	if len(problems) > 0 && l.Flows != nil {
		return slices.Concat(l.Flows.Problems, problems) // a flow that seems missing may be one that cannot be read
	}
	return problems
}

func (l *Ledger) statesOf(c *contracts.Contract) (states []Scenario) {
	flows := map[string]device.Scenario{}
	for _, source := range []*contracts.Contract{l.Flows, c} {
		if source == nil {
			continue
		}
		for _, s := range source.Scenarios {
			if s.Flow != "" {
				flows[s.Flow] = s.Scenario
			}
		}
	}
	for _, s := range c.States() {
		states = append(states, Scenario{s.Scenario, flows, c.Unit, c.Path, s.Line})
	}
	return states
}

// borrow finds PAGE/STATE.
func (l *Ledger) borrow(name string) (Scenario, bool) {
	page, state, _ := strings.Cut(name, "/")
	if host := l.byID[page]; host != nil && host.Contract != nil && host.Kind == contracts.Page {
		for _, s := range l.statesOf(host.Contract) {
			if s.State == state {
				s.State = name
				return s, true
			}
		}
	}
	return Scenario{}, false
}

// AsOwned returns the scenario under the name that its owner gives it.
func (s Scenario) AsOwned() Scenario {
	s.State = strings.TrimPrefix(s.State, s.Owner+"/")
	return s
}

// hosts returns the other units whose states the unit is proven through.
func (l *Ledger) hosts(u *Unit) (hosts []*Unit) {
	for _, s := range u.Scenarios {
		if host := l.byID[s.Owner]; host != u && !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	return hosts
}

// Unplayable returns the problems that keep the unit's scenarios from being played.
func (u *Unit) Unplayable() []diag.Finding {
	return slices.DeleteFunc(slices.Clone(u.Problems), func(f diag.Finding) bool {
		return !slices.Contains([]string{RuleUnplayable, "missing-scenario", "open-scenario", "scenario-syntax", "contract-syntax"}, f.Rule)
	})
}
