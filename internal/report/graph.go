package report

import (
	"fmt"
	"slices"

	"mig/contracts"
	"mig/internal/ledger"
	"mig/inventory"
)

// Sizes in the navigation graph, in pixels.
const (
	nodeWidth, nodeHeight = 170, 26
	columnGap, rowGap     = 70, 8
	longestLabel          = 24
)

// A graph has the pages in columns, by their distance from the entry.
type graph struct {
	Width, Height int
	Nodes         []graphNode
	Edges         []graphEdge
}

type graphNode struct {
	Unit  *ledger.Unit
	Label string
	X, Y  int
}

type graphEdge struct {
	inventory.Edge
	Path string
}

func layOut(l *ledger.Ledger) (g graph) {
	at := map[string]graphNode{}
	for x, column := range columnsOf(l) {
		for y, unit := range column {
			node := graphNode{unit, unit.ID, 1 + x*(nodeWidth+columnGap), 1 + y*(nodeHeight+rowGap)}
			if label := []rune(unit.ID); len(label) > longestLabel {
				node.Label = string(label[:longestLabel-1]) + "…"
			}
			at[unit.ID], g.Nodes = node, append(g.Nodes, node)
			g.Width, g.Height = max(g.Width, node.X+nodeWidth+columnGap/2), max(g.Height, node.Y+nodeHeight+1)
		}
	}
	for _, edge := range l.Inventory.Android.Edges {
		if from, to := at[edge.From], at[edge.To]; from.Unit != nil && to.Unit != nil && edge.From != edge.To {
			x1, y1, x2, y2 := from.X+nodeWidth, from.Y+nodeHeight/2, to.X, to.Y+nodeHeight/2
			g.Edges = append(g.Edges, graphEdge{edge, fmt.Sprintf("M%d %dC%d %d %d %d %d %d", x1, y1, x1+columnGap/2, y1, x2-columnGap/2, y2, x2, y2)})
		}
	}
	return g
}

// columnsOf searches breadth first, which keeps the pages that one page opens
// together. Pages that no known edge reaches fill the last columns.
func columnsOf(l *ledger.Ledger) (columns [][]*ledger.Unit) {
	left := slices.DeleteFunc(slices.Clone(l.Units), func(u *ledger.Unit) bool { return u.Kind != contracts.Page })
	take := func(wanted func(*ledger.Unit) bool) (taken []*ledger.Unit) {
		left = slices.DeleteFunc(left, func(u *ledger.Unit) bool {
			if wanted(u) {
				taken = append(taken, u)
			}
			return wanted(u)
		})
		return taken
	}
	targets := map[string][]string{}
	for _, edge := range l.Inventory.Android.Edges {
		targets[edge.From] = append(targets[edge.From], edge.To)
	}
	tallest := 12
	for column := take(func(u *ledger.Unit) bool { return u.Android.Entry }); len(column) > 0; {
		columns, tallest = append(columns, column), max(tallest, len(column))
		var next []*ledger.Unit
		for _, from := range column {
			next = append(next, take(func(u *ledger.Unit) bool { return slices.Contains(targets[from.ID], u.ID) })...)
		}
		column = next
	}
	return slices.AppendSeq(columns, slices.Chunk(left, tallest))
}
