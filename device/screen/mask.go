package screen

import (
	"fmt"
	"image"
	"math"
	"strings"

	"go.yaml.in/yaml/v3"

	"mig/internal/diag"
)

// A Mask leaves content that changes out of a comparison: the elements that the
// selector names, or a rectangle.
type Mask struct {
	Selector `yaml:",inline"`
	// Rect is left, top, right, bottom in dp, from the corner of the area inside the system bars.
	Rect   *[4]float64 `json:"rect,omitempty" yaml:"rect,omitempty,flow"`
	Reason string      `json:"reason" yaml:"reason"`
}

// ParseMask reads one mask in the YAML form of a scenario.
func ParseMask(text string) (mask Mask, err error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	if decoder.Decode(&mask) != nil {
		return mask, diag.Inputf("%q is not a mask; write {id: ID, reason: WHY}, or use text: TEXT or rect: [LEFT, TOP, RIGHT, BOTTOM] in place of id", text)
	}
	return mask, mask.Validate()
}

func (m Mask) String() string {
	if m.Rect != nil {
		return fmt.Sprintf("rectangle %v", *m.Rect)
	}
	return m.Selector.String()
}

// Validate requires a reason, and either a selector or a rectangle with an area.
func (m Mask) Validate() error {
	switch {
	case m.IsZero() == (m.Rect == nil):
		return diag.Inputf("a mask needs either an id or text, or a rect")
	case m.Rect != nil && !(0 <= m.Rect[0] && m.Rect[0] < m.Rect[2] && m.Rect[2] < 1e6 && 0 <= m.Rect[1] && m.Rect[1] < m.Rect[3] && m.Rect[3] < 1e6):
		return diag.Inputf("the mask of %s is not left, top, right, bottom in dp", m)
	case strings.TrimSpace(m.Reason) == "":
		return diag.Inputf("the mask of %s has no reason; say why that content changes", m)
	}
	return nil
}

// Bounds returns the pixels of a capture that the mask covers.
func (m Mask) Bounds(capture *Capture) (covered []image.Rectangle) {
	if m.Rect != nil {
		g := capture.Geometry
		pixels := func(dp float64) int { return int(math.Round(dp * g.Density)) }
		area := image.Rect(pixels(m.Rect[0]), pixels(m.Rect[1]), pixels(m.Rect[2]), pixels(m.Rect[3]))
		if area = area.Add(g.Content().Min).Intersect(g.Content()); !area.Empty() {
			covered = append(covered, area)
		}
	}
	for _, node := range m.Find(capture.Tree) {
		covered = append(covered, node.Bounds)
	}
	return covered
}
