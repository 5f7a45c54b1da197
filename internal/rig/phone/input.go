package phone

import (
	"image"
	"strconv"

	"mig/internal/rig/app"
)

// listening is the page that input reaches, or nil.
func (p *Phone) listening() *view {
	if p.front() == nil || p.asleep || p.process.frozen || p.is(Locked) || p.is(DeadTouch) {
		return nil
	}
	return p.front()
}

// under finds the foremost box at a point that wants the gesture.
func (p *Phone) under(at image.Point, wants func(*box) bool) (found *box) {
	s := p.scene()
	if p.listening() == nil || s.keyboard != nil && at.In(s.keyboard.bounds) {
		return nil
	}
	for b := range s.active().all() {
		if at.In(b.visible) && wants(b) {
			found = b
		}
	}
	return found
}

func (b *box) clickable() bool {
	return b.OnTap != nil || b.Kind == app.Button || b.Kind == app.Input || b.Kind == app.Switch
}

func (p *Phone) tap(at image.Point) {
	b, v := p.under(at, (*box).clickable), p.listening()
	switch {
	case b == nil:
	case b.Kind == app.Input:
		p.process.focus, p.process.keyboard = b.Element, true
	case b.Kind == app.Switch:
		v.enter(b.Element, strconv.FormatBool(!b.checked))
	default:
		p.process.dialog = nil
		p.perform(v, b.OnTap)
	}
}

func (p *Phone) longPress(at image.Point) {
	if b := p.under(at, func(b *box) bool { return b.OnLongTap != nil }); b != nil {
		p.perform(p.front(), b.OnLongTap)
	} else {
		p.tap(at)
	}
}

// swipe moves the content with the finger, less the distance that it takes to
// tell a swipe from a tap. Nothing coasts.
func (p *Phone) swipe(from, to image.Point) {
	b := p.under(from, func(b *box) bool { return b.Kind == app.Scroll })
	if b == nil {
		return
	}
	distance, slop := from.Y-to.Y, p.display().px(8)
	distance -= max(-slop, min(slop, distance))
	offsets := p.front().scroll
	offsets[b.Element] = max(0, min(b.overflow, offsets[b.Element]+distance))
}

func (v *view) enter(e *app.Element, value string) { v.entered[e], v.vars[e.Bind] = value, value }

func (p *Phone) edit(change func(content []rune) string) {
	if v := p.listening(); v != nil && p.process.focus != nil {
		v.enter(p.process.focus, change([]rune(v.entered[p.process.focus])))
	}
}

func (p *Phone) typeText(text string) {
	p.edit(func(content []rune) string { return string(content) + text })
}

// A button is a key that means the same on both platforms.
type button int

const (
	otherKey button = iota
	backKey
	homeKey
	enterKey
	deleteKey
	wakeKey
	powerKey
)

func (p *Phone) press(key button) {
	switch v := p.listening(); {
	case key == wakeKey, key == powerKey:
		p.asleep = key == powerKey && !p.asleep
	case v == nil:
	case key == homeKey:
		p.process.background = true
	case key == deleteKey:
		p.edit(func(content []rune) string { return string(content[:max(0, len(content)-1)]) })
	case key == enterKey, key == backKey && p.process.keyboard:
		p.process.keyboard = false
	case key == backKey && p.process.dialog != nil:
		p.process.dialog = nil
	case key == backKey:
		p.closePage(v)
	}
}

// points reads pairs of coordinates, and reports whether all were numbers.
func (c *call) points(from, count int) (points []image.Point, ok bool) {
	for i := range count {
		x, errX := strconv.Atoi(c.arg(from + 2*i))
		y, errY := strconv.Atoi(c.arg(from + 2*i + 1))
		if errX != nil || errY != nil {
			return nil, false
		}
		points = append(points, image.Pt(x, y))
	}
	return points, true
}
