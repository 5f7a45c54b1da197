package proc

import (
	"context"
	"strings"

	"mig/internal/diag"
)

// Git asks git about the repository that Dir is in.
type Git struct {
	Runner Runner
	Dir    string
	Env    []string
}

// Output returns what git printed. Its failure is a fault of the environment, worded in English.
func (g Git) Output(ctx context.Context, args ...string) (string, error) {
	output, err := g.Runner.Run(ctx, Command{
		Path: "git", Dir: g.Dir, Args: append([]string{"--literal-pathspecs"}, args...),
		Env: append([]string{"GIT_OPTIONAL_LOCKS=0", "LC_ALL=C"}, g.Env...),
	})
	if err == nil && output.Exit != 0 {
		err = diag.Environmentf("git %s failed in %s: %s", args[0], g.Dir, strings.TrimSpace(string(output.Stderr)))
	}
	return string(output.Stdout), err
}

// List is Output, split at NULs.
func (g Git) List(ctx context.Context, args ...string) ([]string, error) {
	text, err := g.Output(ctx, args...)
	return strings.FieldsFunc(text, func(r rune) bool { return r == 0 }), err
}
