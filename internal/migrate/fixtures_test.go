package migrate

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/device"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/rig"
	"mig/internal/rig/phone"
	"mig/internal/toolchain"
	"mig/internal/workspace"
)

// A buildBench is the sample pair, with stand-ins that answer in process.
type buildBench struct {
	t   *testing.T
	rig *rig.Rig
	env Env
	w   *workspace.Workspace
}

func newBuildBench(t *testing.T) buildBench {
	dir := t.TempDir()
	require.NoError(t, rig.Sample(dir))
	for _, tool := range []string{"adb", "hdc", "hvigorw", "ohpm"} {
		_, err := files.Apply(dir, []files.Edit{{Path: tool + ".exe", Mode: 0o755}}, false)
		require.NoError(t, err)
	}
	config := workspace.DefaultConfig()
	config.Android = "../android"
	config.Tools = toolchain.Tools{Adb: "../adb.exe", Hdc: "../hdc.exe", Hvigorw: "../hvigorw.exe", Ohpm: "../ohpm.exe"}
	const tick = device.Duration(time.Millisecond)
	config.Devices.Waits = device.Waits{Element: 700 * tick, Still: tick, Poll: 5 * tick}
	r, root := rig.Start(t), filepath.Join(dir, "harmony")
	return buildBench{t, r, Env{Dir: root, Runner: r}, &workspace.Workspace{Root: root, Config: config}}
}

func (b buildBench) open(platform screen.Platform) (*phone.Phone, *device.Phone) {
	simulated := b.rig.Add(phone.Spec{Platform: platform})
	drivers, err := connectedDevices(b.t.Context(), b.env, b.w, platform)
	require.NoError(b.t, err)
	options := phoneOptions(b.env, b.w)
	options.StateDir = b.t.TempDir()
	opened, err := device.Open(b.t.Context(), drivers[0], options)
	require.NoError(b.t, err)
	b.t.Cleanup(func() {
		assert.NoError(b.t, opened.Close())
		assert.Empty(b.t, simulated.Changes())
	})
	return simulated, opened
}

// errorRules lists the rules of the findings that decide.
func errorRules(findings []diag.Finding) (rules []string) {
	for _, finding := range findings {
		if finding.Severity == diag.Error {
			rules = append(rules, finding.Rule)
		}
	}
	return rules
}

func (b buildBench) play(on *device.Phone, yaml string, record bool) ([]string, error) {
	ctx := b.t.Context()
	scenario, err := device.ParseScenario([]byte(yaml))
	require.NoError(b.t, err)
	app, findings, err := buildApp(ctx, b.env, b.w, on.Info().Platform)
	require.NoError(b.t, err)
	require.Empty(b.t, findings)
	findings, err = on.Install(ctx, app)
	require.NoError(b.t, err)
	require.Empty(b.t, findings)
	outcome, err := playWithFixtures(ctx, b.env, b.w, on, app, "home", scenario, device.PlayOptions{}, record)
	return errorRules(outcome.Findings), err
}

func TestFixturesGiveBothPhonesTheRecordedData(t *testing.T) {
	var requests atomic.Int32
	backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `[{"title": "Day %d", "body": "Milk", "token": "s3cr3t-s3cr3t"}]`, requests.Add(1))
	}))
	defer backend.Close()
	b := newBuildBench(t)
	b.w.Config.Build.Fixtures.Backend = backend.URL
	_, android := b.open(screen.Android)
	_, harmony := b.open(screen.Harmony)
	const (
		list   = "{state: default, steps: [{launchApp: {page: home}}, {assertVisible: Day 1}]}"
		broken = "{state: error, responses: [{path: /notes, status: 500}], steps: [{launchApp: {page: home}}, {assertVisible: {id: tv_load_error}}]}"
	)
	failures := func(on *device.Phone, yaml string, record bool) []string {
		rules, err := b.play(on, yaml, record)
		require.NoError(t, err)
		return rules
	}

	require.Equal(t, "unrecorded-request", failures(android, list, false)[0])
	require.Empty(t, failures(android, list, true))
	assert.Empty(t, failures(harmony, list, false))
	assert.Empty(t, failures(harmony, broken, false))
	assert.EqualValues(t, 1, requests.Load())
	path := b.w.Path(workspace.FixturesDir + "/home/default.json")
	monday, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.NotContains(t, string(monday), "s3cr3t")

	// A state that is not reached, and a backend that is down, leave the recording as it was.
	assert.NotEmpty(t, failures(android, list, true))
	backend.Close()
	_, err = b.play(android, list, true)
	assert.Equal(t, diag.ExitEnvironment, diag.ExitOf(err))
	kept, _ := os.ReadFile(path)
	assert.Equal(t, monday, kept)

	// An app that asks for the wrong thing shows its error state too, which proves nothing.
	require.NoError(t, rig.Replace(b.w.Path("entry/src/main/ets/data/NotesRepository.ets"), "/notes", "/note"))
	assert.Equal(t, []string{"unrecorded-request", "unused-response"}, failures(harmony, broken, false))
}
