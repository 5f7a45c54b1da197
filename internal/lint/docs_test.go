package lint

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"mig/internal/testenv"
)

var update = flag.Bool("update", false, "write the tables of docs/rules.md")

func TestDocsAreTheRulesOwnText(t *testing.T) {
	const marker = "<!-- The rest is written by: go test ./internal/lint -update -->\n"
	var tables strings.Builder
	listed := map[string]bool{}
	for _, section := range []struct {
		title string
		rules []rule
	}{
		{"ArkTS", languageRules()},
		{"ArkUI", uiRules()},
		{"The project", append(projectRules(), missingSourceRule(), versionRule())},
		{"Risks at run time", slices.Concat(arkTSRiskRules(), kotlinRiskRules())},
	} {
		fmt.Fprintf(&tables, "\n## %s\n\n| Rule | Code | Level | Finding | Fix |\n|---|---|---|---|---|\n", section.title)
		for _, r := range section.rules {
			if !listed[r.name] {
				code := strings.TrimPrefix(fmt.Sprint(r.code), "0")
				fmt.Fprintf(&tables, "| `%s` | %s | %s | %s | %s |\n", r.name, code, r.finding("", 0, 0).Severity, r.doc, r.fix)
			}
			listed[r.name] = true
		}
	}
	for _, r := range allRules() {
		require.True(t, listed[r.name], r.name)
	}

	path := filepath.Join(testenv.Root(), "docs", "rules.md")
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	manual, got, _ := strings.Cut(string(text), marker)
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(manual+marker+tables.String()), 0o644))
		return
	}
	require.Equal(t, tables.String(), got, "run: go test ./internal/lint -update")
}
