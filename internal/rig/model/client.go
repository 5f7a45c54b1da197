package model

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"mig/internal/proc"
	"mig/internal/testenv"
)

// A Host is an agent client, by the name of its program.
type Host string

// The clients that npm serves.
const (
	Claude Host = "claude"
	Codex  Host = "codex"
)

// A Client is a real client with a home of its own and a made-up key.
type Client struct {
	Host       Host
	Path, Home string
	// Env is the whole environment of whatever starts the client. Its PATH has both
	// clients first, then the test's own PATH, on which testscript.Main puts mig.
	Env []string
}

// install returns the folder of the clients' programs. They are installed for the
// test alone, unless MIG_TEST_AGENTS_DIR names a folder to keep them in.
func install(t testing.TB) string {
	dir := os.Getenv("MIG_TEST_AGENTS_DIR")
	if dir == "" {
		dir = t.TempDir()
	}
	bin := filepath.Join(dir, "node_modules", ".bin")
	if _, ok := proc.Find(filepath.Join(bin, string(Codex))); !ok {
		output, err := proc.System{}.Run(t.Context(), proc.Command{
			Path: testenv.Program(t, "npm"), Timeout: 10 * time.Minute,
			Args: []string{"install", "--prefix", dir, "--no-audit", "--no-fund", "@anthropic-ai/claude-code", "@openai/codex"},
		})
		require.NoError(t, err)
		require.Zero(t, output.Exit, output.Text())
	}
	return bin
}

// NewClient sets a client up to use the server.
func NewClient(t testing.TB, host Host, server *Server) *Client {
	bin := install(t)
	c := &Client{Host: host, Path: filepath.Join(bin, string(host)), Home: emptyHome(t)}
	// Without this, PATH would lead on to a client that the machine's owner uses.
	require.FileExists(t, c.Path)
	c.Env = []string{
		"HOME=" + c.Home, "PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH"),
		"ANTHROPIC_BASE_URL=" + server.URL, "ANTHROPIC_API_KEY=made-up", "SCRIPTED_KEY=made-up",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1", "CLAUDE_CODE_MAX_RETRIES=0",
	}
	c.configureCodex(t, `model = "gpt-5.5"
model_provider = "scripted"
approval_policy = "never"
check_for_update_on_startup = false
[analytics]
enabled = false
[features]
plugins = false
[model_providers.scripted]
name = "scripted"
base_url = "%s/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
`, server.URL)
	return c
}

// emptyHome is in the cache folder, since Codex will not set up its sandbox from a temporary one.
func emptyHome(t testing.TB) string {
	cache, err := os.UserCacheDir()
	require.NoError(t, err)
	home := filepath.Join(cache, "mig-test-home-"+rand.Text())
	require.NoError(t, os.MkdirAll(home, 0o700))
	t.Cleanup(func() { os.RemoveAll(home) })
	return home
}

func (c *Client) configureCodex(t testing.TB, format string, args ...any) {
	path := filepath.Join(c.Home, ".codex", "config.toml")
	before, _ := os.ReadFile(path)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, fmt.Appendf(before, format, args...), 0o600))
}

// Run runs a program, such as c.Path or mig, in the client's environment.
func (c *Client) Run(t testing.TB, dir, stdin, program string, args ...string) proc.Output {
	var stdout, stderr bytes.Buffer
	cmd := c.command(t, dir, program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	err := cmd.Run()
	require.NotNil(t, cmd.ProcessState, "%v", err)
	return proc.Output{Stdout: stdout.Bytes(), Stderr: stderr.Bytes(), Exit: cmd.ProcessState.ExitCode()}
}

func (c *Client) command(t testing.TB, dir, program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = dir, c.Env, 2*time.Second
	return cmd
}

// Work runs the client headless on a prompt, free to edit, run commands and call
// mig's MCP tools, and requires that it ends well. Codex needs dir to be in a git repository.
func (c *Client) Work(t testing.TB, dir, prompt string) proc.Output {
	args := []string{"-p", "--output-format", "json", "--permission-mode", "acceptEdits", "--allowedTools", "Bash,mcp__mig"}
	if c.Host == Codex {
		args = []string{"exec", "--json", "-s", "workspace-write", "-"}
	}
	output := c.Run(t, dir, prompt, c.Path, args...)
	require.Zero(t, output.Exit, output.Text())
	return output
}
