package diff

import "image"

// A probe compares an area of one grid with the other grid, cell by cell.
type probe struct {
	from, to *grid
	noise    int // levels by which two plain colours may differ
	shade    int // further levels of brightness, for a shadow
}

func (c *comparer) probe(s side) probe {
	// The tolerance is for one RGB channel, which moves further than brightness or hue.
	return probe{from: c.scenes[s].grid, to: c.scenes[s.other()].grid, noise: max(round(c.FillColor*0.75), 2)}
}

// faintest is the weakest edge that counts as drawn.
const faintest = 7

// misses counts the cells of r that are not found at an offset, and stops past limit.
func (p probe) misses(r rect, offset image.Point, limit int) (count int) {
	r = r.Intersect(p.from.rect)
	inside := r.Add(offset).In(p.to.rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		var there []cell
		if inside {
			there = p.to.row(r.Add(offset), y+offset.Y)
		}
		for i, c := range p.from.row(r, y) {
			if c == hidden || inside && (c == there[i] || c.gap(there[i]) <= p.noise) {
				continue
			}
			if !p.found(c, r.Min.X+i, y, offset) {
				if count++; count > limit {
					return count
				}
			}
		}
	}
	return count
}

// found reports whether a cell's colour lies among those within one dp of its
// place on the other screen. Antialiasing, JPEG ringing and shadows all cling to
// edges, so the allowance grows where both screens have one.
func (p probe) found(c cell, x, y int, offset image.Point) bool {
	there, ok := p.to.spread(x+offset.X, y+offset.Y)
	if !ok {
		return true
	}
	luma, hue := there.excess(c)
	if max(luma, hue) <= p.noise {
		return true
	}
	here, _ := p.from.spread(x, y)
	shared := min(here.width(), there.width())
	allowed := shared / 2
	if 3*p.from.ridge(x, y) >= here.width() {
		allowed = shared // a thin line that fills one cell here may half fill two there
	}
	return luma <= p.noise+max(allowed, p.shade) && hue <= 2*p.noise+max(here.hueWidth()/2, there.hueWidth()/2, min(here.hueWidth(), there.hueWidth()), shared/8)
}

// A spread is the range of each channel around a cell.
type spread struct{ low, high [3]int }

// spread reports false if any cell around x, y is hidden.
func (g *grid) spread(x, y int) (s spread, shown bool) {
	s.low, shown = [3]int{255, 255, 255}, true
	for dy := -1; dy <= 1; dy++ {
		for dx := -1; dx <= 1; dx++ {
			c := g.at(x+dx, y+dy)
			if c == hidden {
				shown = false
				continue
			}
			s.low = [3]int{min(s.low[0], c.luma()), min(s.low[1], c.blue()), min(s.low[2], c.red())}
			s.high = [3]int{max(s.high[0], c.luma()), max(s.high[1], c.blue()), max(s.high[2], c.red())}
		}
	}
	return s, shown
}

func (s spread) width() int    { return s.high[0] - s.low[0] }
func (s spread) hueWidth() int { return max(s.high[1]-s.low[1], s.high[2]-s.low[2]) }

func (s spread) excess(c cell) (luma, hue int) {
	out := func(v, channel int) int { return max(s.low[channel]-v, v-s.high[channel], 0) }
	return out(c.luma(), 0), max(out(c.blue(), 1), out(c.red(), 2))
}

// same reports whether r of side s and the area at an offset show one drawing.
func (c *comparer) same(s side, r rect, offset image.Point) bool {
	limit := 2 + area(r)/400
	return c.probe(s).misses(r, offset, limit) <= limit && c.probe(s.other()).misses(r.Add(offset), offset.Mul(-1), limit) <= limit
}

// align finds the offset at which two boxes, of side s and of the other, show
// one drawing. They may have been cut from it differently.
func (c *comparer) align(s side, own, counterpart rect) (whole rect, offset image.Point, ok bool) {
	start, end := counterpart.Min.Sub(own.Min), counterpart.Max.Sub(own.Max)
	middle := start.Add(end).Div(2)
	tried := map[image.Point]bool{}
	for _, offset := range []image.Point{
		middle, start, end, {start.X, end.Y}, {end.X, start.Y},
		middle.Add(image.Pt(1, 0)), middle.Add(image.Pt(-1, 0)), middle.Add(image.Pt(0, 1)), middle.Add(image.Pt(0, -1)),
	} {
		whole = own.Union(counterpart.Sub(offset))
		if !tried[offset] && c.same(s, whole.Inset(-1), offset) {
			return whole, offset, true
		}
		tried[offset] = true
	}
	return whole, offset, false
}
