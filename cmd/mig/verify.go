package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"mig/internal/migrate"
)

func init() { verbs = append(verbs, verifyCommand) }

func verifyCommand(d *door) *cobra.Command {
	var req migrate.VerifyRequest
	cmd := &cobra.Command{
		Use:   "verify page [NAME] | feature NAME | component NAME | all",
		Short: "Prove a port on a HarmonyOS device, against its Android baseline",
		Long: `Check static parity, build, play the contract's scenarios, compare each state with
the baseline, and store the evidence. Exits 0 only if all of that holds, 1 if the
port is at fault, and 3 if a device or tool is.

With no name, page takes the unit in hand, the units that uncommitted work touches,
and verified units that went stale, so it can be the fixed verify_cmd of any loop.`,
		Example: "  mig verify page login\n  mig verify page\n  mig verify all --shard 1/4 --junit verify.xml",
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (migrate.Answer[migrate.VerifyResult], error) {
			req.Kind, req.Unit = args[0], argument(args, 1)
			return migrate.Verify(ctx, env, req)
		}, printVerify),
	}
	takeSelection(cmd, &req.Selection)
	cmd.Flags().StringVar(&req.JUnit, "junit", "", "also write the outcome to this JUnit XML `file`")
	return cmd
}

func printVerify(w io.Writer, result migrate.VerifyResult) {
	for _, picture := range result.Pictures {
		fmt.Fprintln(w, "picture", picture)
	}
	if len(result.Units) == 0 {
		fmt.Fprintln(w, "nothing to verify")
	}
	printVerdicts(w, result.Units)
	if result.NotReady > 0 {
		fmt.Fprintf(w, "%d more units have no complete contract or no code yet\n", result.NotReady)
	}
}
