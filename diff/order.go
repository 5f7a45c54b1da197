package diff

// checkOrder reports texts that have changed places, once for each group of them.
func (c *comparer) checkOrder() {
	for _, p := range c.pairs {
		if p.kind() != text || p.floats || c.isChip(p.box(got)) {
			continue
		}
		for q := range c.anchors[got].near(p.box(got), 240) {
			if q.kind() != text || q.floats || !swapped(p, q) {
				continue
			}
			at := [2]rect{p.box(want).Union(q.box(want)), p.box(got).Union(q.box(got))}
			p.faulty, q.faulty = true, true
			if !c.extend(ruleOrder, at) {
				c.add(issue{rule: ruleOrder, subject: c.namePair(p), at: at}, "comes after %s, expected before it", c.namePair(q))
			}
		}
	}
}

// swapped reports whether p should come before q, in one column or one row, but comes after.
func swapped(p, q *pair) bool {
	pw, pg, qw, qg := p.box(want), p.box(got), q.box(want), q.box(got)
	if gapY(pw, qw) < 0 && gapY(pg, qg) < 0 {
		return pw.Max.X <= qw.Min.X && pg.Min.X >= qg.Max.X
	}
	return pw.Max.Y <= qw.Min.Y && pg.Min.Y >= qg.Max.Y && gapX(pw, qw) < 0 && gapX(pg, qg) < 0
}
