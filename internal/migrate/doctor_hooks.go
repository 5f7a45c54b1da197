package migrate

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"mig/internal/diag"
	"mig/internal/proc"
	"mig/internal/setup"
	"mig/internal/workspace"
)

// hooks believes only a heartbeat: hosts skip hooks that look right, and say nothing.
func (d doctor) hooks(ctx context.Context) (string, []diag.Finding, error) {
	findings := setup.CheckSettings(d.w.Root)
	warn := func(message, fix string) {
		findings = append(findings, diag.Finding{Severity: diag.Warning, Message: message, Fix: fix})
	}
	hosts, git := setup.WiredHosts(d.w.Root), setup.FindRepository(ctx, d.env.Runner, d.w.Root)
	if len(hosts) == 0 {
		warn("no agent's settings call mig hook, so nothing is guarded unless the plugin is installed", "run mig init")
		return "", findings, nil
	}
	if _, found := proc.Find("mig"); !found {
		findings = append(findings, diag.Finding{Severity: diag.Error, Message: "mig is not on PATH, and agents go on without a hook that they cannot start", Fix: "add its folder to PATH"})
	}

	var details []string
	live := false
	for _, host := range hosts {
		state, ran := d.heartbeat(host)
		if host == setup.Codex {
			switch approval := setup.CodexApproval(d.w.Root, git); approval {
			case setup.Untrusted, setup.Unapproved:
				warn("Codex skips mig's hooks: "+string(approval), "start codex here, trust the project, and approve the hooks when it asks")
				state, ran = string(approval), false
			case setup.Approved:
				state = string(approval) + ", " + state
			case setup.Unused:
				state, ran = string(approval), false
			}
		}
		details, live = append(details, string(host)+": "+state), live || ran
	}
	if !live {
		warn("no agent has run the hooks as they now are", "start your agent once in "+d.w.Root+", and run mig doctor again")
	}
	if git == nil {
		warn("this is no git repository, so it has no git hooks", "run git init and mig init")
	} else if unwired := git.UnwiredHooks(); len(unwired) > 0 {
		warn("git does not run mig in "+strings.Join(unwired, " and "), "run mig init, as in every fresh clone")
	}
	if off := d.w.Config.Hooks.Off; len(off) > 0 {
		var names []string
		for _, guard := range slices.Sorted(slices.Values(off)) {
			names = append(names, string(guard))
		}
		details = append(details, "switched off: "+strings.Join(names, ", "))
	}
	return strings.Join(details, "; "), findings, nil
}

func (d doctor) heartbeat(host setup.Host) (state string, live bool) {
	beat, err := time.Parse(time.RFC3339, d.w.Note(workspace.Heartbeat(string(host))))
	if err != nil {
		return "never ran", false
	}
	if info, err := os.Stat(d.w.Path(host.Settings())); err != nil || info.ModTime().Truncate(time.Second).After(beat) {
		return "not run since its settings changed", false
	}
	return "live at " + beat.Local().Format("2006-01-02 15:04"), true
}
