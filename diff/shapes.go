package diff

import (
	"image"
	"slices"
)

// iconSize is the side, in dp, of the largest drawing whose parts are taken as one.
const iconSize = 48

func isSmall(r rect) bool { return r.Dx() <= iconSize && r.Dy() <= iconSize }

// findShapes returns what is drawn besides text, from the outlines in the grid.
// Trees cannot be trusted for this: Compose has no nodes for icons or dividers,
// and no tree says where a node's ink ends.
func (s *scene) findShapes() (shapes []*element) {
	edges := s.edges()
	var small shelf[*element]
	for _, b := range edges.blobs(faintest - 1) {
		outline := edges.trim(b.Rectangle, min(b.peak/3, 20))
		if b.peak < 2*faintest && outline.Dx() < 24 && outline.Dy() < 24 {
			continue // JPEG ringing
		}
		e := &element{kind: mark, box: s.shrink(outline)}
		if isSmall(e.box) {
			for neighbour := range small.near(e.box, 6) {
				if joined := e.box.Union(neighbour.box); !neighbour.taken && distance(e.box, neighbour.box) <= 5 && isSmall(joined) {
					e.box, neighbour.taken = joined, true
				}
			}
			small.add(e, e.box)
		}
		shapes = append(shapes, e)
	}
	shapes = slices.DeleteFunc(shapes, func(e *element) bool { return e.taken || s.hideTransient(e.box) })
	for _, e := range shapes {
		s.classify(e)
	}
	sortByPlace(shapes)
	return shapes
}

// edges returns the strength of the edge at each cell.
func (g *grid) edges() stencil {
	st := stencil{g.rect, make([]uint8, len(g.cells))}
	for y := range g.Max.Y {
		above, row, below := g.row(g.rect, max(y-1, 0)), g.row(g.rect, y), g.row(g.rect, min(y+1, g.Max.Y-1))
		levels := st.row(y)
		for x, c := range row {
			left, right := row[max(x-1, 0)], row[min(x+1, len(row)-1)]
			if (c^left)|(c^right)|(c^above[x])|(c^below[x]) != 0 && c != hidden {
				levels[x] = uint8(max(across(left, c, right), across(above[x], c, below[x])))
			}
		}
	}
	return st
}

// across is the strength of a step, or of a thin line, at the middle one of three cells.
func across(before, middle, after cell) int {
	return max(before.step(after), min(middle.step(before), middle.step(after)))
}

// trim moves each side of r past a fringe of weak edges: a shadow, or ringing.
func (st stencil) trim(r rect, weak uint8) rect {
	strong := func(part rect) bool {
		for y := part.Min.Y; y < part.Max.Y; y++ {
			if slices.Max(st.part(part, y)) >= weak {
				return true
			}
		}
		return false
	}
	whole := r
	for _, side := range boxSides {
		for depth := range min(8, side.across(whole)/2) {
			if strong(side.strip(whole, depth)) {
				side.move(&r, depth)
				break
			}
		}
	}
	return r
}

// shrink undoes the cell by which an outline overshoots what it outlines.
func (g *grid) shrink(outline rect) rect {
	inner := outline
	for _, side := range boxSides {
		if side.across(inner) > 1 && side.at(outline) != side.at(g.rect) {
			side.move(&inner, 1)
		}
	}
	return inner
}

// hideTransient hides a scroll bar or a caret, which come and go by themselves.
func (s *scene) hideTransient(r rect) bool {
	transient := r.Dx() <= 6 && r.Dy() >= 14 && s.nodeAround(r, func(n *node) bool {
		return n.Scrollable && r.Min.X >= n.box.Max.X-12 || n.Focused && n.isInput()
	}) != nil
	if transient {
		s.hide(r.Inset(-2))
	}
	return transient
}

func (s *scene) classify(e *element) {
	r := e.box
	for _, side := range boxSides {
		beside := side.strip(r, -2).Intersect(s.rect)
		e.clipped = e.clipped || !beside.Empty() && s.hiddenShare(beside) > 0.25
	}
	switch thin, long := min(r.Dx(), r.Dy()), max(r.Dx(), r.Dy()); {
	case thin <= 4 && long >= 24:
		e.kind = line
	case thin >= 10 && (!isSmall(r) || s.holdsText(r)) && s.outlined(r) == 4:
		e.kind = box
	}
}

func (s *scene) holdsText(r rect) bool { return s.textIn(r) != nil }

// textIn returns the first text that lies in r.
func (s *scene) textIn(r rect) *element {
	for e := range s.textShelf.near(r, 0) {
		if e.ink != nil && e.box.In(r.Inset(-1)) {
			return e
		}
	}
	return nil
}

// outlined counts the sides of r along whose middle an edge runs.
func (g *grid) outlined(r rect) (count int) {
	for _, side := range boxSides {
		if side.at(r.Intersect(g.rect)) == side.at(g.rect) || g.support(r, side, 0, 3) >= 0.6 {
			count++
		}
	}
	return count
}

// support is the share of the middle of one side of r that has an edge between
// two depths. Hidden cells count in its favour.
func (g *grid) support(r rect, side boxSide, from, to int) float64 {
	// The rest of the side may be a corner, up to a half circle.
	middle := side.strip(r, 0)
	corner := min(r.Dx(), r.Dy()) * 2 / 5
	along, found, total := side.inward.Y != 0, 0, 0
	if along {
		middle.Min.X, middle.Max.X = middle.Min.X+corner, middle.Max.X-corner
	} else {
		middle.Min.Y, middle.Max.Y = middle.Min.Y+corner, middle.Max.Y-corner
	}
	for y := middle.Min.Y; y < middle.Max.Y; y++ {
		for x := middle.Min.X; x < middle.Max.X; x++ {
			total++
			for depth := from; depth < to; depth++ {
				p := image.Pt(x, y).Add(side.inward.Mul(depth))
				before, after := p.Sub(side.inward), p.Add(side.inward)
				if c := g.at(after.X, after.Y); c == hidden || c.step(g.at(before.X, before.Y)) >= faintest {
					found++
					break
				}
			}
		}
	}
	return float64(found) / float64(max(total, 1))
}
