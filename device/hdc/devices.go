// Package hdc drives HarmonyOS devices through the hdc program. It exits 0 on
// every failure, as do aa and bm, so only the words of success count.
package hdc

import (
	"context"
	"net/netip"
	"slices"
	"strings"

	"mig/device"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/proc"
)

// Devices returns the usable HarmonyOS devices. With none, the error says how to get one.
func Devices(ctx context.Context, runner proc.Runner, path string, settings device.Settings) ([]device.Driver, error) {
	return device.Usable(ctx, Survey(ctx, runner, path, settings),
		diag.Environmentf("no HarmonyOS device is connected; plug in a phone with USB debugging on, start an emulator, or set device_start_cmd in mig.json"))
}

// Survey lists every device that hdc knows, with the problem of each that cannot be used.
func Survey(ctx context.Context, runner proc.Runner, path string, settings device.Settings) []device.Candidate {
	return device.Survey(settings.HdcServers, settings.Harmony, func(server string) ([]device.Listed, error) {
		tool := device.Tool{
			Device: device.Info{Platform: screen.Harmony, Serial: "hdc", Server: server},
			Runner: runner, Path: path, Waits: settings.Waits.OrDefaults(), Link: linkSymptoms,
		}
		if server != "" {
			if _, err := netip.ParseAddrPort(server); err != nil {
				return nil, diag.Inputf(`devices.hdc_servers in mig.json has %q; write IP:PORT with a numeric address, or "local"`, server)
			}
			tool.Args = []string{"-s", server}
		}
		return list(ctx, tool)
	})
}

func list(ctx context.Context, tool device.Tool) (found []device.Listed, err error) {
	const what = "list devices"
	output, err := tool.Run(ctx, what, tool.Waits.Command, "list", "targets", "-v")
	if err != nil {
		return nil, err
	}
	understood := strings.Contains(output.Text(), "[Empty]")
	for line := range strings.Lines(output.Text()) {
		columns := strings.Fields(line)
		if len(columns) < 3 || !slices.Contains([]string{"USB", "TCP", "UART", "BT"}, columns[1]) {
			continue
		}
		understood = true
		key, state := columns[0], columns[2]
		if columns[1] == "UART" && state != "Connected" {
			continue // every serial port of the machine is listed
		}
		d := &driver{Tool: tool}
		d.Device.Serial, d.Args = key, slices.Concat(tool.Args, []string{"-t", key})
		found = append(found, device.Listed{Driver: d, Ready: func() error { return d.ready(ctx, state) }})
	}
	if !understood {
		return nil, tool.Explain(what, output.Text())
	}
	return found, nil
}

func (d *driver) ready(ctx context.Context, state string) error {
	const what = "use the device"
	if state != "Connected" {
		return d.Device.Explain(what, state, stateSymptoms...)
	}
	// Only a plain no counts, since not every system lets the shell read this.
	booted, err := d.Shell(ctx, what, device.Words{"param", "get", "bootevent.boot.completed"})
	if strings.TrimSpace(booted) == "false" {
		return d.Explain(what, booted, device.Booting())
	}
	return err
}
