package diff

import (
	"fmt"

	"mig/device/screen"
	"mig/internal/diag"
)

// A cover is what one mask names on each screen.
type cover struct {
	mask  screen.Mask
	boxes [2][]rect
}

// hideMasks hides what each mask names, before any text is read.
func (c *comparer) hideMasks() (covers []cover) {
	for _, mask := range c.masks {
		cover := cover{mask: mask}
		for _, s := range sides {
			scene := c.scenes[s]
			for _, pixels := range mask.Bounds(scene.framed()) {
				if r := scene.toDP(pixels.Intersect(scene.view)); !r.Empty() {
					cover.boxes[s] = append(cover.boxes[s], r)
					c.mask(s, r)
				}
			}
		}
		covers = append(covers, cover)
	}
	return covers
}

// framed gives a bare image the geometry that was assumed for it.
func (s *scene) framed() *screen.Capture {
	if s.capture.Geometry.Density > 0 {
		return s.capture
	}
	size := s.pixels.Rect.Size()
	return &screen.Capture{Geometry: screen.Geometry{Width: size.X, Height: size.Y, Density: s.density}}
}

func (c *comparer) mask(s side, r rect) {
	c.scenes[s].hide(r.Inset(-1))
	c.masked[s] = append(c.masked[s], r)
}

// settleMasks carries a mask over to a screen whose tree does not name the
// element, as Compose has no ids. The element must still be there.
func (c *comparer) settleMasks(covers []cover) {
	for _, cover := range covers {
		expected, actual := cover.boxes[want], cover.boxes[got]
		switch {
		case len(expected)+len(actual) == 0:
			c.notes = append(c.notes, diag.Finding{
				Rule: "unused-mask", Severity: diag.Warning, Subject: cover.mask.String(),
				Message: fmt.Sprintf("the mask of %s covers nothing on either screen", cover.mask), Fix: "correct the mask or remove it",
			})
		case len(expected) == len(actual) && cover.mask.Rect == nil:
			for i := range expected {
				c.join(&pair{of: [2]*element{{kind: masked, box: expected[i]}, {kind: masked, box: actual[i]}}})
			}
		case len(expected) == 0:
			c.carryMasks(got, actual)
		case len(actual) == 0:
			c.carryMasks(want, expected)
		}
	}
	for _, s := range sides {
		c.maskedShare = max(c.maskedShare, unionShare(c.masked[s], c.scenes[s].rect))
	}
	if c.maskedShare > c.MaskedShare {
		c.notes = append(c.notes, diag.Finding{
			Rule: RuleMasked, Severity: diag.Error, Subject: "screen",
			Message: fmt.Sprintf("masks cover %.0f%% of the screen, over the limit of %.0f%%", 100*c.maskedShare, 100*c.MaskedShare),
			Fix:     "mask less, and serve fixed data so that the content no longer changes",
		})
	}
}

func (c *comparer) carryMasks(s side, boxes []rect) {
	other := c.scenes[s.other()]
	for _, r := range boxes {
		there := c.project(s, r)
		for e := range other.textShelf.near(there, 0) {
			if !e.taken && e.box.Overlaps(there) {
				there = there.Union(e.box)
			}
		}
		_, own := c.scenes[s].paper(c.scenes[s].toPixels(r))
		if other.plain(there, faintest) && other.hiddenShare(there) < 0.5 && own < 0.99 {
			c.reportLone(s, &element{kind: masked, box: r})
		}
		c.mask(s.other(), there.Inset(-2))
	}
}

// unionShare is the part of whole that any of the boxes covers.
func unionShare(boxes []rect, whole rect) float64 {
	if len(boxes) == 0 {
		return 0
	}
	g := &grid{rect: whole.Sub(whole.Min), cells: make([]cell, area(whole))}
	for _, r := range boxes {
		g.hide(r.Sub(whole.Min))
	}
	return g.hiddenShare(g.rect)
}
