package diff

import (
	"fmt"
	"strconv"
)

// namePair names a pair after the baseline, which does not change while a port
// is repaired. So a finding keeps its subject from run to run.
func (c *comparer) namePair(p *pair) string { return c.name(want, p.of[want]) }

// name says which element is meant, in words that can be found in the source:
// its own text, id or description, or else the text nearest to it.
func (c *comparer) name(s side, e *element) string {
	scene := c.scenes[s]
	if e.kind == text && e.node != nil {
		return "text " + quote(e.text)
	}
	role := [...]string{text: "text", mark: "icon", line: "divider", box: "box", photo: "image", masked: "masked element"}[e.kind]
	n := scene.nodeAround(e.box, func(n *node) bool { return area(n.box) <= 4*area(e.box.Inset(-8)) })
	control := scene.nodeAround(e.box, func(n *node) bool {
		return (n.Clickable || n.isInput() || n.Checkable) && area(n.box) <= 2*area(e.box.Inset(-4))
	})
	switch {
	case e.kind == box && 2*area(e.box) > area(scene.rect):
		return "background"
	case control != nil && control.Checkable:
		role = "switch"
	case control != nil && control.isInput():
		role = "input"
	case control != nil && e.kind == box:
		role = "button"
	case e.kind == mark && !isSmall(e.box):
		role = "drawing"
	}
	if label := scene.textIn(e.box); label != nil && label.text != "" && e.kind == box {
		return role + signed(count(control != nil), " ", " holding ") + quote(label.text)
	}
	switch {
	case n != nil && n.ID != "" && len(n.kids) == 0:
		return role + " #" + n.ID
	case n != nil && n.Description != "":
		return role + " " + quote(n.Description)
	}
	if label := scene.textNear(e.box); label != nil {
		return role + " " + relation(e.box, label.box) + " " + quote(label.text)
	}
	return fmt.Sprintf("%s at %d,%d", role, e.box.Min.X, e.box.Min.Y)
}

// textNear prefers a text in the same row.
func (s *scene) textNear(r rect) (best *element) {
	cost := func(e *element) int { return max(gapX(e.box, r), 0)/8 + max(gapY(e.box, r), 0) }
	for e := range s.textShelf.near(r, 240) {
		if e.ink != nil && e.text != "" && (best == nil || cost(e) < cost(best)) {
			best = e
		}
	}
	return best
}

func relation(r, to rect) string {
	offset := center(r).Sub(center(to))
	if gapY(r, to) < 0 {
		return signed(offset.X, "right of", "left of")
	}
	return signed(offset.Y, "below", "above")
}

// quote keeps an app's text on one short line, with no control characters.
func quote(words string) string {
	if runes := []rune(words); len(runes) > 48 {
		words = string(runes[:47]) + "…"
	}
	return strconv.Quote(words)
}
