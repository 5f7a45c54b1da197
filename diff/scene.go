package diff

import (
	"image"
	"slices"
	"strings"

	"mig/device/screen"
)

// A side is one of the two screens.
type side int

const (
	want side = iota // the baseline
	got              // the actual screen
)

var sides = [2]side{want, got}

func (s side) other() side { return 1 - s }

// A scene is one capture, made ready to compare: the app's own area, in dp.
type scene struct {
	*grid
	capture *screen.Capture
	pixels  *image.RGBA
	view    image.Rectangle // pixels that the app has, without bars and keyboard
	density float64

	hasTree bool
	windows []*node // the app's, in drawing order
	nodes   []*node // every visible one, in document order
	shelf   shelf[*node]

	texts     []*element
	textShelf *shelf[*element]
}

// A node is a visible element of the app's UI tree.
type node struct {
	*screen.Node
	box    rect
	parent *node
	kids   []*node
}

func newScene(capture *screen.Capture, pixels *image.RGBA, f frame) *scene {
	s := &scene{capture: capture, pixels: pixels, view: f.view, density: f.density, hasTree: f.tree != nil}
	var own, foreign []*screen.Node
	if f.tree != nil {
		own, foreign = splitWindows(f.tree, capture.Geometry.App)
	}
	foreign = s.cropTo(own, foreign)
	s.grid = newGrid(pixels, s.view, s.density)
	s.closeSeams()
	for _, window := range foreign {
		s.hide(s.toDP(window.Bounds))
	}
	for _, window := range own {
		s.windows = append(s.windows, s.adopt(window, nil)...)
	}
	return s
}

// closeSeams paints over the faint line that shows where two bars of one colour
// meet inside a pixel, and let a quarter of that pixel's page colour through.
func (s *scene) closeSeams() {
	paper, _ := s.paper(s.view)
	page, x := cellOf(paper), s.Max.X/2
	for y := 2; y < s.Max.Y-2; y++ {
		bar, seam := s.at(x, y-2), image.Rect(0, y-1, s.Max.X, y+2)
		behind := page.luma() - bar.luma()
		if abs(behind) < 40 || bar.step(s.at(x, y+2)) > 2 || bar.step(s.at(x, y)) < 3 || !s.plain(topSide.strip(seam, 1), faintest) {
			continue
		}
		leaked := s.at(x, y-1).luma() + s.at(x, y).luma() + s.at(x, y+1).luma() - 3*bar.luma()
		if share := float64(leaked) * s.density / float64(behind); share > 0 && share < 0.4 && s.isOnePixelHigh(seam, bar) {
			s.fill(seam, bar)
		}
	}
}

func (s *scene) isOnePixelHigh(seam rect, bar cell) bool {
	pixels := s.toPixels(seam)
	var levels []int
	for depth := range pixels.Dy() {
		row, _ := s.paper(topSide.strip(pixels, depth))
		levels = append(levels, abs(row.luma()-bar.luma()))
	}
	slices.Sort(levels)
	return len(levels) > 1 && 2*levels[len(levels)-2] < levels[len(levels)-1]
}

// splitWindows tells the app's windows from others'. Without a name, the app
// is the owner of the largest window.
func splitWindows(tree *screen.Node, app string) (own, foreign []*screen.Node) {
	if app == "" && len(tree.Children) > 0 {
		app = slices.MaxFunc(tree.Children, func(a, b *screen.Node) int { return area(a.Bounds) - area(b.Bounds) }).App
	}
	for _, window := range tree.Children {
		if window.App == app || window.App == "" {
			own = append(own, window)
		} else {
			foreign = append(foreign, window)
		}
	}
	return own, foreign
}

