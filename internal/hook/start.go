package hook

import (
	"context"
	"fmt"
	"os"
	"path"
	"strings"
	"time"

	"mig/internal/files"
	"mig/internal/ledger"
	"mig/internal/markdown"
	"mig/internal/migrate"
	"mig/internal/workspace"
)

const decisionsDir = "docs/adr"

// start gives an agent with an empty context the state of the work.
func (c *call) start(ctx context.Context) string {
	_ = c.w.SetNote(workspace.Heartbeat(string(c.host)), time.Now().UTC().Format(time.RFC3339)) // a read-only checkout still gets its context
	c.audit("")
	if !c.on(workspace.GuardContext) {
		return ""
	}
	state := paragraphs(clip(c.ledger(ctx), mostContext*4/9), clip(c.decisions(), mostContext/6))
	progress, _ := files.ReadText(c.w.Path(workspace.ProgressFile))
	if len(progress) == 0 {
		return state
	}
	const frame = 400 // the heading, the fence and a warning
	return paragraphs(state, "# "+workspace.ProgressFile, markdown.Fenced("markdown", clip(string(progress), mostContext-frame-len(state))))
}

func (c *call) ledger(ctx context.Context) string {
	if c.w.AndroidRoot() == "" {
		return ""
	}
	p, err := migrate.Open(ctx, c.env.Env)
	if err != nil {
		return "mig could not compute the migration's status: " + err.Error()
	}
	var counts []string
	for _, count := range p.Counts() {
		counts = append(counts, fmt.Sprint(count.Units, " ", count.Status))
	}
	summary := fmt.Sprintf("# Migration status, computed by mig\n\n%d units: %s.", len(p.Units), strings.Join(counts, ", "))
	if unit := inHand(p); unit != nil && !unit.Status.Done() {
		return paragraphs(summary+" The unit in hand:", p.Brief(unit).Markdown())
	}
	if next := p.Next(""); next != nil {
		return summary + " No unit is in hand; `mig next` gives " + markdown.Code(next.ID) + "."
	}
	return summary + " No unit can move now; `mig next` says why."
}

func inHand(p *migrate.Project) *ledger.Unit {
	unit, _ := p.Unit(p.Workspace.Note(workspace.InHand)) // it may have left the scope since
	return unit
}

// decisions lists the titles of the architecture decision records.
func (c *call) decisions() string {
	entries, _ := os.ReadDir(c.w.Path(decisionsDir))
	var list strings.Builder
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if path.Ext(name) != ".md" || name == "readme.md" || strings.Contains(name, "template") {
			continue
		}
		text, _ := files.ReadText(c.w.Path(decisionsDir + "/" + entry.Name()))
		_, title, _ := strings.Cut("\n"+string(text), "\n# ")
		title, _, _ = strings.Cut(title, "\n")
		fmt.Fprintf(&list, "- %s %s\n", markdown.Code(entry.Name()), markdown.Escape(title))
	}
	if list.Len() == 0 {
		return ""
	}
	return "# Decisions in " + decisionsDir + "\n\n" + list.String()
}
