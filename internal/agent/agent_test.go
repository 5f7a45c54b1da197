package agent

import (
	"bytes"
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/proc"
	"mig/internal/testenv"
)

// canned answers in place of a client, so that none on this machine is started.
type canned struct {
	output proc.Output
	err    error
}

func (c canned) Run(context.Context, proc.Command) (proc.Output, error) { return c.output, c.err }

func replyTo(t *testing.T, host string, runner canned) Reply {
	t.Setenv("PATH", "")
	reply, err := Settings{Agent: host}.Run(t.Context(), runner, Request{Timeout: time.Minute})
	require.NoError(t, err)
	return reply
}

func TestRecordedResults(t *testing.T) {
	for file, want := range map[string]Ending{
		"claude/success.json": Finished, "claude/verdict.json": Finished, "claude/verdict-missing.json": Finished, "claude/stream-with-hooks.jsonl": Finished,
		"claude/max-turns.json": GaveUp, "claude/max-budget.json": GaveUp, "claude/verdict-retries-exhausted.json": GaveUp,
		"claude/auth-401.json": Refused, "claude/credit-low.json": Refused, "claude/not-logged-in.json": Refused, "claude/rate-limit-429.jsonl": Limited,
		"codex/verdict.jsonl": Finished, "codex/bad-hooks-file.jsonl": Finished, "codex/stream-with-hooks.jsonl": Finished,
		"codex/auth-401.jsonl": Refused, "codex/missing-key.jsonl": Refused, "codex/quota.jsonl": Refused,
		"codex/rate-limit-429.jsonl": Limited, "codex/usage-limit.jsonl": Limited, "codex/network-down.jsonl": Limited,
	} {
		host, name, _ := strings.Cut(file, "/")
		stdout, err := os.ReadFile(testenv.Shared(t, "recordings/agents/"+host+"/results/"+name))
		require.NoError(t, err)
		if strings.HasSuffix(name, ".json") { // indented for readers, and one line as the client prints it
			stdout = bytes.ReplaceAll(stdout, []byte("\n"), nil)
		}
		reply := replyTo(t, host, canned{output: proc.Output{Stdout: stdout}})
		assert.Equal(t, want, reply.Ending, "%s: %s", file, reply.Text)
		if strings.HasPrefix(name, "verdict.") {
			assert.JSONEq(t, `{"verdict":"FAIL","issues":["Index.ets:3 placeholder"]}`, reply.Text)
			assert.Positive(t, reply.Cost)
		}
	}
}

func TestRunsThatEndWithoutAResult(t *testing.T) {
	stream := func(lines ...string) proc.Output { return proc.Output{Stdout: []byte(strings.Join(lines, "\n"))} }
	const spent = `{"type":"assistant","message":{"id":"a","usage":{"input_tokens":1000000,"output_tokens":0}}}`

	hung := replyTo(t, "claude", canned{stream(spent, spent), proc.ErrTimeout})
	assert.Equal(t, GaveUp, hung.Ending)
	assert.InDelta(t, 5, hung.Cost, 0.001, "a stopped run still costs, and each message counts once")

	limited := replyTo(t, "claude", canned{output: stream(`{"type":"rate_limit_event","rate_limit_info":{"status":"rejected","resetsAt":1800000000}}`,
		`{"type":"result","subtype":"success","is_error":true,"result":"You've hit your weekly limit"}`)})
	assert.Equal(t, Limited, limited.Ending)
	assert.Equal(t, time.Unix(1800000000, 0), limited.Until)

	for _, host := range []string{"claude", "codex", "cursor"} {
		assert.Equal(t, Refused, replyTo(t, host, canned{output: proc.Output{Stderr: []byte("unknown option"), Exit: 2}}).Ending, host)
	}
	assert.Equal(t, Refused, replyTo(t, "cursor", canned{output: stream("Workspace Trust Required")}).Ending)
	assert.Equal(t, "ok", replyTo(t, "cursor", canned{output: stream(`{"type":"result","is_error":false,"result":"ok"}`)}).Text)
}

func TestPermissionsAreTheLeast(t *testing.T) {
	t.Setenv("PATH", "")
	line := func(host string, role Role) string {
		req := Request{Role: role, Dir: "/p/harmony", Reference: "/p/android", Commands: []string{"mig"}, Prompt: "--yolo"}
		return strings.Join(Settings{Agent: host}.Command(req).Args, " ")
	}
	for host, readOnly := range map[string]string{"claude": "--tools Read,Grep,Glob --", "codex": "-s read-only", "cursor": "--mode ask"} {
		assert.Contains(t, line(host, Evaluator), readOnly)
		assert.Contains(t, line(host, Planner), readOnly)
		assert.NotRegexp(t, `danger|bypass|--force|yolo`, line(host, Generator))
	}
	assert.Contains(t, line("claude", Generator), "Edit(//p/android/**)")
}

func TestAnotherAgentTakesNoSettings(t *testing.T) {
	claude := Settings{Agent: "claude", Model: "large", Args: []string{"--x"}}
	assert.Equal(t, Settings{Agent: "codex"}, Settings{Agent: "codex"}.Over(claude))
	assert.Equal(t, Settings{Agent: "claude", Model: "small"}, Settings{Model: "small"}.Over(claude.Identity()))
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(`{"type":"result","is_error":true,"api_error_status":"x"}` + "\n" + `{"type":"turn.failed","error":7}`))
	f.Fuzz(func(t *testing.T, stdout []byte) {
		for _, h := range hosts() {
			assert.Contains(t, []Ending{Finished, GaveUp, Limited, Refused}, h.read(proc.Output{Stdout: stdout}).Ending)
		}
	})
}
