package main

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"mig/internal/loop"
	"mig/internal/migrate"
)

func init() { verbs = append(verbs, loopCommand) }

func loopCommand(d *door) *cobra.Command {
	var (
		req          loop.Request
		once, dryRun bool
	)
	cmd := &cobra.Command{
		Use:   "loop",
		Short: "Have agents work until the migration, or a plan, is proven done",
		Long: `Pick a unit or task, start a fresh generator, verify afresh, have a fresh evaluator
review the work, commit, and go on. Work that fails three times is parked on a branch.
The tree must be clean, and is the loop's until it ends. After Ctrl-C or a kill, run
the same command again.

Exits 0 only when everything in scope is done, 1 at a limit or when what is left needs
a person, and 3 when a device, a tool or the agent's credentials are missing.`,
		Example: `  mig loop --agent claude --max-cost 50
  mig loop --agent codex --evaluator claude --jobs 3
  mig loop --plan search.json --agent-cmd ./my-agent --verify-cmd 'make test'`,
		Args: cobra.NoArgs,
		Run: serve(d, func(ctx context.Context, env migrate.Env, _ []string) (migrate.Answer[loop.Result], error) {
			if once {
				req.Settings.MaxRounds = 1
			}
			if dryRun {
				return loop.DryRun(ctx, env, req)
			}
			view := startLiveView(d.stderr)
			defer view.stop()
			env.OnProgress, req.Watch = view.say, view.show
			return loop.Run(ctx, env, req)
		}, printLoop),
	}
	shared, own, settings := cmd.PersistentFlags(), cmd.Flags(), &req.Settings
	shared.StringVar(&req.Plan, "plan", "", "a task list (.json) or a phased plan (.md), in place of the migration")
	shared.StringVar(&req.VerifyCmd, "verify-cmd", "", "the shell `line` that proves the work, in place of verify_cmd")
	shared.StringVar(&settings.Generator.Agent, "agent", "", "claude, codex or cursor")
	shared.StringVar(&settings.Generator.Cmd, "agent-cmd", "", "a shell `line` that takes a prompt on stdin, in place of --agent")
	shared.StringVar(&settings.Generator.Model, "model", "", "the agent's model")
	shared.Float64Var(&settings.MaxCost, "max-cost", 0, "stop after so many US `dollars` (default 100)")
	own.StringVar(&settings.Evaluator.Agent, "evaluator", "", "the evaluator's agent, if it is another")
	own.StringVar(&settings.Evaluator.Cmd, "evaluator-cmd", "", "the evaluator's shell `line`, if it is another")
	own.StringVar(&settings.Evaluator.Model, "evaluator-model", "", "the evaluator's model, if it is another")
	own.IntVar(&settings.MaxRounds, "max-rounds", 0, "stop after so many rounds (default 1000)")
	own.DurationVar((*time.Duration)(&settings.MaxTime), "max-time", 0, "stop after so long (default 72h)")
	own.StringVar(&req.Task, "task", "", "work on this unit or task alone, even if it is parked")
	own.IntVar(&req.Jobs, "jobs", 1, "work on so many at once, each in a git worktree")
	own.BoolVar(&req.Retry, "retry", false, "take parked work again")
	own.BoolVar(&req.Broken, "broken", false, "start although verify_cmd fails, for work that is to mend it")
	own.BoolVar(&once, "once", false, "stop after one round")
	own.BoolVar(&dryRun, "dry-run", false, "show the next round's command and prompt, and change nothing")
	cmd.AddCommand(&cobra.Command{
		Use:     "status",
		Short:   "Show the tasks, what is parked, and what a running loop is doing",
		Example: "  mig loop status\n  mig loop status --plan search.json",
		Args:    cobra.NoArgs,
		Run: serve(d, func(ctx context.Context, env migrate.Env, _ []string) (migrate.Answer[loop.Result], error) {
			return loop.Status(ctx, env, req)
		}, printLoopStatus),
	}, &cobra.Command{
		Use:     "plan REQUEST",
		Short:   "Have a planner agent write a task list",
		Example: `  mig loop plan "Let users search their notes" --agent claude`,
		Args:    cobra.ExactArgs(1),
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (migrate.Answer[loop.Planned], error) {
			return loop.Plan(ctx, env, req, args[0])
		}, func(w io.Writer, planned loop.Planned) {
			fmt.Fprintf(w, "wrote %s, with %d tasks; read it, commit it, and pass it to mig loop --plan\n", planned.File, len(planned.Plan.Tasks))
		}),
	})
	return cmd
}

func printLoop(w io.Writer, result loop.Result) {
	switch next := result.Next; {
	case next != nil && next.Prompt == "":
		fmt.Fprintf(w, "next: %s, which is verified and evaluated with no generator\n", next.Task)
	case next != nil:
		fmt.Fprintf(w, "next: %s\ncommand: %q\n\n%s\n", next.Task, next.Command, next.Prompt)
	case result.Stop != "":
		fmt.Fprintln(w, "stopped:", result.Stop)
	}
	done := 0
	for _, task := range result.Tasks {
		if task.Done {
			done++
		}
	}
	if len(result.Tasks) > 0 {
		fmt.Fprintf(w, "%d of %d done; ", done, len(result.Tasks))
	}
	fmt.Fprintf(w, "rounds: %d, cost: $%.2f\n", len(result.Rounds), result.Cost)
}

func printLoopStatus(w io.Writer, result loop.Result) {
	for _, task := range result.Tasks {
		if fmt.Fprintf(w, "%-12s %-20s %s\n", task.Status, task.ID, task.Title); task.Blocked != "" {
			fmt.Fprintln(w, "   ", task.Blocked)
		}
	}
	if result.Live != nil {
		fmt.Fprintln(w, "running:", describeLive(*result.Live))
	}
}
