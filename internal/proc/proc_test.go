//go:build unix

package proc

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/diag"
)

func TestExitStatusIsNoError(t *testing.T) {
	command := Shell(`cat; echo "$WORD" >&2; exit 7`)
	command.Stdin, command.Env = []byte("in"), []string{"WORD=env"}
	output, err := System{}.Run(t.Context(), command)
	require.NoError(t, err)
	assert.Equal(t, Output{Stdout: []byte("in"), Stderr: []byte("env\n"), Exit: 7}, output)
}

func TestTimeoutEndsGrandchildren(t *testing.T) {
	command := Shell(`(sleep 0.4; touch survived) & sleep 30`)
	command.Dir, command.Timeout = t.TempDir(), 50*time.Millisecond
	_, err := System{}.Run(t.Context(), command)
	require.ErrorIs(t, err, ErrTimeout)
	assert.Equal(t, diag.ExitEnvironment, diag.ExitOf(err))
	time.Sleep(600 * time.Millisecond)
	assert.NoFileExists(t, command.Dir+"/survived")
}

func TestMissingProgramIsTheEnvironment(t *testing.T) {
	_, err := System{}.Run(t.Context(), Command{Path: "no-such-program"})
	assert.Equal(t, diag.ExitEnvironment, diag.ExitOf(err))
}
