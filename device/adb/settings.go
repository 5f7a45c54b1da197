package adb

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"mig/device"
	"mig/internal/diag"
)

const (
	keyboardApp = "com.android.adbkeyboard"
	keyboard    = keyboardApp + "/.AdbIME"
	unset       = "null" // what `settings get` prints for a key that has no value
)

// Plan implements device.Driver. A setting is named by the words of its command.
func (d *driver) Plan(ctx context.Context, need device.Need) (changes []device.Change, err error) {
	add := func(more []device.Change, failure error) { changes, err = append(changes, more...), failure }
	if need.Steady {
		add(d.planSteady(ctx))
	}
	if need.Display != nil && err == nil {
		add(d.planDisplay(ctx, fmt.Sprintf("%dx%d", need.Display.Width, need.Display.Height), int(math.Round(need.Display.Density*baseDPI))))
	}
	if need.Unicode && err == nil {
		add(d.planKeyboard(ctx))
	}
	if ports := need.Reverse; ports != nil {
		changes = append(changes, device.Change{Name: fmt.Sprintf("reverse tcp:%d", ports.Device), To: fmt.Sprintf("tcp:%d", ports.Host)})
	}
	return changes, err
}

func (d *driver) planSteady(ctx context.Context) ([]device.Change, error) {
	const what = "read the animation settings"
	changes := []device.Change{
		{Name: "global window_animation_scale", To: "0"},
		{Name: "global transition_animation_scale", To: "0"},
		{Name: "global animator_duration_scale", To: "0"},
		{Name: "global stay_on_while_plugged_in", To: "7"}, // on any kind of charger
	}
	var commands []device.Words
	for _, change := range changes {
		commands = append(commands, strings.Fields("settings get "+change.Name))
	}
	text, err := d.Shell(ctx, what, commands...)
	if err != nil {
		return nil, err
	}
	// An error message that was saved as a value would later be "restored".
	var values []string
	for line := range strings.Lines(text) {
		value := strings.TrimSpace(line)
		if _, err := strconv.ParseFloat(value, 64); err == nil || value == unset {
			values = append(values, value)
		}
	}
	if len(values) != len(changes) {
		return nil, d.Explain(what, text, shellSymptoms...)
	}
	for i, value := range values {
		changes[i].From = value
	}
	return changes, nil
}

func (d *driver) planDisplay(ctx context.Context, size string, dpi int) (changes []device.Change, err error) {
	const what = "read the display's size"
	text, err := d.Shell(ctx, what, device.Words{"wm", "size"}, device.Words{"wm", "density"})
	if err != nil {
		return nil, err
	}
	for _, wanted := range [][2]string{{"size", size}, {"density", strconv.Itoa(dpi)}} {
		physical, override := wordAfter(text, "Physical "+wanted[0]+":"), wordAfter(text, "Override "+wanted[0]+":")
		if physical == "" {
			return nil, d.Explain(what, text)
		}
		if cmp.Or(override, physical) != wanted[1] {
			changes = append(changes, device.Change{Name: "wm " + wanted[0], From: cmp.Or(override, "reset"), To: wanted[1]})
		}
	}
	return changes, nil
}

func (d *driver) planKeyboard(ctx context.Context) ([]device.Change, error) {
	const what = "list the keyboards"
	var lists [3][]string
	for i, command := range []string{"ime list -a -s", "ime list -s", "settings get secure default_input_method"} {
		text, err := d.Shell(ctx, what, strings.Fields(command))
		if err != nil {
			return nil, err
		}
		lists[i] = strings.Fields(text)
	}
	installed, enabled, current := lists[0], lists[1], lists[2]
	if !slices.Contains(installed, keyboard) {
		return nil, diag.Environmentf("%s: Android can type text beyond ASCII only through the ADBKeyBoard app (%s), which is missing; install it on the device", d.Device, keyboardApp)
	}
	if len(current) != 1 {
		return nil, d.Explain(what, strings.Join(current, " "))
	}
	changes := []device.Change{{Name: "ime set", From: current[0], To: keyboard}}
	if !slices.Contains(enabled, keyboard) {
		changes = slices.Insert(changes, 0, device.Change{Name: "ime " + keyboard, From: "disable", To: "enable"})
	}
	return changes, nil
}

func (d *driver) set(ctx context.Context, s device.Set) error {
	what := "set " + s.Name
	kind, key, _ := strings.Cut(s.Name, " ")
	switch {
	case kind == "reverse":
		return d.reverse(ctx, key, s.Value)
	case kind == "wm":
		return d.silent(ctx, what, device.Words{"wm", key, s.Value})
	case s.Name == "ime set" && s.Value == unset:
		return nil // disabling the keyboard comes next, and leaves none chosen
	case s.Name == "ime set":
		return d.Require(ctx, what, " selected", shellSymptoms, device.Words{"ime", "set", s.Value})
	case kind == "ime":
		return d.Require(ctx, what, s.Value+"d", shellSymptoms, device.Words{"ime", s.Value, key})
	case s.Value == unset:
		return d.Require(ctx, what, "Deleted", shellSymptoms, device.Words{"settings", "delete", kind, key})
	default:
		return d.silent(ctx, what, device.Words{"settings", "put", kind, key, s.Value})
	}
}

// reverse removes the mapping when host is empty. A new mapping replaces an old one.
func (d *driver) reverse(ctx context.Context, remote, host string) error {
	const what = "reverse a port"
	args := []string{"reverse", remote, host}
	if host == "" {
		args = []string{"reverse", "--remove", remote}
	}
	output, err := d.Run(ctx, what, d.Waits.Command, args...)
	// A mapping ends with its connection, so it may be gone already.
	if err != nil || output.Exit == 0 || host == "" && strings.Contains(output.Text(), "listener") {
		return err
	}
	return d.Explain(what, output.Text(), device.Symptom{Words: "cannot bind", Cause: remote + " is in use on the device", Fix: "stop what uses it, or choose another port"})
}
