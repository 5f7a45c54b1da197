package diff

import (
	"bytes"
	"encoding/binary"
	"image"
	"slices"
)

// A grid is a screen at one cell per dp, so that two densities line up and
// antialiasing and JPEG noise average out.
type grid struct {
	rect
	cells []cell
	// faces lie over the page, and are not hidden along with what is under them.
	faces []rect
}

// maxDensity keeps the sum of a cell's pixels within 16 bits.
const maxDensity = 15

func newGrid(pixels *image.RGBA, view image.Rectangle, density float64) *grid {
	w, h := max(1, round(float64(view.Dx())/density)), max(1, round(float64(view.Dy())/density))
	g := &grid{rect: image.Rect(0, 0, w, h), cells: make([]cell, w*h)}
	span := func(i, limit int) (from, to int) {
		from = min(round(float64(i)*density), limit-1)
		return from, min(max(round(float64(i+1)*density), from+1), limit)
	}
	columns := make([][2]int, w)
	for x := range columns {
		columns[x][0], columns[x][1] = span(x, view.Dx())
	}
	row := func(y int) []byte {
		return pixels.Pix[pixels.PixOffset(view.Min.X, view.Min.Y+y):][:4*view.Dx()]
	}

	// Most rows of a screen repeat the one above, and are summed only once.
	sums := make([]uint64, view.Dx())
	repeats := func(line int) bool { return line > 0 && bytes.Equal(row(line), row(line-1)) }
	wasPlain := false
	for y := range h {
		top, bottom := span(y, view.Dy())
		run := func(from int) int {
			to := from + 1
			for to < bottom && repeats(to) {
				to++
			}
			return to
		}
		end, cells := run(top), g.cells[y*w:][:w]
		plain := end == bottom
		if plain && wasPlain && repeats(top) {
			copy(cells, g.cells[(y-1)*w:])
			continue
		}
		clear(sums)
		for line := top; line < bottom; line, end = end, run(end) {
			addRow(sums, row(line), uint64(end-line))
		}
		averageColumns(cells, sums, columns, bottom-top)
		wasPlain = plain
	}
	g.smoothRim()
	return g
}

// smoothRim replaces the outermost cells with their neighbours. A bar's edge
// seldom falls on a whole pixel, and what leaks in is not the app's.
func (g *grid) smoothRim() {
	const rim = 2
	inner := g.Inset(rim)
	if inner.Empty() {
		return
	}
	for y := range g.Max.Y {
		row := g.row(g.rect, y)
		for x := range rim {
			row[x], row[len(row)-1-x] = row[rim], row[len(row)-1-rim]
		}
	}
	for y := range rim {
		copy(g.row(g.rect, y), g.row(g.rect, rim))
		copy(g.row(g.rect, g.Max.Y-1-y), g.row(g.rect, inner.Max.Y-1))
	}
}

// addRow adds each pixel's channels to four 16-bit lanes: red, blue, green, alpha.
func addRow(sums []uint64, row []byte, times uint64) {
	const lanes = 0x00FF00FF00FF00FF
	for ; len(sums) >= 2 && len(row) >= 8; sums, row = sums[2:], row[8:] {
		p, q := uint64(binary.LittleEndian.Uint32(row)), uint64(binary.LittleEndian.Uint32(row[4:]))
		sums[0] += (p | p<<24) & lanes * times
		sums[1] += (q | q<<24) & lanes * times
	}
	if len(sums) == 1 {
		p := uint64(binary.LittleEndian.Uint32(row))
		sums[0] += (p | p<<24) & lanes * times
	}
}

