package diff

import (
	"image"
	"math"
	"slices"
)

// An ink is what is drawn on a plain surface, measured at full resolution.
type ink struct {
	pixels image.Rectangle
	// color is that of solid ink. blend is the same, but worked out from all the
	// pixels, which holds up better in a JPEG image.
	color, blend rgb
	paper        rgb
	lines        int
	// In dp: the sum of the lines' widths, the tallest line, and the mean stroke.
	width, height, stroke float64
	// mass is contrast times area. Blurring a hairline changes its colour and
	// thickness, but not this.
	mass  float64
	fades bool // its rows have many levels, not one
}

// isShadow reports whether a level line is too faint and fades too slowly to be a divider.
func (k *ink) isShadow() bool {
	depth := k.paper.luma() - k.color.luma()
	return k.height > 1.5 && depth > 0 && depth < 72 && k.fades
}

// paper returns the colour behind what is drawn in an area of pixels, and the
// share of the area that has it.
func (s *scene) paper(pixels image.Rectangle) (paper rgb, share float64) {
	var (
		counts [256]int
		sums   [256]rgb
		total  int
	)
	// An odd stride keeps the samples from falling in step with JPEG blocks.
	stride := int(math.Sqrt(float64(area(pixels))/600)) | 1
	for y := pixels.Min.Y; y < pixels.Max.Y; y += stride {
		for x := pixels.Min.X; x < pixels.Max.X; x += stride {
			c := s.pixel(x, y)
			level := c.luma()
			counts[level]++
			sums[level] = rgb{sums[level][0] + c[0], sums[level][1] + c[1], sums[level][2] + c[2]}
			total++
		}
	}
	if total == 0 {
		return paper, 0
	}
	// On a gradient the commonest level is the ink's, so look only near the median.
	peak := percentile(&counts, total/2)
	for level, last := max(peak-64, 0), min(peak+64, 255); level <= last; level++ {
		if counts[level] > counts[peak] {
			peak = level
		}
	}
	for _, count := range counts[max(peak-6, 0):min(peak+7, 256)] {
		share += float64(count) / float64(total)
	}
	n := counts[peak]
	return rgb{(sums[peak][0] + n/2) / n, (sums[peak][1] + n/2) / n, (sums[peak][2] + n/2) / n}, share
}

// percentile returns the level of the sample that has rank samples below it.
func percentile(counts *[256]int, rank int) int {
	for level, count := range counts {
		if rank -= count; rank < 0 {
			return level
		}
	}
	return 255
}

// measure reads the ink in a part of a stencil. It returns nil if there is none.
func (s *scene) measure(st stencil, within image.Rectangle, paper rgb) *ink {
	within = within.Intersect(st.Rectangle)
	solid := st.solid(within)
	if solid < 6 {
		return nil
	}
	k := &ink{paper: paper}
	for _, line := range st.lines(within, uint8(solid*2/5)) {
		k.pixels = k.pixels.Union(line)
		k.lines++
		k.width += float64(line.Dx()) / s.density
		k.height = max(k.height, float64(line.Dy())/s.density)
	}
	// JPEG smears hue around the ink but keeps its sum, so the colour comes from
	// sums over a margin, scaled to the contrast of solid ink.
	around := k.pixels.Inset(-s.px(1)).Intersect(st.Rectangle)
	k.stroke = st.stroke(around, solid) / s.density
	var sum, core rgb
	cores := 0
	for y := around.Min.Y; y < around.Max.Y; y++ {
		for x, level := range st.part(around, y) {
			if level > 0 {
				c := s.pixel(around.Min.X+x, y)
				sum = rgb{sum[0] + c[0] - paper[0], sum[1] + c[1] - paper[1], sum[2] + c[2] - paper[2]}
				if int(level) >= solid {
					core, cores = rgb{core[0] + c[0], core[1] + c[1], core[2] + c[2]}, cores+1
				}
			}
		}
	}
	k.fades = st.fades(around, solid)
	k.mass = float64(sum.contrast(rgb{})) / (s.density * s.density)
	scale := float64(solid) / float64(max(sum.contrast(rgb{}), 1))
	for channel := range sum {
		k.color[channel] = core[channel] / max(cores, 1)
		k.blend[channel] = min(max(paper[channel]+round(float64(sum[channel])*scale), 0), 255)
	}
	return k
}

// fades reports whether several rows down the middle of r are neither paper nor solid.
func (st stencil) fades(r image.Rectangle, solid int) bool {
	between := 0
	for y := r.Min.Y; y < r.Max.Y; y++ {
		level := int(st.part(r, y)[r.Dx()/2])
		between += count(5*level > solid && 5*level < 4*solid)
	}
	return between > 2
}

// lines returns the box of each line of ink. Dots and accents join their line.
func (st stencil) lines(within image.Rectangle, threshold uint8) (lines []image.Rectangle) {
	var strips []image.Rectangle
	tallest := 0
	for y := within.Min.Y; y < within.Max.Y; y++ {
		row := st.part(within, y)
		first, last := slices.IndexFunc(row, func(level uint8) bool { return level > threshold }), len(row)-1
		if first < 0 {
			continue
		}
		for row[last] <= threshold {
			last--
		}
		strip := image.Rect(within.Min.X+first, y, within.Min.X+last+1, y+1)
		if n := len(strips) - 1; n >= 0 && strips[n].Max.Y == y {
			strip, strips = strip.Union(strips[n]), strips[:n]
		}
		strips, tallest = append(strips, strip), max(tallest, strip.Dy())
	}
	for _, strip := range strips {
		if n := len(lines) - 1; n >= 0 && 2*min(strip.Dy(), lines[n].Dy()) < tallest && 2*(strip.Max.Y-lines[n].Min.Y) < 3*tallest {
			strip, lines = strip.Union(lines[n]), lines[:n]
		}
		lines = append(lines, strip)
	}
	return lines
}

// stroke is the mean thickness of the ink in pixels: twice its area over the
// length of its outline.
func (st stencil) stroke(within image.Rectangle, solid int) float64 {
	// Levels near the paper's or the ink's own are JPEG ringing.
	var cover [256]float32
	for level := range cover {
		cover[level] = min(max((float32(level)/float32(solid)-0.15)/0.7, 0), 1)
	}
	var filled, outline float64
	for y := within.Min.Y; y < within.Max.Y-1; y++ {
		row, next := st.part(within, y), st.part(within, y+1)
		for x := range len(row) - 1 {
			if row[x]|row[x+1]|next[x]|next[x+1] == 0 {
				continue
			}
			a, b, c, d := cover[row[x]], cover[row[x+1]], cover[next[x]], cover[next[x+1]]
			filled += float64(a)
			outline += math.Sqrt(float64(float32((a-d)*(a-d))+float32((b-c)*(b-c))) / 2)
		}
	}
	return 2 * filled / max(outline, 1)
}

// inkIn measures whatever is drawn in r, on the colour just outside it.
func (s *scene) inkIn(r rect) *ink {
	pixels := s.toPixels(r.Inset(-1))
	if pixels.Empty() {
		return nil
	}
	above, _ := s.paper(s.toPixels(image.Rect(r.Min.X-2, r.Min.Y-2, r.Max.X+2, r.Min.Y-1)))
	below, _ := s.paper(s.toPixels(image.Rect(r.Min.X-2, r.Max.Y+1, r.Max.X+2, r.Max.Y+2)))
	if above.contrast(below) > 6 {
		return nil
	}
	return s.measure(s.stencil(pixels, above), pixels, above)
}
