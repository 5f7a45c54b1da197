package rig_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/device/screen"
	"mig/internal/files"
	"mig/internal/proc"
	"mig/internal/rig"
	"mig/internal/rig/phone"
)

const loginSource = "harmony/entry/src/main/ets/pages/LoginPage.ets"

// A user drives one phone by hand, with none of mig's drivers.
type user struct {
	*testing.T
	rig   *rig.Rig
	phone *phone.Phone
	dir   string
}

func newUser(t *testing.T, platform screen.Platform) user {
	t.Parallel()
	u := user{T: t, rig: rig.Start(t), dir: t.TempDir()}
	u.phone = u.rig.Add(phone.Spec{Platform: platform})
	require.NoError(t, rig.Generate(u.dir, 2))
	return u
}

// onBoth runs a test with the sample installed and open on each platform.
func onBoth(t *testing.T, test func(u user)) {
	for _, platform := range []screen.Platform{screen.Android, screen.Harmony} {
		t.Run(string(platform), func(t *testing.T) {
			u := newUser(t, platform)
			u.deploy()
			test(u)
		})
	}
}

func (u user) either(android, harmony string) string {
	if u.phone.Platform == screen.Android {
		return android
	}
	return harmony
}

func (u user) run(args ...string) proc.Output {
	output, err := u.rig.Run(u.Context(), proc.Command{Path: args[0], Args: args[1:], Dir: filepath.Join(u.dir, string(u.phone.Platform))})
	require.NoError(u, err)
	return output
}

func (u user) shell(android, harmony string, args ...any) string {
	return u.run(u.either("adb", "hdc"), "shell", fmt.Sprintf(u.either(android, harmony), args...)).Text()
}

func (u user) build() proc.Output {
	return u.run(strings.Fields(u.either("gradlew :app:assembleDebug", "hvigorw assembleHap"))...)
}

func (u user) install() string {
	return u.run(strings.Fields(u.either("adb install -r app/build/outputs/apk/debug/app-debug.apk", "hdc install entry/build/default/outputs/default/entry-default-signed.hap"))...).Text()
}

func (u user) deploy() {
	built := u.build()
	require.Zero(u, built.Exit, built.Text())
	require.Regexp(u, "Success|successfully", u.install())
	u.launch("")
}

// launch restarts the app; "@" stands for the flag of an argument.
func (u user) launch(arguments string) string {
	return u.shell("am start -S -W -n com.example.notes/.ui.LoginActivity %s", "aa force-stop com.example.notes; aa start -b com.example.notes -a EntryAbility %s",
		strings.ReplaceAll(arguments, "@", u.either("--es ", "--ps ")))
}

func (u user) tree() *screen.Node {
	dump := u.shell("uiautomator dump /sdcard/t >/dev/null; cat /sdcard/t", "uitest dumpLayout -p /data/local/tmp/t >/dev/null; cat /data/local/tmp/t")
	tree, err := screen.ParseTree([]byte(dump))
	require.NoError(u, err)
	return tree
}

// find takes an id, else a text.
func (u user) find(name string) *screen.Node {
	tree := u.tree()
	return append(append(screen.Selector{ID: name}.Find(tree), screen.Selector{Text: name}.Find(tree)...), nil)[0]
}

func (u user) sees(name string) bool { return u.find(name) != nil }

func (u user) tap(name string) {
	node := u.find(name)
	require.NotNil(u, node, name)
	centre := node.Bounds.Min.Add(node.Bounds.Max).Div(2)
	u.shell("input tap %d %d", "uitest uiInput click %d %d", centre.X, centre.Y)
}

func (u user) signIn(password string) {
	for field, text := range map[string]string{"et_user": "ada", "et_password": password} {
		u.tap(field)
		u.shell("input text %s", "uitest uiInput text %s", text)
	}
	u.tap("btn_login")
}

func (u user) png() string {
	return u.shell("screencap -p", "rm -f /data/local/tmp/s.png; uitest screenCap -p /data/local/tmp/s.png >/dev/null; cat /data/local/tmp/s.png")
}

func (u user) picture() image.Image {
	picture, err := png.Decode(strings.NewReader(u.png()))
	require.NoError(u, err)
	return picture
}

func (u user) edit(file, old, replacement string) {
	require.NoError(u, rig.Replace(filepath.Join(u.dir, file), old, replacement))
}

