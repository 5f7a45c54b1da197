// Package toolchain owns the vendors' tools: finding them, building with them,
// and turning their logs into findings.
package toolchain

// Tools are the "tools" of mig.json: paths that win over PATH and the usual folders.
type Tools struct {
	Adb     string `json:"adb,omitempty"`
	Gradle  string `json:"gradle,omitempty"`
	Hdc     string `json:"hdc,omitempty"`
	Hvigorw string `json:"hvigorw,omitempty"`
	Ohpm    string `json:"ohpm,omitempty"`
}

// Settings are the "build" of mig.json.
type Settings struct {
	Flavor  string `json:"flavor,omitempty"`
	Product string `json:"product,omitempty"`
}
