//go:build agents

package main

import (
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/files"
	"mig/internal/rig"
	"mig/internal/rig/author"
	"mig/internal/rig/model"
	"mig/internal/setup"
	"mig/internal/testenv"
)

func TestAgentsPluginIsValid(t *testing.T) {
	client := model.NewClient(t, model.Claude, model.Serve(t, model.Script()))
	validate := func(dir string) (int, string) {
		output := client.Run(t, t.TempDir(), "", client.Path, "plugin", "validate", "--strict", dir)
		return output.Exit, output.Text()
	}
	plugin := filepath.Join(testenv.Root(), setup.PluginDir)
	for _, dir := range []string{testenv.Root(), plugin} {
		exit, text := validate(dir)
		assert.Zero(t, exit, text)
	}

	broken := t.TempDir()
	require.NoError(t, os.CopyFS(broken, os.DirFS(plugin)))
	require.NoError(t, rig.Replace(filepath.Join(broken, "hooks/hooks.json"), `"Stop"`, `"Stpo"`))
	exit, text := validate(broken)
	assert.NotZero(t, exit, text)
}

func TestAgentsPluginAloneGuardsAndServes(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, files.Write(filepath.Join(dir, "mig.json"), []byte(`{"version": 1}`)))
	server := model.Serve(t, model.Script(model.Write(".env", "KEY=1"), model.Tool("mcp__plugin_mig_mig__check", "{}")))
	client := model.NewClient(t, model.Claude, server)
	p := hookedProject{client, server, dir}
	p.must(t, client.Path, "plugin", "marketplace", "add", testenv.Root())
	p.must(t, client.Path, "plugin", "install", "mig@mig")
	output := client.Run(t, dir, "go", client.Path, "-p", "--permission-mode", "acceptEdits", "--allowedTools", "mcp__plugin_mig_mig")
	require.Zero(t, output.Exit, output.Text())
	assert.NoFileExists(t, filepath.Join(dir, ".env"))
	for _, heard := range []string{`guard "secrets"`, `"checked":[`, "mig:mig-migrate-page"} {
		assert.Contains(t, server.Heard(), heard)
	}
}

func TestAgentsLoadWhatInitWrote(t *testing.T) {
	eachAgentHost(t, func(t *testing.T, host model.Host) {
		delegate := model.Tool("Agent", `{"subagent_type":"mig-reviewer","description":"review","prompt":"review","run_in_background":false}`)
		if host == model.Codex {
			delegate = model.Tool("multi_agent_v1.spawn_agent", `{"agent_type":"mig-reviewer","message":"review"}`)
		}
		parent := model.Script(model.MCP("contract", `{"unit":"home"}`), delegate,
			model.Shell("for i in $(seq 40); do test -f docs/migration/evidence/login/review.json || sleep 0.2; done"))
		var reviewer func(model.Request) model.Action
		p := newHookedProject(t, host, func(request model.Request) model.Action {
			if strings.Contains(request.Text, "PARENT-PROMPT") {
				return parent(request)
			}
			assert.Contains(t, string(request.Body), "You did not write this work")
			return reviewer(request)
		})
		require.NoError(t, author.Complete(t.Context(), p.dir, "login"))
		answer, err := author.Answer(t.Context(), p.dir, "login")
		require.NoError(t, err)
		reviewer = model.Script(model.Shell("mig review login --by evaluator --answer - <<'ANSWER'\n" + string(files.EncodeJSON(answer)) + "ANSWER"))
		p.Work(t, p.dir, "PARENT-PROMPT")
		for _, heard := range []string{"Android is the truth", "mig-migrate-page"} {
			assert.Contains(t, p.Heard(), heard)
		}
		assert.Contains(t, readPage(t, filepath.Join(p.dir, "docs/migration/evidence/login/review.json")), `"reviewer": "evaluator"`)
		assert.FileExists(t, filepath.Join(p.dir, "docs/migration/pages/home.md"), "a tool that writes needs no prompt")
	})
}

func TestAgentsSeePictures(t *testing.T) {
	eachAgentHost(t, func(t *testing.T, host model.Host) {
		p := newHookedProject(t, host, model.Script(model.MCP("diff", `{"baseline":"a.png","actual":"a.png","exact":true}`)))
		require.NoError(t, imaging.Save(imaging.New(360, 720, color.White), filepath.Join(p.dir, "a.png")))
		p.Work(t, p.dir, "go")
		require.Len(t, p.Requests(), 2)
		assert.Regexp(t, `"type":"(input_)?image"`, string(p.Requests()[1].Body))
		assert.Contains(t, p.Heard(), `"picture":".mig/diffs/`)
	})
}

// Doctor reads Codex's settings itself, so each of its answers is held to whether the hooks then run.
func TestAgentsDoctorKnowsWhenCodexRunsHooks(t *testing.T) {
	server := model.Serve(t, model.Script())
	p := hookedProject{model.NewClient(t, model.Codex, server), server, t.TempDir()}
	p.must(t, "git", "init")
	p.write(t, ".codex/hooks.json", `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}}`)
	p.must(t, "mig", "init", "--verify-cmd", "true", "--agent", "codex")
	expect := func(said string, live bool) {
		t.Helper()
		require.NoError(t, os.RemoveAll(filepath.Join(p.dir, ".mig")))
		assert.Contains(t, p.Run(t, p.dir, "", "mig", "doctor").Text(), said)
		p.Work(t, p.dir, "go")
		_, err := os.Stat(filepath.Join(p.dir, ".mig/heartbeat-codex"))
		assert.Equal(t, live, err == nil, said)
	}
	assert.Contains(t, p.Run(t, p.dir, "", "mig", "doctor").Text(), "not trusted")
	p.Trust(t, p.dir)
	expect("not approved", false)
	p.ApproveHooks(t, p.dir)
	expect("codex: approved, never ran", true)
	assert.Regexp(t, `ok +hooks +codex: approved, live at`, p.Run(t, p.dir, "", "mig", "doctor").Text())

	approved := readPage(t, filepath.Join(p.dir, ".codex/hooks.json"))
	p.write(t, ".codex/hooks.json", "\uFEFF"+approved)
	expect("cannot read this file's encoding", false)
	p.write(t, ".codex/hooks.json", strings.ReplaceAll(approved, "60", "61"))
	expect("not approved", false)
}
