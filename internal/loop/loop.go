// Package loop owns the outer loop: it starts agents, watches what they change,
// commits, and keeps to its limits. What is left to do, and what proves it, is
// the word of a migrate.Backlog.
package loop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"mig/internal/diag"
	"mig/internal/migrate"
	"mig/internal/workspace"
)

// A Request is one run of the loop.
type Request struct {
	Plan      string // the migration when empty
	Task      string // all when empty
	VerifyCmd string
	Jobs      int
	// Retry takes parked tasks again.
	Retry bool
	// Broken starts although the verify command fails, for work that is to mend it.
	Broken bool
	// Settings go over those of mig.json.
	Settings workspace.Loop
	// Watch, when set, hears of each step. It is called by one job at a time.
	Watch func(Live)
}

// A Result says how things stand.
type Result struct {
	Tasks []migrate.BacklogTask `json:"tasks"`
	// Rounds lists those of this run.
	Rounds []Round `json:"rounds,omitempty"`
	// Stop says why the run ended before all was done.
	Stop string  `json:"stop,omitempty"`
	Cost float64 `json:"cost_usd"`
	// Live is what a running loop is doing.
	Live *Live `json:"live,omitempty"`
	// Next is what a dry run would start with.
	Next *Preview `json:"next,omitempty"`
}

// A Round is one task, from the first generator to the commit.
type Round struct {
	Task     string               `json:"task"`
	Outcome  migrate.RoundOutcome `json:"outcome"`
	Attempts int                  `json:"attempts"`
	Reason   string               `json:"reason,omitempty"`
	Commit   string               `json:"commit,omitempty"`
	// Branch keeps work that was not committed.
	Branch string `json:"branch,omitempty"`
}

// A limit ends a run in good order.
type limit string

func (l limit) Error() string { return string(l) }

// A loop is one run.
type loop struct {
	Request
	env     migrate.Env // at the root of the workspace
	w       *workspace.Workspace
	backlog migrate.Backlog
	main    *tree
	state   *state
	secrets []string

	// landing is held while the main branch is read or moved.
	landing sync.Mutex
	// good holds the commits that are known to be no break: true if the verify command passed on one.
	good sync.Map
	// hooksChecked lets the hooks be missed once.
	hooksChecked sync.Once
}

// Run works until the backlog is done, blocked, or out of its limits. It answers
// yes only if everything in its scope is done.
func Run(ctx context.Context, env migrate.Env, req Request) (answer migrate.Answer[Result], err error) {
	if role := os.Getenv(migrate.AgentVariable); role != "" {
		return answer, diag.Inputf("this is the %s of a loop, which cannot start another", role)
	}
	l, err := open(ctx, env, req)
	if err != nil {
		return answer, err
	}
	unlock, err := l.state.lock()
	if err != nil {
		return answer, err
	}
	defer unlock()
	// Before mig.json is read, since the agent of a killed run may have changed it.
	if err := cmp.Or(l.salvage(ctx, l.main), l.removeWorktrees(ctx)); err != nil {
		return answer, err
	}
	if err := l.configure(); err != nil {
		return answer, err
	}
	if err := l.checkReady(ctx); err != nil {
		return answer, err
	}

	s := &schedule{loop: l, deferred: map[string]string{}, running: map[string]migrate.BacklogTask{}, solo: map[string]bool{}, repeats: map[string]int{}}
	answer, err = s.conclude(ctx, s.work(ctx))
	switch {
	case answer.OK && err == nil:
		l.notify(ctx, "done", "everything in scope is done")
	case err != nil && !errors.Is(err, context.Canceled):
		l.notify(ctx, "blocked", err.Error())
	case err == nil:
		l.notify(ctx, "blocked", answer.Result.Stop)
	}
	return answer, err
}

func open(ctx context.Context, env migrate.Env, req Request) (l *loop, err error) {
	if req.Plan != "" {
		req.Plan = (&workspace.Workspace{Root: env.Dir}).Path(req.Plan)
	}
	if root, ok := workspace.FindRoot(env.Dir); ok {
		env.Dir = root
	}
	l = &loop{Request: req, env: env, secrets: secretsIn(os.Environ())}
	if l.main, err = openTree(ctx, env.Runner, env.Dir); err != nil {
		return nil, err
	}
	l.state = &state{dir: l.main.private, watch: req.Watch}
	return l, nil
}

func (l *loop) configure() (err error) {
	if err = l.readSettings(); err == nil {
		l.backlog, err = migrate.OpenBacklog(l.env, l.w, l.Plan)
	}
	return err
}

func (l *loop) readSettings() (err error) {
	if l.Jobs < 0 || l.Jobs > mostJobs {
		return diag.Inputf("--jobs must be from 1 to %d", mostJobs)
	}
	if err := l.Settings.Check(); err != nil {
		return err
	}
	if l.w, err = workspace.OpenOrDefault(l.env.Dir); err != nil {
		return err
	}
	l.w.Config.VerifyCmd = cmp.Or(l.VerifyCmd, l.w.Config.VerifyCmd)
	l.Settings = l.Settings.Over(l.w.Config.Loop).OrDefaults()
	return nil
}

func (l *loop) checkReady(ctx context.Context) error {
	if _, err := l.scope(ctx); err != nil {
		return err
	}
	if err := cmp.Or(checkAgent(l.Settings.Generator), checkAgent(l.Settings.Evaluator), l.main.checkIdentity(ctx)); err != nil {
		return err
	}
	if _, err := l.main.checkClean(ctx, l.backlog.Custody().Records); err != nil {
		return err
	}
	return l.state.update(func(s *saved) {
		if s.Live = (Live{Started: time.Now()}); l.Retry {
			s.Parked = nil
		}
	})
}

// scope lists the tasks that the run is about.
func (l *loop) scope(ctx context.Context) ([]migrate.BacklogTask, error) {
	tasks, err := l.backlog.Tasks(ctx, l.env)
	if err != nil || l.Task == "" {
		return tasks, err
	}
	var ids []string
	for _, task := range tasks {
		ids = append(ids, task.ID)
	}
	i := slices.Index(ids, l.Task)
	if i < 0 {
		return nil, diag.Inputf("no task is named %q%s", l.Task, diag.Suggest(l.Task, ids))
	}
	return tasks[i : i+1], nil
}

func (l *loop) say(format string, args ...any) {
	if l.env.OnProgress != nil {
		l.env.OnProgress(migrate.Progress{Message: l.scrub(fmt.Sprintf(format, args...))})
	}
}

// pause waits longer each time, and at least until a limit lifts.
func (l *loop) pause(ctx context.Context, times int, until time.Time, why string) error {
	const mostDoublings = 5
	wait := max(time.Duration(l.Settings.Wait)<<min(times, mostDoublings), time.Until(until).Round(time.Second))
	l.say("waiting %s: %s", wait, why)
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(wait):
		return nil
	}
}
