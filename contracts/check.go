package contracts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mig/device"
	"mig/internal/diag"
	"mig/inventory"
)

// DefaultState is the state that every page has.
const DefaultState = "default"

// Check lists what keeps the contract from being complete. The facts come from
// the scan and not from the file, so deleting a line removes no requirement.
// Excused holds the patterns that the unit's differences cover.
func (c *Contract) Check(kind Kind, facts []inventory.Fact, excused []string) []diag.Finding {
	if len(c.Problems) > 0 {
		return c.Problems
	}
	var problems []diag.Finding
	report := func(rule string, line int, message, fix string) {
		problems = append(problems, diag.Finding{Rule: rule, Severity: diag.Error, File: c.Path, Line: line, Unit: c.Unit, Message: message, Fix: fix})
	}
	for _, r := range c.Requirements {
		proofs := len(r.Scenarios) + len(r.Tests)
		switch {
		case r.Open != "":
			report("open-requirement", r.Line, fmt.Sprintf("%q %s", clip(r.Text), r.Open), "")
		case r.Section == Branches && r.Topic == Success && r.Waived:
			report("unproven-branch", r.Line, "the success branch always applies", "name its scenario or test")
		case r.Section == Branches && r.Topic != "" && !r.Waived && proofs == 0:
			report("unproven-branch", r.Line, fmt.Sprintf("branch %q names no proof", r.Topic), "add `scenario:STATE` or `test:Suite#case`")
		case r.Topic == "Host" && len(r.Scenarios) == 0:
			report("unproven-branch", r.Line, "the host names no state", "add `scenario:PAGE/STATE`")
		}
	}
	for _, s := range c.Scenarios {
		if HasBlank(s.Scenario) {
			report("open-scenario", s.Line, fmt.Sprintf("scenario %q still has a step that says %s", s.State+s.Flow, blank), "")
		}
	}
	for _, s := range outline()[kind] {
		if missing := c.missingTopics(s); len(missing) > 0 {
			report("missing-topic", 0, fmt.Sprintf("section %q says nothing of: %s", s.name, strings.Join(missing, ", ")), `add a list item for each, such as "- `+missing[0]+`: …"`)
		}
	}
	if !slices.ContainsFunc(c.Requirements, func(r Requirement) bool { return r.Section == Acceptance && !r.Waived }) {
		report("missing-topic", 0, "the acceptance list is empty", "")
	}
	if i := slices.IndexFunc(c.Scenarios, func(s Scenario) bool { return s.State == DefaultState }); kind == Page && i < 0 {
		report("missing-scenario", 0, "no scenario reaches the default state", "add a YAML block with `state: default`")
	} else if kind == Page && c.Scenarios[i].Capture == device.NoPicture {
		report("missing-scenario", c.Scenarios[i].Line, "the default state must be compared", "remove `capture: none`")
	}
	if uncovered := c.uncovered(facts, excused); len(uncovered) > 0 {
		report("uncovered-fact", 0, "no scenario, requirement or difference covers "+Abridge(uncovered, 8),
			"name each key in a code span of a requirement, or a group as `kind:*`")
	}
	return problems
}

// HasBlank reports whether a step of a drafted scenario is still to be written.
func HasBlank(s device.Scenario) bool {
	return slices.ContainsFunc(s.Steps, func(step device.Step) bool {
		target := cmp.Or(step.TapOn, step.AssertVisible)
		return target != nil && target.Text == blank
	})
}

func (c *Contract) missingTopics(s section) (missing []string) {
	for _, t := range s.topics {
		answers := func(r Requirement) bool { return r.Topic == t.name && r.Section == s.name }
		if !t.optional && !slices.ContainsFunc(c.Requirements, answers) {
			missing = append(missing, string(t.name))
		}
	}
	return missing
}

func (c *Contract) uncovered(facts []inventory.Fact, excused []string) (keys []string) {
	patterns := slices.Clone(excused)
	for _, r := range c.Requirements {
		if r.Section != KnownDifferences {
			patterns = append(patterns, r.Covers...)
		}
	}
	for _, s := range c.States() {
		patterns = append(append(patterns, s.Covers...), string(inventory.State)+":"+s.State)
	}
	for _, fact := range facts {
		if key := fact.Key(); !MatchesAny(patterns, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// Abridge joins the first few names, and counts the rest.
func Abridge(names []string, most int) string {
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}

func clip(text string) string {
	const most = 60
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}