func TestTheSampleBehavesAlikeOnBoth(t *testing.T) {
	onBoth(t, func(u user) {
		assert.False(u, u.sees("tv_error"))
		u.signIn("short")
		assert.True(u, u.sees("Wrong user name or password"))
		u.launch("")
		u.signIn("long-enough")
		assert.True(u, u.sees("Groceries"))
		assert.False(u, u.sees("tv_settings"))
		u.tap("tab_profile")
		assert.False(u, u.sees("Groceries"))
		u.tap("tv_settings")
		u.tap("sw_notify")
		assert.True(u, u.find("sw_notify").Checked)
		u.tap("btn_clear_cache")
		u.tap("Cancel")
		assert.Equal(u, "Files are cached", u.find("tv_cache_size").Text)
		u.tap("btn_clear_cache")
		u.tap("Clear")
		assert.Equal(u, "Nothing is cached", u.find("tv_cache_size").Text)
		u.shell("input keyevent KEYCODE_BACK", "uitest uiInput keyEvent Back")
		u.tap("tv_about")
		assert.True(u, u.sees(u.either("btn_close", "Coming soon")))
	})
}

func TestLaunchArgumentsAndLinksOpenPages(t *testing.T) {
	onBoth(t, func(u user) {
		u.launch("@mig_page sheet2")
		u.tap("Sheet 2")
		assert.True(u, u.sees("tv_sheet1"))
		u.shell("am start -a android.intent.action.VIEW -d notes://terms", "aa start -U notes://terms")
		assert.False(u, u.sees("tv_end"))
		for range 3 {
			u.shell("input swipe 200 1000 200 200 300", "uitest uiInput swipe 200 1400 200 300")
		}
		assert.True(u, u.sees("tv_end"))
		assert.False(u, u.sees("tv_account"))
	})
}

func TestTheListComesThroughTheReversedPort(t *testing.T) {
	onBoth(t, func(u user) {
		release := make(chan struct{})
		backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/slow/notes" {
				<-release
			}
			fmt.Fprint(w, map[string]string{"/notes": `[{"title":"便签 & <more>"}]`, "/none/notes": "[]", "/slow/notes": "[]"}[r.URL.Path])
		}))
		defer backend.Close()
		shows := func(path, name string) {
			u.launch("@mig_page home @mig_base_url http://127.0.0.1:8080" + path)
			assert.True(u, u.sees(name), name)
		}
		shows("", "tv_load_error")
		u.run(u.either("adb", "hdc"), u.either("reverse", "rport"), "tcp:8080", "tcp:"+strings.Split(backend.URL, ":")[2])
		assert.Len(u, u.phone.Changes(), 1)
		u.tap("btn_retry")
		require.Eventually(u, func() bool { return u.sees("便签 & <more>") }, 10*time.Second, time.Millisecond)
		shows("/slow", "tv_loading")
		close(release)
		require.Eventually(u, func() bool { return u.sees("tv_empty") }, 10*time.Second, time.Millisecond)
	})
}

func TestTheScreenShowsWhatWasInstalled(t *testing.T) {
	u := newUser(t, screen.Harmony)
	u.deploy()
	before := u.png()
	assert.Equal(t, before, u.png())

	u.edit("harmony/entry/src/main/resources/base/element/string.json", "Welcome back", "Hello")
	u.edit(loginSource, "if (this.failed)", "if (!this.failed)")
	u.build()
	u.launch("")
	assert.Equal(t, before, u.png(), "built, but not installed")

	u.deploy()
	assert.NotEqual(t, before, u.png())
	assert.True(t, u.sees("Hello"))
	assert.True(t, u.sees("tv_error"))

	u.edit(loginSource, "length < 6", "length >= 6")
	u.deploy()
	u.signIn("long-enough")
	assert.False(t, u.sees("tab_notes"))

	u.edit(loginSource, "this.signIn();", "throw new Error('boom');")
	u.deploy()
	u.tap("btn_login")
	assert.Regexp(t, `(?s)Error message:boom.*LoginPage.ets:\d+`, u.shell("", "cat /data/log/faultlog/faultlogger/jscrash-*"))
}

func TestPlantedErrorsFailTheBuild(t *testing.T) {
	const activity = "android/app/src/main/java/com/example/notes/ui/LoginActivity.kt"
	for _, c := range []struct{ file, old, replacement, want string }{
		{loginSource, "this.failed = true;", "this.failed = ;", `10505001 ArkTS Compiler Error\nError Message: Expression expected. At File: .*/LoginPage.ets:12:21\n`},
		{loginSource, "signIn(): void {", "signIn(): void", `Declaration or statement expected`},
		{loginSource, "user: string", "user: any", `10605008 .*\n.*arkts-no-any-unknown.*LoginPage.ets:6:16`},
		{loginSource, "string.login_title", "string.nope", `Unknown resource name 'nope'`},
		{"harmony/entry/src/main/ets/views/NotesTab.ets", "components/TitleBar", "components/Gone", `Cannot find module .*NotesTab.ets:1:`},
		{activity, "binding.btnLogin", "binding.nope", `e: file:///.*/LoginActivity.kt:\d+:9 Unresolved reference 'nope'`},
		{"android/app/src/main/res/layout/activity_login.xml", "@string/login_title", "@string/nope", `activity_login.xml:\d+: error: resource string/nope \(aka`},
	} {
		t.Run(c.replacement, func(t *testing.T) {
			u := newUser(t, screen.Platform(strings.Split(c.file, "/")[0]))
			u.edit(c.file, c.old, c.replacement)
			built := u.build()
			assert.NotZero(t, built.Exit)
			assert.Regexp(t, c.want, string(built.Stderr))
			assert.Contains(t, string(built.Stderr), "BUILD FAILED")
		})
	}
}

