package diff

import (
	"slices"
)

// findWords returns what looks like a line of text, on a screen with no tree to say so.
func (s *scene) findWords() (words []*element) {
	edges := s.edges()
	blobs := slices.DeleteFunc(edges.blobs(2*faintest), func(b blob) bool { return b.Dy() > 40 })
	slices.SortStableFunc(blobs, func(a, b blob) int { return a.Min.X - b.Min.X })
	var lines shelf[*element]
	for _, b := range blobs {
		r := s.shrink(b.Rectangle)
		if r.Dx() > 2*r.Dy() && (r.Dy() <= 4 && r.Dx() > 20 || r.Dy() > 14 && s.outlined(r) == 4 && s.support(r, topSide, 0, 1) > 0.95 && s.support(r, bottomSide, 0, 1) > 0.95) {
			continue // a divider or a button
		}
		for before := range lines.near(r, 0) {
			height := max(r.Dy(), before.box.Dy())
			if joined := r.Union(before.box); !before.taken && 2*gapY(r, before.box) < -min(r.Dy(), before.box.Dy()) && gapX(r, before.box) <= min(height*3/4, 11) && 2*joined.Dy() < 3*height {
				r, before.taken = joined, true
			}
		}
		e := &element{kind: text, box: r}
		lines.add(e, r)
		words = append(words, e)
	}
	words = slices.DeleteFunc(words, func(e *element) bool {
		if e.taken || e.box.Dy() < 6 {
			return true
		}
		around := s.toPixels(e.box.Inset(-1))
		var share float64
		e.paper, share = s.paper(s.toPixels(e.box.Inset(-3)))
		e.plain, e.legible = share > 0.4, true
		e.ink = s.measure(s.stencil(around, e.paper), around, e.paper)
		return e.ink == nil || !e.plain || 4*e.ink.stroke > e.ink.height
	})
	sortByPlace(words)
	return words
}

// pairWords pairs the lines of text on two bare images by their looks. Other
// fonts only resemble each other; but if the fonts prove to be the same, every
// letter must be. Lines that stay unpaired are compared as drawings.
func (c *comparer) pairWords() (samePage bool) {
	if c.scenes[got].hasTree {
		return true
	}
	const (
		resembles = 0.55
		sameFont  = 0.95
		sameWord  = 0.7
	)
	var words [2][]*element
	onBoth(func(s side) { words[s] = c.scenes[s].findWords() })
	expected := shelve(words[want])
	var (
		pairs        []*pair
		means, worst []float64
	)
	for _, e := range words[got] {
		if !isLong(e) {
			continue
		}
		twin := c.closest(got, e, expected, 24+c.barSlack, func(o *element) int {
			if 4*abs(o.box.Dx()-e.box.Dx()) > e.box.Dx() || 4*abs(o.box.Dy()-e.box.Dy()) > e.box.Dy()+4 {
				return -1
			}
			if mean, _ := c.resemblance(both(got, e, o)); mean >= resembles {
				return round(40 * (1 - mean))
			}
			return -1
		})
		if twin != nil {
			p := c.join(both(got, e, twin))
			mean, least := c.resemblance(p)
			pairs, means, worst = append(pairs, p), append(means, mean), append(worst, least)
		}
	}
	slices.Sort(means)
	for i, p := range pairs {
		for _, s := range sides {
			c.scenes[s].texts = append(c.scenes[s].texts, p.of[s])
		}
		if means[len(means)*2/3] >= sameFont && worst[i] < sameWord {
			c.fault(p, ruleText, "has other letters")
		}
	}
	for _, s := range sides {
		c.scenes[s].textShelf = shelve(c.scenes[s].texts)
	}
	if lines := len(slices.DeleteFunc(words[want], func(e *element) bool { return !isLong(e) })); lines >= 8 && 6*len(pairs) < lines {
		return c.refuse(RuleWrongScreen, "check that both images show one page", "this is another page: only %d of the baseline's %d lines of text are on it", len(pairs), lines)
	}
	return true
}

// isLong tells a line of text from an icon, which may look like one letter.
func isLong(e *element) bool { return 2*e.box.Dx() >= 3*e.box.Dy() }

// resemblance stretches two lines to one size and correlates them letter by
// letter. Each letter may sit a little to the left or right.
func (c *comparer) resemblance(p *pair) (mean, least float64) {
	const rows, drift = 10, 3
	a, b := p.of[want].ink.pixels, p.of[got].ink.pixels
	columns := max(rows*a.Dx()/a.Dy(), rows)
	own, other := c.scenes[want].thumbnail(a, columns, rows), c.scenes[got].thumbnail(b, columns, rows)
	letters := 0.0
	least = 1
	for left := 0; left < columns; left += rows {
		left := min(left, columns-rows)
		letter, best := own[left*rows:][:rows*rows], 0.0
		if slices.Max(letter)-slices.Min(letter) < 2*faintest {
			continue
		}
		for at := max(left-drift, 0); at <= min(left+drift, columns-rows); at++ {
			best = max(best, correlation(letter, other[at*rows:][:rows*rows]))
		}
		mean, least, letters = mean+best, min(least, best), letters+1
	}
	return mean / max(letters, 1), least
}
