// Package review owns the reverse review: the items that start from the Android
// source, and the check of a reviewer's answer to them.
package review

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"mig/contracts"
	"mig/inventory"
)

// An Item is one thing that the reviewer must find in both code bases.
type Item struct {
	ID       string `json:"id"`
	Question string `json:"question"`
	// File and Line say where to start reading, in the Android project.
	File string `json:"file"`
	Line int    `json:"line"`
}

// Items lists what a review of the unit must answer. Behaviour is asked fact by
// fact; what the screenshots already compare is asked once for each kind and file.
func Items(unit inventory.Unit, contract *contracts.Contract, waived func(key string) bool) []Item {
	grouped := []inventory.FactKind{
		inventory.Element, inventory.Text, inventory.String, inventory.Color, inventory.Dimension,
		inventory.Image, inventory.Layout, inventory.Call, inventory.API, inventory.Dependency,
	}
	var items []Item
	members := map[string][]string{}
	for _, fact := range unit.Facts {
		if waived(fact.Key()) {
			continue
		}
		item := Item{ID: fact.Key(), File: fact.File, Line: fact.Line, Question: askAbout(fact, contract)}
		if slices.Contains(grouped, fact.Kind) {
			item.ID = fmt.Sprintf("%s:* in %s", fact.Kind, path.Base(fact.File))
			members[item.ID] = append(members[item.ID], fact.Name)
		}
		if len(members[item.ID]) <= 1 {
			items = append(items, item)
		}
	}
	for i, item := range items {
		if names := members[item.ID]; names != nil {
			items[i].Question = "Each of these has its counterpart: " + strings.Join(names, ", ")
		}
	}

	ask := func(id, question string) { items = append(items, Item{id, question, unit.File, unit.Line}) }
	count := map[contracts.Section]int{}
	for _, r := range contract.Requirements {
		if isAskedAlone(r) {
			count[r.Section]++
			ask(fmt.Sprintf("%s %d", strings.ToLower(string(r.Section)), count[r.Section]), "This holds: "+r.Text)
		}
	}
	if slices.ContainsFunc(contract.Requirements, func(r contracts.Requirement) bool { return r.Section == contracts.Appearance }) {
		ask("unseen styles", "What screenshots do not compare is the same: italics, underline and strike-through, typeface, animation and touch feedback.")
	}
	ask("the rest", "The Android source has no state, branch or behaviour that the items above leave out, or the port has it too.")
	return items
}

// isAskedAlone is true for what the author wrote beyond the scanned facts.
func isAskedAlone(r contracts.Requirement) bool {
	switch r.Section {
	case contracts.Behaviour, contracts.Branches, contracts.Acceptance:
		return true
	case contracts.Design, contracts.KnownDifferences, contracts.Hosts:
		return false
	default:
		return len(r.Covers) == 0 && !r.AsDrafted
	}
}

func askAbout(fact inventory.Fact, contract *contracts.Contract) string {
	sentences := []string{"The port does what Android does here, in every branch."}
	if fact.Value != "" {
		sentences = append(sentences, "Android: "+fact.Value+".")
	}
	for _, r := range contract.Requirements {
		if !r.AsDrafted && contracts.MatchesAny(r.Covers, fact.Key()) {
			sentences = append(sentences, "Contract: "+r.Text)
		}
	}
	return strings.Join(sentences, " ")
}
