package diff

import (
	"image"
	"slices"
)

// forgiveResampling drops the findings on a screenshot that is the other one
// rescaled or saved again. Resampling blurs hairlines and small letters enough
// to upset a measure, but cannot change the mean colour of any few dp.
func (c *comparer) forgiveResampling() {
	a, b := c.scenes[want], c.scenes[got]
	sizeA, sizeB := a.pixels.Rect.Size(), b.pixels.Rect.Size()
	switch {
	case len(c.issues) == 0, slices.ContainsFunc(c.issues, func(i *issue) bool { return i.inTree }):
	case sizeA == sizeB && !a.capture.IsLossy() && !b.capture.IsLossy():
	case abs(sizeA.Y*sizeB.X/sizeA.X-sizeB.Y) > 2, abs(a.view.Min.Y*sizeB.X/sizeA.X-b.view.Min.Y) > b.px(1+c.barSlack):
	case c.isCopy():
		c.issues = nil
	}
}

func (c *comparer) isCopy() bool {
	const (
		pitch     = 3 // dp between samples
		luma, hue = 5, 14
	)
	a := c.scenes[want]
	size := image.Pt(a.pixels.Rect.Dx()/a.px(pitch), a.pixels.Rect.Dy()/a.px(pitch))
	if size.X < 4 || size.Y < 4 {
		return false
	}
	var means [2][]cell
	onBoth(func(s side) { means[s] = blur(c.scenes[s].pixels, size) })
	for y := a.view.Min.Y*size.Y/a.pixels.Rect.Dy() + 1; y <= a.view.Max.Y*size.Y/a.pixels.Rect.Dy(); y++ {
		for i := y * (size.X + 1); i < (y+1)*(size.X+1); i++ {
			// A resampler may be off by a part of a pixel, which shows beside a strong edge.
			p, q, edge := means[want][i], means[got][i], 0
			for _, j := range []int{i - 1, i + 1, i - size.X - 1, i + size.X + 1} {
				edge = max(edge, p.gap(means[want][min(j, len(means[want])-1)]))
			}
			if abs(p.luma()-q.luma()) > luma+edge/12 || p.hueGap(q) > hue+edge/6 {
				return false
			}
		}
	}
	return true
}

// blur returns the mean colour around each corner of a mesh of size.X by size.Y
// squares. Pixels count by how near they are, so the size of the image does not matter.
func blur(pixels *image.RGBA, size image.Point) []cell {
	const one = 64
	place := func(i, length, squares int) (corner, weight int) {
		at := (2*i + 1) * squares * one / (2 * length)
		return at / one, at % one
	}
	width := size.X + 1
	sums, row := make([][4]int, width*(size.Y+1)), make([][4]int, width)
	add := func(to *[4]int, v [4]int, weight int) {
		*to = [4]int{to[0] + v[0]*weight, to[1] + v[1]*weight, to[2] + v[2]*weight, to[3] + v[3]*weight}
	}
	columns := make([][2]int, pixels.Rect.Dx())
	for x := range columns {
		columns[x][0], columns[x][1] = place(x, len(columns), size.X)
	}
	for y := range pixels.Rect.Dy() {
		clear(row)
		for x, column := range columns {
			p := pixels.Pix[y*pixels.Stride+4*x:]
			v := [4]int{int(p[0]), int(p[1]), int(p[2]), 1}
			add(&row[column[0]], v, one-column[1])
			add(&row[column[0]+1], v, column[1])
		}
		corner, weight := place(y, pixels.Rect.Dy(), size.Y)
		for x, v := range row {
			add(&sums[corner*width+x], v, one-weight)
			add(&sums[(corner+1)*width+x], v, weight)
		}
	}
	means := make([]cell, len(sums))
	for i, v := range sums {
		n := max(v[3], 1)
		means[i] = cellOf(rgb{v[0] / n, v[1] / n, v[2] / n})
	}
	return means
}
