// Package workspace owns a user's repository on disk: mig.json, and where
// everything else lives.
package workspace

import (
	"cmp"

	"mig/device"
	"mig/diff"
	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/lint"
	"mig/internal/toolchain"
)

// ConfigVersion is the format of mig.json that this release writes.
const ConfigVersion = 1

// A Language is the one that generated documents are written in.
type Language string

// The languages.
const (
	English Language = "en"
	Chinese Language = "zh"
)

// Config is mig.json. Each stage owns the type of its own section.
type Config struct {
	Schema         string             `json:"$schema,omitempty" jsonschema:"for editors; mig schema prints the file to point at"`
	Version        int                `json:"version" jsonschema:"the format of this file"`
	Android        string             `json:"android,omitempty" jsonschema:"the Android project's folder, relative to this file; without it the project is no migration"`
	Lang           Language           `json:"lang,omitempty" jsonschema:"the language of generated documents"`
	VerifyCmd      string             `json:"verify_cmd,omitempty" jsonschema:"the shell line that proves work; the loop and the pre-push hook run it"`
	LintCmd        string             `json:"lint_cmd,omitempty" jsonschema:"a shell line that runs before each commit of code"`
	TypecheckCmd   string             `json:"typecheck_cmd,omitempty" jsonschema:"a shell line that runs before each commit of code"`
	DeviceStartCmd string             `json:"device_start_cmd,omitempty" jsonschema:"a shell line that boots or revives an emulator and returns; MIG_PLATFORM says which"`
	SourceDirs     []string           `json:"source_dirs,omitempty" jsonschema:"where the code is"`
	TestDirs       []string           `json:"test_dirs,omitempty" jsonschema:"where the tests are"`
	Scope          Scope              `json:"scope,omitzero" jsonschema:"units to add to the migration, or to leave out"`
	Tools          toolchain.Tools    `json:"tools,omitzero" jsonschema:"paths of programs, which win over PATH and the usual install folders"`
	Build          toolchain.Settings `json:"build,omitzero" jsonschema:"flavor, product, properties, a ready APK, and the fixture server"`
	Devices        device.Settings    `json:"devices,omitzero" jsonschema:"which devices and servers to use, and how long to wait for them"`
	Tolerances     diff.Tolerances    `json:"tolerances,omitzero" jsonschema:"how far a screen may differ from its baseline; one looser than its default counts as a difference"`
	Lint           lint.Settings      `json:"lint,omitzero" jsonschema:"files and warnings to leave out, and house rules"`
	Hooks          Hooks              `json:"hooks,omitzero" jsonschema:"guards to switch off, further protected files, and formatters"`
	Loop           Loop               `json:"loop,omitzero" jsonschema:"the agents and the limits of mig loop"`
}

// DefaultConfig is what holds where mig.json is silent or absent.
func DefaultConfig() Config {
	return Config{Version: ConfigVersion, Lang: English, Tolerances: diff.DefaultTolerances()}
}

// ParseConfig reads the text of mig.json over the defaults.
func ParseConfig(text []byte) (Config, error) {
	config := DefaultConfig()
	err := files.DecodeJSON(ConfigFile, text, &config)
	switch {
	// A later format has unknown keys too, and its version is the better explanation.
	case config.Version > ConfigVersion:
		return config, diag.Inputf("%s has version %d, and this mig reads up to %d; upgrade mig", ConfigFile, config.Version, ConfigVersion)
	case err != nil:
		return config, err
	case config.Lang != English && config.Lang != Chinese:
		return config, diag.Inputf(`%s: "lang" is %q; use "en" or "zh"`, ConfigFile, config.Lang)
	}
	return config, cmp.Or(config.Scope.validate(), config.Tolerances.Validate(), config.Build.Check(), config.Lint.Check(), config.Hooks.validate(), config.Loop.validate())
}
