package diff

import (
	"cmp"
	"image"
	"slices"
	"strings"
	"unicode"

	"mig/device/screen"
)

// wording is a node's text in the form that is compared. Icon fonts are left to
// the pixels.
func wording(raw string) string {
	words := screen.FoldSpace(strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.In(r, unicode.Co, unicode.Cf, unicode.Variation_Selector) || r == '\uFFFC' {
			return -1
		}
		return r
	}, raw))
	return words
}

// says returns a node's wording. Each platform has its own bullet for a password.
func (n *node) says() string {
	words := wording(cmp.Or(n.Text, n.Hint))
	if n.Text != "" && (n.Password || n.isInput()) && strings.Trim(words, "*•●·") == "" {
		return strings.Repeat(bullet, len([]rune(words)))
	}
	return words
}

const bullet = "•"

// readTexts finds the ink of every text in the tree below root, or in the whole
// tree if root is nil.
func (s *scene) readTexts(root *node) {
	// A parent may repeat what its children say.
	spoken := map[*node]bool{}
	for _, n := range slices.Backward(s.nodes) {
		words := n.says()
		own := words != "" && !spoken[n]
		if own && (root == nil || n.inside(root)) && s.hiddenShare(n.box) < 0.5 {
			s.texts = append(s.texts, s.readText(n, words))
		}
		if own || spoken[n] {
			spoken[n.parent] = true
		}
	}
	slices.Reverse(s.texts)
	s.textShelf = shelve(s.texts)
}

func (s *scene) readText(n *node, words string) *element {
	e := &element{kind: text, box: n.box, node: n, text: words}
	bounds := n.Bounds.Intersect(s.view)
	around := bounds.Inset(-s.px(1) - 1).Intersect(s.view)
	e.paper, _ = s.paper(around)
	st := s.stencil(around, e.paper)
	// On a gradient or a picture, glyphs must stand out from the paper's own variation.
	unevenness, solid := st.unevenness(), st.solid(around)
	e.plain, e.legible = unevenness <= 3, 8*unevenness < solid
	threshold := uint8(max(28, min(4*unevenness, solid*2/3)))

	strongest := uint8(0)
	for _, b := range st.blobs(threshold) {
		if !s.isDecoration(b.Rectangle, n, around) {
			e.glyphs, strongest = append(e.glyphs, b), max(strongest, b.peak)
		}
	}
	e.glyphs = slices.DeleteFunc(e.glyphs, func(b blob) bool { return b.peak < strongest/4 })
	if e.ink = s.measure(st, extent(e.glyphs), e.paper); e.ink != nil {
		e.box = s.toDP(e.ink.pixels.Inset(-1))
	}
	s.noteClipping(e)
	return e
}

func extent(blobs []blob) (all image.Rectangle) {
	for _, b := range blobs {
		all = all.Union(b.Rectangle)
	}
	return all
}

// isDecoration tells what else a text's node may hold from its glyphs: the page
// around a button, a border, an underline, a neighbour's edge, a caret.
func (s *scene) isDecoration(b image.Rectangle, n *node, around image.Rectangle) bool {
	touches := 0
	for _, touch := range []bool{b.Min.X == around.Min.X, b.Min.Y == around.Min.Y, b.Max.X == around.Max.X, b.Max.Y == around.Max.Y} {
		if touch {
			touches++
		}
	}
	wide := b.Dx() > s.px(28) && 10*b.Dx() > 6*around.Dx()
	return touches > 1 || !covers(n.Bounds, b) ||
		wide && (touches > 0 || b.Dy() < s.px(5) || 10*b.Dy() > 6*around.Dy() && b.Dy() > s.px(22) && 2*b.Dx() > 3*b.Dy()) ||
		n.Focused && b.Dx() <= s.px(3) && b.Dy() >= s.px(16)
}

// noteClipping records whether the end of a list cuts a text.
func (s *scene) noteClipping(e *element) {
	bounds := e.node.box
	for list := e.node.scroller(); list != nil; list = list.scroller() {
		window := list.box
		if list.scrollsSideways() {
			// The cut may fall between two words.
			e.clipped = e.clipped || bounds.Max.X >= window.Max.X-1 && e.box.Max.X >= window.Max.X-6 ||
				bounds.Min.X <= window.Min.X && e.box.Min.X < window.Min.X
			continue
		}
		atEnd := bounds.Max.Y >= window.Max.Y-1
		e.atEnd = e.atEnd || atEnd || bounds.Min.Y <= window.Min.Y
		e.clipped = e.clipped || atEnd && e.box.Max.Y >= window.Max.Y-1 || bounds.Min.Y <= window.Min.Y && e.box.Min.Y <= window.Min.Y
	}
}

// shedIcons narrows e to its text, where its node also holds an icon or a check
// box that is a node of its own on the other screen. What it sheds is compared
// as a drawing.
func (s *scene) shedIcons(e *element, like *ink) {
	size := func(r image.Rectangle) float64 {
		target := float64(like.pixels.Dx()) / float64(like.pixels.Dy())
		return abs(float64(r.Dx())/s.density-like.width)/like.width + abs(float64(r.Dy())/s.density-like.width/target)/like.height
	}
	const gap = 3 // dp between an icon and its text, at least
	whole := extent(e.glyphs)
	if like.lines > 1 || size(whole) < 0.3 || abs(e.ink.width/like.width-1) < 0.15 && abs(e.ink.height/like.height-1) < 0.15 {
		return
	}
	best := whole
	for _, axis := range []func(image.Rectangle) (from, to int){
		func(r image.Rectangle) (int, int) { return r.Min.X, r.Max.X },
		func(r image.Rectangle) (int, int) { return r.Min.Y, r.Max.Y },
	} {
		start := func(r image.Rectangle) int { from, _ := axis(r); return from }
		length := func(r image.Rectangle) int { from, to := axis(r); return to - from }
		var groups []image.Rectangle
		for _, b := range slices.SortedFunc(slices.Values(e.glyphs), func(a, b blob) int { return start(a.Rectangle) - start(b.Rectangle) }) {
			if n := len(groups) - 1; n >= 0 && start(b.Rectangle) < start(groups[n])+length(groups[n])+s.px(gap) {
				groups[n] = groups[n].Union(b.Rectangle)
			} else {
				groups = append(groups, b.Rectangle)
			}
		}
		for first := range min(len(groups), 4) {
			for last := max(first, len(groups)-4); last < len(groups); last++ {
				var kept image.Rectangle
				for _, group := range groups[first : last+1] {
					kept = kept.Union(group)
				}
				if size(kept) < min(size(best), 0.25) {
					best = kept
				}
			}
		}
	}
	if best == whole {
		return
	}
	if narrowed := s.measure(s.stencil(best.Inset(-s.px(1)).Intersect(s.view), e.paper), best, e.paper); narrowed != nil {
		e.ink, e.box = narrowed, s.toDP(narrowed.pixels.Inset(-1))
	}
}

// eraseText takes a text's glyphs out of the grid, as no two fonts draw them alike.
func (s *scene) eraseText(e *element) {
	switch {
	case e.clipped:
		s.hide(e.box.Inset(-2).Union(e.node.box))
	case e.ink == nil:
	case e.plain:
		s.erase(e.box.Inset(-1))
	default:
		s.hide(e.box.Inset(-2))
	}
}
