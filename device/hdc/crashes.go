package hdc

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"mig/device"
)

const faultLogDir = "/data/log/faultlog/faultlogger"

// faultLogs is empty on a system that does not let the shell list them. A crash
// there still fails a scenario, because the app is no longer in front.
func (d *driver) faultLogs(ctx context.Context) ([]string, error) {
	text, err := d.Shell(ctx, "list the fault logs", device.Words{"ls", faultLogDir})
	return strings.Fields(text), err
}

// Crashes implements device.Driver. A log is named KIND-PROCESS-UID-TIME.
func (d *driver) Crashes(ctx context.Context, app device.App) (crashes []device.Crash, err error) {
	names, err := d.faultLogs(ctx)
	for _, name := range names {
		kind, rest, _ := strings.Cut(name, "-")
		ours := strings.HasPrefix(rest, app.ID+"-") || strings.HasPrefix(rest, app.ID+":")
		if !ours || !slices.Contains([]string{"jscrash", "cppcrash", "appfreeze"}, kind) || slices.Contains(d.oldLogs, name) {
			continue
		}
		// A log that cannot be read is a crash all the same.
		log, _ := d.receive(ctx, "read a fault log", faultLogDir+"/"+name)
		crash := parseCrash(string(log))
		crash.Freeze, crash.Reason = kind == "appfreeze", cmp.Or(crash.Reason, "see "+faultLogDir+"/"+name)
		crashes = append(crashes, crash)
	}
	return crashes, err
}

// A frame that ends in .ts has not been mapped back to the source, so its line would mislead.
var arkFrame = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bat .*\(([^()|]+\.ets):(\d+):(\d+)\)`) })

func parseCrash(log string) (crash device.Crash) {
	var reason, name, message string
	for line := range strings.Lines(log) {
		label, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		switch value = strings.TrimSpace(value); label {
		case "Reason":
			reason = cmp.Or(reason, value)
		case "Error name":
			name = cmp.Or(name, value)
		case "Error message":
			message = cmp.Or(message, value)
		}
		if frame := arkFrame().FindStringSubmatch(line); frame != nil && crash.File == "" && !strings.Contains(frame[1], "oh_modules/") {
			crash.File = frame[1]
			crash.Line, _ = strconv.Atoi(frame[2])
			crash.Column, _ = strconv.Atoi(frame[3])
		}
	}
	if crash.Reason = cmp.Or(name, reason); message != "" {
		crash.Reason += ": " + message
	}
	return crash
}
