// Package agent owns the headless run of a coding agent: how each host is started
// with the least permissions that work, and what its output means.
package agent

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"iter"
	"slices"
	"strings"
	"time"

	"mig/internal/diag"
	"mig/internal/proc"
)

// A Role is what an agent is started for. Only a generator may write.
type Role string

// The roles.
const (
	Generator Role = "generator"
	Evaluator Role = "evaluator"
	Planner   Role = "planner"
)

// A Request is one fresh run.
type Request struct {
	Role   Role
	Prompt string
	Dir    string
	Env    []string
	// Reference is a further folder that it may read.
	Reference string
	// Commands are those that a generator may run, with any further arguments.
	Commands []string
	// Schema is the JSON Schema of the answer, if that is structured. SchemaFile holds the same.
	Schema     []byte
	SchemaFile string
	Budget     float64 // in US dollars
	Timeout    time.Duration
}

// An Ending says how a run ended.
type Ending string

// The endings.
const (
	Finished Ending = "finished"
	// GaveUp is the agent's own failure: it crashed, hung or ran out of turns.
	GaveUp Ending = "gave up"
	// Limited is a rate limit, a usage limit or a provider's outage, which waiting mends.
	Limited Ending = "limited"
	// Refused needs a person: bad credentials, no credit, or a client that will not start.
	Refused Ending = "refused"
)

// A Reply is what came of a run.
type Reply struct {
	Ending Ending
	// Text is the answer of a finished run, and otherwise the cause.
	Text string
	// Until is when a limit lifts, if the host says so.
	Until      time.Time
	Cost       float64 // in US dollars
	Transcript string

	tokens tokens // priced when the host gives no cost
}

type tokens struct{ input, cached, output int }

// A host is one agent client.
type host struct {
	name     string
	programs []string
	args     func(Settings, Request) []string
	env      []string
	read     func(proc.Output) Reply
}

func hosts() []host {
	return []host{
		// Memory would carry a generator's view of its own work over to the evaluator.
		{"claude", []string{"claude"}, claudeArgs, []string{"CLAUDE_CODE_DISABLE_AUTO_MEMORY=1"}, readClaude},
		{"codex", []string{"codex"}, codexArgs, nil, readCodex},
		{"cursor", []string{"cursor-agent", "agent"}, cursorArgs, nil, readCursor},
	}
}

func (s Settings) host() (host, bool) {
	i := slices.IndexFunc(hosts(), func(h host) bool { return h.name == s.Agent })
	if i < 0 {
		return host{read: readCommand}, false
	}
	return hosts()[i], true
}

// Command gives the command that a request would run.
func (s Settings) Command(req Request) proc.Command {
	command := proc.Shell(s.Cmd)
	if h, ok := s.host(); ok {
		command = proc.Command{Path: h.programs[0], Args: h.args(s, req), Env: h.env}
		if path, ok := h.find(); ok {
			command.Path = path
		}
	}
	command.Env = slices.Concat(command.Env, req.Env, []string{"MIG_MODEL=" + s.Model, "MIG_SCHEMA_FILE=" + req.SchemaFile})
	command.Dir, command.Stdin, command.Timeout = req.Dir, []byte(req.Prompt), req.Timeout
	return command
}

func (h host) find() (string, bool) {
	for _, program := range h.programs {
		if path, ok := proc.Find(program); ok {
			return path, true
		}
	}
	return "", false
}

// Installed reports an agent whose program is missing.
func (s Settings) Installed() error {
	if h, ok := s.host(); ok {
		if _, ok := h.find(); !ok {
			return diag.Environmentf("%s is not on PATH; install it, or name another agent", h.programs[0])
		}
	}
	return nil
}

// Run starts a fresh agent and waits for it. The reply holds the cost even beside an error.
func (s Settings) Run(ctx context.Context, runner proc.Runner, req Request) (Reply, error) {
	output, err := runner.Run(ctx, proc.Tethered(s.Command(req)))
	h, _ := s.host()
	reply := h.read(output)
	reply.Transcript, reply.Cost = output.Text(), cmp.Or(reply.Cost, s.Price.of(reply.tokens))
	if !errors.Is(err, proc.ErrTimeout) {
		return reply, err
	}
	if reply.Ending != Limited {
		reply.Ending, reply.Text = GaveUp, "it was stopped after "+req.Timeout.String()
	}
	return reply, nil
}

// events decodes the lines of a stream that are JSON objects.
func events[T any](stream []byte) iter.Seq[T] {
	return func(yield func(T) bool) {
		for line := range bytes.Lines(stream) {
			var event T
			// A field of an unforeseen type must not hide the others.
			err := json.Unmarshal(line, &event)
			if _, partial := errors.AsType[*json.UnmarshalTypeError](err); (err == nil || partial) && !yield(event) {
				return
			}
		}
	}
}

// endingOf reads the error message of a host, which is all that most of them give.
func endingOf(message string, otherwise Ending) Ending {
	has := func(marks ...string) bool {
		return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(strings.ToLower(message), mark) })
	}
	switch {
	case has("quota exceeded", "credit balance", "unauthorized", "forbidden", "api key", "logged in", "authenticat", "missing environment variable"):
		return Refused
	case has("hit your", "rate limit", "usage limit", "too many requests", "overloaded", "high demand", "at capacity", "status 5", "status: 5",
		"connection", "unable to connect", "stream disconnected", "request timed out"):
		return Limited
	default:
		return otherwise
	}
}

// unanswered is the reply of a client that ended with no result.
func unanswered(output proc.Output, started bool) Reply {
	text := lastWords(output)
	if started {
		return Reply{Ending: GaveUp, Text: text}
	}
	return Reply{Ending: endingOf(text, Refused), Text: text}
}

func lastWords(output proc.Output) string {
	const most = 600
	text := strings.TrimSpace(string(output.Stderr))
	if text == "" {
		text = strings.TrimSpace(string(output.Stdout))
	}
	return cmp.Or(strings.ToValidUTF8(text[max(0, len(text)-most):], ""), "it ended with no output")
}
