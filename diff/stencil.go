package diff

import (
	"encoding/binary"
	"image"
)

// A stencil holds each pixel's contrast with the paper.
type stencil struct {
	image.Rectangle
	levels []uint8
}

func (s *scene) stencil(pixels image.Rectangle, paper rgb) stencil {
	st := stencil{pixels, make([]uint8, area(pixels))}
	blank := uint32(paper[0]|paper[1]<<8|paper[2]<<16) | 0xFF<<24
	last, level := blank, uint8(0)
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		row, levels := s.pixels.Pix[s.pixels.PixOffset(pixels.Min.X, y):][:4*pixels.Dx()], st.row(y)
		for x := 0; x < len(levels); x++ {
			for ; x+2 < len(levels) && binary.LittleEndian.Uint64(row[4*x:]) == uint64(blank)*(1<<32+1); x += 2 {
			}
			if p := binary.LittleEndian.Uint32(row[4*x:]); p != last {
				last, level = p, uint8(paper.contrast(rgb{int(uint8(p)), int(uint8(p >> 8)), int(uint8(p >> 16))}))
			}
			levels[x] = level
		}
	}
	return st
}

// skipBlank returns the first place from x on where a row may have a level above zero.
func skipBlank(row []uint8, x int) int {
	for x+8 < len(row) && binary.LittleEndian.Uint64(row[x:]) == 0 {
		x += 8
	}
	return x
}

func (st stencil) row(y int) []uint8 { return st.levels[(y-st.Min.Y)*st.Dx():][:st.Dx()] }

// part returns the levels of row y that lie in the columns of r.
func (st stencil) part(r image.Rectangle, y int) []uint8 {
	return st.row(y)[r.Min.X-st.Min.X : r.Max.X-st.Min.X]
}

// histogram counts the levels in r. Every other row is enough, unless there are few.
func (st stencil) histogram(r image.Rectangle) (counts [256]int) {
	for y := r.Min.Y; y < r.Max.Y; y += 1 + count(r.Dy() > 24) {
		row := st.part(r, y)
		counts[0] += len(row)
		for x := 0; x < len(row); x++ {
			if x = skipBlank(row, x); row[x] > 0 {
				level := row[x]
				counts[level]++
				counts[0]--
			}
		}
	}
	return counts
}

// unevenness is how far the paper itself strays from one colour.
func (st stencil) unevenness() int {
	counts := st.histogram(st.Rectangle)
	return percentile(&counts, sum(counts[:])*2/5)
}

func sum(counts []int) (total int) {
	for _, n := range counts {
		total += n
	}
	return total
}

// solid is the contrast of the pixels in r that ink covers fully.
func (st stencil) solid(r image.Rectangle) int {
	counts := st.histogram(r)
	strongest := 255
	for strongest > 0 && counts[strongest] == 0 {
		strongest--
	}
	clear(counts[:strongest/2])
	if strongest == 0 {
		return 0
	}
	return percentile(&counts, sum(counts[:])*3/4)
}

// A blob is a connected patch of a stencil.
type blob struct {
	image.Rectangle
	peak uint8
}

// blobs returns the patches whose levels pass the threshold, from top to bottom.
func (st stencil) blobs(threshold uint8) (found []blob) {
	type run struct{ from, to, id int }
	var (
		patches        []blob
		owner          []int // the earlier patch that this one was joined to, or itself
		above, current []run
	)
	root := func(id int) int {
		for owner[id] != id {
			owner[id] = owner[owner[id]]
			id = owner[id]
		}
		return id
	}
	for y := st.Min.Y; y < st.Max.Y; y++ {
		row, touching := st.row(y), above
		for x := 0; x < len(row); x++ {
			if x = skipBlank(row, x); row[x] <= threshold {
				continue
			}
			from, peak := x, uint8(0)
			for ; x < len(row) && row[x] > threshold; x++ {
				peak = max(peak, row[x])
			}
			for len(touching) > 0 && touching[0].to < from {
				touching = touching[1:]
			}
			patch, id := blob{image.Rect(st.Min.X+from, y, st.Min.X+x, y+1), peak}, len(patches)
			for _, r := range touching {
				if r.from > x {
					break
				}
				other := root(r.id)
				patch = blob{patch.Union(patches[other].Rectangle), max(patch.peak, patches[other].peak)}
				if id < len(patches) {
					owner[max(id, other)] = min(id, other)
				}
				id = min(id, other)
			}
			if id == len(patches) {
				patches, owner = append(patches, patch), append(owner, id)
			}
			patches[id] = patch
			current = append(current, run{from, x, id})
		}
		above, current = current, above[:0]
	}
	for id, patch := range patches {
		if owner[id] == id {
			found = append(found, patch)
		}
	}
	return found
}
