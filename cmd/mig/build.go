package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"mig/device/screen"
	"mig/internal/migrate"
)

func init() { verbs = append(verbs, buildCommand) }

func buildCommand(d *door) *cobra.Command {
	var req migrate.BuildRequest
	cmd := &cobra.Command{
		Use:   "build android|harmony",
		Short: "Build an app, with the compiler's errors as findings",
		Long: `Build the debug variant of the Android app with Gradle, or of the HarmonyOS app
with ohpm and hvigor. An app whose sources have not changed is not built again.

The exit status is 1 for a fault in the code, and 3 for one in the machine, such
as a missing SDK. The full log is kept in .mig/logs.`,
		Example:   "  mig build harmony\n  mig build android --force",
		Args:      cobra.ExactArgs(1),
		ValidArgs: []string{string(screen.Android), string(screen.Harmony)},
		Run: serve(d, func(ctx context.Context, env migrate.Env, args []string) (migrate.Answer[migrate.BuildResult], error) {
			req.Platform = screen.Platform(args[0])
			return migrate.Build(ctx, env, req)
		}, printBuild),
	}
	cmd.Flags().BoolVar(&req.Force, "force", false, "build although no source has changed")
	return cmd
}

func printBuild(w io.Writer, result migrate.BuildResult) {
	switch {
	case len(result.Files) == 0:
		fmt.Fprintf(w, "%s: the build failed\n", result.Platform)
	case result.Reused:
		fmt.Fprintf(w, "%s: %s is unchanged\n", result.Platform, result.App)
	default:
		fmt.Fprintf(w, "%s: %s is ready\n", result.Platform, result.App)
	}
	for _, file := range result.Files {
		fmt.Fprintln(w, "  "+file)
	}
	if result.Log != "" {
		fmt.Fprintln(w, "log:", result.Log)
	}
}
