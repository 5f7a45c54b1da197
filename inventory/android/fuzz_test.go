package android

import (
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/require"

	"mig/inventory/gradle"
)

// scanCode runs every stage on files that are only in memory, and checks what holds for any app.
func scanCode(t *testing.T, code map[string]string) {
	t.Helper()
	module := &gradle.Module{Name: ":app"}
	s := newScan(&gradle.Project{Modules: []*gradle.Module{module}})
	s.readResources()
	var parsed []*file
	for name, text := range code {
		parsed = append(parsed, newFile(name, []byte(text), module))
	}
	app, err := s.analyse(t.Context(), parsed)
	require.NoError(t, err)
	ids := map[string]bool{}
	for _, u := range app.Units() {
		require.False(t, ids[u.ID], u.ID)
		require.True(t, filepath.IsLocal(u.ID) && !strings.ContainsAny(u.ID, `/\.: `), u.ID)
		ids[u.ID] = true
	}
	for _, e := range app.Edges {
		require.True(t, ids[e.From] && ids[e.To], e)
	}
	for _, u := range app.Units() {
		for _, used := range u.Uses {
			require.True(t, ids[used], used)
		}
	}
}

func fixtureCode(t testing.TB, name string) (found []txtar.File) {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	require.NoError(t, err)
	for _, f := range archive.Files {
		if hasSuffix(f.Name, ".kt", ".java") {
			found = append(found, f)
		}
	}
	return found
}

// mangle cuts out or repeats a stretch of text, as an editor's slip does.
func mangle(random *rand.Rand, text string) string {
	from := random.IntN(len(text) + 1)
	to := min(len(text), from+random.IntN(1<<random.IntN(9)))
	if at := random.IntN(len(text) + 1); random.IntN(2) == 0 {
		return text[:at] + text[from:to] + text[at:]
	}
	return text[:from] + text[to:]
}

func TestMangledCodeStillGivesASoundApp(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range fixtures() {
		fixture := fixtureCode(t, name)
		for range 300 {
			code := map[string]string{}
			for _, f := range fixture {
				code[f.Name] = mangle(random, string(f.Data))
			}
			scanCode(t, code)
		}
	}
}

func FuzzScan(f *testing.F) {
	for _, name := range fixtures() {
		var all strings.Builder
		for _, file := range fixtureCode(f, name) {
			all.Write(file.Data)
		}
		f.Add(all.String())
	}
	f.Add("class A : B() { val a = b; val b = a }\nclass B : A()\ntypealias C = C\nconst val S = \"$S$S\" + S")
	f.Fuzz(func(t *testing.T, text string) {
		scanCode(t, map[string]string{"A.kt": text})
		scanCode(t, map[string]string{"A.java": text})
	})
}
