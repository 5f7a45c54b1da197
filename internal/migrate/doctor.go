package migrate

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/setup"
	"mig/internal/toolchain"
	"mig/internal/workspace"
)

// DoctorRequest asks whether this machine is ready for a long run.
type DoctorRequest struct {
	DeviceTest bool `json:"device_test,omitempty" jsonschema:"also build the apps, try every command on each device, and write a transcript"`
}

// DoctorResult lists the checks that apply to the project, in the order in which they ran.
type DoctorResult struct {
	Checks []DoctorCheck `json:"checks"`
}

// A DoctorCheck is the outcome of one check, whose name is the rule of its findings.
type DoctorCheck struct {
	Name   string `json:"name"`
	Status string `json:"status"` // ok, warning or failed
	Detail string `json:"detail,omitempty"`
}

// A doctor is one run of the checks.
type doctor struct {
	env Env
	w   *workspace.Workspace
	req DoctorRequest
}

// A doctorCheck says what it saw, and what is wrong as findings or as an error.
type doctorCheck struct {
	name    string
	applies bool
	run     func(ctx context.Context) (detail string, findings []diag.Finding, err error)
}

func (d doctor) checks() []doctorCheck {
	android := d.w.Config.Android != "" || d.w.Config.Build.APK != ""
	harmony := android || setup.ProfileOf(d.w.Root, "") == setup.Harmony
	return []doctorCheck{
		{"android-build", android, d.build(toolchain.AndroidApp)},
		{"harmony-build", harmony, d.build(toolchain.HarmonyApp)},
		{"signing", harmony, d.signing},
		{"android-devices", android, d.devices(screen.Android)},
		{"harmony-devices", harmony, d.devices(screen.Harmony)},
		{"fixtures", harmony, d.fixtures},
		{"hooks", true, d.hooks},
		{"disk", true, d.disk},
	}
}

// Doctor runs every check, also after one fails. What would stop another verb is a finding here.
func Doctor(ctx context.Context, env Env, req DoctorRequest) (Answer[DoctorResult], error) {
	w, err := workspace.Open(env.Dir)
	if err != nil {
		return Answer[DoctorResult]{}, err
	}
	var (
		result DoctorResult
		all    []diag.Finding
	)
	for _, check := range (doctor{env, w, req}).checks() {
		if !check.applies {
			continue
		}
		detail, findings, err := check.run(ctx)
		if ctx.Err() != nil {
			return Answer[DoctorResult]{}, ctx.Err()
		}
		if err != nil {
			findings = append(findings, diag.Finding{Severity: diag.Error, Message: err.Error()})
		}
		for _, finding := range findings {
			finding.Rule = check.name
			all = append(all, finding)
		}
		result.Checks = append(result.Checks, DoctorCheck{check.name, doctorStatus(findings), detail})
	}
	return answer(result, all), nil
}

func doctorStatus(findings []diag.Finding) string {
	switch {
	case diag.HasError(findings):
		return "failed"
	case slices.ContainsFunc(findings, func(f diag.Finding) bool { return f.Severity == diag.Warning }):
		return "warning"
	default:
		return "ok"
	}
}

func (d doctor) build(target toolchain.Target) func(context.Context) (string, []diag.Finding, error) {
	return func(context.Context) (string, []diag.Finding, error) { return builderOf(d.env, d.w).Inspect(target) }
}

func (d doctor) signing(context.Context) (string, []diag.Finding, error) {
	return builderOf(d.env, d.w).InspectSigning(time.Now())
}

func (d doctor) fixtures(context.Context) (string, []diag.Finding, error) {
	settings := d.w.Config.Build.Fixtures
	faults := []error{settings.Check()}
	units, _ := os.ReadDir(d.w.Path(workspace.FixturesDir))
	count := 0
	for _, unit := range units {
		for _, name := range fixturesOf(d.w, unit.Name()) {
			_, err := fixturesRead(d.w, name)
			faults, count = append(faults, err), count+1
		}
	}
	if count == 0 && !settings.InUse() {
		return "not in use", nil, nil
	}
	return fmt.Sprintf("%d recorded, served at %s", count, settings.BaseURL()), nil, errors.Join(faults...)
}

func (d doctor) disk(context.Context) (string, []diag.Finding, error) {
	const (
		gib    = 1 << 30
		enough = 2 * gib // a clean build of a large app, and its dependencies
		least  = gib / 5
	)
	free, err := toolchain.FreeSpace(d.w.Root)
	detail := fmt.Sprintf("%.1f GiB free", float64(free)/gib)
	if err != nil || free >= enough {
		return detail, nil, err
	}
	finding := diag.Finding{Severity: diag.Warning, Message: "the disk has only " + detail, Fix: "free some space; .mig can be deleted"}
	if free < least {
		finding.Severity = diag.Error
	}
	return detail, []diag.Finding{finding}, nil
}
