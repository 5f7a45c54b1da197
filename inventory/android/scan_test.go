package android

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/testenv"
	"mig/inventory"
)

// A project is a fixture on disk.
type project struct {
	*testing.T
	root string
}

func unpack(t *testing.T, name string) project {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	require.NoError(t, err)
	p := project{t, filepath.Join(t.TempDir(), "我的 应用")}
	for _, f := range archive.Files {
		p.write(f.Name, string(f.Data))
	}
	return p
}

func (p project) write(name, text string) {
	p.Helper()
	require.NoError(p, os.MkdirAll(filepath.Dir(filepath.Join(p.root, name)), 0o755))
	require.NoError(p, os.WriteFile(filepath.Join(p.root, name), []byte(text), 0o644))
}

func (p project) read(name string) string {
	p.Helper()
	text, err := os.ReadFile(filepath.Join(p.root, name))
	require.NoError(p, err)
	return string(text)
}

func (p project) replace(name, old, with string) {
	p.Helper()
	require.Contains(p, p.read(name), old)
	p.write(name, strings.Replace(p.read(name), old, with, 1))
}

func (p project) scan(cache string) (*inventory.App, []diag.Finding) {
	p.Helper()
	app, findings, err := Scan(p.Context(), p.root, Options{Cache: cache})
	require.NoError(p, err)
	return app, findings
}

// outline lists each unit, with its edges and all its facts.
func outline(app *inventory.App) string {
	var out strings.Builder
	line := func(indent string, words ...string) {
		fmt.Fprintln(&out, indent+strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " "))
	}
	for _, u := range app.Units() {
		line("", u.ID, string(u.Kind), u.Symbol, map[bool]string{true: "entry " + u.Class}[u.Entry], strings.Join(u.Aliases, ","))
		for _, used := range u.Uses {
			line("  ", "uses", used)
		}
		for _, e := range app.Edges {
			if e.From == u.ID {
				line("  ", string(e.Kind), e.To, e.TapID, e.TapText)
			}
		}
		for _, f := range u.Facts {
			words := []string{f.Key(), filepath.Base(f.Value)}
			if f.Value == "" || f.Kind != inventory.Layout && f.Kind != inventory.Image {
				words[1] = f.Value
			}
			for _, a := range f.Style {
				words = append(words, a.Name+"="+a.Value)
			}
			if f.Kind != inventory.Navigation {
				line("  ", words...)
			}
		}
	}
	return out.String()
}

func TestIdioms(t *testing.T) {
	for _, name := range fixtures() {
		t.Run(name, func(t *testing.T) {
			p := unpack(t, name)
			app, findings := p.scan("")
			assert.Empty(t, findings)
			assert.Equal(t, p.read("want"), outline(app))
			for _, u := range app.Units() {
				for _, f := range u.Facts {
					assert.FileExists(t, filepath.Join(p.root, f.File), f.Key())
					assert.Positive(t, f.Line, f.Key())
				}
			}
		})
	}
}

func TestSample(t *testing.T) {
	app, findings := project{t, filepath.Join(testenv.Root(), "testdata", "sample", "android")}.scan("")
	assert.Empty(t, findings)
	for _, want := range []string{"opens terms tv_terms Terms of use", "uses clear-cache", "clear-cache logic CacheManager.clear", "endpoint:/notes GET", "title-bar view"} {
		assert.Contains(t, outline(app), want)
	}
}

// everything includes what JSON leaves out.
func everything(t *testing.T, app *inventory.App) string {
	t.Helper()
	text, err := json.Marshal(app)
	require.NoError(t, err)
	return fmt.Sprint(string(text), app.Sources, app.Shared, digests(app))
}

func TestWarmAndColdAgree(t *testing.T) {
	p, cache := unpack(t, "views"), t.TempDir()
	agree := func() string {
		cold, _ := p.scan("")
		for range 2 {
			warm, _ := p.scan(cache)
			require.Equal(t, everything(t, cold), everything(t, warm))
		}
		return everything(t, cold)
	}
	before := agree()

	const values = "app/src/main/res/values/values.xml"
	info, err := os.Stat(filepath.Join(p.root, values))
	require.NoError(t, err)
	p.replace(values, "More", "Less")
	require.NoError(t, os.Chtimes(filepath.Join(p.root, values), info.ModTime(), info.ModTime()))
	assert.NotEqual(t, before, agree())

	p.write("app/src/debug/java/demo/Extra.kt", "package demo\nclass ExtraFragment : Fragment()")
	assert.Contains(t, agree(), "ExtraFragment")
	require.NoError(t, os.RemoveAll(filepath.Join(p.root, "app/src/debug")))
	assert.NotContains(t, agree(), "ExtraFragment")
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	p := unpack(t, "views")
	clean, _ := p.scan("")
	require.NoError(t, filepath.WalkDir(p.root, func(path string, entry os.DirEntry, err error) error {
		if name, _ := filepath.Rel(p.root, path); err == nil && !entry.IsDir() {
			p.write(name, "\ufeff"+strings.ReplaceAll(p.read(name), "\n", "\r\n"))
		}
		return err
	}))
	saved, findings := p.scan("")
	assert.Empty(t, findings)
	assert.Equal(t, everything(t, clean), everything(t, saved))
}

func TestABadFileCostsOneFinding(t *testing.T) {
	const code = "app/src/main/java/demo/"
	for name, text := range map[string]string{
		code + "Half.kt":                       "package demo\nclass Half {\n fun f() { g(\"x, \n",
		code + "Half.java":                     "package demo; class Half { /* void f() {",
		code + "Binary.kt":                     "\x00\x01\x02",
		code + "Huge.kt":                       strings.Repeat(" ", files.MaxText+1),
		code + "Deep.kt":                       "val a = " + strings.Repeat("(", 100_000),
		"app/src/main/res/layout/row.xml":      "<TextView",
		"app/src/main/res/values-zh/extra.xml": `<resources><string name="a">`,
		"app/src/main/AndroidManifest.xml":     "<manifest><application>",
	} {
		t.Run(filepath.Base(name), func(t *testing.T) {
			p := unpack(t, "views")
			clean, _ := p.scan("")
			p.write(name, text)
			app, findings := p.scan("")
			require.Len(t, findings, 1)
			assert.Equal(t, name, findings[0].File)
			assert.Len(t, app.Pages, len(clean.Pages))

			before := digests(app)
			p.write(name, text+" ")
			app, _ = p.scan("")
			assert.NotEqual(t, before["feed"], digests(app)["feed"], "what could not be read may matter to the page")
		})
	}
}

func TestANewPageRenamesNoOther(t *testing.T) {
	p := unpack(t, "views")
	before, _ := p.scan("")
	p.write("app/src/main/java/demo/aaa/New.kt", "package demo.aaa\nclass AaaFragment : Fragment()\nclass MainFragment : Fragment()\nclass NulFragment : Fragment()")
	after, _ := p.scan("")
	ids := map[string]string{}
	for _, u := range after.Units() {
		ids[u.Symbol] = u.ID
	}
	for _, u := range before.Units() {
		assert.Equal(t, u.ID, ids[u.Symbol])
	}
	assert.Equal(t, "main-fragment", ids["MainFragment"])
	assert.Equal(t, "nul-fragment", ids["NulFragment"], "Windows reserves nul")
}

func TestWhatPairingNeeds(t *testing.T) {
	app, _ := unpack(t, "views").scan("")
	assert.Equal(t, []string{"More", "更多"}, app.Sources["string:more"].Literals)
	assert.Equal(t, "The latest posts.", app.Pages[1].Doc)
}

func fixtures() []string { return []string{"views", "compose", "shell"} }
