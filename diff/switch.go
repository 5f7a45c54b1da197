package diff

import "image"

// switchAt reports whether r is a switch, and whether it is on. Without a tree,
// that is a small pill with a light thumb at one end.
func (s *scene) switchAt(r rect) (is, on bool) {
	if r.Dy() > iconSize || 2*r.Dx() <= 3*r.Dy() || r.Dx() >= 3*r.Dy() {
		return false, false
	}
	if s.hasTree {
		n := s.nodeAround(r, func(n *node) bool { return n.Checkable })
		return n != nil, n != nil && n.Checked
	}
	left, right := s.at(r.Min.X+r.Dy()/2, center(r).Y).luma(), s.at(r.Max.X-r.Dy()/2, center(r).Y).luma()
	return r.Dy() >= 18 && abs(left-right) > 30 && max(left, right) > 230 && s.outlined(r) == 4, right > left
}

func (c *comparer) areSwitches(expected, actual rect) bool {
	a, _ := c.scenes[want].switchAt(expected)
	b, _ := c.scenes[got].switchAt(actual)
	return a && b
}

// checkSwitch compares state, size and track colour. Each platform draws its own thumb.
func (c *comparer) checkSwitch(p *pair) {
	var (
		on    [2]bool
		track [2]rgb
	)
	for _, s := range sides {
		r := p.box(s)
		_, on[s] = c.scenes[s].switchAt(r)
		free := image.Rect(r.Dx()*5/8, r.Dy()/3, r.Dx()*7/8, r.Dy()*2/3)
		if on[s] {
			free = free.Sub(image.Pt(r.Dx()/2, 0))
		}
		track[s], _ = c.scenes[s].paper(c.scenes[s].toPixels(free.Add(r.Min)))
	}
	state := func(on bool) string { return signed(count(on), "on", "off") }
	switch grown := p.growth(); {
	case on[want] != on[got]:
		c.fault(p, ruleState, "is %s, expected %s", state(on[got]), state(on[want]))
	case float64(max(abs(grown.X), abs(grown.Y))) > c.Size:
		c.reportSize(p)
	case float64(track[want].distance(track[got])) > c.InkColor:
		c.report(ruleFillColor, p, "track %s, expected %s", track[got], track[want])
	}
}
