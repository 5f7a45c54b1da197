package main

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/proc"
	"mig/internal/rig"
	"mig/internal/testenv"
)

func TestMain(m *testing.M) {
	rig.Main()
	m.Run()
}

func TestDemo(t *testing.T) {
	bin := t.TempDir()
	built, err := proc.System{}.Run(t.Context(), proc.Command{Path: "go", Args: []string{"build", "-o", bin, "./cmd/mig"}, Dir: testenv.Root(), Timeout: 8 * time.Minute})
	require.NoError(t, err)
	require.Zero(t, built.Exit, built.Text())

	var out strings.Builder
	err = play(t.Context(), filepath.Join(bin, "mig"), t.TempDir(), &out)
	require.NoError(t, err, out.String())
	assert.Contains(t, out.String(), "SIMULATED")
	assert.Contains(t, out.String(), "fill #1565C0, expected #C62828")
}
