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
	Schema  string `json:"$schema,omitempty"`
	Version int    `json:"version"`
	// Android is the Android project's folder, relative to mig.json. A project
	// without one is no migration.
	Android        string             `json:"android,omitempty"`
	Lang           Language           `json:"lang,omitempty"`
	VerifyCmd      string             `json:"verify_cmd,omitempty"`
	LintCmd        string             `json:"lint_cmd,omitempty"`
	TypecheckCmd   string             `json:"typecheck_cmd,omitempty"`
	DeviceStartCmd string             `json:"device_start_cmd,omitempty"`
	SourceDirs     []string           `json:"source_dirs,omitempty"`
	TestDirs       []string           `json:"test_dirs,omitempty"`
	Scope          Scope              `json:"scope,omitzero"`
	Tools          toolchain.Tools    `json:"tools,omitzero"`
	Build          toolchain.Settings `json:"build,omitzero"`
	Devices        device.Settings    `json:"devices,omitzero"`
	Tolerances     diff.Tolerances    `json:"tolerances,omitzero"`
	Lint           lint.Settings      `json:"lint,omitzero"`
	Hooks          Hooks              `json:"hooks,omitzero"`
	Loop           Loop               `json:"loop,omitzero"`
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
