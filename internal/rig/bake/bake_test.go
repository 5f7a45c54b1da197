package bake

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/rig/app"
	"mig/internal/testenv"
)

func TestExpressions(t *testing.T) {
	vars := app.Vars{"user": "ada", "failed": "false", "status": "READY"}
	for source, want := range map[string]string{
		"this.user === '' || this.user.length < 6": "true",
		"!(failed) && status != Status.READY":      "false",
		"this.failed ? 'no' : 'hello ' + user":     "hello ada",
		"user.length >= 3":                         "true",
	} {
		ts, problem := lex(source)
		require.Nil(t, problem)
		assert.Equal(t, want, newProject("").newScope("", 0, nil).expr(ts).Eval(vars), source)
	}
}

// Whatever an agent writes into a source, the stand-in build must not panic.
func FuzzBake(f *testing.F) {
	sample := filepath.Join(testenv.Root(), "testdata", "sample")
	for _, pattern := range []string{"harmony/entry/src/main/ets/*/*.ets", "android/app/src/main/java/*/*/*/ui/*.kt"} {
		paths, _ := filepath.Glob(filepath.Join(sample, pattern))
		require.NotEmpty(f, paths)
		for _, path := range paths {
			source, err := os.ReadFile(path)
			require.NoError(f, err)
			f.Add(string(source))
		}
	}
	f.Add("struct A { build() { A() } }")
	f.Fuzz(func(t *testing.T, text string) {
		source, problem := lex(text)
		if problem != nil {
			assert.Positive(t, problem.Line)
			return
		}
		p := newProject(t.TempDir())
		s := p.newScope("", 0, source.block())
		structs := map[string]*scope{source.after("struct").text(): s}
		arkUI{s, structs, &app.Page{}}.instance(nil)
		assert.NotNil(t, views{s, &androidProject{p, "", structs}, &app.Page{}}.content())
	})
}
