package diff

import (
	"bytes"
	"encoding/binary"
	"image"
	"slices"
)

// PixelCount is a plain comparison, with the two apps' top left corners
// together and nothing else aligned. Between platforms it decides nothing.
type PixelCount struct {
	Compared  int `json:"compared"`
	Different int `json:"different"`
}

// countPixels counts over the actual screen's view, without masks, and calls
// differs, if it is set, with each pixel that differs.
func (c *comparer) countPixels(masked []rect, differs func(image.Point)) (count PixelCount) {
	a, b := c.scenes[want], c.scenes[got]
	scale := a.density / b.density
	width := min(b.view.Dx(), int(float64(a.view.Dx())/scale))
	columns := make([]int, width)
	for x := range columns {
		columns[x] = 4 * int(float64(x)*scale)
	}
	var masks []image.Rectangle
	for _, r := range masked {
		masks = append(masks, b.toPixels(r.Inset(-1)))
	}

	var lastA, lastB []byte
	lastCount := 0
	for y := range min(b.view.Dy(), int(float64(a.view.Dy())/scale)) {
		rowA := a.pixels.Pix[a.pixels.PixOffset(a.view.Min.X, a.view.Min.Y+int(float64(y)*scale)):][:4*a.view.Dx()]
		rowB := b.pixels.Pix[b.pixels.PixOffset(b.view.Min.X, b.view.Min.Y+y):][:4*width]
		at := b.view.Min.Add(image.Pt(0, y))
		count.Compared += width
		if differs == nil && masks == nil && bytes.Equal(rowA, lastA) && bytes.Equal(rowB, lastB) {
			count.Different += lastCount
			continue
		}
		lastA, lastB, lastCount = rowA, rowB, 0
		if scale == 1 && bytes.Equal(rowA, rowB) {
			continue
		}
		for x, column := range columns {
			if binary.LittleEndian.Uint32(rowA[column:]) == binary.LittleEndian.Uint32(rowB[4*x:]) {
				continue
			}
			if at := at.Add(image.Pt(x, 0)); masks == nil || !slices.ContainsFunc(masks, at.In) {
				lastCount++
				if differs != nil {
					differs(at)
				}
			}
		}
		count.Different += lastCount
	}
	return count
}

// compareExactly reports each area in which any pixel differs.
func (c *comparer) compareExactly() PixelCount {
	const reach = 16 // dp within which differing pixels are one area
	actual := c.scenes[got]
	areas := stencil{Rectangle: rect{Max: actual.Max.Div(reach).Add(image.Pt(1, 1))}}
	areas.levels = make([]uint8, area(areas.Rectangle))
	count := c.countPixels(slices.Concat(c.masked[want], c.masked[got]), func(at image.Point) {
		at = at.Sub(actual.view.Min)
		areas.row(int(float64(at.Y) / actual.density / reach))[int(float64(at.X)/actual.density/reach)] = 1
	})
	for _, b := range areas.blobs(0) {
		e := &element{kind: box, box: rect{Min: b.Min.Mul(reach), Max: b.Max.Mul(reach)}.Intersect(actual.rect)}
		c.report(rulePixels, &pair{of: [2]*element{e, e}}, "pixels differ within %d×%d vp", e.box.Dx(), e.box.Dy())
	}
	return count
}
