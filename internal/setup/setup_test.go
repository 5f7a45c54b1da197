package setup

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"mig/internal/files"
	"mig/internal/testenv"
	"mig/internal/workspace"
)

var update = flag.Bool("update", false, "write the plugin folder")

func projectWith(t *testing.T, pairs ...string) Project {
	p := Project{Root: t.TempDir(), Profile: Other, Lang: workspace.English, Hosts: Hosts()}
	for i := 0; i < len(pairs); i += 2 {
		require.NoError(t, files.Write(filepath.Join(p.Root, pairs[i]), []byte(pairs[i+1])))
	}
	return p
}

func run(t *testing.T, planner func(Project) (*Plan, error), p Project) []files.Change {
	plan, err := planner(p)
	require.NoError(t, err)
	changes, err := plan.Apply(false)
	require.NoError(t, err)
	return changes
}

func read(t *testing.T, p Project, file string) string {
	content, err := os.ReadFile(filepath.Join(p.Root, file))
	require.NoError(t, err)
	return string(content)
}

// someSettings writes other people's settings in one of the layouts that editors produce.
func someSettings(random *rand.Rand) string {
	group := `[{"matcher":"Bash","hooks":[{"type":"command","command":"./a \"b\" 中文"}]}]`
	members := []string{
		`"env":{"Z":"\u00e9","A":1.50}`, `"permissions":{"allow":[]}`, `"mcpServers":{"other":{"command":"x"}}`,
		`"hooks":{"` + []string{"Stop", "PreToolUse", "Notification", "stop"}[random.IntN(4)] + `":` + group + `}`,
	}
	random.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	text := "{" + strings.Join(members[:1+random.IntN(len(members))], ",") + "}"
	if step := []string{"", "  ", "    ", "\t"}[random.IntN(4)]; step != "" {
		var indented bytes.Buffer
		_ = json.Indent(&indented, []byte(text), "", step)
		text = indented.String()
	}
	text += []string{"", "\n", "\n\n"}[random.IntN(3)]
	return []string{"", "\uFEFF"}[random.IntN(2)] + strings.ReplaceAll(text, "\n", []string{"\n", "\r\n"}[random.IntN(2)])
}

func TestRemovalRestoresEveryByte(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		own := someSettings(random)
		texts := map[part]string{hookSettings{Claude}: own, hookSettings{Codex}: own, jsonServer{}: own}
		prose := []string{"# Ours", "# Ours\n", "a\r\n\r\nb\r\n", "\uFEFF中文\n\n", "mixed\r\nends\n", "\xc4\xe3\xba\xc3\n"}[random.IntN(6)]
		texts[block{name: "agents", body: "text\nmore"}], texts[Codex.serverPart()] = prose, prose
		for part, own := range texts {
			step := func(change func([]byte) ([]byte, error), stored string) string {
				text, restore := decode([]byte(stored))
				text, err := change(text)
				require.NoError(t, err, stored)
				return string(restore(text))
			}
			merged := step(part.add, own)
			require.NotEqual(t, own, merged)
			require.Equal(t, merged, step(part.add, merged), "a second run")
			require.Equal(t, own, step(part.remove, merged))
		}
	}
}

func FuzzHookSettings(f *testing.F) {
	for _, seed := range []string{"", "{}", `{"hooks":{}}`, `{"hooks":[]}`, `{"hooks":{"Stop":[1]},"hooks":{"Stop":{}}}`, `{ "a" : "\u2028/*" }`, "[", "{\n}"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		for _, host := range Hosts() {
			merged, err := hookSettings{host}.add(text)
			if err != nil {
				continue
			}
			require.True(t, json.Valid(merged), "%s", merged)
			again, err := hookSettings{host}.add(merged)
			require.NoError(t, err)
			require.Equal(t, string(merged), string(again))
			rest, _ := hookSettings{host}.remove(merged)
			require.True(t, rest == nil || json.Valid(rest), "%s", rest)
		}
	})
}

func TestCodexServerIsNeverDefinedTwice(t *testing.T) {
	for _, own := range []string{
		"[mcp_servers.mig]\ncommand = 'x'\n", "[ mcp_servers . \"mig\" ]\n", "mcp_servers.mig.command = 'x'\n",
		"[mcp_servers]\nother = { args = ['a'] }\nmig = { command = 'x' }\n", "mcp_servers = {}\n",
	} {
		merged, _ := Codex.serverPart().add([]byte(own))
		assert.Equal(t, own, string(merged))
	}
	merged, err := Codex.serverPart().add([]byte("[mcp_servers.migrate]\n"))
	require.NoError(t, err)
	assert.Contains(t, string(merged), "[mcp_servers.mig]")

	extended := []byte(string(merged) + "\ncwd = 'x'\n")
	rest, err := Codex.serverPart().remove(extended)
	_, told := errors.AsType[kept](err)
	assert.True(t, told)
	assert.Equal(t, extended, rest)
}

