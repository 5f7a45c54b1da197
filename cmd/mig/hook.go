package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"mig/internal/diag"
	"mig/internal/hook"
	"mig/internal/migrate"
	"mig/internal/workspace"
)

func init() { verbs = append(verbs, hookCommand) }

var hookHosts = [...]hook.Host{hook.Claude, hook.Codex, hook.Cursor}

func hookCommand(d *door) *cobra.Command {
	members := []*cobra.Command{group("git", "Check before a commit or a push",
		gitHookCommand(d, workspace.GuardCommit, "Run mig lint, lint_cmd and typecheck_cmd when code is staged"),
		gitHookCommand(d, workspace.GuardPush, "Run mig check and verify_cmd"))}
	for _, host := range hookHosts {
		members = append(members, &cobra.Command{
			Use: string(host), Short: "Answer the hook payload on standard input", Args: cobra.NoArgs,
			Run: func(cmd *cobra.Command, _ []string) { d.answerHook(cmd.Context(), host) },
		})
	}
	cmd := group("hook", "Guard an agent's tools and git; mig init wires these up", members...)
	cmd.Example = `  echo '{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"git reset --hard"}}' | mig hook claude`
	return cmd
}

// answerHook never exits with 2, which hosts take for a refusal.
func (d *door) answerHook(ctx context.Context, host hook.Host) {
	debug.SetTraceback("crash") // a panic on another goroutine would exit with 2
	env, err := d.env()
	var payload, reply []byte
	if err == nil {
		payload, err = io.ReadAll(os.Stdin)
	}
	if err == nil {
		reply, err = hook.Answer(ctx, hookEnv(env), host, payload)
	}
	if err != nil {
		fmt.Fprintln(d.stderr, "mig hook:", err)
		d.exit = diag.ExitNo
	}
	_, _ = d.stdout.Write(reply)
}

func hookEnv(env migrate.Env) hook.Env {
	home, _ := os.UserHomeDir()
	return hook.Env{Env: env, Getenv: os.Getenv, System: runtime.GOOS, Home: home, Temp: os.TempDir()}
}

type gitHookResult struct {
	Failed []string `json:"failed,omitempty"`
}

func gitHookCommand(d *door, name workspace.Guard, short string) *cobra.Command {
	return &cobra.Command{
		Use: string(name), Short: short,
		Run: serve(d, func(ctx context.Context, env migrate.Env, _ []string) (migrate.Answer[gitHookResult], error) {
			failed, err := hook.Git(ctx, hookEnv(env), name, d.stderr)
			return migrate.Answer[gitHookResult]{OK: len(failed) == 0, Result: &gitHookResult{failed}}, err
		}, func(w io.Writer, result gitHookResult) {
			if len(result.Failed) > 0 {
				fmt.Fprintf(w, "%s refused: %s failed; repair that and try again\n", name, strings.Join(result.Failed, " and "))
			}
		}),
	}
}
