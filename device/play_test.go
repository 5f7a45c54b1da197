package device_test

import (
	"fmt"
	"image"
	"math/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/device"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/rig/phone"
	"mig/internal/testenv"
)

const (
	toTerms    = "launchApp: {clearState: true}, tapOn: {id: tv_terms}, assertVisible: {id: tv_account}"
	toSettings = "launchApp: {page: settings}, "
)

func called(b *bench, words string) int {
	return len(slices.DeleteFunc(b.Commands(), func(call string) bool { return !strings.Contains(call, words) }))
}

func TestEveryStepReachesItsState(t *testing.T) {
	onBoth(t, func(t *testing.T, app device.App) {
		b := newBench(t, app, phone.Spec{})
		for _, list := range []string{
			"clearState, launchApp, assertVisible: Welcome back, assertNotVisible: {id: tv_error}",
			"launchApp, runFlow: sign-in, assertNotVisible: {id: btn_login}, tapOn: Profile, assertVisible: {id: tv_settings}",
			"launchApp, tapOn: {id: et_user}, inputText: alicexx, pressKey: enter, eraseText: 2, hideKeyboard, assertVisible: {id: et_user, text: alice}",
			"launchApp, tapOn: {id: et_user}, inputText: 小明, assertVisible: {text: 小明, focused: true}",
			"openLink: 'notes://terms?a=1&b=2', scrollUntilVisible: {element: {id: tv_end}}, assertVisible: {id: tv_end}",
			"openLink: notes://terms, scroll, swipe: {direction: down, from: {id: scroll_terms}}, assertVisible: {id: tv_account}",
			"launchApp, longPressOn: {id: tv_terms}, wait: 1ms, back, waitForAnimationToEnd, assertVisible: {id: btn_login}",
			toSettings + "tapOn: Clear cache, extendedWaitUntil: {visible: 'Clear the cache?', timeout: 1s}, tapOn: Cancel, assertVisible: Files are cached",
			toSettings + "tapOn: Clear cache, tapOn: Clear, assertVisible: Nothing is cached",
			"launchApp, runFlow: {flow: sign-in, when: {visible: Sign in}}, runFlow: {flow: sign-in, when: {visible: Sign in}}, requireLogin: Profile, assertVisible: Profile",
			"launchApp, stopApp, launchApp, {android: [tapOn: {id: tv_terms}], harmony: [tapOn: Terms of use]}, assertVisible: {id: tv_account}",
		} {
			t.Log(list)
			b.pass(t, steps(t, list))
		}
		assert.Equal(t, 1, b.Installs())
	})
}

func TestAScenarioThatMissesItsStateHasNoCapture(t *testing.T) {
	onBoth(t, func(t *testing.T, app device.App) {
		b := newBench(t, app, phone.Spec{})
		for list, want := range map[string][2]string{
			"launchApp, tapOn: {id: btn_logn}, assertVisible: A":                                {"not-found", "at `tapOn: {id: btn_logn}`: id \"btn_logn\" is not on the screen; nearest: id \"btn_login\""},
			"launchApp, assertVisible: Welcome bak":                                             {"not-arrived", `nearest: id "tv_welcome" with text "Welcome back"`},
			"launchApp, assertVisible: Sign in, assertNotVisible: Welcome back":                 {"not-arrived", "still on the screen"},
			"launchApp, assertNotVisible: Sign in, back, assertVisible: A":                      {"still-visible", "Sign in"},
			"launchApp, assertVisible: {id: et_user, focused: true}, back, assertVisible: A":    {"wrong-state", "focused: false"},
			"launchApp, assertVisible: {id: clock}":                                             {"not-arrived", "clock"},
			"launchApp, inputText: a, assertVisible: a":                                         {"no-focus", "focus"},
			"launchApp, tapOn: Welcome back, assertVisible: Sign in":                            {"weak-proof", "before `tapOn: Welcome back`"},
			"launchApp, tapOn: Terms of use, assertVisible: Terms of use":                       {"weak-proof", "already held"},
			"launchApp, pressKey: home, assertVisible: Apps":                                    {"wrong-app", "in front"},
			"openLink: notes://terms, scrollUntilVisible: {element: Nothing}, assertVisible: A": {"not-found", "Nothing"},
			"openLink: notes://nowhere, assertVisible: A":                                       {"launch-failed", "takes the link"},
			toSettings + "tapOn: Clear cache, assertVisible: Files are cached":                  {"not-arrived", "Files are cached"},
		} {
			outcome, err := b.run(t.Context(), steps(t, list))
			require.NoError(t, err, list)
			require.Len(t, outcome.Findings, 1, list)
			assert.Equal(t, want[0], outcome.Findings[0].Rule, list)
			assert.Contains(t, outcome.Findings[0].Message, want[1], list)
			assert.Equal(t, "s", outcome.Findings[0].State)
			assert.Empty(t, outcome.Captures, list)
			assert.False(t, outcome.Compared, list)
			assert.NotNil(t, outcome.Failure, list)
		}
		for list, want := range map[string]string{
			"launchApp": "proves nothing",
			"launchApp, inputText: '${MIG_UNSET}', assertVisible: A": "set that environment variable",
			"launchApp, inputText: '${MIG_PIN}', assertVisible: A":   "too few",
		} {
			_, err := b.run(t.Context(), steps(t, list))
			require.ErrorContains(t, err, want)
			assert.Equal(t, diag.ExitInput, diag.ExitOf(err))
		}
	})
}

