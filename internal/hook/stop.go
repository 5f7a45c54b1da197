package hook

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"mig/internal/files"
	"mig/internal/ledger"
	"mig/internal/migrate"
	"mig/internal/workspace"
)

const defaultStopRefusals = 3

// stop gives the reason to go on working, or "".
func (c *call) stop(ctx context.Context) string {
	// The loop verifies after each of its agents, and one that plans may run nothing.
	excused := c.env.Getenv(migrate.AgentVariable) != "" || c.PermissionMode == "plan" || c.Status != "" && c.Status != "completed"
	if excused || !c.on(workspace.GuardStop) || c.w.AndroidRoot() == "" || c.w.Note(workspace.InHand) == "" {
		return ""
	}

	// Codex has no bound of its own. The count is kept before the scan, so that a crash in it is bounded too.
	note := workspace.Note("stops/" + files.Digest([]byte(c.Session+c.Conversation)))
	limit, refused := cmp.Or(c.w.Config.Hooks.StopRefusals, defaultStopRefusals), 0
	if c.StopHookActive || c.LoopCount > 0 {
		refused, _ = strconv.Atoi(c.w.Note(note))
		refused = max(refused, 1)
	}
	if refused >= limit || c.w.SetNote(note, strconv.Itoa(refused+1)) != nil && refused > 0 {
		return ""
	}

	p, err := migrate.Open(ctx, c.env.Env)
	if err != nil {
		return ""
	}
	unit := inHand(p)
	if unit == nil || unit.Status != ledger.Unverified && unit.Status != ledger.Failed || unit.Step == ledger.Accept || p.Blocked(unit) != "" {
		return ""
	}
	return paragraphs(
		fmt.Sprintf("mig: the unit in hand is %s, and nothing keeps you from verifying it (reminder %d of %d). Do not call it done.", unit.Status, refused+1, limit),
		p.Brief(unit).Markdown())
}
