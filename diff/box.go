package diff

import (
	"image"
	"math"
	"slices"
)

// oversize is how much wider the actual box is than reflow explains. A box may
// keep its width, take a share of the spare width, or hug its text.
func (c *comparer) oversize(expected, actual rect) int {
	grown, spare, width := actual.Dx()-expected.Dx(), c.spare(want).X, c.scenes[want].Max.X
	off := grown
	if expected.Dx() > iconSize {
		off = nearer(off, beyond(grown, spare*max(expected.Dx()-width/10, 0)/width, spare))
	}
	push := c.textPush(actual, true)
	return beyond(off, -push, push)
}

// heightFits reports whether a pair may have grown by so much: its texts have
// other line heights or wrap elsewhere, it keeps its proportions, or it fills
// the screen.
func (c *comparer) heightFits(p *pair, grown int) bool {
	expected, allowed := p.box(want), c.Size+float64(c.wrapSlack(p.box(got), false))
	for inner := range c.anchors[got].near(p.box(got), 0) {
		if inner.kind() == text && inner.box(got).In(p.box(got)) {
			allowed += inner.lineHeightGap()
		}
	}
	fits := func(due int) bool { return float64(abs(grown-due)) <= allowed }
	stretched := c.spare(want).X != 0 && (p.kind() == photo || expected.Dy() > 64) && c.oversize(expected, p.box(got)) == 0
	return fits(0) || stretched && fits(p.growth().X*expected.Dy()/expected.Dx()) ||
		4*expected.Dy() > c.scenes[want].Max.Y && (fits(c.spare(want).Y) || fits(c.spare(want).Y*expected.Dy()/c.scenes[want].Max.Y))
}

// lineHeightGap is how much a text's lines may differ in height between the two
// fonts. Nodes that hug their text tell exactly.
func (p *pair) lineHeightGap() float64 {
	a, b := p.of[want], p.of[got]
	hugs := func(e *element) bool {
		return e.node != nil && float64(e.node.box.Dy()) < 2.1*e.ink.height*float64(e.ink.lines)
	}
	if hugs(a) && hugs(b) && !p.rewrapped() {
		return float64(abs(a.node.box.Dy() - b.node.box.Dy()))
	}
	return 0.15 * a.ink.height * float64(b.ink.lines)
}

func (c *comparer) reportSize(p *pair) {
	c.fault(p, ruleSize, "%d×%d vp, expected %d×%d", p.box(got).Dx(), p.box(got).Dy(), p.box(want).Dx(), p.box(want).Dy())
}

func (c *comparer) sizeFits(p *pair) bool {
	return float64(abs(c.oversize(p.box(want), p.box(got)))) <= c.Size && c.heightFits(p, p.growth().Y)
}

// holdsMany reports whether a box is a card or panel, and not a button or a picture.
func (c *comparer) holdsMany(p *pair) bool {
	held := 0
	for inner := range c.anchors[got].near(p.box(got), 0) {
		held += count(inner != p && inner.box(got).In(p.box(got)))
	}
	return held > 1
}

// checkBoxes judges the size, corners and border of either the boxes that hold
// many things or the others, smallest first: a box that holds a fault has the
// wrong size for that reason.
func (c *comparer) checkBoxes(cards bool) {
	boxes := slices.DeleteFunc(slices.Clone(c.pairs), func(p *pair) bool {
		return p.kind() != box && p.kind() != photo || p.faulty || c.holdsMany(p) != cards
	})
	slices.SortStableFunc(boxes, func(a, b *pair) int { return area(a.box(got)) - area(b.box(got)) })
	for _, p := range boxes {
		if !p.clipped() && !c.sizeFits(p) {
			if p.faulty = c.causeNear(p.box(got), 0); !p.faulty {
				c.reportSize(p)
			}
			continue
		}
		c.checkCorners(p)
		if p.kind() == box {
			c.checkFill(p)
			c.checkBorder(p)
		}
	}
}

// checkCorners needs two corners to agree, since a neighbour or a picture's own
// content may spoil one.
func (c *comparer) checkCorners(p *pair) {
	var wrong [][2]float64
	for _, inward := range []image.Point{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
		if inward.Y < 0 && p.clipped() {
			break
		}
		a, okA := c.scenes[want].radius(p.box(want), inward, p.overlays)
		b, okB := c.scenes[got].radius(p.box(got), inward, p.overlays)
		// A pill's radius follows its height.
		allowed := c.Radius + float64(abs(min(p.box(got).Dx(), p.box(got).Dy())-min(p.box(want).Dx(), p.box(want).Dy())))/2
		if okA && okB && abs(a-b) > allowed && (len(wrong) == 0 || (b > a) == (wrong[0][got] > wrong[0][want])) {
			wrong = append(wrong, [2]float64{a, b})
		}
	}
	if len(wrong) >= 2 {
		c.report(ruleRadius, p, "corner radius about %.0f vp, expected %.0f", wrong[0][got], wrong[0][want])
	}
}

