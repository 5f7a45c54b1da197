package main

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"mig/internal/migrate"
	"mig/internal/setup"
)

func init() { verbs = append(verbs, initCommand) }

func initCommand(d *door) *cobra.Command {
	var req migrate.InitRequest
	cmd := &cobra.Command{
		Use:   "init [--android DIR | --profile android|harmony]",
		Short: "Give coding agents the rules, tools and guards of this repository",
		Long: `Write mig.json, the rules, skills, subagents, hook settings, the MCP entry, git hooks
and a CI workflow. For a migration, run it in the HarmonyOS repository with --android.
Without that flag it sets up a plain Android, HarmonyOS or other project.

Existing files are merged, and nothing that a person wrote or edited is replaced.
Run it again after an upgrade or in a fresh clone; it remembers its choices.`,
		Example: `  mig init --android ../android --lang zh
  mig init --profile harmony --agent claude
  mig init --verify-cmd "make test" --dry-run
  mig init --remove`,
		Args: cobra.NoArgs,
		Run: serve(d, func(ctx context.Context, env migrate.Env, _ []string) (migrate.Answer[migrate.InitResult], error) {
			return migrate.Init(ctx, env, req)
		}, printInit),
	}
	flags := cmd.Flags()
	flags.StringVar(&req.Android, "android", "", "the Android project's `folder`, for a migration")
	flags.StringVar((*string)(&req.Profile), "profile", "", "android or harmony, for a repository with no migration (default: by its files)")
	flags.StringSliceVar(&req.Agents, "agent", nil, "claude, codex or cursor (default: those set up before, or all)")
	flags.StringVar((*string)(&req.Lang), "lang", "", "the language of the documents: en or zh (default: as before, or en)")
	flags.StringVar(&req.VerifyCmd, "verify-cmd", "", "the `command` that proves a change (default: by the project's files)")
	flags.BoolVar(&req.DryRun, "dry-run", false, "list the changes and make none")
	flags.BoolVar(&req.Remove, "remove", false, "undo the set-up; keep contracts, evidence and what people edited")
	return cmd
}

func printInit(w io.Writer, result migrate.InitResult) {
	printChanges(w, result.Changes)
	if result.Removed {
		return
	}
	fmt.Fprintf(w, "profile: %s; verify_cmd: %s\n", result.Profile, result.VerifyCmd)
	if result.DryRun || len(result.Changes) == 0 {
		return
	}
	if slices.Contains(result.Agents, setup.Codex) {
		fmt.Fprintln(w, "Codex runs no hook until you start it here, trust the project and approve the hooks.")
	}
	if result.Profile == setup.Migration {
		fmt.Fprintln(w, "If there is no HarmonyOS project here yet, mig scaffold creates one.")
	}
	fmt.Fprintln(w, "Next: commit these files, start your agent in this folder, and run mig doctor.")
}
