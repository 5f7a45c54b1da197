package diff

import (
	"image"
	"slices"
)

// findFloats returns the buttons that are drawn over a list and do not move with it.
func (s *scene) findFloats() (floats []*element) {
	for _, n := range s.nodes {
		if !n.Clickable || n.scroller() != nil || 8*area(n.box) > area(s.rect) || s.hiddenShare(n.box) > 0 {
			continue
		}
		list := s.nodeAround(n.box, func(list *node) bool { return list.Scrollable && !list.inside(n) })
		if list != nil && s.outlined(n.box.Inset(-1)) == 4 {
			floats = append(floats, &element{kind: box, box: n.box, node: n})
		}
	}
	return floats
}

// pairFloats pairs floating buttons, and takes the texts that they cover for clipped.
func (c *comparer) pairFloats() {
	expected := c.scenes[want].findFloats()
	for _, e := range c.scenes[got].findFloats() {
		i := slices.IndexFunc(expected, func(o *element) bool {
			return !o.taken && abs(c.floatOffset(o.box, e.box)) <= iconSize && abs(c.sideways(o.box, e.box)) <= iconSize
		})
		if i < 0 {
			continue
		}
		p := both(got, e, expected[i])
		p.floats, p.overlays = true, true
		c.floats = append(c.floats, c.join(p))
		for _, s := range sides {
			for t := range c.scenes[s].textShelf.near(p.box(s), 2) {
				t.clipped = t.clipped || t.node.scroller() != nil && t.node.box.Overlaps(p.box(s)) && distance(t.box, p.box(s)) < 16
			}
		}
	}
}

// floatOffset is how much too low a floating box is, from the top, middle or bottom.
func (c *comparer) floatOffset(expected, actual rect) int {
	spare := c.spare(want).Y
	return nearer(nearer(actual.Min.Y-expected.Min.Y, actual.Max.Y-expected.Max.Y-spare), center(actual).Y-center(expected).Y-spare/2)
}

// isOnFloat reports whether an element is part of a floating button.
func (c *comparer) isOnFloat(p *pair) bool {
	return slices.ContainsFunc(c.floats, func(f *pair) bool { return p.box(got).In(f.box(got)) && p.box(want).In(f.box(want)) })
}

// hideUnderFloats hides the part of the list that a floating button covers on
// either screen, and all of the button but its face.
func (c *comparer) hideUnderFloats() {
	const shadow = 8
	for _, p := range c.floats {
		for _, s := range sides {
			r := p.box(s)
			c.scenes[s].faces = append(c.scenes[s].faces, r.Inset(min(r.Dx(), r.Dy())/6+1))
		}
	}
	for _, p := range c.floats {
		for _, s := range sides {
			r := p.box(s).Inset(-shadow)
			dy := c.drifts(s, image.Rect(0, r.Min.Y, c.scenes[s].Max.X, r.Max.Y))[0].dy
			c.scenes[s].hide(r)
			c.scenes[s.other()].hide(r.Add(image.Pt(p.start(s).X, dy)).Union(r.Add(image.Pt(0, dy))))
		}
	}
}

func (c *comparer) checkFloats() {
	for _, p := range c.floats {
		if off := c.floatOffset(p.box(want), p.box(got)); float64(abs(off)) > c.Position && !p.faulty {
			c.report(rulePosition, p, "%d vp too %s", abs(off), signed(off, "low", "high"))
		} else if off := c.sideways(p.box(want), p.box(got)); float64(abs(off)) > c.Position && !p.faulty {
			c.report(rulePosition, p, "%d vp too far %s", abs(off), signed(off, "right", "left"))
		}
	}
}
