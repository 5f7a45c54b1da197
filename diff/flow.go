package diff

import (
	"image"
	"slices"
)

// spare is how much wider and taller the other screen is than side s.
func (c *comparer) spare(s side) image.Point { return c.scenes[s.other()].Max.Sub(c.scenes[s].Max) }

// A drift is a vertical offset that a place may have on the other screen, taken
// from a paired edge that is some distance away.
type drift struct{ dy, distance int }

// drifts returns the offsets of the edges around r, likeliest first. Line
// heights, wrapping and anchoring move each part of a page by another amount,
// but neighbours move together.
func (c *comparer) drifts(s side, r rect) []drift {
	const around = 40
	height, spare := c.scenes[s].Max.Y, c.spare(s).Y
	var (
		all          []drift
		above, below bool
	)
	for reach := around; ; reach *= 3 {
		hadAbove, hadBelow := above, below
		for p := range c.anchors[s].near(r, reach) {
			b := p.box(s)
			isAbove, isBelow := b.Max.Y <= r.Min.Y, b.Min.Y >= r.Max.Y
			wanted := reach == around || isAbove && !hadAbove || isBelow && !hadBelow
			if !wanted || p.floats && !b.Overlaps(r) {
				continue
			}
			above, below = above || isAbove, below || isBelow
			aside := max(gapX(b, r), 0) / 8
			if p.floats && !covers(b, r) {
				aside += 2 * around
			}
			all = append(all, drift{p.start(s).Y, abs(beyond(b.Min.Y, r.Min.Y, r.Max.Y)) + aside})
			if !p.clipped() {
				all = append(all, drift{p.end(s).Y, abs(beyond(b.Max.Y, r.Min.Y, r.Max.Y)) + aside})
			}
		}
		if (above || reach > r.Min.Y) && (below || reach > height-r.Max.Y) {
			break
		}
	}
	if !above {
		all = append(all, drift{0, r.Min.Y})
	}
	if !below {
		// What scrolls does not keep to the bottom.
		scrolls := c.scenes[s].nodeAround(r, func(n *node) bool { return n.Scrollable }) != nil
		all = append(all, drift{spare, height - r.Max.Y + 2*around*count(scrolls)})
	}
	if middle := abs(center(r).Y - height/2); middle < height/4 && !slices.ContainsFunc(all, func(d drift) bool { return d.distance < around }) {
		all = append(all, drift{spare / 2, around + middle})
	}
	slices.SortStableFunc(all, func(a, b drift) int { return a.distance - b.distance })
	distinct := all[:0]
	for _, d := range all {
		if len(distinct) < 12 && !slices.ContainsFunc(distinct, func(e drift) bool { return e.dy == d.dy }) {
			distinct = append(distinct, d)
		}
	}
	return distinct
}

// project returns where r of side s most likely is on the other screen.
func (c *comparer) project(s side, r rect) rect {
	width, spare := c.scenes[s].Max.X, c.spare(s).X
	// What is near a side keeps its distance from it.
	follow := func(x int) int { return x + spare*min(max(4*x-width, 0), 2*width)/(2*width) }
	moved := r.Add(image.Pt(follow(center(r).X)-center(r).X, 0))
	if 2*r.Dx() > width {
		moved.Min.X, moved.Max.X = follow(r.Min.X), follow(r.Max.X)
	}
	return moved.Add(image.Pt(0, c.drifts(s, r)[0].dy))
}

// sideways is how much further right the actual box is than reflow explains. A
// box may keep to the left, the middle, the right or its share of the width,
// and is pushed along by text in its row that has another width.
func (c *comparer) sideways(expected, actual rect) int {
	width, spare := c.scenes[want].Max.X, c.spare(want).X
	off := width
	for _, x := range [][2]int{{expected.Min.X, actual.Min.X}, {center(expected).X, center(actual).X}, {expected.Max.X, actual.Max.X}} {
		dx := x[1] - x[0]
		share := func(lean int) int { return spare * min(max(x[0]+lean, 0), width) / width }
		off = nearer(off, beyond(dx, share(-width/4), share(width/4)))
		off = nearer(nearer(off, dx), nearer(dx-spare/2, dx-spare))
	}
	push := c.textPush(actual, false)
	return beyond(off, -push, push)
}

// textPush is how much the texts in the rows of r, an actual box, differ in
// width. It leaves out r's own text unless asked.
func (c *comparer) textPush(r rect, own bool) (push int) {
	for p := range c.anchors[got].near(r, 0) {
		if k := p.kind(); (k == text || k == masked) && (own || p.box(got) != r) {
			push += abs(p.growth().X)
		}
	}
	return push
}

// misfit is how unlikely it is that own, on side s, is the other screen's counterpart.
func (c *comparer) misfit(s side, own, counterpart rect, drifts []drift) int {
	var boxes [2]rect
	boxes[s], boxes[s.other()] = own, counterpart
	vertical := 1 << 30
	for _, d := range drifts {
		off := min(abs(counterpart.Min.Y-own.Min.Y-d.dy), abs(center(counterpart).Y-center(own).Y-d.dy))
		vertical = min(vertical, off+min((d.distance-drifts[0].distance)/8, 8))
	}
	sideways := abs(c.sideways(boxes[want], boxes[got]))
	// Whatever has moved a text has moved the box around it and the icon beside it.
	for p := range c.anchors[s].near(own, 0) {
		if label := p.box(s); sideways > 0 && p.kind() == text && gapX(label, own) < 24 {
			dx := center(counterpart).X - center(own).X
			sideways = min(sideways, abs(beyond(dx, p.start(s).X, p.end(s).X)))
		}
	}
	return vertical + sideways
}

// closest returns the free element that best fits own, within a limit of misfit.
// extra adds to the misfit of a candidate, or returns a negative number to refuse it.
func (c *comparer) closest(s side, own *element, among *shelf[*element], limit int, extra func(*element) int) (best *element) {
	drifts := c.drifts(s, own.box)
	low, high := drifts[0].dy, drifts[0].dy
	for _, d := range drifts {
		low, high = min(low, d.dy), max(high, d.dy)
	}
	rows := image.Rect(0, own.box.Min.Y+low, 1, own.box.Max.Y+high)
	least := 1 << 30
	for candidate := range among.near(rows, limit) {
		if candidate.taken {
			continue
		}
		misfit := c.misfit(s, own.box, candidate.box, drifts)
		if misfit > limit {
			continue
		}
		// Between equals, the one that has moved least wins.
		rank := func(misfit int) int { return 16*misfit + abs(candidate.box.Min.X-own.box.Min.X)/8 }
		if rank(misfit) >= least {
			continue
		}
		if more := extra(candidate); more >= 0 && rank(misfit+more) < least {
			best, least = candidate, rank(misfit+more)
		}
	}
	return best
}
