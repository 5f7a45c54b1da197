package migrate

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"mig/device"
	"mig/device/adb"
	"mig/device/hdc"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/toolchain"
	"mig/internal/workspace"
)

// devices tries each device of a platform, since verify spreads its work over all of them.
func (d doctor) devices(platform screen.Platform) func(context.Context) (string, []diag.Finding, error) {
	return func(ctx context.Context) (string, []diag.Finding, error) {
		drivers, err := connectedDevices(ctx, d.env, d.w, platform)
		if err != nil {
			return "", nil, err
		}
		findings := d.unusable(ctx, platform)
		try := d.look
		if d.req.DeviceTest {
			apps, unbuilt := d.testApps(ctx, platform)
			findings = append(findings, unbuilt...)
			try = func(ctx context.Context, driver device.Driver) (string, error) { return d.selfTest(ctx, driver, apps) }
		}
		var details []string
		for _, driver := range drivers {
			detail, err := try(ctx, driver)
			if err != nil {
				findings = append(findings, diag.Finding{Severity: diag.Error, Subject: driver.Info().String(), Message: err.Error()})
			}
			details = append(details, strings.TrimSpace(driver.Info().String()+" "+detail))
		}
		return strings.Join(details, "; "), findings, nil
	}
}

// unusable warns of the devices that are attached, and that a run would leave out.
func (d doctor) unusable(ctx context.Context, platform screen.Platform) (findings []diag.Finding) {
	tool, survey := toolchain.Hdc, hdc.Survey
	if platform == screen.Android {
		tool, survey = toolchain.Adb, adb.Survey
	}
	path, _ := d.w.Config.Tools.Find(tool, d.w.Root) // it has just listed the usable ones
	for _, candidate := range survey(ctx, d.env.Runner, path, d.w.Config.Devices) {
		if candidate.Problem != nil {
			findings = append(findings, diag.Finding{Severity: diag.Warning, Subject: candidate.Info.String(), Message: candidate.Problem.Error()})
		}
	}
	return findings
}

// look proves that a device is free and unlocked and gives screenshots. It changes no setting.
func (d doctor) look(ctx context.Context, driver device.Driver) (string, error) {
	options := phoneOptions(d.env, d.w)
	options.AsIs = true
	phone, err := device.Open(ctx, driver, options)
	if err != nil {
		return "", err
	}
	geometry, err := phone.Geometry(ctx)
	if err = errors.Join(err, phone.Close()); err != nil {
		return "", err
	}
	return fmt.Sprintf("(%dx%d, density %g)", geometry.Width, geometry.Height, geometry.Density), nil
}

// testApps builds the app for a device test, which can try most commands without one.
func (d doctor) testApps(ctx context.Context, platform screen.Platform) ([]device.App, []diag.Finding) {
	app, findings, err := buildApp(ctx, d.env, d.w, platform)
	switch {
	case err != nil:
		return nil, []diag.Finding{{Severity: diag.Error, Message: err.Error()}}
	case diag.HasError(findings):
		return nil, []diag.Finding{{Severity: diag.Warning, Message: "the app does not build, so installing and starting it were not tried",
			Fix: "run mig build " + string(platform)}}
	default:
		app.Digest = "" // so that a phone which has this build is made to install it all the same
		return []device.App{app}, nil
	}
}

func (d doctor) selfTest(ctx context.Context, driver device.Driver, apps []device.App) (string, error) {
	info := driver.Info()
	d.env.report(Progress{Message: "testing " + info.String()})
	transcript, err := device.SelfTest(ctx, driver, phoneOptions(d.env, d.w), apps...)
	if err != nil {
		return "", err
	}
	// A serial may be an address, whose colon no file name can have on Windows.
	serial := strings.NewReplacer(":", "-", "/", "-", `\`, "-", " ", "-").Replace(info.String())
	name := fmt.Sprintf("%s/device-test-%s-%s.txt", workspace.LogsDir, info.Platform, serial)
	faults := []error{d.w.WriteScratch(files.Edit{Path: name, Content: []byte(transcript.String())})}
	for _, trial := range transcript.Trials {
		if trial.Problem != "" {
			faults = append(faults, fmt.Errorf("%s: %s", trial.Name, trial.Problem))
		}
	}
	return "(transcript: " + name + ")", errors.Join(faults...)
}
