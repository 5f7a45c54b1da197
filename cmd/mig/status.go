package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"mig/contracts"
	"mig/internal/ledger"
	"mig/internal/migrate"
)

func init() { verbs = append(verbs, statusCommand) }

func statusCommand(d *door) *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:   "status [UNIT]",
		Short: "Show each unit's verdict, its reasons and the next command",
		Long: `Compute each unit's status from the sources, its contract and its evidence.
The exit status is 0 whatever the verdicts are; mig check --release is the gate.`,
		Example: "  mig status\n  mig status login --json",
		Args:    cobra.MaximumNArgs(1),
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (migrate.Answer[migrate.StatusResult], error) {
			return migrate.Status(ctx, env, migrate.StatusRequest{Unit: argument(args, 0)})
		}, func(w io.Writer, result migrate.StatusResult) { printStatus(w, result, all) }),
	}
	cmd.Flags().BoolVar(&all, "all", false, "also list each unit that was not begun")
	return cmd
}

func printStatus(w io.Writer, result migrate.StatusResult, all bool) {
	// Hundreds of units that were not begun would bury the rest.
	begun, todo := []ledger.Verdict{}, map[contracts.Kind][]string{}
	for _, v := range result.Units {
		if v.Status == ledger.Todo && !all && len(result.Units) > 1 {
			todo[v.Kind] = append(todo[v.Kind], v.ID)
		} else {
			begun = append(begun, v)
		}
	}
	printVerdicts(w, begun)
	for _, kind := range []contracts.Kind{contracts.Page, contracts.Component, contracts.Feature} {
		if ids := todo[kind]; len(ids) > 0 {
			fmt.Fprintf(w, "%s %ss: %s\n", paintStatus(ledger.Todo), kind, firstFew(ids, " (--all lists them)"))
		}
	}
	for _, excluded := range result.Excluded {
		fmt.Fprintf(w, "excluded     %s: %s\n", excluded.Unit, excluded.Reason)
	}
	if len(result.Units) == 1 {
		return
	}
	var counts []string
	for _, count := range result.Counts {
		counts = append(counts, fmt.Sprint(count.Units, " ", count.Status))
	}
	fmt.Fprintf(w, "\n%d units: %s\n", len(result.Units), strings.Join(counts, ", "))
}

func printVerdicts(w io.Writer, verdicts []ledger.Verdict) {
	const indent = "             "
	for _, v := range verdicts {
		fmt.Fprintln(w, paintStatus(v.Status), v.Kind, v.ID)
		for _, reason := range v.Reasons {
			fmt.Fprintln(w, indent+reason)
		}
		if v.Step == ledger.Repair {
			fmt.Fprintln(w, indent+"next: repair the code, then "+v.Next)
		} else if v.Next != "" {
			fmt.Fprintln(w, indent+"next: "+v.Next)
		}
	}
}
