package diff

import (
	"image"
	"slices"
)

// offsets lists where r of side s may be on the other screen, likeliest first.
func (c *comparer) offsets(s side, r rect) (offsets []image.Point) {
	spare, slack := c.spare(s).X, round(c.Position)
	left, right := min(spare, 0), max(spare, 0)
	for p := range c.anchors[s].near(r, 8) {
		if k := p.kind(); k == text || k == masked {
			push := abs(p.growth().X)
			left, right = min(left, p.start(s).X, p.end(s).X, -push), max(right, p.start(s).X, p.end(s).X, push)
		}
	}
	drifts := c.drifts(s, r)
	for _, d := range drifts {
		offsets = append(offsets, image.Pt(0, d.dy), image.Pt(spare, d.dy), image.Pt(spare/2, d.dy))
	}
	seen := map[int]bool{}
	for wobble := range 2*slack + 1 {
		for _, d := range drifts {
			dy := d.dy + (wobble+1)/2*(wobble%2*2-1)
			if seen[dy] {
				continue
			}
			seen[dy] = true
			for dx := left - slack; dx <= right+slack; dx++ {
				offsets = append(offsets, image.Pt(dx, dy))
			}
		}
	}
	return offsets
}

// tile is the side, in dp, of the squares that compareRest looks for.
const tile = 8

// compareRest compares every pixel that no element has accounted for: surfaces,
// their borders, and drawings that could not be told apart. Each tile of either
// screen must be found on the other, near where its neighbours went.
func (c *comparer) compareRest() {
	var lost [2]stencil
	onBoth(func(s side) { lost[s] = c.lostTiles(s) })
	for _, s := range []side{got, want} {
		areas := lost[s].blobs(0)
		slices.SortStableFunc(areas, func(a, b blob) int { return area(b.Rectangle) - area(a.Rectangle) })
		for _, b := range areas {
			c.reportArea(s, lost[s], rect{Min: b.Min.Mul(tile), Max: b.Max.Mul(tile)}.Intersect(c.scenes[s].rect))
		}
	}
}

func (c *comparer) lostTiles(s side) stencil {
	const (
		allowed  = 5   // cells of a tile that may differ
		margin   = 2   // a tile is looked for with its surroundings, or any edge would match any other
		hopeless = 200 // lost tiles, past which the verdict is sure and only the likeliest offsets are tried
	)
	own, other, probe := c.scenes[s], c.scenes[s.other()], c.probe(s)
	lost := stencil{Rectangle: image.Rect(0, 0, (own.Max.X+tile-1)/tile, (own.Max.Y+tile-1)/tile)}
	lost.levels = make([]uint8, area(lost.Rectangle))
	failures := hopeless * count(len(c.issues) > maxFindings/2)
	for row := range lost.Max.Y {
		band := image.Rect(0, row*tile, own.Max.X, (row+1)*tile)
		likeliest := c.drifts(s, band)[0].dy
		last := image.Pt(0, likeliest)
		var offsets []image.Point
		for column := range lost.Max.X {
			square := image.Rect(column*tile, band.Min.Y, (column+1)*tile, band.Max.Y)
			// A tile must not get away by sliding under something hidden.
			fits := func(r rect, offset image.Point) bool {
				due := likeliest
				if i := slices.IndexFunc(own.faces, r.Overlaps); i >= 0 {
					due = c.floats[i].start(s).Y
				}
				return probe.misses(r, offset, allowed) <= allowed &&
					(abs(offset.Y-due) <= seam || 2*other.hiddenShare(r.Add(offset)) <= 1+own.hiddenShare(r))
			}
			if fits(square, last) {
				continue
			}
			if offsets == nil {
				offsets = c.offsets(s, band)
			}
			if !own.plain(square, 2) {
				square = square.Inset(-margin)
			}
			tried := offsets
			if failures >= hopeless {
				tried = offsets[:min(len(offsets), 12)]
			}
			if i := slices.IndexFunc(tried, func(offset image.Point) bool { return fits(square, offset) }); i >= 0 {
				last = offsets[i]
			} else if !c.isShadow(s, square, tried) {
				lost.row(row)[column] = 1
				failures++
			}
		}
	}
	return lost
}

