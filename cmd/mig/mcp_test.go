package main

import (
	"bytes"
	"context"
	"encoding/json"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/device/screen"
	"mig/internal/files"
	"mig/internal/mcp"
	"mig/internal/migrate"
	"mig/internal/rig"
	"mig/internal/rig/author"
	"mig/internal/rig/phone"
)

type mcpClient struct {
	*sdk.ClientSession
	t     *testing.T
	mu    sync.Mutex
	steps []float64
}

func mcpConnect(t *testing.T, transport sdk.Transport) *mcpClient {
	c := &mcpClient{t: t}
	var err error
	c.ClientSession, err = sdk.NewClient(&sdk.Implementation{Name: "test"}, &sdk.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, note *sdk.ProgressNotificationClientRequest) {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.steps = append(c.steps, note.Params.Progress)
		},
	}).Connect(t.Context(), transport, nil)
	require.NoError(t, err)
	t.Cleanup(func() { c.Close() })
	return c
}

// call returns a tool's first text, and the size of each picture.
func (c *mcpClient) call(name, arguments string) (text string, failed bool, heights []int) {
	params := &sdk.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)}
	if name == "baseline" {
		params.SetProgressToken(name)
	}
	result, err := c.CallTool(c.t.Context(), params)
	require.NoError(c.t, err)
	for _, content := range result.Content {
		if picture, ok := content.(*sdk.ImageContent); ok {
			config, err := png.DecodeConfig(bytes.NewReader(picture.Data))
			require.NoError(c.t, err)
			heights = append(heights, config.Height)
		}
	}
	return result.Content[0].(*sdk.TextContent).Text, result.IsError, heights
}

func (c *mcpClient) expect(name, arguments, want string) (heights []int) {
	text, failed, heights := c.call(name, arguments)
	require.False(c.t, failed, text)
	require.Contains(c.t, text, want)
	return heights
}

func (c *mcpClient) refuse(name, arguments, want string) {
	text, failed, _ := c.call(name, arguments)
	assert.True(c.t, failed, text)
	assert.Contains(c.t, text, want)
}

func TestMCPOffersEveryVerbButAPersons(t *testing.T) {
	server := exec.CommandContext(t.Context(), "mig", "-C", t.TempDir(), "mcp")
	c := mcpConnect(t, &sdk.CommandTransport{Command: server})
	listed, err := c.ListTools(t.Context(), nil)
	require.NoError(t, err)
	var tools, wanted []string
	for _, tool := range listed.Tools {
		tools = append(tools, tool.Name)
	}
	var walk func(*cobra.Command)
	walk = func(cmd *cobra.Command) {
		name := strings.ReplaceAll(strings.TrimPrefix(cmd.CommandPath(), "mig "), " ", "_")
		switch {
		case slices.Contains([]string{"init", "hook", "loop", "mcp", "schema", "difference_accept"}, name):
		case !cmd.HasSubCommands() || name == "baseline" || name == "verify":
			wanted = append(wanted, name)
		default:
			for _, member := range cmd.Commands() {
				walk(member)
			}
		}
	}
	walk(rootCommand(&door{}))
	assert.ElementsMatch(t, wanted, tools)
	c.refuse("status", `{}`, "run mig init")
	c.expect("lint", `{}`, `"schema":1`)
}

func TestMCPTakesAPageToPassed(t *testing.T) {
	top, phones := t.TempDir(), rig.Start(t)
	root := filepath.Join(top, "harmony")
	require.NoError(t, rig.Sample(top))
	require.NoError(t, files.Write(filepath.Join(root, "mig.json"), []byte(author.QuickConfig)))
	phones.Add(phone.Spec{Platform: screen.Android})
	phones.Add(phone.Spec{Platform: screen.Harmony})
	require.NoError(t, phones.Link(rig.Tools()...))
	t.Setenv("PATH", phones.Bin()+string(os.PathListSeparator)+os.Getenv("PATH"))
	near, far := sdk.NewInMemoryTransports()
	_, err := mcp.NewServer(migrate.Env{Dir: filepath.Join(root, "entry"), Runner: phones}, "test").Connect(t.Context(), far, nil)
	require.NoError(t, err)
	c := mcpConnect(t, near)

	const login = `{"kind": "page", "unit": "login"}`
	c.expect("next", `{"unit": "login"}`, `"status":"todo"`)
	c.expect("verify", login, `"ok":false`)
	require.NoError(t, author.Complete(t.Context(), root, "login"))
	c.expect("baseline", login, `"ok":true`)
	assert.Eventually(t, func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		return len(c.steps) > 0
	}, 5*time.Second, 10*time.Millisecond)
	assert.NotEmpty(t, c.expect("verify", login, `"status":"reviewing"`))

	answer, err := author.Answer(t.Context(), root, "login")
	require.NoError(t, err)
	review := `{"unit": "login", "answer": ` + string(files.EncodeJSON(answer))
	c.refuse("review", review+`, "by": "person"}`, `additional properties ["by"]`)
	c.refuse("review", review+`, "By": "evaluator"}`, `additional properties ["By"]`)
	c.expect("review", review+`}`, `"status":"passed"`)
	assert.Contains(t, readPage(t, filepath.Join(root, "docs/migration/evidence/login/review.json")), `"reviewer": "implementer"`)

	assert.Len(t, c.expect("capture", `{"platform": "android"}`, ".mig/captures/android/"), 1)
	assert.Len(t, c.expect("capture", `{"platform": "harmony", "name": "登录"}`, ".mig/captures/登录/"), 1)
	assert.Len(t, c.expect("diff", `{"baseline": ".mig/captures/android", "actual": ".mig/captures/登录"}`, `"picture":".mig/diffs/`), 1)
	c.expect("scaffold", `{"dry_run": true}`, `"dry_run":true`)

	// The hooks do not see a tool's writes, so no tool is told where to write.
	c.refuse("capture", `{"platform": "android", "name": "../../entry"}`, "only letters")
	c.refuse("capture", `{"platform": "../../entry"}`, "android")
	c.refuse("diff", `{"baseline": "a.png", "actual": "b.png", "out": "c.png"}`, `["out"]`)
	c.refuse("convert", `{"harmony": "../android"}`, `["harmony"]`)
	c.refuse("scaffold", `{"harmony": "../android"}`, `["harmony"]`)
	c.refuse("verify", `{"kind": "all", "JUnit": "mig.json"}`, `["JUnit"]`)
	c.refuse("baseline", `{"kind": "import", "unit": "login"}`, "import")
}
