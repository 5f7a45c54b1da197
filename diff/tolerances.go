// Package diff owns the comparison of two captures across operating systems.
package diff

// Tolerances are the "tolerances" of mig.json.
type Tolerances struct{}

// DefaultTolerances are the ones that the comparison is scored with.
func DefaultTolerances() Tolerances { return Tolerances{} }
