package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mig/device/screen"
	"mig/internal/files"
	"mig/internal/markdown"
	"mig/internal/proc"
	"mig/internal/rig"
	"mig/internal/rig/author"
	"mig/internal/rig/phone"
)

const (
	page        = "entry/src/main/ets/pages/LoginPage.ets"
	beforeWrite = `"hook_event_name": "PreToolUse", "tool_name": "Write", "tool_input": {"file_path": "` + page + `"}`
)

// A task is one operation as each door asks for it.
type task struct {
	line      string // the command line
	tool, ask string // the MCP tool and its arguments
	event     string // a hook's payload
	name      string // when the line does not say enough
	cold      bool
}

// tasks are in an order in which each finds what it needs.
var tasks = []task{
	{line: "init --android ../android --agent claude"},
	{line: "inventory", name: "inventory, empty cache", cold: true},
	{line: "inventory", tool: "inventory", ask: `{}`},
	{line: "convert --dry-run", tool: "convert", ask: `{"dry_run": true}`},
	{line: "scaffold about --dry-run", tool: "scaffold", ask: `{"unit": "about", "dry_run": true}`},
	{line: "lint", tool: "lint", ask: `{}`},
	{line: "lint " + page, name: "lint FILE", tool: "lint", ask: `{"paths": ["` + page + `"]}`},
	{line: "contract login", tool: "contract", ask: `{"unit": "login"}`},
	{line: "status", tool: "status", ask: `{}`},
	{line: "next --peek", tool: "next", ask: `{"peek": true}`},
	{line: "review login", tool: "review", ask: `{"unit": "login"}`},
	{line: "difference list", tool: "difference_list", ask: `{}`},
	{line: "report", tool: "report", ask: `{}`},
	{line: "doctor", tool: "doctor", ask: `{}`},
	{line: "build harmony", tool: "build", ask: `{"platform": "harmony"}`},
	{line: "baseline page login", tool: "baseline", ask: `{"kind": "page", "unit": "login"}`},
	{line: "capture android --out .mig/a"},
	{line: "verify page login", tool: "verify", ask: `{"kind": "page", "unit": "login"}`},
	{line: "capture harmony --out .mig/b", tool: "capture", ask: `{"platform": "harmony"}`},
	{line: "diff .mig/a .mig/b", tool: "diff", ask: `{"baseline": ".mig/a", "actual": ".mig/b"}`},
	{line: "check", tool: "check", ask: `{}`},
	{line: "skill build entry --force", tool: "skill_build", ask: `{"module": "entry", "force": true}`},
	{line: "skill find login", tool: "skill_find", ask: `{"task": "login"}`},
	{line: "plan show", tool: "plan_show", ask: `{}`},
	{line: "loop --dry-run --agent-cmd true"},
	{line: "hook claude", name: "hook: before a write", event: beforeWrite},
	{line: "hook claude", name: "hook: before a command", event: `"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "cd entry && rm -rf build | tee log"}`},
	{line: "hook claude", name: "hook: after an edit", event: strings.Replace(beforeWrite, "PreToolUse", "PostToolUse", 1)},
	{line: "hook claude", name: "hook: prompt", event: `"hook_event_name": "UserPromptSubmit", "prompt": "go on with the list"`},
	{line: "hook claude", name: "hook: start", event: `"hook_event_name": "SessionStart", "source": "startup"`},
	{line: "hook claude", name: "hook: stop", event: `"hook_event_name": "Stop"`},
}

func payload(root, event string) []byte {
	dir, _ := json.Marshal(root)
	return fmt.Appendf(nil, `{"session_id": "bench", "cwd": %s, %s}`, dir, event)
}

func writeConfig(root string) {
	must(files.Write(filepath.Join(root, "mig.json"), []byte(author.QuickConfig)))
}

func (b bench) verbs() {
	header, rows := []string{"Command"}, make([][]string, len(tasks))
	for i, t := range tasks {
		if rows[i] = []string{markdown.Code(t.line)}; t.name != "" {
			rows[i][0] = markdown.Code(t.name)
		}
	}
	sizes := []int{0, 50, 500}
	for _, pages := range sizes {
		header = append(header, fmt.Sprintf("+%d pages", pages))
		b.atSize(pages, pages == sizes[len(sizes)-1], rows)
	}
	fmt.Println(markdown.Table(append(header, "Peak MB"), rows))
}

// atSize adds a column to each row: the command line's time, then MCP's.
func (b bench) atSize(pages int, withPeak bool, rows [][]string) {
	dir := filepath.Join(b.dir, fmt.Sprint(pages))
	root := filepath.Join(dir, "harmony")
	r, err := rig.New(filepath.Join(dir, "rig"))
	must(err)
	defer r.Close()
	r.Add(phone.Spec{Platform: screen.Android, Full: true})
	r.Add(phone.Spec{Platform: screen.Harmony, Full: true})
	must(r.Link(rig.Tools()...))
	must(rig.Generate(dir, pages))
	writeConfig(root)
	must(author.Complete(b.ctx, root))
	must(author.FillEvidence(b.ctx, root))

	env := append(r.Env(), "PATH="+r.Bin()+string(os.PathListSeparator)+os.Getenv("PATH"))
	in := func(path string, args ...string) job {
		return job{Command: proc.Command{Path: path, Args: args, Dir: root, Env: env}}
	}
	b.once(in("git", "init", "-q"))
	b.once(in(b.mig, "plan", "new", "Show the version on the about page"))
	b.once(in(b.mig, "next", "login"))
	server := exec.Command(b.mig, "mcp")
	server.Dir, server.Env = root, append(os.Environ(), env...)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "bench"}, nil).Connect(b.ctx, &mcp.CommandTransport{Command: server}, nil)
	must(err)
	defer session.Close()

	for i, t := range tasks {
		j := in(b.mig, strings.Fields(t.line)...)
		if t.event != "" {
			j.Stdin = payload(root, t.event)
		}
		if strings.HasPrefix(t.line, "loop") { // it wants a clean tree
			b.once(in("git", "add", "-A"))
			b.once(in("git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "-q", "--no-verify", "-m", "bench"))
		}
		if t.cold {
			j.before = b.emptyCache
		}
		cell := ms(medians(5, b.timer(j))[0])
		if t.tool != "" {
			cell += " / " + ms(medians(3, func() time.Duration { return b.call(session, t) })[0])
		}
		if rows[i] = append(rows[i], cell); withPeak {
			rows[i] = append(rows[i], b.peak(j))
		}
	}
}

func (b bench) call(session *mcp.ClientSession, t task) time.Duration {
	start := time.Now()
	result, err := session.CallTool(b.ctx, &mcp.CallToolParams{Name: t.tool, Arguments: json.RawMessage(t.ask)})
	took := time.Since(start)
	if must(err); result.IsError {
		content, _ := json.Marshal(result.Content)
		must(fmt.Errorf("the tool %s could not answer: %s", t.tool, content))
	}
	return took
}
