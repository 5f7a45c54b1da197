package diff

import (
	"image"
	"image/draw"
	"slices"

	"mig/device/screen"
	"mig/internal/diag"
)

// A page is one or more screenfuls of a list, joined into one tall capture.
type page struct {
	capture *screen.Capture // its Screenshot is the first screenful's
	pixels  *image.RGBA
	parts   []part
	broken  int // the first screenful, from 1, that shares nothing with the one before
}

// A part is the rows that one screenful gives to a page.
type part struct {
	screenful int
	top       int // its first row on the page
	offset    int // how far the list had scrolled, in pixels
}

// stitch joins screenfuls in the middle of their overlap, which is clear of
// sticky headers at the top and of floating buttons at the bottom.
func stitch(captures []*screen.Capture) (page, error) {
	first := *captures[0]
	pixels, err := first.Decode()
	p := page{capture: &first, pixels: pixels, parts: []part{{}}}
	if err != nil || len(captures) == 1 {
		return p, err
	}
	shots := []*image.RGBA{pixels}
	for i, next := range captures[1:] {
		if next.Geometry != captures[0].Geometry || next.Tree == nil || first.Tree == nil {
			return p, diag.Inputf("the screenfuls of one page must have trees, and one size")
		}
		shot, err := next.Decode()
		if err != nil {
			return p, err
		}
		last := p.parts[len(p.parts)-1]
		list := mainList(captures[last.screenful]).Intersect(mainList(next))
		moved, ok := shiftOfTexts(captures[last.screenful].Tree, next.Tree, list)
		if !ok {
			moved, ok = shiftOfPixels(shots[len(shots)-1], shot, list)
		}
		if !ok && p.broken == 0 {
			p.broken = i + 2
		}
		if moved == 0 {
			continue
		}
		if (pixels.Rect.Dy()+last.offset+moved)*pixels.Rect.Dx() > screen.MaxPixels {
			return p, diag.Inputf("the page is over the limit of %d megapixels; serve a shorter list", screen.MaxPixels>>20)
		}
		joint := part{screenful: i + 1, top: max(last.top, last.offset+(list.Min.Y+moved+list.Max.Y)/2), offset: last.offset + moved}
		first.Tree = mergeNodes(first.Tree, lowered(next.Tree, joint.offset), joint.top)
		p.parts, shots = append(p.parts, joint), append(shots, shot)
	}

	first.Geometry.Height += p.parts[len(p.parts)-1].offset
	p.pixels = image.NewRGBA(image.Rect(0, 0, pixels.Rect.Dx(), first.Geometry.Height))
	for i, part := range p.parts {
		draw.Draw(p.pixels, image.Rect(0, part.top, p.pixels.Rect.Max.X, p.pixels.Rect.Max.Y), shots[i], image.Pt(0, part.top-part.offset), draw.Src)
	}
	return p, nil
}

// mainList returns the pixels of the largest node that scrolls.
func mainList(capture *screen.Capture) (list image.Rectangle) {
	content := capture.Geometry.Content()
	for n := range capture.Tree.All() {
		// An inner list as large as the pager around it is the one that moves.
		if r := n.Bounds.Intersect(content); n.Scrollable && 4*area(r) > 3*area(list) {
			list = r
		}
	}
	if list.Empty() {
		return content
	}
	return list
}

// shiftOfTexts is how far up the texts have moved that both trees show once, and whole.
func shiftOfTexts(before, after *screen.Node, list image.Rectangle) (moved int, ok bool) {
	places := func(tree *screen.Node) map[string][]image.Rectangle {
		found := map[string][]image.Rectangle{}
		for n := range tree.All() {
			if n.Text != "" && n.Bounds.Overlaps(list) {
				found[n.Text] = append(found[n.Text], n.Bounds)
			}
		}
		return found
	}
	whole := func(r []image.Rectangle) bool {
		return len(r) == 1 && r[0].Min.Y > list.Min.Y && r[0].Max.Y < list.Max.Y
	}
	var shifts []int
	now := places(after)
	for words, was := range places(before) {
		if is := now[words]; whole(was) && whole(is) && was[0].Min.Y > is[0].Min.Y {
			shifts = append(shifts, was[0].Min.Y-is[0].Min.Y)
		}
	}
	slices.Sort(shifts)
	// One text alone may be another row that says the same.
	if n := len(shifts); n < 2 || shifts[(n-1)/2+(n+1)/4]-shifts[n/2-(n+1)/4] > 2 {
		return 0, false
	}
	return shifts[len(shifts)/2], true
}

