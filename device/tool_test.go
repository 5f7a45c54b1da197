package device

import (
	"context"
	"errors"
	"math/rand"
	"reflect"
	"strings"
	"testing"
	"testing/quick"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/diag"
	"mig/internal/proc"
	"mig/internal/testenv"
)

// awkward is text made of what a shell or a dump treats specially.
type awkward string

func (awkward) Generate(r *rand.Rand, _ int) reflect.Value {
	pieces := []string{"'", `"`, `\`, " ", "\t", "\n", ";", "&", "|", "$HOME", "$(echo x)", "`echo x`", "*", "?", "~", "#", "!", "<", ">", "(", ")", "{a,b}", "[", "%s", "%", "=", "-n", "a", "登录", "😀"}
	var text strings.Builder
	for range r.Intn(8) {
		text.WriteString(pieces[r.Intn(len(pieces))])
	}
	return reflect.ValueOf(awkward(text.String()))
}

func seeded(count int) *quick.Config {
	return &quick.Config{MaxCount: count, Rand: rand.New(rand.NewSource(1))}
}

func TestARealShellReceivesEachWordAsItIs(t *testing.T) {
	sh, dir := testenv.Program(t, "sh"), t.TempDir()
	require.NoError(t, quick.Check(func(texts [20]awkward) bool {
		var commands []Words
		want := ""
		for _, text := range texts {
			commands, want = append(commands, Words{"printf", "<%s>", string(text), "end"}), want+"<"+string(text)+"><end>"
		}
		output, err := proc.System{}.Run(t.Context(), proc.Command{Path: sh, Args: []string{"-c", Line(commands...)}, Dir: dir})
		return assert.NoError(t, err) && assert.Equal(t, want, output.Text())
	}, seeded(50)))
}

type answer proc.Output

func (a answer) Run(context.Context, proc.Command) (proc.Output, error) { return proc.Output(a), nil }

func TestShellTellsAWholeAnswerFromALostConnection(t *testing.T) {
	shell := func(stdout string) (string, error) {
		link := []Symptom{{Words: "E1|E2", Cause: "not trusted", Fix: "trust it"}}
		return Tool{Runner: answer{Stdout: []byte(stdout)}, Link: link}.Shell(t.Context(), "tap", Words{"x"})
	}
	text, err := shell("the screen says E2\r\nmig-end\r\n")
	require.NoError(t, err)
	assert.Equal(t, "the screen says E2\n", text)

	for _, cut := range []string{"", "half of it", "No Error\n"} {
		_, err = shell(cut)
		require.ErrorIs(t, err, ErrGone)
		assert.Equal(t, diag.ExitEnvironment, diag.ExitOf(err))
	}
	_, err = shell("[Fail]E2")
	require.ErrorContains(t, err, "not trusted (it printed: [Fail]E2); trust it")
	assert.NotErrorIs(t, err, ErrGone)
}

func TestOnlyWhatIsTransientIsRetried(t *testing.T) {
	failure := errors.New("failed")
	for _, c := range []struct {
		err      error
		harmless bool
		calls    int
	}{
		{nil, true, 1},
		{failure, true, 1},
		{proc.ErrTimeout, true, 1},
		{Transient(failure), false, attempts},
		{marked{failure, ErrGone}, true, attempts},
		{marked{failure, ErrGone}, false, 1},
	} {
		calls := 0
		_, err := retry(t.Context(), 1, c.harmless, func(context.Context) (int, error) { calls++; return 0, c.err })
		assert.Equal(t, c.err, err)
		assert.Equal(t, c.calls, calls, c.err)
	}
}
