package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"mig/internal/migrate"
)

func init() { verbs = append(verbs, differenceCommand) }

type differenceAnswer = migrate.Answer[migrate.DifferenceResult]

func differenceCommand(d *door) *cobra.Command {
	return group("difference", "Record a platform difference, or accept it as a person",
		addDifferenceCommand(d), listDifferencesCommand(d), acceptDifferenceCommand(d))
}

func addDifferenceCommand(d *door) *cobra.Command {
	var req migrate.AddDifferenceRequest
	cmd := &cobra.Command{
		Use:   "add UNIT TITLE",
		Short: "Write down a departure from Android",
		Long: `Write a difference's file. Parts that no flag gives are left for you to write, and
until then it excuses nothing. A unit with a difference is at most conditional.`,
		Example: `  mig difference add settings "System switch style" --excuses 'switch "Notify"' --reason "ArkUI draws its own thumb"`,
		Args:    cobra.ExactArgs(2),
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (differenceAnswer, error) {
			req.Unit, req.Title = args[0], args[1]
			return migrate.AddDifference(ctx, env, req)
		}, printDifferences),
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&req.Excuses, "excuses", nil, "a finding's `key`, or a part that only it has; mig difference list UNIT shows them")
	flags.StringArrayVar(&req.Covers, "covers", nil, "the `key` of a scanned fact that it accounts for")
	flags.StringVar(&req.Android, "android", "", "what Android does")
	flags.StringVar(&req.Harmony, "harmony", "", "what HarmonyOS does")
	flags.StringVar(&req.Reason, "reason", "", "why they differ")
	flags.StringVar(&req.Impact, "impact", "", "what the user notices")
	flags.StringVar(&req.Decision, "decision", "", "what was decided")
	flags.StringVar(&req.FollowUp, "follow-up", "", "what is left to do, or none")
	return cmd
}

func listDifferencesCommand(d *door) *cobra.Command {
	return &cobra.Command{
		Use:     "list [UNIT]",
		Short:   "List differences, with masks, waivers and the like",
		Example: "  mig difference list settings",
		Args:    cobra.MaximumNArgs(1),
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (differenceAnswer, error) {
			return migrate.ListDifferences(ctx, env, migrate.ListDifferencesRequest{Unit: argument(args, 0)})
		}, printDifferences),
	}
}

func acceptDifferenceCommand(d *door) *cobra.Command {
	var req migrate.AcceptDifferenceRequest
	cmd := &cobra.Command{
		Use:     "accept ID... | --unit UNIT",
		Short:   "Accept differences as they read now (for people only)",
		Example: "  mig difference accept settings-system-switch-style",
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (differenceAnswer, error) {
			req.IDs = args
			return migrate.AcceptDifference(ctx, env, req)
		}, printDifferences),
	}
	cmd.Flags().StringVar(&req.Unit, "unit", "", "every difference of this unit")
	cmd.Flags().StringVar(&req.By, "by", "", "your `name`; git's user.name by default")
	return cmd
}

func printDifferences(w io.Writer, result migrate.DifferenceResult) {
	for _, difference := range result.Differences {
		state := "not accepted"
		if difference.AcceptedBy != "" {
			state = "accepted by " + difference.AcceptedBy
		}
		fmt.Fprintf(w, "%s (%s): %s\n", difference.ID, state, difference.Title)
	}
	if len(result.Differences) == 0 {
		fmt.Fprintln(w, "no differences")
	}
	for _, key := range result.Excusable {
		fmt.Fprintln(w, "can be excused:", key)
	}
	if len(result.Changes) > 0 {
		printChanges(w, result.Changes)
	}
}
