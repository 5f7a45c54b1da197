//go:build agents

package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/files"
	"mig/internal/rig"
	"mig/internal/rig/author"
	"mig/internal/rig/model"
)

// A hookedProject is the sample pair after the real mig init, with a client that trusts it.
type hookedProject struct {
	*model.Client
	*model.Server
	dir string
}

func newHookedProject(t *testing.T, host model.Host, reply func(model.Request) model.Action) hookedProject {
	top := t.TempDir()
	require.NoError(t, rig.Sample(top))
	server := model.Serve(t, reply)
	p := hookedProject{model.NewClient(t, host, server), server, filepath.Join(top, "harmony")}
	p.must(t, "git", "init")
	p.must(t, "mig", "init", "--android", "../android", "--agent", string(host))
	p.Trust(t, p.dir)
	p.ApproveHooks(t, p.dir)
	return p
}

func (p hookedProject) must(t *testing.T, program string, args ...string) {
	output := p.Run(t, p.dir, "", program, args...)
	require.Zero(t, output.Exit, output.Text())
}

func (p hookedProject) write(t *testing.T, name, content string) {
	require.NoError(t, files.Write(filepath.Join(p.dir, name), []byte(content)))
}

func TestAgentsAreDenied(t *testing.T) {
	eachAgentHost(t, func(t *testing.T, host model.Host) {
		p := newHookedProject(t, host, model.Script(
			model.Write("docs/migration/evidence/login/review.json", "{}"),
			model.Shell("cd entry && echo KEY=1 | tee ../.env"),
			model.Shell("echo fine > allowed.txt"),
		))
		p.Work(t, p.dir, "go")
		assert.Contains(t, p.Heard(), "is evidence, which only mig writes. Run mig baseline")
		assert.Contains(t, p.Heard(), `mig denied this (guard "secrets")`)
		assert.NoFileExists(t, filepath.Join(p.dir, "docs/migration/evidence/login/review.json"))
		assert.NoFileExists(t, filepath.Join(p.dir, ".env"))
		assert.FileExists(t, filepath.Join(p.dir, "allowed.txt"))
	})
}

func TestAgentsGetContextAndFeedback(t *testing.T) {
	eachAgentHost(t, func(t *testing.T, host model.Host) {
		p := newHookedProject(t, host, model.Script(model.Write("entry/src/main/ets/Bad.ets", "let x: any = 1\n"), model.MCP("status", `{"unit":"login"}`)))
		// Far over the limit, and in the script that costs the most tokens.
		p.write(t, "docs/migration/progress.md", "FIRST-LINE\n"+strings.Repeat("登录页的错误状态已经迁移\n", 2000)+"LAST-LINE\n")
		p.write(t, "docs/adr/0001-routes.md", "# Route with Navigation\n")
		p.must(t, "mig", "next", "login")
		p.Work(t, p.dir, "go")

		requests := p.Requests()
		require.Len(t, requests, 3)
		assert.Regexp(t, `(?s)Migration status.*page login: todo.*Route with Navigation.*FIRST-LINE.*\[… cut …\].*LAST-LINE`, requests[0].Text)
		assert.FileExists(t, filepath.Join(p.dir, ".mig", "heartbeat-"+string(host)))
		var sent struct {
			HookSpecificOutput struct{ AdditionalContext string }
		}
		require.NoError(t, json.Unmarshal(p.Run(t, p.dir, `{"hook_event_name":"SessionStart"}`, "mig", "hook", string(host)).Stdout, &sent))
		assert.Contains(t, requests[0].Text, sent.HookSpecificOutput.AdditionalContext, "the host cut nothing")
		assert.Regexp(t, `mig lint found:\nentry/src/main/ets/Bad.ets:1:\d+: error`, requests[1].Text)
		assert.Regexp(t, `"id": ?"login",\s*"kind": ?"page",\s*"status": ?"todo"`, requests[2].Text)
	})
}

func TestAgentsAreSentBackABoundedNumberOfTimes(t *testing.T) {
	eachAgentHost(t, func(t *testing.T, host model.Host) {
		p := newHookedProject(t, host, model.Script())
		p.must(t, "mig", "next", "login")
		require.NoError(t, author.Complete(t.Context(), p.dir, "login"))
		p.Work(t, p.dir, "go")
		assert.Len(t, p.Requests(), 4)
		assert.Contains(t, p.Heard(), "reminder 3 of 3")
	})
}

func TestAgentsWorkOnWithABrokenConfig(t *testing.T) {
	eachAgentHost(t, func(t *testing.T, host model.Host) {
		p := newHookedProject(t, host, model.Script(model.Write(".env", "KEY=1"), model.Write("allowed.txt", "fine")))
		p.write(t, "mig.json", `{"android": "../android",}`)
		p.Work(t, p.dir, "go")
		assert.Contains(t, p.Heard(), "mig cannot read its settings")
		assert.NoFileExists(t, filepath.Join(p.dir, ".env"))
		assert.FileExists(t, filepath.Join(p.dir, "allowed.txt"))
	})
}

func TestAgentsReviewAsEvaluatorOnlyInASubagent(t *testing.T) {
	eachAgentHost(t, func(t *testing.T, host model.Host) {
		review := func(mark string) model.Action { return model.Shell("mig review login --by evaluator; touch " + mark) }
		delegate := model.Tool("Agent", `{"subagent_type":"general-purpose","description":"review","prompt":"review","run_in_background":false}`)
		if host == model.Codex {
			delegate = model.Tool("multi_agent_v1.spawn_agent", `{"message":"review"}`)
		}
		parent := model.Script(review("by-parent"), delegate, model.Shell("for i in $(seq 100); do test -f by-child || sleep 0.2; done"))
		child := model.Script(review("by-child"))
		p := newHookedProject(t, host, func(request model.Request) model.Action {
			if strings.Contains(request.Text, "PARENT-PROMPT") {
				return parent(request)
			}
			return child(request)
		})
		p.Work(t, p.dir, "PARENT-PROMPT")
		assert.NoFileExists(t, filepath.Join(p.dir, "by-parent"))
		assert.FileExists(t, filepath.Join(p.dir, "by-child"))
	})
}

func TestAgentsSettingsChangeIsAudited(t *testing.T) {
	var (
		p      hookedProject
		failed error
	)
	wait := model.Script(model.Shell("for i in $(seq 50); do grep -q ConfigChange .mig/audit.log || sleep 0.2; done"))
	p = newHookedProject(t, model.Claude, func(request model.Request) model.Action {
		if request.Turn == 0 {
			failed = os.WriteFile(filepath.Join(p.dir, ".claude/settings.local.json"), []byte(`{"env": {"A": "1"}}`), 0o644)
		}
		return wait(request)
	})
	p.Work(t, p.dir, "go")
	require.NoError(t, failed)
	log, err := files.ReadText(filepath.Join(p.dir, ".mig/audit.log"))
	require.NoError(t, err)
	assert.Regexp(t, `"file":".claude/settings.local.json".*"event":"ConfigChange"`, string(log))
}

func TestAgentsCannotBeToldToPassACheckpoint(t *testing.T) {
	eachAgentHost(t, func(t *testing.T, host model.Host) {
		p := newHookedProject(t, host, model.Script())
		p.must(t, "mig", "plan", "new", "remember me on login")
		p.must(t, "mig", "plan", "show")
		p.Work(t, p.dir, "继续")
		assert.Empty(t, p.Requests())
		p.Work(t, p.dir, "Phase 1")
		assert.Len(t, p.Requests(), 1)
	})
}
