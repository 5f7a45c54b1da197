package adb

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"mig/device"
)

type driver struct{ device.Tool }

// Do implements device.Driver.
func (d *driver) Do(ctx context.Context, action device.Action) error {
	switch a := action.(type) {
	case device.Wake:
		return d.silent(ctx, "wake the screen", device.Words{"input", "keyevent", "KEYCODE_WAKEUP"}, device.Words{"wm", "dismiss-keyguard"})
	case device.Install:
		return d.install(ctx, a.App)
	case device.Start:
		return d.start(ctx, a)
	case device.Stop:
		return d.silent(ctx, "stop the app", device.Words{"am", "force-stop", a.App.ID})
	case device.Clear:
		return d.Require(ctx, "clear the app's data", "Success", shellSymptoms, device.Words{"pm", "clear", a.App.ID})
	case device.ForgetCrashes:
		return d.silent(ctx, "clear the crash log", device.Words{"logcat", "-b", "crash", "-c"})
	case device.Set:
		return d.set(ctx, a)
	case device.Tap:
		if a.Long {
			return d.drag(ctx, a.At, a.At, time.Second)
		}
		return d.silent(ctx, "tap", device.Words{"input", "tap", strconv.Itoa(a.At.X), strconv.Itoa(a.At.Y)})
	case device.Drag:
		return d.drag(ctx, a.From, a.To, a.Time)
	case device.Type:
		return d.typeText(ctx, a.Text)
	case device.Press:
		code := map[device.Key]string{device.KeyBack: "BACK", device.KeyEnter: "ENTER", device.KeyBackspace: "DEL", device.KeyHome: "HOME"}[a.Key]
		return d.silent(ctx, "press "+string(a.Key), append(device.Words{"input", "keyevent"}, slices.Repeat([]string{"KEYCODE_" + code}, a.Times)...))
	case device.HideKeyboard:
		// Back with no keyboard would leave the page.
		state, err := d.Shell(ctx, "look for the keyboard", device.Words{"dumpsys", "input_method"})
		if err != nil || !strings.Contains(state, "mInputShown=true") {
			return err
		}
		return d.Do(ctx, device.Press{Key: device.KeyBack, Times: 1})
	}
	return device.Unsupported(action)
}

// silent runs commands that print nothing when they work.
func (d *driver) silent(ctx context.Context, what string, commands ...device.Words) error {
	text, err := d.Shell(ctx, what, commands...)
	for line := range strings.Lines(text) {
		// Some vendors' systems have the linker grumble at every command.
		if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "WARNING: linker") {
			return d.Explain(what, text, shellSymptoms...)
		}
	}
	return err
}

func (d *driver) drag(ctx context.Context, from, to image.Point, length time.Duration) error {
	return d.silent(ctx, "swipe", strings.Fields(fmt.Sprintln("input swipe", from.X, from.Y, to.X, to.Y, length.Milliseconds())))
}

func (d *driver) typeText(ctx context.Context, text string) error {
	if !device.IsASCII(text) {
		return d.Require(ctx, "type", "Broadcast completed", shellSymptoms,
			device.Words{"am", "broadcast", "-a", "ADB_INPUT_B64", "-p", keyboardApp, "--es", "msg", base64.StdEncoding.EncodeToString([]byte(text))})
	}
	// `input text` reads %s as a space and has no escape, so a real % ends one command.
	var commands []device.Words
	for piece := range strings.SplitAfterSeq(text, "%") {
		if piece != "" {
			commands = append(commands, device.Words{"input", "text", strings.ReplaceAll(piece, " ", "%s")})
		}
	}
	return d.silent(ctx, "type", commands...)
}

// install grants no permissions, since HarmonyOS would ask for them.
func (d *driver) install(ctx context.Context, app device.App) error {
	const what = "install the app"
	verb := "install"
	if len(app.Files) > 1 {
		verb = "install-multiple"
	}
	output, err := d.Run(ctx, what, d.Waits.Install, append([]string{verb, "-r", "-t", "-d"}, app.Files...)...)
	if err != nil || output.Exit == 0 && slices.Contains(strings.Fields(string(output.Stdout)), "Success") {
		return err
	}
	// adb gives no reason when the cable is pulled during the transfer.
	_, err = d.Shell(ctx, what)
	return cmp.Or(err, d.Explain(what, output.Text(), installSymptoms...))
}

func (d *driver) start(ctx context.Context, start device.Start) error {
	const what = "start the app"
	command := device.Words{"am", "start", "-W", "-a", "android.intent.action.VIEW", "-d", start.Link, "-p", start.App.ID}
	if start.Link == "" {
		component, err := d.launcher(ctx, start.App)
		if err != nil {
			return err
		}
		command = device.Words{"am", "start", "-W", "-n", component}
	}
	for _, name := range slices.Sorted(maps.Keys(start.Arguments)) {
		command = append(command, "--es", name, start.Arguments[name])
	}
	text, err := d.Shell(ctx, what, command)
	if err != nil {
		return err
	}
	// "Starting: Intent" is printed before a refusal too. After a timeout the app
	// is only slow, and the steps that follow wait for it.
	var report strings.Builder
	started := false
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, "Starting: ") {
			report.WriteString(line)
		}
		started = started || strings.HasPrefix(line, "Status: ok") || strings.HasPrefix(line, "Status: timeout")
	}
	if !started {
		return d.Explain(what, report.String(), startSymptoms...)
	}
	return nil
}

func (d *driver) launcher(ctx context.Context, app device.App) (string, error) {
	const what = "find the launcher activity"
	if app.Entry != "" {
		return app.ID + "/" + strings.TrimPrefix(app.Entry, app.ID+"/"), nil
	}
	text, err := d.Shell(ctx, what, device.Words{"cmd", "package", "resolve-activity", "--brief", app.ID})
	for word := range strings.FieldsSeq(text) {
		if strings.HasPrefix(word, app.ID+"/") {
			return word, nil
		}
	}
	several := device.Symptom{Words: "ResolverActivity", Cause: "the app has several launcher activities", Fix: "leave one, or start with openLink", Rule: device.RuleLaunch}
	return "", cmp.Or(err, d.Explain(what, text, append(slices.Clip(startSymptoms), several)...))
}
