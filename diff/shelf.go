package diff

import "iter"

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

func shelve(elements []*element) *shelf[*element] {
	var s shelf[*element]
	for _, e := range elements {
		s.add(e, e.box)
	}
	return &s
}
