package diff

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strconv"

	"github.com/disintegration/imaging"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// The picture's measures, in its own pixels.
const (
	pictureScale = 1.5 // for each dp
	gutter       = 16
	heading      = 40
	badgeSize    = 24
)

var (
	backdrop    = color.RGBA{0x30, 0x34, 0x3A, 0xFF}
	expectedHue = color.RGBA{0x00, 0x8A, 0x4B, 0xFF}
	faultHue    = color.RGBA{0xE0, 0x10, 0x50, 0xFF}
)

// Picture returns a PNG image of the baseline, the actual screen and its
// differences side by side. A finding's number is its place in Findings, from 1.
func (c *Comparison) Picture() ([]byte, error) {
	typeface, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 18, DPI: 72})
	if err != nil {
		return nil, err
	}
	var shots [2]*image.NRGBA
	onBoth(func(s side) {
		scene := c.scenes[s]
		shots[s] = imaging.Resize(scene.pixels, max(round(float64(scene.pixels.Rect.Dx())*pictureScale/scene.density), 1), 0, imaging.Box)
	})
	a, b := shots[want].Rect.Size(), shots[got].Rect.Size()
	sheet := sheet{image.NewRGBA(image.Rect(0, 0, a.X+2*b.X+4*gutter, heading+max(a.Y, b.Y)+gutter)), face}
	sheet.paint(sheet.Rect, backdrop)

	left := gutter
	panel := func(title string, s side) (place func(pixels image.Rectangle) image.Rectangle) {
		origin, scale := image.Pt(left, heading), pictureScale/c.scenes[s].density
		left += shots[s].Rect.Dx() + gutter
		sheet.write(image.Pt(origin.X, heading-12), title)
		draw.Draw(sheet.RGBA, shots[s].Rect.Add(origin), shots[s], image.Point{}, draw.Src)
		return func(r image.Rectangle) image.Rectangle {
			at := func(v int) int { return round(float64(v) * scale) }
			return image.Rect(at(r.Min.X), at(r.Min.Y), at(r.Max.X), at(r.Max.Y)).Add(origin)
		}
	}
	inBaseline, _ := panel("Baseline", want), panel("Actual", got)
	inDifferences := panel(signed(count(c.Match), "No differences", "Differences"), got)

	actual := c.scenes[got]
	faded := inDifferences(actual.pixels.Rect)
	sheet.paint(faded, color.NRGBA{0xFF, 0xFF, 0xFF, 0xA0})
	for _, r := range c.masked[got] {
		sheet.paint(inDifferences(actual.toPixels(r)), color.NRGBA{0x40, 0x60, 0xC0, 0x70})
	}
	for i, r := range c.expected {
		sheet.outline(inBaseline(r), i+1, expectedHue)
	}
	for i, finding := range c.Findings {
		if b := finding.Bounds; b != nil {
			r := inDifferences(image.Rect(b[0], b[1], b[2], b[3]))
			draw.Draw(sheet.RGBA, r, shots[got], r.Min.Sub(faded.Min), draw.Src)
			sheet.outline(r, i+1, faultHue)
		}
	}

	var out bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, sheet.RGBA)
	return out.Bytes(), err
}

type sheet struct {
	*image.RGBA
	face font.Face
}

func (s sheet) paint(r image.Rectangle, with color.Color) {
	draw.Draw(s.RGBA, r, image.NewUniform(with), image.Point{}, draw.Over)
}

func (s sheet) write(baseline image.Point, words string) {
	(&font.Drawer{Dst: s.RGBA, Src: image.White, Face: s.face, Dot: fixed.P(baseline.X, baseline.Y)}).DrawString(words)
}

func (s sheet) outline(r image.Rectangle, number int, hue color.Color) {
	r = r.Inset(-5)
	for _, side := range boxSides {
		s.paint(side.strip(r, 0).Union(side.strip(r, 2)), hue)
	}
	label := strconv.Itoa(number)
	badge := image.Rect(0, -badgeSize, font.MeasureString(s.face, label).Ceil()+12, 0).Add(r.Min)
	s.paint(badge, hue)
	s.write(image.Pt(badge.Min.X+6, badge.Max.Y-6), label)
}