func TestAFileThatNothingImportsIsNotCompiled(t *testing.T) {
	u := newUser(t, screen.Harmony)
	require.NoError(t, os.WriteFile(filepath.Join(u.dir, filepath.Dir(loginSource), "Broken.ets"), []byte("struct {"), 0o600))
	assert.Zero(t, u.build().Exit)
}

func TestBadQuotingShows(t *testing.T) {
	u := newUser(t, screen.Android)
	u.deploy()
	u.tap("et_user")
	assert.Contains(t, u.shell("input text a;b", ""), "b: inaccessible or not found")
	assert.Contains(t, u.shell("input text it's", ""), "syntax error")
	assert.Contains(t, u.shell("input text 中文", ""), "NullPointerException")
	u.shell("input text '$HOME;%%sx'", "")
	assert.Equal(t, "a$HOME; x", u.find("et_user").Text)
	assert.Contains(t, u.shell("echo x >%s/escaped", "", u.dir), "No such file")
	assert.NoFileExists(t, u.dir+"/escaped")
}

func TestWmChangesTheScreenUntilItIsReset(t *testing.T) {
	u := newUser(t, screen.Android)
	u.deploy()
	u.shell("wm size 720x1600; wm density 320; settings put global animator_duration_scale 0", "")
	assert.Equal(t, image.Pt(720, 1600), u.picture().Bounds().Size())
	assert.Equal(t, 96, u.find("btn_login").Bounds.Dy())
	assert.Len(t, u.phone.Changes(), 3)
	u.shell("wm size reset; wm density reset; settings put global animator_duration_scale null", "")
	assert.Len(t, u.phone.Changes(), 1, "what was unset has to be deleted")
	u.shell("settings delete global animator_duration_scale", "")
	assert.Empty(t, u.phone.Changes())
	assert.Equal(t, []string{"/sdcard/t"}, u.phone.Leftovers())
}

// observe digests all that a host can see of a whole visit.
func (u user) observe() string {
	if _, err := u.rig.Run(u.Context(), proc.Command{Path: u.either("adb", "hdc"), Args: []string{"shell", "true"}, Timeout: time.Second}); err != nil {
		return err.Error()
	}
	var seen bytes.Buffer
	seen.WriteString(u.install() + u.launch("@mig_page home") + u.png())
	seen.WriteString(u.shell("input tap 400 1130; ime list -a -s; uiautomator dump /sdcard/t; cat /sdcard/t; rm /sdcard/t",
		"uitest uiInput click 600 1540; uitest dumpLayout -p /data/local/tmp/t; cat /data/local/tmp/t; rm /data/local/tmp/t"))
	return files.Digest(seen.Bytes())
}

func TestEveryFaultOfAPhoneShows(t *testing.T) {
	onBoth(t, func(u user) {
		calm := u.observe()
		for _, kind := range phone.Kinds() {
			if kind == phone.TestFails || kind == phone.NoTests || u.phone.Platform == screen.Harmony && (kind == phone.NoKeyboard || kind == phone.TwoDisplays) {
				continue
			}
			u.phone.Inject(phone.Fault{Kind: kind})
			assert.NotEqual(u, calm, u.observe(), "%s changes nothing", kind)
			assert.Empty(u, u.phone.Heal(), kind)
			u.phone.Plug()
			u.shell("input keyevent KEYCODE_WAKEUP", "power-shell wakeup")
		}
		assert.Equal(u, calm, u.observe(), "the healed phone is not as before")
	})
}

func TestAFaultWaitsForItsCall(t *testing.T) {
	u := newUser(t, screen.Android)
	u.phone.Inject(phone.Fault{Kind: phone.Flaky, On: "echo", After: 1, Times: 2})
	var answers []string
	for _, line := range []string{"echo a", "wm density", "echo b", "echo c", "echo d"} {
		answers = append(answers, strings.TrimSpace(u.shell(line, "")))
	}
	assert.Equal(t, []string{"a", "Physical density: 240", "error: closed", "error: closed", "d"}, answers)
}
