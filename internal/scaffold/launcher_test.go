package scaffold

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"mig/internal/ohproject"
	"mig/inventory/syntax"
)

// A person's ability still parses once it is hooked, and has lost no byte.
func FuzzHook(f *testing.F) {
	const class = "export default class A extends UIAbility { onWindowStageCreate(s: Stage) { s.loadContent('pages/A') } }"
	for _, seed := range []string{class, "import a from 'a'; " + class, "import a from 'a' // one\n" + class, "import a from 'a'; /* one\ntwo */\n" + class, class + "\nimport b from 'b'"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		harmony, err := ohproject.Open(t.TempDir(), "")
		require.NoError(t, err)
		j, ability := &job{Request: Request{Harmony: harmony}}, harmony.Main("ets/A.ets")
		if strings.Contains(text, launcherClass) || !j.hook(ability, []byte(text)) {
			return
		}
		hooked, err := harmony.Read(ability)
		require.NoError(t, err)
		tree, err := syntax.ParseArkTS(hooked)
		require.NoError(t, err)
		require.Empty(t, tree.Errors)
		var imported []string
		for _, statement := range tree.Root.Children {
			if statement.Is("import_statement") && strings.Contains(statement.Text(), launcherClass) {
				imported = append(imported, statement.Text()+"\n")
			}
		}
		require.Len(t, imported, 1, "%s", hooked)
		require.Equal(t, text, strings.NewReplacer(choice, "", imported[0], "").Replace(string(hooked)))
	})
}
