package diff

import (
	"image"
	"slices"
)

// foldLists hides what a list shows on one screen only, because that screen has
// more room. How much that is follows from the screens' sizes and from where
// the last shared row lies, never from the list's own bounds, so a list that is
// too short excuses nothing.
func (c *comparer) foldLists() {
	var folds []func()
	for _, s := range sides {
		for _, n := range c.scenes[s].nodes {
			if n.Scrollable && c.scenes[s].hiddenShare(n.box) < 0.9 {
				folds = append(folds, c.fold(s, n))
			}
		}
	}
	for _, hide := range folds {
		hide()
	}
}

// seam is the strip, in dp, along a list's end where cut rows meet what lies beyond.
const seam = 3

func (c *comparer) fold(s side, list *node) (hide func()) {
	end, spare := bottomSide, c.spare(s)
	if list.scrollsSideways() {
		end = rightSide
	}
	var last *pair
	for p := range c.anchors[s].near(list.box, 0) {
		if !p.floats && p.box(s).In(list.box) && (last == nil || end.at(p.box(s)) > end.at(last.box(s))) {
			last = p
		}
	}
	moved := image.Pt(0, c.drifts(s, topSide.strip(list.box, 0))[0].dy)
	if last != nil {
		moved = last.end(s)
	}

	there := list.box.Add(image.Pt(0, moved.Y))
	there.Max.X += spare.X
	surplus := moved.X - spare.X // how much more this side shows
	if end == bottomSide {
		// A list with more of the page below it may have a fixed height.
		grows := spare.Y
		if below := c.drifts(s, bottomSide.strip(list.box, -8)); c.scenes[s].Max.Y-list.box.Max.Y > 120 && !slices.ContainsFunc(below, func(d drift) bool { return abs(d.dy-grows) <= seam }) {
			grows = moved.Y
		}
		there.Max.Y, surplus = list.box.Max.Y+grows, moved.Y-grows
		c.folds = append(c.folds, [2]int{there.Max.Y, list.box.Max.Y}[s])
	}
	tail := func(r rect, depth int) rect {
		return end.strip(r, 0).Union(end.strip(r, min(seam+max(depth, 0), end.across(r))-1))
	}
	return func() {
		c.scenes[s].hide(tail(list.box, surplus))
		c.scenes[s.other()].hide(tail(there, -surplus))
	}
}

// scrollsSideways tells a row of chips or cards from a list; neither dump says which it is.
func (n *node) scrollsSideways() bool {
	items := n.kids
	for len(items) == 1 {
		items = items[0].kids
	}
	return n.typeHas("Horizontal") || len(items) > 1 && gapY(items[0].box, items[len(items)-1].box) < 0 && items[len(items)-1].box.Min.X >= items[0].box.Max.X
}
