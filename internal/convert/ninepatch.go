package convert

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"

	"github.com/disintegration/imaging"
)

// Insets are left, top, right and bottom, in pixels of the image.
type Insets [4]int

// A NinePatch is what the border of a .9.png said.
type NinePatch struct {
	Slice   Insets `json:"slice"`   // the edges that do not stretch
	Padding Insets `json:"padding"` // the room around the content

	bands int
}

func (n NinePatch) String() string {
	return fmt.Sprintf("a nine-patch lost its border; use .resizable({ slice: { left: '%dpx', top: '%dpx', right: '%dpx', bottom: '%dpx' } }) and a padding of %v px",
		n.Slice[0], n.Slice[1], n.Slice[2], n.Slice[3], n.Padding)
}

const maxPixels = 1 << 25

func stripNinePatch(data []byte) ([]byte, NinePatch, error) {
	var patch NinePatch
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil || size.Width < 3 || size.Height < 3 || size.Width*size.Height > maxPixels {
		return nil, patch, errors.New("it is not a nine-patch PNG of a usual size")
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, patch, err
	}
	// marks returns the unmarked pixels before and after the black ones along an edge.
	marks := func(from, step image.Point, length int) (before, after, bands int) {
		last := -2
		for i := range length {
			at := from.Add(step.Mul(i))
			if r, g, b, a := picture.At(at.X, at.Y).RGBA(); a == 0xFFFF && r|g|b == 0 {
				if bands == 0 {
					before = i
				}
				if i != last+1 {
					bands++
				}
				last, after = i, length-1-i
			}
		}
		return before, after, bands
	}
	for axis, edge := range []struct {
		near, far, step image.Point
		length          int
	}{
		{image.Pt(1, 0), image.Pt(1, size.Height-1), image.Pt(1, 0), size.Width - 2},
		{image.Pt(0, 1), image.Pt(size.Width-1, 1), image.Pt(0, 1), size.Height - 2},
	} {
		before, after, bands := marks(edge.near, edge.step, edge.length)
		patch.Slice[axis], patch.Slice[axis+2], patch.bands = before, after, patch.bands+bands
		// With no padding line, the content fills the part that stretches.
		if start, end, lines := marks(edge.far, edge.step, edge.length); lines > 0 {
			before, after = start, end
		}
		patch.Padding[axis], patch.Padding[axis+2] = before, after
	}
	var out bytes.Buffer
	err = png.Encode(&out, imaging.Crop(picture, picture.Bounds().Inset(1)))
	return out.Bytes(), patch, err
}
