package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"mig/internal/migrate"
)

func init() { verbs = append(verbs, scaffoldCommand) }

func scaffoldCommand(d *door) *cobra.Command {
	var req migrate.ScaffoldRequest
	cmd := &cobra.Command{
		Use:   "scaffold [UNIT]",
		Short: "Create the HarmonyOS project, the debug launcher and a unit's skeleton",
		Long: `Create a Stage-model project if there is none, and add a launcher with which a debug
build opens any page directly. With a unit, also write its route and an ArkUI skeleton
with Android's ids and the converted resources in place.

No logic is translated. Each unfinished part has a MIG-SKELETON comment, and the unit
cannot pass while one is left. No existing file is replaced: where the page is a placeholder,
the skeleton is a component beside it.`,
		Example: `  mig scaffold
  mig scaffold login --dry-run`,
		Args: cobra.MaximumNArgs(1),
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (migrate.Answer[migrate.ScaffoldResult], error) {
			if len(args) > 0 {
				req.Unit = args[0]
			}
			return migrate.Scaffold(ctx, env, req)
		}, printScaffold),
	}
	convertFlags(cmd, &req.ConvertRequest)
	cmd.Flags().BoolVar(&req.New, "new", false, "write a skeleton although the unit is paired with existing code")
	return cmd
}

func printScaffold(w io.Writer, result migrate.ScaffoldResult) {
	printChanges(w, foldChanges(result.Changes))
	if result.Route != "" {
		fmt.Fprintf(w, "%s: %s, route %s\n", result.Unit, result.File, result.Route)
	}
	if result.DryRun {
		fmt.Fprintln(w, "dry run: nothing was written")
	}
}