func TestExtentsOfACapture(t *testing.T) {
	onBoth(t, func(t *testing.T, app device.App) {
		b, s := newBench(t, app, phone.Spec{}), steps(t, toTerms)
		s.Capture = device.WholePage
		outcome, err := b.run(t.Context(), s)
		require.NoError(t, err)
		require.Greater(t, len(outcome.Captures), 1)
		end := screen.Selector{ID: "tv_end"}
		assert.Empty(t, end.Find(outcome.Captures[0].Tree))
		assert.NotEmpty(t, end.Find(outcome.Captures[len(outcome.Captures)-1].Tree))

		s.Capture = device.NoPicture
		outcome, err = b.run(t.Context(), s)
		require.NoError(t, err)
		assert.Equal(t, device.Outcome{Findings: outcome.Findings[:1]}, outcome)
		assert.Equal(t, "not-compared", outcome.Findings[0].Rule)

		for _, kind := range []phone.Kind{phone.DeadTouch, phone.OtherApp} {
			b.Inject(phone.Fault{Kind: kind})
			outcome, err = b.run(t.Context(), s)
			require.NoError(t, err)
			assert.True(t, diag.HasError(outcome.Findings), kind)
			b.Heal()
		}
	})
}

func TestAProofCanBeTriedOnStoredCaptures(t *testing.T) {
	onBoth(t, func(t *testing.T, app device.App) {
		terms := newBench(t, app, phone.Spec{}).pass(t, steps(t, toTerms))
		assert.True(t, steps(t, toTerms).HoldsOn(terms, nil))
		assert.True(t, steps(t, toSettings+"assertVisible: {id: tv_title}").HoldsOn(terms, nil), "every page has a title")
		assert.False(t, steps(t, toSettings+"assertVisible: Clear cache").HoldsOn(terms, nil))
		assert.False(t, steps(t, "launchApp").HoldsOn(terms, nil))
	})
}

func TestAStillScreenCostsTwoScreenshotsAndOneTree(t *testing.T) {
	onBoth(t, func(t *testing.T, app device.App) {
		b := newBench(t, app, phone.Spec{})
		b.pass(t, steps(t, "launchApp, assertVisible: Sign in, assertVisible: Welcome back"))
		assert.Equal(t, 2, called(b, "screencap")+called(b, "screenCap"))
		assert.Equal(t, 1, called(b, "uiautomator")+called(b, "dumpLayout"))
	})
}

func TestAMaskLetsItsPartKeepMoving(t *testing.T) {
	b, s := newBench(t, buildSample(t, harmony), phone.Spec{}), steps(t, toTerms)
	b.Inject(phone.Fault{Kind: phone.Restless})
	s.Masks = []screen.Mask{{Rect: &[4]float64{0, 0, 180, 760}, Reason: "the left half moves"}}
	outcome, err := b.run(t.Context(), s)
	require.NoError(t, err)
	require.Equal(t, "never-settles", outcome.Findings[0].Rule)
	assert.Equal(t, 360, outcome.Findings[0].Bounds[0])
	s.Masks[0].Rect[2] = 360
	b.pass(t, s)
}

