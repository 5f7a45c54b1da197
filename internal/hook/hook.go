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

// patience is under the hosts' own time limit, after which they drop the answer.
const patience = 50 * time.Second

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
		said = c.answer(ctx, root)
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

func (c *call) answer(ctx context.Context, root string) (said outcome) {
	defer func() {
		if cause := recover(); cause != nil {
			said = c.crashed(cause)
		}
	}()
	var warning string
	c.w, warning = openOrSalvage(root)
	c.env.Dir = root
	c.machine = shell.Machine{Getenv: c.env.Getenv, Root: root, Home: c.env.Home, Temp: c.env.Temp, Windows: c.env.System == "windows"}
	if c.event() == beforeTool {
		said = c.beforeTool()
	} else if warning == "" || c.event() != afterTool {
		said = c.slowEvent(ctx)
	}
	said.context = paragraphs(warning, said.context)
	return said
}

func (c *call) slowEvent(ctx context.Context) outcome {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	switch c.event() {
	case sessionStart:
		return outcome{context: c.start(ctx)}
	case afterTool:
		return outcome{context: c.afterTool(ctx)}
	case stop:
		return outcome{refusal: c.stop(ctx)}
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

// crashed lets nothing through unjudged, and holds up nothing but the one call.
func (c *call) crashed(cause any) outcome {
	bug := fmt.Sprintf("mig hook met a bug of its own at %s: %v.", c.Event, cause)
	if c.event() == beforeTool && cmp.Or(c.Input.Command, c.Input.FilePath, c.Input.Path, c.Input.NotebookPath) != "" {
		return outcome{refusal: bug + " It could not judge this call, so it denied it. Do the same in simpler steps, and tell the user."}
	}
	return outcome{context: bug + " That check did not run; tell the user."}
}