// radius measures one corner of a box. A round corner of radius r meets the
// diagonal r(1-1/√2) inside the two sides.
func (s *scene) radius(r rect, inward image.Point, overlays bool) (float64, bool) {
	pixels := s.toPixels(r)
	short := min(pixels.Dx(), pixels.Dy())
	if short < 2 {
		return 0, false
	}
	corner := pixels.Min
	if inward.X < 0 {
		corner.X = pixels.Max.X - 1
	}
	if inward.Y < 0 {
		corner.Y = pixels.Max.Y - 1
	}
	const perStep = 1 / (1 - math.Sqrt2/2)
	if overlays {
		// Anything may lie outside, so walk out from the fill.
		at := func(depth int) rgb { return s.pixel(corner.X+depth*inward.X, corner.Y+depth*inward.Y) }
		depth := min(short/6, s.px(12))
		for fill := at(depth); depth > 0 && at(depth-1).contrast(fill) < 16; depth-- {
		}
		return float64(depth) * perStep / s.density, true
	}
	// The sides are found again at full resolution, where the corner has ended.
	left, sharpX := s.boundary(corner.Add(image.Pt(0, inward.Y*short/2)), image.Pt(inward.X, 0), s.px(4), 255)
	top, sharpY := s.boundary(corner.Add(image.Pt(inward.X*short/2, 0)), image.Pt(0, inward.Y), s.px(4), 255)
	depth, sharp := s.boundary(corner.Add(image.Pt(inward.X*left, inward.Y*top)), inward, short/6+s.px(2), min(sharpX, sharpY))
	return max(float64(depth), 0) * perStep / s.density, min(sharp, sharpX, sharpY) >= 10
}

// boundary walks in from just outside a box, and returns how many steps past
// start the first sharp change of colour is, and how sharp. A change counts
// from half of the sharpest, or of the expected one; a shadow is below that.
func (s *scene) boundary(start, step image.Point, length, expected int) (steps, sharpness int) {
	before := s.px(2)
	first := start.Sub(step.Mul(before + 1))
	inner := s.view.Inset(s.px(1))
	if step.X*step.Y == 0 && !first.In(s.view) {
		return 0, 255 // the side lies on the screen's own
	}
	colour := func(i int) rgb {
		at := first.Add(step.Mul(i))
		return s.pixel(max(min(at.X, inner.Max.X-1), inner.Min.X), max(min(at.Y, inner.Max.Y-1), inner.Min.Y))
	}
	changes := make([]int, before+length)
	for i := range changes {
		changes[i] = colour(i).contrast(colour(i + 2))
	}
	enough := min(slices.Max(changes), expected, 80) / 2
	at := slices.IndexFunc(changes, func(change int) bool { return change >= enough })
	for at+1 < len(changes) && changes[at+1] > changes[at] {
		at++
	}
	return at + 1 - before, changes[at]
}

// checkFill is for small boxes, of which compareRest sees little but edges.
func (c *comparer) checkFill(p *pair) {
	var fills [2]rgb
	for _, s := range sides {
		var share float64
		if fills[s], share = c.scenes[s].paper(c.scenes[s].toPixels(p.box(s).Inset(2))); share < 0.4 || p.box(s).Dy() > 64 {
			return
		}
	}
	// JPEG keeps the brightness of a small area, but not its hue.
	if float64(abs(fills[want].luma()-fills[got].luma())) > c.FillColor || float64(fills[want].distance(fills[got])) > c.InkColor+c.FillColor {
		c.report(ruleFillColor, p, "fill %s, expected %s", fills[got], fills[want])
	}
}

// checkBorder compares the line around a box that has no fill of its own.
func (c *comparer) checkBorder(p *pair) {
	var inks [2]*ink
	for _, s := range sides {
		r := p.box(s)
		inks[s] = c.scenes[s].inkIn(image.Rect(center(r).X-3, r.Min.Y-1, center(r).X+3, r.Min.Y+3))
	}
	// A faint ink is a shadow.
	a, b := inks[want], inks[got]
	if a == nil || b == nil || a.stroke > 3 || b.stroke > 3 {
		return
	}
	if c.inksDiffer(a, b) {
		c.report(ruleInkColor, p, "border %s, expected %s", b.color, a.color)
	}
}
