package diff

import (
	"image"
	"math"
)

// likeness is the correlation of a pair's two drawings once they have one size:
// 1 for the same shape in any size or colour, and near 0 for unrelated ones.
func (c *comparer) likeness(p *pair) float64 {
	const side = 16
	return abs(correlation(c.scenes[want].thumbnail(c.scenes[want].toPixels(p.box(want)), side, side), c.scenes[got].thumbnail(c.scenes[got].toPixels(p.box(got)), side, side)))
}

// thumbnail returns the mean brightness of w by h parts of an area, column by column.
func (s *scene) thumbnail(pixels image.Rectangle, w, h int) []float64 {
	means := make([]float64, w*h)
	if pixels.Empty() {
		return means
	}
	span := func(i, parts, from, length int) (int, int) {
		first := from + i*length/parts
		return first, max(from+(i+1)*length/parts, first+1)
	}
	for i := range means {
		left, right := span(i/h, w, pixels.Min.X, pixels.Dx())
		top, bottom := span(i%h, h, pixels.Min.Y, pixels.Dy())
		sum := 0
		for y := top; y < bottom; y++ {
			for x := left; x < right; x++ {
				sum += s.pixel(x, y).luma()
			}
		}
		means[i] = float64(sum) / float64((right-left)*(bottom-top))
	}
	return means
}

func correlation(a, b []float64) float64 {
	var sumA, sumB, aa, bb, ab float64
	for i := range a {
		sumA, sumB, aa, bb, ab = sumA+a[i], sumB+b[i], aa+a[i]*a[i], bb+b[i]*b[i], ab+a[i]*b[i]
	}
	n := float64(len(a))
	return (ab - sumA*sumB/n) / max(math.Sqrt(max((aa-sumA*sumA/n)*(bb-sumB*sumB/n), 0)), 1)
}
