// Package adb drives Android devices through the official adb program.
package adb

import (
	"context"
	"net"
	"slices"
	"strings"

	"mig/device"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/proc"
)

// Devices returns the usable Android devices. With none, the error says how to get one.
func Devices(ctx context.Context, runner proc.Runner, path string, settings device.Settings) ([]device.Driver, error) {
	return device.Usable(ctx, Survey(ctx, runner, path, settings),
		diag.Environmentf("no Android device is connected; plug in a phone with USB debugging on, start an emulator, or set device_start_cmd in mig.json"))
}

// Survey lists every device that adb knows, with the problem of each that cannot be used.
func Survey(ctx context.Context, runner proc.Runner, path string, settings device.Settings) []device.Candidate {
	return device.Survey(settings.AdbServers, settings.Android, func(server string) ([]device.Listed, error) {
		tool := device.Tool{
			Device: device.Info{Platform: screen.Android, Serial: "adb", Server: server, PatientDump: true},
			Runner: runner, Path: path, Waits: settings.Waits.OrDefaults(), Link: linkSymptoms,
		}
		if server != "" {
			host, port, err := net.SplitHostPort(server)
			if err != nil {
				return nil, diag.Inputf(`devices.adb_servers in mig.json has %q; write HOST:PORT, or "local"`, server)
			}
			tool.Args = []string{"-H", host, "-P", port}
		}
		return list(ctx, tool)
	})
}

func list(ctx context.Context, tool device.Tool) (found []device.Listed, err error) {
	const what = "list devices"
	output, err := tool.Run(ctx, what, tool.Waits.Command, "devices")
	if err != nil {
		return nil, err
	}
	_, table, ok := strings.Cut(string(output.Stdout), "List of devices attached")
	if !ok || output.Exit != 0 {
		return nil, tool.Explain(what, output.Text())
	}
	for line := range strings.Lines(table) {
		serial, state, ok := strings.Cut(strings.TrimSpace(line), "\t")
		if !ok {
			continue
		}
		d := &driver{tool}
		d.Device.Serial, d.Args = serial, slices.Concat(tool.Args, []string{"-s", serial})
		found = append(found, device.Listed{Driver: d, Ready: func() error { return d.ready(ctx, state) }})
	}
	return found, nil
}

func (d *driver) ready(ctx context.Context, state string) error {
	const what = "use the device"
	if state != "device" {
		other := device.Symptom{Cause: "it is not running Android", Fix: "restart it"}
		return d.Device.Explain(what, "device "+state, append(slices.Clip(linkSymptoms), other)...)
	}
	return d.Require(ctx, what, "1", []device.Symptom{device.Booting()}, device.Words{"getprop", "sys.boot_completed"})
}
