package diff

import (
	"slices"
)

// leading is how far a line's ink may move within its line from font to font, in dp.
func (p *pair) leading() float64 {
	if p.kind() != text {
		return 0
	}
	if p.of[want].ink.lines > 1 || p.rewrapped() {
		return 0.2 * p.of[want].ink.height // the last line may have other letters, with or without descenders
	}
	return 0.08 * p.of[want].ink.height
}

// lowering is how much lower than expected a pair's top and bottom are. One
// font's letters are taller than another's, so a text goes by its middle.
func (p *pair) lowering() (top, bottom int) {
	top, bottom = p.start(want).Y, p.end(want).Y
	if p.kind() == text && !p.rewrapped() && !p.faulty && p.of[want].ink.lines == 1 {
		return (top + bottom) / 2, (top + bottom) / 2
	}
	return top, bottom
}

// checkLayout judges each element's place by its neighbours above and beside
// it. So when a block has moved, only its first element is at fault.
func (c *comparer) checkLayout() {
	flow := slices.DeleteFunc(slices.Clone(c.pairs), func(p *pair) bool { return p.floats || c.isHeadless(p) })
	slices.SortStableFunc(flow, func(a, b *pair) int { return byPlace(a.box(got), b.box(got)) })
	var (
		placed shelf[*pair]
		pushed []int // sideways shifts that are reported already
	)
	for i, p := range flow {
		if !p.faulty && p.kind() != masked {
			before, off := c.verticalFault(p, &placed)
			if p.jumped = off != 0 || before.of != nil && before.of.jumped && gapY(before.of.box(got), p.box(got)) < 0; off != 0 && !c.isAnchored(flow[i:], before) {
				c.reportShift(p, before, off)
			}
			off = c.sideways(p.box(want), p.box(got))
			if float64(abs(off)) > c.Position && !p.clipped() && !c.isChip(p.box(got)) && !c.causeNear(p.box(got), 0) &&
				!slices.ContainsFunc(pushed, func(earlier int) bool { return float64(abs(off-earlier)) <= c.Position }) {
				pushed = append(pushed, off)
				c.report(rulePosition, p, "%d vp too far %s", abs(off), signed(off, "right", "left"))
			}
		}
		p.jumped = p.jumped || p.faulty
		placed.add(p, p.box(got))
	}
}

// isHeadless reports whether a shape's top may lie under something hidden, as
// that of a card does under its picture.
func (c *comparer) isHeadless(p *pair) bool {
	return p.clipped() && p.kind() != text && p.kind() != photo && !p.overlays && slices.ContainsFunc(sides[:], func(s side) bool {
		return p.kind() != box || c.scenes[s].hiddenShare(p.box(s).Inset(-2).Intersect(topSide.strip(p.box(s), -2))) > 0.25
	})
}

// An edge is the top or bottom of a placed element, or the top of the screen.
type edge struct {
	of      *pair
	y, dy   int // its place on the actual screen, and how much lower that is than expected
	leading float64
}

// edgesBefore returns the nearest edges above p, in its column and in any, and
// those of the elements that start beside it. The nearest one is first.
func edgesBefore(p *pair, placed *shelf[*pair]) (edges []edge) {
	r := p.box(got)
	var nearest, inColumn edge
	for reach := 64; ; reach *= 3 {
		edges = edges[:0]
		for q := range placed.near(r, reach) {
			b := q.box(got)
			top, bottom := q.lowering()
			e := edge{q, b.Max.Y, bottom, q.leading()}
			if beside := b.Max.Y > r.Min.Y+2; beside || q.clipped() {
				e.y, e.dy = b.Min.Y, top
				if beside && gapX(b, r) >= 0 && !q.faulty && r.Min.Y-b.Min.Y <= 2*iconSize {
					edges = append(edges, e)
				}
			}
			if e.y >= nearest.y {
				nearest = e
			}
			if e.y >= inColumn.y && gapX(b, r) < 0 {
				inColumn = e
			}
		}
		if nearest.y >= r.Min.Y-reach {
			break
		}
	}
	// What lies just above in the same column has the last word, so that a shift in
	// one card is not excused by the card beside it.
	if inColumn.of != nil && r.Min.Y-inColumn.y-max(p.start(want).Y-inColumn.dy, 0) <= 24 && !inColumn.of.faulty {
		return append([]edge{inColumn}, slices.DeleteFunc(append(edges, nearest), func(e edge) bool {
			return e.of == nil || !e.of.jumped && (gapY(e.of.box(got), r) < 0 || gapX(e.of.box(got), r) > 24)
		})...)
	}
	edges = append([]edge{nearest}, edges...)
	if inColumn.of != nil {
		edges = append(edges, inColumn)
	}
	return edges
}

