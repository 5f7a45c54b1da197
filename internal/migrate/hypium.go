package migrate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"mig/device"
	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/toolchain"
	"mig/internal/workspace"
)

const hypiumTimeout = 15 * time.Minute

// runHypium builds and installs the app with its tests, and runs those that are named
// as Suite or Suite#case. It finds no error only if every one of them ran and passed.
func runHypium(ctx context.Context, env Env, w *workspace.Workspace, phone *device.Phone, tests []string) ([]diag.Finding, error) {
	if len(tests) == 0 {
		return []diag.Finding{{Rule: "no-tests", Severity: diag.Error, Message: "no test is named, so none can pass"}}, nil
	}
	for _, name := range tests {
		if err := toolchain.CheckTestName(name); err != nil {
			return nil, diag.Inputf("%w", err)
		}
	}
	var apps []device.App
	for _, target := range []toolchain.Target{toolchain.HarmonyApp, toolchain.HarmonyTests} {
		build, err := buildTarget(ctx, env, w, target, false)
		if err != nil || diag.HasError(build.Findings) {
			return build.Findings, err
		}
		apps = append(apps, build.App)
	}
	// The modules of one bundle are installed together.
	app, testHAP := apps[0], apps[1]
	app.Files, app.Digest = slices.Concat(app.Files, testHAP.Files), files.Digest([]byte(app.Digest+testHAP.Digest))
	if findings, err := phone.Install(ctx, app); err != nil || diag.HasError(findings) {
		return findings, err
	}

	env.report(Progress{Message: fmt.Sprintf("running Hypium tests on %s", phone.Info())})
	output, err := phone.Shell(ctx, hypiumTimeout, toolchain.HypiumCommand(testHAP, tests)...)
	log := files.Edit{Path: workspace.LogsDir + "/hypium-" + tests[0] + ".log", Content: []byte(output)}
	if err = errors.Join(err, w.WriteScratch(log)); err != nil {
		return nil, err
	}
	return toolchain.HypiumFindings(output, tests)
}
