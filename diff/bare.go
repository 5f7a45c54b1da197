package diff

import (
	"image"
	"slices"

	"mig/device/screen"
	"mig/internal/diag"
)

// frameBareImages finds from pixels what device.json would have said: where the
// system bars are, and how the two densities relate.
func (c *comparer) frameBareImages() {
	if c.scenes[got].hasTree {
		return
	}
	c.notes = append(c.notes, diag.Finding{
		Rule: "no-tree", Severity: diag.Note, Subject: "screen",
		Message: "compared from pixels alone, which between two fonts cannot tell one changed letter", Fix: "compare folders from mig capture",
	})
	var bars [2]screen.Insets
	onBoth(func(s side) { bars[s] = c.scenes[s].findBars() })
	reframe := func(s side, view image.Rectangle, density float64) {
		c.scenes[s] = newScene(c.scenes[s].capture, c.scenes[s].pixels, frame{view: view, density: min(max(density, 0.5), maxDensity)})
	}
	bare := func(s side) bool { return c.scenes[s].capture.Geometry.Density == 0 }
	onBoth(func(s side) {
		if scene, own, other := c.scenes[s], bars[s], bars[s.other()]; bare(s) {
			// A bar that is too faint to find on one screen is taken from the other.
			view := scene.view
			view.Min.Y += scene.px(own.Top + other.Top*count(own.Top == 0))
			view.Max.Y -= scene.px(own.Bottom + other.Bottom*count(own.Bottom == 0))
			if 2*view.Dy() > scene.view.Dy() {
				reframe(s, view, scene.density)
			}
		}
	})
	if s := side(count(bare(got))); bare(s) {
		c.barSlack = 16 * count(bars != [2]screen.Insets{})
		if scale := relativeScale(c.scenes[s.other()].rowProfile(), c.scenes[s].rowProfile()); scale != 1 {
			reframe(s, c.scenes[s].view, c.scenes[s].density*scale)
		}
	}
}

// findBars returns the heights in dp of the status bar and the gesture bar of
// a phone's screenshot. Each has its content in its middle, unless its colour
// says better where it ends.
func (s *scene) findBars() (bars screen.Insets) {
	const tallest = 56
	if 10*s.Max.Y < 16*s.Max.X || s.Max.Y < 4*tallest || s.capture.Geometry.Density > 0 {
		return bars
	}
	edges := s.edges()
	height := func(side boxSide, isContent func(rect) bool) int {
		var content rect
		border := 0
		for depth := 3; depth < tallest; depth++ {
			strip := side.strip(s.rect, depth)
			row := edges.row(strip.Min.Y)
			marked := func(level uint8) bool { return level > 2*faintest }
			first, last := slices.IndexFunc(row, marked), len(row)-1
			switch {
			case s.isBorder(strip.Min.Y) && !content.Empty():
				border = depth + 2
			case first >= 0 && (content.Empty() || gapY(content, strip) <= 0):
				for !marked(row[last]) {
					last--
				}
				content = content.Union(image.Rect(first, strip.Min.Y, last+1, strip.Max.Y))
				continue
			case first < 0:
				continue
			}
			if border == 0 {
				border = -depth // the app's own content starts here
			}
			break
		}
		if content.Empty() || !isContent(content) {
			return 0
		}
		near, far := abs(side.at(content)-side.at(s.rect)), abs(side.opposite().at(content)-side.at(s.rect))
		if border > 0 && border <= near+far+6 {
			return border
		}
		if border != 0 {
			return min(near+far, far+18, abs(border)-3)
		}
		return min(near+far, far+18)
	}
	bars.Top = height(topSide, func(r rect) bool { return r.Dy() <= 19 && r.Min.Y < 28 && 2*r.Dx() > s.Max.X })
	bars.Bottom = height(bottomSide, func(r rect) bool {
		return r.Dy() <= 10 && r.Dx() > 60 && 2*r.Dx() < s.Max.X && abs(center(r).X-s.Max.X/2) < 8 && r.Max.Y > s.Max.Y-20
	})
	return bars
}

// borderLength is how many cells of row y lie on a level edge.
func (g *grid) borderLength(y int) (length int) {
	for x := range g.Max.X {
		length += count(across(g.at(x, y-1), g.at(x, y), g.at(x, y+1)) >= faintest)
	}
	return length
}

func (g *grid) isBorder(y int) bool { return 10*g.borderLength(y) > 8*g.Max.X }

// rowProfile is how busy each row of the upper screen is.
func (g *grid) rowProfile() []float64 {
	edges := g.edges()
	profile := make([]float64, min(g.Max.Y*3/4, 640))
	for y := range profile {
		for _, level := range edges.row(y) {
			profile[y] += float64(count(level > 2*faintest))
		}
		profile[y] = min(profile[y], 120)
	}
	return profile
}

// relativeScale is how much larger one page is drawn in own than in other.
// Phones are from 360 to 412 dp wide, and the rows of a page keep their heights.
func relativeScale(other, own []float64) float64 {
	const margin = 16
	length := min(len(other), len(own))*100/116 - 2*margin
	if length < 100 {
		return 1
	}
	scaled := make([]float64, length)
	fit := func(scale float64) (best float64) {
		for y := range scaled {
			scaled[y] = own[int(float64(y+margin)*scale)]
		}
		for offset := range 2 * margin {
			best = max(best, correlation(scaled, other[offset:][:length]))
		}
		return best
	}
	best, most := 1.0, fit(1)+0.03
	for step := -28; step <= 32; step++ {
		if scale := 1 + float64(step)/200; abs(step) > 3 {
			if f := fit(scale); f > most {
				best, most = scale, f
			}
		}
	}
	return best
}

// bareList stands in for the list of a screen without a tree: everything above
// a bar that both screens have at the bottom.
func (c *comparer) bareList() *node {
	a, b := c.scenes[want], c.scenes[got]
	list := &node{Node: &screen.Node{}, box: a.rect}
	for depth := 100; depth > 32; depth-- {
		if near := max(b.borderLength(b.Max.Y-depth-2), b.borderLength(b.Max.Y-depth), b.borderLength(b.Max.Y-depth+2)); near > 90 && a.borderLength(a.Max.Y-depth) > 90 {
			list.box.Max.Y -= depth - 1
			break
		}
	}
	return list
}
