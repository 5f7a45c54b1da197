// Package lint owns the checks of source code that need no SDK.
package lint

// Settings are the "lint" of mig.json.
type Settings struct{}
