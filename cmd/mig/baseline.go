package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"mig/internal/migrate"
)

func init() { verbs = append(verbs, baselineCommand) }

type baselineAnswer = migrate.Answer[migrate.BaselineResult]

func baselineCommand(d *door) *cobra.Command {
	var req migrate.BaselineRequest
	cmd := &cobra.Command{
		Use:   "baseline page [NAME] | feature NAME | component NAME | all",
		Short: "Capture the Android states that the port must match",
		Long: `Build the Android app, play the contract's scenarios on a device, and store each
state's screenshot and UI tree as evidence.`,
		Example: "  mig baseline page login\n  mig baseline all --stale",
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (baselineAnswer, error) {
			req.Kind, req.Unit = args[0], argument(args, 1)
			return migrate.Baseline(ctx, env, req)
		}, printBaseline),
	}
	takeSelection(cmd, &req.Selection)
	cmd.Flags().BoolVar(&req.Record, "record", false, "record the fixtures anew from the backend that mig.json names")
	cmd.AddCommand(&cobra.Command{
		Use:   "import UNIT PATH",
		Short: "Take existing captures as the baseline (for people only)",
		Long: `For an app that no longer runs. PATH holds a capture folder or an image for each
state, named after it. The import counts as a difference until a person accepts it.`,
		Example: "  mig baseline import login ../old-captures/login",
		Args:    cobra.ExactArgs(2),
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (baselineAnswer, error) {
			return migrate.ImportBaseline(ctx, env, migrate.ImportRequest{Unit: args[0], Path: args[1]})
		}, printBaseline),
	})
	return cmd
}

func takeSelection(cmd *cobra.Command, selection *migrate.Selection) {
	cmd.Args, cmd.ValidArgs = cobra.RangeArgs(1, 2), []string{"page", "feature", "component", migrate.All}
	cmd.Flags().BoolVar(&selection.Stale, "stale", false, "with all: only units that have no fresh, good record")
	cmd.Flags().StringVar(&selection.Shard, "shard", "", "with all: the I-th of N parts, as `I/N`")
}

func printBaseline(w io.Writer, result migrate.BaselineResult) {
	for _, record := range result.Stored {
		fmt.Fprintln(w, "stored", record)
	}
	if len(result.Units) == 0 {
		fmt.Fprintln(w, "no unit with a complete contract needs a baseline")
	}
	printVerdicts(w, result.Units)
}
