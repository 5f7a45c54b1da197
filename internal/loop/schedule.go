package loop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/migrate"
)

const (
	// comebacks is how often the loop waits for a device when nothing else is left.
	comebacks = 3
	// mostRepeats is how often generating for the same step of a task counts as
	// progress. More means that two tasks keep undoing each other.
	mostRepeats = 3
)

// A schedule hands tasks to jobs. Only the goroutine of Run touches it.
type schedule struct {
	*loop
	running  map[string]migrate.BacklogTask
	deferred map[string]string // the outage that each task met
	solo     map[string]bool   // tasks whose work did not merge
	repeats  map[string]int
	rounds   []Round
	stalls   int
	waits    int
}

type finished struct {
	task  migrate.BacklogTask
	place *tree
	round Round
	err   error
}

// work returns nil when nothing more can be taken, and a limit when one is reached.
func (s *schedule) work(ctx context.Context) (stop error) {
	ctx, cancel := context.WithTimeoutCause(ctx, time.Duration(s.Settings.MaxTime), limit(fmt.Sprintf("the time limit of %s is reached", s.Settings.MaxTime)))
	defer cancel()
	defer func() {
		if reached, ok := errors.AsType[limit](context.Cause(ctx)); ok && errors.Is(stop, context.DeadlineExceeded) {
			stop = reached
		}
	}()
	free, stop := s.places(ctx)
	for ended := make(chan finished); ; {
		for stop == nil && len(free) > 0 {
			var task *migrate.BacklogTask
			if task, stop = s.pick(ctx); task == nil {
				break
			}
			place, solo := free[0], s.solo[task.ID]
			free, s.running[task.ID] = free[1:], *task
			go func() {
				round, err := s.play(ctx, place, *task, solo)
				ended <- finished{*task, place, round, err}
			}()
		}
		if len(s.running) == 0 {
			if stop != nil || len(s.deferred) == 0 || s.waits > comebacks {
				return stop
			}
			stop = s.comeBack(ctx)
			continue
		}
		f := <-ended
		free = append(free, f.place)
		delete(s.running, f.task.ID)
		if f.err == nil {
			s.account(ctx, f)
		} else if _, orderly := errors.AsType[limit](f.err); !orderly {
			cancel() // the other jobs put their work aside
		}
		stop = cmp.Or(stop, f.err)
	}
}

func (s *schedule) pick(ctx context.Context) (*migrate.BacklogTask, error) {
	s.landing.Lock()
	defer s.landing.Unlock()
	tasks, err := s.scope(ctx)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(tasks, func(task migrate.BacklogTask) bool {
		return !task.Done && s.obstacle(task) == "" && s.independent(task)
	})
	if i < 0 {
		return nil, nil
	}
	if err := s.spent(); err != nil {
		return nil, err
	}
	return &tasks[i], nil
}

func (s *schedule) spent() error {
	switch {
	case len(s.rounds)+len(s.running) >= s.Settings.MaxRounds:
		return limit(fmt.Sprintf("the round limit of %d is reached", s.Settings.MaxRounds))
	case s.stalls >= s.Settings.MaxStalls:
		return limit(fmt.Sprintf("the limit of %d on rounds without progress is reached", s.stalls))
	default:
		return nil
	}
}

// obstacle says why a task cannot be taken.
func (s *schedule) obstacle(task migrate.BacklogTask) string {
	// A task that is asked for by name gets one more round.
	if parked, ok := s.state.read().Parked[task.Name]; ok && (s.Task == "" || len(s.rounds) > 0 && s.rounds[len(s.rounds)-1].Outcome == migrate.RoundParked) {
		return parked
	}
	return cmp.Or(s.deferred[task.ID], task.Blocked)
}

func (s *schedule) independent(task migrate.BacklogTask) bool {
	for _, other := range s.running {
		if other.ID == task.ID || slices.ContainsFunc(task.Files, func(file string) bool { return slices.Contains(other.Files, file) }) {
			return false
		}
	}
	return true
}

