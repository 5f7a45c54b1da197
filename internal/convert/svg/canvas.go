// Package svg writes the part of SVG that ArkUI draws on every API level. There,
// transform only translates and eight-digit colours are ambiguous, so geometry is
// baked into paths and every colour has six digits and an opacity.
package svg

import (
	"encoding/base64"
	"fmt"
	"strings"
)

// A Color is red, green and blue with an opacity from 0 to 1.
type Color struct {
	RGB     uint32
	Opacity float64
}

// A Stop is a colour at a fraction of a gradient.
type Stop struct {
	Offset float64
	Color  Color
}

// A Paint is nothing (no stops), a colour (one) or a gradient.
type Paint struct {
	Stops    []Stop
	From, To Point
	Radius   float64 // above zero, the gradient is radial about From
	Spread   string  // repeat or reflect; "" pads
}

// Solid paints one colour.
func Solid(color Color) Paint { return Paint{Stops: []Stop{{Color: color}}} }

// A Style says how a path is drawn.
type Style struct {
	Fill, Stroke Paint
	EvenOdd      bool
	Width        float64
	Cap, Join    string
	Miter        float64
	Dash, Gap    float64
}

// A Canvas collects a picture.
type Canvas struct {
	defs, body strings.Builder
	ids        int
}

// Size is the length of what has been drawn, in bytes.
func (c *Canvas) Size() int { return c.defs.Len() + c.body.Len() }

// Draw adds a path under a transform.
func (c *Canvas) Draw(path Path, style Style, m Matrix) {
	fmt.Fprintf(&c.body, `<path d="%s"%s`, path.data(m), c.paint("fill", style.Fill, m))
	if style.EvenOdd {
		c.body.WriteString(` fill-rule="evenodd"`)
	}
	if style.Width > 0 && len(style.Stroke.Stops) > 0 {
		fmt.Fprintf(&c.body, `%s stroke-width="%s"`, c.paint("stroke", style.Stroke, m), Number(style.Width*m.zoom()))
		if style.Cap == "round" || style.Cap == "square" {
			fmt.Fprintf(&c.body, ` stroke-linecap="%s"`, style.Cap)
		}
		if style.Join == "round" || style.Join == "bevel" {
			fmt.Fprintf(&c.body, ` stroke-linejoin="%s"`, style.Join)
		}
		if style.Miter >= 1 {
			fmt.Fprintf(&c.body, ` stroke-miterlimit="%s"`, Number(style.Miter))
		}
		if style.Dash > 0 {
			fmt.Fprintf(&c.body, ` stroke-dasharray="%s %s"`, Number(style.Dash*m.zoom()), Number(style.Gap*m.zoom()))
		}
	}
	c.body.WriteString("/>\n")
}

func (c *Canvas) paint(role string, paint Paint, m Matrix) string {
	switch len(paint.Stops) {
	case 0:
		return " " + role + `="none"`
	case 1:
		return colorAttributes(role, role+"-opacity", paint.Stops[0].Color)
	}
	c.ids++
	from, to := m.axis(paint.From, paint.To)
	tag, place := "linearGradient", fmt.Sprintf(`x1="%s" y1="%s" x2="%s" y2="%s"`, Number(from.X), Number(from.Y), Number(to.X), Number(to.Y))
	if paint.Radius > 0 {
		tag, place = "radialGradient", fmt.Sprintf(`cx="%s" cy="%s" r="%s"`, Number(from.X), Number(from.Y), Number(paint.Radius*m.zoom()))
	}
	if paint.Spread != "" {
		place += ` spreadMethod="` + paint.Spread + `"`
	}
	fmt.Fprintf(&c.defs, `<%s id="g%d" gradientUnits="userSpaceOnUse" %s>`, tag, c.ids, place)
	for _, stop := range paint.Stops {
		fmt.Fprintf(&c.defs, `<stop offset="%s"%s/>`, Number(stop.Offset), colorAttributes("stop-color", "stop-opacity", stop.Color))
	}
	fmt.Fprintf(&c.defs, "</%s>\n", tag)
	return fmt.Sprintf(` %s="url(#g%d)"`, role, c.ids)
}

func colorAttributes(name, opacity string, color Color) string {
	text := fmt.Sprintf(` %s="#%06X"`, name, color.RGB)
	if color.Opacity < 1 {
		text += fmt.Sprintf(` %s="%s"`, opacity, Number(max(0, color.Opacity)))
	}
	return text
}

// Clip confines what is drawn to a path, until the returned function is called.
func (c *Canvas) Clip(path Path, evenOdd bool, m Matrix) (release func()) {
	c.ids++
	rule := ""
	if evenOdd {
		rule = ` clip-rule="evenodd"`
	}
	fmt.Fprintf(&c.defs, `<clipPath id="c%d"><path d="%s"%s/></clipPath>`+"\n", c.ids, path.data(m), rule)
	fmt.Fprintf(&c.body, `<g clip-path="url(#c%d)">`+"\n", c.ids)
	return func() { c.body.WriteString("</g>\n") }
}

// Image stretches an encoded bitmap over a box. The format is png, jpeg, gif or webp.
func (c *Canvas) Image(format string, data []byte, box Rect) {
	fmt.Fprintf(&c.body, `<image x="%s" y="%s" width="%s" height="%s" preserveAspectRatio="none" href="data:image/%s;base64,%s"/>`+"\n",
		Number(box.X), Number(box.Y), Number(box.W), Number(box.H), format, base64.StdEncoding.EncodeToString(data))
}

// Bytes returns the SVG file.
func (c *Canvas) Bytes(width, height float64) []byte {
	defs := ""
	if c.defs.Len() > 0 {
		defs = "<defs>\n" + c.defs.String() + "</defs>\n"
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]s" height="%[2]s" viewBox="0 0 %[1]s %[2]s">`+"\n%[3]s%[4]s</svg>\n",
		Number(width), Number(height), defs, c.body.String())
}