func TestEachVersionsFormatsGiveTheSameGeometry(t *testing.T) {
	onBoth(t, func(t *testing.T, app device.App) {
		want := screen.Geometry{Platform: android, App: app.ID, Width: 540, Height: 1200, Density: 1.5, Insets: screen.Insets{Top: 36, Bottom: 24}}
		versions := []int{27, 30, 35}
		if app.Platform == harmony {
			want = screen.Geometry{Platform: harmony, App: app.ID, Width: 720, Height: 1640, Density: 2, Insets: screen.Insets{Top: 72, Bottom: 48}}
			versions = []int{11, 12, 20}
		}
		app.Entry, app.Module = "", "" // the device is asked
		for _, api := range versions {
			capture := newBench(t, app, phone.Spec{API: api}).pass(t, steps(t, "launchApp, tapOn: {id: et_user}, inputText: 中 a, hideKeyboard, assertVisible: 中 a"))
			assert.Equal(t, want, capture.Geometry, api)
		}
	})
}

func TestAMatchedAndroidScrollsAsFarAsHarmony(t *testing.T) {
	s := steps(t, toTerms)
	s.Capture = device.WholePage
	// screens gives the area inside the bars, and where in it each screen has its last paragraph.
	screens := func(b *bench) (places []any) {
		outcome, err := b.run(t.Context(), s)
		require.NoError(t, err)
		require.Greater(t, len(outcome.Captures), 1)
		for _, capture := range outcome.Captures {
			content, nodes := capture.Geometry.Content(), screen.Selector{ID: "scroll_terms"}.Find(capture.Tree)
			last := slices.Collect(nodes[0].All())
			places = append(places, content.Size(), capture.Geometry.Density, last[len(last)-1].Bounds.Min.Y-content.Min.Y)
		}
		return places
	}
	target := newBench(t, buildSample(t, harmony), phone.Spec{})
	p, err := target.open(t.Context())
	require.NoError(t, err)
	match, err := p.Geometry(t.Context())
	require.NoError(t, err)
	require.NoError(t, p.Close())

	b := newBench(t, buildSample(t, android), phone.Spec{Full: true})
	b.options.Match = &match
	assert.Equal(t, screens(target), screens(b))
	assert.Equal(t, 1, called(b, "animator_duration_scale 0"))
	assert.Empty(t, b.Changes())
}

func TestAnExportedActivityIsStartedDirectly(t *testing.T) {
	b := newBench(t, buildSample(t, android), phone.Spec{})
	b.play.Activity = func(page string) string {
		return map[string]string{"terms": "com.example.notes.ui.TermsActivity"}[page]
	}
	b.pass(t, steps(t, "launchApp: {page: terms}, assertVisible: {id: tv_account}"))
	assert.Equal(t, 1, called(b, "-n com.example.notes/com.example.notes.ui.TermsActivity"))
	b.pass(t, steps(t, toSettings+"assertVisible: Clear cache"))
}

func TestAnAppIsInstalledAgainOnlyWhenEitherSideChanged(t *testing.T) {
	onBoth(t, func(t *testing.T, app device.App) {
		b := newBench(t, app, phone.Spec{})
		install := func(want int) {
			t.Helper()
			p, err := b.open(t.Context())
			require.NoError(t, err)
			defer p.Close()
			for range 2 {
				findings, err := p.Install(t.Context(), b.app)
				require.NoError(t, err)
				require.Empty(t, findings)
			}
			assert.Equal(t, want, b.Installs())
		}
		install(1)
		install(1)
		b.app.Digest = "another build"
		install(2)

		driver, err := b.driver(t.Context())
		require.NoError(t, err)
		require.NoError(t, driver.Do(t.Context(), device.Install{App: app})) // as an IDE would
		install(4)
	})
}