// cropTo takes the bars and the keyboard off the view, and returns the other
// windows that float over it. A window as large as the view is a transparent
// layer or covers the app; either way its pixels must be compared.
func (s *scene) cropTo(own, foreign []*screen.Node) (floating []*screen.Node) {
	whole := s.view
	spans := func(r image.Rectangle) bool { return r.Min.X <= whole.Min.X && r.Max.X >= whole.Max.X }
	for _, window := range foreign {
		switch r := window.Bounds; {
		case !r.Overlaps(whole):
		case spans(r) && r.Min.Y <= whole.Min.Y && r.Max.Y < whole.Min.Y+whole.Dy()/8:
			s.view.Min.Y = max(s.view.Min.Y, r.Max.Y)
		case spans(r) && r.Min.Y > whole.Min.Y+whole.Dy()/4 && (isKeyboard(window) || r.Min.Y > whole.Max.Y-whole.Dy()/8):
			s.view.Max.Y = min(s.view.Max.Y, r.Min.Y)
		case 10*area(r.Intersect(whole)) < area(whole):
			floating = append(floating, window)
		}
	}
	// Android's dump has no keyboard, but a window may have shrunk to make room for it.
	if len(own) == 1 && spans(own[0].Bounds) && own[0].Bounds.Min.Y <= whole.Min.Y && own[0].Bounds.Max.Y > center(whole).Y-whole.Dy()/8 {
		s.view.Max.Y = min(s.view.Max.Y, own[0].Bounds.Max.Y)
	}
	return floating
}

func isKeyboard(window *screen.Node) bool {
	return strings.Contains(window.App, "inputmethod") || strings.HasPrefix(window.ID, "keyboardPanel")
}

// adopt returns the node for n, or for its children if n itself has no area.
func (s *scene) adopt(n *screen.Node, parent *node) (adopted []*node) {
	box := s.toDP(n.Bounds.Intersect(s.view))
	if box.Empty() {
		for _, child := range n.Children {
			adopted = append(adopted, s.adopt(child, parent)...)
		}
		return adopted
	}
	self := &node{Node: n, box: box, parent: parent}
	s.nodes = append(s.nodes, self)
	s.shelf.add(self, box)
	for _, child := range n.Children {
		self.kids = append(self.kids, s.adopt(child, self)...)
	}
	return []*node{self}
}

func (s *scene) toDP(pixels image.Rectangle) rect {
	if pixels.Empty() {
		return rect{}
	}
	pixels = pixels.Sub(s.view.Min)
	dp := func(v int) int { return round(float64(v) / s.density) }
	return image.Rect(dp(pixels.Min.X), dp(pixels.Min.Y), dp(pixels.Max.X), dp(pixels.Max.Y))
}

func (s *scene) toPixels(r rect) image.Rectangle {
	return image.Rect(s.px(r.Min.X), s.px(r.Min.Y), s.px(r.Max.X), s.px(r.Max.Y)).Add(s.view.Min).Intersect(s.view)
}

func (s *scene) px(dp int) int { return round(float64(dp) * s.density) }

func (s *scene) pixel(x, y int) rgb {
	p := s.pixels.Pix[s.pixels.PixOffset(x, y):][:3]
	return rgb{int(p[0]), int(p[1]), int(p[2])}
}

// nodeAround returns the smallest node that holds most of r and passes the test.
func (s *scene) nodeAround(r rect, test func(*node) bool) (best *node) {
	for n := range s.shelf.near(rect{Min: center(r), Max: center(r)}, 0) {
		if covers(n.box, r) && test(n) && (best == nil || area(n.box) <= area(best.box)) {
			best = n
		}
	}
	return best
}

func (n *node) typeHas(words ...string) bool {
	name := n.Type[strings.LastIndexByte(n.Type, '.')+1:]
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
}

func (n *node) isImage() bool { return len(n.kids) == 0 && n.typeHas("Image") }
func (n *node) isInput() bool {
	return n.typeHas("EditText", "TextInput", "TextArea", "Search", "AutoComplete")
}

// inside reports whether n is ancestor or lies below it.
func (n *node) inside(ancestor *node) bool {
	for ; n != nil; n = n.parent {
		if n == ancestor {
			return true
		}
	}
	return false
}

// scroller returns the nearest node above n that scrolls, if any does.
func (n *node) scroller() *node {
	for n = n.parent; n != nil && !n.Scrollable; n = n.parent {
	}
	return n
}
