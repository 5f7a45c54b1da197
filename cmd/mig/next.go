package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"mig/internal/migrate"
)

func init() { verbs = append(verbs, nextCommand) }

func nextCommand(d *door) *cobra.Command {
	var req migrate.NextRequest
	cmd := &cobra.Command{
		Use:   "next [UNIT]",
		Short: "Take the next unit in hand, and print its brief",
		Long: `Pick the first unit in the order of work whose dependencies are implemented, or
stay with the one in hand. Exits 1 when work is left and all of it is blocked.`,
		Example: "  mig next\n  mig next settings\n  mig next --skip 'HarmonyOS has no such service'\n  mig next --peek --json",
		Args:    cobra.MaximumNArgs(1),
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (migrate.Answer[migrate.NextResult], error) {
			req.Unit = argument(args, 0)
			return migrate.Next(ctx, env, req)
		}, printNext),
	}
	cmd.Flags().BoolVar(&req.Peek, "peek", false, "do not take the unit in hand")
	cmd.Flags().StringVar(&req.Skip, "skip", "", "set the unit aside for a person, for this `REASON`, and take the next")
	return cmd
}

func printNext(w io.Writer, result migrate.NextResult) {
	switch result.Outlook {
	case migrate.Work:
		fmt.Fprint(w, result.Brief.Markdown())
	case migrate.AllDone:
		fmt.Fprintln(w, "all done; mig check --release lists what is left for a person")
	case migrate.AllBlocked:
		for _, unit := range result.Blocked {
			fmt.Fprintf(w, "%s: %s\n", unit.ID, unit.Reason)
		}
	}
}
