package diff

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// pairTexts pairs equal strings: first those that each screen has once, then
// the repeated ones by their place among those.
func (c *comparer) pairTexts() {
	var byWords [2]map[string][]*element
	for _, s := range sides {
		byWords[s] = map[string][]*element{}
		for _, e := range c.scenes[s].texts {
			if e.ink != nil || e.clipped {
				byWords[s][e.text] = append(byWords[s][e.text], e)
			}
		}
	}
	actual := slices.Clone(c.scenes[got].texts)
	sortByPlace(actual)
	for _, e := range actual {
		if own, others := byWords[got][e.text], byWords[want][e.text]; len(own) == 1 && len(others) == 1 && own[0] == e {
			c.joinTexts(both(got, e, others[0]))
		}
	}
	expected := shelve(c.scenes[want].texts)
	for _, limit := range []int{8, 64} {
		for _, e := range actual {
			if e.taken || e.ink == nil && !e.clipped || len(byWords[want][e.text]) == 0 {
				continue
			}
			if twin := c.closest(got, e, expected, limit, only(func(o *element) bool { return o.text == e.text && (o.ink != nil || o.clipped) })); twin != nil {
				c.joinTexts(both(got, e, twin))
			}
		}
	}
}

// only makes a test into the last argument of closest.
func only(test func(*element) bool) func(*element) int {
	return func(e *element) int {
		if test(e) {
			return 0
		}
		return -1
	}
}

func (c *comparer) joinTexts(p *pair) {
	a, b := p.of[want], p.of[got]
	if !p.clipped() && a.ink.lines != b.ink.lines {
		fewer := p.of[count(b.ink.lines < a.ink.lines)]
		fewer.clipped = fewer.atEnd && 10*min(a.ink.width, b.ink.width) < 9*max(a.ink.width, b.ink.width)
	}
	if p.clipped() && a.isParagraph() && b.isParagraph() && !c.scrolled {
		c.join(p)
		return
	}
	if p.clipped() {
		a.taken, b.taken = true, true
		if a.ink != nil && b.ink != nil && min(a.ink.height, b.ink.height) > 6 && len(c.floats) == 0 {
			c.checkInkColor(p, a.ink, b.ink)
		}
		return
	}
	for _, s := range sides {
		c.scenes[s].shedIcons(p.of[s], p.of[s.other()].ink)
	}
	c.join(p)
}

// isParagraph reports whether a text shows whole lines even if it is clipped.
func (e *element) isParagraph() bool { return e.ink != nil && e.ink.lines > 2 }

// pairSplitTexts pairs a text that the other tree has in several pieces, or
// only as a description, as Flutter and canvases give it.
func (c *comparer) pairSplitTexts() {
	for _, s := range sides {
		other := c.scenes[s.other()]
		free := slices.DeleteFunc(slices.Clone(other.texts), func(e *element) bool { return e.taken || e.ink == nil })
		described := map[string]*node{}
		for _, n := range other.nodes {
			if n.Description != "" && n.Text == "" && len(n.kids) == 0 && !n.isImage() {
				described[wording(n.Description)] = n
			}
		}
		starting := map[rune][]int{}
		for i, e := range free {
			first := []rune(e.text)[0]
			starting[first] = append(starting[first], i)
		}
		for _, e := range c.scenes[s].texts {
			if e.taken || e.ink == nil {
				continue
			}
			n := described[e.text]
			for _, i := range starting[[]rune(e.text)[0]] {
				if pieces := spelling(e.text, free[i:]); pieces != nil && n == nil {
					n = gather(pieces)
				}
			}
			if n == nil {
				continue
			}
			delete(described, e.text)
			if twin := other.readText(n, e.text); twin.ink != nil {
				other.texts = append(other.texts, twin)
				c.joinTexts(both(s, e, twin))
			}
		}
	}
}

// spelling returns the first texts, if they are neighbours that spell words together.
func spelling(words string, texts []*element) []*element {
	for i, e := range texts {
		rest, ok := strings.CutPrefix(words, e.text)
		if !ok || e.taken || i > 0 && distance(e.box, texts[i-1].box) > 16 {
			return nil
		}
		if words = strings.TrimSpace(rest); words == "" && i > 0 {
			return texts[:i+1]
		}
	}
	return nil
}

// gather takes pieces of text out of the comparison, and returns one node in their place.
func gather(pieces []*element) *node {
	whole, raw := *pieces[0].node, *pieces[0].node.Node
	whole.Node = &raw
	for _, e := range pieces {
		e.taken, whole.box, raw.Bounds = true, whole.box.Union(e.node.box), raw.Bounds.Union(e.node.Bounds)
	}
	return &whole
}