// shiftOfPixels is the shift at which the list's rows agree best. If none
// agrees, it is the list's height.
func shiftOfPixels(before, after *image.RGBA, list image.Rectangle) (moved int, ok bool) {
	const samples = 48
	rows := func(pixels *image.RGBA) [][samples]uint8 {
		out := make([][samples]uint8, list.Dy())
		for y := range out {
			for i := range samples {
				// The right edge is left out, for the scroll bar.
				out[y][i] = pixels.Pix[pixels.PixOffset(list.Min.X+list.Dx()*(i+1)/(samples+3), list.Min.Y+y)+1]
			}
		}
		return out
	}
	was, is := rows(before), rows(after)
	moved = list.Dy()
	least := 0.02 // the share of samples that may differ
	for shift := range list.Dy() * 19 / 20 {
		overlap := list.Dy() - shift
		differing, marked, allowed := 0, 0, int(least*float64(overlap*samples))
		for y := 0; y < overlap && differing <= allowed; y++ {
			for i, level := range is[y] {
				differing += count(abs(int(level)-int(was[y+shift][i])) > 24)
				marked += count(y > 0 && abs(int(level)-int(is[y-1][i])) > 2)
			}
		}
		// Two blank strips agree at any shift.
		if share := float64(differing) / float64(overlap*samples); share < least && marked > 2*differing {
			moved, least, ok = shift, share, true
		}
	}
	return moved, ok
}

func lowered(n *screen.Node, by int) *screen.Node {
	moved := *n
	if !n.Bounds.Empty() {
		moved.Bounds = n.Bounds.Add(image.Pt(0, by))
	}
	moved.Children = make([]*screen.Node, len(n.Children))
	for i, child := range n.Children {
		moved.Children[i] = lowered(child, by)
	}
	return &moved
}

// mergeNodes joins two views of one node: what is above the joint comes from
// the upper, what is below from the lower, and what crosses it from both.
func mergeNodes(upper, lower *screen.Node, joint int) *screen.Node {
	merged := *upper
	merged.Bounds, merged.Children = upper.Bounds.Union(lower.Bounds), nil
	for _, child := range upper.Children {
		if child.Bounds.Min.Y < joint {
			merged.Children = append(merged.Children, child)
		}
	}
	unmatched := slices.Clone(merged.Children)
	for _, child := range lower.Children {
		if child.Bounds.Max.Y <= joint && !child.Bounds.Empty() {
			continue
		}
		i := slices.IndexFunc(unmatched, func(n *screen.Node) bool {
			return n != nil && n.Type == child.Type && n.ID == child.ID && n.Text == child.Text &&
				(n.Bounds.Empty() && child.Bounds.Empty() || n.Bounds.Min.X == child.Bounds.Min.X && gapY(n.Bounds, child.Bounds) < -2)
		})
		if i < 0 {
			merged.Children = append(merged.Children, child)
			continue
		}
		merged.Children[i], unmatched[i] = mergeNodes(unmatched[i], child, joint), nil
	}
	return &merged
}

// OnScreenful returns which screenful of the actual page shows a finding, from
// 0, and the finding with its bounds in that screenful's pixels.
func (c *Comparison) OnScreenful(f diag.Finding) (int, diag.Finding) {
	if f.Bounds == nil {
		return 0, f
	}
	b, at := *f.Bounds, c.parts[0]
	for _, part := range c.parts {
		if part.top <= b[1] {
			at = part
		}
	}
	height := c.scenes[got].pixels.Rect.Dy() - c.parts[len(c.parts)-1].offset
	f.Bounds = &[4]int{b[0], b[1] - at.offset, b[2], min(b[3]-at.offset, height)}
	return at.screenful, f
}
