package toolchain

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/proc"
)

// machine lays out files below a folder, which every variable's value is relative to.
func machine(t *testing.T, system string, env map[string]string, paths ...string) (host, string) {
	t.Setenv("PATH", "")
	root := realPath(t.TempDir())
	for _, path := range paths {
		require.NoError(t, files.Write(filepath.Join(root, path), nil))
	}
	return host{system, func(key string) string {
		if env[key] == "" {
			return ""
		}
		return filepath.Join(root, env[key])
	}}, root
}

func TestToolsAreFoundInTheirUsualFolders(t *testing.T) {
	env := map[string]string{"HOME": "home", "USERPROFILE": "home", "LOCALAPPDATA": "local", "ProgramFiles": "programs"}
	for _, test := range []struct {
		system string
		tool   Tool
		path   string
	}{
		{"windows", Adb, "local/Android/Sdk/platform-tools/adb.exe"},
		{"windows", Hvigorw, "programs/Huawei/DevEco Studio/tools/hvigor/bin/hvigorw.bat"},
		{"windows", Hdc, "programs/Huawei/DevEco Studio/sdk/default/openharmony/toolchains/hdc.exe"},
		{"darwin", Adb, "home/Library/Android/sdk/platform-tools/adb"},
		{"darwin", Ohpm, "home/Applications/DevEco-Studio.app/Contents/tools/ohpm/bin/ohpm"},
		{"linux", Adb, "home/Android/Sdk/platform-tools/adb"},
		{"linux", Hvigorw, "home/command-line-tools/bin/hvigorw"},
	} {
		h, root := machine(t, test.system, env, test.path, strings.TrimSuffix(test.path, filepath.Ext(test.path)))
		path, err := Tools{}.find(h, test.tool, root, "")
		require.NoError(t, err)
		assert.Equal(t, filepath.Join(root, test.path), path)
	}
}

func TestANamedToolWinsAndLeadsToItsNeighbours(t *testing.T) {
	const hdc = "home/ide/sdk/default/openharmony/toolchains/hdc"
	h, root := machine(t, "linux", map[string]string{"HOME": "home"}, hdc, "home/ide/tools/hvigor/bin/hvigorw", "hvigorw")
	tools := Tools{Hvigorw: `~\ide\tools\hvigor\bin\hvigorw`, Adb: "gone/adb"}

	path, err := tools.find(h, Hvigorw, root, filepath.Join(root, "hvigorw"))
	require.NoError(t, err)
	assert.Contains(t, path, "ide")
	path, err = tools.find(h, Hdc, root, "")
	require.NoError(t, err)
	assert.Equal(t, filepath.Join(root, hdc), path)

	for tool, want := range map[Tool]string{Adb: "tools.adb in mig.json is gone/adb", Ohpm: "set tools.ohpm in mig.json"} {
		_, err = tools.find(h, tool, root, "")
		require.ErrorContains(t, err, want)
		assert.Equal(t, diag.ExitEnvironment, diag.ExitOf(err))
	}
}

func TestHvigorGetsTheIDEsEnvironmentWhereTheUserSetNone(t *testing.T) {
	h, root := machine(t, "darwin", map[string]string{"NODE_HOME": "mine"},
		"ide/tools/hvigor/bin/hvigorw", "ide/sdk/default/a", "ide/tools/node/bin/node", "ide/jbr/Contents/Home/bin/java")
	env := h.hvigorEnv(filepath.Join(root, "ide/tools/hvigor/bin/hvigorw"))
	require.Len(t, env, 3)
	assert.Equal(t, []string{"DEVECO_SDK_HOME=" + filepath.Join(root, "ide/sdk"), "JAVA_HOME=" + filepath.Join(root, "ide/jbr/Contents/Home")}, env[:2])
	assert.Contains(t, filepath.SplitList(env[2]), filepath.Join(root, "ide/jbr/Contents/Home/bin"))
}

func TestBatchFilesGetQuotedWords(t *testing.T) {
	windows := host{os: "windows"}
	command, err := windows.command(step{program: `C:\Program Files (x86)\hvigorw.BAT`, args: []string{"a=b&calc", "module=a,b", `dir=C:\x\`}})
	require.NoError(t, err)
	assert.Equal(t, proc.Shell(`"C:\Program Files (x86)\hvigorw.BAT" "a=b&calc" "module=a,b" "dir=C:\x\\"`), command)

	for _, word := range []string{`a"&calc`, "%PATH%", "!PATH!", "a\nb"} {
		_, err := windows.command(step{program: "gradlew.bat", args: []string{word}})
		assert.Equal(t, diag.ExitInput, diag.ExitOf(err), word)
	}
}

func TestAWrapperThatLostItsModeStillRuns(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such mode")
	}
	wrapper := filepath.Join(t.TempDir(), "gradlew")
	require.NoError(t, os.WriteFile(wrapper, []byte(`printf %s "$1"`), 0o644))
	command, err := thisHost().command(step{program: wrapper, args: []string{"a $b"}})
	require.NoError(t, err)
	output, err := proc.System{}.Run(t.Context(), command)
	require.NoError(t, err)
	assert.Equal(t, "a $b", output.Text())
}
