package setup

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/inventory/syntax"
)

const claudeLocalSettings = ".claude/settings.local.json"

// SettingsFiles lists the files that CheckSettings reads.
func SettingsFiles() []string {
	return []string{Claude.Settings(), claudeLocalSettings, Claude.Servers(), Codex.Settings(), Cursor.Settings(), Cursor.Servers()}
}

// CheckSettings finds what would switch a host's hooks or MCP servers off without a word.
func CheckSettings(root string) (findings []diag.Finding) {
	for _, file := range SettingsFiles() {
		stored, err := files.Read(filepath.Join(root, file), files.MaxText)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		c := settingsCheck{file: file, host: Claude}
		if i := slices.IndexFunc(Hosts(), func(h Host) bool { return h.Settings() == file }); i >= 0 {
			c.host = Hosts()[i]
		}
		var d *document
		if err == nil {
			d, err = parseDocument(files.Text(stored))
		}
		switch fault, _ := errors.AsType[jsonFault](err); {
		case fault.line > 0:
			c.report(diag.Error, "settings-syntax", fault.line, "mend it: until then the agent ignores the whole file", "%s", fault.cause)
		case err != nil:
			c.report(diag.Error, "settings-syntax", 0, "", "%v", err)
		case c.host.misreads(stored):
			c.report(diag.Error, "settings-syntax", 1, "save it as UTF-8 with no byte order mark", "the agent cannot read this file's encoding, and ignores all of it")
		case !strings.HasSuffix(file, "mcp.json"):
			c.hooks(d)
		}
		findings = append(findings, c.findings...)
	}
	return findings
}

func (h Host) misreads(stored []byte) bool {
	return bytes.Contains(stored, []byte{0}) || h == Codex && bytes.HasPrefix(stored, []byte("\uFEFF"))
}

type settingsCheck struct {
	file     string
	host     Host
	findings []diag.Finding
}

func (c *settingsCheck) report(severity diag.Severity, rule string, line int, fix, format string, args ...any) {
	c.findings = append(c.findings, diag.Finding{Rule: rule, Severity: severity, File: c.file, Line: line, Fix: fix, Message: fmt.Sprintf(format, args...)})
}

func (c *settingsCheck) hooks(d *document) {
	for _, member := range d.root.Items {
		switch {
		case c.host == Codex && member.Key != "hooks" && member.Key != "description":
			c.report(diag.Error, "settings-shape", member.Line, "remove the key", "Codex ignores the whole file because of the key %q", member.Key)
		case member.Key == "disableAllHooks" && member.Scalar == "true":
			c.report(diag.Error, "hooks-off", member.Line, "remove it; single guards are switched off with hooks.off in mig.json", "disableAllHooks switches every guard off")
		case member.Key == "hooks" && member.Kind != syntax.Object:
			c.report(diag.Error, "settings-shape", member.Line, "", `"hooks" must be an object, with a list for each event`)
			return
		}
	}
	for _, list := range d.root.Get("hooks").List() {
		c.event(list)
	}
	if callsMigSomewhere(c.host, d.text) && c.file == c.host.Settings() {
		for _, e := range c.host.events() {
			c.wiring(e, d.root.Get("hooks", e.name).List())
		}
	}
}

func (c *settingsCheck) event(list *syntax.Value) {
	if known := c.host.knownEvents(); !slices.Contains(known, list.Key) {
		// Hosts gain events, so only a near miss is taken for a mistake.
		severity, hint := diag.Warning, diag.Suggest(list.Key, known)
		if hint != "" {
			severity = diag.Error
		}
		c.report(severity, "unknown-event", list.Line, "", "%s has no event %q that mig knows%s", c.host, list.Key, hint)
	}
	runs := func(handler *syntax.Value) bool {
		kind := handler.Get("type").Text()
		return kind != "" && kind != "command" || handler.Get("command").Text() != "" && (kind != "" || c.host == Cursor)
	}
	broken := func(entry *syntax.Value) bool {
		handlers, matcher := c.host.handlers(entry), entry.Get("matcher")
		return c.host != Cursor && (entry.Get("hooks") == nil || entry.Get("hooks").Kind != syntax.Array) ||
			matcher != nil && matcher.Kind != syntax.String || slices.ContainsFunc(handlers, func(h *syntax.Value) bool { return !runs(h) })
	}
	if list.Kind != syntax.Array || slices.ContainsFunc(list.Items, broken) {
		example := strings.Join(strings.Fields(c.host.entry(event{timeout: 10})), " ")
		c.report(diag.Error, "settings-shape", list.Line, "write a list of entries like "+example, "%q has an entry that %s cannot run", list.Key, c.host)
	}
}

// wiring holds a file that calls mig to calling it on every event and tool that the guards need.
func (c *settingsCheck) wiring(e event, entries []*syntax.Value) {
	entries = slices.DeleteFunc(slices.Clone(entries), func(entry *syntax.Value) bool { return !c.host.callsMig(entry) })
	if len(entries) == 0 {
		c.report(diag.Error, "hook-missing", 0, "run mig init; single guards are switched off with hooks.off in mig.json", "%s does not call mig hook", e.name)
		return
	}
	if slices.ContainsFunc(c.host.handlers(entries[0]), isAsync) {
		c.report(diag.Error, "hook-missing", entries[0].Line, `remove "async"`, "mig's %s hook runs in the background, where its answer is not heard", e.name)
	}
	for tool := range strings.SplitSeq(e.tools, "|") {
		if !slices.ContainsFunc(entries, func(entry *syntax.Value) bool { return covers(entry.Get("matcher").Text(), tool) }) {
			c.report(diag.Error, "hook-missing", entries[0].Line, "delete the entry and run mig init", "the matcher of mig's %s hook lets some calls pass unseen", e.name)
			return
		}
	}
}

func isAsync(handler *syntax.Value) bool {
	return handler.Get("async") != nil && handler.Get("async").Scalar == "true"
}

// covers takes "" for a tool to mean every occasion.
func covers(matcher, tool string) bool {
	whole, err := regexp.Compile("^(" + strings.ReplaceAll(matcher, ",", "|") + ")$")
	return matcher == "" || matcher == "*" || err == nil && whole.MatchString(tool)
}

func (h Host) knownEvents() []string {
	const both = "SessionStart SessionEnd UserPromptSubmit PreToolUse PermissionRequest PostToolUse PreCompact PostCompact SubagentStart SubagentStop Stop "
	switch h {
	case Claude:
		return strings.Fields(both + `Setup UserPromptExpansion PermissionDenied PostToolUseFailure PostToolBatch Notification MessageDisplay
			TaskCreated TaskCompleted StopFailure TeammateIdle InstructionsLoaded ConfigChange CwdChanged DirectoryAdded FileChanged
			WorktreeCreate WorktreeRemove Elicitation ElicitationResult`)
	case Codex:
		return strings.Fields(both + "Interrupt")
	default:
		return strings.Fields(`sessionStart sessionEnd preToolUse postToolUse postToolUseFailure subagentStart subagentStop beforeShellExecution
			afterShellExecution beforeMCPExecution afterMCPExecution beforeReadFile afterFileEdit beforeSubmitPrompt preCompact stop
			afterAgentResponse afterAgentThought beforeTabFileRead afterTabFileEdit workspaceOpen`)
	}
}
