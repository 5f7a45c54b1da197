package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"mig/internal/migrate"
)

func init() { verbs = append(verbs, initCommand) }

func initCommand(d *door) *cobra.Command {
	var req migrate.InitRequest
	cmd := &cobra.Command{
		Use:     "init --android DIR",
		Short:   "Set up the HarmonyOS repository for a migration",
		Example: "  mig init --android ../android",
		Args:    cobra.NoArgs,
		Run: serve(d, func(ctx context.Context, env migrate.Env, _ []string) (migrate.Answer[migrate.InitResult], error) {
			return migrate.Init(ctx, env, req)
		}, func(w io.Writer, result migrate.InitResult) { printChanges(w, result.Changes) }),
	}
	cmd.Flags().StringVar(&req.Android, "android", "", "the Android project's `folder`")
	cmd.Flags().StringVar((*string)(&req.Lang), "lang", "en", "the language of generated documents: en or zh")
	cmd.Flags().BoolVar(&req.DryRun, "dry-run", false, "list the changes and make none")
	return cmd
}
