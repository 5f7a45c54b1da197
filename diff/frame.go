package diff

import (
	"cmp"
	"image"

	"mig/device/screen"
	"mig/internal/diag"
)

const (
	// usualWidth is the width in dp that is assumed for a bare image.
	usualWidth = 390
	// maxCells bounds the work for a screen whose density is very low.
	maxCells = 16 << 20
)

// frames works out where the app is in each capture. Trees are used only if
// both captures have one.
func (c *comparer) frames(captures [2]*screen.Capture, exact bool) (frames [2]frame, err error) {
	for _, s := range sides {
		g, other := captures[s].Geometry, captures[s.other()].Geometry
		size, err := captures[s].Size()
		if err != nil {
			return frames, err
		}
		f := frame{view: g.Content().Intersect(image.Rectangle{Max: size}), density: g.Density}
		if captures[want].Tree != nil && captures[got].Tree != nil {
			f.tree = captures[s].Tree
		}
		if g.Density == 0 {
			width := float64(usualWidth)
			if other.Density > 0 {
				width = float64(min(other.Width, other.Height)) / other.Density
			}
			f = frame{view: image.Rectangle{Max: size}, density: min(max(float64(min(size.X, size.Y))/width, 0.5), maxDensity)}
			if !exact && 10*size.Y >= 16*size.X {
				f.view.Min.Y += round(36 * f.density)
				f.view.Max.Y -= round(24 * f.density)
				c.barSlack = 16
			}
		}
		if f.view.Empty() || float64(area(f.view))/(f.density*f.density) > maxCells {
			return frames, diag.Inputf("%s is %dx%d pixels at a density of %g, which is no screen that can be compared", sideNames[s], size.X, size.Y, cmp.Or(g.Density, f.density))
		}
		frames[s] = f
	}
	return frames, nil
}
