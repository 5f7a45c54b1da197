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
				folds = append(folds, c.fold(s, n), c.foldStart(s, n))
			}
		}
	}
	if !c.scenes[want].hasTree && abs(c.spare(want).Y) > seam {
		folds = append(folds, c.fold(want, c.bareList()))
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
	// known is the last side of a pair whose offset can be trusted.
	known := func(p *pair) boxSide {
		if p.clipped() {
			return end.opposite()
		}
		return end
	}
	var last *pair
	for p := range c.anchors[s].near(list.box, 0) {
		if !p.floats && p.box(s).In(list.box.Inset(-1)) && (last == nil || known(p).at(p.box(s)) > known(last).at(last.box(s))) {
			last = p
		}
	}
	moved := image.Pt(0, c.drifts(s, topSide.strip(list.box, 0))[0].dy)
	if last != nil && last.clipped() {
		moved = last.start(s)
	} else if last != nil {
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
		twin := c.scenes[s.other()].nodeAround(there, func(n *node) bool { return n.Scrollable && abs(n.box.Dy()-list.box.Dy()) <= 1 })
		if twin != nil && 2*list.box.Dy() < c.scenes[s].Max.Y {
			grows = twin.box.Max.Y - list.box.Max.Y
		}
		there.Max.Y, surplus = list.box.Max.Y+grows, moved.Y-grows
		c.folds = append(c.folds, [2]int{there.Max.Y, list.box.Max.Y}[s])
		if c.whole && 3*list.box.Dy() > c.scenes[s].Max.Y {
			return func() {}
		}
	}
	tail := func(r rect, depth int) rect {
		return end.strip(r, 0).Union(end.strip(r, min(seam+max(depth, 0), end.across(r))-1))
	}
	return func() {
		c.scenes[s].hide(tail(list.box, surplus))
		c.scenes[s.other()].hide(tail(there, -surplus))
	}
}

// foldStart hides the rows that a scrolled list shows above the first one on both screens.
func (c *comparer) foldStart(s side, list *node) (hide func()) {
	var first *pair
	for p := range c.anchors[s].near(list.box, 0) {
		if !p.floats && p.box(s).In(list.box.Inset(-1)) && (first == nil || p.box(s).Min.Y < first.box(s).Min.Y) {
			first = p
		}
	}
	if !c.scrolled || first == nil || list.scrollsSideways() {
		return func() {}
	}
	there := c.project(s, topSide.strip(list.box, -8)).Add(image.Pt(0, 8))
	if twin := c.scenes[s.other()].nodeAround(first.box(s.other()), func(n *node) bool { return n.Scrollable && !n.scrollsSideways() }); twin != nil {
		there = twin.box
	}
	c.starts = append(c.starts, [2]int{there.Min.Y, list.box.Min.Y}[s])
	surplus := there.Min.Y - list.box.Min.Y - first.end(s).Y
	head := func(r rect, depth int) rect { return image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+seam+max(depth, 0)) }
	return func() {
		c.scenes[s].hide(head(list.box, surplus))
		c.scenes[s.other()].hide(head(there, -surplus))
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

// checkListEnds compares the divider between a list and the bar below it, which
// lies too close to the hidden seam to be seen in the grid.
func (c *comparer) checkListEnds() {
	for _, list := range c.scenes[got].nodes {
		if !list.Scrollable || list.scrollsSideways() || c.scenes[got].hiddenShare(list.box) > 0.5 {
			continue
		}
		end := bottomSide.strip(list.box, 0)
		there := end.Add(image.Pt(0, c.spare(got).Y))
		twin := c.scenes[want].nodeAround(there.Add(image.Pt(0, -8)).Intersect(c.scenes[want].rect), func(n *node) bool {
			return n.Scrollable && abs(n.box.Max.Y-there.Max.Y) <= seam
		})
		if twin == nil {
			continue
		}
		lists := [2]*node{twin, list}
		for _, s := range sides {
			if drawn, _ := c.scenes[s].lineBelow(lists[s]); drawn {
				if _, bare := c.scenes[s.other()].lineBelow(lists[s.other()]); bare {
					c.reportLone(s, &element{kind: line, box: bottomSide.strip(lists[s].box, -1)})
				}
			}
		}
	}
}

// lineBelow reports whether there surely is a line just below a list, or surely is none.
func (s *scene) lineBelow(list *node) (is, isNot bool) {
	bounds := list.Bounds.Intersect(s.view)
	if bounds.Max.Y+s.px(8) > s.view.Max.Y || bounds.Dy() < s.px(8) {
		return false, false
	}
	row := func(depth int) (rgb, bool) {
		colour, share := s.paper(bottomSide.strip(bounds, -1-depth))
		return colour, share > 0.8
	}
	bar, _ := row(s.px(3))
	page, plainPage := row(-s.px(2))
	isNot = true
	for depth := range s.px(1) + 1 {
		colour, plain := row(depth)
		// A pixel that the list and the bar share is a blend of the two.
		blend := plainPage && abs(beyond(colour.luma(), page.luma(), bar.luma())) < 5
		is = is || plain && !blend && colour.contrast(bar) >= 10
		isNot = isNot && (blend || colour.contrast(bar) < 5 || depth == 0 && !plain)
	}
	return is, isNot
}
