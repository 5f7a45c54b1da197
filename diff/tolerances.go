package diff

import (
	"fmt"

	"mig/internal/diag"
)

// Tolerances are the "tolerances" of mig.json. A larger value is always looser.
type Tolerances struct {
	Position    float64 `json:"position"`     // dp by which a gap may differ, beyond what fonts explain
	Size        float64 `json:"size"`         // dp by which a width or height may differ
	Radius      float64 `json:"radius"`       // dp by which a corner radius may differ
	FillColor   float64 `json:"fill_color"`   // levels out of 255, for surfaces
	InkColor    float64 `json:"ink_color"`    // levels out of 255, for text, icons and lines
	FontSize    float64 `json:"font_size"`    // share by which text may be larger or smaller
	FontWeight  float64 `json:"font_weight"`  // share by which strokes may be thicker or thinner
	MaskedShare float64 `json:"masked_share"` // share of the screen that masks may cover
}

// DefaultTolerances are the ones that the comparison is scored with.
func DefaultTolerances() Tolerances {
	return Tolerances{Position: 4, Size: 3, Radius: 4, FillColor: 8, InkColor: 28, FontSize: 0.08, FontWeight: 0.35, MaskedShare: 0.3}
}

// A setting is one tolerance with its range. Past the upper limit the check
// could no longer fail.
type setting struct {
	key          string
	value, limit float64
}

func (t Tolerances) settings() []setting {
	return []setting{
		{"position", t.Position, 24},
		{"size", t.Size, 24},
		{"radius", t.Radius, 24},
		{"fill_color", t.FillColor, 64},
		{"ink_color", t.InkColor, 96},
		{"font_size", t.FontSize, 0.5},
		{"font_weight", t.FontWeight, 1},
		{"masked_share", t.MaskedShare, 0.8},
	}
}

// Validate refuses a value that is negative, or so large that it turns a check off.
func (t Tolerances) Validate() error {
	for _, s := range t.settings() {
		if !(s.value >= 0 && s.value <= s.limit) {
			return diag.Inputf("mig.json: tolerances.%s is %g; use a value from 0 to %g", s.key, s.value, s.limit)
		}
	}
	return nil
}

// Looser lists the tolerances that allow more than the defaults do, each as
// "position 8 (default 4)".
func (t Tolerances) Looser() (looser []string) {
	defaults := DefaultTolerances().settings()
	for i, s := range t.settings() {
		if s.value > defaults[i].value {
			looser = append(looser, fmt.Sprintf("%s %g (default %g)", s.key, s.value, defaults[i].value))
		}
	}
	return looser
}
