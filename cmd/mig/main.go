// Command mig moves an Android app to HarmonyOS with coding agents, and keeps
// the proof of what is done. Each verb has a file that holds its flags and text.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"mig/internal/diag"
	"mig/internal/hook"
	"mig/internal/migrate"
)

// verbs holds one constructor for each verb; a verb's own file adds it.
var verbs []func(*door) *cobra.Command

func main() {
	// A guard runs before each of an agent's tools, so it skips the command tree and the signal handler.
	if args := os.Args[1:]; len(args) == 2 && args[0] == "hook" && slices.Contains(hookHosts[:], hook.Host(args[1])) {
		d := &door{stdout: os.Stdout, stderr: os.Stderr, dir: "."}
		d.answerHook(context.Background(), hook.Host(args[1]))
		os.Exit(int(d.exit))
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal lets mig restore devices; a second one ends it at once.
	context.AfterFunc(ctx, stop)
	os.Exit(int(run(ctx, os.Args[1:], os.Stdout, os.Stderr)))
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (exit diag.Exit) {
	d := &door{stdout: stdout, stderr: stderr}
	defer func() {
		if cause := recover(); cause != nil {
			d.fail(fmt.Errorf("this is a bug in mig: %v\n%s", cause, debug.Stack()))
			exit = d.exit
		}
	}()

	root := rootCommand(d)
	root.SetArgs(args)
	if err := root.ExecuteContext(ctx); err != nil {
		// Cobra stops at the first bad flag, which may come before --json.
		d.json = slices.Contains(args, "--json")
		d.fail(diag.Inputf("%w", err))
	}
	return d.exit
}

func rootCommand(d *door) *cobra.Command {
	root := &cobra.Command{
		Use:   "mig",
		Short: "Move an Android app to HarmonyOS with coding agents, and prove what is done",
		Long: `Move an Android app to HarmonyOS with coding agents, and prove what is done.

Set up with init, doctor, inventory and convert. Then, for each unit: next, contract,
baseline, verify and review. status and report show where the work stands, and loop
has an agent do all of it.`,
		Example:       "  mig init --android ../app-android\n  mig doctor\n  mig next",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(d.stdout)
	root.SetErr(d.stderr)
	root.PersistentFlags().BoolVar(&d.json, "json", false, "print one JSON object, on failure too")
	root.PersistentFlags().StringVarP(&d.dir, "dir", "C", ".", "run as if started in this `folder`")
	for _, verb := range verbs {
		root.AddCommand(verb(d))
	}
	return root
}

func (d *door) fail(err error) {
	show(d, migrate.Answer[struct{}]{}, err, nil)
}
