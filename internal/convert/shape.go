package convert

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mig/internal/convert/svg"
	"mig/inventory/res"
)

func (p *painter) drawShape(e *res.Element, box svg.Rect, m svg.Matrix) error {
	line := e.Child("stroke")
	style := svg.Style{Width: p.attr(line, "width", 0), Dash: p.attr(line, "dashWidth", 0), Gap: p.attr(line, "dashGap", 0)}
	// Android keeps the whole stroke inside the bounds.
	box = box.Inset(style.Width/2, style.Width/2, style.Width/2, style.Width/2)
	fill, fillErr := p.shapeFill(e, box)
	stroke, strokeErr := p.solid(line.Attr("android:color"))
	tint := p.tint(e)
	style.Fill, style.Stroke = tint.apply(fill), tint.apply(stroke)

	var path svg.Path
	switch e.Attr("android:shape") {
	case "oval":
		path = svg.Oval(box)
	case "line":
		path, style.Fill = svg.Line(box.At(0, 0.5), box.At(1, 0.5)), svg.Paint{}
	case "ring":
		inner := p.attr(e, "innerRadius", box.W/p.attr(e, "innerRadiusRatio", 3))
		outer := inner + p.attr(e, "thickness", box.W/p.attr(e, "thicknessRatio", 9))
		circle := func(radius float64) svg.Path {
			centre := box.At(0.5, 0.5)
			return svg.Oval(svg.Rect{X: centre.X - radius, Y: centre.Y - radius, W: 2 * radius, H: 2 * radius})
		}
		path, style.EvenOdd = slices.Concat(circle(outer), circle(inner)), true
	default:
		var radii [4]float64
		for i, corner := range []string{"topLeft", "topRight", "bottomRight", "bottomLeft"} {
			radii[i] = p.attr(e.Child("corners"), corner+"Radius", p.attr(e.Child("corners"), "radius", 0))
		}
		path = svg.RoundRect(box, radii)
	}
	p.canvas.Draw(path, style, m)
	return cmp.Or(fillErr, strokeErr)
}

func (p *painter) shapeFill(shape *res.Element, box svg.Rect) (paint svg.Paint, err error) {
	// Of a solid and a gradient, the later one counts.
	gradient, solid := shape.Child("gradient"), shape.Child("solid")
	if slices.Index(shape.Children, gradient) <= slices.Index(shape.Children, solid) {
		return p.solid(solid.Attr("android:color"))
	}
	x, y, centre := p.attr(gradient, "centerX", 0.5), p.attr(gradient, "centerY", 0.5), 0.5
	if gradient.Attr("android:type") == "radial" {
		paint.From, paint.Radius = box.At(x, y), p.attr(gradient, "gradientRadius", 0)
		if strings.Contains(gradient.Attr("android:gradientRadius"), "%") {
			paint.Radius *= min(box.W, box.H)
		}
	} else {
		// The angle turns anticlockwise from left-to-right, and diagonals run corner to corner.
		sin, cos := math.Sincos(p.attr(gradient, "angle", 0) * math.Pi / 180)
		dx, dy := math.Round(cos)/2, -math.Round(sin)/2
		paint.From, paint.To = box.At(0.5-dx, 0.5-dy), box.At(0.5+dx, 0.5+dy)
		if centre = x; x == 0.5 {
			centre = y
		}
	}
	paint.Stops, err = p.stops(gradient, centre)
	return paint, err
}
