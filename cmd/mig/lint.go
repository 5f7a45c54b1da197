package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"mig/internal/migrate"
)

func init() { verbs = append(verbs, lintCommand) }

func lintCommand(d *door) *cobra.Command {
	return &cobra.Command{
		Use:   "lint [PATH...]",
		Short: "Check source code, with no SDK",
		Long: `Check files or folders, or else the whole project. It needs no SDK and no mig init.

What the ArkTS compiler would reject is an error: syntax, the arkts-* rules that
need no types, the rules of ArkUI, and unknown resources. Unregistered routes,
undeclared permissions and risks at run time in ArkTS and Kotlin are warnings.
The project's own rules, for any language, go in "lint" in mig.json.

It exits 1 if there is an error. Passing does not prove that the app builds.`,
		Example: `  mig lint
  mig lint entry/src/main/ets/pages/Login.ets
  mig lint --json ../android/app`,
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (migrate.Answer[migrate.LintResult], error) {
			return migrate.Lint(ctx, env, migrate.LintRequest{Paths: args})
		}, printLint),
	}
}

func printLint(w io.Writer, result migrate.LintResult) {
	switch result.Files {
	case 0:
		fmt.Fprintln(w, "checked nothing: no rule applies to these files")
	case 1:
		fmt.Fprintln(w, "checked 1 file")
	default:
		fmt.Fprintf(w, "checked %d files\n", result.Files)
	}
}
