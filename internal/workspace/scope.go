package workspace

import (
	"slices"
	"strings"

	"mig/contracts"
	"mig/internal/diag"
	"mig/inventory"
)

// Scope is the "scope" of mig.json: a person's corrections to what the scan found.
type Scope struct {
	Add     []AddedUnit `json:"add,omitempty"`
	Exclude []Exclusion `json:"exclude,omitempty"`
}

// An AddedUnit is one that the scan missed.
type AddedUnit struct {
	ID    string         `json:"id"`
	Kind  contracts.Kind `json:"kind"`
	Files []string       `json:"files"` // in the Android project
}

// An Exclusion takes units out of the migration. A * in Unit stands for any text.
type Exclusion struct {
	Unit   string `json:"unit"`
	Reason string `json:"reason"`
}

func (s Scope) validate() error {
	for _, unit := range s.Add {
		switch {
		case unit.ID == "" || unit.ID != inventory.Slug(unit.ID):
			return diag.Inputf("%s: scope.add: id %q must be lower-case words joined by hyphens", ConfigFile, unit.ID)
		case !slices.Contains([]contracts.Kind{contracts.Page, contracts.Component, contracts.Feature}, unit.Kind):
			return diag.Inputf(`%s: scope.add: the kind of %s must be "page", "component" or "feature"`, ConfigFile, unit.ID)
		case len(unit.Files) == 0:
			return diag.Inputf(`%s: scope.add: %s needs the Android "files" that it is made of`, ConfigFile, unit.ID)
		}
	}
	for _, exclusion := range s.Exclude {
		if strings.TrimSpace(exclusion.Reason) == "" {
			return diag.Inputf(`%s: scope.exclude: %q needs a "reason"`, ConfigFile, exclusion.Unit)
		}
	}
	return nil
}
