package convert

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"path"
	"strings"

	_ "golang.org/x/image/webp" // for the size of a bitmap inside a drawable

	"mig/internal/convert/svg"
	"mig/inventory/res"
)

// A painter draws one drawable, with all that is nested in it, as SVG.
type painter struct {
	palette
	canvas svg.Canvas
	// budget counts down with each drawable, since references can multiply without being a cycle.
	budget int
}

// nominalSize is the side, in vp, of a drawable that takes the size of its view.
const nominalSize = 48

func (p palette) render(d drawable) ([]byte, error) {
	width, height := (&painter{palette: p, budget: 1000}).size(d)
	if width <= 0 || height <= 0 {
		p.note("it has no size of its own, and corners and strokes stretch with an image; as a background prefer .backgroundColor(), .borderRadius() and .border()")
	}
	return p.renderIn(d, svg.Rect{W: cmp.Or(max(0, width), nominalSize), H: cmp.Or(max(0, height), nominalSize)})
}

func (p palette) renderIn(d drawable, box svg.Rect) ([]byte, error) {
	painter := &painter{palette: p, budget: 1000}
	if err := painter.draw(d, box, svg.Scale(1, 1)); err != nil {
		return nil, err
	}
	return painter.canvas.Bytes(box.W, box.H), nil
}

func (p *painter) spend() bool {
	p.budget--
	return p.budget > 0 && p.canvas.Size() < 32<<20
}

// attr returns a number or length in the android namespace.
func (p palette) attr(e *res.Element, name string, usual float64) float64 {
	return p.number(e.Attr("android:"+name), usual)
}

// layers returns the items that a container shows at rest, the lowest first.
func layers(e *res.Element) (items []*res.Element) {
	switch e.Name {
	case "layer-list", "ripple":
		for _, item := range e.Named("item") {
			if e.Name != "ripple" || item.Attr("android:id") != "@android:id/mask" {
				items = append(items, item)
			}
		}
	case "selector", "animated-selector":
		if item := restingItem(e); item != nil {
			items = append(items, item)
		}
	case "level-list", "animation-list", "transition":
		items = e.Named("item")
		items = items[:min(1, len(items))]
	case "inset", "rotate", "animated-rotate", "scale", "clip", "animated-vector", "bitmap", "nine-patch":
		items = append(items, e)
	}
	return items
}

// insets returns a layer's distances from the left, top, right and bottom of a box.
func (p *painter) insets(item *res.Element, box svg.Rect) (insets [4]float64) {
	for i, names := range [][]string{{"left", "start", "insetLeft"}, {"top", "insetTop"}, {"right", "end", "insetRight"}, {"bottom", "insetBottom"}} {
		text := ""
		for _, name := range append(names, "inset") {
			text = cmp.Or(text, item.Attr("android:"+name))
		}
		if insets[i] = p.number(text, 0); strings.Contains(text, "%") {
			insets[i] *= []float64{box.W, box.H}[i%2]
		}
	}
	return insets
}

// size returns a drawable's own size in dp, and zero for a side that takes its view's.
func (p *painter) size(d drawable) (width, height float64) {
	switch e := d.element; {
	case d.bitmap != "":
		data, _ := p.read(d.bitmap) // drawing it reports the fault
		config, _, _ := image.DecodeConfig(bytes.NewReader(data))
		return float64(config.Width) / density(d.bitmap), float64(config.Height) / density(d.bitmap)
	case e == nil || !p.spend():
		return 0, 0
	case e.Name == "vector":
		return p.attr(e, "width", 0), p.attr(e, "height", 0)
	case e.Name == "shape":
		return p.attr(e.Child("size"), "width", 0), p.attr(e.Child("size"), "height", 0)
	case e.Name == "adaptive-icon":
		return 72, 72
	}
	for _, item := range layers(d.element) {
		inner, _ := p.inner(item)
		w, h := p.size(inner)
		insets := p.insets(item, svg.Rect{})
		if w = p.attr(item, "width", w); w > 0 {
			width = max(width, w+insets[0]+insets[2])
		}
		if h = p.attr(item, "height", h); h > 0 {
			height = max(height, h+insets[1]+insets[3])
		}
	}
	return width, height
}

