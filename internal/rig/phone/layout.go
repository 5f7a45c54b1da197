package phone

import (
	"image"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"mig/internal/rig/app"
)

// A box is an element as it stands on the screen now.
type box struct {
	*app.Element
	text             string // as the UI tree gives it
	lines            []string
	checked, focused bool
	bounds           image.Rectangle
	visible          image.Rectangle // bounds, clipped
	overflow         int             // how far a scroller can move
	children         []*box
}

// all yields the visible boxes, back to front.
func (b *box) all() iter.Seq[*box] {
	return func(yield func(*box) bool) { b.walk(yield) }
}

func (b *box) walk(yield func(*box) bool) bool {
	if b.visible.Empty() {
		return true
	}
	return yield(b) && !slices.ContainsFunc(b.children, func(child *box) bool { return !child.walk(yield) })
}

// A layout places the elements of one page.
type layout struct {
	display
	*view
	font  typeface
	focus *app.Element
}

func (l layout) place(root *app.Element, area image.Rectangle) *box {
	b := l.measure(root, l.vars, area.Size(), l.fixed(root, area.Size()))
	b.move(area.Min, area)
	return b
}

// fixed is the size that an element asks for; -1 where its content decides.
func (l layout) fixed(e *app.Element, room image.Point) image.Point {
	side := func(length app.Length, room int) int {
		switch length {
		case app.Wrap:
			return -1
		case app.Fill:
			return room
		}
		return l.px(float64(length))
	}
	return image.Pt(side(e.Width, room.X), side(e.Height, room.Y))
}

// measure sizes an element. The children's bounds are relative to it until move.
func (l layout) measure(e *app.Element, vars app.Vars, room, size image.Point) *box {
	b := &box{Element: e, text: e.Text.Eval(vars), focused: e == l.focus}
	corner := image.Pt(l.px(e.Padding.Left), l.px(e.Padding.Top))
	padding := corner.Add(image.Pt(l.px(e.Padding.Right), l.px(e.Padding.Bottom)))
	inner := either(size, room).Sub(padding)

	var content image.Point
	switch e.Kind {
	case app.Switch:
		b.checked = l.entered[e] == "true"
	case app.Image:
	case app.Text, app.Button, app.Input:
		content = l.setText(b, inner.X)
	default:
		content = l.arrange(b, vars, inner)
	}
	b.bounds.Max = either(size, content.Add(padding))
	spare := b.bounds.Max.Sub(padding).Sub(content)
	if e.Kind == app.Scroll {
		b.overflow = max(0, -spare.Y)
		corner.Y -= min(l.scroll[e], b.overflow)
	}
	for _, child := range b.children {
		// Along its axis a container centres its children together; across it, each alone.
		own := b.bounds.Max.Sub(padding).Sub(l.outer(child))
		shift := corner
		if e.CenterX {
			shift.X += when(e.Kind == app.Row, spare.X, own.X) / 2
		}
		if e.CenterY {
			shift.Y += when(e.Kind == app.Column, spare.Y, own.Y) / 2
		}
		child.bounds = child.bounds.Add(shift)
	}
	return b
}

func when[T any](condition bool, then, otherwise T) T {
	if condition {
		return then
	}
	return otherwise
}

// either takes each side of size that is set, and the fallback's for the others.
func either(size, fallback image.Point) image.Point {
	return image.Pt(when(size.X < 0, fallback.X, size.X), when(size.Y < 0, fallback.Y, size.Y))
}

func (l layout) margins(e *app.Element) image.Point {
	return image.Pt(l.px(e.Margin.Left+e.Margin.Right), l.px(e.Margin.Top+e.Margin.Bottom))
}

func (l layout) outer(b *box) image.Point { return b.bounds.Size().Add(l.margins(b.Element)) }

func (l layout) setText(b *box, width int) (size image.Point) {
	if b.Kind == app.Input {
		b.text = l.entered[b.Element]
	}
	if b.Password {
		b.text = strings.Repeat(l.font.bullet, utf8.RuneCountInString(b.text))
	}
	style := l.font.at(b.FontSize*l.scale, b.Bold)
	b.lines = style.wrap(when(b.text == "", b.Hint, b.text), width)
	for _, line := range b.lines {
		size.X = max(size.X, style.width(line))
	}
	size.Y = len(b.lines) * style.lineHeight()
	return size
}

// arrange measures a container's children, lines them up, and returns their extent.
func (l layout) arrange(b *box, vars app.Vars, room image.Point) (extent image.Point) {
	type slot struct {
		*app.Element
		vars app.Vars
	}
	var slots []slot
	for _, child := range b.Children {
		for _, item := range when(child.PerItem, l.items, []app.Vars{nil}) {
			scope := maps.Clone(vars)
			maps.Copy(scope, item)
			if !slices.ContainsFunc(child.When, func(condition app.Expr) bool { return !condition.Holds(scope) }) {
				slots = append(slots, slot{child, scope})
			}
		}
	}
	along := func(p *image.Point) *int { return when(b.Kind == app.Row, &p.X, &p.Y) }
	b.children = make([]*box, len(slots))
	left, weights := *along(&room), 0.0
	for i, s := range slots {
		if weights += s.Weight; s.Weight == 0 {
			own := room.Sub(l.margins(s.Element))
			b.children[i] = l.measure(s.Element, s.vars, own, l.fixed(s.Element, own))
			left -= *along(new(l.outer(b.children[i])))
		}
	}
	var next image.Point
	for i, s := range slots {
		if s.Weight > 0 {
			own := room.Sub(l.margins(s.Element))
			size := l.fixed(s.Element, own)
			*along(&size) = max(0, int(float64(left)*s.Weight/weights)-*along(new(l.margins(s.Element))))
			b.children[i] = l.measure(s.Element, s.vars, own, size)
		}
		child := b.children[i]
		child.bounds = child.bounds.Add(next).Add(image.Pt(l.px(s.Margin.Left), l.px(s.Margin.Top)))
		end := next.Add(l.outer(child))
		extent = image.Pt(max(extent.X, end.X), max(extent.Y, end.Y))
		if b.Kind != app.Stack {
			*along(&next) = *along(&end)
		}
	}
	return extent
}

// move makes the bounds absolute.
func (b *box) move(by image.Point, clip image.Rectangle) {
	b.bounds = b.bounds.Add(by)
	b.visible = b.bounds.Intersect(clip)
	for _, child := range b.children {
		child.move(b.bounds.Min, when(b.Kind == app.Scroll, b.visible, clip))
	}
}
