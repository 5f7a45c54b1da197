package hook

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/files"
	"mig/internal/workspace"
)

type row struct{ want, tool, input string }

func table(t testing.TB) (rows []row) {
	text, err := files.ReadText("testdata/guards.txt")
	require.NoError(t, err)
	for _, match := range regexp.MustCompile(`(?m)^([a-z-]+) +(\S+) +(.*)$`).FindAllStringSubmatch(string(text), -1) {
		rows = append(rows, row{match[1], match[2], strings.ReplaceAll(match[3], "⏎", "\n")})
	}
	require.Greater(t, len(rows), 250)
	return rows
}

func TestGuardTable(t *testing.T) {
	p := newProject(t)
	for _, host := range []Host{Claude, Codex} {
		for _, row := range table(t) {
			assert.Equal(t, row.want, p.decision(host, toolCall(row.tool, row.input)), "%s %s", row.tool, row.input)
		}
	}
}

func TestEachGuardHasItsSwitch(t *testing.T) {
	p := newProject(t)
	for _, row := range table(t) {
		if row.want != "allow" {
			p.write("mig.json", strings.Replace(testConfig, `"protect"`, `"off": ["`+row.want+`"], "protect"`, 1))
			assert.NotEqual(t, row.want, p.decision(Claude, toolCall(row.tool, row.input)), row.input)
		}
	}
	p.write("mig.json", `{"hooks": {"off": ["destructive"]}}`)
	assert.Equal(t, "no-verify", p.decision(Claude, toolCall("Bash", "git reset --hard; git commit -n")), "one switch leaves the others on")

	_, err := workspace.ParseConfig([]byte(`{"hooks": {"off": ["andriod"]}}`))
	assert.ErrorContains(t, err, `did you mean`)
}

// No way of wrapping or chaining a command changes whether it is denied.
func TestWrappingKeepsTheDecision(t *testing.T) {
	p, random := newProject(t), rand.New(rand.NewPCG(1, 2))
	quote := func(line string) string { return "'" + strings.ReplaceAll(line, "'", `'\''`) + "'" }
	wrappers := []func(string) string{
		func(line string) string { return "sh -c " + quote(line) },
		func(line string) string { return "env A=1 nohup bash -ec " + quote(line) },
		func(line string) string { return "eval " + quote(line) },
		func(line string) string { return "true && (\n" + line + "\n) | cat" },
		func(line string) string { return "if ls; then\n" + line + "\nfi" },
		func(line string) string { return "wrapped() {\n" + line + "\n}; wrapped" },
		func(line string) string { return "echo \"$(\n" + line + "\n)\"" },
	}
	for _, row := range table(t) {
		if row.tool == "Bash" && !strings.HasSuffix(row.input, "broken") {
			line := row.input
			for range 1 + random.IntN(3) {
				line = wrappers[random.IntN(len(wrappers))](line)
			}
			assert.Equal(t, row.want, p.decision(Claude, toolCall("Bash", line)), line)
		}
	}
}

func TestSigningBlockAlone(t *testing.T) {
	p := newProject(t)
	edit := func(file, old, replacement string) string {
		sent := toolCall("Edit", file)
		sent.Input.Old, sent.Input.New = old, replacement
		return p.decision(Claude, sent)
	}
	write := func(file, content string) string {
		sent := toolCall("Write", file)
		sent.Input.Content = &content
		return p.decision(Claude, sent)
	}
	const profile = "build-profile.json5"
	assert.Equal(t, "allow", edit(profile, "modules: []", `modules: [{name: "entry"}]`))
	assert.Equal(t, "signing", edit(profile, "a.p12", "b.p12"))
	assert.Equal(t, "allow", write(profile, strings.ReplaceAll(testProfile, "\n", "\r\n\t")))
	assert.Equal(t, "signing", write(profile, "{}"))
	assert.Equal(t, "allow", write("new/"+profile, `{app: {signingConfigs: []}}`))
	assert.Equal(t, "signing", write("new/"+profile, testProfile))

	p.write("app/build.gradle.kts", "android {\r\n  signingConfigs { create(\"r\") { keyAlias = \"a\" } }\r\n  minSdk = 21\r\n}\r\n")
	assert.Equal(t, "allow", edit("app/build.gradle.kts", "21\n}", "24\n  signingConfig = signingConfigs.getByName(\"debug\")\n}"))
	assert.Equal(t, "signing", edit("app/build.gradle.kts", `"a"`, `"b"`))
	p.write(profile, `{app: {signingConfigs: []}}`)
	assert.Equal(t, "allow", p.decision(Claude, toolCall("Bash", "sed -i s/a/b/ "+profile)))
	assert.Equal(t, "signing", p.decision(Claude, toolCall("Bash", "sed -i 's/\\[/[{storeFile: 1}/' "+profile)))
}

