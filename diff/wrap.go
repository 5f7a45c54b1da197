package diff

import "slices"

// A wrap is a part of the actual screen that breaks into lines elsewhere than
// the baseline does, for good reason.
type wrap struct {
	grown  int  // by how much things in its rows may move up or down
	beside bool // something is laid out beside it
	items  rect // for a row of chips: where they may also move sideways
}

// rewrapped reports whether a text takes another number of lines.
func (p *pair) rewrapped() bool {
	return p.kind() == masked || p.kind() == text && !p.clipped() && p.of[want].ink.lines != p.of[got].ink.lines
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
		c.wraps.add(wrap{grown: abs(p.growth().Y), beside: rows != p.box(got)}, rows)
	}
	for _, n := range c.scenes[got].nodes {
		c.noteChips(n)
	}
}

// noteChips records a container whose items flow like words, if both screens
// fill each line as far as it goes but break in other places.
func (c *comparer) noteChips(n *node) {
	// Items of one width are a grid, whose columns must stay as they are.
	if len(n.kids) < 3 || gapY(n.kids[0].box, n.kids[1].box) >= 0 || !slices.ContainsFunc(n.kids, func(kid *node) bool { return abs(kid.box.Dx()-n.kids[0].box.Dx()) > 4 }) {
		return
	}
	var items [2][]rect
	grown := 0
	for _, kid := range n.kids {
		label := c.textPairIn(got, kid.box)
		if label == nil {
			return
		}
		items[got] = append(items[got], kid.box)
		items[want] = append(items[want], rect{Min: kid.box.Min.Add(label.start(got)), Max: kid.box.Max.Add(label.end(got))})
		grown = max(grown, abs(items[want][len(items[want])-1].Min.Y-items[want][0].Min.Y-kid.box.Min.Y+n.kids[0].box.Min.Y))
	}
	margin, gap := items[got][0].Min.X, gapX(items[got][0], items[got][1])
	// The baseline's lines show how much room there is, so a container that is too narrow excuses nothing.
	inset := c.scenes[got].Max.X - n.box.Max.X
	for _, item := range items[want] {
		inset = min(inset, c.scenes[want].Max.X-item.Max.X)
	}
	for _, s := range sides {
		for i, item := range items[s][1:] {
			before := items[s][i]
			follows := gapY(before, item) < 0 && abs(item.Min.X-before.Max.X-gap) <= 4
			breaks := item.Min.Y > center(before).Y && abs(item.Min.X-margin) <= 4 && before.Max.X+gap+item.Dx() > c.scenes[s].Max.X-max(margin, inset)-4
			if !follows && !breaks {
				return
			}
		}
	}
	if 2*grown > n.kids[0].box.Dy() {
		c.wraps.add(wrap{grown: grown, beside: true, items: n.box}, n.box)
	}
}

// textPairIn returns a paired text that lies in r of side s.
func (c *comparer) textPairIn(s side, r rect) *pair {
	for p := range c.anchors[s].near(r, 0) {
		if p.kind() == text && p.box(s).In(r.Inset(-1)) {
			return p
		}
	}
	return nil
}

// wrapSlack is how much wrapping may have moved or stretched r, an actual box.
// With beside set, it counts only wrapping that has neighbours in its rows.
func (c *comparer) wrapSlack(r rect, beside bool) (slack int) {
	for w := range c.wraps.near(r, 0) {
		if w.beside || !beside {
			slack += w.grown
		}
	}
	return slack
}

// isChip reports whether an actual box is among items that break elsewhere.
func (c *comparer) isChip(r rect) bool {
	for w := range c.wraps.near(r, 0) {
		if covers(w.items, r) {
			return true
		}
	}
	return false
}
