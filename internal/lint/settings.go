package lint

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"mig/internal/diag"
)

// Settings are the "lint" of mig.json.
type Settings struct {
	// Exclude lists files that are not the project's to repair, such as generated ones.
	Exclude Globs `json:"exclude,omitempty"`
	// Off names warnings to leave out. An error cannot be turned off, since the build would still fail.
	Off   []string    `json:"off,omitempty"`
	Rules []HouseRule `json:"rules,omitempty"`
}

// Check refuses settings that would silently check less than they say.
func (s Settings) Check() error {
	_, err := s.compile()
	return err
}

func (s Settings) compile() ([]houseRule, error) {
	if err := s.Exclude.Check(); err != nil {
		return nil, diag.Inputf("mig.json: lint.exclude: %w", err)
	}
	for _, name := range s.Off {
		if warnings := warningNames(); !slices.Contains(warnings, name) {
			return nil, diag.Inputf("mig.json: lint.off: %q is no built-in warning, and errors cannot be turned off%s", name, diag.Suggest(name, warnings))
		}
	}
	compiled := make([]houseRule, len(s.Rules))
	for i, written := range s.Rules {
		var err error
		if compiled[i], err = written.compile(); err != nil {
			return nil, diag.Inputf("mig.json: lint.rules[%d]: %w", i, err)
		}
	}
	return compiled, nil
}

func warningNames() (names []string) {
	for _, r := range allRules() {
		if r.warn {
			names = append(names, r.name)
		}
	}
	return names
}

// Globs are read as in .gitignore: one with no slash applies in every folder,
// and one that matches a folder takes all that is in it.
type Globs []string

// Check refuses a glob that can match nothing.
func (g Globs) Check() error {
	for _, glob := range g {
		if strings.TrimSpace(glob) == "" || !doublestar.ValidatePattern(normalGlob(glob)) {
			return fmt.Errorf(`%q is not a glob such as "**/*.kt"`, glob)
		}
	}
	return nil
}

// Match reports whether a glob covers the slash-separated, relative path.
func (g Globs) Match(file string) bool {
	return slices.ContainsFunc(g, func(glob string) bool {
		glob = normalGlob(glob)
		return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
	})
}

// name reports whether a glob spells out the folder, and does not merely cover it.
func (g Globs) name(folder string) bool {
	return slices.ContainsFunc(g, func(glob string) bool {
		return slices.Contains(strings.Split(normalGlob(glob), "/"), path.Base(folder))
	})
}

func normalGlob(glob string) string {
	glob = strings.TrimSuffix(strings.ReplaceAll(strings.TrimSpace(glob), `\`, "/"), "/")
	if glob == "." {
		return "**"
	}
	if !strings.Contains(glob, "/") {
		return "**/" + glob
	}
	return strings.TrimPrefix(path.Clean(glob), "/")
}