func TestSecretsStayOutOfFindingsTreesAndPixels(t *testing.T) {
	onBoth(t, func(t *testing.T, app device.App) {
		b := newBench(t, app, phone.Spec{})
		const typed = "launchApp, tapOn: {id: et_user}, inputText: '${MIG_USER}', hideKeyboard, "
		capture := b.pass(t, steps(t, typed+"assertVisible: '${MIG_USER}'"))
		assert.True(t, steps(t, typed+"assertVisible: '${MIG_USER}'").HoldsOn(capture, nil))
		outcome, err := b.run(t.Context(), steps(t, typed+"assertVisible: '${MIG_PASSWORD}'"))
		require.NoError(t, err)
		assert.Contains(t, outcome.Findings[0].Message, "${MIG_PASSWORD}")
		assert.NotRegexp(t, "alice|s3cret", fmt.Sprintf("%#v", outcome.Findings))

		for _, c := range []*screen.Capture{capture, outcome.Failure} {
			assert.NotContains(t, string(c.Dump), "alice")
			field := screen.Selector{Text: "${MIG_USER}"}.Find(c.Tree)
			require.Len(t, field, 1)
			pixels, err := c.Decode()
			require.NoError(t, err)
			assert.True(t, screen.IsBlank(pixels, field[0].Bounds))
			assert.False(t, screen.IsBlank(pixels, image.Rect(0, 0, pixels.Rect.Dx(), field[0].Bounds.Min.Y)))
		}
	})
}

func TestAKeptLoginIsNeverClearedAndItsLossIsNotTheCodesFault(t *testing.T) {
	onBoth(t, func(t *testing.T, app device.App) {
		b := newBench(t, app, phone.Spec{})
		b.options.Settings.KeepLogin = true
		b.pass(t, steps(t, "clearState, "+toTerms))
		assert.Zero(t, called(b, "pm clear")+called(b, "bm clean"))

		_, err := b.run(t.Context(), steps(t, "launchApp, requireLogin: Profile, assertVisible: Profile"))
		require.ErrorContains(t, err, "sign in on the device")
		assert.Equal(t, diag.ExitEnvironment, diag.ExitOf(err))
	})
}

func TestTeardownRunsWhateverHappens(t *testing.T) {
	testenv.Program(t, "sh")
	b := newBench(t, buildSample(t, harmony), phone.Spec{})
	b.play.Dir = t.TempDir()
	s := steps(t, "launchApp, assertVisible: Nothing")
	s.Setup, s.Teardown = []string{"echo up $MIG_PLATFORM $MIG_STATE >> log"}, []string{"echo down >> log"}
	_, err := b.run(t.Context(), s)
	require.NoError(t, err)

	s.Setup = []string{`echo "` + password + `"; exit 7`}
	_, err = b.run(t.Context(), s)
	require.ErrorContains(t, err, "exited with 7 (it printed: ${MIG_PASSWORD})")
	log, err := os.ReadFile(filepath.Join(b.play.Dir, "log"))
	require.NoError(t, err)
	assert.Equal(t, "up harmony s\ndown\ndown\n", string(log))

	s = steps(t, toTerms)
	s.Teardown = []string{"exit 1"}
	outcome, err := b.run(t.Context(), s)
	assert.Equal(t, diag.ExitEnvironment, diag.ExitOf(err))
	assert.Empty(t, outcome.Captures)
}

func TestOneRunHoldsADevice(t *testing.T) {
	b := newBench(t, device.App{Platform: android}, phone.Spec{})
	first, err := b.open(t.Context())
	require.NoError(t, err)
	_, err = b.open(t.Context())
	require.ErrorIs(t, err, device.ErrBusy)
	assert.Equal(t, diag.ExitEnvironment, diag.ExitOf(err))
	assert.NotEmpty(t, b.Changes(), "the refused run must not undo the first one's settings")

	require.NoError(t, first.Close())
	second, err := b.open(t.Context())
	require.NoError(t, err)
	require.NoError(t, second.Close())
}

func checkReverse(t *testing.T, b *bench) {
	p, err := b.open(t.Context())
	require.NoError(t, err)
	undo, err := p.Reverse(t.Context(), 8080, 40001)
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"tcp:8080": "tcp:40001"}, b.Reversed())
	require.NoError(t, undo())
	assert.Empty(t, b.Reversed())
	_, err = p.Reverse(t.Context(), 8080, 40002)
	require.NoError(t, err)
	b.Unreverse("tcp:8080") // as a reconnection does
	require.NoError(t, p.Close())
	assert.Empty(t, b.Changes())
}

func TestAReversedPortIsRemovedAgain(t *testing.T) {
	for _, platform := range []screen.Platform{android, harmony} {
		checkReverse(t, newBench(t, device.App{Platform: platform}, phone.Spec{}))
	}
	b := newBench(t, device.App{Platform: android}, phone.Spec{})
	b.options.Settings.AdbServers = []string{"lab.invalid:5037"} // the stand-in answers in process
	p, err := b.open(t.Context())
	require.NoError(t, err)
	defer p.Close()
	_, err = p.Reverse(t.Context(), 8080, 40001)
	assert.ErrorContains(t, err, "would lead to lab.invalid")
}

