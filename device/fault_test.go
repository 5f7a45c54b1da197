package device_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/device"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/proc"
	"mig/internal/rig/phone"
)

// A faultCase ends in a finding with a rule, in an error of the environment, or,
// with neither, in the very capture that a healthy phone gives.
type faultCase struct {
	only        screen.Platform
	fault       phone.Fault
	rule, error string
}

func faultCases() []faultCase {
	f := func(kind phone.Kind, detail string) phone.Fault { return phone.Fault{Kind: kind, Detail: detail} }
	on := func(kind phone.Kind, call string) phone.Fault { return phone.Fault{Kind: kind, On: call} }
	once := func(kind phone.Kind, detail string) phone.Fault {
		return phone.Fault{Kind: kind, Detail: detail, Times: 1}
	}
	return []faultCase{
		{fault: f(phone.Offline, ""), error: "offline.*reconnect"},
		{fault: f(phone.Unauthorized, ""), error: "allow USB debugging"},
		{fault: f(phone.Booting, ""), error: "still starting"},
		{fault: f(phone.Locked, ""), error: "locked; unlock it"},
		{fault: on(phone.Locked, "start"), error: "unlock it"},
		{fault: f(phone.Asleep, "")},
		{fault: on(phone.Asleep, "start"), error: "unlock it"},
		{fault: f(phone.DiskFull, ""), error: "free some space"},
		{fault: on(phone.Hang, "install"), error: "timed out"},
		{fault: on(phone.Hang, "start"), error: "timed out"},
		{fault: on(phone.Unplug, "install"), error: "check the cable"},
		{fault: f(phone.Flaky, ""), error: "connection"},
		{fault: on(phone.Garbage, "start"), error: "vendor daemon: unexpected state 7"},
		{fault: on(phone.Silent, "install"), error: "printed nothing"},
		{fault: f(phone.Truncated, ""), error: "cut short"},
		{fault: once(phone.Truncated, "")},
		{fault: f(phone.TruncatedTree, ""), error: "not a dump"},
		{fault: once(phone.TruncatedTree, "")},
		{fault: f(phone.StaleFile, ""), error: "(?i)no such file"},
		{fault: f(phone.CaptureFails, ""), error: "cannot take a screenshot"},
		{fault: once(phone.CaptureFails, "")},
		{fault: f(phone.DumpFails, "null"), error: "cannot read the UI tree"},
		{fault: once(phone.DumpFails, "")},
		{fault: f(phone.Ticking, "")},
		{fault: f(phone.WrongScreen, "about"), rule: "not-found"},
		{fault: f(phone.OtherApp, ""), rule: "wrong-app"},
		{fault: f(phone.DeadTouch, ""), rule: "not-arrived"},
		{fault: f(phone.Restless, ""), rule: "never-settles"},
		{fault: f(phone.Blank, ""), rule: "blank-screen"},
		{fault: once(phone.Blank, "")},
		{fault: f(phone.Crash, ""), rule: "crash"},
		{fault: f(phone.Crash, "native"), rule: "crash"},
		{fault: f(phone.Freeze, ""), rule: "freeze"},
		{only: android, fault: on(phone.Crash, "screencap"), rule: "crash"},
		{only: android, fault: f(phone.TwoDisplays, "")},
		{only: android, fault: f(phone.Secure, ""), rule: "secure-screen"},
		{only: android, fault: f(phone.Secure, "refuse"), rule: "secure-screen"},
		{only: android, fault: f(phone.RefuseInstall, "INSTALL_FAILED_UPDATE_INCOMPATIBLE"), error: "adb uninstall"},
		{only: android, fault: f(phone.RefuseInstall, "INSTALL_FAILED_VERSION_DOWNGRADE"), error: "later version"},
		{only: android, fault: f(phone.RefuseInstall, "INSTALL_FAILED_USER_RESTRICTED"), error: "developer options"},
		{only: android, fault: f(phone.RefuseInstall, "INSTALL_FAILED_NO_MATCHING_ABIS"), error: "processor"},
		{only: android, fault: f(phone.RefuseInstall, "INSTALL_FAILED_OLDER_SDK"), error: "version of Android"},
		{only: android, fault: f(phone.RefuseInstall, "INSTALL_PARSE_FAILED_NO_CERTIFICATES"), error: "not signed"},
		{only: android, fault: f(phone.RefuseInstall, "INSTALL_FAILED_MISSING_SPLIT"), rule: "install-failed"},
		{only: android, fault: f(phone.RefuseInstall, "INSTALL_FAILED_NEW"), error: "not understood.*INSTALL_FAILED_NEW"},
		{only: android, fault: f(phone.RefuseLaunch, "missing"), rule: "launch-failed"},
		{only: android, fault: f(phone.RefuseLaunch, "unresolved"), rule: "launch-failed"},
		{only: android, fault: f(phone.RefuseLaunch, "denied"), rule: "launch-failed"},
		{only: android, fault: f(phone.RefuseLaunch, "unexported"), rule: "launch-failed"},
		{only: harmony, fault: on(phone.Crash, "screenCap"), rule: "crash"},
		{only: harmony, fault: f(phone.Secure, ""), rule: "blank-screen"},
		{only: harmony, fault: f(phone.Secure, "refuse"), error: "privacy mode"},
		{only: harmony, fault: on(phone.Unplug, "file send"), error: "check the cable"},
		{only: harmony, fault: f(phone.RefuseInstall, "9568320"), error: "not signed.*set up signing"},
		{only: harmony, fault: f(phone.RefuseInstall, "9568332"), error: "hdc uninstall"},
		{only: harmony, fault: f(phone.RefuseInstall, "9568423"), error: "not valid for this device"},
		{only: harmony, fault: f(phone.RefuseInstall, "9568402"), error: "debug certificate"},
		{only: harmony, fault: f(phone.RefuseInstall, "9568288"), error: "free some space"},
		{only: harmony, fault: f(phone.RefuseInstall, "9568278"), rule: "install-failed"},
		{only: harmony, fault: f(phone.RefuseInstall, "9568305"), rule: "install-failed"},
		{only: harmony, fault: f(phone.RefuseInstall, "9568289"), rule: "install-failed"},
		{only: harmony, fault: f(phone.RefuseInstall, "9568347"), rule: "install-failed"},
		{only: harmony, fault: f(phone.RefuseInstall, "9560001"), error: "not understood.*9560001"},
		{only: harmony, fault: f(phone.RefuseLaunch, "10104001"), rule: "launch-failed"},
		{only: harmony, fault: f(phone.RefuseLaunch, "10103001"), rule: "launch-failed"},
		{only: harmony, fault: f(phone.RefuseLaunch, "10103601"), error: "not installed"},
		{only: harmony, fault: once(phone.RefuseLaunch, "10106101")},
	}
}

