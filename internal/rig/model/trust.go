package model

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

// Trust stores what Codex stores when a person trusts a project. Its hooks stay
// off until ApproveHooks. Claude Code needs neither when it runs headless.
func (c *Client) Trust(t testing.TB, dir string) {
	c.configureCodex(t, "[projects.%s]\ntrust_level = \"trusted\"\n", quote(dir))
}

// ApproveHooks stores what Codex stores when a person approves the hooks of a trusted project.
func (c *Client) ApproveHooks(t testing.TB, dir string) {
	if c.Host != Codex {
		return
	}
	cmd := c.command(t, dir, c.Path, "app-server")
	requests, err := cmd.StdinPipe()
	require.NoError(t, err)
	replies, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	defer func() {
		requests.Close()
		_ = cmd.Wait()
	}()
	fmt.Fprintf(requests, `{"id":1,"method":"initialize","params":{"clientInfo":{"name":"test","version":"1"}}}
{"method":"initialized"}
{"id":2,"method":"hooks/list","params":{"cwds":[%s]}}
`, quote(dir))

	var reply struct {
		ID     int
		Result struct {
			Data []struct {
				Hooks []struct{ Key, CurrentHash string }
			}
		}
	}
	for decoder := json.NewDecoder(replies); reply.ID != 2; {
		require.NoError(t, decoder.Decode(&reply))
	}
	require.Len(t, reply.Result.Data, 1)
	require.NotEmpty(t, reply.Result.Data[0].Hooks, "Codex found no hooks in %s", dir)
	for _, hook := range reply.Result.Data[0].Hooks {
		c.configureCodex(t, "[hooks.state.%s]\ntrusted_hash = %q\n", quote(hook.Key), hook.CurrentHash)
	}
}
