package setup

import (
	"slices"
	"strings"

	"mig/internal/diag"
)

// A Host is an agent client.
type Host string

// The hosts.
const (
	Claude Host = "claude"
	Codex  Host = "codex"
	Cursor Host = "cursor"
)

// Hosts lists them all.
func Hosts() []Host { return []Host{Claude, Codex, Cursor} }

// ParseHosts reads the names that a person typed.
func ParseHosts(names []string) (hosts []Host, err error) {
	for _, name := range strings.FieldsFunc(strings.ToLower(strings.Join(names, ",")), func(r rune) bool { return strings.ContainsRune(",， ", r) }) {
		if !slices.Contains(Hosts(), Host(name)) {
			return nil, diag.Inputf("--agent takes claude, codex and cursor, not %q%s", name, diag.Suggest(name, []string{"claude", "codex", "cursor"}))
		}
		hosts = append(hosts, Host(name))
	}
	slices.Sort(hosts)
	return slices.Compact(hosts), nil
}

// Settings is the file that holds a project's hooks for the host.
func (h Host) Settings() string {
	if h == Claude {
		return ".claude/settings.json"
	}
	return "." + string(h) + "/hooks.json"
}

// Servers is the file that holds a project's MCP servers for the host.
func (h Host) Servers() string {
	switch h {
	case Claude:
		return ".mcp.json"
	case Codex:
		return ".codex/config.toml"
	default:
		return ".cursor/mcp.json"
	}
}

// An event is a moment at which a host calls mig hook.
type event struct {
	name    string
	tools   string // a matcher; every occasion when empty
	timeout int    // in seconds
}

// events must stay as they are from release to release: Codex silently switches
// off a hook whose definition differs from the one that a person approved.
func (h Host) events() []event {
	const quick, scanning = 10, 60
	if h == Cursor {
		return []event{
			{"sessionStart", "", scanning}, {"beforeSubmitPrompt", "", quick},
			{"preToolUse", "Shell|Write|Delete", quick}, {"postToolUse", "Shell|Write", scanning}, {"stop", "", scanning},
		}
	}
	tools, own := "Bash|Edit|Write", []event(nil)
	if h == Claude {
		tools, own = "Bash|PowerShell|Edit|Write|MultiEdit|NotebookEdit", []event{{"ConfigChange", "", quick}}
	}
	return append([]event{
		{"SessionStart", "", scanning}, {"UserPromptSubmit", "", quick},
		{"PreToolUse", tools, quick}, {"PostToolUse", tools, scanning}, {"Stop", "", scanning},
	}, own...)
}

func (h Host) command() string { return "mig hook " + string(h) }
