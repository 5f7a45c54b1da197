package adb

import (
	"context"
	"image"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/device"
	"mig/internal/diag"
	"mig/internal/proc"
	"mig/internal/testenv"
)

func TestStatusOfARecordedDumpWithAPopUp(t *testing.T) {
	dump, err := os.ReadFile(testenv.Shared(t, "recordings/devices/android/dumpsys-window-windows.txt"))
	require.NoError(t, err)
	want := device.Status{
		Density: 2.625, Front: []string{"com.zillow.android.zillowmap"},
		Bars: []image.Rectangle{image.Rect(0, 2337, 1080, 2400), image.Rect(0, 0, 1080, 74)},
	}
	const density = "Physical density: 560\nOverride density: 420\n"
	assert.Equal(t, want, parseStatus(density+string(dump)))
	assert.Equal(t, want, parseStatus(density+"mCurrentFocus=Window{ddf8489 u0 Pop-Up Window}\n"+string(dump)))
	assert.Equal(t, []string{"com.android.systemui"}, parseStatus("mCurrentFocus=Window{9b8810f u0 NotificationShade}\n"+string(dump)).Front)
}

const windows = `WINDOW MANAGER LAST ANR (dumpsys window lastanr)
  mCurrentFocus=Window{0 u0 Application Not Responding: com.old}
WINDOW MANAGER POLICY STATE (dumpsys window policy)
  mCurrentFocus=null
  mCurrentFocus=Window{1 u0 com.a/com.a.Main}
    InsetsSource type=ITYPE_STATUS_BAR frame=[0,0][1080,132] visible=true
    InsetsSource id=1 type=navigationBars frame=[0,2300][1080,2400] visible=false
    InsetsSource id=3 type=ime frame=[0,1500][1080,2400] visibleFrame=[0,1][2,3] visible=true
  Window #0 Window{1 u0 com.a/com.a.Main}:
      fl=SECURE HARDWARE_ACCELERATED
`

func TestStatusIgnoresHiddenBarsAndOldFreezes(t *testing.T) {
	assert.Equal(t, device.Status{
		Front: []string{"com.a"}, Secure: true, Bars: []image.Rectangle{image.Rect(0, 0, 1080, 132)}, Keyboard: image.Rect(0, 1500, 1080, 2400),
	}, parseStatus(windows))
}

func logged(tag, text string) string {
	prefix := "01-04 12:00:00.000  4242  4242 " + tag + ": "
	return prefix + strings.ReplaceAll(text, "\n", "\n"+prefix) + "\n"
}

const wrapped = `FATAL EXCEPTION: main
Process: com.example.notes, PID: 4242
java.lang.RuntimeException: Unable to start activity
	at android.app.ActivityThread.performLaunchActivity(ActivityThread.java:3782)
	at com.example.notes.App.run(App.kt:3)
Caused by: java.lang.IllegalStateException: no user
	at kotlin.Preconditions.check(Preconditions.kt:1)
	at org.library.Store.get(Store.java:9)
	at com.example.notes.ui.Login$onCreate$1.invoke-x1(Login.kt:42)
	at com.example.notes.ui.Login.<init>(Login.kt:7)`

func TestCrashesNameTheInnermostCauseInTheAppsOwnCode(t *testing.T) {
	log := "--------- beginning of crash\n" + logged("E AndroidRuntime", strings.ReplaceAll(wrapped, "notes,", "notes2,")) +
		logged("E AndroidRuntime", wrapped) + logged("F libc    ", "Fatal signal 6 (SIGABRT), code -1 in tid 1 (x), pid 1 (m.example.notes)")
	crashes, understood := parseCrashes(log, "com.example.notes")
	assert.True(t, understood)
	require.Len(t, crashes, 2)
	assert.Equal(t, device.Crash{Reason: "java.lang.IllegalStateException: no user", File: "com/example/notes/ui/Login.kt", Line: 42}, crashes[0])
	assert.Contains(t, crashes[1].Reason, "SIGABRT")

	_, understood = parseCrashes("Unable to open log device 'crash'\n", "com.example.notes")
	assert.False(t, understood)
}

// script answers a call whose arguments, joined, start with a key.
type script map[string]string

func (s script) Run(_ context.Context, command proc.Command) (proc.Output, error) {
	for start, stdout := range s {
		if strings.HasPrefix(strings.Join(command.Args, " "), start) {
			return proc.Output{Stdout: []byte(stdout)}, nil
		}
	}
	return proc.Output{Stderr: []byte("* cannot connect to daemon"), Exit: 1}, nil
}

func TestSurveyAsksEveryServerAndExplainsEachDevice(t *testing.T) {
	runner := script{
		"devices":                           "List of devices attached\r\nb\tunauthorized\r\nc\tno permissions (user in plugdev group)\r\nd\trecovery\r\ne\tdevice\r\n\r\n",
		"-s e shell":                        "\nmig-end\n",
		"-H lab.invalid -P 5037 devices":    "List of devices attached\na\tdevice\n",
		"-H lab.invalid -P 5037 -s a shell": "1\nmig-end\n",
	}
	settings := device.Settings{AdbServers: []string{"local", "lab.invalid:5037", "off.invalid:1"}}
	found := Survey(t.Context(), runner, "adb", settings)
	require.Len(t, found, 6)
	assert.Equal(t, "a at lab.invalid:5037", found[0].Driver.Info().String())
	for i, want := range []string{"allow USB debugging", "udev rule", "not running Android", "still starting", "does not answer"} {
		require.ErrorContains(t, found[i+1].Problem, want)
	}

	settings.Android = []string{"b", "z"}
	_, err := Devices(t.Context(), runner, "adb", settings)
	require.ErrorContains(t, err, "z is not connected")
	assert.Equal(t, diag.ExitEnvironment, diag.ExitOf(err))

	_, err = Devices(t.Context(), runner, "adb", device.Settings{AdbServers: []string{"lab"}})
	assert.Equal(t, diag.ExitInput, diag.ExitOf(err))
}

func FuzzOutput(f *testing.F) {
	f.Add(windows, "com.a")
	f.Add(logged("E AndroidRuntime", wrapped), "com.example.notes")
	f.Fuzz(func(t *testing.T, text, app string) {
		assert.LessOrEqual(t, len(parseStatus(text).Front), 1)
		crashes, understood := parseCrashes(text, app)
		assert.True(t, understood || crashes == nil)
	})
}
