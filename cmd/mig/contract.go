package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"mig/internal/migrate"
)

func init() { verbs = append(verbs, contractCommand) }

func contractCommand(d *door) *cobra.Command {
	var req migrate.ContractRequest
	cmd := &cobra.Command{
		Use:   "contract UNIT | --all",
		Short: "Draft or refresh contracts",
		Long: `Draft a unit's contract from the scan, and list what is left to write in it.
In a contract that exists, only the generated Android block is replaced.`,
		Example: "  mig contract login\n  mig contract --all",
		Args:    cobra.MaximumNArgs(1),
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (migrate.Answer[migrate.ContractResult], error) {
			req.Unit = argument(args, 0)
			return migrate.Contract(ctx, env, req)
		}, func(w io.Writer, result migrate.ContractResult) { printChanges(w, foldChanges(result.Changes)) }),
	}
	cmd.Flags().BoolVar(&req.All, "all", false, "every unit")
	cmd.Flags().BoolVar(&req.DryRun, "dry-run", false, "list the changes and make none")
	return cmd
}
