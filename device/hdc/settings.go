package hdc

import (
	"context"
	"fmt"
	"strings"

	"mig/device"
)

const screenTimeout = "screen timeout"

// Plan implements device.Driver. HarmonyOS has no command for the display's size
// or for animations, and types any text by itself.
func (d *driver) Plan(_ context.Context, need device.Need) (changes []device.Change, _ error) {
	if need.Steady {
		const day = "86400000"
		changes = append(changes, device.Change{Name: screenTimeout, To: day})
	}
	if ports := need.Reverse; ports != nil {
		changes = append(changes, device.Change{Name: fmt.Sprintf("tcp:%d tcp:%d", ports.Device, ports.Host), To: "on"})
	}
	return changes, nil
}

func (d *driver) set(ctx context.Context, s device.Set) error {
	if s.Name != screenTimeout {
		return d.reverse(ctx, strings.Fields(s.Name), s.Value != "")
	}
	command := device.Words{"power-shell", "timeout", "-o", s.Value}
	if s.Value == "" {
		command = device.Words{"power-shell", "timeout", "-r"}
	}
	// A system that refuses this still works, until its screen goes off, and Status tells that.
	_, err := d.Shell(ctx, "keep the screen on", command)
	return err
}

func (d *driver) reverse(ctx context.Context, ports []string, on bool) error {
	const what = "reverse a port"
	args, success := []string{"rport"}, "Forwardport result:OK"
	if !on {
		args, success = []string{"fport", "rm"}, "Remove forward ruler success"
	}
	output, err := d.Run(ctx, what, d.Waits.Command, append(args, ports...)...)
	// A mapping ends with its connection, so it may be gone already.
	if text := output.Text(); err == nil && !strings.Contains(text, success) && (on || !strings.Contains(text, "ruler is not exist")) {
		return d.Explain(what, text, device.Symptom{Words: "Port listen failed", Cause: "the port is in use on the device", Fix: "find it with hdc fport ls, and remove it with hdc fport rm"})
	}
	return err
}
