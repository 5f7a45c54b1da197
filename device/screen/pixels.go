package screen

import (
	"bytes"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"

	"mig/internal/diag"
)

// MaxPixels is the size limit of a screenshot: about fifteen phone screens.
const MaxPixels = 64 << 20

const pngSignature = "\x89PNG\r\n\x1a\n"

func isPNG(data []byte) bool { return bytes.HasPrefix(data, []byte(pngSignature)) }

// imageSize reads only the header, so that an oversized image costs nothing.
func imageSize(screenshot []byte) (image.Point, error) {
	readHeader := jpeg.DecodeConfig
	if isPNG(screenshot) {
		readHeader = png.DecodeConfig
	}
	header, err := readHeader(bytes.NewReader(screenshot))
	switch {
	case err != nil:
		return image.Point{}, diag.Inputf("the screenshot is not a readable PNG or JPEG image: %w", err)
	case header.Width < 1 || header.Height < 1:
		return image.Point{}, diag.Inputf("the screenshot has no pixels")
	case int64(header.Width)*int64(header.Height) > MaxPixels:
		return image.Point{}, diag.Inputf("the screenshot is %dx%d, over the limit of %d megapixels", header.Width, header.Height, MaxPixels>>20)
	}
	return image.Pt(header.Width, header.Height), nil
}

// Decode returns the screenshot's pixels. It checks the size limit first.
func (c *Capture) Decode() (*image.RGBA, error) {
	size, err := imageSize(c.Screenshot)
	if err != nil {
		return nil, err
	}
	decode := jpeg.Decode
	if isPNG(c.Screenshot) {
		if pixels := decodePlainPNG(c.Screenshot, size); pixels != nil {
			return pixels, nil
		}
		decode = png.Decode
	}
	decoded, err := decode(bytes.NewReader(c.Screenshot))
	if err != nil {
		return nil, diag.Inputf("the screenshot is damaged: %w", err)
	}
	pixels, ok := decoded.(*image.RGBA)
	if !ok {
		pixels = image.NewRGBA(decoded.Bounds())
		draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
	}
	return pixels, nil
}

// IsBlank reports whether an area, usually Geometry.Content, shows one colour
// and nothing else, allowing for JPEG noise and a few stray pixels.
func IsBlank(pixels *image.RGBA, area image.Rectangle) bool {
	const noise = 12
	// JPEG smears the system bars a little way into the area.
	area = area.Intersect(pixels.Rect)
	area = area.Inset(min(area.Dx(), area.Dy()) / 64)
	if area.Empty() {
		return true
	}
	centre := pixels.Pix[pixels.PixOffset((area.Min.X+area.Max.X)/2, (area.Min.Y+area.Max.Y)/2):]
	allowed := area.Dx() * area.Dy() / 50_000
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := pixels.Pix[pixels.PixOffset(area.Min.X, y):pixels.PixOffset(area.Max.X, y)]
		for ; len(row) >= 4; row = row[4:] {
			for channel := range 3 {
				if gap := int(row[channel]) - int(centre[channel]); gap > noise || gap < -noise {
					allowed--
					break
				}
			}
		}
		if allowed < 0 {
			return false
		}
	}
	return true
}

// IsLossy reports whether the screenshot is a JPEG image.
func (c *Capture) IsLossy() bool { return !isPNG(c.Screenshot) }
