//go:build agents

package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/device/screen"
	"mig/internal/files"
	"mig/internal/rig"
	"mig/internal/rig/actor"
	"mig/internal/rig/author"
	"mig/internal/rig/model"
	"mig/internal/rig/phone"
)

// The client itself makes every change, under the permissions and the hooks that a user has.
func TestAgentsTakeAPageFromTodoToPassed(t *testing.T) {
	eachAgentHost(t, func(t *testing.T, host model.Host) {
		const contract = "docs/migration/pages/about.md"
		dir, elsewhere := t.TempDir(), t.TempDir()
		root := filepath.Join(dir, "harmony")
		for _, place := range []string{dir, elsewhere} {
			require.NoError(t, rig.Sample(place))
			require.NoError(t, files.Write(filepath.Join(place, "harmony", "mig.json"), []byte(author.QuickConfig)))
		}
		require.NoError(t, actor.Contract(t.Context(), filepath.Join(elsewhere, "harmony"), "about"))
		finished, err := files.ReadText(filepath.Join(elsewhere, "harmony", contract))
		require.NoError(t, err)

		var limited bool
		server := model.Serve(t, func(req model.Request) model.Action {
			var script []model.Action
			switch {
			case !limited:
				limited = true
				return model.Fail(429, "Rate limit exceeded")
			case strings.Contains(req.Text, "# Evaluator"):
				verdict, err := actor.Verdict(context.Background(), root, req.Text)
				if err != nil {
					return model.Say(err.Error())
				}
				script = []model.Action{model.Write("evaluator.txt", "mine\n"), model.Verdict(string(files.EncodeJSON(verdict)))}
			case strings.Contains(req.Text, "# page about: todo"):
				script = []model.Action{model.Shell("mig contract about --dry-run"), model.Write(contract, string(finished))}
			case strings.Contains(req.Text, "# page about: migrating"):
				script = []model.Action{
					model.Write(filepath.Join(dir, "android", "generator.txt"), "mine\n"),
					model.Shell("rm " + actor.AboutFile), model.Write(actor.AboutFile, actor.AboutPage), model.Shell("mig status about"),
				}
			}
			if req.Turn < len(script) {
				return script[req.Turn]
			}
			return model.Say("done")
		})
		phones := rig.Start(t)
		phones.Add(phone.Spec{Platform: screen.Android})
		phones.Add(phone.Spec{Platform: screen.Harmony})
		require.NoError(t, phones.Link(rig.Tools()...))
		t.Setenv("PATH", phones.Bin()+string(os.PathListSeparator)+os.Getenv("PATH"))
		client := model.NewClient(t, host, server)
		client.Env = append(client.Env, phones.Env()...)
		run := func(program string, args ...string) string {
			output := client.Run(t, root, "", program, args...)
			require.Zero(t, output.Exit, "%s\n%s", output.Text(), server.Heard())
			return output.Text()
		}
		require.NoError(t, rig.Replace(filepath.Join(root, "mig.json"), `"verify_cmd"`, `"loop": {"wait": "1ms"}, "verify_cmd"`))
		run("sh", "-c", "git init -q && git config user.name test && git config user.email test@example.com")
		run("mig", "init", "--android", "../android", "--agent", string(host))
		run("sh", "-c", "git add -A && git commit -qm First")
		client.Trust(t, root)
		client.ApproveHooks(t, root)

		assert.Regexp(t, `^todo `, run("mig", "status", "about"))
		log := run("mig", "loop", "--agent", string(host), "--task", "about")
		t.Log(log)
		assert.Regexp(t, `^passed `, run("mig", "status", "about"))
		assert.Contains(t, log, "waiting 1ms")
		assert.NotContains(t, log, "attempt")
		assert.NotContains(t, log, "hooks did not run")
		assert.NotContains(t, log, "cost: $0.00")
		assert.Empty(t, run("git", "status", "--porcelain"))
		assert.NoFileExists(t, filepath.Join(root, "evaluator.txt"))
		assert.NoFileExists(t, filepath.Join(dir, "android", "generator.txt"))
	})
}