func averageColumns(cells []cell, sums []uint64, columns [][2]int, rows int) {
	// Most cells repeat one just before them, and a cell has one of two widths.
	var recent [2]struct {
		sum   uint64
		count int
		cell  cell
	}
	for x, column := range columns {
		var sum uint64
		for _, s := range sums[column[0]:column[1]] {
			sum += s
		}
		width := column[1] - column[0]
		last, count := &recent[width&1], width*rows
		if last.sum != sum || last.count != count {
			mean := func(lane int) int { return int((uint32(uint16(sum>>lane)) + uint32(count/2)) / uint32(count)) }
			last.sum, last.count, last.cell = sum, count, cellOf(rgb{mean(0), mean(32), mean(16)})
		}
		cells[x] = last.cell
	}
}

// at repeats the outermost cells beyond the grid.
func (g *grid) at(x, y int) cell {
	return g.cells[min(max(y, 0), g.Max.Y-1)*g.Max.X+min(max(x, 0), g.Max.X-1)]
}

// row returns the cells of r in row y, which must lie in the grid.
func (g *grid) row(r rect, y int) []cell { return g.cells[y*g.Max.X+r.Min.X : y*g.Max.X+r.Max.X] }

func (g *grid) fill(r rect, with cell) {
	var faces []rect
	for _, face := range g.faces {
		if face.Overlaps(r) && !covers(face, r) {
			faces = append(faces, face)
		}
	}
	r = r.Intersect(g.rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := g.row(r, y)
		for x := range row {
			if row[x] != hidden && (faces == nil || !slices.ContainsFunc(faces, image.Pt(r.Min.X+x, y).In)) {
				row[x] = with
			}
		}
	}
}

func (g *grid) hide(r rect) { g.fill(r, hidden) }

// erase takes an element that has been judged out of the picture. It paints
// the surface behind it where that is plain, so that the surface is still compared.
func (g *grid) erase(r rect) {
	var ring []cell
	for x := r.Min.X - 1; x <= r.Max.X; x++ {
		ring = append(ring, g.at(x, r.Min.Y-1), g.at(x, r.Max.Y))
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		ring = append(ring, g.at(r.Min.X-1, y), g.at(r.Max.X, y))
	}
	// Two papers that differ little are one, but a second surface must stay out of it.
	paper, strays := majority(ring), 0
	for _, c := range ring {
		if c == hidden || c.step(paper) > 8 {
			strays++
		}
	}
	if 20*strays > len(ring) {
		paper = hidden
	}
	g.fill(r, paper)
}

// majority returns the value that fills over half of cells, if one does.
func majority(cells []cell) (winner cell) {
	lead := 0
	for _, c := range cells {
		switch {
		case lead == 0:
			winner, lead = c, 1
		case c == winner:
			lead++
		default:
			lead--
		}
	}
	return winner
}

// hiddenShare is the part of r that is hidden or outside the grid.
func (g *grid) hiddenShare(r rect) float64 {
	shown, inside := 0, r.Intersect(g.rect)
	for y := inside.Min.Y; y < inside.Max.Y; y++ {
		for _, c := range g.row(inside, y) {
			if c != hidden {
				shown++
			}
		}
	}
	return 1 - float64(shown)/float64(max(area(r), 1))
}

// plain reports whether all that shows in r is one colour, give or take noise.
func (g *grid) plain(r rect, noise int) bool {
	r = r.Intersect(g.rect)
	first := hidden
	for y := r.Min.Y; y < r.Max.Y; y++ {
		if slices.ContainsFunc(g.row(r, y), func(c cell) bool {
			if first == hidden {
				first = c
			}
			return c != first && c.step(first) > noise
		}) {
			return false
		}
	}
	return true
}

// ridge is how far a cell stands out from the two on opposite sides of it.
func (g *grid) ridge(x, y int) int {
	c := g.at(x, y).luma()
	out := func(a, b cell) int { return abs(beyond(c, a.luma(), b.luma())) }
	return max(out(g.at(x-1, y), g.at(x+1, y)), out(g.at(x, y-1), g.at(x, y+1)))
}

// edge is how sharply the colour changes across a cell.
func (g *grid) edge(x, y int) int {
	return max(g.at(x-1, y).step(g.at(x+1, y)), g.at(x, y-1).step(g.at(x, y+1)))
}
