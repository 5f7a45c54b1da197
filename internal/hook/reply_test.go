package hook

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/testenv"
)

// Each recorded payload is ordinary work. With its file renamed to a guarded one, each that writes is denied.
func TestRecordedPayloads(t *testing.T) {
	recordings, err := filepath.Glob(filepath.Join(testenv.Shared(t, "recordings/agents"), "*", "hooks", "*.json"))
	require.NoError(t, err)
	p, denied := newProject(t), 0
	p.write("mig.json", "{}")
	p.write("docs/migration/progress.md", "where we are")
	for _, file := range recordings {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		host, name := Host(filepath.Base(filepath.Dir(filepath.Dir(file)))), filepath.Base(file)
		answer := func(text string) string {
			reply, err := Answer(t.Context(), p.Env, host, []byte(strings.ReplaceAll(text, "/home/dev/app", filepath.ToSlash(p.Dir))))
			require.NoError(t, err, file)
			return string(reply)
		}
		if name == "SessionStart.json" {
			assert.Regexp(t, `^\{"hookSpecificOutput":\{"hookEventName":"SessionStart","additionalContext":".*where we are.*"\}\}$`, answer(string(data)))
			continue
		}
		assert.Empty(t, answer(string(data)), file)
		guarded := strings.NewReplacer("Index.ets", ".env", "viashell.txt", ".env", "shell.txt", ".env").Replace(string(data))
		if strings.HasPrefix(name, "PreToolUse") && guarded != string(data) && !strings.Contains(name, "Read") && !strings.Contains(name, "Structured") {
			denied++
			assert.Regexp(t, `^\{"hookSpecificOutput":\{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"mig denied[^{]*"\}\}$`, answer(guarded), file)
		}
	}
	assert.Equal(t, 8, denied)
}

func TestCursor(t *testing.T) {
	p := newProject(t)
	ask := func(host Host, fields string) string {
		env := p.Env
		env.Dir = p.Home
		reply, err := Answer(t.Context(), env, host, []byte("\uFEFF\uFEFF"+`{"cursor_version":"2","workspace_roots":["`+filepath.ToSlash(p.Dir)+`"],`+fields+"}"))
		require.NoError(t, err)
		return string(reply)
	}
	const (
		tool    = `"hook_event_name":"preToolUse",`
		inShell = tool + `"tool_name":"Shell","tool_input":{"command":"touch A.kt","working_directory":"../android"}`
		denial  = `^\{"permission":"deny","user_message":"mig denied.*","agent_message":"mig denied.*"\}$`
	)
	assert.Regexp(t, denial, ask(Cursor, inShell))
	assert.Regexp(t, denial, ask(Cursor, `"hook_event_name":"beforeShellExecution","command":"git reset --hard"`))
	assert.JSONEq(t, `{"permission":"allow"}`, ask(Cursor, tool+`"tool_name":"Write","tool_input":{"file_path":"a.md","content":""}`))
	assert.JSONEq(t, `{"continue":true}`, ask(Cursor, `"hook_event_name":"beforeSubmitPrompt","prompt":"hello"`))
	p.write("docs/adr/0001-state.md", "# Use state V2\n")
	assert.Regexp(t, `^\{"additional_context":".*Use state V2`, ask(Cursor, `"hook_event_name":"sessionStart"`))

	assert.Regexp(t, denial, ask(Claude, inShell), "Cursor runs Claude Code's hooks")
	p.write(".cursor/hooks.json", `{"hooks":{"sessionStart":[{"command":"mig hook cursor"}]}}`)
	assert.Equal(t, "{}", ask(Claude, `"hook_event_name":"sessionStart"`), "with hooks of its own it would hear this twice")
}

func TestOtherToolsMayUseOurFieldNames(t *testing.T) {
	p := newProject(t)
	reply, err := Answer(t.Context(), p.Env, Claude, []byte(`{"tool_input":{"command":["a"],"path":1},"hook_event_name":"PreToolUse","tool_name":"mcp__x__y"}`))
	require.NoError(t, err)
	assert.Empty(t, reply)
}

func TestStartFitsTheHostsLimit(t *testing.T) {
	p := newProject(t)
	p.write("docs/migration/progress.md", "the goal\n"+strings.Repeat("登录页已经迁移 ```\n", 5000)+"the latest step\n")
	p.write("docs/adr/0001-state.md", "---\nstatus: accepted\n---\n# Use state V2\n")
	p.write("docs/adr/template.md", "# Title\n")
	c := &call{payload: payload{Event: "SessionStart"}, host: Claude, env: p.Env}
	context := c.answer(t.Context(), p.Dir).context
	assert.LessOrEqual(t, len(context), mostContext)
	assert.True(t, utf8.ValidString(context))
	assert.Regexp(t, "(?s)Use state V2.*\n````markdown\nthe goal.*the latest step\n````$", context)
	assert.NotContains(t, context, "Title")
}