func TestWhereTheAndroidProjectLies(t *testing.T) {
	p := newProject(t)
	for _, c := range []struct{ config, path, want string }{
		{`{"android": "legacy"}`, "Legacy/app/A.kt", "android"},
		{`{"android": "legacy"}`, ".claude/worktrees/a/legacy/A.kt", "android"},
		{`{"android": "legacy"}`, "legacy-notes.md", "allow"},
		{`{"android": ".."}`, "../app/A.kt", "android"},
		{`{"android": ".."}`, "entry/A.ets", "allow"},
		{`{"android": "..\\android"}`, "../android/A.kt", "android"},
		{`{"android": "link-to-android"}`, "../android/A.kt", "android"},
		{`{}`, "app/src/main/java/A.kt", "allow"},
	} {
		p.write("mig.json", c.config)
		assert.Equal(t, c.want, p.decision(Claude, toolCall("Write", c.path)), c)
	}
}

func TestGuardsFollowTheSessionNotItsShell(t *testing.T) {
	p := newProject(t)
	root, android := p.Dir, filepath.Join(p.Dir, "../android")
	sent := toolCall("Bash", "touch New.kt")
	sent.Cwd = android
	assert.Equal(t, "android", p.decision(Codex, sent))

	p.Dir, p.Getenv = android, func(name string) string { return map[string]string{"CLAUDE_PROJECT_DIR": root}[name] }
	assert.Equal(t, "android", p.decision(Claude, sent))
}