func (s *schedule) account(ctx context.Context, f finished) {
	id, round := f.task.ID, f.round
	switch round.Outcome {
	case migrate.RoundUnverified:
		if s.deferred[id] = round.Reason; round.Commit == "" {
			return // it only found the device still missing, which costs nothing
		}
	case migrate.RoundPassed:
		// Devices work again, so what waited for them is worth another try.
		clear(s.deferred)
		s.waits = 0
	case migrate.RoundParked:
		s.notify(ctx, "parked", id+": "+round.Reason)
	}
	s.solo[id] = round.Outcome == unmerged
	step := fmt.Sprint(id, " ", f.task.Step)
	if f.task.NeedsGenerator() {
		s.repeats[step]++
	}
	if round.Commit != "" && s.repeats[step] <= mostRepeats {
		s.stalls = 0
	} else if round.Outcome != unmerged {
		s.stalls++
	}
	s.rounds = append(s.rounds, round)
	s.say("%s", round)
}

// comeBack takes up again what met an outage: at once, and then after longer and longer pauses.
func (s *schedule) comeBack(ctx context.Context) error {
	if err := s.spent(); err != nil {
		return err
	}
	if s.waits++; s.waits > 1 {
		if err := s.pause(ctx, s.waits-2, time.Time{}, s.outage()); err != nil {
			return err
		}
	}
	clear(s.deferred)
	return nil
}

func (s *schedule) outage() string { return slices.Min(slices.Collect(maps.Values(s.deferred))) }

// conclude writes the final report, and answers from the backlog as it is committed.
func (s *schedule) conclude(ctx context.Context, stop error) (answer migrate.Answer[Result], err error) {
	reached, orderly := errors.AsType[limit](stop)
	answer.Result = &Result{Tasks: []migrate.BacklogTask{}, Rounds: s.rounds, Stop: string(reached), Cost: s.state.read().Live.Cost}
	if orderly {
		stop = nil
	}
	if err := cmp.Or(stop, s.removeWorktrees(context.WithoutCancel(ctx))); err != nil {
		return answer, err
	}
	tasks, err := s.scope(ctx)
	if err != nil {
		return answer, err
	}
	answer.Findings = s.unfinished(tasks)
	findings, err := s.report(ctx, len(answer.Findings) == 0)
	answer.Findings = append(answer.Findings, findings...)
	answer.OK, answer.Result.Tasks = !diag.HasError(answer.Findings), tasks
	if answer.OK {
		answer.Result.Stop = ""
	} else if answer.Result.Stop = cmp.Or(answer.Result.Stop, "what is left needs a person"); err == nil && len(s.deferred) > 0 {
		err = diag.Environmentf("work is committed as unverified; run mig loop again when this is mended: %s", s.outage())
	}
	return answer, err
}

// unfinished gives an error for each task that is stuck, and one for all that were not reached.
func (s *schedule) unfinished(tasks []migrate.BacklogTask) (findings []diag.Finding) {
	add := func(id, message string) {
		findings = append(findings, diag.Finding{Rule: "unfinished", Severity: diag.Error, Unit: id, Message: message})
	}
	var open []string
	for i, task := range tasks {
		if task.Done {
			continue
		}
		if tasks[i].Blocked = s.obstacle(task); tasks[i].Blocked == "" {
			open = append(open, task.ID)
		} else {
			add(task.ID, fmt.Sprintf("%s is %s: %s", task.ID, task.Status, tasks[i].Blocked))
		}
	}
	if len(open) > 0 {
		add("", "still to do: "+contracts.Abridge(open, 5))
	}
	if len(tasks) == 0 {
		add("", "nothing is in scope, so nothing is proven")
	}
	return findings
}

func (r Round) String() string {
	text := fmt.Sprintf("%s: %s", r.Task, r.Outcome)
	if r.Reason != "" {
		text += ": " + r.Reason
	}
	return text
}
