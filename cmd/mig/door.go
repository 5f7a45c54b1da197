package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/migrate"
	"mig/internal/proc"
)

// A door is one run of the command line: its global flags, streams and exit status.
type door struct {
	stdout, stderr io.Writer
	json           bool
	dir            string
	exit           diag.Exit
	progress       progressView
}

// An operation is a call into package migrate, given the verb's arguments.
type operation[T any] func(ctx context.Context, env migrate.Env, args []string) (migrate.Answer[T], error)

// serve gives every verb the same shape: call the operation, show its answer as
// JSON or through print, and map the outcome to an exit status.
func serve[T any](d *door, call operation[T], print func(io.Writer, T)) func(*cobra.Command, []string) {
	return func(cmd *cobra.Command, args []string) {
		// The collector starts at 4 MB, and would run many times in a call that lasts a moment.
		// This raises its floor and not its rate; pages that nothing touches take no memory.
		ballast := make([]byte, 48<<20)
		defer runtime.KeepAlive(ballast)

		env, err := d.env()
		if err != nil {
			d.fail(err)
			return
		}
		answer, err := call(cmd.Context(), env, args)
		show(d, answer, err, print)
	}
}

func (d *door) env() (migrate.Env, error) {
	dir, err := filepath.Abs(d.dir)
	return migrate.Env{Dir: dir, Runner: proc.System{}, OnProgress: func(p migrate.Progress) { d.progress.show(d.stderr, p) }}, err
}

func show[T any](d *door, answer migrate.Answer[T], err error, print func(io.Writer, T)) {
	d.progress.clear()
	answer = answer.Sealed(err)
	d.exit = diag.ExitOf(err)
	if err == nil && !answer.OK {
		d.exit = diag.ExitNo
	}
	if d.json {
		_, _ = d.stdout.Write(files.EncodeJSON(answer))
		return
	}
	for _, finding := range answer.Findings {
		fmt.Fprintln(d.stdout, paintFinding(finding))
		if finding.Fix != "" {
			fmt.Fprintln(d.stdout, "    fix:", finding.Fix)
		}
	}
	if answer.Result != nil {
		print(d.stdout, *answer.Result)
	}
	if err != nil {
		fmt.Fprintln(d.stderr, "mig:", err)
	}
}

// printChanges lists what a generator wrote, or with --dry-run would write.
func printChanges(w io.Writer, changes []files.Change) {
	for _, change := range changes {
		fmt.Fprintf(w, "%-6s %s\n", change.Action, change.Path)
	}
	if len(changes) == 0 {
		fmt.Fprintln(w, "no changes")
	}
}

// argument returns an optional argument, or "".
func argument(args []string, i int) string {
	if i < len(args) {
		return args[i]
	}
	return ""
}

// group is a verb that only holds others. Cobra's default would print help and
// exit 0 for a mistyped one, which a script takes for a yes.
func group(name, short string, members ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, RunE: func(_ *cobra.Command, args []string) error {
		var names []string
		for _, member := range members {
			names = append(names, member.Name())
		}
		return fmt.Errorf("mig %s needs one of: %s%s", name, strings.Join(names, ", "), diag.Suggest(argument(args, 0), names))
	}}
	cmd.AddCommand(members...)
	return cmd
}