// mend heals the phone, and requires that the next run leaves it as it first was.
func (b *bench) mend(t *testing.T) {
	t.Helper()
	b.Heal()
	b.Plug()
	b.runner, b.options.Settings.Waits.Command = b.rig, 0
	p, err := b.open(t.Context())
	require.NoError(t, err)
	require.NoError(t, p.Close())
	assert.Empty(t, b.Changes())
}

func TestEachFaultIsBlamedOnTheRightParty(t *testing.T) {
	onBoth(t, func(t *testing.T, app device.App) {
		s := steps(t, toTerms)
		healthy := newBench(t, app, phone.Spec{}).pass(t, s)
		for _, c := range faultCases() {
			if c.only != "" && c.only != app.Platform {
				continue
			}
			t.Run(strings.TrimSpace(fmt.Sprint(c.fault.Kind, " ", c.fault.Detail, c.fault.On)), func(t *testing.T) {
				b := newBench(t, app, phone.Spec{})
				b.runner = runnerFunc(func(ctx context.Context, command proc.Command) (proc.Output, error) {
					require.Positive(t, command.Timeout)
					if c.fault.Kind == phone.Hang && strings.Contains(strings.Join(command.Args, " "), c.fault.On) {
						command.Timeout = 10e6
					}
					return b.rig.Run(ctx, command)
				})
				b.Inject(c.fault)
				outcome, err := b.run(t.Context(), s)
				switch {
				case c.error != "":
					require.Equal(t, diag.ExitEnvironment, diag.ExitOf(err), "%v %v", err, outcome.Findings)
					assert.Regexp(t, c.error, err.Error())
					assert.Empty(t, outcome.Captures)
				case c.rule != "":
					require.NoError(t, err)
					require.Len(t, outcome.Findings, 1)
					assert.Equal(t, c.rule, outcome.Findings[0].Rule, outcome.Findings[0].Message)
					assert.NotEmpty(t, outcome.Findings[0].Fix)
					assert.Empty(t, outcome.Captures)
				default:
					require.NoError(t, err)
					require.Len(t, outcome.Captures, 1, outcome.Findings)
					assert.True(t, c.fault.Kind == phone.Ticking || slices.Equal(healthy.Screenshot, outcome.Captures[0].Screenshot))
				}
				assert.Empty(t, b.Heal(), "the fault never struck")
				if c.fault.Kind != phone.Unplug {
					assert.Empty(t, b.Changes())
					assert.Empty(t, b.Leftovers())
				}
				b.mend(t)
			})
		}
	})
}