// checkTyping has text pass through the scenario, the driver, the tool and the phone's shell.
func checkTyping(t *testing.T, b *bench, rounds int) {
	pieces := strings.Split("'|\"|\\|;|&&|$(input tap 1 1)|`id`|$HOME|*|#|<|>|%s|%|% s|a b|-n|mig-end|[Fail]|No Error", "|")
	random := rand.New(rand.NewSource(1))
	for round := range rounds {
		random.Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
		text := strings.Join(pieces, "") + []string{"", "中文"}[round%2]
		capture := b.pass(t, device.Scenario{State: "s", Steps: []device.Step{
			{LaunchApp: &device.Launch{Arguments: map[string]string{"note": text}}}, {TapOn: device.ByID("et_user")}, {InputText: text}, {AssertVisible: device.ByText(text)},
		}})
		assert.Equal(t, text, screen.Selector{ID: "et_user"}.Find(capture.Tree)[0].Text)
	}
}

func TestTextArrivesAsText(t *testing.T) {
	onBoth(t, func(t *testing.T, app device.App) { checkTyping(t, newBench(t, app, phone.Spec{}), 6) })
}

func TestThroughTheRealAdb(t *testing.T) {
	t.Parallel()
	b := realBench(t, buildSample(t, android))
	b.pass(t, steps(t, "launchApp, runFlow: sign-in, assertVisible: Profile"))
	checkTyping(t, b, 2)
	checkReverse(t, b)

	for _, c := range []struct {
		fault phone.Fault
		want  string
	}{
		{phone.Fault{Kind: phone.RefuseInstall, Detail: "INSTALL_FAILED_INSUFFICIENT_STORAGE"}, "storage is full"},
		{phone.Fault{Kind: phone.Unplug, On: "install"}, "reconnect it|check the cable"},
		{phone.Fault{Kind: phone.Unplug, On: "input tap"}, "reconnect it|check the cable"},
		{phone.Fault{Kind: phone.Unplug, On: "screencap"}, "reconnect it|check the cable"},
		{phone.Fault{Kind: phone.Unauthorized}, "allow USB debugging"},
	} {
		b.app.Digest += "x"
		b.Inject(c.fault)
		if c.fault.On == "" {
			require.NoError(t, b.rig.Reconnect(b.Phone))
		}
		_, err := b.run(t.Context(), steps(t, toTerms))
		require.Equal(t, diag.ExitEnvironment, diag.ExitOf(err), c.fault)
		assert.Regexp(t, c.want, err.Error())
		require.Empty(t, b.Heal())
		b.Plug()
		require.NoError(t, b.rig.Reconnect(b.Phone))
	}
	b.pass(t, steps(t, toTerms))
}

func TestSelfTestRecordsEachCommandAndGoesOnAfterAFailure(t *testing.T) {
	onBoth(t, func(t *testing.T, app device.App) {
		b := newBench(t, app, phone.Spec{})
		driver, err := b.driver(t.Context())
		require.NoError(t, err)
		transcript, err := device.SelfTest(t.Context(), driver, b.options, app)
		require.NoError(t, err)
		assert.NotContains(t, transcript.String(), "FAILED")
		assert.Regexp(t, `(?s)== UI tree: ok \d+ elements\n\$ (adb|hdc) .*(dumped|saved) to.*== clear data: ok`, transcript.String())

		b.Inject(phone.Fault{Kind: phone.DumpFails})
		transcript, err = device.SelfTest(t.Context(), driver, b.options)
		require.NoError(t, err)
		assert.Regexp(t, `(?s)== UI tree: FAILED.*== tap: ok.*skipped: they need a built app`, transcript.String())
		assert.Empty(t, b.Changes())
	})
}

func TestShellHasItsOwnDeadline(t *testing.T) {
	p, err := newBench(t, device.App{Platform: harmony}, phone.Spec{}).open(t.Context())
	require.NoError(t, err)
	defer p.Close()
	text, err := p.Shell(t.Context(), time.Minute, "echo", "a; b")
	require.NoError(t, err)
	assert.Equal(t, "a; b\n", text)
	_, err = p.Shell(t.Context(), 10*time.Millisecond, "sleep", "60")
	assert.ErrorContains(t, err, "timed out after 10ms")
}
