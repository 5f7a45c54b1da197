package diff

import (
	"fmt"
	"image/color"
)

// An rgb is a colour as the screenshot has it.
type rgb [3]int

func (c rgb) String() string { return fmt.Sprintf("#%02X%02X%02X", c[0], c[1], c[2]) }

func (c rgb) luma() int { return (77*c[0] + 150*c[1] + 29*c[2] + 128) >> 8 }

// distance is the largest difference in one channel.
func (c rgb) distance(d rgb) int { return max(abs(c[0]-d[0]), abs(c[1]-d[1]), abs(c[2]-d[2])) }

// contrast leans on brightness, which JPEG keeps sharp while it smears hue.
func (c rgb) contrast(d rgb) int { return max(abs(c.luma()-d.luma()), c.distance(d)/3) }

func (c rgb) saturate(factor float64) rgb {
	grey := c.luma()
	for channel, level := range c {
		c[channel] = min(max(grey+round(float64(level-grey)*factor), 0), 255)
	}
	return c
}

// A cell is the mean colour of one square dp, as brightness and two hue
// channels, or hidden. It is one word, so that equal cells compare quickly.
type cell uint32

// hidden stands for content that is not compared.
const hidden cell = 1 << 24

func cellOf(c rgb) cell {
	y, cb, cr := color.RGBToYCbCr(uint8(c[0]), uint8(c[1]), uint8(c[2]))
	return cell(y) | cell(cb)<<8 | cell(cr)<<16
}

func (c cell) luma() int { return int(uint8(c)) }
func (c cell) blue() int { return int(uint8(c >> 8)) }
func (c cell) red() int  { return int(uint8(c >> 16)) }

func (c cell) hueGap(d cell) int { return max(abs(c.blue()-d.blue()), abs(c.red()-d.red())) }

// gap is the largest difference in one channel.
func (c cell) gap(d cell) int { return max(abs(c.luma()-d.luma()), c.hueGap(d)) }

// step is how strong an edge lies between two cells.
func (c cell) step(d cell) int {
	if c == d || c == hidden || d == hidden {
		return 0
	}
	return max(abs(c.luma()-d.luma()), c.hueGap(d)/3)
}

func abs[T int | float64](v T) T { return max(v, -v) }
