package mcp

import (
	"cmp"
	"context"
	"regexp"

	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/migrate"
	"mig/internal/workspace"
)

// These operations take a place to write to on the command line. A server runs
// outside its host's sandbox and unseen by the hooks, so as tools they take none.

type convertRequest struct {
	Module string `json:"module,omitempty" jsonschema:"the HarmonyOS module to write into; by default the entry module"`
	DryRun bool   `json:"dry_run,omitempty" jsonschema:"list the changes and make none"`
}

func (r convertRequest) full() migrate.ConvertRequest {
	return migrate.ConvertRequest{Module: r.Module, DryRun: r.DryRun}
}

func convert(ctx context.Context, env migrate.Env, req convertRequest) (migrate.Answer[migrate.ConvertResult], error) {
	return migrate.Convert(ctx, env, req.full())
}

type scaffoldRequest struct {
	convertRequest
	Unit string `json:"unit,omitempty" jsonschema:"the id of the page, component or feature to write a skeleton for"`
	New  bool   `json:"new,omitempty" jsonschema:"write a skeleton although the unit is paired with existing code"`
}

func scaffold(ctx context.Context, env migrate.Env, req scaffoldRequest) (migrate.Answer[migrate.ScaffoldResult], error) {
	return migrate.Scaffold(ctx, env, migrate.ScaffoldRequest{ConvertRequest: req.full(), Unit: req.Unit, New: req.New})
}

type captureRequest struct {
	Platform screen.Platform `json:"platform" jsonschema:"android or harmony"`
	Name     string          `json:"name,omitempty" jsonschema:"the capture's folder in .mig/captures; by default the platform"`
	Device   string          `json:"device,omitempty" jsonschema:"the serial of the device, when several are connected"`
	App      string          `json:"app,omitempty" jsonschema:"the application id or bundle name that must be in front"`
	Masks    []string        `json:"masks,omitempty" jsonschema:"ids of elements that may keep moving"`
}

func capture(ctx context.Context, env migrate.Env, req captureRequest) (none migrate.Answer[migrate.CaptureResult], _ error) {
	if !regexp.MustCompile(`^[\pL\pN_-]*$`).MatchString(req.Name) {
		return none, diag.Inputf("a capture's name has only letters, digits, - and _, unlike %q", req.Name)
	}
	out, err := scratchPath(env, "captures/"+cmp.Or(req.Name, string(req.Platform)))
	if err != nil {
		return none, err
	}
	return migrate.Capture(ctx, env, migrate.CaptureRequest{Platform: req.Platform, Out: out, Device: req.Device, App: req.App, Masks: req.Masks})
}

type diffRequest struct {
	Baseline string        `json:"baseline" jsonschema:"the expected screen: a capture folder, or a PNG or JPEG image"`
	Actual   string        `json:"actual" jsonschema:"the screen to judge: a capture folder, or a PNG or JPEG image"`
	Exact    bool          `json:"exact,omitempty" jsonschema:"require equal pixels, for two captures of one platform and size"`
	Masks    []screen.Mask `json:"masks,omitempty" jsonschema:"content that changes and is left out, each with a reason"`
}

func diff(ctx context.Context, env migrate.Env, req diffRequest) (none migrate.Answer[migrate.DiffResult], _ error) {
	// Named after the request, so that calls at the same time do not show each other's picture.
	out, err := scratchPath(env, "diffs/"+files.Digest(files.EncodeJSON(req))[:8]+".png")
	if err != nil {
		return none, err
	}
	return migrate.Diff(ctx, env, migrate.DiffRequest{Baseline: req.Baseline, Actual: req.Actual, Out: out, Exact: req.Exact, Masks: req.Masks})
}

// scratchPath returns a path that git ignores.
func scratchPath(env migrate.Env, name string) (string, error) {
	return workspace.ScratchDir + "/" + name, (&workspace.Workspace{Root: env.Dir}).WriteScratch()
}
