package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"mig/internal/migrate"
	"mig/internal/skill"
)

func init() { verbs = append(verbs, skillCommand) }

func skillCommand(d *door) *cobra.Command {
	return group("skill", "Build, find and check the skills that hold what is known of each module",
		buildSkillCommand(d), findSkillsCommand(d), listSkillsCommand(d), addTrapCommand(d), checkSkillsCommand(d))
}

func buildSkillCommand(d *door) *cobra.Command {
	var req migrate.BuildSkillRequest
	cmd := &cobra.Command{
		Use:   "build MODULE | --all",
		Short: "Write what a program can know about a module, and a brief for the rest",
		Long: `MODULE is a Gradle or hvigor module, any folder of code, or the name of its skill.
A skill whose key files did not change is left alone; in any other, what people wrote stays.`,
		Example: "  mig skill build feature/order\n  mig skill build ../android/app\n  mig skill build --all --lang zh",
		Args:    cobra.MaximumNArgs(1),
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (migrate.Answer[migrate.BuildSkillResult], error) {
			req.Module = argument(args, 0)
			return migrate.BuildSkill(ctx, env, req)
		}, printBuiltSkills),
	}
	cmd.Flags().BoolVar(&req.All, "all", false, "every module of this repository's app")
	cmd.Flags().BoolVar(&req.Force, "force", false, "refresh although no key file changed")
	cmd.Flags().StringVar((*string)(&req.Lang), "lang", "", "en or zh, for a new skill; that of mig.json by default")
	return cmd
}

func printBuiltSkills(w io.Writer, result migrate.BuildSkillResult) {
	for _, built := range result.Skills {
		switch {
		case built.Brief == "":
			fmt.Fprintf(w, "%s: no key file changed since its last_updated_commit\n", built.Name)
		case len(result.Skills) == 1:
			printChanges(w, result.Changes)
			fmt.Fprint(w, "\n", built.Brief)
		default:
			fmt.Fprintln(w, built.Outcome, built.Path)
			for _, file := range built.Changed {
				fmt.Fprintln(w, "    changed:", file)
			}
		}
	}
	if len(result.Skills) > 1 && len(result.Changes) > 0 {
		fmt.Fprintln(w, "mig skill check lists what is left to write; --json has each brief")
	}
}

func findSkillsCommand(d *door) *cobra.Command {
	var req migrate.FindSkillsRequest
	cmd := &cobra.Command{
		Use:     "find TASK",
		Short:   "Find at most five skills for a task, in English or Chinese",
		Example: "  mig skill find \"the cart total is wrong after a refund\"\n  mig skill find 退款后购物车金额不对",
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (migrate.Answer[migrate.FindSkillsResult], error) {
			req.Task = strings.Join(args, " ")
			return migrate.FindSkills(ctx, env, req)
		}, func(w io.Writer, result migrate.FindSkillsResult) {
			if fmt.Fprint(w, strings.TrimPrefix(skill.Markdown(result.Skills), "\n")); len(result.Skills) == 0 {
				fmt.Fprintln(w, "no skill matches")
			}
		}),
	}
	cmd.Flags().StringArrayVar(&req.Files, "file", nil, "a `file` that the task concerns")
	return cmd
}

func listSkillsCommand(d *door) *cobra.Command {
	var req migrate.ListSkillsRequest
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the skills, make their links two-way, and update their index",
		Example: "  mig skill list",
		Args:    cobra.NoArgs,
		Run: serve(d, func(ctx context.Context, env migrate.Env, _ []string) (migrate.Answer[migrate.ListSkillsResult], error) {
			return migrate.ListSkills(ctx, env, req)
		}, func(w io.Writer, result migrate.ListSkillsResult) {
			for _, entry := range result.Skills {
				fmt.Fprintln(w, strings.TrimSpace(fmt.Sprintf("%-32s %-6s %s", entry.Name, entry.Type, entry.Module)))
			}
			if len(result.Skills) == 0 {
				fmt.Fprintln(w, "no skills; run mig skill build MODULE")
			}
			if len(result.Changes) > 0 {
				printChanges(w, result.Changes)
			}
		}),
	}
	cmd.Flags().BoolVar(&req.DryRun, "dry-run", false, "write nothing")
	return cmd
}

func addTrapCommand(d *door) *cobra.Command {
	var req migrate.AddTrapRequest
	cmd := &cobra.Command{
		Use:     "trap SKILL",
		Short:   "Record a mistake, so that briefs and plans warn of it",
		Example: `  mig skill trap feature-order --mistake "Summing prices as floats" --symptom "A cent is lost" --right "Sum cents" --source 3f2a9c1`,
		Args:    cobra.ExactArgs(1),
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (migrate.Answer[migrate.AddTrapResult], error) {
			req.Skill = args[0]
			return migrate.AddTrap(ctx, env, req)
		}, func(w io.Writer, result migrate.AddTrapResult) { printChanges(w, result.Changes) }),
	}
	cmd.Flags().StringVar(&req.Mistake, "mistake", "", "what was done wrong")
	cmd.Flags().StringVar(&req.Symptom, "symptom", "", "how it showed")
	cmd.Flags().StringVar(&req.Remedy, "right", "", "what to do instead")
	cmd.Flags().StringVar(&req.Source, "source", "", "the commit or ticket")
	return cmd
}

func checkSkillsCommand(d *door) *cobra.Command {
	return &cobra.Command{
		Use:     "check",
		Short:   "Check skills, AGENTS.md and CLAUDE.md as mig check does, with no mig.json needed",
		Example: "  mig skill check",
		Args:    cobra.NoArgs,
		Run: serve(d, func(ctx context.Context, env migrate.Env, _ []string) (migrate.Answer[migrate.CheckResult], error) {
			return migrate.CheckSkills(ctx, env, migrate.CheckSkillsRequest{})
		}, func(w io.Writer, result migrate.CheckResult) {
			fmt.Fprintln(w, "checked", strings.Join(result.Checked, ", "))
		}),
	}
}
