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

// load decodes both captures at once and makes their scenes.
func (c *comparer) load(captures [2]*screen.Capture) error {
	var errs [2]error
	onBoth(func(s side) {
		f, err := frameOf(captures[s], captures[s.other()])
		var pixels *image.RGBA
		if err == nil {
			pixels, err = captures[s].Decode()
		}
		if err != nil {
			errs[s] = fmt.Errorf("%s: %w", sideNames[s], err)
			return
		}
		c.scenes[s] = newScene(captures[s], pixels, f)
	})
	return cmp.Or(errs[want], errs[got])
}

// frameOf works out where the app is in a capture. A tree is of use only if the
// other capture has one too.
func frameOf(capture, other *screen.Capture) (frame, error) {
	size, err := capture.Size()
	if err != nil {
		return frame{}, err
	}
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
