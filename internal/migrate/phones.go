package migrate

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"mig/device"
	"mig/device/adb"
	"mig/device/hdc"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/proc"
	"mig/internal/toolchain"
	"mig/internal/workspace"
)

// connectedDevices lists the usable devices of a platform. With none it runs
// device_start_cmd and waits, so a second call revives a device that was lost.
func connectedDevices(ctx context.Context, env Env, w *workspace.Workspace, platform screen.Platform) ([]device.Driver, error) {
	tool, devices := toolchain.Hdc, hdc.Devices
	if platform == screen.Android {
		tool, devices = toolchain.Adb, adb.Devices
	}
	path, err := w.Config.Tools.Find(tool, w.Root)
	if err != nil {
		return nil, err
	}
	drivers, absent := devices(ctx, env.Runner, path, w.Config.Devices)
	if diag.ExitOf(absent) != diag.ExitEnvironment || w.Config.DeviceStartCmd == "" {
		return drivers, absent
	}

	env.report(Progress{Message: fmt.Sprintf("no %s device is ready; running device_start_cmd", platform)})
	waits := w.Config.Devices.Waits.OrDefaults()
	start := proc.Shell(w.Config.DeviceStartCmd)
	start.Dir, start.Env, start.Timeout = w.Root, []string{"MIG_PLATFORM=" + string(platform)}, time.Duration(waits.Script)
	output, err := env.Runner.Run(ctx, start)
	if err != nil {
		return nil, fmt.Errorf("device_start_cmd must leave the emulator in the background and return: %w", err)
	}
	if output.Exit != 0 {
		return nil, diag.Environmentf("device_start_cmd exited with %d (%s); %w", output.Exit, strings.TrimSpace(output.Text()), absent)
	}
	waits.Poll *= 5 // a boot takes a minute
	ready, err := waits.Until(ctx, waits.Script, func() (bool, error) {
		drivers, absent = devices(ctx, env.Runner, path, w.Config.Devices)
		return absent == nil, nil
	})
	if !ready {
		return nil, cmp.Or(err, fmt.Errorf("%s after device_start_cmd: %w", waits.Script, absent))
	}
	return drivers, nil
}

// phoneOptions are what mig.json says about opening a phone.
func phoneOptions(env Env, w *workspace.Workspace) device.Options {
	return device.Options{Settings: w.Config.Devices, Runner: env.Runner}
}
