package hdc

import (
	"context"
	"image"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/device"
	"mig/internal/diag"
	"mig/internal/proc"
	"mig/internal/testenv"
)

func recorded(t *testing.T, names ...string) (text string) {
	t.Helper()
	for _, name := range names {
		data, err := os.ReadFile(testenv.Shared(t, "recordings/devices/"+name))
		require.NoError(t, err)
		text += string(data)
	}
	return text
}

func TestStatusOfRecordedDumps(t *testing.T) {
	text := recorded(t, "harmony/aa-dump-a.txt", "harmony/hidumper-DisplayManagerService.txt", "harmony/hidumper-PowerManagerService.txt")
	assert.Equal(t, device.Status{Density: 3.25, Front: []string{"com.huawei.hmsapp.himovie"}}, parseStatus(text))
	assert.True(t, parseStatus(strings.Replace(text, "Current State: AWAKE", "Current State: SLEEP", 1)).Locked)
}

const windows = `WindowName DisplayId Pid WinId Type Mode Flag ZOrd Orientation [ x y w h ]
SCBStatusBar18 0 17 37 2108 1 0 2202 0 [ 0    0    1320 136  ] [ 0 0 ]
SystemUi_NavigationB 0 17 24 2112 1 0 2200 0 [ 0 2758 1320 98 ]
SCBGestureNavBar9 0 17 25 2111 1 0 -1 0 [ 0 2000 1320 856 ]
SCBScreenLock3 0 17 3 2110 1 0 2000 0 [ 0 0 1320 2856 ]
Focus window: 3
`

func TestStatusReadsTheWindowTable(t *testing.T) {
	assert.Equal(t, device.Status{Locked: true, Bars: []image.Rectangle{image.Rect(0, 0, 1320, 136), image.Rect(0, 2758, 1320, 2856)}}, parseStatus(windows))
}

const jsCrash = `Reason:TypeError
Error name:TypeError
Error message:Cannot read property c of undefined
Stacktrace:
    at get (oh_modules/.ohpm/lib@1.0.0/src/Store.ets:1:2)
    at load (entry|entry|1.0.0|src/main/ets/Data.ts:90:1)
    at onPageShow entry (entry/src/main/ets/pages/Index.ets:7:13)
    at other entry (entry/src/main/ets/pages/Other.ets:1:1)
`

func TestACrashNamesTheFirstFrameInTheAppsSources(t *testing.T) {
	assert.Equal(t, device.Crash{Reason: "TypeError: Cannot read property c of undefined", File: "entry/src/main/ets/pages/Index.ets", Line: 7, Column: 13}, parseCrash(jsCrash))
}

// says answers every call alike, and with exit status 0 as hdc does.
type says string

func (s says) Run(context.Context, proc.Command) (proc.Output, error) {
	return proc.Output{Stdout: []byte(s)}, nil
}

func TestNoRecordedFailureOfHdcPassesForSuccess(t *testing.T) {
	failures := regexp.MustCompile(`stdout b'(\[Fail\].*?)' stderr`).FindAllStringSubmatch(recorded(t, "recorded/hdc-3.2.0f-transcript.txt"), -1)
	require.NotEmpty(t, failures)
	app := device.App{ID: "com.a", Entry: "A", Files: []string{"a.hap"}}
	for _, failure := range failures {
		text, err := strconv.Unquote(`"` + failure[1] + `"`)
		require.NoError(t, err)
		d := &driver{Tool: device.Tool{Runner: says(text), Link: linkSymptoms}}
		_, errShot := d.Screenshot(t.Context())
		_, errCrashes := d.Crashes(t.Context(), app)
		_, errList := Devices(t.Context(), says(text), "hdc", device.Settings{})
		errs := []error{errShot, errCrashes, errList, d.transfer(t.Context(), "send", 1, "send", "a", "b"), d.reverse(t.Context(), nil, false)}
		for _, action := range []device.Action{device.Wake{}, device.Install{App: app}, device.Start{App: app}, device.Stop{App: app}, device.Clear{App: app}, device.Tap{}, device.Type{}} {
			errs = append(errs, d.Do(t.Context(), action))
		}
		for _, err := range errs {
			assert.Equal(t, diag.ExitEnvironment, diag.ExitOf(err), text)
			assert.ErrorContains(t, err, "[Fail]")
		}
	}
}

func TestListingsOfEachShape(t *testing.T) {
	for listing, want := range map[string]string{
		"[Empty]\r\thdc\n":                         "no HarmonyOS device",
		"COM1\t\tUART\tReady\tunknown...\thdc\n":   "no HarmonyOS device",
		"k\t\tTCP\tOffline\tvm\thdc\n":             "offline",
		"k\t\tUSB\tUnauthorized\tlocalhost\thdc\n": "allow USB debugging",
		"Connect server failed\n":                  "does not answer",
		"":                                         "printed nothing",
	} {
		_, err := Devices(t.Context(), says(listing), "hdc", device.Settings{})
		require.ErrorContains(t, err, want)
	}
	listing := says("[W][2027-01-04 13:21:08] noise\n127.0.0.1:15556\t\tTCP\tConnected\tvm\thdc\nk\t\tUSB\tOffline\tx\nmig-end\n")
	drivers, err := Devices(t.Context(), listing, "hdc", device.Settings{HdcServers: []string{"127.0.0.1:8711"}})
	require.NoError(t, err)
	require.Len(t, drivers, 1)
	assert.Equal(t, []string{"-s", "127.0.0.1:8711", "-t", "127.0.0.1:15556"}, drivers[0].(*driver).Args)

	_, err = Devices(t.Context(), listing, "hdc", device.Settings{HdcServers: []string{"lab.invalid:8710"}})
	assert.ErrorContains(t, err, "numeric address")
}

func FuzzOutput(f *testing.F) {
	f.Add(windows)
	f.Add(jsCrash)
	f.Fuzz(func(t *testing.T, text string) {
		assert.NotContains(t, parseStatus(text).Front, "")
		assert.Contains(t, text, parseCrash(text).File)
	})
}
