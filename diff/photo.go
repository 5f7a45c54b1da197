package diff

import (
	"image"
	"slices"
)

// findPhotos returns the image nodes that a picture fills from side to side.
func (s *scene) findPhotos() (photos []*element) {
	for _, n := range s.nodes {
		if r := n.box; n.isImage() && r.Dx() > iconSize && s.hiddenShare(r) < 0.9 && s.outlined(r.Inset(-1)) >= 3 {
			photos = append(photos, s.photoIn(r))
		}
	}
	sortByPlace(photos)
	return photos
}

// photoIn returns the part of r that is above the fold.
func (s *scene) photoIn(r rect) *element {
	e := &element{kind: photo, box: r, clipped: r.Max.Y >= s.Max.Y}
	for e.box.Dy() > 1 && s.hiddenShare(bottomSide.strip(e.box, 0)) == 1 {
		e.box.Max.Y, e.clipped = e.box.Max.Y-1, true
	}
	e.clipped = e.clipped || s.hiddenShare(bottomSide.strip(r, -2)) == 1 || s.hiddenShare(topSide.strip(r, -2).Intersect(s.rect)) == 1 && r.Min.Y > 1
	return e
}

// comparePhotos judges pictures as wholes, because another width crops or
// stretches them, and then hides them from the search for outlines.
func (c *comparer) comparePhotos() {
	photos := [2][]*element{c.scenes[want].findPhotos(), c.scenes[got].findPhotos()}
	for _, s := range []side{got, want} {
		others := shelve(photos[s.other()])
		for _, e := range photos[s] {
			if e.taken || c.scenes[s].hiddenShare(e.box) > 0.9 {
				continue
			}
			twin := c.closest(s, e, others, 32, func(o *element) int { return abs(o.box.Dy()-e.box.Dy()) / 8 })
			if twin == nil {
				twin = c.tracePhoto(s, e)
			}
			if twin != nil {
				c.checkPhoto(c.join(both(s, e, twin)))
			}
		}
	}
}

// tracePhoto looks in the other screen's pixels for a picture that has no node there.
func (c *comparer) tracePhoto(s side, e *element) *element {
	other, spare := c.scenes[s.other()], c.spare(s).X
	offsets := c.offsets(s, e.box)
	if i := slices.IndexFunc(offsets, func(offset image.Point) bool {
		return c.same(s, e.box.Inset(1), offset) && other.hiddenShare(e.box.Add(offset)) < 0.5 && other.outlined(e.box.Add(offset).Inset(-1)) == 4
	}); i >= 0 {
		return other.photoIn(other.snap(e.box.Add(offsets[i]), image.Pt(2, 2), e.clipped))
	}
	guess := c.project(s, e.box)
	found := other.snap(guess, image.Pt(abs(spare)*3/4+3, 8+abs(spare)*e.box.Dy()/c.scenes[s].Max.X), e.clipped)
	if found.Dx() <= iconSize/2 || found.Dy() < 1 || other.outlined(found.Inset(-1)) < 4 {
		return nil
	}
	return other.photoIn(found)
}

// snap moves each side of r, within reach, to where the colour changes most
// along its length.
func (g *grid) snap(r rect, reach image.Point, keepBottom bool) rect {
	for _, side := range []boxSide{topSide, bottomSide, leftSide, rightSide} {
		if side == bottomSide && keepBottom {
			continue
		}
		limit := abs(side.inward.X)*reach.X + abs(side.inward.Y)*reach.Y
		best, most := 0, 0
		for depth := -limit; depth <= min(limit, side.across(r)/2); depth++ {
			// The neighbour across a gutter has an edge too, but its plain side faces the other way.
			score := g.change(side.strip(r, depth-1), side.inward) + g.change(side.strip(r, depth-2), side.inward.Mul(3)) - g.roughness(side.strip(r, depth-2))
			if score = score * (4*limit - abs(depth)); score > most {
				best, most = depth, score
			}
		}
		side.move(&r, best)
	}
	return r
}

// change sums the steps from each cell of a strip to the cell at an offset. No
// one step counts for much, so a long faint edge beats a short strong one.
func (g *grid) change(strip rect, offset image.Point) (sum int) {
	for y := strip.Min.Y; y < strip.Max.Y; y++ {
		for x := strip.Min.X; x < strip.Max.X; x++ {
			sum += min(g.at(x, y).step(g.at(x+offset.X, y+offset.Y)), 48)
		}
	}
	return sum
}

// roughness is how much the colour varies along a strip.
func (g *grid) roughness(strip rect) int {
	return g.change(strip.Intersect(rect{strip.Min, strip.Max.Sub(strip.Size().Div(4))}), strip.Size().Div(4))
}

func (c *comparer) checkPhoto(p *pair) {
	expected, actual, grown := p.box(want), p.box(got), p.growth()
	alike := false
	if abs(grown.X) <= 1 && (abs(grown.Y) <= 1 || p.clipped()) {
		// Corners are judged on their own.
		shared := rect{Max: image.Pt(min(expected.Dx(), actual.Dx()), min(expected.Dy(), actual.Dy()))}
		corner := min(shared.Dx(), shared.Dy()) / 6
		core := shared.Add(actual.Min).Inset(max(corner, 2))
		_, _, alike = c.align(got, core, core.Add(p.start(got)))
	} else {
		alike = max(c.strayShare(p, want), c.strayShare(p, got)) < 0.06
	}
	if !alike && (p.clipped() || c.heightFits(p, grown.Y) && float64(abs(c.oversize(expected, actual))) <= c.Size) {
		c.report(ruleImage, p, "shows another picture")
	}
	for _, s := range sides {
		c.scenes[s].hide(p.box(s).Inset(-1))
	}
}

// strayShare is the part of a picture whose colour is nowhere near its place in
// the other one, which has been stretched or cropped to another size.
func (c *comparer) strayShare(p *pair, s side) float64 {
	own, other, r, o := c.scenes[s], c.scenes[s.other()], p.box(s), p.box(s.other())
	stretch := abs(r.Dx() - o.Dx())
	reach := 2 + stretch/2
	if p.clipped() {
		o.Max.Y = o.Min.Y + r.Dy()
	}
	near := func(colour cell, at image.Point) bool {
		for y := max(at.Y-reach, o.Min.Y); y <= at.Y+reach; y += 2 {
			for x := at.X - reach; x <= at.X+reach; x += 2 {
				if there := other.at(x, y); there == hidden || colour.gap(there) <= int(c.FillColor) {
					return true
				}
			}
		}
		return false
	}
	strays, total, inner := 0, 1, r.Inset(reach)
	for y := inner.Min.Y; y < inner.Max.Y; y += 4 {
		for x := inner.Min.X; x < inner.Max.X; x += 4 {
			if colour := own.at(x, y); colour != hidden && own.edge(x, y) < 2*faintest {
				total++
				if !near(colour, o.Min.Add(image.Pt((x-r.Min.X)*o.Dx()/r.Dx(), (y-r.Min.Y)*o.Dy()/r.Dy()))) {
					strays++
				}
			}
		}
	}
	return float64(strays) / float64(total)
}
