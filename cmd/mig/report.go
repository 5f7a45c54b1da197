package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"mig/internal/migrate"
)

func init() { verbs = append(verbs, reportCommand) }

func reportCommand(d *door) *cobra.Command {
	return &cobra.Command{
		Use:   "report",
		Short: "Write the Markdown views and the HTML report",
		Long: `Write migration-status.md, difference-log.md and migration-report.md in docs/migration,
and an offline page with the screenshots side by side. None of them is ever read back.`,
		Example: "  mig report",
		Args:    cobra.NoArgs,
		Run: serve(d, func(ctx context.Context, env migrate.Env, _ []string) (migrate.Answer[migrate.ReportResult], error) {
			return migrate.Report(ctx, env, migrate.ReportRequest{})
		}, func(w io.Writer, result migrate.ReportResult) {
			if len(result.Changes) > 0 {
				printChanges(w, result.Changes)
			}
			fmt.Fprintln(w, "open", result.HTML, "in a browser")
		}),
	}
}