func TestWindowsAndMacNames(t *testing.T) {
	p := newProject(t)
	p.System = "darwin"
	assert.Equal(t, "android", p.decision(Claude, toolCall("Write", "../ANDROID/A.kt")))
	assert.Equal(t, "settings", p.decision(Claude, toolCall("Write", "../Harmony/mig.json")))

	p.System, p.Home, p.Temp = "windows", `C:\Users\dev`, `C:\Users\dev\AppData\Local\Temp`
	p.write("mig.json", `{"android": "D:\\src\\android", "hooks": {"writable": ["//localhost/share/lib"]}}`)
	for _, row := range []row{
		{"android", "Write", `d:\SRC\android\A.kt`},
		{"android", "Write", `\\?\D:\src\other\..\android\A.kt`},
		{"android", "Bash", `touch /d/src/android/A.kt`},
		{"settings", "Write", `mig.json.`},
		{"settings", "Write", `mig.json::$DATA`},
		{"outside", "Write", `C:\Users\dev\x`},
		{"outside", "Write", `\\localhost\share\x`},
		{"allow", "Bash", `cd //localhost/share/lib && touch x`},
		{"android", "Write", `/d:/src/android/A.kt`},
		{"allow", "Write", `c:\users\dev\appdata\local\temp\x`},
		{"allow", "Bash", `ls > NUL; touch /tmp/x`},
		{"destructive", "PowerShell", `rm -r C:\`},
	} {
		assert.Equal(t, row.want, p.decision(Claude, toolCall(row.tool, row.input)), row.input)
	}
	assert.Equal(t, "android", p.decision(Codex, toolCall("Bash", `echo x > D:\src\android\A.kt`)), "Codex calls PowerShell Bash")
}

func TestOnlyAnotherAgentReviewsAsEvaluator(t *testing.T) {
	p := newProject(t)
	sent := toolCall("Bash", "mig review login --answer a.json --by evaluator")
	assert.Equal(t, "person", p.decision(Claude, sent))
	assert.Equal(t, "allow", p.decision(Cursor, sent), "Cursor does not say who calls")
	sent.AgentID, sent.AgentType = "a1", "mig-reviewer"
	assert.Equal(t, "allow", p.decision(Claude, sent))
	sent.AgentType = "mig:generator"
	assert.Equal(t, "person", p.decision(Claude, sent))
	sent.AgentType, sent.Input.Command = "mig-reviewer", "mig review login --by person"
	assert.Equal(t, "person", p.decision(Claude, sent))
}

func TestBrokenConfigKeepsTheGuardsAndSaysSo(t *testing.T) {
	p := newProject(t)
	off := strings.Replace(testConfig, `"protect"`, `"off": ["android"], "protect"`, 1)
	for _, broken := range []string{off + ",", strings.Replace(off, `, "hooks"`, ` "hooks"`, 1), off[:len(off)-20], strings.Replace(off, "writable", "writeable", 1)} {
		p.write("mig.json", broken)
		assert.Equal(t, "android", p.decision(Claude, toolCall("Write", "../android/A.kt")), broken)
		assert.Equal(t, "protect", p.decision(Claude, toolCall("Write", "vendor/A.ets")), broken)
		reply := p.answer(Claude, toolCall("Write", "entry/A.ets"))
		assert.Contains(t, reply, "mig cannot read its settings: mig.json:1")
		assert.NotContains(t, reply, "deny")
		assert.Contains(t, p.answer(Claude, payload{Event: "SessionStart"}), "mig cannot read its settings")
		assert.Empty(t, p.answer(Claude, payload{Event: "Stop"}))
	}
}

func TestPanicHoldsUpOneCallAtMost(t *testing.T) {
	p := newProject(t)
	p.Getenv = func(name string) string {
		if name == "CLAUDE_PROJECT_DIR" {
			return ""
		}
		panic("boom")
	}
	assert.Regexp(t, `"deny".*bug of its own.*boom`, p.answer(Claude, toolCall("Bash", "echo $X")))
	assert.Empty(t, p.answer(Claude, toolCall("Write", "notes.md")))
	assert.Empty(t, p.answer(Codex, payload{Event: "Stop"}))
}

func TestLateGuardDenies(t *testing.T) {
	p := newProject(t)
	ctx, cancel := context.WithCancel(t.Context())
	p.Getenv = func(name string) string {
		if name == "SLOW" {
			cancel()
			<-t.Context().Done()
		}
		return ""
	}
	reply, err := Answer(ctx, p.Env, Claude, []byte(`{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"echo $SLOW"}}`))
	require.NoError(t, err)
	assert.Regexp(t, `"deny".*ran out of time`, string(reply))
}

func TestNoProjectNoOpinion(t *testing.T) {
	p := newProject(t)
	require.NoError(t, os.Remove(filepath.Join(p.Dir, "mig.json")))
	assert.Empty(t, p.answer(Claude, toolCall("Bash", "git reset --hard")))
}

func TestHostileSizesStillGetAnAnswer(t *testing.T) {
	p := newProject(t)
	for _, line := range []string{
		strings.Repeat("for a in 1 2 3 4 5 6 7 8 9; do ", 12) + "ls" + strings.Repeat("; done", 12),
		`x='eval "$x"; eval "$x"; eval "$x"; eval "$x"'; eval "$x"`,
		"f() { f; f; f; f; f; }; f",
		"cat > notes.md <<END\n" + strings.Repeat("a line\n", 200_000) + "END",
	} {
		assert.Equal(t, "settings", p.decision(Claude, toolCall("Bash", line+"\nrm mig.json")), line[:20])
	}
}

func FuzzGuards(f *testing.F) {
	p := newProject(f)
	for _, row := range table(f) {
		f.Add(row.input)
	}
	f.Fuzz(func(t *testing.T, input string) {
		for _, tool := range []string{"Bash", "PowerShell", "apply_patch", "Write"} {
			require.NotContains(t, project{t, p.Env}.answer(Claude, toolCall(tool, input)), "bug of its own", fmt.Sprint(tool, " ", input))
		}
	})
}
