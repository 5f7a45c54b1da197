package svg

import "math"

// A Point is a place, or a direction, with y pointing down.
type Point struct{ X, Y float64 }

func (p Point) plus(q Point) Point    { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point   { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(k float64) Point { return Point{p.X * k, p.Y * k} }

// A Rect is a box by its top left corner and its size.
type Rect struct{ X, Y, W, H float64 }

// At returns the point at fractions of the width and the height.
func (r Rect) At(x, y float64) Point { return Point{r.X + x*r.W, r.Y + y*r.H} }

// Inset moves each edge inward.
func (r Rect) Inset(left, top, right, bottom float64) Rect {
	return Rect{r.X + left, r.Y + top, max(0, r.W-left-right), max(0, r.H-top-bottom)}
}

// A Matrix is an affine transform, in SVG's order.
type Matrix struct{ A, B, C, D, E, F float64 }

// Translate moves.
func Translate(x, y float64) Matrix { return Matrix{1, 0, 0, 1, x, y} }

// Scale stretches from the origin.
func Scale(x, y float64) Matrix { return Matrix{A: x, D: y} }

// Rotate turns clockwise about the origin.
func Rotate(degrees float64) Matrix {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return Matrix{A: cos, B: sin, C: -sin, D: cos}
}

// Then returns the transform that applies m and then n.
func (m Matrix) Then(n Matrix) Matrix {
	origin := n.Apply(Point{m.E, m.F})
	return Matrix{n.A*m.A + n.C*m.B, n.B*m.A + n.D*m.B, n.A*m.C + n.C*m.D, n.B*m.C + n.D*m.D, origin.X, origin.Y}
}

// About returns m with a pivot in place of the origin.
func (m Matrix) About(pivot Point) Matrix {
	return Translate(-pivot.X, -pivot.Y).Then(m).Then(Translate(pivot.X, pivot.Y))
}

// Apply transforms a point.
func (m Matrix) Apply(p Point) Point {
	return Point{m.A*p.X + m.C*p.Y + m.E, m.B*p.X + m.D*p.Y + m.F}
}

func (m Matrix) determinant() float64 { return m.A*m.D - m.B*m.C }

// zoom is the mean factor by which lengths grow.
func (m Matrix) zoom() float64 { return math.Sqrt(math.Abs(m.determinant())) }

// KeepsCircles reports whether m stretches all directions alike, to within 5%.
// Only then can a stroke's width or a gradient's radius be baked exactly.
func (m Matrix) KeepsCircles() bool {
	x, y := math.Hypot(m.A, m.B), math.Hypot(m.C, m.D)
	return math.Abs(x-y) <= 0.05*x && math.Abs(m.A*m.C+m.B*m.D) <= 0.05*x*y
}

// axis transforms a linear gradient's ends. Its bands stand at right angles to the axis,
// which a skew does not keep, so the far end is found from the transformed bands.
func (m Matrix) axis(from, to Point) (Point, Point) {
	d := to.minus(from)
	normal := Point{m.D*d.X - m.B*d.Y, m.A*d.Y - m.C*d.X}
	from = m.Apply(from)
	if length := normal.X*normal.X + normal.Y*normal.Y; length > 0 {
		return from, from.plus(normal.times(m.determinant() * (d.X*d.X + d.Y*d.Y) / length))
	}
	return from, from
}
