//go:build agents

package main

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/files"
	"mig/internal/rig/model"
)

func eachAgentHost(t *testing.T, test func(*testing.T, model.Host)) {
	for _, host := range []model.Host{model.Claude, model.Codex} {
		t.Run(string(host), func(t *testing.T) { test(t, host) })
	}
}

// Without this control, a denial in another test might be the client's own.
func TestAgentsFollowTheScriptWithoutHooks(t *testing.T) {
	eachAgentHost(t, func(t *testing.T, host model.Host) {
		dir := t.TempDir()
		server := model.Serve(t, model.Script(model.Write("mig.json", "{}\n"), model.Shell("cat mig.json; expr 40000 + 2")))
		client := model.NewClient(t, host, server)
		require.Zero(t, client.Run(t, dir, "", "git", "init").Exit)
		client.Trust(t, dir)
		client.Work(t, dir, "go")

		written, err := files.ReadText(filepath.Join(dir, "mig.json"))
		require.NoError(t, err, server.Heard())
		assert.Equal(t, "{}\n", string(written))
		assert.Contains(t, server.Heard(), "40002")
		require.Len(t, server.Requests(), 3)
		assert.Equal(t, 2, server.Requests()[2].Turn)
	})
}