// isShadow reports whether a tile differs only as two shadows do: a little, in
// brightness alone, and beside an edge that both screens have.
func (c *comparer) isShadow(s side, square rect, offsets []image.Point) bool {
	const reach = 6
	own, other := c.scenes[s], c.scenes[s.other()]
	loose := c.probe(s)
	loose.shade = 24
	return !own.plain(square.Inset(-reach), faintest) && slices.ContainsFunc(offsets, func(offset image.Point) bool {
		return loose.misses(square, offset, 5) <= 5 && !other.plain(square.Add(offset).Inset(-reach), faintest) && other.hiddenShare(square.Add(offset)) < 0.5
	})
}

// reportArea says what differs in an area of side s, unless a finding covers it.
func (c *comparer) reportArea(s side, lost stencil, r rect) {
	var boxes [2]rect
	boxes[s], boxes[s.other()] = r, c.project(s, r)
	if c.covered(s, r) {
		return
	}
	p := &pair{of: [2]*element{{kind: box, box: boxes[want]}, {kind: box, box: boxes[got]}}}
	for known := range c.anchors[s].near(r, 0) {
		if known.kind() == box && alike(known.box(s), r, 2*tile) {
			p = known
		}
	}
	fills, plain := c.fillsOf(s, lost, r, p)
	picture := c.scenes[got].nodeAround(p.box(got), (*node).isImage)
	switch {
	case c.scenes[s.other()].plain(boxes[s.other()].Inset(-2), faintest) && !c.scenes[s].plain(r.Inset(-2), faintest):
		c.reportLone(s, &element{kind: mark, box: r})
	case picture != nil:
		c.report(ruleImage, &pair{of: [2]*element{{kind: photo, box: c.project(got, picture.box)}, {kind: photo, box: picture.box}}}, "shows another picture")
	case plain && float64(fills[want].distance(fills[got])) > c.FillColor/2:
		// Lists and dividers cut one background into several areas.
		repeated := func(known [2]rgb) bool {
			return max(known[want].distance(fills[want]), known[got].distance(fills[got])) <= 3
		}
		if wide := 10*r.Dx() > 9*c.scenes[s].Max.X; !wide || !slices.ContainsFunc(c.backgrounds, repeated) {
			c.report(ruleFillColor, p, "fill %s, expected %s", fills[got], fills[want])
			if wide {
				c.backgrounds = append(c.backgrounds, fills)
			}
		}
	default:
		c.report(rulePixels, p, "is drawn differently over %d×%d vp", r.Dx(), r.Dy())
	}
}

// fillsOf returns the main colour of an area that differs, on each screen, and whether it has one.
func (c *comparer) fillsOf(s side, lost stencil, r rect, p *pair) (fills [2]rgb, plain bool) {
	sample := [2]rect{p.box(want), p.box(got)}
	var plainTiles []rect
	for y := r.Min.Y; y < r.Max.Y; y += tile {
		for x := r.Min.X; x < r.Max.X; x += tile {
			if square := image.Rect(x, y, x+tile, y+tile); lost.row(y / tile)[x/tile] > 0 && c.scenes[s].plain(square, 2) {
				plainTiles = append(plainTiles, square)
			}
		}
	}
	// The area's bounds may hold more of something else than of the surface at fault.
	if n := len(plainTiles); n > 16 && 2*n*tile*tile < area(r) {
		sample[s], sample[s.other()] = plainTiles[n/2], c.project(s, plainTiles[n/2])
	}
	plain = true
	for _, side := range sides {
		var share float64
		fills[side], share = c.scenes[side].paper(c.scenes[side].toPixels(sample[side]))
		plain = plain && share > 0.5
	}
	return fills, plain
}
