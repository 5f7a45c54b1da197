package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"mig/internal/migrate"
)

func init() { verbs = append(verbs, convertCommand) }

func convertCommand(d *door) *cobra.Command {
	var req migrate.ConvertRequest
	cmd := &cobra.Command{
		Use:   "convert",
		Short: "Turn the Android app's resources and permissions into HarmonyOS ones",
		Long: `Convert strings, plurals, arrays, colours, dimensions, images, fonts, raw files and
assets of every module that the app is built from, and add its permissions to module.json5.

Every input is converted or reported as lost; --json lists each with its $r(…) name.
A value that a person wrote or changed is never overwritten. Commit
docs/migration/converted.json, which records what mig wrote.`,
		Example: `  mig convert --dry-run
  mig convert --android ../app-android --harmony .`,
		Args: cobra.NoArgs,
		Run: serve(d, func(ctx context.Context, env migrate.Env, _ []string) (migrate.Answer[migrate.ConvertResult], error) {
			return migrate.Convert(ctx, env, req)
		}, printConvert),
	}
	convertFlags(cmd, &req)
	return cmd
}

func convertFlags(cmd *cobra.Command, req *migrate.ConvertRequest) {
	cmd.Flags().StringVar(&req.Android, "android", "", "the Android project's `DIR` (default: from mig.json)")
	cmd.Flags().StringVar(&req.Harmony, "harmony", "", "the HarmonyOS project's `DIR` (default: the one with mig.json)")
	cmd.Flags().StringVar(&req.Module, "module", "", "the HarmonyOS module's `NAME` (default: the entry module)")
	cmd.Flags().BoolVar(&req.DryRun, "dry-run", false, "list the changes and make none")
}

func printConvert(w io.Writer, result migrate.ConvertResult) {
	printChanges(w, foldChanges(result.Changes))
	fmt.Fprintf(w, "\n%-18s %9s %8s %6s\n", "type", "converted", "partial", "lost")
	for _, count := range result.Counts {
		fmt.Fprintf(w, "%-18s %9d %8d %6d\n", count.Type, count.Converted, count.Partial, count.Lost)
	}
	if result.DryRun {
		fmt.Fprintln(w, "dry run: nothing was written")
	}
}
