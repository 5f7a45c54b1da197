package adb

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"mig/device"
)

const baseDPI = 160 // at which a dp is one pixel

// Screenshot implements device.Driver. Only exec-out keeps bytes as they are on Windows.
func (d *driver) Screenshot(ctx context.Context) ([]byte, error) {
	const what = "take a screenshot"
	output, err := d.Run(ctx, what, d.Waits.Command, "exec-out", "screencap", "-p")
	if err != nil {
		return nil, err
	}
	// A device with several displays prints a warning first.
	if start := bytes.Index(output.Stdout, []byte("\x89PNG")); start >= 0 {
		return output.Stdout[start:], nil
	}
	refused := device.Symptom{Cause: "the device gave no image", Fix: "run mig doctor --device-test", Mark: device.Passing}
	return nil, d.Device.Explain(what, output.Text(), append(slices.Clip(linkSymptoms), refused)...)
}

// Dump implements device.Driver.
func (d *driver) Dump(ctx context.Context) ([]byte, error) {
	const what = "read the UI tree"
	file := device.ScratchPath(".xml")
	text, err := d.Shell(ctx, what, device.Words{"uiautomator", "dump", file}, device.Words{"cat", file}, device.Words{"rm", "-f", file})
	if err != nil {
		return nil, err
	}
	_, dump, ok := strings.Cut(text, "dumped to: "+file)
	if !ok || !strings.HasPrefix(strings.TrimSpace(dump), "<") {
		return nil, d.Explain(what, text, dumpSymptoms...)
	}
	const end = "</hierarchy>"
	if at := strings.LastIndex(dump, end); at >= 0 {
		dump = dump[:at+len(end)]
	}
	return []byte(strings.TrimSpace(dump)), nil
}

// Stamp implements device.Driver. Each install has a folder of its own.
func (d *driver) Stamp(ctx context.Context, app device.App) (string, error) {
	text, err := d.Shell(ctx, "ask for the installed app", device.Words{"pm", "path", app.ID})
	// Before Android 8 the folder had no random part, and took turns between two names.
	if path := wordAfter(text, "package:"); strings.Contains(path, "==") {
		return path, err
	}
	return "", err
}

// Status implements device.Driver.
func (d *driver) Status(ctx context.Context) (device.Status, error) {
	const what = "read the window state"
	text, err := d.Shell(ctx, what, device.Words{"wm", "density"}, device.Words{"dumpsys", "window"})
	if err != nil {
		return device.Status{}, err
	}
	status := parseStatus(text)
	if status.Density == 0 || !strings.Contains(text, "mCurrentFocus=") && !strings.Contains(text, "Window #") {
		return status, d.Explain(what, text)
	}
	return status, nil
}

// A window is one block of dumpsys window.
type window struct {
	id, title, app  string
	frame           image.Rectangle
	visible, secure bool
}

func parseStatus(text string) (status device.Status) {
	dpi, _ := strconv.Atoi(cmp.Or(wordAfter(text, "Override density:"), wordAfter(text, "Physical density:")))
	status.Density = float64(dpi) / baseDPI
	// The dump opens with the state at the last freeze, which may be days old.
	if at := strings.Index(text, "WINDOW MANAGER POLICY STATE"); at >= 0 {
		text = text[at:]
	}
	var (
		windows []*window
		focus   window
		last    = &window{}
	)
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		words := strings.Fields(line)
		has := func(wanted ...string) bool {
			return slices.ContainsFunc(wanted, func(word string) bool { return slices.Contains(words, word) })
		}
		switch {
		case strings.HasPrefix(line, "Window #"):
			named := parseWindow(line)
			last, windows = &named, append(windows, &named)
		case strings.HasPrefix(line, "mCurrentFocus="):
			focus = cmp.Or(focus, parseWindow(line)) // other displays have none
		case strings.Contains(line, "InsetsSource ") && has("visible=true"):
			frame := rectangleAfter(line, "frame=")
			if has("type=ime", "type=ITYPE_IME") {
				status.Keyboard = frame
			} else if has("type=statusBars", "type=navigationBars", "type=ITYPE_STATUS_BAR", "type=ITYPE_NAVIGATION_BAR") && !slices.Contains(status.Bars, frame) {
				status.Bars = append(status.Bars, frame)
			}
		case has("mAwake=false", "mShowingLockscreen=true", "mDreamingLockscreen=true", "isKeyguardShowing=true", "isStatusBarKeyguard=true"):
			status.Locked = true
		case strings.HasPrefix(line, "fl="):
			last.secure = last.secure || has("SECURE", "fl=SECURE")
		case strings.HasPrefix(line, "mOwnerUid="):
			last.app = cmp.Or(wordAfter(line, "package="), last.app)
		case has("isVisible=true"):
			last.visible = true
		case strings.HasPrefix(line, "Frames:"), strings.HasPrefix(line, "mFrame="):
			last.frame = cmp.Or(rectangleAfter(line, " frame="), rectangleAfter(line, "mFrame="), last.frame)
		}
	}

	var bars []image.Rectangle
	for _, w := range append(windows, &focus) {
		if app, frozen := strings.CutPrefix(w.title, "Application Not Responding: "); frozen {
			status.Frozen = append(status.Frozen, app)
		}
		if w.visible && slices.Contains([]string{"StatusBar", "NavigationBar", "NavigationBar0", "Taskbar"}, w.title) {
			bars = append(bars, w.frame)
		}
		// A pop-up's title names no app, and its own block does.
		if w.id == focus.id || focus.id == "" && w.visible && strings.Contains(w.title, "/") {
			focus.id, focus.app, focus.secure = w.id, cmp.Or(w.app, focus.app), focus.secure || w.secure
		}
	}
	if status.Bars == nil {
		status.Bars = bars
	}
	if focus.app != "" {
		status.Front = []string{focus.app}
	}
	status.Secure = focus.secure || slices.ContainsFunc(windows, func(w *window) bool { return w.visible && w.secure && w.app == focus.app })
	return status
}

// parseWindow reads "Window{10634fe u0 TITLE}", where an activity's title is PACKAGE/CLASS.
func parseWindow(line string) (w window) {
	_, inner, _ := strings.Cut(line, "Window{")
	if parts := strings.SplitN(strings.TrimRight(inner, "}:"), " ", 3); len(parts) == 3 {
		w.id, w.title = parts[0], parts[2]
	}
	if app, _, ok := strings.Cut(w.title, "/"); ok {
		w.app = app
	}
	return w
}

func wordAfter(text, label string) string {
	_, rest, _ := strings.Cut(text, label)
	for word := range strings.FieldsSeq(rest) {
		return word
	}
	return ""
}

func rectangleAfter(line, label string) (r image.Rectangle) {
	if _, err := fmt.Sscanf(wordAfter(line, label), "[%d,%d][%d,%d]", &r.Min.X, &r.Min.Y, &r.Max.X, &r.Max.Y); err != nil {
		return image.Rectangle{}
	}
	return r
}
