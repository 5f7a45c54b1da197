package migrate_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/evidence"
	"mig/internal/files"
	"mig/internal/migrate"
	"mig/internal/proc"
	"mig/internal/rig"
	"mig/internal/rig/author"
)

// A change replaces old with new in a file of the sample pair. With no old, it adds new at the start.
type change struct{ file, old, new string }

const (
	ets       = "harmony/entry/src/main/ets/"
	resources = "harmony/entry/src/main/resources/"
	kotlin    = "android/app/src/main/java/com/example/notes/"
	res       = "android/app/src/main/res/"
	everyPage = "home login notes profile settings terms"
)

func applyChanges(t *testing.T, dir string, changes ...change) {
	for _, c := range changes {
		text, _ := os.ReadFile(filepath.Join(dir, c.file))
		require.Contains(t, string(text), c.old, c.file)
		require.NoError(t, files.Write(filepath.Join(dir, c.file), []byte(strings.Replace(string(text), c.old, c.new, 1))))
	}
}

// recordedSample returns the folder of a sample pair whose pages have fresh records.
func recordedSample(t *testing.T, setup ...change) string {
	dir := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	require.NoError(t, rig.Sample(dir))
	applyChanges(t, dir, append([]change{{"harmony/mig.json", "", author.QuickConfig}}, setup...)...)
	require.NoError(t, author.Complete(t.Context(), filepath.Join(dir, "harmony"), strings.Fields(everyPage)...))
	require.NoError(t, author.FillEvidence(t.Context(), filepath.Join(dir, "harmony")))
	require.Empty(t, reopened(t, dir))
	return dir
}

func reopened(t *testing.T, dir string) string {
	p, err := migrate.Open(t.Context(), migrate.Env{Dir: filepath.Join(dir, "harmony"), Runner: proc.System{}})
	require.NoError(t, err)
	return strings.Join(slices.DeleteFunc(strings.Fields(everyPage), func(id string) bool {
		unit, err := p.Unit(id)
		require.NoError(t, err)
		return unit.Proven && p.Lacks(unit, evidence.Review) == ""
	}), " ")
}