func TestACrashNamesItsSourceLineAndIsForgottenAfterwards(t *testing.T) {
	onBoth(t, func(t *testing.T, app device.App) {
		b := newBench(t, app, phone.Spec{})
		b.Inject(phone.Fault{Kind: phone.Crash, Times: 1})
		// The second launch works, so only the log tells of the crash.
		outcome, err := b.run(t.Context(), steps(t, "launchApp, "+toTerms))
		require.NoError(t, err)
		require.Len(t, outcome.Findings, 1)
		crash := outcome.Findings[0]
		assert.Contains(t, crash.Message, "the account is not loaded")
		assert.Regexp(t, `^(app/src/main/java/.*/LoginActivity.kt|entry/src/main/ets/pages/LoginPage.ets)$`, crash.File)
		assert.Positive(t, crash.Line)
		b.pass(t, steps(t, toTerms))
	})
}

func TestChineseWithoutItsKeyboardIsRefusedBeforeTheLaunch(t *testing.T) {
	b := newBench(t, buildSample(t, android), phone.Spec{})
	b.Inject(phone.Fault{Kind: phone.NoKeyboard})
	_, err := b.run(t.Context(), steps(t, "launchApp, tapOn: {id: et_user}, inputText: 小明, assertVisible: 小明"))
	require.ErrorContains(t, err, "ADBKeyBoard")
	assert.Equal(t, diag.ExitEnvironment, diag.ExitOf(err))
	assert.Zero(t, called(b, "am start"))
}

// A run that meets trouble at any one call must give the healthy capture or blame
// the environment, and the next run must leave every setting as it first was.
func TestTroubleAtEachCall(t *testing.T) {
	onBoth(t, func(t *testing.T, app device.App) {
		s := steps(t, "launchApp, tapOn: {id: et_user}, inputText: 中, assertVisible: 中")
		fresh := func(t *testing.T) *bench {
			b := newBench(t, app, phone.Spec{})
			b.options.Match = &screen.Geometry{Width: 360, Height: 800, Density: 1}
			return b
		}
		reference := fresh(t)
		healthy := reference.pass(t, s)
		for n, call := range reference.Commands() {
			for _, kind := range []phone.Kind{phone.Kill, phone.Interrupt, phone.Unplug, phone.Silent, phone.Flaky} {
				t.Run(fmt.Sprint(kind, n), func(t *testing.T) {
					b := fresh(t)
					outcome, err := b.runIntoTrouble(t, s, kind, n)
					if err == nil {
						require.Len(t, outcome.Captures, 1, "%s: %v", call, outcome.Findings)
						assert.True(t, slices.Equal(healthy.Screenshot, outcome.Captures[0].Screenshot), call)
					} else {
						assert.Contains(t, []diag.Exit{diag.ExitEnvironment, diag.ExitInterrupted}, diag.ExitOf(err), "%s: %v", call, err)
					}
					if err == nil || kind == phone.Interrupt {
						assert.Empty(t, b.Changes(), call)
					}
					b.mend(t)
				})
			}
		}
	})
}

func (b *bench) runIntoTrouble(t *testing.T, s device.Scenario, kind phone.Kind, n int) (device.Outcome, error) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	if kind != phone.Kill && kind != phone.Interrupt {
		b.Inject(phone.Fault{Kind: kind, After: n, Times: 1})
		return b.run(ctx, s)
	}
	// A killed run leaves the state folder as it was at that moment, and says no more to the phone.
	atKill := ""
	b.runner = runnerFunc(func(ctx context.Context, command proc.Command) (proc.Output, error) {
		if atKill != "" {
			return proc.Output{}, diag.Environmentf("killed: %w", proc.ErrTimeout)
		}
		output, err := b.rig.Run(ctx, command)
		if len(b.Commands()) == n+1 {
			if interrupt(); kind == phone.Kill {
				atKill = t.TempDir()
				require.NoError(t, os.CopyFS(atKill, os.DirFS(b.options.StateDir)))
			}
			err = ctx.Err()
		}
		return output, err
	})
	outcome, err := b.run(ctx, s)
	if atKill != "" {
		b.options.StateDir = atKill
	}
	return outcome, err
}
