package diff

import (
	"image"
	"slices"
)

// compareShapes pairs and judges icons, dividers and boxes. What it cannot pair
// with confidence stays in the grids for compareRest.
func (c *comparer) compareShapes() {
	var shapes [2][]*element
	onBoth(func(s side) { shapes[s] = c.scenes[s].findShapes() })
	expected := shelve(shapes[want])
	// Sure pairs go first, so that a stray icon cannot take another's twin.
	for _, limit := range []int{6, 32} {
		for _, e := range shapes[got] {
			if !e.taken {
				c.pairShape(e, expected, limit)
			}
		}
	}
	var strays [2][]*element
	for _, s := range sides {
		strays[s] = slices.DeleteFunc(slices.Clone(shapes[s]), func(e *element) bool { return e.taken || !c.isStray(s, e) })
	}
	for _, s := range []side{got, want} {
		others := shelve(shapes[s.other()])
		for _, e := range strays[s] {
			if e.taken {
				continue
			}
			if twin := c.closest(s, e, others, 10, only(func(o *element) bool { return o.kind == e.kind && isSmall(o.box) == isSmall(e.box) })); twin != nil {
				c.reportChanged(c.join(both(s, e, twin)))
			} else {
				c.reportLone(s, e)
			}
		}
	}
}

func (c *comparer) pairShape(e *element, expected *shelf[*element], limit int) {
	twin := c.closest(got, e, expected, limit, func(o *element) int {
		dw, dh := abs(c.oversize(o.box, e.box)), abs(o.box.Dy()-e.box.Dy())
		switch {
		case e.kind == line && o.kind == line:
			if (e.box.Dx() > e.box.Dy()) == (o.box.Dx() > o.box.Dy()) && 3*dw < e.box.Dx()+6 && 3*dh < e.box.Dy()+12 {
				return dw / 4
			}
		case e.kind == box && o.kind == box:
			if label := c.textPairIn(got, e.box); label != nil && e.box.Dy() <= iconSize && !label.box(want).Overlaps(o.box) {
				return -1
			}
			if 2*dw < max(e.box.Dx(), o.box.Dx()) && (2*dh < max(e.box.Dy(), o.box.Dy()) || e.clipped || o.clipped) {
				return (dw + dh) / 4
			}
		case abs(o.box.Dx()-e.box.Dx()) <= 12 && dh <= 12:
			if _, _, ok := c.align(got, e.box, o.box); ok {
				return 0
			}
			if c.areSwitches(o.box, e.box) {
				return 4
			}
		}
		return -1
	})
	if twin == nil {
		return
	}
	p := both(got, e, twin)
	switch {
	case e.kind == line && twin.kind == line:
		c.checkLine(c.join(p))
	case e.kind == box && twin.kind == box:
		c.join(p) // judged once all that it holds is paired
	default:
		c.checkMark(p)
	}
}

func (c *comparer) checkMark(p *pair) {
	p.of[want].kind, p.of[got].kind = mark, mark
	whole, offset, ok := c.align(got, p.box(got), p.box(want))
	if ok {
		p.of[got].box, p.of[want].box = whole, whole.Add(offset)
	}
	c.join(p)
	switch {
	case c.areSwitches(p.box(want), p.box(got)):
		c.checkSwitch(p)
	case !isSmall(whole):
		return
	default:
		if a, b := c.scenes[want].inkIn(p.box(want)), c.scenes[got].inkIn(p.box(got)); a != nil && b != nil {
			if !c.areBlurredAlike(a, b, 0.15) {
				c.checkInkColor(p, a, b)
			}
		}
	}
	c.erase(p)
}

// areBlurredAlike reports whether two inks are too thin to show their true
// colour, and have one hue and, within a share, one mass.
func (c *comparer) areBlurredAlike(a, b *ink, share float64) bool {
	thinnest := min(a.stroke*c.scenes[want].density, b.stroke*c.scenes[got].density)
	return thinnest < 2.5 && abs(a.mass-b.mass) < share*a.mass && cellOf(a.color).hueGap(cellOf(b.color)) < 8
}

func (c *comparer) erase(p *pair) {
	for _, s := range sides {
		c.scenes[s].erase(p.box(s).Inset(-2))
	}
}

func (c *comparer) checkLine(p *pair) {
	if p.clipped() {
		return
	}
	if grown := p.growth(); float64(abs(c.oversize(p.box(want), p.box(got)))) > c.Size+2 || p.box(got).Dx() <= 4 && !c.heightFits(p, grown.Y) {
		c.fault(p, ruleSize, "%d vp long, expected %d", max(p.box(got).Dx(), p.box(got).Dy()), max(p.box(want).Dx(), p.box(want).Dy()))
		return
	}
	// The border between two surfaces, or its shadow, is left to compareRest.
	var inks [2]*ink
	for _, s := range sides {
		middle := center(p.box(s))
		inks[s] = c.scenes[s].inkIn(p.box(s).Intersect(rect{Min: middle, Max: middle}.Inset(-10)))
	}
	a, b := inks[want], inks[got]
	if a == nil || b == nil || p.box(got).Dx() <= 4 || a.isShadow() || b.isShadow() {
		return
	}
	switch {
	case c.areBlurredAlike(a, b, 0.33):
	case abs(a.height-b.height) > 0.9:
		c.report(ruleSize, p, "%.1f vp thick, expected %.1f", b.height, a.height)
	default:
		c.checkInkColor(p, a, b)
	}
	c.erase(p)
}

// isStray reports whether an unpaired icon or divider is surely not on the other
// screen. It may be there all the same, as part of a larger outline.
func (c *comparer) isStray(s side, e *element) bool {
	own, other := c.scenes[s], c.scenes[s.other()]
	if e.clipped || e.kind == box || own.plain(e.box.Inset(-1), faintest) || other.hiddenShare(c.project(s, e.box).Inset(-2)) > 0.25 {
		return false
	}
	sample := e.box
	switch {
	case e.kind == line && e.box.Dx() > e.box.Dy():
		sample.Min.X, sample.Max.X = center(e.box).X-12, center(e.box).X+12
	case !isSmall(e.box):
		return false
	}
	probe, limit := c.probe(s), 2+area(sample)/200
	return !slices.ContainsFunc(c.offsets(s, sample), func(offset image.Point) bool {
		return probe.misses(sample.Inset(-1), offset, limit) <= limit && other.hiddenShare(sample.Add(offset)) < 0.5
	})
}

// reportChanged says how two drawings in one place differ.
func (c *comparer) reportChanged(p *pair) {
	defer c.erase(p)
	a, b := c.scenes[want].inkIn(p.box(want)), c.scenes[got].inkIn(p.box(got))
	switch grown := p.growth(); {
	case p.kind() == line:
		c.reportSize(p)
	case a == nil || b == nil || c.likeness(p) < 0.75:
		c.fault(p, ruleIcon, "is another drawing")
	case max(abs(grown.X), abs(grown.Y)) > 1:
		c.reportSize(p)
	case c.inksDiffer(a, b):
		c.checkInkColor(p, a, b)
	case float64(a.paper.distance(b.paper)) > c.FillColor && c.likeness(p) > 0.85:
		// The surface behind it is at fault, which compareRest reports.
	default:
		c.fault(p, ruleIcon, "is another drawing")
	}
}
