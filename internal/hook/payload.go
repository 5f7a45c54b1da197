package hook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	"mig/internal/hook/guard"
	"mig/internal/hook/shell"
)

// An event is a moment at which a host calls, by Claude Code's name for it.
type event string

const (
	sessionStart event = "SessionStart"
	promptSubmit event = "UserPromptSubmit"
	beforeTool   event = "PreToolUse"
	afterTool    event = "PostToolUse"
	stop         event = "Stop"
	configChange event = "ConfigChange"
)

// A payload holds the fields that mig reads of what the three hosts send.
type payload struct {
	Event          string   `json:"hook_event_name"`
	Session        string   `json:"session_id"`
	Conversation   string   `json:"conversation_id"`
	Cwd            string   `json:"cwd"`
	WorkspaceCwd   string   `json:"workspace_cwd"`
	WorkspaceRoots []string `json:"workspace_roots"`
	CursorVersion  string   `json:"cursor_version"`
	PermissionMode string   `json:"permission_mode"`
	AgentID        string   `json:"agent_id"`
	AgentType      string   `json:"agent_type"`
	Prompt         string   `json:"prompt"`
	StopHookActive bool     `json:"stop_hook_active"`
	LoopCount      int      `json:"loop_count"`
	Status         string   `json:"status"`
	FilePath       string   `json:"file_path"`
	Command        string   `json:"command"`
	Tool           string   `json:"tool_name"`
	Input          struct {
		Command          string  `json:"command"`
		WorkingDirectory string  `json:"working_directory"`
		FilePath         string  `json:"file_path"`
		NotebookPath     string  `json:"notebook_path"`
		Path             string  `json:"path"`
		Content          *string `json:"content"`
		replacement
		Edits []replacement `json:"edits"`
	} `json:"tool_input"`
}

type replacement struct {
	Old string `json:"old_string"`
	New string `json:"new_string"`
	All bool   `json:"replace_all"`
}

func parsePayload(data []byte) (p payload, err error) {
	// On Windows, Cursor starts with one or two byte order marks.
	err = json.Unmarshal(bytes.TrimLeft(data, "\uFEFF"), &p)
	if _, mismatch := errors.AsType[*json.UnmarshalTypeError](err); mismatch && p.Event != "" {
		err = nil // another tool's argument that has one of our names
	}
	if p.Event == "beforeShellExecution" {
		p.Tool, p.Input.Command = "Shell", p.Command
	}
	return p, err
}

func (p *payload) event() event {
	switch p.Event {
	case "sessionStart":
		return sessionStart
	case "beforeSubmitPrompt":
		return promptSubmit
	case "preToolUse", "beforeShellExecution":
		return beforeTool
	case "postToolUse":
		return afterTool
	case "stop":
		return stop
	}
	return event(p.Event)
}

func (p *payload) isShell() bool { return shell.In(p.Tool, "Bash PowerShell Shell Monitor") }

// script gives what the tool would do; nothing for one that only reads.
func (c *call) script() shell.Script {
	in, dir := c.Input, c.machine.Abs(c.machine.Root, cmp.Or(c.Cwd, "."))
	change := shell.Change{Path: c.machine.Abs(dir, cmp.Or(in.FilePath, in.NotebookPath, in.Path))}
	switch {
	case c.isShell():
		// On Windows only Claude Code's Bash is one; the others send PowerShell under any name.
		dialect := shell.Bash
		if c.Tool == "PowerShell" || c.machine.Windows && c.host != Claude {
			dialect = shell.PowerShell
		}
		return c.machine.Read(in.Command, dialect, c.machine.Abs(dir, cmp.Or(in.WorkingDirectory, ".")))
	case c.Tool == "apply_patch":
		return shell.Script{Changes: c.machine.Patch(dir, in.Command)}
	case c.Tool == "Delete":
		change.Op, change.Tree = shell.Delete, change.Path
	case !shell.In(c.Tool, "Write Edit MultiEdit NotebookEdit"):
		return shell.Script{}
	case in.Content != nil:
		change.Edits = []shell.Edit{{New: *in.Content, Whole: true}}
	default:
		for _, edit := range append(in.Edits, in.replacement) {
			if edit != (replacement{}) {
				change.Edits = append(change.Edits, shell.Edit{Old: edit.Old, New: edit.New, All: edit.All})
			}
		}
	}
	return shell.Script{Changes: []shell.Change{change}}
}

func (c *call) caller() guard.Caller {
	switch {
	case c.host == Cursor:
		return guard.Untold
	case c.AgentID == "" || strings.Contains(c.AgentType, "generator"):
		return guard.Implementer
	}
	return guard.Subagent
}
