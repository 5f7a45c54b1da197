package convert

import (
	"cmp"
	"errors"
	"strings"

	"mig/internal/convert/svg"
	"mig/inventory/res"
)

// A filter is the tint and opacity of a drawable, applied to each of its colours.
type filter func(svg.Color) svg.Color

func (f filter) apply(paint svg.Paint) svg.Paint {
	for i, stop := range paint.Stops {
		paint.Stops[i].Color = f(stop.Color)
	}
	return paint
}

func (f filter) faded(opacity float64) filter {
	return func(c svg.Color) svg.Color {
		c.Opacity *= opacity
		return f(c)
	}
}

func (p *painter) svgColor(text string) (svg.Color, error) {
	color, err := p.color(text)
	return svg.Color{RGB: uint32(color & 0xFFFFFF), Opacity: float64(color>>24) / 255}, err
}

// solid paints nothing for "".
func (p *painter) solid(text string) (svg.Paint, error) {
	if text == "" || text == "@null" {
		return svg.Paint{}, nil
	}
	color, err := p.svgColor(text)
	return svg.Solid(color), err
}

func (p *painter) tint(e *res.Element) filter {
	plain := func(c svg.Color) svg.Color { return c }
	paint, err := p.solid(e.Attr("android:tint"))
	if err != nil {
		p.lose("it is drawn without its tint, since " + err.Error())
	}
	if err != nil || len(paint.Stops) == 0 {
		return plain
	}
	tint := paint.Stops[0].Color
	blend := func(c svg.Color, channel func(ours, tint float64) float64) (rgb uint32) {
		for shift := 0; shift < 24; shift += 8 {
			rgb |= uint32(channel(float64(c.RGB>>shift&0xFF), float64(tint.RGB>>shift&0xFF))+0.5) << shift
		}
		return rgb
	}
	switch mode := e.Attr("android:tintMode"); mode {
	case "multiply":
		return func(c svg.Color) svg.Color {
			return svg.Color{RGB: blend(c, func(a, b float64) float64 { return a * b / 255 }), Opacity: c.Opacity * tint.Opacity}
		}
	case "src_atop":
		return func(c svg.Color) svg.Color {
			return svg.Color{RGB: blend(c, func(a, b float64) float64 { return a + (b-a)*tint.Opacity }), Opacity: c.Opacity}
		}
	case "", "src_in":
	default:
		p.lose("the tint mode " + mode + " is drawn as src_in")
	}
	return func(c svg.Color) svg.Color { return svg.Color{RGB: tint.RGB, Opacity: c.Opacity * tint.Opacity} }
}

func (p *painter) drawVector(e *res.Element, box svg.Rect, m svg.Matrix) error {
	width, height := p.attr(e, "viewportWidth", 0), p.attr(e, "viewportHeight", 0)
	if width <= 0 || height <= 0 {
		return errors.New("the vector has no viewport")
	}
	if e.Attr("android:autoMirrored") == "true" {
		p.note("it mirrors in right-to-left languages; set .matchTextDirection(true) on the Image")
	}
	m = svg.Scale(box.W/width, box.H/height).Then(svg.Translate(box.X, box.Y)).Then(m)
	return p.drawGroup(e, p.tint(e).faded(p.attr(e, "alpha", 1)), m)
}