// reportLoneTexts reports each text without a twin as changed, missing or extra.
func (c *comparer) reportLoneTexts() {
	lone := func(s side, e *element) bool {
		seen := e.box
		if e.clipped && e.isParagraph() {
			seen.Max.Y = seen.Min.Y + round(2*e.ink.height)
		} else if e.clipped {
			return false
		}
		return !e.taken && e.ink != nil && c.scenes[s].hiddenShare(seen) < 0.1
	}
	expected := shelve(c.scenes[want].texts)
	for _, e := range c.scenes[got].texts {
		if !lone(got, e) {
			continue
		}
		twin := c.closest(got, e, expected, 24, func(o *element) int {
			switch {
			case !lone(want, o):
				return -1
			case o.node.ID != "" && o.node.ID == e.node.ID:
				return 0
			}
			return 4
		})
		if twin != nil {
			p := c.join(both(got, e, twin))
			c.fault(p, ruleText, "reads %s", quote(e.text))
		}
	}
	for _, s := range sides {
		for _, e := range c.scenes[s].texts {
			if lone(s, e) {
				c.reportLone(s, e)
			}
		}
	}
}

// checkTexts judges every text, and then takes the glyphs out of the grids.
func (c *comparer) checkTexts() {
	c.reportLoneTexts()
	for _, p := range c.pairs {
		if p.kind() == text {
			c.checkText(p)
		}
	}
	onBoth(func(s side) {
		for _, e := range c.scenes[s].texts {
			c.scenes[s].eraseText(e)
		}
	})
}

// checkText compares the size, weight and colour of a pair's ink.
func (c *comparer) checkText(p *pair) {
	a, b := p.of[want].ink, p.of[got].ink
	if p.faulty || p.of[got].text != "" && strings.Trim(p.of[got].text, bullet) == "" {
		return
	}
	// Fonts differ in width or in height, and a size changes both. Height alone
	// must be further off, and is all there is to go by when a line is cut short.
	wider, taller := math.Log(b.width/a.width), math.Log(b.height/a.height)
	limit, grain := math.Log1p(c.FontSize), 1/(min(c.scenes[want].density, c.scenes[got].density)*a.height)
	if spare := float64(c.spare(want).X); spare != 0 && 3*a.width > float64(c.scenes[want].Max.X) && abs(b.width-a.width-spare*float64(a.lines)) < a.height*float64(a.lines) {
		wider = 0 // the text may fill its room on both screens, and end in an ellipsis
	}
	if p.clipped() {
		wider = 0
	}
	scale := math.Exp((wider + taller) / 2)
	switch cut := abs(b.width-a.width) - float64(a.lines*abs(c.spare(want).X)); {
	case wider*taller > 0 && min(abs(wider), abs(taller)) > limit+grain/2:
		c.fault(p, ruleFontSize, "font is %s", percent(scale, "larger", "smaller"))
		return
	case (a.lines == b.lines || min(a.lines, b.lines) > 1) && a.height > 6 && abs(taller) > 1.5*limit+grain && abs(b.height-a.height) > 2:
		c.fault(p, ruleFontSize, "font is %s", percent(b.height/a.height, "larger", "smaller"))
		return
	case !p.clipped() && cut > (0.08+c.FontSize)*a.width+a.height*float64(max(a.lines, b.lines)):
		c.fault(p, ruleText, "is drawn %.0f vp long, expected %.0f; it is cut short, or its letters are spaced otherwise", b.width, a.width)
	}
	if weight := b.stroke / a.stroke; p.of[want].legible && p.of[got].legible && abs(math.Log(weight)) > math.Log1p(c.FontWeight) {
		c.report(ruleFontWeight, p, "strokes are %s", percent(weight, "thicker", "thinner"))
	}
	c.checkInkColor(p, a, b)
}

func (c *comparer) checkInkColor(p *pair, a, b *ink) {
	if c.inksDiffer(a, b) {
		c.report(ruleInkColor, p, "colour %s, expected %s", c.scenes[got].shade(b), c.scenes[want].shade(a))
	}
}

// shade is the best estimate of an ink's colour.
func (s *scene) shade(k *ink) rgb {
	if s.capture.IsLossy() {
		return k.blend
	}
	return k.color
}

// inksDiffer allows for JPEG, which washes some of the hue out of thin strokes.
func (c *comparer) inksDiffer(a, b *ink) bool {
	least := a.color.distance(b.color)
	if c.scenes[want].capture.IsLossy() && c.scenes[got].capture.IsLossy() {
		least = min(least, a.blend.distance(b.blend))
	}
	for _, boost := range []float64{1, 1.15, 1.3, 1.45} {
		if c.scenes[want].capture.IsLossy() {
			least = min(least, a.blend.saturate(boost).distance(b.color))
		}
		if c.scenes[got].capture.IsLossy() {
			least = min(least, b.blend.saturate(boost).distance(a.color))
		}
	}
	return float64(least) > c.InkColor
}

func percent(ratio float64, more, less string) string {
	return fmt.Sprintf("%.0f%% %s than expected", 100*abs(ratio-1), signed(cmp.Compare(ratio, 1), more, less))
}

// signed picks the word for a positive or a negative amount.
func signed(amount int, positive, negative string) string {
	if amount > 0 {
		return positive
	}
	return negative
}
