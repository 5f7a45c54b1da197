package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"mig/internal/migrate"
)

func init() { verbs = append(verbs, checkCommand) }

func checkCommand(d *door) *cobra.Command {
	var req migrate.CheckRequest
	cmd := &cobra.Command{
		Use:   "check [PATH...] [--release]",
		Short: "Check contracts, skills, plans, hook settings and evidence",
		Long: `Check what people, agents and mig have stored, and recompute each verification from
its captures. With --release, also fail while a unit is unfinished, a difference is
not accepted, or a review is the implementer's own.`,
		Example: "  mig check\n  mig check docs/migration/pages/login.md\n  mig check --release",
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (migrate.Answer[migrate.CheckResult], error) {
			req.Paths = args
			return migrate.Check(ctx, env, req)
		}, func(w io.Writer, result migrate.CheckResult) {
			fmt.Fprintln(w, "checked:", strings.Join(result.Checked, "; "))
		}),
	}
	cmd.Flags().BoolVar(&req.Release, "release", false, "require a finished migration")
	return cmd
}
