package inventory

import (
	"fmt"
	"strings"
	"unicode"
)

// Mermaid draws the Android app's navigation, or the HarmonyOS app's if only that
// was scanned. A dotted arrow hosts; a colour shows what has a counterpart.
func (inv *Inventory) Mermaid() string {
	app := inv.Android
	if len(app.Pages) == 0 {
		app = inv.Harmony
	}
	var out strings.Builder
	out.WriteString("flowchart LR\n")
	// Nodes are numbered, because an id may be a Mermaid keyword such as "end".
	node := map[string]int{}
	for i, page := range app.Pages {
		node[page.ID] = i
		shape, class := `["%s"]`, ""
		if page.Entry {
			shape = `(["%s"])`
		}
		counterpart, _, paired := inv.Counterpart(page.ID)
		if page.Stub || counterpart.Stub {
			class = ":::placeholder"
		} else if paired {
			class = ":::paired"
		}
		fmt.Fprintf(&out, "  p%d"+shape+"%s\n", i, mermaidText(page.ID), class)
	}
	for _, edge := range app.Edges {
		from, fromPage := node[edge.From]
		to, toPage := node[edge.To]
		arrow := "-->"
		if edge.Kind == Hosts {
			arrow = "-.->"
		}
		if fromPage && toPage {
			fmt.Fprintf(&out, "  p%d %s p%d\n", from, arrow, to)
		}
	}
	out.WriteString("  classDef paired fill:#d8eafd,color:#000\n  classDef placeholder fill:#fdf0c8,color:#000\n")
	return out.String()
}

func mermaidText(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return out.String()
}