func TestEachKindOfDependencyReopensItsPages(t *testing.T) {
	// The login page comes to show what an expression gives.
	loginShows := func(imports, expression string, more ...change) []change {
		return append(more, change{ets + "pages/LoginPage.ets", "$r('app.string.login_title')", expression}, change{ets + "pages/LoginPage.ets", "", imports + "\n"})
	}
	library := []change{
		{"harmony/kit/oh-package.json5", "", `{name: "kit", main: "Index.ets"}`},
		{"harmony/kit/src/main/module.json5", "", `{module: {name: "kit", type: "har"}}`},
		{"harmony/kit/Index.ets", "", "export * from './src/main/ets/all';"},
		{"harmony/kit/src/main/ets/all.ets", "", "export { greet as hello } from './greet';"},
		{"harmony/kit/src/main/ets/greet.ets", "", "export function greet(): Resource { return $r('app.string.hello'); }"},
		{"harmony/kit/src/main/resources/base/element/string.json", "", `{"string": [{"name": "hello", "value": "Hello"}]}`},
		{"harmony/entry/oh-package.json5", `"dependencies": {`, `"dependencies": {"kit": "file:../kit",`},
	}
	const lock = `{specifiers: {"@ohos/axios@^2.2.0": "@ohos/axios@2.2.0"}, packages: {"@ohos/axios@2.2.0": {resolved: "one-mirror"}}}`
	for name, c := range map[string]struct {
		setup []change
		change
		want string
	}{
		"code in a HAR, behind barrels": {loginShows("import { hello } from 'kit';", "hello()", library...), change{"harmony/kit/src/main/ets/greet.ets", "return", "return 0 ||"}, "login"},
		"a HAR's resource":              {loginShows("import { hello } from 'kit';", "hello()", library...), change{"harmony/kit/src/main/resources/base/element/string.json", "Hello", "Bye"}, "login"},
		"a raw file":                    {loginShows("", "$rawfile('a/b.txt')", change{resources + "rawfile/a/b.txt", "", "one"}), change{resources + "rawfile/a/b.txt", "one", "two"}, "login"},
		"a computed raw file":           {loginShows("", "$rawfile(`a/${this.user}`)", change{resources + "rawfile/a/b.txt", "", "one"}), change{resources + "rawfile/a/b.txt", "one", "two"}, "login"},
		"a resource by name":            {loginShows("", "getContext().resourceManager.getStringByNameSync('clear_cache')"), change{resources + "base/element/string.json", "Clear cache", "Wipe"}, "login settings"},
		"a base class": {loginShows("import { Child } from '../Child';", "new Child().title()",
			change{ets + "Child.ets", "", "import { Base } from './Base';\nexport class Child extends Base {}"}, change{ets + "Base.ets", "", "export class Base { title(): string { return 'one'; } }"}),
			change{ets + "Base.ets", "one", "two"}, "login"},
		"another page's function": {loginShows("import { title } from './TermsPage';", "title()", change{ets + "pages/TermsPage.ets", "@Entry", "export function title(): string { return 'one'; }\n@Entry"}),
			change{ets + "pages/TermsPage.ets", "'one'", "'two'"}, "login terms"},
		"an enum of another page": {loginShows("import { Title } from './TermsPage';", "Title.A", change{ets + "pages/TermsPage.ets", "@Entry", "export enum Title { A = 'one' }\n@Entry"}),
			change{ets + "pages/TermsPage.ets", "'one'", "'two'"}, "login terms"},
		"a static field": {loginShows("import { Style } from '../Style';", "Style.title", change{ets + "Style.ets", "", "function pick(): string { return 'one'; }\nexport class Style { static readonly title: string = pick(); }"}),
			change{ets + "Style.ets", "one", "two"}, "login"},
		"a default export": {loginShows("import style from '../Style';", "style.title", change{ets + "Style.ets", "", "class Style { title: string = 'one'; }\nexport default new Style();"}),
			change{ets + "Style.ets", "one", "two"}, "login"},
		"a value that another page stores": {loginShows("", "AppStorage.get<string>('title')", change{ets + "pages/TermsPage.ets", "build() {", "aboutToAppear() { AppStorage.setOrCreate('title', 'one'); }\nbuild() {"}),
			change{ets + "pages/TermsPage.ets", "'one'", "'two'"}, "login terms"},
		"a computed import": {loginShows("", "import(this.user)", change{ets + "Plugin.ets", "", "export const title = 'one';"},
			change{"harmony/entry/build-profile.json5", "{", `{buildOption: {arkOptions: {runtimeOnly: {sources: ["./src/main/ets/Plugin.ets"]}}},`}),
			change{ets + "Plugin.ets", "one", "two"}, everyPage},
		"a stored value, through a decorator": {[]change{
			{ets + "pages/LoginPage.ets", "build() {", "@StorageProp('gap') gap: number = 0;\nbuild() {"},
			{ets + "pages/TermsPage.ets", "build() {", "aboutToAppear() { AppStorage.set<number>(GAP, 1); }\nbuild() {"}, {ets + "pages/TermsPage.ets", "@Entry", "const GAP = 'gap';\n@Entry"},
		}, change{ets + "pages/TermsPage.ets", "GAP, 1", "GAP, 2"}, "login terms"},
		"a dark colour":           {nil, change{resources + "dark/element/color.json", "", `{"color": [{"name": "danger", "value": "#000000"}]}`}, "home login notes"},
		"a string of AppScope":    {nil, change{"harmony/AppScope/resources/base/element/string.json", `"string": [`, `"string": [{"name": "login_title", "value": "Hi"},`}, "login"},
		"the page around a tab":   {nil, change{ets + "pages/HomePage.ets", "56", "99"}, "home notes profile"},
		"a text of the tab bar":   {nil, change{resources + "base/element/string.json", `"Profile"`, `"Me"`}, "home notes profile"},
		"one tab":                 {nil, change{ets + "views/NotesTab.ets", "build() {", "build() { Blank()"}, "home notes"},
		"the entry ability":       {nil, change{ets + "entryability/EntryAbility.ets", "", "console.info('');\n"}, everyPage},
		"a build script":          {nil, change{"harmony/entry/hvigorfile.ts", "", "process.env.FLAVOUR = 'lite';\n"}, everyPage},
		"the root build script":   {nil, change{"harmony/hvigorfile.ts", "", "process.env.FLAVOUR = 'lite';\n"}, everyPage},
		"a package's version":     {[]change{{"harmony/oh-package-lock.json5", "", lock}}, change{"harmony/oh-package-lock.json5", `: "@ohos/axios@2.2.0"`, `: "@ohos/axios@2.2.1"`}, everyPage},
		"a package's mirror":      {[]change{{"harmony/oh-package-lock.json5", "", lock}}, change{"harmony/oh-package-lock.json5", "one-mirror", "another"}, ""},
		"Android's theme":         {nil, change{res + "values/themes.xml", "@color/background", "@color/danger"}, everyPage},
		"Android's night colour":  {nil, change{res + "values-night/colors.xml", "", `<resources><color name="danger">#000</color></resources>`}, "home login notes settings"},
		"Android's other layout":  {nil, change{res + "layout-v26/activity_terms.xml", "", `<FrameLayout/>`}, "terms"},
		"Android's assets":        {nil, change{"android/app/src/main/assets/terms.html", "", "one"}, everyPage},
		"Android's debug variant": {nil, change{"android/app/src/debug/res/values/strings.xml", "", `<resources><string name="login_title">Hi</string></resources>`}, "login"},
		"Android's custom view":   {nil, change{res + "layout/view_title_bar.xml", "@color/on_primary", "@color/danger"}, "home notes profile settings terms"},
		"Android's base class": {[]change{{kotlin + "ui/Base.kt", "", "package com.example.notes.ui\nabstract class Base : AppCompatActivity() { val pad = 1 }"}, {kotlin + "ui/TermsActivity.kt", ": AppCompatActivity()", ": Base()"}},
			change{kotlin + "ui/Base.kt", "1", "2"}, "terms"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := recordedSample(t, c.setup...)
			applyChanges(t, dir, c.change)
			assert.Equal(t, c.want, reopened(t, dir))
		})
	}
}

