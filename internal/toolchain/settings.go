// Package toolchain owns the vendors' tools: finding them, building with them,
// and turning their logs into findings.
package toolchain

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"mig/internal/diag"
	"mig/internal/fixture"
)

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
	// Flavor is "free", "freeStaging", or "module:free" where a project has several apps.
	Flavor string `json:"flavor,omitempty"`
	// APK is a ready file, relative to mig.json, that replaces the Android build.
	APK              string            `json:"apk,omitempty"`
	Product          string            `json:"product,omitempty"`
	GradleProperties map[string]string `json:"gradle_properties,omitempty"`
	HvigorProperties map[string]string `json:"hvigor_properties,omitempty"`
	TimeoutMinutes   int               `json:"timeout_minutes,omitempty"`
	Fixtures         fixture.Settings  `json:"fixtures,omitzero"`
}

// Check reports a setting that cannot work.
func (s Settings) Check() error {
	if s.TimeoutMinutes < 0 || s.TimeoutMinutes > 24*60 {
		return diag.Inputf("mig.json: build.timeout_minutes is %d; use 1 to 1440", s.TimeoutMinutes)
	}
	for _, own := range []string{"module", "product", "buildMode"} {
		if _, ok := s.HvigorProperties[own]; ok {
			return diag.Inputf("mig.json: build.hvigor_properties has %q, which mig sets itself; remove it", own)
		}
	}
	return s.Fixtures.Check()
}

func (s Settings) timeout() time.Duration {
	return time.Duration(cmp.Or(s.TimeoutMinutes, 30)) * time.Minute
}

// properties gives a tool's properties as sorted KEY=VALUE words, with the fixture
// server's URL among them where the server is set up.
func (s Settings) properties(own map[string]string) (words []string) {
	all := map[string]string{}
	if s.Fixtures.InUse() {
		all[fixture.Argument] = s.Fixtures.BaseURL()
	}
	maps.Copy(all, own)
	for _, key := range slices.Sorted(maps.Keys(all)) {
		words = append(words, key+"="+all[key])
	}
	return words
}
