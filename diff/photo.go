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

// photoIn returns the part of r that its list shows.
func (s *scene) photoIn(r rect) *element {
	e := &element{kind: photo, box: r.Intersect(s.rect)}
	e.clipped = e.box.Max.Y == s.Max.Y
	if list := s.nodeAround(rect{Min: r.Min, Max: r.Min.Add(image.Pt(8, 2))}, func(n *node) bool { return n.Scrollable }); list != nil {
		e.box = r.Intersect(list.box)
		e.clipped = e.box.Max.Y >= list.box.Max.Y-1
		if list.scrollsSideways() {
			e.clipped = e.box.Max.X >= list.box.Max.X-1
		}
	}
	return e
}

// pairPhotos pairs pictures as wholes, because another width crops or stretches them.
func (c *comparer) pairPhotos() {
	photos := [2][]*element{c.scenes[want].findPhotos(), c.scenes[got].findPhotos()}
	for _, s := range []side{got, want} {
		others := shelve(photos[s.other()])
		for _, e := range photos[s] {
			if e.taken || c.hasPhotoAt(s, e.box) {
				continue
			}
			twin := c.closest(s, e, others, 32, func(o *element) int {
				if e.clipped || o.clipped {
					return 0
				}
				return abs(o.box.Dy()-e.box.Dy()) / 8
			})
			if twin == nil {
				twin = c.tracePhoto(s, e)
			}
			if twin != nil && !c.hasPhotoAt(s.other(), twin.box) {
				c.join(both(s, e, twin))
			}
		}
	}
}

func (c *comparer) hasPhotoAt(s side, r rect) bool {
	for p := range c.anchors[s].near(r, 0) {
		if p.kind() == photo && covers(p.box(s), r) && covers(r, p.box(s)) {
			return true
		}
	}
	return false
}

// tracePhoto looks in the other screen's pixels for a picture that has no node there.
func (c *comparer) tracePhoto(s side, e *element) *element {
	own, other, spare := c.scenes[s], c.scenes[s.other()], c.spare(s).X
	trace := func(guess rect, reach image.Point) *element {
		twin := other.photoIn(guess)
		for _, side := range []boxSide{topSide, bottomSide, leftSide, rightSide} {
			switch {
			case twin.box.Empty():
				return nil
			case side.at(e.box) == side.at(own.rect) && !e.clipped:
				*side.of(&twin.box) = side.at(other.rect)
			case side != bottomSide || !e.clipped && !twin.clipped:
				other.snap(&twin.box, side, abs(side.inward.X)*reach.X+abs(side.inward.Y)*reach.Y)
			}
		}
		if needed := 4 - count(e.clipped || twin.clipped); twin.box.Dx() <= iconSize/2 || other.outlined(twin.box.Inset(-1)) < needed {
			return nil
		}
		return twin
	}
	offsets := c.offsets(s, e.box)
	core := e.box.Inset(min(e.box.Dx(), e.box.Dy()) / 6)
	if i := slices.IndexFunc(offsets, func(offset image.Point) bool { return c.same(s, core, offset) }); i >= 0 && spare == 0 {
		return trace(e.box.Add(offsets[i]), image.Pt(3, 3))
	} else if i >= 0 {
		return trace(e.box.Add(offsets[i]), image.Pt(abs(spare)*e.box.Dx()/own.Max.X+3, 3))
	}
	guess := c.project(s, topSide.strip(e.box, 0))
	guess.Max.Y = guess.Min.Y + e.box.Dy()
	return trace(guess, image.Pt(abs(spare)*3/4+3, 8+abs(spare)*e.box.Dy()/own.Max.X))
}

// snap moves one side of r, within reach, to where the colour changes most
// along its length.
func (g *grid) snap(r *rect, side boxSide, reach int) {
	best, most := 0, 0
	for depth := -reach; depth <= min(reach, side.across(*r)/2); depth++ {
		// The neighbour across a gutter has an edge too, but its plain side faces the other way.
		outside := side.strip(*r, depth-2)
		score := g.change(side.strip(*r, depth-1), side.inward) + g.change(outside, side.inward.Mul(3)) - 3*g.roughness(outside) + g.roughness(side.strip(*r, depth+1))
		if score *= 4*reach - abs(depth); score > most {
			best, most = depth, score
		}
	}
	side.move(r, best)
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
	quarter := strip.Size().Div(4)
	return g.change(rect{Min: strip.Min, Max: strip.Max.Sub(quarter)}, quarter)
}

// checkPhotos judges each picture, and then hides it from the search for outlines.
func (c *comparer) checkPhotos() {
	photos := slices.DeleteFunc(slices.Clone(c.pairs), func(p *pair) bool { return p.kind() != photo })
	for _, p := range photos {
		if !c.showOnePicture(p) && (p.clipped() || c.sizeFits(p)) {
			c.report(ruleImage, p, "shows another picture")
		}
	}
	for _, p := range photos {
		for _, s := range sides {
			c.scenes[s].hide(p.box(s).Inset(-1))
		}
	}
}

func (c *comparer) showOnePicture(p *pair) bool {
	expected, actual, grown := p.box(want), p.box(got), p.growth()
	shared := rect{Max: image.Pt(min(expected.Dx(), actual.Dx()), min(expected.Dy(), actual.Dy()))}
	// Corners are judged on their own.
	core := shared.Add(actual.Min).Inset(max(min(shared.Dx(), shared.Dy())/6, 2))
	if _, _, ok := c.align(got, core, core.Add(p.start(got))); ok {
		return true
	}
	return (abs(grown.X) > 1 || abs(grown.Y) > 1 && !p.clipped()) && max(c.strayShare(p, want), c.strayShare(p, got)) < 0.06
}

// strayShare is the part of a picture whose colour is nowhere near its place in
// the other one, which has been stretched or cropped to another size.
func (c *comparer) strayShare(p *pair, s side) float64 {
	own, other, r, o := c.scenes[s], c.scenes[s.other()], p.box(s), p.box(s.other())
	reach := 2 + abs(r.Dx()-o.Dx())/2
	if p.clipped() {
		r.Max.Y = r.Min.Y + min(r.Dy(), o.Dy())
		o.Max.Y = o.Min.Y + r.Dy()
		reach = 2 + abs(r.Dx()-o.Dx())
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
