package hdc

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mig/device"
	"mig/device/screen"
	"mig/internal/files"
)

// Screenshot implements device.Driver.
func (d *driver) Screenshot(ctx context.Context) ([]byte, error) {
	return d.produce(ctx, "take a screenshot", "screenCap", ".png", "ScreenCap saved to")
}

// Dump implements device.Driver.
func (d *driver) Dump(ctx context.Context) ([]byte, error) {
	return d.produce(ctx, "read the UI tree", "dumpLayout", ".json", "DumpLayout saved to")
}

func (d *driver) produce(ctx context.Context, what, verb, suffix, success string) ([]byte, error) {
	remote := device.ScratchPath(suffix)
	if err := d.Require(ctx, what, success, captureSymptoms, device.Words{"uitest", verb, "-p", remote}); err != nil {
		return nil, err
	}
	defer d.remove(ctx, remote)
	return d.receive(ctx, what, remote)
}

// receive does not use cat, since hdc's shell is not known to keep bytes as they are on Windows.
func (d *driver) receive(ctx context.Context, what, remote string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "mig-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	local := filepath.Join(dir, "file"+path.Ext(remote))
	if err := d.transfer(ctx, what, d.Waits.Command, "recv", remote, local); err != nil {
		return nil, err
	}
	return os.ReadFile(local)
}

func (d *driver) keyboardShown(ctx context.Context) (bool, error) {
	dump, err := d.Dump(ctx)
	if err != nil {
		return false, err
	}
	tree, err := screen.ParseTree(dump)
	if err != nil {
		return false, device.Transient(d.Explain("look for the keyboard", err.Error()))
	}
	return !device.KeyboardIn(tree).Empty(), nil
}

// Stamp implements device.Driver.
func (d *driver) Stamp(ctx context.Context, app device.App) (string, error) {
	text, err := d.Shell(ctx, "ask for the installed app", device.Words{"bm", "dump", "-n", app.ID})
	// DevEco's hot reload patches the code and leaves the time alone.
	var marks []string
	for line := range strings.Lines(text) {
		if strings.Contains(line, `"updateTime"`) || strings.Contains(line, `"hqfFilePath"`) {
			marks = append(marks, line)
		}
	}
	if marks == nil {
		return "", err
	}
	return files.Digest([]byte(strings.Join(marks, ""))), err
}

// Status implements device.Driver.
func (d *driver) Status(ctx context.Context) (device.Status, error) {
	const what = "read the window state"
	dump := func(service, option string) device.Words {
		return device.Words{"hidumper", "-s", service, "-a", option}
	}
	text, err := d.Shell(ctx, what,
		device.Words{"aa", "dump", "-l"}, dump("DisplayManagerService", "-a"), dump("WindowManagerService", "-a"), dump("PowerManagerService", "-s"))
	if err != nil {
		return device.Status{}, err
	}
	status := parseStatus(text)
	if status.Density == 0 || !strings.Contains(text, "User ID #") && !strings.Contains(text, "mission") {
		return status, d.Explain(what, text)
	}
	return status, nil
}

func parseStatus(text string) (status device.Status) {
	var bundle, lockScreen string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		words := strings.Fields(line)
		switch {
		case len(words) < 2:
		case strings.HasPrefix(line, "bundle name ["):
			bundle = strings.Trim(strings.TrimPrefix(line, "bundle name "), "[]")
		case strings.HasPrefix(line, "state #"):
			if words[1] == "#FOREGROUND" && bundle != "" {
				status.Front = append(status.Front, bundle)
			}
			bundle = ""
		case strings.HasPrefix(line, "ability type [") && line != "ability type [PAGE]", strings.HasPrefix(line, "result who"):
			bundle = "" // it was the name of a service or of a pending want
		case words[0] == "VirtualPixelRatio:":
			ratio, _ := strconv.ParseFloat(words[1], 64)
			status.Density = cmp.Or(status.Density, ratio) // later screens repeat the key
		case strings.HasPrefix(line, "Current State:"):
			status.Locked = status.Locked || !slices.Contains(words, "AWAKE") && !slices.Contains(words, "DIM")
		case strings.HasPrefix(line, "Focus window:"):
			status.Locked = status.Locked || words[len(words)-1] == lockScreen
		default:
			name, id, frame := parseWindow(line)
			if strings.HasPrefix(name, "SCBScreenLock") {
				lockScreen = id
			}
			for _, bar := range []string{"SCBStatusBar", "SCBGestureNavBar", "SystemUi_StatusBar", "SystemUi_Navigation"} {
				if strings.HasPrefix(name, bar) {
					status.Bars = append(status.Bars, frame)
				}
			}
		}
	}
	return status
}

// parseWindow reads a row of the window table, unless the window is hidden:
// Name DisplayId Pid WinId Type Mode Flag ZOrd Orientation [ x y w h ].
func parseWindow(line string) (name, id string, frame image.Rectangle) {
	head, box, _ := strings.Cut(line, "[")
	columns := strings.Fields(head)
	var size image.Point
	if _, err := fmt.Sscan(strings.ReplaceAll(box, "]", " "), &frame.Min.X, &frame.Min.Y, &size.X, &size.Y); err != nil || len(columns) != 9 || columns[7] == "-1" {
		return "", "", image.Rectangle{}
	}
	frame.Max = frame.Min.Add(size)
	return columns[0], columns[3], frame
}
