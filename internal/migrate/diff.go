package migrate

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"mig/device/screen"
	"mig/diff"
	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/workspace"
)

// DiffRequest names two screens to compare.
type DiffRequest struct {
	Baseline string        `json:"baseline" jsonschema:"the expected screen: a capture folder, or a PNG or JPEG image"`
	Actual   string        `json:"actual" jsonschema:"the screen to judge: a capture folder, or a PNG or JPEG image"`
	Out      string        `json:"out,omitempty" jsonschema:"write a PNG picture of the differences to this file"`
	Exact    bool          `json:"exact,omitempty" jsonschema:"require equal pixels, for two captures of one platform and size"`
	Scrolled bool          `json:"scrolled,omitempty" jsonschema:"both lists were scrolled, so each may start at another row"`
	Masks    []screen.Mask `json:"masks,omitempty" jsonschema:"content that changes and is left out, each with a reason"`
}

// DiffResult is what a comparison measured.
type DiffResult struct {
	diff.Summary
	Picture string   `json:"picture,omitempty"`
	Looser  []string `json:"looser_tolerances,omitempty"`
}

// Diff compares two screens once. Its answer is never evidence.
func Diff(_ context.Context, env Env, req DiffRequest) (none Answer[DiffResult], _ error) {
	w, err := workspace.OpenOrDefault(env.Dir)
	if err != nil {
		return none, err
	}
	if err := diffCheckOut(env, req); err != nil {
		return none, err
	}
	var (
		baseline    *screen.Capture
		baselineErr error
		loading     sync.WaitGroup
	)
	loading.Go(func() { baseline, baselineErr = screen.Load(env.path(req.Baseline)) })
	actual, actualErr := screen.Load(env.path(req.Actual))
	loading.Wait()
	if err := cmp.Or(baselineErr, actualErr); err != nil {
		return none, err
	}

	comparison, err := diff.Compare(baseline, actual, diff.Options{Tolerances: w.Config.Tolerances, Masks: req.Masks, Exact: req.Exact, Scrolled: req.Scrolled})
	if err != nil {
		return none, err
	}
	if req.Out != "" {
		picture, err := comparison.Picture()
		if err != nil {
			return none, err
		}
		if err := files.Write(env.path(req.Out), picture); err != nil {
			return none, err
		}
	}
	return answer(DiffResult{comparison.Summary, filepath.ToSlash(req.Out), w.Config.Tolerances.Looser()}, comparison.Findings), nil
}

// diffCheckOut keeps the picture from replacing a screenshot or a file of another kind.
func diffCheckOut(env Env, req DiffRequest) error {
	if req.Out == "" {
		return nil
	}
	if !strings.EqualFold(filepath.Ext(req.Out), ".png") {
		return diag.Inputf("the picture is a PNG image, so %s must end in .png", req.Out)
	}
	out := env.path(req.Out)
	same := func(a, b string) bool {
		infoA, errA := os.Stat(a)
		infoB, errB := os.Stat(b)
		return errA == nil && errB == nil && os.SameFile(infoA, infoB)
	}
	if slices.ContainsFunc([]string{env.path(req.Baseline), env.path(req.Actual)}, func(input string) bool {
		return same(out, input) || same(filepath.Dir(out), input) && strings.EqualFold(filepath.Base(out), "screen.png")
	}) {
		return diag.Inputf("%s would replace a screenshot that is being compared; choose another name", req.Out)
	}
	return nil
}
