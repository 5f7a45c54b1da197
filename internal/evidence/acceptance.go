package evidence

import (
	"encoding/json"
	"os"
	"path/filepath"

	"mig/internal/files"
)

// Project stands in for a unit's id where a difference concerns every unit.
const Project = "_project"

// An Acceptance is a person's consent to one difference as it read at the time.
type Acceptance struct {
	Format     int    `json:"format"`
	Unit       string `json:"unit"`
	Difference string `json:"difference"`
	Digest     string `json:"digest"`
	// Findings are the errors that the difference excused then.
	Findings []string `json:"findings,omitempty"`
	By       string   `json:"by"`
	Date     string   `json:"date"`
}

func acceptancesDir(unit string) string { return Dir(unit) + "/accepted" }

// Accept stores acceptances, each in a file of its own so that branches merge.
func (s Store) Accept(acceptances []Acceptance) ([]files.Change, error) {
	var edits []files.Edit
	for _, a := range acceptances {
		a.Format = Format
		edits = append(edits, files.Edit{Path: acceptancesDir(a.Unit) + "/" + a.Difference + ".json", Content: files.EncodeJSON(a)})
	}
	return files.Apply(s.Root, edits, false)
}

// Acceptances returns a unit's acceptances. A file that cannot be read accepts nothing,
// and nor does one under another name, such as one that git does not show.
func (s Store) Acceptances(unit string) (acceptances []Acceptance) {
	dir := s.abs(acceptancesDir(unit))
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		var a Acceptance
		text, err := files.ReadText(filepath.Join(dir, entry.Name()))
		if err == nil && json.Unmarshal(text, &a) == nil && a.Format <= Format && a.Unit == unit && entry.Name() == a.Difference+".json" {
			acceptances = append(acceptances, a)
		}
	}
	return acceptances
}
