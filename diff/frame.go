package diff

import (
	"cmp"
	"fmt"
	"image"

	"mig/device/screen"
	"mig/internal/diag"
)

// A frame says where on a screenshot the app is, and at what scale.
type frame struct {
	view    image.Rectangle
	density float64
	tree    *screen.Node // nil when only pixels are compared
}

const (
	// usualWidth is the width in dp that is assumed for a bare image.
	usualWidth = 390
	// maxCells bounds the work for a screen whose density is very low.
	maxCells = 16 << 20
)

var sideNames = [2]string{"the baseline", "the actual screen"}

// load decodes both sides at once and makes their scenes. It returns the parts of the actual page.
func (c *comparer) load(captures [2][]*screen.Capture) ([]part, error) {
	var (
		pages [2]page
		errs  [2]error
	)
	onBoth(func(s side) {
		var f frame
		if pages[s], errs[s] = stitch(captures[s]); errs[s] == nil {
			f, errs[s] = frameOf(pages[s].capture, captures[s.other()][0], pages[s].pixels.Rect.Size())
		}
		if errs[s] != nil {
			errs[s] = fmt.Errorf("%s: %w", sideNames[s], errs[s])
			return
		}
		c.scenes[s] = newScene(pages[s].capture, pages[s].pixels, f)
	})
	if err := cmp.Or(errs[want], errs[got]); err != nil {
		return nil, err
	}
	for s, page := range pages {
		c.stitched = c.stitched || len(page.parts) > 1
		if page.broken > 0 {
			c.refuse(RuleWrongScreen, "keep the page still while it scrolls, or leave out `capture: scroll`",
				"screenful %d of %s does not continue the one before it", page.broken, sideNames[s])
		}
	}
	return pages[got].parts, nil
}

// frameOf works out where the app is in a capture. A tree is of use only if the
// other capture has one too.
func frameOf(capture, other *screen.Capture, size image.Point) (frame, error) {
	f := frame{view: image.Rectangle{Max: size}, density: capture.Geometry.Density}
	if other.Tree != nil {
		f.tree = capture.Tree
	}
	if f.density > 0 {
		f.view = f.view.Intersect(capture.Geometry.Content())
	} else {
		width := float64(usualWidth)
		if g := other.Geometry; g.Density > 0 {
			width = float64(min(g.Width, g.Height)) / g.Density
		}
		f.density = float64(min(size.X, size.Y)) / width
	}
	f.density = min(max(f.density, 0.5), maxDensity)
	if f.view.Empty() || float64(area(f.view))/(f.density*f.density) > maxCells {
		return f, diag.Inputf("%dx%d pixels at a density of %.2g are no screen that can be compared", size.X, size.Y, f.density)
	}
	return f, nil
}
