package phone

import (
	"bytes"
	"hash/fnv"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"time"

	"mig/internal/rig/app"
)

// screenshot paints the screen, or reports that the system refuses to.
func (p *Phone) screenshot() (canvas *image.RGBA, ok bool) {
	p.frames++
	detail, secure := p.holds(Secure)
	secure = secure && p.front() != nil
	if p.strikes(CaptureFails) || secure && detail == "refuse" {
		return nil, false
	}
	s, d := p.scene(), p.display()
	_, content, navigation := p.bars()
	canvas = image.NewRGBA(image.Rectangle{Max: d.size})
	if p.asleep {
		fill(canvas, canvas.Rect, black)
		return canvas, true
	}
	fill(canvas, canvas.Rect, white)
	brush := painter{canvas, d, pick(p, androidFont, harmonyFont)()}
	brush.paint(s.status)
	handle := image.Rect(-d.px(54), -d.px(2), d.px(54), d.px(2)).Add(navigation.Min.Add(navigation.Max).Div(2))
	fill(canvas, handle, pick(p, ink, grey))
	switch {
	case secure:
		fill(canvas, content, black)
	case !p.strikes(Blank):
		brush.paint(s.page)
		if s.dialog != nil {
			fill(canvas, content, color.NRGBA{A: 96})
		}
		brush.paint(s.dialog)
		brush.paint(s.keyboard)
	}
	if p.front() != nil && (p.is(Restless) || time.Now().Before(p.process.movingTill)) {
		top := content.Min.Y + p.frames%16*content.Dy()/20
		fill(canvas, image.Rect(0, top, content.Max.X, top+content.Dy()/5), grey)
	}
	return canvas, true
}

// encode makes a PNG, or half of one.
func (p *Phone) encode(canvas *image.RGBA) []byte {
	var encoded bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, canvas) // a buffer takes everything
	return p.cut(Truncated, encoded.Bytes())
}

func (p *Phone) cut(fault Kind, content []byte) []byte {
	return content[:len(content)/when(p.strikes(fault), 2, 1)]
}

func fill(canvas *image.RGBA, area image.Rectangle, paint color.NRGBA) {
	if paint.A > 0 {
		draw.Draw(canvas, area, image.NewUniform(paint), image.Point{}, when(paint.A == 255, draw.Src, draw.Over))
	}
}

// drawPattern stands in for a picture or a glyph: equal names look alike, and others differ.
func drawPattern(canvas *image.RGBA, area image.Rectangle, name string, paint color.NRGBA) {
	const cells = 4
	hash := fnv.New32a()
	hash.Write([]byte(name))
	corner := func(x, y int) image.Point { return area.Min.Add(image.Pt(area.Dx()*x/cells, area.Dy()*y/cells)) }
	for cell := range cells * cells {
		if x, y := cell%cells, cell/cells; hash.Sum32()>>cell&1 == 1 {
			fill(canvas, image.Rectangle{corner(x, y), corner(x+1, y+1)}, paint)
		}
	}
}

type painter struct {
	canvas *image.RGBA
	display
	font typeface
}

func (p painter) paint(root *box) {
	if root == nil {
		return
	}
	for b := range root.all() {
		canvas := p.canvas.SubImage(b.visible).(*image.RGBA)
		fill(canvas, b.bounds, b.Background)
		switch b.Kind {
		case app.Image:
			drawPattern(canvas, b.bounds, b.text, blue)
		case app.Switch:
			knob := image.Rect(0, 0, b.bounds.Dy(), b.bounds.Dy()).Add(b.bounds.Min)
			fill(canvas, b.bounds, when(b.checked, blue, grey))
			fill(canvas, knob.Add(image.Pt(when(b.checked, b.bounds.Dx()-knob.Dx(), 0), 0)).Inset(p.px(3)), white)
		default:
			p.write(canvas, b)
		}
	}
}

func (p painter) write(canvas *image.RGBA, b *box) {
	if len(b.lines) == 0 {
		return
	}
	style := p.font.at(b.FontSize*p.scale, b.Bold)
	inner := image.Rectangle{
		b.bounds.Min.Add(image.Pt(p.px(b.Padding.Left), p.px(b.Padding.Top))),
		b.bounds.Max.Sub(image.Pt(p.px(b.Padding.Right), p.px(b.Padding.Bottom))),
	}
	top := inner.Min.Y + when(b.CenterY, inner.Dy()-len(b.lines)*style.lineHeight(), 0)/2
	for i, line := range b.lines {
		left := inner.Min.X + when(b.CenterX, inner.Dx()-style.width(line), 0)/2
		style.draw(canvas, image.Pt(left, top+i*style.lineHeight()), line, when(b.text == "", grey, b.Color))
	}
}
