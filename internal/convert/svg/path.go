package svg

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Path has only absolute moves, lines and Bézier curves, which stay what they are under any Matrix.
type Path []segment

type segment struct {
	verb   byte // M, L, Q, C or Z
	points []Point
}

func (p *Path) add(verb byte, points ...Point) { *p = append(*p, segment{verb, points}) }

// Line is the path from one point to another.
func Line(from, to Point) Path { return Path{{'M', []Point{from}}, {'L', []Point{to}}} }

// Oval fills a box.
func Oval(r Rect) (p Path) {
	right, left := r.At(1, 0.5), r.At(0, 0.5)
	p.add('M', right)
	p.arc(right, left, Point{r.W / 2, r.H / 2}, 0, false, true)
	p.arc(left, right, Point{r.W / 2, r.H / 2}, 0, false, true)
	p.add('Z')
	return p
}

// RoundRect has its radii clockwise from the top left. Radii that do not fit shrink together.
func RoundRect(r Rect, radii [4]float64) (p Path) {
	fit := 1.0
	for i, side := range []float64{r.W, r.H, r.W, r.H} {
		if both := radii[i] + radii[(i+1)%4]; both > side {
			fit = min(fit, side/both)
		}
	}
	corners := []Point{r.At(0, 0), r.At(1, 0), r.At(1, 1), r.At(0, 1)}
	onward := []Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	for i, corner := range corners {
		radius := max(0, radii[i]*fit)
		from := corner.minus(onward[(i+3)%4].times(radius))
		p.add("MLLL"[i], from)
		p.arc(from, corner.plus(onward[i].times(radius)), Point{radius, radius}, 0, false, true)
	}
	p.add('Z')
	return p
}

// ParsePath reads path data as Android and SVG write it.
func ParsePath(data string) (p Path, err error) {
	var (
		in                 = scanner{rest: data}
		at, start, control Point
		command, previous  byte
	)
	for in.skip(); in.rest != ""; in.skip() {
		if c := in.rest[0]; 'a' <= c|0x20 && c|0x20 <= 'z' {
			command, in.rest = c, in.rest[1:]
		} else if previous == 'Z' {
			command = 0
		}
		verb, origin := command&^0x20, at
		if verb == command {
			origin = Point{}
		}
		point := func() Point { return origin.plus(Point{in.number(), in.number()}) }
		mirrored := func(after string) Point {
			if strings.IndexByte(after, previous) < 0 {
				return at
			}
			return at.plus(at.minus(control))
		}
		if len(p) == 0 && verb != 'M' {
			p.add('M', at)
		}
		switch verb {
		case 'M':
			start = point()
			p.add('M', start)
			command-- // further pairs are lines
		case 'L':
			p.add('L', point())
		case 'H':
			p.add('L', Point{origin.X + in.number(), at.Y})
		case 'V':
			p.add('L', Point{at.X, origin.Y + in.number()})
		case 'C':
			p.add('C', point(), point(), point())
		case 'S':
			p.add('C', mirrored("CS"), point(), point())
		case 'Q':
			p.add('Q', point(), point())
		case 'T':
			p.add('Q', mirrored("QT"), point())
		case 'A':
			radii, turn, large, clockwise := Point{in.number(), in.number()}, in.number(), in.flag(), in.flag()
			p.arc(at, point(), radii, turn, large, clockwise)
		case 'Z':
			p.add('Z')
		default:
			in.failed = true
		}
		if in.failed {
			return nil, fmt.Errorf("the path data cannot be read at character %d", len(data)-len(in.rest)+1)
		}
		if points := p[len(p)-1].points; len(points) > 0 {
			at, control = points[len(points)-1], points[max(0, len(points)-2)]
		} else {
			at = start
		}
		previous = verb
	}
	return p, nil
}

// arc appends an elliptical arc as curves of at most a quarter turn.
func (p *Path) arc(from, to, radii Point, turn float64, large, clockwise bool) {
	if from == to {
		return
	}
	if radii = (Point{math.Abs(radii.X), math.Abs(radii.Y)}); radii.X == 0 || radii.Y == 0 {
		p.add('L', to)
		return
	}
	// Work where the ellipse is the unit circle, grown if it cannot reach both ends.
	half := Rotate(-turn).Then(Scale(1/radii.X, 1/radii.Y)).Apply(to.minus(from).times(0.5))
	reach := math.Hypot(half.X, half.Y)
	if reach > 1 {
		radii, half, reach = radii.times(reach), half.times(1/reach), 1
	}
	centre := Point{-half.Y, half.X}.times(math.Sqrt(1-reach*reach) / reach)
	if large == clockwise {
		centre = centre.times(-1)
	}
	sweep := 2 * math.Asin(reach)
	if large {
		sweep = 2*math.Pi - sweep
	}
	if math.IsNaN(sweep + centre.X) { // the numbers overflowed
		p.add('L', to)
		return
	}
	steps := max(1, math.Ceil(sweep/(math.Pi/2)-1e-6))
	if !clockwise {
		sweep = -sweep
	}
	middle := from.plus(to).times(0.5)
	back := Translate(centre.X, centre.Y).Then(Scale(radii.X, radii.Y)).Then(Rotate(turn)).Then(Translate(middle.X, middle.Y))
	angle, handle := math.Atan2(-half.Y-centre.Y, -half.X-centre.X), 4.0/3*math.Tan(sweep/steps/4)
	along := func(angle, k float64) Point {
		sin, cos := math.Sincos(angle)
		return back.Apply(Point{cos - k*sin, sin + k*cos})
	}
	for range int(steps) {
		next := angle + sweep/steps
		p.add('C', along(angle, handle), along(next, -handle), along(next, 0))
		angle = next
	}
	(*p)[len(*p)-1].points[2] = to
}

func (p Path) data(m Matrix) string {
	var out strings.Builder
	for _, s := range p {
		out.WriteByte(s.verb)
		for i, point := range s.points {
			if i > 0 {
				out.WriteByte(' ')
			}
			point = m.Apply(point)
			out.WriteString(Number(point.X) + " " + Number(point.Y))
		}
	}
	return out.String()
}

// Number rounds to a thousandth.
func Number(value float64) string {
	if value = math.Round(value*1000) / 1000; value == 0 || math.IsNaN(value) || math.IsInf(value, 0) {
		return "0"
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

type scanner struct {
	rest   string
	failed bool
}

func (s *scanner) skip() { s.rest = strings.TrimLeft(s.rest, " ,\t\r\n") }

func (s *scanner) number() float64 {
	s.skip()
	end, whole := 0, true
	for ; end < len(s.rest); end++ {
		c := s.rest[end]
		sign := (c == '-' || c == '+') && (end == 0 || s.rest[end-1]|0x20 == 'e')
		if c == '.' && whole || c|0x20 == 'e' {
			whole = false
		} else if !sign && (c < '0' || c > '9') {
			break
		}
	}
	value, err := strconv.ParseFloat(s.rest[:end], 64)
	if err != nil {
		s.failed = true
		return 0
	}
	s.rest = s.rest[end:]
	return value
}

// flag reads one digit where the next number follows with no separator.
func (s *scanner) flag() bool {
	if s.skip(); len(s.rest) > 1 && '0' <= s.rest[1] && s.rest[1] <= '9' {
		set := s.rest[0] != '0'
		s.rest = s.rest[1:]
		return set
	}
	return s.number() != 0
}
