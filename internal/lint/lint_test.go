package lint

import (
	"maps"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/diag"
)

func writeTree(t *testing.T, texts map[string]string) string {
	tree, root := fstest.MapFS{}, t.TempDir()
	for name, text := range texts {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	require.NoError(t, os.CopyFS(root, tree))
	return root
}

func app(more map[string]string) map[string]string {
	texts := map[string]string{
		"AppScope/app.json5":                               `{app: {}}`,
		"build-profile.json5":                              `{modules: [{name: 'entry', srcPath: './entry'}, {name: 'kit', srcPath: './kit'}]}`,
		"entry/oh-package.json5":                           `{dependencies: {'@my/kit': 'file:../kit'}}`,
		"entry/src/main/module.json5":                      `{module: {type: 'entry', pages: '$profile:pages'}}`,
		"entry/src/main/resources/base/profile/pages.json": `{"src": ["pages/Home"]}`,
		"entry/src/main/ets/pages/Home.ets":                "",
		"kit/oh-package.json5":                             `{main: 'Main.ets'}`,
	}
	maps.Copy(texts, more)
	texts["entry/src/main/ets/pages/Home.ets"] += "\n@Entry @Component struct Home { build() {} }"
	return texts
}

func TestOnlyCodeThatTheBuildReachesFailsTheProject(t *testing.T) {
	const (
		home = "entry/src/main/ets/pages/Home.ets"
		util = "entry/src/main/ets/util/Bad.ets"
		bad  = "export var bad = 1"
		lost = "export const bad = $r('app.string.lost')"
	)
	for name, test := range map[string]struct {
		files map[string]string
		want  diag.Severity
	}{
		"dead":                {map[string]string{util: bad}, diag.Warning},
		"used by dead code":   {map[string]string{util: bad, "entry/src/main/ets/util/Dead.ets": "import './Bad'"}, diag.Warning},
		"a test":              {map[string]string{"entry/src/ohosTest/ets/A.ets": bad}, diag.Warning},
		"imported":            {map[string]string{util: bad, home: "import { bad } from '../util/Bad'"}, diag.Error},
		"with an extension":   {map[string]string{util: bad, home: `import "../util/Bad.ets"`}, diag.Error},
		"through TypeScript":  {map[string]string{util: bad, home: "import '../util'", "entry/src/main/ets/util/index.ts": "export * from './Bad'"}, diag.Error},
		"dynamically":         {map[string]string{util: bad, home: "f('', import('../util/Bad'))"}, diag.Error},
		"a package's main":    {map[string]string{"kit/Main.ets": bad, home: "import '@my/kit'"}, diag.Error},
		"inside a package":    {map[string]string{"kit/lib/Bad.ets": bad, home: "import '@my/kit/lib/Bad'"}, diag.Error},
		"an unused package":   {map[string]string{"kit/Main.ets": bad}, diag.Warning},
		"a library by itself": {map[string]string{"kit/Main.ets": bad, "entry/oh-package.json5": "{}"}, diag.Error},
		"a worker":            {map[string]string{util: bad, "entry/build-profile.json5": "{workers: ['./src/main/ets/util/Bad.ets']}"}, diag.Error},
		"a run-time folder":   {map[string]string{util: bad, "entry/build-profile.json5": "{sources: ['./src/main/ets/util']}"}, diag.Error},
		"a page to be":        {map[string]string{util: bad + "\n@Entry @Component struct New { build() {} }"}, diag.Error},
		"a router's page":     {map[string]string{util: bad + "\n@HMRouter({}) @Component struct New { build() {} }"}, diag.Error},
		"a used resource":     {map[string]string{util: lost, home: "import { bad } from '../util/Bad'\nf(bad)"}, diag.Error},
		"an unused resource":  {map[string]string{util: lost, home: "import { bad } from '../util/Bad'"}, diag.Warning},
	} {
		t.Run(name, func(t *testing.T) {
			findings := lintFolder(t, writeTree(t, app(test.files)), Settings{})
			require.Len(t, findings, 1)
			assert.Equal(t, test.want, findings[0].Severity)
		})
	}

	t.Run("named", func(t *testing.T) {
		root := writeTree(t, app(map[string]string{util: bad}))
		for _, named := range []string{util, "entry"} {
			_, findings, err := Run(t.Context(), root, []string{filepath.Join(root, named)}, Settings{})
			require.NoError(t, err)
			assert.True(t, diag.HasError(findings), named)
		}
	})
}

func TestAnInstalledPackageLendsItsResources(t *testing.T) {
	texts := app(map[string]string{"entry/src/main/ets/pages/Home.ets": "f($r('app.media.arrow'))"})
	assert.True(t, diag.HasError(lintFolder(t, writeTree(t, texts), Settings{})))
	texts["oh_modules/@their/pull/src/main/resources/base/media/arrow.png"] = ""
	texts["oh_modules/@their/pull/Index.ets"] = "var theirs = 1"
	assert.Empty(t, lintFolder(t, writeTree(t, texts), Settings{}))
}

func TestFindingsGiveTheReplacement(t *testing.T) {
	var fixes []string
	for _, f := range lintFolder(t, "testdata", Settings{}) {
		fixes = append(fixes, f.Fix)
	}
	assert.Subset(t, fixes, []string{"use Blank(), or import your own Spacer", "use libs.example.json", "HarmonyOS calls this type app.media",
		"use title, or add it, or run `mig convert`; if a package has it, run `ohpm install`"})
}

func TestHouseRules(t *testing.T) {
	root := writeTree(t, map[string]string{
		"app/A.java":           "// 中文\n\t中 = getSharedPreferences(); getSharedPreferences()\n",
		"app/legacy/B.java":    "getSharedPreferences()",
		"app/C.txt":            "getSharedPreferences()",
		"app/build/D.java":     "getSharedPreferences()",
		"app/picture.png":      "TODO\x00",
		".github/workflow.yml": "TODO",
		"mig.json":             "TODO",
	})
	findings := lintFolder(t, root, Settings{Rules: []HouseRule{
		{Name: "no-preferences", Pattern: `SharedPreferences\(`, Files: Globs{"*.java"}, Except: Globs{`app\legacy\`}, Message: "no", Fix: "DataStore"},
		{Pattern: "^TODO", Files: Globs{"**", ".github"}, Message: "finish it", Severity: diag.Note},
	}})
	assert.Equal(t, []diag.Finding{
		{Rule: "project-rule", Severity: diag.Note, Message: "finish it", File: ".github/workflow.yml", Line: 1, Column: 1},
		{Rule: "no-preferences", Severity: diag.Error, Message: "no", Fix: "DataStore", File: "app/A.java", Line: 2, Column: 9},
	}, findings)
}

func TestOnlyWarningsCanBeSilenced(t *testing.T) {
	root := writeTree(t, map[string]string{
		"A.ets":           "var a = 1 // mig-ignore arkts-no-var\nlet b!: number\nf(globalThis)\n",
		"generated/B.ets": "var b = 1",
	})
	findings := lintFolder(t, root, Settings{Off: []string{"arkts-no-globalthis"}, Exclude: Globs{"generated"}})
	assert.Equal(t, []string{"A.ets:1 arkts-no-var", "A.ets:2 arkts-no-definite-assignment"}, marksOf(findings))
}

func TestSettingsThatWouldCheckLessAreRefused(t *testing.T) {
	house := func(change func(*HouseRule)) Settings {
		written := HouseRule{Pattern: "x", Files: Globs{"*"}, Message: "m"}
		change(&written)
		return Settings{Rules: []HouseRule{written}}
	}
	require.NoError(t, house(func(*HouseRule) {}).Check())
	for want, settings := range map[string]Settings{
		"errors cannot be turned off":   {Off: []string{"arkts-no-var"}},
		`did you mean "never-released"`: {Off: []string{"never-release"}},
		"lint.exclude":                  {Exclude: Globs{"[a"}},
		`needs "pattern", "files"`:      house(func(h *HouseRule) { h.Files = nil }),
		"RE2":                           house(func(h *HouseRule) { h.Pattern = "a(?!b)" }),
		"matches empty text":            house(func(h *HouseRule) { h.Pattern = "a|" }),
		"word boundary":                 house(func(h *HouseRule) { h.Pattern = "\bword" }),
		`"severity" is "fatal"`:         house(func(h *HouseRule) { h.Severity = "fatal" }),
		"is not a glob":                 house(func(h *HouseRule) { h.Except = Globs{""} }),
	} {
		err := settings.Check()
		require.ErrorContains(t, err, want)
		assert.Equal(t, diag.ExitInput, diag.ExitOf(err))
	}
}

func TestAFileThatCannotBeReadDoesNotPass(t *testing.T) {
	findings := lintFolder(t, writeTree(t, map[string]string{"A.ets": "let a\x00", "module.json5": "{a: 1，b: 2}"}), Settings{})
	assert.Equal(t, []string{"A.ets:0 unreadable-file", "module.json5:1 syntax"}, marksOf(findings))
	for _, f := range findings {
		assert.Equal(t, diag.Error, f.Severity)
	}
}
