package hdc

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mig/device"
)

type driver struct {
	device.Tool
	oldLogs []string // the fault logs that were there at ForgetCrashes
}

// Do implements device.Driver.
func (d *driver) Do(ctx context.Context, action device.Action) (err error) {
	switch a := action.(type) {
	case device.Wake:
		_, err = d.Shell(ctx, "wake the screen", device.Words{"power-shell", "wakeup"}) // Status tells whether it worked
		return err
	case device.Install:
		return d.install(ctx, a.App)
	case device.Start:
		return d.start(ctx, a)
	case device.Stop:
		return d.stop(ctx, a.App)
	case device.Clear:
		return d.Require(ctx, "clear the app's data", "clean bundle data files successfully", nil, device.Words{"bm", "clean", "-n", a.App.ID, "-d"})
	case device.ForgetCrashes:
		d.oldLogs, err = d.faultLogs(ctx)
		return err
	case device.Set:
		return d.set(ctx, a)
	case device.Tap:
		if a.Long {
			return d.input(ctx, "long press", 1, at("longClick", a.At)...)
		}
		return d.input(ctx, "tap", 1, at("click", a.At)...)
	case device.Drag:
		path := a.To.Sub(a.From)
		speed := int(math.Hypot(float64(path.X), float64(path.Y)) / a.Time.Seconds())
		return d.input(ctx, "swipe", 1, append(at("swipe", a.From, a.To), strconv.Itoa(min(max(speed, 200), 40000)))...)
	case device.Type:
		return d.typeText(ctx, a)
	case device.Press:
		code := map[device.Key]string{device.KeyBack: "Back", device.KeyHome: "Home", device.KeyEnter: "2054", device.KeyBackspace: "2055"}[a.Key]
		return d.input(ctx, "press "+string(a.Key), a.Times, "keyEvent", code)
	case device.HideKeyboard:
		// Back with no keyboard would leave the page.
		if shown, err := d.keyboardShown(ctx); err != nil || !shown {
			return err
		}
		return d.Do(ctx, device.Press{Key: device.KeyBack, Times: 1})
	}
	return device.Unsupported(action)
}

func at(verb string, points ...image.Point) []string {
	words := []string{verb}
	for _, point := range points {
		words = append(words, strconv.Itoa(point.X), strconv.Itoa(point.Y))
	}
	return words
}

const inputDone = "No Error"

func uiInput(words ...string) device.Words {
	return append(device.Words{"uitest", "uiInput"}, words...)
}

func (d *driver) input(ctx context.Context, what string, times int, words ...string) error {
	// Each call of uitest takes a good part of a second, and the line has one time limit.
	for batch := range slices.Chunk(slices.Repeat([]device.Words{uiInput(words...)}, times), 10) {
		text, err := d.Shell(ctx, what, batch...)
		if err != nil || strings.Count(text, inputDone) != len(batch) {
			return cmp.Or(err, d.Explain(what, text))
		}
	}
	return nil
}

// typeText prefers `text`, which came with 5.1: `inputText` taps first, and that moves the caret.
func (d *driver) typeText(ctx context.Context, a device.Type) error {
	text, err := d.Shell(ctx, "type", uiInput("text", a.Text))
	if err != nil || strings.Contains(text, inputDone) {
		return err
	}
	return d.input(ctx, "type", 1, append(at("inputText", a.At), a.Text)...)
}

// install sends all packages to one folder, since hdc would install several files one by one.
func (d *driver) install(ctx context.Context, app device.App) error {
	const what = "install the app"
	dir := device.ScratchPath("")
	if text, err := d.Shell(ctx, what, device.Words{"mkdir", "-p", dir}); err != nil || strings.TrimSpace(text) != "" {
		return cmp.Or(err, d.Explain(what, text))
	}
	defer d.remove(ctx, dir)
	for i, file := range app.Files {
		if err := d.transfer(ctx, what, d.Waits.Install, "send", file, fmt.Sprintf("%s/%d%s", dir, i, filepath.Ext(file))); err != nil {
			return err
		}
	}
	text, err := d.ShellWithin(ctx, what, d.Waits.Install, device.Words{"bm", "install", "-r", "-p", dir})
	if err == nil && !strings.Contains(text, "install bundle successfully") {
		return d.Explain(what, text, installSymptoms...)
	}
	return err
}

func (d *driver) transfer(ctx context.Context, what string, limit device.Duration, direction, from, to string) error {
	output, err := d.Run(ctx, what, limit, "file", direction, from, to)
	if text := output.Text(); err == nil && (!strings.Contains(text, "FileTransfer finish") || strings.Contains(text, "[Fail]")) {
		return d.Explain(what, text)
	}
	return err
}

// remove cleans up after an interrupt too. A failure leaves litter, and changes no result.
func (d *driver) remove(ctx context.Context, path string) {
	_, _ = d.Shell(context.WithoutCancel(ctx), "remove a file", device.Words{"rm", "-rf", path})
}

func (d *driver) start(ctx context.Context, start device.Start) (err error) {
	app := start.App
	command := device.Words{"aa", "start", "-b", app.ID}
	if start.Link != "" {
		// With no ability named, the link has to match the app's skills as a real one would.
		command = append(command, "-A", "ohos.want.action.viewData", "-U", start.Link)
	} else {
		if app.Entry == "" {
			if app.Module, app.Entry, err = d.mainAbility(ctx, app.ID); err != nil {
				return err
			}
		}
		if command = append(command, "-a", app.Entry); app.Module != "" {
			command = append(command, "-m", app.Module)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(start.Arguments)) {
		command = append(command, "--ps", name, start.Arguments[name])
	}
	return d.Require(ctx, "start the app", "start ability successfully", startSymptoms, command)
}

func (d *driver) stop(ctx context.Context, app device.App) error {
	const what = "stop the app"
	text, err := d.Shell(ctx, what, device.Words{"aa", "force-stop", app.ID})
	if err != nil || strings.Contains(text, "force stop process successfully") {
		return err
	}
	// The same refusal may mean that there was nothing to stop.
	pid, err := d.Shell(ctx, what, device.Words{"pidof", app.ID})
	if err == nil && (strings.TrimSpace(pid) != "" || !strings.Contains(text, "failed to force stop")) {
		return d.Explain(what, text)
	}
	return err
}

func (d *driver) mainAbility(ctx context.Context, bundle string) (module, ability string, err error) {
	const what = "find the app's main ability"
	text, err := d.Shell(ctx, what, device.Words{"bm", "dump", "-n", bundle})
	if err != nil {
		return "", "", err
	}
	var info struct {
		EntryModuleName string
		HapModuleInfos  []struct{ ModuleName, MainElementName, MainAbility string }
	}
	_ = json.NewDecoder(strings.NewReader(text[max(0, strings.Index(text, "{")):])).Decode(&info) // the output is shown below
	for _, hap := range info.HapModuleInfos {
		if main := cmp.Or(hap.MainElementName, hap.MainAbility); main != "" && (ability == "" || hap.ModuleName == info.EntryModuleName) {
			module, ability = hap.ModuleName, main
		}
	}
	if ability == "" {
		err = d.Explain(what, text, device.Symptom{Words: "failed to get information", Cause: "the app is not installed", Fix: "install it"})
	}
	return module, ability, err
}
