package device_test

import (
	"context"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"mig/device"
	"mig/device/adb"
	"mig/device/hdc"
	"mig/device/screen"
	"mig/internal/proc"
	"mig/internal/rig"
	"mig/internal/rig/phone"
	"mig/internal/testenv"
	"mig/internal/toolchain"
)

// A bench is one simulated phone, with the sample app built for it.
type bench struct {
	*phone.Phone
	rig     *rig.Rig
	runner  proc.Runner
	app     device.App
	options device.Options
	play    device.PlayOptions
}

const (
	android, harmony = screen.Android, screen.Harmony
	password         = "s3cret'pw"
)

func millis(n int) device.Duration { return device.Duration(time.Duration(n) * time.Millisecond) }

// onBoth runs a test for each platform, with the sample app built once for each.
func onBoth(t *testing.T, test func(t *testing.T, app device.App)) {
	for _, platform := range []screen.Platform{android, harmony} {
		t.Run(string(platform), func(t *testing.T) {
			t.Parallel()
			test(t, buildSample(t, platform))
		})
	}
}

func buildSample(t testing.TB, platform screen.Platform) device.App {
	t.Helper()
	dir, r := t.TempDir(), rig.Start(t)
	require.NoError(t, rig.Sample(dir))
	require.NoError(t, r.Link("gradle", "hvigorw", "ohpm"))
	bin := func(tool string) string { return filepath.Join(r.Bin(), tool) }
	build, err := toolchain.Builder{
		Runner: r, Tools: toolchain.Tools{Gradle: bin("gradle"), Hvigorw: bin("hvigorw"), Ohpm: bin("ohpm")},
		Root: filepath.Join(dir, "harmony"), Android: filepath.Join(dir, "android"), Store: t.TempDir(), Logs: t.TempDir(), Progress: func(string) {},
	}.Build(t.Context(), toolchain.Target(platform))
	require.NoError(t, err)
	require.NotEmpty(t, build.App.Files, build.Findings)
	return build.App
}

func newBench(t testing.TB, app device.App, spec phone.Spec) *bench {
	b := emptyBench(t, app)
	spec.Platform = app.Platform
	b.Phone = b.rig.Add(spec)
	return b
}

// realBench has the real adb client and server in front of its phone.
func realBench(t testing.TB, app device.App) *bench {
	b := emptyBench(t, app)
	require.NoError(t, b.rig.UseRealAdb(testenv.Program(t, "adb")))
	var err error
	b.Phone, err = b.rig.AddReal(phone.Spec{Platform: android})
	require.NoError(t, err)
	return b
}

func emptyBench(t testing.TB, app device.App) *bench {
	r := rig.Start(t)
	b := &bench{rig: r, runner: r, app: app}
	b.options = device.Options{StateDir: t.TempDir(), Settings: device.Settings{Waits: device.Waits{Element: millis(20), Settle: millis(20), Still: 1, Poll: millis(2), Lock: millis(10)}}}
	b.play = device.PlayOptions{
		Project: filepath.Join(testenv.Root(), "testdata", "sample", string(app.Platform)),
		Getenv: func(name string) string {
			return map[string]string{"MIG_USER": "alice@example", "MIG_PASSWORD": password, "MIG_PIN": "12"}[name]
		},
		Flows: map[string]device.Scenario{"sign-in": scenario(t, `flow: sign-in
steps: [tapOn: {id: et_user}, inputText: alice, tapOn: {id: et_password}, inputText: "${MIG_PASSWORD}", hideKeyboard, tapOn: Sign in]`)},
	}
	return b
}

func scenario(t testing.TB, text string) device.Scenario {
	t.Helper()
	parsed, err := device.ParseScenario([]byte(text))
	require.NoError(t, err)
	return parsed
}

func steps(t testing.TB, list string) device.Scenario {
	t.Helper()
	return scenario(t, "state: s\nsteps: ["+list+"]")
}

func (b *bench) driver(ctx context.Context) (device.Driver, error) {
	devices, path := hdc.Devices, "hdc"
	if b.Platform == android {
		devices, path = adb.Devices, "adb"
	}
	drivers, err := devices(ctx, b.runner, path, b.options.Settings)
	if err != nil {
		return nil, err
	}
	return drivers[0], nil
}

func (b *bench) open(ctx context.Context) (*device.Phone, error) {
	driver, err := b.driver(ctx)
	if err != nil {
		return nil, err
	}
	return device.Open(ctx, driver, b.options)
}

// run is all that one run of mig does with a phone.
func (b *bench) run(ctx context.Context, s device.Scenario) (device.Outcome, error) {
	p, err := b.open(ctx)
	if err != nil {
		return device.Outcome{}, err
	}
	outcome, err := p.Play(ctx, b.app, s, b.play)
	if errClose := p.Close(); err == nil {
		err = errClose
	}
	return outcome, err
}

// pass plays a scenario that must arrive, and returns its last capture.
func (b *bench) pass(t testing.TB, s device.Scenario) *screen.Capture {
	t.Helper()
	outcome, err := b.run(t.Context(), s)
	require.NoError(t, err)
	require.True(t, outcome.Compared, outcome.Findings)
	require.Empty(t, b.Changes())
	require.Empty(t, b.Leftovers())
	return outcome.Captures[len(outcome.Captures)-1]
}

// BenchmarkState includes the simulated phone's own drawing and encoding; "own" leaves it out.
func BenchmarkState(b *testing.B) {
	for _, platform := range []screen.Platform{android, harmony} {
		b.Run(string(platform), func(b *testing.B) {
			bench := newBench(b, buildSample(b, platform), phone.Spec{Full: true})
			var inTools time.Duration
			calls := 0
			bench.runner = runnerFunc(func(ctx context.Context, command proc.Command) (proc.Output, error) {
				defer func(start time.Time) { inTools += time.Since(start) }(time.Now())
				calls++
				return bench.rig.Run(ctx, command)
			})
			p, err := bench.open(b.Context())
			require.NoError(b, err)
			defer p.Close()
			s := steps(b, "launchApp, runFlow: sign-in, assertVisible: {id: tab_notes}")
			inTools, calls = 0, 0
			for b.Loop() {
				outcome, err := p.Play(b.Context(), bench.app, s, bench.play)
				require.NoError(b, err)
				require.True(b, outcome.Compared)
			}
			b.ReportMetric(float64((b.Elapsed()-inTools).Milliseconds())/float64(b.N), "own-ms/op")
			b.ReportMetric(float64(calls)/float64(b.N), "calls/op")
		})
	}
}

type runnerFunc func(context.Context, proc.Command) (proc.Output, error)

func (f runnerFunc) Run(ctx context.Context, command proc.Command) (proc.Output, error) {
	return f(ctx, command)
}