func TestFilesOfAnAddedUnitAreInputs(t *testing.T) {
	const added = `{"scope": {"add": [{"id": "sync", "kind": "feature", "files": ["sync.cfg"]}]},`
	dir := recordedSample(t, change{"harmony/mig.json", "{", added}, change{"android/sync.cfg", "", "one"})
	env := migrate.Env{Dir: filepath.Join(dir, "harmony"), Runner: proc.System{}}
	require.NoError(t, author.Complete(t.Context(), env.Dir, "sync"))
	inputs := func() evidence.Inputs {
		p, err := migrate.Open(t.Context(), env)
		require.NoError(t, err)
		unit, err := p.Unit("sync")
		require.NoError(t, err)
		return unit.Inputs[evidence.Baseline]
	}
	before := inputs()
	applyChanges(t, dir, change{"android/sync.cfg", "one", "two"})
	assert.Equal(t, []string{"sync.cfg changed"}, before.Changes(inputs()))

	require.NoError(t, os.Remove(filepath.Join(dir, "android/sync.cfg")))
	_, err := migrate.Open(t.Context(), env)
	assert.ErrorContains(t, err, "scope.add: a file of sync cannot be read")
}

// The clone has Windows line ends, another path and cache, what its IDEs leave
// behind, and neither the ready APK nor the lock file.
func TestEvidenceHoldsInAnotherCheckout(t *testing.T) {
	uncommitted := []change{{"harmony/ready.apk", "", "PK"}, {"harmony/oh-package-lock.json5", "", `{specifiers: {"a@1": "a@1"}}`}}
	origin := recordedSample(t, append(uncommitted, change{"harmony/mig.json", "{", `{"build": {"apk": "ready.apk"},`})...)
	clone := t.TempDir()
	require.NoError(t, fs.WalkDir(os.DirFS(origin), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || slices.ContainsFunc(uncommitted, func(c change) bool { return c.file == name }) {
			return err
		}
		content, err := os.ReadFile(filepath.Join(origin, name))
		require.NoError(t, err)
		if !bytes.ContainsRune(content, 0) {
			content = bytes.ReplaceAll(files.Text(content), []byte("\n"), []byte("\r\n"))
		}
		return files.Write(filepath.Join(clone, name), content)
	}))
	for _, litter := range []string{
		"android/local.properties", "android/.gradle/8.9/gc.properties", "android/app/build/generated/R.java", "android/.idea/misc.xml", "android/app/src/main/assets/.DS_Store",
		res + "drawable/Thumbs.db", "harmony/local.properties", "harmony/.hvigor/cache.json", "harmony/entry/build/a.ets", "harmony/entry/.preview/a.ets", "harmony/entry/.test/a.ets",
		"harmony/entry/oh_modules/a/Index.ets", "harmony/entry/BuildProfile.ets", resources + "base/media/Thumbs.db", resources + "rawfile/desktop.ini", ets + ".DS_Store",
	} {
		applyChanges(t, clone, change{litter, "", "litter"})
	}
	applyChanges(t, clone, change{"harmony/build-profile.json5", "signing/debug.p12", `C:\\Users\\me\\debug.p12`})
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	assert.Empty(t, reopened(t, clone))

	pictures, err := filepath.Glob(filepath.Join(clone, "harmony", evidence.Dir("terms"), "baseline/*/screen.png"))
	require.NoError(t, err)
	require.NoError(t, os.Remove(pictures[0]))
	assert.Equal(t, "terms", reopened(t, clone), "a rule that ignores images loses the capture")
}
