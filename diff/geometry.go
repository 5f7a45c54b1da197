package diff

import (
	"image"
	"iter"
	"math"
)

// A rect is in dp from the corner of a scene's view, unless its name says pixels.
type rect = image.Rectangle

func round(v float64) int { return int(math.Round(v)) }

func area(r rect) int { return r.Dx() * r.Dy() }

func center(r rect) image.Point { return r.Min.Add(r.Max).Div(2) }

// spanGap is the distance between two ranges; it is negative where they overlap.
func spanGap(minA, maxA, minB, maxB int) int { return max(minA, minB) - min(maxA, maxB) }

func gapX(a, b rect) int { return spanGap(a.Min.X, a.Max.X, b.Min.X, b.Max.X) }
func gapY(a, b rect) int { return spanGap(a.Min.Y, a.Max.Y, b.Min.Y, b.Max.Y) }

// distance is how far apart two rectangles are, or 0 if they touch.
func distance(a, b rect) int { return max(0, gapX(a, b)) + max(0, gapY(a, b)) }

// covers reports whether most of inner lies in outer.
func covers(outer, inner rect) bool { return 2*area(outer.Intersect(inner)) > area(inner) }

// alike reports whether every side of a is within slack of that side of b.
func alike(a, b rect, slack int) bool {
	return max(abs(a.Min.X-b.Min.X), abs(a.Min.Y-b.Min.Y), abs(a.Max.X-b.Max.X), abs(a.Max.Y-b.Max.Y)) <= slack
}

// beyond is how far v lies outside the range between a and b, with its sign.
func beyond(v, a, b int) int { return v - min(max(v, min(a, b)), max(a, b)) }

// nearer returns whichever is closer to zero.
func nearer(a, b int) int {
	if abs(b) < abs(a) {
		return b
	}
	return a
}

// A shelf finds things by height on the screen, which keeps the cost of a long
// capture linear.
type shelf[T any] struct{ bands [][]shelved[T] }

type shelved[T any] struct {
	item        T
	top, bottom int
}

const bandHeight = 32

func bandOf(y int) int { return max(y, 0) / bandHeight }

func (s *shelf[T]) add(item T, r rect) {
	for len(s.bands) <= bandOf(r.Max.Y) {
		s.bands = append(s.bands, nil)
	}
	for band := bandOf(r.Min.Y); band <= bandOf(r.Max.Y); band++ {
		s.bands[band] = append(s.bands[band], shelved[T]{item, r.Min.Y, r.Max.Y})
	}
}

// near yields each thing that comes within reach of r's rows, once.
func (s *shelf[T]) near(r rect, reach int) iter.Seq[T] {
	top, bottom := r.Min.Y-reach, r.Max.Y+reach
	return func(yield func(T) bool) {
		for band := bandOf(top); band <= bandOf(bottom) && band < len(s.bands); band++ {
			for _, e := range s.bands[band] {
				first := band == max(bandOf(top), bandOf(e.top))
				if first && e.top <= bottom && e.bottom >= top && !yield(e.item) {
					return
				}
			}
		}
	}
}
