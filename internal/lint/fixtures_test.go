package lint

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mig/internal/diag"
	"mig/inventory/syntax"
)

// expectations reads the fixtures' comments as "file:line rule". `// want RULE` is
// a line that fires, and `// ok RULE` a near miss that must not.
func expectations(t testing.TB, marker string) (marks []string) {
	comment := regexp.MustCompile(`// ` + marker + ` ([a-z0-9 -]+)$`)
	for name, text := range fixtures(t) {
		for i, line := range strings.Split(text, "\n") {
			if rules := comment.FindStringSubmatch(line); rules != nil {
				for rule := range strings.FieldsSeq(rules[1]) {
					marks = append(marks, fmt.Sprintf("%s:%d %s", name, i+1, rule))
				}
			}
		}
	}
	slices.Sort(marks)
	return marks
}

func fixtures(t testing.TB) map[string]string {
	texts, dir := map[string]string{}, os.DirFS("testdata")
	require.NoError(t, fs.WalkDir(dir, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(dir, name)
		texts[name] = string(text)
		return err
	}))
	return texts
}

func lintFolder(t *testing.T, dir string, settings Settings) []diag.Finding {
	root, err := filepath.Abs(dir)
	require.NoError(t, err)
	_, findings, err := Run(t.Context(), root, []string{root}, settings)
	require.NoError(t, err)
	return findings
}

func marksOf(findings []diag.Finding) (marks []string) {
	for _, f := range findings {
		marks = append(marks, fmt.Sprintf("%s:%d %s", f.File, f.Line, f.Rule))
	}
	slices.Sort(marks)
	return slices.Compact(marks)
}

func TestFixturesFireOnTheirOwnLinesOnly(t *testing.T) {
	findings := lintFolder(t, "testdata", Settings{})
	assert.Equal(t, expectations(t, "want"), marksOf(findings))
	for _, f := range findings {
		assert.NotEmpty(t, f.Fix, f.String())
	}
}

func TestEveryRuleHasAFiringAndAQuietFixture(t *testing.T) {
	var names []string
	for _, r := range allRules() {
		names = append(names, r.name)
	}
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	for _, marker := range []string{"want", "ok"} {
		var marked []string
		for _, mark := range expectations(t, marker) {
			marked = append(marked, strings.Fields(mark)[1])
		}
		slices.Sort(marked)
		assert.Equal(t, names, slices.Compact(marked), marker)
	}
}

func TestFilesAsEditorsSaveThemGiveTheSameFindings(t *testing.T) {
	want := lintFolder(t, "testdata", Settings{})
	saved := map[string]string{}
	for name, text := range fixtures(t) {
		saved[name] = "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")
	}
	assert.Equal(t, want, lintFolder(t, writeTree(t, saved), Settings{}))
}

// checkDamaged runs every rule with no recovery, so that a panic fails the test.
func checkDamaged(t require.TestingT, at place, text string) {
	for _, language := range []struct {
		parse func([]byte) (*syntax.Tree, error)
		rules dispatch
	}{{syntax.ParseArkTS, arkTSDispatch()}, {syntax.ParseKotlin, kotlinDispatch()}} {
		tree, err := language.parse([]byte(text))
		if err != nil {
			continue
		}
		p := pass{tree: tree, place: at}
		if len(tree.Errors) > 0 {
			p.reportSyntax()
		}
		p.walk(language.rules)
		for _, f := range p.findings {
			require.LessOrEqual(t, f.Line, 1+strings.Count(text, "\n"))
			require.NotContains(t, f.Message, "\n")
		}
	}
}

func placeInProject(t testing.TB) place {
	file, err := filepath.Abs("testdata/project/entry/src/main/ets/pages/Index.ets")
	require.NoError(t, err)
	return (&projects{ctx: t.Context()}).placeOf(file)
}

func codeFixtures(t testing.TB) (texts []string) {
	for name, text := range fixtures(t) {
		if strings.HasSuffix(name, ".ets") || strings.HasSuffix(name, ".kt") {
			texts = append(texts, text)
		}
	}
	slices.Sort(texts)
	return texts
}

func TestHalfWrittenCodeNeverCrashesARule(t *testing.T) {
	at, texts := placeInProject(t), codeFixtures(t)
	cut := rapid.Custom(func(t *rapid.T) string {
		text := rapid.SampledFrom(texts).Draw(t, "fixture")
		from := rapid.IntRange(0, len(text)).Draw(t, "from")
		return text[:from] + text[min(len(text), from+rapid.IntRange(1, 30).Draw(t, "length")):]
	})
	for seed := range 60 {
		checkDamaged(t, at, cut.Example(seed))
	}
}

func FuzzRules(f *testing.F) {
	at := placeInProject(f)
	for _, text := range codeFixtures(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { checkDamaged(t, at, text) })
}