// density returns the pixels per dp of a bitmap, from its folder.
func density(file string) float64 {
	_, qualifiers, _ := strings.Cut(path.Base(path.Dir(file)), "-")
	scales := map[string]float64{"ldpi": 0.75, "hdpi": 1.5, "xhdpi": 2, "xxhdpi": 3, "xxxhdpi": 4}
	return cmp.Or(scales[res.ParseConfig(qualifiers).Density], 1)
}

func (p *painter) draw(d drawable, box svg.Rect, m svg.Matrix) error {
	e := d.element
	switch {
	case !p.spend():
		return errCycle
	case d.bitmap != "":
		return p.drawBitmap(d.bitmap, box, m)
	case e == nil || e.Name == "color":
		paint, err := p.solid(cmp.Or(d.color, e.Attr("android:color")))
		p.canvas.Draw(svg.RoundRect(box, [4]float64{}), svg.Style{Fill: paint}, m)
		return err
	}
	switch e.Name {
	case "vector":
		return p.drawVector(e, box, m)
	case "shape":
		return p.drawShape(e, box, m)
	case "adaptive-icon":
		// A launcher shows the middle two thirds of each layer.
		box = box.Inset(-box.W/4, -box.H/4, -box.W/4, -box.H/4)
		return errors.Join(p.drawLayer(e.Child("background"), box, m), p.drawLayer(e.Child("foreground"), box, m))
	case "layer-list", "inset", "bitmap", "nine-patch":
	case "rotate":
		m = svg.Rotate(p.attr(e, "fromDegrees", 0)).About(box.At(p.attr(e, "pivotX", 0.5), p.attr(e, "pivotY", 0.5))).Then(m)
		if p.attr(e, "toDegrees", 0) != p.attr(e, "fromDegrees", 0) {
			p.lose("a rotation by level is drawn at its start; turn it with .rotate()")
		}
	case "ripple":
		p.lose("a ripple is drawn at rest; give feedback with stateStyles or .clickEffect()")
	case "selector", "animated-selector":
		p.lose("a selector inside another drawable is drawn at rest")
	case "level-list", "animation-list", "transition", "animated-rotate", "animated-vector", "scale", "clip":
		p.lose("what changes with time or level is drawn as one still picture; animate it in code")
	default:
		return fmt.Errorf("a <%s> drawable has no counterpart; draw it in code", e.Name)
	}
	for _, item := range layers(e) {
		if err := p.drawLayer(item, box, m); err != nil {
			return err
		}
	}
	return nil
}

func (p *painter) drawLayer(item *res.Element, box svg.Rect, m svg.Matrix) error {
	d, err := p.inner(item)
	if err != nil {
		return err
	}
	insets := p.insets(item, box)
	box = box.Inset(insets[0], insets[1], insets[2], insets[3])
	var width, height float64
	gravity := item.Attr("android:gravity")
	if gravity != "" && !strings.Contains(gravity, "fill") {
		width, height = p.size(d)
	}
	// place aligns a length along one axis, and fills it where there is no length.
	place := func(start, room *float64, length float64, centre string, ends ...string) {
		switch {
		case length <= 0:
			return
		case containsAny("|"+gravity+"|", "|center|", centre):
			*start += (*room - length) / 2
		case containsAny(gravity, ends...):
			*start += *room - length
		}
		*room = length
	}
	place(&box.X, &box.W, p.attr(item, "width", width), "center_horizontal", "right", "end")
	place(&box.Y, &box.H, p.attr(item, "height", height), "center_vertical", "bottom")
	if item.Attr("android:tint") != "" || item.Attr("android:tileMode") != "" {
		p.lose("a bitmap's tint, tiling and gravity are not baked in; set them on the Image")
	}
	return p.draw(d, box, m)
}

func (p *painter) drawBitmap(file string, box svg.Rect, m svg.Matrix) error {
	data, err := p.bitmap(file)
	if err != nil {
		return err
	}
	_, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return fmt.Errorf("its bitmap cannot be read: %w", err)
	}
	if m != svg.Scale(1, 1) {
		p.lose("a bitmap inside it is drawn without its rotation")
	}
	p.canvas.Image(format, data, box)
	return nil
}