func TestProposedVerifyCmd(t *testing.T) {
	const script = `{"scripts": {"test": "vitest"}}`
	for want, pairs := range map[string][]string{
		"make check":       {"Makefile", "test:\n\tx\ncheck: test\n", "go.mod", ""},
		"go test ./...":    {"Makefile", "test := 1\n", "go.mod", ""},
		"npm test":         {"package.json", "\uFEFF" + script},
		"pnpm test":        {"package.json", script, "pnpm-lock.yaml", ""},
		"cargo test":       {"Cargo.toml", "", "package.json", `{"scripts": {"test": "echo \"Error: no test specified\" && exit 1"}}`},
		"python -m pytest": {"pyproject.toml", ""},
		"uv run pytest":    {"pyproject.toml", "", "uv.lock", ""},
		"gradle check":     {"build.gradle.kts", ""},
		"":                 {"package.json", "{}"},
	} {
		assert.Equal(t, want, projectWith(t, pairs...).proposeVerifyCmd())
	}
}

func TestCheckSettings(t *testing.T) {
	for _, c := range []struct{ file, old, new, want string }{
		{Claude.Settings(), `"timeout": 10`, `"timeout": 10,`, "error settings-syntax"},
		{Claude.Settings(), `"hooks": {`, `"disableAllHooks": true, "hooks": {`, "error hooks-off"},
		{Claude.Settings(), `"Stop"`, `"Stpo"`, "error unknown-event,error hook-missing"},
		{Claude.Settings(), `"hooks": {`, `"hooks": {"SomethingNewEntirely": [],`, "warning unknown-event"},
		{Claude.Settings(), `Bash|PowerShell|`, ``, "error hook-missing"},
		{Claude.Settings(), `"type": "command",`, ``, "error settings-shape"},
		{Claude.Settings(), `"type": "command",`, `"type": "command", "async": true,`, "error hook-missing"},
		{Claude.Settings(), "\n}\n", `, "hooks": {}}`, strings.Repeat(",error hook-missing", 6)[1:]},
		{Claude.Settings(), `"mig hook claude"`, `"\"C:/bin/mig.exe\" hook claude"`, ""},
		{Claude.Settings(), `Bash|PowerShell|Edit|Write|MultiEdit|NotebookEdit`, `*`, ""},
		{Codex.Settings(), `"hooks": {`, `"version": 1, "hooks": {`, "error settings-shape"},
		{Codex.Settings(), `{`, "\uFEFF{", "error settings-syntax"},
		{Cursor.Settings(), `"preToolUse"`, `"PreToolUse"`, "error unknown-event,error hook-missing"},
		{Claude.Servers(), `"mcp"`, `'mcp'`, "error settings-syntax"},
	} {
		p := projectWith(t)
		for _, host := range Hosts() {
			for file, part := range map[string]part{host.Settings(): hookSettings{host}, host.Servers(): host.serverPart()} {
				text, err := part.add(nil)
				require.NoError(t, err)
				require.NoError(t, files.Write(filepath.Join(p.Root, file), text))
			}
		}
		require.Empty(t, CheckSettings(p.Root))
		require.Contains(t, read(t, p, c.file), c.old)
		require.NoError(t, files.Write(filepath.Join(p.Root, c.file), []byte(strings.Replace(read(t, p, c.file), c.old, c.new, 1))))
		var got []string
		for _, finding := range CheckSettings(p.Root) {
			got = append(got, fmt.Sprint(finding.Severity, " ", finding.Rule))
		}
		assert.Equal(t, c.want, strings.Join(got, ","), "%s: %s", c.file, c.new)
	}
}

func TestFolderNamesStayText(t *testing.T) {
	p := projectWith(t)
	p.Profile, p.Android = Migration, "../a `b` $(c) \"d\": ${{ secrets.X }} 安卓"
	run(t, Install, p)
	assert.Contains(t, read(t, p, agentsFile), "`` "+p.Android+" ``")
	var workflow struct {
		Jobs struct {
			Check struct {
				Steps []struct {
					Env struct {
						Android string `yaml:"ANDROID"`
					}
				}
			}
		}
	}
	require.NoError(t, yaml.Unmarshal([]byte(read(t, p, workflowFile)), &workflow))
	assert.Equal(t, "../a `b` $(c) \"d\": ${{ '${{' }} secrets.X }} 安卓", workflow.Jobs.Check.Steps[3].Env.Android)
	assert.Empty(t, run(t, Install, p))
}

func TestPluginIsCurrent(t *testing.T) {
	edits, err := Plugin()
	require.NoError(t, err)
	changes, err := files.Apply(testenv.Root(), edits, !*update)
	require.NoError(t, err)
	assert.True(t, *update || len(changes) == 0, "run go test ./internal/setup -update: %v", changes)
}
