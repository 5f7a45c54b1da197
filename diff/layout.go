package diff

import (
	"slices"
)

// leading is how far a line's ink may move within its line from font to font, in dp.
func (p *pair) leading() float64 {
	if p.kind() != text {
		return 0
	}
	return 0.1 * p.of[want].ink.height
}

// rewrapped reports whether a text takes another number of lines.
func (p *pair) rewrapped() bool {
	return p.kind() == masked || p.kind() == text && p.of[want].ink.lines != p.of[got].ink.lines
}

// noteWraps records, for each text that wraps elsewhere, the rows that it
// stretches: its own, and those of whatever is laid out beside it.
func (c *comparer) noteWraps() {
	for _, p := range c.pairs {
		if !p.rewrapped() {
			continue
		}
		rows := p.box(got)
		for n := p.of[got].node; n != nil && n.parent != nil && 2*n.box.Dy() < c.scenes[got].Max.Y; n = n.parent {
			for _, sibling := range n.parent.kids {
				if gapY(sibling.box, n.box) < 0 && gapX(sibling.box, n.box) >= 0 {
					rows = rows.Union(sibling.box).Union(n.box)
				}
			}
		}
		c.wraps.add(abs(p.growth().Y), rows)
	}
}

// wrapSlack is how much wrapping may have moved or stretched r, an actual box.
func (c *comparer) wrapSlack(r rect) (slack int) {
	for grown := range c.wraps.near(r, 0) {
		slack += grown
	}
	return slack
}

// checkLayout judges each element's place by its neighbours above and beside
// it. So when a block has moved, only its first element is at fault.
func (c *comparer) checkLayout() {
	flow := slices.DeleteFunc(slices.Clone(c.pairs), func(p *pair) bool { return p.floats })
	slices.SortStableFunc(flow, func(a, b *pair) int { return byPlace(a.box(got), b.box(got)) })
	var (
		placed shelf[*pair]
		pushed []int // sideways shifts that are reported already
	)
	for i, p := range flow {
		if !p.faulty && p.kind() != masked {
			if before, off := c.verticalFault(p, &placed); off != 0 && !c.isAnchored(flow[i:], before) {
				c.reportShift(p, before, off, &placed)
			}
			off := c.sideways(p.box(want), p.box(got))
			if float64(abs(off)) > c.Position && !p.clipped() && !c.causeNear(p.box(got), 0) &&
				!slices.ContainsFunc(pushed, func(earlier int) bool { return float64(abs(off-earlier)) <= c.Position }) {
				pushed = append(pushed, off)
				c.report(rulePosition, p, "%d vp too far %s", abs(off), signed(off, "right", "left"))
			}
		}
		placed.add(p, p.box(got))
	}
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
			e := edge{q, b.Max.Y, q.end(want).Y, q.leading()}
			if beside := b.Max.Y > r.Min.Y+2; beside || q.clipped() {
				e.y, e.dy = b.Min.Y, q.start(want).Y
				if beside && gapX(b, r) >= 0 && !q.faulty {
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
	top, bottom := p.start(want).Y, p.start(want).Y
	if !p.clipped() && (p.kind() == text || p.kind() == box && abs(p.growth().Y) > 1) {
		bottom = top + p.growth().Y/2
	}
	for _, e := range edges {
		slack := c.wrapSlack(p.box(got))
		if e.of != nil {
			slack = max(slack, c.wrapSlack(e.of.box(got)))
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

	pastList := before.of == nil || c.listEndsBetween(before.y, first.box(got).Min.Y)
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

// listEndsBetween reports whether a fold lies between two heights of the actual screen.
func (c *comparer) listEndsBetween(top, bottom int) bool {
	return slices.ContainsFunc(c.folds, func(y int) bool { return top <= y+seam && y <= bottom+seam })
}

func (c *comparer) reportShift(p *pair, before edge, off int, placed *shelf[*pair]) {
	between := p.box(got)
	between.Min.Y, between.Max.Y = min(before.y, between.Min.Y), between.Min.Y+1
	for q := range placed.near(p.box(got), 2*abs(off)) {
		if q.kind() == text && p.kind() == text && q.box(want).Min.Y > p.box(want).Max.Y && gapX(q.box(got), p.box(got)) < 0 && !q.faulty {
			c.retract(rulePosition, q.box(got).Union(p.box(got)))
			c.fault(p, ruleOrder, "comes after %s, expected before it", quote(q.of[got].text))
			return
		}
	}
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
