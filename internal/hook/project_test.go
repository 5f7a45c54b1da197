package hook

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"mig/internal/files"
	"mig/internal/migrate"
	"mig/internal/proc"
)

const (
	testConfig  = `{"android": "../android", "hooks": {"protect": ["vendor", "*.gen.ets"], "writable": ["/srv/shared-lib"]}}`
	testProfile = "{\napp: {\n  \"signingConfigs\": [{\n    name: \"default\",\n    storeFile: \"a.p12\",\n  }],\n  products: [{name: \"default\"}]},\n  modules: [],\n}\n"
)

type project struct {
	t testing.TB
	Env
}

func newProject(t testing.TB) project {
	top := t.TempDir()
	p := project{t, Env{
		Env:    migrate.Env{Dir: filepath.Join(top, "harmony"), Runner: proc.System{}},
		Getenv: func(string) string { return "" }, System: "linux", Home: "/home/dev", Temp: os.TempDir(),
	}}
	for _, name := range []string{
		"../android/app/src/Main.kt", "../forged/docs/migration/evidence/login/review.json", "README.md", ".env", "keys/release.jks", "oh-package-lock.json5", "entry/oh-package-lock.json5",
		"entry/src/main/ets/pages/Index.ets", "entry/src/main/ets/old/Old.ets", "entry/build/debug.p12", "oh_modules/lib/src/a.js", "oh_modules/lib/package-lock.json",
		"vendor/sdk/Index.ets", "docs/migration/evidence/login/verification.json", ".claude/settings.json", ".git/hooks/pre-commit", ".mig/audit.log",
	} {
		p.write(name, "")
	}
	p.write("mig.json", testConfig)
	p.write("build-profile.json5", testProfile)
	for link, target := range map[string]string{"link-to-android": "../android", "link-to-config": "mig.json", "dangling-link": "../android/none.kt"} {
		if err := os.Symlink(target, filepath.Join(p.Dir, link)); err != nil {
			t.Skip("this account cannot make symbolic links:", err)
		}
	}
	return p
}

func (p project) write(name, content string) {
	require.NoError(p.t, files.Write(filepath.Join(p.Dir, name), []byte(content)))
}

func (p project) answer(host Host, sent payload) string {
	sent.Cwd = cmp.Or(sent.Cwd, p.Dir)
	data, err := json.Marshal(sent)
	require.NoError(p.t, err)
	reply, err := Answer(p.t.Context(), p.Env, host, data)
	require.NoError(p.t, err)
	return string(reply)
}

func toolCall(tool, input string) payload {
	sent := payload{Event: string(beforeTool), Tool: tool}
	if sent.isShell() || tool == "apply_patch" {
		sent.Input.Command = input
	} else {
		sent.Input.FilePath = input
	}
	return sent
}

var guardName = regexp.MustCompile(`mig denied this \(guard \\"([a-z-]+)\\"\)`)

// decision is "allow", the guard that denied, or else the whole reply.
func (p project) decision(host Host, sent payload) string {
	reply := p.answer(host, sent)
	if name := guardName.FindStringSubmatch(reply); name != nil {
		return name[1]
	}
	if reply == "" || reply == `{"permission":"allow"}` {
		return "allow"
	}
	return reply
}
