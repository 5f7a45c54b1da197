// Package hook is the door for agent hosts and git: it reads an event, asks the
// guards or an operation, and answers in the host's own terms.
package hook

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"mig/internal/files"
	"mig/internal/hook/guard"
	"mig/internal/hook/shell"
	"mig/internal/migrate"
	"mig/internal/workspace"
)

// A Host is an agent client.
type Host string

// The hosts.
const (
	Claude Host = "claude"
	Codex  Host = "codex"
	Cursor Host = "cursor"
)

// Env is what a hook runs in.
type Env struct {
	migrate.Env
	Getenv     func(string) string
	System     string // as in GOOS
	Home, Temp string
}

// These are under the time limits that mig init gives the hosts, which let a tool
// run when its hook is late.
const (
	guardPatience = 8 * time.Second
	scanPatience  = 50 * time.Second
)

// A call is one event in one project.
type call struct {
	payload
	host    Host
	env     Env
	w       *workspace.Workspace
	machine shell.Machine
}

// Answer gives the reply to a host's payload, which may be empty. An error means
// that the payload could not be read.
func Answer(ctx context.Context, env Env, host Host, data []byte) ([]byte, error) {
	p, err := parsePayload(data)
	if err != nil {
		return nil, fmt.Errorf("standard input is no hook payload: %w", err)
	}
	c := &call{payload: p, host: host, env: env}
	if p.CursorVersion != "" {
		c.host = Cursor // it runs Claude Code's hooks too
	}
	var said outcome
	if root, ok := c.findRoot(); ok && (c.host == host || !hasCursorHooks(root)) {
		said = c.answerInTime(ctx, root)
	}
	return said.encode(c.host, p.event()), nil
}

func hasCursorHooks(root string) bool {
	settings, _ := files.ReadText(filepath.Join(root, ".cursor", "hooks.json"))
	return bytes.Contains(settings, []byte("hook cursor"))
}

// findRoot finds the project. The guards hold to the one that the session began
// in, wherever its shell has gone since; the other events follow it into a worktree.
func (c *call) findRoot() (string, bool) {
	dirs := slices.Concat(c.WorkspaceRoots, []string{c.WorkspaceCwd, c.env.Dir, c.Cwd})
	if c.host != Codex {
		dirs = slices.Insert(dirs, 0, c.env.Getenv("CLAUDE_PROJECT_DIR"))
	}
	if c.event() != beforeTool {
		dirs = slices.Insert(dirs, 0, c.Cwd)
	}
	for _, dir := range dirs {
		if !filepath.IsAbs(dir) {
			continue
		}
		if root, ok := workspace.FindRoot(filepath.Clean(dir)); ok {
			return root, true
		}
	}
	return "", false
}

func (c *call) answerInTime(ctx context.Context, root string) outcome {
	patience := scanPatience
	if c.event() == beforeTool {
		patience = guardPatience
	}
	bounded, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	answered := make(chan outcome, 1)
	go func() { answered <- c.answer(bounded, root) }()
	select {
	case said := <-answered:
		return said
	case <-bounded.Done():
		return c.failed("ran out of time")
	}
}

func (c *call) answer(ctx context.Context, root string) (said outcome) {
	defer func() {
		if cause := recover(); cause != nil {
			said = c.failed(fmt.Sprintf("met a bug of its own (%v)", cause))
		}
	}()
	var warning string
	c.w, warning = openOrSalvage(root)
	c.env.Dir = root
	c.machine = shell.Machine{Getenv: c.env.Getenv, Root: root, Home: c.env.Home, Temp: c.env.Temp, Windows: c.env.System == "windows"}
	if c.event() == beforeTool {
		said = c.beforeTool()
	} else if warning == "" || c.event() != afterTool {
		said = c.otherEvent(ctx)
	}
	said.context = paragraphs(warning, said.context)
	return said
}

func (c *call) otherEvent(ctx context.Context) outcome {
	switch c.event() {
	case sessionStart:
		return outcome{context: c.start(ctx)}
	case afterTool:
		return outcome{context: c.afterTool(ctx)}
	case stop:
		return outcome{refusal: c.stop(ctx)}
	case promptSubmit:
		if c.on(workspace.GuardPrompt) {
			return outcome{refusal: migrate.PromptGate(c.w, c.Prompt)}
		}
	case configChange:
		c.audit(c.FilePath)
	}
	return outcome{}
}

func (c *call) on(guard workspace.Guard) bool { return c.w.Config.Hooks.On(guard) }

func (c *call) beforeTool() outcome {
	if denial := guard.New(c.w, c.machine, c.env.System).Decide(c.script(), c.Input.Command, c.caller()); denial != nil {
		return outcome{refusal: denial.String()}
	}
	return outcome{}
}

// failed lets nothing through unjudged, and holds up nothing but the one call.
func (c *call) failed(how string) outcome {
	if c.event() == beforeTool && cmp.Or(c.Input.Command, c.Input.FilePath, c.Input.Path, c.Input.NotebookPath) != "" {
		return outcome{refusal: "mig hook " + how + ", so it denied this call unjudged. Do the same in simpler steps, and tell the user."}
	}
	return outcome{context: "mig hook " + how + ", so its " + c.Event + " checks did not run. Tell the user."}
}
