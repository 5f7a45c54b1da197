package inventory

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// A Risk is a permission, library or platform API that an Android app relies on.
type Risk struct {
	Kind    FactKind `json:"kind"` // Permission, Dependency or API
	Name    string   `json:"name"`
	Gap     Gap      `json:"gap"`
	Harmony string   `json:"harmony"`
	Note    string   `json:"note,omitempty"`
	// Units are the pages, components and features that it affects.
	Units []string `json:"units"`
	File  string   `json:"file"`
	Line  int      `json:"line"`

	row *Counterpart
}

// Risks lists what an Android app relies on, the widest gaps first.
func Risks(app *App, table Counterparts) []Risk {
	r := riskList{table: table, byKey: map[string]*Risk{}}
	for _, fact := range app.Facts {
		r.of(fact)
	}
	for _, unit := range app.Units() {
		for _, fact := range slices.Concat(unit.Facts, app.Permissions(unit)) {
			for _, risk := range r.of(fact) {
				risk.Units = append(risk.Units, unit.ID)
			}
		}
	}
	risks := []Risk{}
	for _, risk := range r.byKey {
		slices.Sort(risk.Units)
		risk.Units = orEmpty(slices.Compact(risk.Units))
		risks = append(risks, *risk)
	}
	slices.SortFunc(risks, func(a, b Risk) int {
		return cmp.Or(cmp.Compare(a.Gap.rank(), b.Gap.rank()), cmp.Compare(len(b.Units), len(a.Units)), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind))
	})
	return risks
}

type riskList struct {
	table     Counterparts
	byKey     map[string]*Risk
	libraries []*Risk
}

// of returns the risks that a fact is a use of, and adds those that are new.
func (r *riskList) of(fact Fact) (risks []*Risk) {
	if fact.Kind != Permission && fact.Kind != Dependency && fact.Kind != API {
		return nil
	}
	row, match := r.table.lookUp(fact.Name)
	if fact.Kind == Permission && row == nil {
		row = permissionCounterpart(fact.Name)
	}
	if fact.Kind == API {
		for _, library := range r.libraries {
			if library.provides(fact.Name, row, match) {
				risks = append(risks, library)
			}
		}
		if risks != nil {
			return risks
		}
		fact.Name = cmp.Or(match, packageOf(fact.Name))
	}
	if r.byKey[fact.Key()] == nil {
		known := cmp.Or(row, &Counterpart{Gap: NoneKnown})
		risk := &Risk{Kind: fact.Kind, Name: fact.Name, Gap: known.Gap, Harmony: cmp.Or(known.Harmony, "none known"), Note: known.Note, File: fact.File, Line: fact.Line, row: row}
		if r.byKey[fact.Key()] = risk; fact.Kind == Dependency {
			r.libraries = append(r.libraries, risk)
		}
	}
	return []*Risk{r.byKey[fact.Key()]}
}

// provides guesses from the names whether a library is where an import comes from.
func (library *Risk) provides(imported string, row *Counterpart, match string) bool {
	group, artifact, _ := strings.Cut(library.Name, ":")
	if library.row != row {
		return false
	}
	if row == nil {
		artifact, _, _ = strings.Cut(artifact, "-")
		return isWithin(imported, group) || len(artifact) > 4 && slices.Contains(strings.Split(imported, "."), strings.ToLower(artifact))
	}
	words := Words(match)
	return isWithin(imported, group) || !strings.HasPrefix(imported, "android") && strings.Contains(library.Name, strings.TrimRight(words[len(words)-1], "0123456789"))
}

// packageOf gives the first packages of an import, which name its maker and product.
func packageOf(imported string) string {
	parts := strings.Split(imported, ".")
	if class := slices.IndexFunc(parts, func(part string) bool { return strings.IndexFunc(part, unicode.IsUpper) == 0 }); class > 0 {
		parts = parts[:class]
	}
	return strings.Join(parts[:min(3, len(parts))], ".")
}
