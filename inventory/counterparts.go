package inventory

import (
	_ "embed"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/inventory/res"
)

// counterpartsVersion is the format of a table of counterparts.
const counterpartsVersion = 1

//go:embed counterparts.json
var builtInCounterparts []byte

// A Gap says how far HarmonyOS is from having what Android has.
type Gap string

// The gaps, widest first.
const (
	NoneKnown Gap = "none"
	Rework    Gap = "rework"
	Direct    Gap = "direct"
)

func (g Gap) rank() int { return slices.Index([]Gap{NoneKnown, Rework, Direct}, g) }

// A Counterpart is one row of a table of what HarmonyOS has instead.
type Counterpart struct {
	// Match holds permissions, Maven groups or group:artifact, and packages or classes.
	Match   []string `json:"match"`
	Gap     Gap      `json:"gap"`
	Harmony string   `json:"harmony,omitempty"`
	Note    string   `json:"note,omitempty"`
}

// Counterparts is a table in which the longest match wins, and of equals the last.
type Counterparts []Counterpart

// BuiltInCounterparts is the table that mig comes with.
func BuiltInCounterparts() Counterparts {
	table, err := ParseCounterparts("counterparts.json", builtInCounterparts)
	if err != nil {
		panic(err) // a test reads this file
	}
	return table
}

// ParseCounterparts reads a table that a person may have typed.
func ParseCounterparts(name string, text []byte) (Counterparts, error) {
	table := struct {
		Version      int          `json:"version"`
		Counterparts Counterparts `json:"counterparts"`
	}{Version: counterpartsVersion}
	err := files.DecodeJSON(name, text, &table)
	if table.Version > counterpartsVersion {
		return nil, diag.Inputf("%s has version %d, and this mig reads up to %d; upgrade mig", name, table.Version, counterpartsVersion)
	}
	for i, row := range table.Counterparts {
		switch {
		case err != nil:
		case len(row.Match) == 0 || slices.Contains(row.Match, ""):
			err = diag.Inputf(`%s: counterpart %d needs "match", a list of names`, name, i+1)
		case row.Gap.rank() < 0:
			err = diag.Inputf(`%s: the "gap" of %s is %q; use "direct", "rework" or "none"`, name, row.Match[0], row.Gap)
		case row.Gap != NoneKnown && row.Harmony == "":
			err = diag.Inputf(`%s: %s needs "harmony", which names the counterpart`, name, row.Match[0])
		}
	}
	return table.Counterparts, err
}

// lookUp returns the row for a name, or nil, and the entry of its Match that fits.
func (table Counterparts) lookUp(name string) (row *Counterpart, match string) {
	for i := range table {
		for _, prefix := range table[i].Match {
			if len(prefix) >= len(match) && isWithin(name, prefix) {
				row, match = &table[i], prefix
			}
		}
	}
	return row, match
}

func isWithin(name, prefix string) bool {
	rest, ok := strings.CutPrefix(name, prefix)
	return ok && (rest == "" || rest[0] == '.' || rest[0] == ':')
}

// permissionCounterpart takes its answer from the table that mig convert uses.
func permissionCounterpart(name string) *Counterpart {
	known, ok := res.HarmonyPermission(name)
	row := &Counterpart{Gap: Direct, Harmony: strings.Join(known.Names, ", "), Note: known.Note}
	switch {
	case !ok:
		return nil
	case known.Grant == res.NotNeeded:
		row.Harmony = "no permission is needed"
	case known.Grant == res.Restricted:
		row.Gap, row.Note = Rework, strings.TrimSuffix("the signing profile must allow it; "+known.Note, "; ")
	case known.Grant == res.SystemOnly:
		row.Gap, row.Note = NoneKnown, "for system apps only"
	}
	return row
}
