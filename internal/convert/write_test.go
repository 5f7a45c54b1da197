package convert

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/diag"
	"mig/internal/files"
)

type entry struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Android and a person both change strings at random. Whatever the person last typed must survive.
func TestAPersonsValuesSurviveAnyHistory(t *testing.T) {
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 1))
		harmony := t.TempDir()
		file := filepath.Join(harmony, "entry/src/main/resources/base/element/string.json")
		android, theirs, present := map[string]string{}, map[string]string{}, map[string]string{}
		for step := range 25 {
			switch name := fmt.Sprint("s", random.IntN(4)); random.IntN(5) {
			case 0, 1:
				android[name] = fmt.Sprint("android <", step)
			case 2:
				delete(android, name)
			case 3:
				theirs[name], present[name] = fmt.Sprint("person ", step), fmt.Sprint("person ", step)
			case 4:
				delete(theirs, name)
				delete(present, name)
			}
			// The person's editor has its own layout, escapes and line ends.
			var entries []entry
			for _, name := range slices.Sorted(maps.Keys(present)) {
				entries = append(entries, entry{name, present[name]})
			}
			text, err := json.MarshalIndent(map[string][]entry{"string": entries}, "", "\t")
			require.NoError(t, err)
			require.NoError(t, os.RemoveAll(file))
			if len(entries) > 0 {
				require.NoError(t, files.Write(file, []byte("\uFEFF"+strings.ReplaceAll(string(text), "\n", "\r\n"))))
			}
			var xml strings.Builder
			for name, value := range android {
				fmt.Fprintf(&xml, `<string name=%q><![CDATA[%s]]></string>`, name, value)
			}
			write(t, convertApp(t, app(t, map[string]string{"res/values/s.xml": xml.String()})), harmony)

			var saved map[string][]entry
			if data, err := os.ReadFile(file); err == nil {
				require.NoError(t, json.Unmarshal(files.Text(data), &saved))
			}
			clear(present)
			for _, e := range saved["string"] {
				present[e.Name] = e.Value
			}
			want := maps.Clone(android)
			maps.Copy(want, theirs)
			require.Equal(t, want, present, "seed %d, step %d", seed, step)
		}
	}
}

func TestFilesAreReplacedAndRemovedOnlyWhileTheyAreMigs(t *testing.T) {
	harmony := t.TempDir()
	at := func(name string) string { return filepath.Join(harmony, "entry/src/main/resources", name) }
	require.NoError(t, files.Write(at("base/media/logo.svg"), []byte("drawn")))
	require.NoError(t, files.Write(at("base/element/own.json"), []byte(`{"string":[{"name":"a","value":"own"}]}`)))
	source := map[string]string{
		"res/drawable-xhdpi/logo.png": "1", "res/drawable/follows.png": "1", "res/drawable/gone.png": "1", "res/drawable/retouched.png": "1",
		"res/drawable/format.png": "1", "assets/text.txt": "1\n", "res/values/s.xml": `<string name="a">1</string>`,
		"res/values-ar/s.xml": `<string name="a">1</string>`,
	}
	write(t, convertApp(t, app(t, source)), harmony)
	require.NoError(t, files.Write(at("base/media/retouched.png"), []byte("mine")))
	require.NoError(t, files.Write(at("rawfile/text.txt"), []byte("1\r\n")))

	delete(source, "res/drawable/gone.png")
	delete(source, "res/drawable/format.png")
	maps.Copy(source, map[string]string{"res/drawable/follows.png": "2", "res/drawable/retouched.png": "2", "res/drawable/format.webp": "2", "assets/text.txt": "2\n"})
	_, findings := write(t, convertApp(t, app(t, source)), harmony)
	for name, want := range map[string]string{
		"base/media/logo.svg": "drawn", "base/media/logo.png": "", "xldpi/media/logo.png": "", "base/media/follows.png": "2", "base/media/gone.png": "",
		"base/media/retouched.png": "mine", "base/media/format.png": "", "base/media/format.webp": "2", "rawfile/text.txt": "2\n", "base/element/string.json": "",
		"ar/element/string.json": "",
	} {
		data, _ := os.ReadFile(at(name))
		assert.Equal(t, want, string(data), name)
	}
	assert.Len(t, slices.DeleteFunc(findings, func(f diag.Finding) bool { return f.Rule != "resource-kept" }), 3)
}

func TestAHalfTypedFileRemovesNothing(t *testing.T) {
	harmony := t.TempDir()
	write(t, convertApp(t, app(t, map[string]string{"res/values/s.xml": `<string name="a">A</string>`})), harmony)
	changes, findings := write(t, convertApp(t, app(t, map[string]string{"res/values/s.xml": `<string name="a">A</str`})), harmony)
	assert.Empty(t, changes)
	assert.True(t, diag.HasError(findings))

	changes, _ = write(t, convertApp(t, app(t, map[string]string{"res/values/s.xml": `<string name="a">B</string>`})), harmony)
	assert.Len(t, changes, 2, "the string is still mig's to update")
}

func TestALibrarysResourceIsNotOverridden(t *testing.T) {
	harmony := t.TempDir()
	for name, text := range map[string]string{
		"entry/oh-package.json5":                        `{dependencies: {ui: "file:../ui", other: "^1.0.0"}}`,
		"ui/src/main/module.json5":                      `{module: {type: "har"}}`,
		"ui/src/main/resources/base/element/color.json": `{"color": [{"name": "ink", "value": "#000000"}, {"name": "same", "value": "#FF222222"}, {"name": "dim", "value": "#FF333333"}]}`,
	} {
		require.NoError(t, files.Write(filepath.Join(harmony, name), []byte(text)))
	}
	_, findings := write(t, convertApp(t, app(t, map[string]string{
		"res/values/c.xml":       `<color name="ink">#111</color><color name="paper">#FFF</color><color name="same">#222</color><color name="dim">#333</color>`,
		"res/values-night/c.xml": `<color name="dim">#444</color>`,
	})), harmony)
	require.Len(t, findings, 1)
	assert.Contains(t, findings[0].Message, "changed it: dim, ink", "an equal value is not worth a note, and a missing variant is")
	assert.NotContains(t, findings[0].Message, "same")
	data, err := os.ReadFile(filepath.Join(harmony, "entry/src/main/resources/base/element/color.json"))
	require.NoError(t, err)
	assert.JSONEq(t, `{"color": [{"name": "paper", "value": "#FFFFFFFF"}]}`, string(data))
}
