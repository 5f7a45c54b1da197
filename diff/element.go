package diff

import (
	"cmp"
	"image"
	"slices"
)

// A kind is how an element is compared.
type kind int

const (
	text   kind = iota // by its string and the size, weight and colour of its ink
	mark               // an icon or other drawing, pixel by pixel
	line               // a divider
	box                // a surface with corners, which may stretch
	photo              // a box filled by a picture
	masked             // not at all
)

// An element is something that one screen shows.
type element struct {
	kind    kind
	box     rect // what is drawn, which is often less than the node's bounds
	clipped bool // part of it is out of sight, so its size is unknown
	taken   bool // paired, or otherwise accounted for

	// For text:
	atEnd   bool // its node reaches the end of its list, so whole lines may be out of sight
	node    *node
	text    string
	glyphs  []blob
	paper   rgb
	plain   bool // the paper is one colour
	legible bool // or at least even enough to measure strokes on
	ink     *ink
}

// A pair is one element on both screens.
type pair struct {
	of [2]*element
	// floats is set for what lies over the page and does not move with it.
	floats bool
	// overlays is set for a box whose surroundings differ, as it covers the page.
	overlays bool
	// faulty is set once a finding explains why its bounds differ.
	faulty bool
	// jumped is set if its row does not follow from what is above it.
	jumped bool
}

func (p *pair) kind() kind      { return p.of[got].kind }
func (p *pair) box(s side) rect { return p.of[s].box }
func (p *pair) clipped() bool   { return p.of[want].clipped || p.of[got].clipped }

// start and end are how far the top left and bottom right corners move, going
// from side s to the other.
func (p *pair) start(s side) image.Point { return p.box(s.other()).Min.Sub(p.box(s).Min) }
func (p *pair) end(s side) image.Point   { return p.box(s.other()).Max.Sub(p.box(s).Max) }

// growth is how much larger the actual element is.
func (p *pair) growth() image.Point { return p.box(got).Size().Sub(p.box(want).Size()) }

// both puts an element of side s and its counterpart in their places.
func both(s side, own, counterpart *element) *pair {
	p := &pair{}
	p.of[s], p.of[s.other()] = own, counterpart
	return p
}

func byPlace(a, b rect) int { return cmp.Or(a.Min.Y-b.Min.Y, a.Min.X-b.Min.X, area(b)-area(a)) }

func sortByPlace(elements []*element) {
	slices.SortStableFunc(elements, func(a, b *element) int { return byPlace(a.box, b.box) })
}

// join records a pair, which from then on guides the search for its neighbours.
func (c *comparer) join(p *pair) *pair {
	p.floats = p.floats || c.isOnFloat(p)
	c.pairs = append(c.pairs, p)
	for _, s := range sides {
		p.of[s].taken = true
		c.anchors[s].add(p, p.box(s))
	}
	return p
}
