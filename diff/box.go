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
	expected, allowed := p.box(want), c.Size+float64(c.wrapSlack(p.box(got)))
	for inner := range c.anchors[got].near(p.box(got), 0) {
		if inner.kind() == text && inner.box(got).In(p.box(got)) {
			allowed += inner.leading() * float64(inner.of[got].ink.lines)
		}
	}
	fits := func(due int) bool { return float64(abs(grown-due)) <= allowed }
	stretched := c.spare(want).X != 0 && c.oversize(expected, p.box(got)) == 0
	return fits(0) || stretched && fits(p.growth().X*expected.Dy()/expected.Dx()) ||
		4*expected.Dy() > c.scenes[want].Max.Y && (fits(c.spare(want).Y) || fits(c.spare(want).Y*expected.Dy()/c.scenes[want].Max.Y))
}

func (c *comparer) reportSize(p *pair) {
	c.fault(p, ruleSize, "%d×%d vp, expected %d×%d", p.box(got).Dx(), p.box(got).Dy(), p.box(want).Dx(), p.box(want).Dy())
}

// checkBoxes judges the size, corners and border of every box, smallest first:
// a box that holds a fault has the wrong size for that reason.
func (c *comparer) checkBoxes() {
	boxes := slices.DeleteFunc(slices.Clone(c.pairs), func(p *pair) bool { return p.kind() != box && p.kind() != photo || p.faulty })
	slices.SortStableFunc(boxes, func(a, b *pair) int { return area(a.box(got)) - area(b.box(got)) })
	for _, p := range boxes {
		if !p.clipped() && (float64(abs(c.oversize(p.box(want), p.box(got)))) > c.Size || !c.heightFits(p, p.growth().Y)) {
			if p.faulty = c.causeNear(p.box(got), 0); !p.faulty {
				c.reportSize(p)
			}
			continue
		}
		c.checkCorners(p)
		if p.kind() == box {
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
		a, okA := c.scenes[want].radius(p.box(want), inward)
		b, okB := c.scenes[got].radius(p.box(got), inward)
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
func (s *scene) radius(r rect, inward image.Point) (float64, bool) {
	pixels := s.toPixels(r)
	short := min(pixels.Dx(), pixels.Dy())
	corner := pixels.Min
	if inward.X < 0 {
		corner.X = pixels.Max.X - 1
	}
	if inward.Y < 0 {
		corner.Y = pixels.Max.Y - 1
	}
	// The sides are found again at full resolution, where the corner has ended.
	left, okX := s.boundary(corner.Add(image.Pt(0, inward.Y*short/2)), image.Pt(inward.X, 0), s.px(4))
	top, okY := s.boundary(corner.Add(image.Pt(inward.X*short/2, 0)), image.Pt(0, inward.Y), s.px(4))
	depth, ok := s.boundary(corner.Add(image.Pt(inward.X*left, inward.Y*top)), inward, short/6+s.px(2))
	return max(float64(depth), 0) / (1 - math.Sqrt2/2) / s.density, ok && okX && okY
}

// boundary walks in from just outside a box, and returns how many steps past
// start the first sharp change of colour is. A shadow is not sharp.
func (s *scene) boundary(start, step image.Point, length int) (steps int, ok bool) {
	before := s.px(2)
	first, last := start.Sub(step.Mul(before+1)), start.Add(step.Mul(length+1))
	if !first.In(s.view) || !last.In(s.view) {
		return 0, false
	}
	changes := make([]int, before+length)
	for i := range changes {
		a, b := first.Add(step.Mul(i)), first.Add(step.Mul(i+2))
		changes[i] = s.pixel(a.X, a.Y).contrast(s.pixel(b.X, b.Y))
	}
	sharpest := slices.Max(changes)
	at := slices.IndexFunc(changes, func(change int) bool { return change >= min(sharpest/2, 40) })
	for at+1 < len(changes) && changes[at+1] > changes[at] {
		at++
	}
	return at + 1 - before, sharpest >= 12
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
