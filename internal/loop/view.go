package loop

import (
	"context"
	"slices"

	"mig/internal/agent"
	"mig/internal/migrate"
)

// A Preview is the round that a run would start with.
type Preview struct {
	Task string `json:"task"`
	// Command and Prompt are empty for work that only has to be judged.
	Command []string `json:"command,omitempty"`
	Prompt  string   `json:"prompt,omitempty"`
}

// Status lists the tasks, and what a running loop is doing. It changes nothing, and answers yes.
func Status(ctx context.Context, env migrate.Env, req Request) (migrate.Answer[Result], error) {
	_, result, err := survey(ctx, env, req)
	return migrate.Answer[Result]{OK: true, Result: result}, err
}

// DryRun adds the round that would come next.
func DryRun(ctx context.Context, env migrate.Env, req Request) (migrate.Answer[Result], error) {
	l, result, err := survey(ctx, env, req)
	answer := migrate.Answer[Result]{OK: true, Result: result}
	if err != nil {
		return answer, err
	}
	i := slices.IndexFunc(result.Tasks, func(task migrate.BacklogTask) bool { return !task.Done && task.Blocked == "" })
	if i < 0 {
		return answer, nil
	}
	task := result.Tasks[i]
	result.Next = &Preview{Task: task.ID}
	job, err := l.backlog.Take(ctx, l.env, task.ID)
	if err != nil || !task.NeedsGenerator() {
		return answer, err
	}
	result.Next.Prompt = l.generatorPrompt(job, nil, l.main.earlierWork(ctx, task.Name))
	if generator := l.Settings.Generator; generator.Named() {
		command := generator.Command(l.request(agent.Generator, "", l.w))
		result.Next.Command = append([]string{command.Path}, command.Args...)
	}
	return answer, nil
}

func survey(ctx context.Context, env migrate.Env, req Request) (*loop, *Result, error) {
	l, err := open(ctx, env, req)
	if err != nil {
		return nil, nil, err
	}
	if err := l.configure(); err != nil {
		return nil, nil, err
	}
	tasks, err := l.scope(ctx)
	if err != nil {
		return nil, nil, err
	}
	for i, task := range tasks {
		if !task.Done && !l.Retry {
			tasks[i].Blocked = (&schedule{loop: l}).obstacle(task)
		}
	}
	live := l.state.read().Live
	result := &Result{Tasks: tasks, Cost: live.Cost}
	if l.state.running() {
		result.Live = &live
	}
	return l, result, nil
}
