package migrate

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"mig/device"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/workspace"
)

// CaptureRequest asks for what a phone shows now.
type CaptureRequest struct {
	Platform screen.Platform `json:"platform" jsonschema:"android or harmony"`
	Out      string          `json:"out" jsonschema:"the folder to write the capture to: a new one, or that of an earlier capture"`
	Device   string          `json:"device,omitempty" jsonschema:"the serial of the device, when several are connected"`
	App      string          `json:"app,omitempty" jsonschema:"the application id or bundle name that must be in front"`
	Masks    []string        `json:"masks,omitempty" jsonschema:"ids of elements that may keep moving"`
}

// CaptureResult describes the capture that was written.
type CaptureResult struct {
	Device   string          `json:"device"`
	Geometry screen.Geometry `json:"geometry"`
	Files    []string        `json:"files"`
}

// Capture stores a phone's screen once it is still. It changes no setting, and is never evidence.
func Capture(ctx context.Context, env Env, req CaptureRequest) (Answer[CaptureResult], error) {
	var none Answer[CaptureResult]
	if req.Platform != screen.Android && req.Platform != screen.Harmony {
		return none, diag.Inputf(`the platform is %q; use "android" or "harmony"`, req.Platform)
	}
	w, err := workspace.OpenOrDefault(env.Dir)
	if err != nil {
		return none, err
	}
	if err := captureCheckOut(env, w, req.Out); err != nil {
		return none, err
	}
	drivers, err := connectedDevices(ctx, env, w, req.Platform)
	if err != nil {
		return none, err
	}
	driver, err := captureDevice(drivers, req.Device)
	if err != nil {
		return none, err
	}
	options := phoneOptions(env, w)
	options.AsIs = true
	phone, err := device.Open(ctx, driver, options)
	if err != nil {
		return none, err
	}
	var masks []screen.Mask
	for _, id := range req.Masks {
		masks = append(masks, screen.Mask{Selector: screen.Selector{ID: id}})
	}
	outcome, err := phone.Capture(ctx, req.App, masks)
	if err = errors.Join(err, phone.Close()); err != nil || len(outcome.Captures) == 0 {
		return Answer[CaptureResult]{Findings: outcome.Findings}, err
	}

	capture, out := outcome.Captures[0], env.path(req.Out)
	result := CaptureResult{Device: driver.Info().String(), Geometry: capture.Geometry}
	edits := capture.Files(".")
	for _, edit := range edits {
		if !edit.Remove {
			result.Files = append(result.Files, (&workspace.Workspace{Root: env.Dir}).Rel(filepath.Join(out, edit.Path)))
		}
	}
	slices.Sort(result.Files)
	if _, err := files.Apply(out, edits, false); err != nil {
		return none, err
	}
	return answer(result, outcome.Findings), nil
}

// captureCheckOut lets a capture replace an earlier one, and nothing else.
func captureCheckOut(env Env, w *workspace.Workspace, out string) error {
	if out == "" {
		return diag.Inputf("name the folder to write to with --out")
	}
	dir := env.path(out)
	if inside, err := filepath.Rel(w.Path(workspace.EvidenceDir), dir); err == nil && filepath.IsLocal(inside) {
		return diag.Inputf("%s is for evidence, which only mig baseline and mig verify write; choose another folder", workspace.EvidenceDir)
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return diag.Inputf("%s is a file; --out names a folder", out)
	}
	for _, edit := range (&screen.Capture{}).Files(".") {
		if _, err := os.Lstat(filepath.Join(dir, edit.Path)); err == nil {
			if _, err := screen.Load(dir); err != nil {
				return diag.Inputf("%s already has a %s that is not part of a capture; choose another folder", out, edit.Path)
			}
			break
		}
	}
	return nil
}

func captureDevice(drivers []device.Driver, serial string) (device.Driver, error) {
	var serials []string
	for _, driver := range drivers {
		if info := driver.Info(); serial == info.Serial || serial == info.String() || serial == "" && len(drivers) == 1 {
			return driver, nil
		}
		serials = append(serials, driver.Info().String())
	}
	if serial == "" {
		return nil, diag.Inputf("several devices are connected; choose one of %q with --device", serials)
	}
	return nil, diag.Environmentf("%s is not ready; connect it, or choose one of %q", serial, serials)
}
