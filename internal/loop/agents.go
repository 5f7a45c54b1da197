package loop

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"mig/contracts"
	"mig/internal/agent"
	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/files"
	"mig/internal/migrate"
	"mig/internal/workspace"
)

func checkAgent(settings agent.Settings) error {
	if !settings.Named() {
		// None is looked for: an agent spends its owner's money.
		return diag.Inputf("name the agent with --agent claude|codex|cursor or --agent-cmd, or as loop.generator in %s", workspace.ConfigFile)
	}
	return settings.Installed()
}

// runAgent starts an agent in the round's tree, and lists every file that it changed.
func (r *round) runAgent(ctx context.Context, role agent.Role, prompt string) (reply agent.Reply, changed []string, err error) {
	if r.outside, err = r.tree.sentinel.Look(ctx, r.w); err != nil {
		return reply, nil, err
	}
	r.journal.Outside = r.outside.Digest()
	req := r.request(role, prompt, r.w)
	if role == agent.Evaluator {
		req.Schema = migrate.SchemaOf[migrate.ExamVerdict]()
	}
	if err := cmp.Or(r.tree.writeJournal(r.journal), r.step(string(role))); err != nil {
		return reply, nil, err
	}
	reply, runErr := r.converse(ctx, r.tree, req, r.logs, r.attempt)
	if changed, err = r.look(ctx); cmp.Or(runErr, err) != nil {
		return reply, nil, cmp.Or(runErr, err)
	}
	if r.moved, err = r.movedOutside(ctx); err != nil || len(r.moved) > 0 {
		return reply, slices.Compact(slices.Sorted(slices.Values(append(changed, r.moved...)))), err
	}
	r.journal.Outside = ""
	return reply, changed, r.tree.writeJournal(r.journal)
}

func (r *round) movedOutside(ctx context.Context) (moved []string, err error) {
	now, err := r.tree.sentinel.Look(ctx, r.w)
	was := map[evidence.Input]int{}
	for _, input := range slices.Concat(r.outside, now) {
		was[input]++
	}
	for input, times := range was {
		if times == 1 {
			moved = append(moved, input.Name)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(moved))), err
}

// checkOutside stops the loop if an agent changed what git could not take back.
func (r *round) checkOutside(ctx context.Context) error {
	if len(r.moved) == 0 {
		return nil
	}
	moved, err := r.movedOutside(ctx)
	r.journal.Outside, r.moved = "", nil
	if err = cmp.Or(err, r.tree.writeJournal(r.journal)); err != nil || len(moved) == 0 {
		return err
	}
	return errMoved(contracts.Abridge(moved, 5))
}

func errMoved(what string) error {
	return diag.Inputf("%s changed while an agent ran, which voids its work, and this repository cannot take that back; put it right, and run mig loop again", what)
}

func (l *loop) request(role agent.Role, prompt string, w *workspace.Workspace) agent.Request {
	req := agent.Request{
		Role: role, Prompt: prompt, Dir: w.Root, Reference: w.AndroidRoot(), Timeout: time.Duration(l.Settings.AgentTimeout),
		Env: []string{migrate.AgentVariable + "=" + string(role)}, Budget: l.Settings.MaxCost,
		Commands: []string{"mig", "git status", "git diff", "git log", "git show"},
	}
	for part := range strings.SplitSeq(w.Config.VerifyCmd, "&&") {
		if part = strings.TrimSpace(part); part != "" && !strings.ContainsAny(part, "(),*") { // a permission rule would misread those
			req.Commands = append(req.Commands, part)
		}
	}
	return req
}

func (l *loop) agentFor(role agent.Role) agent.Settings {
	if role == agent.Evaluator {
		return l.Settings.Evaluator
	}
	if role == agent.Planner {
		return l.Settings.Generator.Identity()
	}
	return l.Settings.Generator
}

// converse runs an agent until it is not rate limited, within the money that is left.
func (l *loop) converse(ctx context.Context, place *tree, req agent.Request, log logs, attempt int) (agent.Reply, error) {
	path, err := place.pathToMig()
	if req.Env = append(req.Env, path); req.Schema != nil {
		req.SchemaFile = filepath.Join(place.private, "schema.json")
		err = cmp.Or(err, files.Write(req.SchemaFile, req.Schema))
	}
	if err = cmp.Or(err, log.write(attempt, string(req.Role)+"-prompt.md", req.Prompt)); err != nil {
		return agent.Reply{}, err
	}
	for waits := 0; ; waits++ {
		if req.Budget = l.Settings.MaxCost - l.state.read().Live.Cost; req.Budget <= 0 {
			return agent.Reply{}, limit(fmt.Sprintf("the cost limit of $%.2f is reached", l.Settings.MaxCost))
		}
		started := time.Now()
		reply, err := l.agentFor(req.Role).Run(ctx, l.env.Runner, req)
		err = cmp.Or(err, l.state.update(func(s *saved) { s.Live.Cost += reply.Cost }), log.reply(attempt, req.Role, reply, time.Since(started)))
		switch {
		case err != nil:
			return reply, err
		case reply.Ending == agent.Refused:
			return reply, diag.Environmentf("the %s cannot work: %s", req.Role, l.scrub(reply.Text))
		case reply.Ending == agent.GaveUp && reply.Cost >= req.Budget:
			continue // to the limit above: it ran out of money, which is no fault of its work
		case reply.Ending != agent.Limited:
			return reply, nil
		}
		if err := l.pause(ctx, waits, reply.Until, summary([]string{reply.Text})); err != nil {
			return reply, err
		}
	}
}

// checkHooks tells once of hooks that did not run, since no host says so.
func (r *round) checkHooks() {
	r.hooksChecked.Do(func() {
		host := r.Settings.Generator.Agent
		beat, _ := time.Parse(time.RFC3339, r.w.Note(workspace.Heartbeat(host)))
		if host != "" && r.w.AndroidRoot() != "" && beat.Before(r.state.read().Live.Started.Truncate(time.Second)) {
			r.say("mig's hooks did not run in %s, so a forbidden write is found only after the work; mig doctor says why", host)
		}
	})
}

// pathToMig gives a PATH entry on which mig is this very program, and nothing else is shadowed.
func (t *tree) pathToMig() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", diag.Environmentf("mig cannot find its own program: %w", err)
	}
	bin := filepath.Join(t.private, "bin")
	if err := cmp.Or(os.RemoveAll(bin), os.MkdirAll(bin, 0o755)); err != nil {
		return "", err
	}
	if runtime.GOOS == "windows" {
		// Links need a privilege there. One script is for cmd.exe, and one for Git Bash.
		_, err = files.Apply(bin, []files.Edit{
			{Path: "mig.cmd", Content: []byte("@\"%MIG_SELF%\" %*\r\n")},
			{Path: "mig", Content: []byte("#!/bin/sh\nexec \"$MIG_SELF\" \"$@\"\n")},
		}, false)
		err = cmp.Or(err, os.Setenv("MIG_SELF", self))
	} else {
		err = os.Symlink(self, filepath.Join(bin, "mig"))
	}
	return "PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH"), err
}