// verticalFault returns how much too low p is and the edge that it is measured
// from, or 0 if any edge before it explains its place.
func (c *comparer) verticalFault(p *pair, placed *shelf[*pair]) (before edge, off int) {
	edges := edgesBefore(p, placed)
	top, bottom := p.lowering()
	if middle := (top + bottom) / 2; p.clipped() || p.kind() != text && p.kind() != box {
		bottom = top
	} else {
		bottom = middle // it may have grown about its middle
	}
	for _, e := range edges {
		slack := c.wrapSlack(p.box(got), true)
		if e.of != nil {
			slack = max(slack, c.wrapSlack(e.of.box(got), true))
		} else {
			slack += c.barSlack
		}
		if float64(abs(beyond(e.dy, top, bottom))) <= c.Position+p.leading()+e.leading+float64(slack) {
			return e, 0
		}
	}
	return edges[0], top - edges[0].dy
}

// isAnchored reports whether the block that starts with rest[0] keeps to the
// bottom or the middle of the screen, so that the gap above it takes up spare height.
func (c *comparer) isAnchored(rest []*pair, before edge) bool {
	const flexible = 40 // dp; a smaller gap is a margin
	first := rest[0]
	if crosses(c.starts, before.y, first.box(got).Min.Y) {
		return true
	}
	if c.stitched && c.scenes[got].nodeAround(first.box(got), func(n *node) bool { return n.Scrollable }) != nil {
		return false // a long page has no height to spare
	}
	for around := range c.anchors[got].near(first.box(got), 0) {
		if r := around.box(got); around != first && around.kind() == box && first.box(got).In(r) && 3*r.Dy() < 2*c.scenes[got].Max.Y {
			return false // what is on a card moves with the card
		}
	}
	gapAbove, grownAbove := first.box(got).Min.Y-before.y, first.start(want).Y-before.dy

	// The block ends at the next jump, or at the bottom of the screen.
	end := edge{y: first.box(got).Max.Y, dy: first.end(want).Y}
	next := edge{y: c.scenes[got].Max.Y, dy: c.spare(want).Y}
	for _, p := range rest[1:] {
		r := p.box(got)
		if r.Min.Y-end.y > flexible && float64(abs(p.start(want).Y-end.dy)) > c.Position+2 {
			next = edge{of: p, y: r.Min.Y, dy: p.start(want).Y}
			break
		}
		if r.Max.Y > end.y {
			end = edge{y: r.Max.Y, dy: p.end(want).Y}
		}
	}
	gapBelow, grownBelow := next.y-end.y, next.dy-end.dy
	tolerance := c.Position + 2 + float64(c.barSlack)

	pastList := before.of == nil || crosses(c.folds, before.y, first.box(got).Min.Y)
	if largest := max(gapAbove, gapAbove-grownAbove); largest < flexible && !pastList {
		return false
	}
	if next.of == nil && float64(abs(grownBelow)) <= tolerance && (gapBelow <= max(gapAbove, gapAbove-grownAbove) || pastList && before.of != nil) {
		return true
	}
	// Two flexible gaps share the spare height, equally or by their sizes.
	spare := grownAbove + grownBelow
	if min(gapAbove, gapBelow) < flexible || gapBelow > 4*gapAbove {
		return false
	}
	return float64(min(abs(grownAbove-spare/2), abs(grownAbove-spare*gapAbove/(gapAbove+gapBelow)))) <= tolerance
}

// crosses reports whether one of the rows lies between two heights.
func crosses(rows []int, top, bottom int) bool {
	return slices.ContainsFunc(rows, func(y int) bool { return top <= y+seam && y <= bottom+seam })
}

func (c *comparer) reportShift(p *pair, before edge, off int) {
	between := p.box(got)
	between.Min.Y, between.Max.Y = min(before.y, between.Min.Y), between.Min.Y+1
	if c.explains(between, off) {
		return
	}
	from := "the top of the page"
	if before.of != nil {
		from = c.name(want, before.of.of[want])
	}
	c.report(rulePosition, p, "%d vp too %s, measured from %s", abs(off), signed(off, "low", "high"), from)
	c.issues[len(c.issues)-1].shift = off
}
