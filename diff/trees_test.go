package diff_test

import (
	"image"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"mig/device/screen"
	"mig/diff"
)

func named(capture *screen.Capture, words string) *screen.Node {
	return screen.Selector{Text: words}.Find(capture.Tree)[0]
}

// The two trees may cut one page into nodes in other ways.
func TestTreesNeedNotAgree(t *testing.T) {
	d := design{rows: []string{"Account", "Data usage", "Storage"}}
	for name, recut := range map[string]func(*screen.Capture){
		"the icon is part of the text's node": func(c *screen.Capture) {
			n := named(c, "Storage")
			n.Bounds = image.Rect(20, n.Bounds.Min.Y-20, 400, n.Bounds.Max.Y+20)
		},
		"the button carries its label": func(c *screen.Capture) {
			window := c.Tree.Children[0]
			button := window.Children[len(window.Children)-1]
			button.Text, button.Children = "Sign in", nil
		},
		"the text is only a description": func(c *screen.Capture) {
			n := named(c, "Storage")
			n.Text, n.Description = "", n.Text
		},
		"the text is in two pieces": func(c *screen.Capture) {
			list := c.Tree.Children[0].Children[1]
			first := named(c, "Data usage")
			second := *first
			first.Text, second.Text = "Data", "usage"
			first.Bounds.Max.X, second.Bounds.Min.X = first.Bounds.Min.X+72, first.Bounds.Min.X+72
			list.Children = slices.Insert(list.Children, slices.Index(list.Children, first)+1, &second)
		},
	} {
		baseline := android.shoot(d)
		recut(baseline)
		assert.Empty(t, compare(t, baseline, harmony.shoot(d), diff.Options{}).Findings, name)
		assert.False(t, compare(t, baseline, harmony.shoot(design{rows: d.rows, otherIcon: true}), diff.Options{}).Match, name)
	}
}

// over draws something more on a capture.
func (p phone) over(capture *screen.Capture, draw func(c *canvas, window *screen.Node)) *screen.Capture {
	pixels, _ := capture.Decode()
	draw(&canvas{phone: p, RGBA: pixels, clip: pixels.Rect}, capture.Tree.Children[0])
	capture.Screenshot = encode(pixels, false)
	return capture
}

func TestDialogs(t *testing.T) {
	shoot := func(p phone, question string, dim, radius float64) *screen.Capture {
		return p.over(p.shoot(design{}), func(c *canvas, window *screen.Node) {
			for i := range c.Pix {
				if i%4 < 3 {
					c.Pix[i] = uint8(float64(c.Pix[i]) * dim)
				}
			}
			top := (p.height-p.bar-24)/2 - 70
			c.box(32, top, p.width-64, 140, radius, 0xFFFFFF)
			panel := &screen.Node{App: "app", Bounds: c.px(32, top, p.width-64, 140), Children: []*screen.Node{
				c.text(question, 56, top+24, 18, false, 0), c.text("Cancel", p.width-110, top+96, 14, false, 0x1A73E8),
			}}
			if p.platform == screen.Android {
				*window = *panel
			} else {
				window.Children = append(window.Children, &screen.Node{Type: "Dialog", Bounds: c.Rect, Children: []*screen.Node{panel}})
			}
		})
	}
	baseline := shoot(android, "Clear cache?", 0.5, 24)
	rules := func(actual *screen.Capture) []string { return errorRules(compare(t, baseline, actual, diff.Options{})) }
	assert.Empty(t, rules(shoot(harmony, "Clear cache?", 0.5, 24)))
	assert.Equal(t, []string{"wrong-text"}, rules(shoot(harmony, "Clear data?", 0.5, 24)))
	assert.Equal(t, []string{"fill-color"}, rules(shoot(harmony, "Clear cache?", 0.8, 24)))
	assert.Equal(t, []string{"corner-radius"}, rules(shoot(harmony, "Clear cache?", 0.5, 8)))
	assert.NotEmpty(t, rules(harmony.shoot(design{})))
}

func TestFloatingButtons(t *testing.T) {
	shoot := func(p phone, margin, glyph float64, fill uint32) *screen.Capture {
		return p.over(p.shoot(design{rows: manyRows(12)}), func(c *canvas, window *screen.Node) {
			x, y := p.width-80, p.height-p.bar-156-margin
			c.box(x, y, 56, 56, 16, fill)
			c.box(x+28-glyph/2, y+20, glyph, 16, 2, 0xFFFFFF)
			window.Children = append(window.Children, &screen.Node{Clickable: true, Bounds: c.px(x, y, 56, 56)})
		})
	}
	baseline := shoot(android, 16, 16, 0x188038)
	rules := func(actual *screen.Capture) []string { return errorRules(compare(t, baseline, actual, diff.Options{})) }
	assert.Empty(t, rules(shoot(harmony, 16, 16, 0x188038)))
	assert.Equal(t, []string{"wrong-position"}, rules(shoot(harmony, 28, 16, 0x188038)))
	assert.Contains(t, rules(shoot(harmony, 16, 16, 0xD93025)), "fill-color")
	assert.NotEmpty(t, rules(shoot(harmony, 16, 6, 0x188038)))
	assert.NotEmpty(t, rules(shoot(harmony, 16, 0, 0x188038)))
}

func TestChipsMayBreakElsewhere(t *testing.T) {
	shoot := func(p phone, room float64) *screen.Capture {
		return p.over(p.shoot(design{rows: usualRows[:1]}), func(c *canvas, window *screen.Node) {
			flow, x, y := &screen.Node{Bounds: c.px(16, 230, room, 120)}, 16.0, 230.0
			for i, words := range []string{"News", "Travel", "Food", "Sports", "Music"} {
				width := 74 + 8*float64(i)
				if x+width > 16+room {
					x, y = 16, y+40
				}
				c.box(x, y, width, 32, 16, 0xE4E6EB)
				flow.Children = append(flow.Children, &screen.Node{Bounds: c.px(x, y, width, 32), Children: []*screen.Node{c.text(words, x+14, y+6, 14, false, 0)}})
				x += width + 8
			}
			window.Children = append(window.Children, flow)
		})
	}
	wide := android
	wide.width = 408
	baseline := shoot(wide, wide.width-32)
	assert.Empty(t, compare(t, baseline, shoot(harmony, harmony.width-32), diff.Options{}).Findings)
	assert.False(t, compare(t, baseline, shoot(harmony, 180), diff.Options{}).Match, "the lines end early")
}

// A line of one dp fills one cell of the grid, or half of two.
func TestThinBordersAtAnyPhase(t *testing.T) {
	shoot := func(p phone, top float64) *screen.Capture {
		return p.over(p.shoot(design{rows: usualRows[:1]}), func(c *canvas, _ *screen.Node) {
			c.box(16, top, p.width-32, 48, 6, 0x444444)
			c.box(17, top+1, p.width-34, 46, 5, 0xFFFFFF)
		})
	}
	for _, top := range []float64{230.4, 230.5, 230.8} {
		assert.Empty(t, compare(t, shoot(android, 230), shoot(harmony, top), diff.Options{}).Findings, top)
	}
}
