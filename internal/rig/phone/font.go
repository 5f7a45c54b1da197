package phone

import (
	"image"
	"image/color"
	"math"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// A typeface is a platform's system font.
type typeface struct {
	regular, bold *opentype.Font
	bullet        string // what a password shows
}

func loadTypeface(regular []byte, bullet string) func() typeface {
	parse := func(ttf []byte) *opentype.Font {
		parsed, err := opentype.Parse(ttf)
		if err != nil {
			panic(err) // the fonts are compiled in
		}
		return parsed
	}
	return sync.OnceValue(func() typeface { return typeface{parse(regular), parse(gobold.TTF), bullet} })
}

var (
	androidFont = loadTypeface(goregular.TTF, "•")
	harmonyFont = loadTypeface(gomedium.TTF, "*")
)

// A textStyle is a typeface at one size. It is not safe for concurrent use.
type textStyle struct {
	face font.Face
	size float64 // pixels
}

func (t typeface) at(pixels float64, bold bool) textStyle {
	face, _ := opentype.NewFace(when(bold, t.bold, t.regular), &opentype.FaceOptions{Size: pixels, DPI: 72}) // it never fails
	return textStyle{face, pixels}
}

func (s textStyle) lineHeight() int { return int(math.Round(s.size * 1.25)) }

// advance gives a full em to what the font lacks, as Chinese characters take.
func (s textStyle) advance(r rune) (advance fixed.Int26_6, inFont bool) {
	if advance, ok := s.face.GlyphAdvance(r); ok {
		return advance, true
	}
	return fixed.Int26_6(s.size * 64), false
}

func (s textStyle) width(text string) int {
	var width fixed.Int26_6
	for _, r := range text {
		advance, _ := s.advance(r)
		width += advance
	}
	return width.Ceil()
}

func (s textStyle) wrap(text string, width int) (lines []string) {
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := ""
		for word := range strings.SplitAfterSeq(paragraph, " ") {
			if line != "" && s.width(line+strings.TrimSpace(word)) > width {
				lines, line = append(lines, strings.TrimSpace(line)), ""
			}
			line += word
		}
		lines = append(lines, line)
	}
	return lines
}

func (s textStyle) draw(canvas *image.RGBA, corner image.Point, text string, ink color.NRGBA) {
	pen := font.Drawer{Dst: canvas, Src: image.NewUniform(ink), Face: s.face, Dot: fixed.P(corner.X, corner.Y+int(math.Round(s.size*0.97)))}
	for _, r := range text {
		advance, inFont := s.advance(r)
		if inFont {
			pen.DrawString(string(r))
			continue
		}
		em := int(s.size)
		drawPattern(canvas, image.Rect(1, 1-em, em-1, -1).Add(image.Pt(pen.Dot.X.Round(), pen.Dot.Y.Round()+em/8)), string(r), ink)
		pen.Dot.X += advance
	}
}