func (p *painter) drawGroup(group *res.Element, tint filter, m svg.Matrix) error {
	for _, e := range group.Children {
		if e.Name == "group" {
			local := svg.Scale(p.attr(e, "scaleX", 1), p.attr(e, "scaleY", 1)).Then(svg.Rotate(p.attr(e, "rotation", 0))).
				About(svg.Point{X: p.attr(e, "pivotX", 0), Y: p.attr(e, "pivotY", 0)}).
				Then(svg.Translate(p.attr(e, "translateX", 0), p.attr(e, "translateY", 0)))
			if err := p.drawGroup(e, tint, local.Then(m)); err != nil {
				return err
			}
			continue
		}
		data, ok := p.Table.Resolve(e.Attr("android:pathData"), p.scope)
		if !ok {
			return undefined(data)
		}
		path, err := svg.ParsePath(data)
		evenOdd := strings.EqualFold(e.Attr("android:fillType"), "evenOdd")
		switch {
		case err != nil:
			return err
		case len(path) == 0:
		case e.Name == "clip-path":
			defer p.canvas.Clip(path, evenOdd, m)() // it holds for the rest of the group
		default:
			if err := p.drawPath(e, path, evenOdd, tint, m); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *painter) drawPath(e *res.Element, path svg.Path, evenOdd bool, tint filter, m svg.Matrix) error {
	fill, fillErr := p.pathPaint(e, "android:fillColor")
	stroke, strokeErr := p.pathPaint(e, "android:strokeColor")
	style := svg.Style{
		Fill: tint.faded(p.attr(e, "fillAlpha", 1)).apply(fill), Stroke: tint.faded(p.attr(e, "strokeAlpha", 1)).apply(stroke),
		EvenOdd: evenOdd, Width: p.attr(e, "strokeWidth", 0), Miter: p.attr(e, "strokeMiterLimit", 0),
		Cap: e.Attr("android:strokeLineCap"), Join: e.Attr("android:strokeLineJoin"),
	}
	if p.attr(e, "trimPathStart", 0) != 0 || p.attr(e, "trimPathEnd", 1) != 1 {
		p.lose("a trimmed path is drawn whole")
	}
	if !m.KeepsCircles() && (fill.Radius > 0 || style.Width > 0 && len(stroke.Stops) > 0 && stroke.Stops[0].Color.Opacity > 0) {
		p.lose("a stroke or radial gradient that is stretched one way is drawn with its mean width")
	}
	p.canvas.Draw(path, style, m)
	return cmp.Or(fillErr, strokeErr)
}

func (p *painter) pathPaint(path *res.Element, attribute string) (svg.Paint, error) {
	gradient := inlined(path, attribute)
	if _, ref, _ := p.Table.Follow(path.Attr(attribute), p.scope); gradient == nil {
		if file, ok := p.Table.File(ref, p.scope.Config); ok {
			gradient = p.Table.XML(file.Path)
		}
	}
	if gradient == nil || gradient.Name != "gradient" {
		return p.solid(cmp.Or(path.Attr(attribute), restingItem(gradient).Attr("android:color")))
	}
	point := func(name string) svg.Point {
		return svg.Point{X: p.attr(gradient, name+"X", 0), Y: p.attr(gradient, name+"Y", 0)}
	}
	paint := svg.Paint{From: point("start"), To: point("end")}
	if gradient.Attr("android:type") == "radial" {
		paint.From, paint.Radius = point("center"), p.attr(gradient, "gradientRadius", 0)
	}
	paint.Spread = map[string]string{"repeat": "repeat", "mirror": "reflect"}[gradient.Attr("android:tileMode")]
	var err error
	paint.Stops, err = p.stops(gradient, 0.5)
	return paint, err
}

// stops returns a gradient's items, or else its start, centre and end colours.
func (p *painter) stops(gradient *res.Element, centre float64) (stops []svg.Stop, err error) {
	add := func(offset float64, text string) {
		color, fault := p.svgColor(cmp.Or(text, "#0000"))
		stops, err = append(stops, svg.Stop{Offset: offset, Color: color}), cmp.Or(err, fault)
	}
	for _, item := range gradient.Named("item") {
		add(p.attr(item, "offset", 0), item.Attr("android:color"))
	}
	if len(stops) == 0 {
		add(0, gradient.Attr("android:startColor"))
		if text := gradient.Attr("android:centerColor"); text != "" {
			add(centre, text)
		}
		add(1, gradient.Attr("android:endColor"))
	}
	if gradient.Attr("android:type") == "sweep" {
		p.lose("SVG has no sweep gradient, so it is one colour; use .sweepGradient()")
		stops = stops[len(stops)/2:][:1]
	}
	return stops, err
}
