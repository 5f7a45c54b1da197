package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/markdown"
	"mig/internal/migrate"
	"mig/internal/plan"
)

func init() { verbs = append(verbs, planCommand) }

func planCommand(d *door) *cobra.Command {
	return group("plan", "Draft a phased plan, and work through its checkpoints",
		newPlanCommand(d), showPlanCommand(d), checkpointPlanCommand(d), reviewPlanCommand(d))
}

func newPlanCommand(d *door) *cobra.Command {
	var req migrate.NewPlanRequest
	cmd := &cobra.Command{
		Use:     "new REQUEST",
		Short:   "Draft a plan, with the traps of the matching skills as prohibitions",
		Example: `  mig plan new "Show the refund's progress on the order page. Do not change the API."`,
		Args:    cobra.MinimumNArgs(1),
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (migrate.Answer[migrate.NewPlanResult], error) {
			req.Request = strings.Join(args, " ")
			return migrate.NewPlan(ctx, env, req)
		}, func(w io.Writer, result migrate.NewPlanResult) {
			fmt.Fprintf(w, "drafted %s from %s: %d phases\n", result.Plan, result.Basis, result.Phases)
			fmt.Fprintln(w, "Its tasks are guesses from the request's words. Read that code, correct the plan, then run mig plan show.")
		}),
	}
	cmd.Flags().StringVar(&req.Name, "name", "", "the plan's name; the request's first words by default")
	return cmd
}

func showPlanCommand(d *door) *cobra.Command {
	return &cobra.Command{
		Use:     "show [PLAN]",
		Short:   "Show the open phase, and none of the later ones",
		Example: "  mig plan show",
		Args:    cobra.MaximumNArgs(1),
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (migrate.Answer[migrate.ShowPlanResult], error) {
			return migrate.ShowPlan(ctx, env, migrate.ShowPlanRequest{Plan: argument(args, 0)})
		}, printOpenPhase),
	}
}

func printOpenPhase(w io.Writer, result migrate.ShowPlanResult) {
	if result.Open == nil {
		printStanding(w, result.PlanStanding)
		return
	}
	fmt.Fprintf(w, "%s\n\n%s\n\n", result.Context, result.Open.Text)
	if len(result.Skills) > 0 {
		fmt.Fprintf(w, "Skills to read: %s.\n", markdown.Escape(strings.Join(result.Skills, ", ")))
	}
	form := plan.CheckpointAnswer{Phase: result.Open.Number, Answers: make([]string, len(result.Open.Questions)), Files: []string{}, Unchanged: []plan.UnchangedFile{{}}}
	fmt.Fprintf(w, "This is phase %d of %d. When it is done, fill this in as .mig/answers.json, with every file that changed\n"+
		"and a reason for each task's file that did not, and run `mig plan checkpoint --answers .mig/answers.json`.\n\n%s",
		result.Open.Number, result.Phases, markdown.Fenced("json", string(files.EncodeJSON(form))))
}

func printStanding(w io.Writer, s migrate.PlanStanding) {
	next := map[plan.Stage]string{plan.InPhase: "next: mig plan show", plan.InReview: "next: mig plan review", plan.Finished: "reviewed and finished"}
	fmt.Fprintf(w, "%s: %d of %d checkpoints passed; %s\n", s.Plan, s.Passed, s.Phases, next[s.Stage])
}

func readJSONInput[T any](env migrate.Env, name string, into *T) error {
	content, err := readInput(env, name)
	if err != nil {
		return err
	}
	return files.DecodeJSON(name, files.Text(content), into)
}

func checkpointPlanCommand(d *door) *cobra.Command {
	var (
		req       migrate.CheckpointPlanRequest
		from      string
		unchanged []string
	)
	cmd := &cobra.Command{
		Use:   "checkpoint [PLAN]",
		Short: "Answer the open phase's questions, and list its files",
		Long: `An answer must say what was done or seen: "OK", "done" and 已完成 are refused. The files must be
those that git shows as changed since the phase began, by their paths from the repository's root.`,
		Example: "  mig plan checkpoint --answers .mig/answers.json\n  mig plan checkpoint --answer \"total() now sums cents\" --file app/Cart.kt",
		Args:    cobra.MaximumNArgs(1),
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (none migrate.Answer[migrate.PlanStanding], err error) {
			req.Plan = argument(args, 0)
			for _, pair := range unchanged {
				file, reason, found := strings.Cut(pair, "=")
				if !found {
					return none, diag.Inputf("--unchanged takes FILE=REASON, not %q", pair)
				}
				req.Unchanged = append(req.Unchanged, plan.UnchangedFile{File: file, Reason: reason})
			}
			if from != "" {
				if err := readJSONInput(env, from, &req.CheckpointAnswer); err != nil {
					return none, err
				}
			}
			return migrate.CheckpointPlan(ctx, env, req)
		}, printStanding),
	}
	flags := cmd.Flags()
	flags.StringVar(&from, "answers", "", "the `file` with the form that mig plan show prints, or - for standard input")
	flags.StringArrayVar(&req.Answers, "answer", nil, "the answer to the next question")
	flags.StringArrayVar(&req.Files, "file", nil, "a `file` that the phase changed")
	flags.StringArrayVar(&unchanged, "unchanged", nil, "`FILE=REASON` for a task's file that needed no change")
	for _, part := range []string{"answer", "file", "unchanged"} {
		cmd.MarkFlagsMutuallyExclusive("answers", part)
	}
	return cmd
}

func reviewPlanCommand(d *door) *cobra.Command {
	var from string
	cmd := &cobra.Command{
		Use:     "review [PLAN]",
		Short:   "Get the brief of the code review after the last phase, or file the review",
		Long:    "A critical finding keeps the plan open until the code changes and is reviewed again. A warning is recorded.",
		Example: "  mig plan review\n  mig plan review --answer .mig/review.json",
		Args:    cobra.MaximumNArgs(1),
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (none migrate.Answer[migrate.ReviewPlanResult], err error) {
			req := migrate.ReviewPlanRequest{Plan: argument(args, 0)}
			if from != "" {
				req.Answer = &plan.CodeReview{}
				if err := readJSONInput(env, from, req.Answer); err != nil {
					return none, err
				}
			}
			return migrate.ReviewPlan(ctx, env, req)
		}, printPlanReview),
	}
	cmd.Flags().StringVar(&from, "answer", "", "the `file` with the review, or - for standard input")
	return cmd
}

func printPlanReview(w io.Writer, result migrate.ReviewPlanResult) {
	brief := result.Brief
	if brief == nil {
		printStanding(w, result.PlanStanding)
		return
	}
	fmt.Fprintf(w, "# Code review of %s\n\nRead these changes as someone who did not write them (git diff %s):\n\n", markdown.Code(result.Plan), brief.Since)
	for _, file := range brief.Files {
		fmt.Fprintln(w, "-", markdown.Code(file))
	}
	fmt.Fprintf(w, "\nA crash, lost data, a leak, a wrong result or a broken prohibition is critical; any other fault is a warning.\n\n")
	for _, prohibition := range brief.Prohibitions {
		fmt.Fprintln(w, "-", prohibition)
	}
	form := plan.CodeReview{Digest: brief.Digest, Findings: []plan.ReviewFinding{{Severity: "critical or warning", File: "path", Line: 1}}}
	fmt.Fprintf(w, "\nFill this in as .mig/review.json, with one entry for each finding, and run `mig plan review --answer .mig/review.json`.\n\n%s", markdown.Fenced("json", string(files.EncodeJSON(form))))
}
