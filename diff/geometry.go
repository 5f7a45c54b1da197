package diff

import (
	"image"
	"math"
)

// A rect is in dp from the corner of a scene's view, unless its name says pixels.
type rect = image.Rectangle

func round(v float64) int { return int(math.Round(v)) }

// count is 1 if something holds.
func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func area(r rect) int { return r.Dx() * r.Dy() }

func center(r rect) image.Point { return r.Min.Add(r.Max).Div(2) }

// spanGap is the distance between two ranges; it is negative where they overlap.
func spanGap(minA, maxA, minB, maxB int) int { return max(minA, minB) - min(maxA, maxB) }

func gapX(a, b rect) int { return spanGap(a.Min.X, a.Max.X, b.Min.X, b.Max.X) }
func gapY(a, b rect) int { return spanGap(a.Min.Y, a.Max.Y, b.Min.Y, b.Max.Y) }

// distance is how far apart two rectangles are, or 0 if they touch.
func distance(a, b rect) int { return max(0, gapX(a, b)) + max(0, gapY(a, b)) }

// covers reports whether most of inner lies in outer.
func covers(outer, inner rect) bool { return 2*area(outer.Intersect(inner)) > area(inner) }

// alike reports whether every side of a is within slack of that side of b.
func alike(a, b rect, slack int) bool {
	return max(abs(a.Min.X-b.Min.X), abs(a.Min.Y-b.Min.Y), abs(a.Max.X-b.Max.X), abs(a.Max.Y-b.Max.Y)) <= slack
}

// beyond is how far v lies outside the range between a and b, with its sign.
func beyond(v, a, b int) int { return v - min(max(v, min(a, b)), max(a, b)) }

// nearer returns whichever is closer to zero.
func nearer(a, b int) int {
	if abs(b) < abs(a) {
		return b
	}
	return a
}

// A boxSide is one of the four sides of a rectangle.
type boxSide struct{ inward image.Point }

var (
	leftSide, topSide, rightSide, bottomSide = boxSide{image.Point{X: 1, Y: 0}}, boxSide{image.Point{X: 0, Y: 1}}, boxSide{image.Point{X: -1, Y: 0}}, boxSide{image.Point{X: 0, Y: -1}}

	boxSides = [4]boxSide{leftSide, topSide, rightSide, bottomSide}
)

// of returns the coordinate of r that is this side.
func (b boxSide) of(r *rect) *int {
	switch b {
	case leftSide:
		return &r.Min.X
	case topSide:
		return &r.Min.Y
	case rightSide:
		return &r.Max.X
	}
	return &r.Max.Y
}

func (b boxSide) at(r rect) int           { return *b.of(&r) }
func (b boxSide) opposite() boxSide       { return boxSide{b.inward.Mul(-1)} }
func (b boxSide) across(r rect) int       { return abs(b.at(r) - b.opposite().at(r)) }
func (b boxSide) move(r *rect, depth int) { *b.of(r) += depth * (b.inward.X + b.inward.Y) }

// strip returns the row or column of cells that lies at a depth inside this side of r.
func (b boxSide) strip(r rect, depth int) rect {
	b.move(&r, depth)
	*b.opposite().of(&r) = b.at(r) + b.inward.X + b.inward.Y
	return r
}
