package diff_test

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"mig/device/screen"
)

// A phone draws a test page in its own way.
type phone struct {
	platform      screen.Platform
	width, height float64 // dp
	density       float64
	bar           float64 // dp of status bar
	wide          float64 // how much larger its font draws
	compose       bool    // its tree has only texts and controls
	jpeg          bool
	scroll        float64 // dp by which the list is scrolled
}

var (
	android = phone{platform: screen.Android, width: 392, height: 700, density: 2, bar: 24, wide: 1, compose: true}
	harmony = phone{platform: screen.Harmony, width: 360, height: 660, density: 2.5, bar: 38, wide: 1.03}
)

// A design is a page: a title, a picture, a list and a button. Zero values are the faithful ones.
type design struct {
	dark                          bool
	rows                          []string
	title                         string
	titleSize, gap, radius, icon  float64
	bold, off, noDivider, noIcon  bool
	otherIcon, otherPicture, star bool
	fill, ink, divider, page      uint32
	buttonHeight                  float64
}

var usualRows = []string{"Account", "Privacy", "Storage"}

func manyRows(n int) (rows []string) {
	for i := range n {
		rows = append(rows, fmt.Sprint("Order ", 100+7*i))
	}
	return rows
}

type canvas struct {
	phone
	*image.RGBA
	clip image.Rectangle
}

func hex(c uint32) color.RGBA { return color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 255} }

func (c *canvas) px(x, y, w, h float64) image.Rectangle {
	at := func(v float64) int { return int(math.Round(v * c.density)) }
	return image.Rect(at(x), at(y+c.bar), at(x+w), at(y+h+c.bar)).Intersect(c.clip)
}

// shape paints where depth, in dp from the middle of the box, is negative.
func (c *canvas) shape(x, y, w, h float64, colour func(u, v float64) uint32, depth func(u, v float64) float64) {
	r := c.px(x, y, w, h)
	for py := r.Min.Y; py < r.Max.Y; py++ {
		for px := r.Min.X; px < r.Max.X; px++ {
			u, v := (float64(px)+0.5)/c.density-x-w/2, (float64(py)+0.5)/c.density-c.bar-y-h/2
			cover := min(max(0.5-depth(u, v)*c.density, 0), 1)
			old, paint := c.RGBAAt(px, py), hex(colour(u, v))
			mix := func(a, b uint8) uint8 { return uint8(float64(a) + cover*(float64(b)-float64(a))) }
			c.SetRGBA(px, py, color.RGBA{mix(old.R, paint.R), mix(old.G, paint.G), mix(old.B, paint.B), 255})
		}
	}
}

func solid(colour uint32) func(u, v float64) uint32 {
	return func(_, _ float64) uint32 { return colour }
}

func rounded(w, h, radius float64) func(u, v float64) float64 {
	return func(u, v float64) float64 {
		if radius == 0 {
			return -1
		}
		return math.Hypot(max(math.Abs(u)-w/2+radius, 0), max(math.Abs(v)-h/2+radius, 0)) - radius
	}
}

func (c *canvas) box(x, y, w, h, radius float64, colour uint32) {
	c.shape(x, y, w, h, solid(colour), rounded(w, h, radius))
}

var typefaces = sync.OnceValue(func() map[bool]*opentype.Font {
	regular, _ := opentype.Parse(goregular.TTF)
	bold, _ := opentype.Parse(gobold.TTF)
	return map[bool]*opentype.Font{false: regular, true: bold}
})

func (c *canvas) text(words string, x, y, size float64, bold bool, colour uint32) *screen.Node {
	face, _ := opentype.NewFace(typefaces()[bold], &opentype.FaceOptions{Size: size * c.wide * c.density, DPI: 72})
	at := fixed.P(int(x*c.density), int(math.Round((y+c.bar+size)*c.density)))
	(&font.Drawer{Dst: c.SubImage(c.clip).(*image.RGBA), Src: image.NewUniform(hex(colour)), Face: face, Dot: at}).DrawString(words)
	return &screen.Node{Type: "Text", Text: words, Bounds: c.px(x, y, float64(font.MeasureString(face, words).Ceil())/c.density, size*1.35)}
}

