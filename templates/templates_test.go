package templates

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func names(t *testing.T, lang string) (names []string) {
	require.NoError(t, fs.WalkDir(sources, lang, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, strings.TrimPrefix(name, lang))
		}
		return err
	}))
	return names
}

// Commands, paths and API names are code spans, so a rule that only one language has shows here.
func TestLanguagesSayTheSame(t *testing.T) {
	require.Equal(t, names(t, "en"), names(t, "zh"))
	span := regexp.MustCompile("`[^`\n]+`|(?m)^(\\||#+ |\\d+\\. |name: .*|tools: .*|maxTurns: .*)")
	for _, name := range names(t, "en") {
		for _, profile := range []string{"migration", "android", "harmony", "other"} {
			spans := func(lang string) []string {
				return slices.Sorted(slices.Values(span.FindAllString(string(Render(lang+name, Facts{Profile: profile})), -1)))
			}
			assert.Equal(t, spans("en"), spans("zh"), "%s for %s", name, profile)
		}
	}
}
