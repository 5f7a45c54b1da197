package report

import (
	"bytes"
	_ "embed"
	"html/template"
	"net/url"
	"strings"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/ledger"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	pageStyle string
	//go:embed page.js
	pageScript string
)

// Screenshots finds the picture of a unit's capture.
type Screenshots func(unit, capture string) evidence.Screenshot

type page struct {
	*ledger.Ledger
	Style  template.CSS
	Script template.JS
	Done   int
	Needs  []diag.Finding
	Graph  graph
	Cards  []card
}

type card struct {
	*ledger.Unit
	// Stale says why its pictures may no longer be what the code shows.
	Stale   string
	Screens []screenful
	// Findings are those that belong to no picture.
	Findings []mark
}

type screenful struct {
	State            string
	Index            int
	Baseline, Actual evidence.Screenshot
	Marks            []mark
}

// Shift is the percentage of its height by which the baseline must move, for the
// two to meet below their status bars.
func (s screenful) Shift() float64 {
	below := func(g evidence.Screenshot) float64 { return 100 * float64(g.Insets.Top) / float64(max(1, g.Height)) }
	return below(s.Actual) - below(s.Baseline)
}

type mark struct {
	evidence.Finding
	Number              int
	Excuse              string
	X, Y, Width, Height int
}

// HTML writes the page for the morning review. It needs no network, and shows
// the screenshots from the evidence folder, so it belongs one folder below the root.
func HTML(l *ledger.Ledger, screenshots Screenshots) ([]byte, error) {
	lang := string(l.Config.Lang)
	p := page{Ledger: l, Style: template.CSS(pageStyle), Script: template.JS(pageScript), Done: len(l.Units) - len(l.Open()), Needs: needsOf(l), Graph: layOut(l)}
	for _, unit := range l.Units {
		p.Cards = append(p.Cards, cardOf(l, unit, screenshots))
	}
	layout, err := template.New("page").Funcs(template.FuncMap{
		"say":    func(en, zh string) string { return contracts.Phrase{En: en, Zh: zh}.In(lang) },
		"phrase": func(p contracts.Phrase) string { return p.In(lang) },
		"status": func(s ledger.Status) string { return s.In(lang) },
		"file":   func(path string) string { return "../" + escapePath(path) },
	}).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = layout.Execute(&out, p)
	return out.Bytes(), err
}

func needsOf(l *ledger.Ledger) (needs []diag.Finding) {
	seen := map[string]bool{"": true}
	for _, unit := range l.Units {
		if !seen[unit.Outage] {
			seen[unit.Outage], needs = true, append(needs, diag.Finding{Message: unit.Outage, Fix: "mig doctor"})
		}
		if unit.Skipped != "" {
			needs = append(needs, diag.Finding{Message: unit.ID + " was skipped: " + unit.Skipped, Fix: "mig next " + unit.ID})
		}
	}
	return append(needs, l.ForAPerson()...)
}

func cardOf(l *ledger.Ledger, unit *ledger.Unit, screenshots Screenshots) card {
	c := card{Unit: unit}
	screenOf := func(state string, index int) *screenful {
		for i := range c.Screens {
			if c.Screens[i].State == state && c.Screens[i].Index == index {
				return &c.Screens[i]
			}
		}
		return nil
	}
	for _, stored := range []evidence.Stored{unit.Evidence.Baseline, unit.Evidence.Verification, unit.Evidence.Review} {
		if stored.Record == nil {
			continue
		}
		for _, state := range stored.States {
			for index, capture := range state.Captures {
				if screenOf(state.Name, index) == nil {
					c.Screens = append(c.Screens, screenful{State: state.Name, Index: index})
				}
				shot := screenshots(unit.ID, capture)
				if screen := screenOf(state.Name, index); stored.Kind == evidence.Baseline {
					screen.Baseline = shot
				} else {
					screen.Actual = shot
				}
			}
		}
		if c.Stale == "" {
			c.Stale = l.Lacks(unit, stored.Kind)
		}
		for _, finding := range stored.Findings {
			m := mark{Finding: finding, Excuse: unit.ExcuseFor(finding)}
			screen := screenOf(finding.State, finding.Screen)
			if screen == nil || stored.Kind != evidence.Verification {
				c.Findings = append(c.Findings, m)
				continue
			}
			if b := finding.Bounds; b != nil {
				m.X, m.Y, m.Width, m.Height = b[0], b[1], b[2]-b[0], b[3]-b[1]
			}
			m.Number = len(screen.Marks) + 1
			screen.Marks = append(screen.Marks, m)
		}
	}
	return c
}

func escapePath(path string) string {
	return strings.NewReplacer("(", "%28", ")", "%29").Replace((&url.URL{Path: path}).EscapedPath())
}