func (p phone) shoot(d design) *screen.Capture {
	const gestureBar = 24
	c := &canvas{phone: p, RGBA: image.NewRGBA(image.Rect(0, 0, int(p.width*p.density), int(p.height*p.density)))}
	c.clip = c.Rect
	page, ink, divider := uint32(0xFFFFFF), uint32(0x1F1F1F), uint32(0xDADCE0)
	if d.dark {
		page, ink, divider = 0x121212, 0xECECEC, 0x3A3B3F
	}
	bottom := p.height - p.bar - gestureBar
	c.box(0, -p.bar, p.width, p.height, 0, cmp.Or(d.page, page))
	c.text(fmt.Sprint("9:", p.bar), 20, -p.bar/2-8, 12, false, ink)
	c.text("5G", p.width-50, -p.bar/2-8, 12, false, ink)
	c.box(p.width/2-50, bottom+10, 100, 4, 2, 0x999999)

	window := &screen.Node{Type: "root", App: "app", Bounds: c.Rect}
	add := func(parent, n *screen.Node) {
		if !n.Bounds.Empty() && (!p.compose || n.Type != "Image") {
			parent.Children = append(parent.Children, n)
		}
	}
	title := c.text(cmp.Or(d.title, "Settings"), 16, 14, cmp.Or(d.titleSize, 20), d.bold, cmp.Or(d.ink, ink))
	if !p.compose {
		title.ID = "title"
	}
	add(window, title)
	if d.star {
		c.box(p.width-40, 18, 20, 20, 4, ink)
	}
	c.shape(16, 56, 120, 80, func(u, v float64) uint32 {
		if (math.Hypot(u-20, v) < 25) != d.otherPicture {
			return 0xE0A030
		}
		return 0x304080 + uint32(u+60)<<8
	}, rounded(120, 80, 8))
	add(window, &screen.Node{Type: "Image", Bounds: c.px(16, 56, 120, 80)})

	list := &screen.Node{Type: "List", Scrollable: true, Bounds: c.px(0, 148, p.width, bottom-148-76)}
	add(window, list)
	c.clip = list.Bounds
	rows := d.rows
	if rows == nil {
		rows = usualRows
	}
	for i, row := range rows {
		y, size, faulty := 148+57*float64(i)-p.scroll, 24.0, i == 1
		if i > 0 {
			y += d.gap
		}
		if faulty {
			size = cmp.Or(d.icon, size)
		}
		if !faulty || !d.noIcon {
			c.shape(16, y+16, 24, 24, solid(0x6B6F76), func(u, v float64) float64 {
				if faulty && d.otherIcon {
					return max(min(math.Abs(u), math.Abs(v))-1, max(math.Abs(u), math.Abs(v))-9)
				}
				return math.Abs(math.Hypot(u, v)-size*0.38) - 1
			})
			add(list, &screen.Node{Type: "Image", Bounds: c.px(16, y+16, 24, 24)})
		}
		add(list, c.text(row, 56, y+17, 16, false, ink))
		if on := !d.off; i == 0 {
			c.box(p.width-60, y+16, 44, 24, 12, map[bool]uint32{true: 0x1A73E8, false: 0xB0B3B8}[on])
			c.box(p.width-map[bool]float64{true: 37, false: 57}[on], y+19, 18, 18, 9, 0xFFFFFF)
			add(list, &screen.Node{Type: "Toggle", Checkable: true, Checked: on, Bounds: c.px(p.width-60, y+16, 44, 24)})
		}
		if !faulty || !d.noDivider {
			c.box(16, y+56, p.width-32, 1, 0, cmp.Or(d.divider, divider))
		}
	}
	c.clip = c.Rect
	height := cmp.Or(d.buttonHeight, 48)
	c.box(16, bottom-16-height, p.width-32, height, cmp.Or(d.radius, 8), cmp.Or(d.fill, 0x1A73E8))
	button := &screen.Node{Type: "Button", Clickable: true, Bounds: c.px(16, bottom-16-height, p.width-32, height)}
	add(button, c.text("Sign in", p.width/2-25, bottom-16-height/2-11, 16, false, 0xFFFFFF))
	add(window, button)

	return &screen.Capture{
		Geometry: screen.Geometry{
			Platform: p.platform, App: "app", Width: c.Rect.Dx(), Height: c.Rect.Dy(), Density: p.density,
			Insets: screen.Insets{Top: int(math.Round(p.bar * p.density)), Bottom: int(gestureBar * p.density)},
		},
		Screenshot: encode(c.RGBA, p.jpeg),
		Tree:       &screen.Node{Bounds: c.Rect, Children: []*screen.Node{window}},
	}
}

func encode(pixels image.Image, lossy bool) []byte {
	var out bytes.Buffer
	if lossy {
		_ = jpeg.Encode(&out, pixels, nil)
	} else {
		_ = (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&out, pixels)
	}
	return out.Bytes()
}
