package migrate

import (
	"context"

	"mig/device"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/toolchain"
	"mig/internal/workspace"
)

// BuildRequest asks for the debug build of one of the two apps.
type BuildRequest struct {
	Platform screen.Platform `json:"platform" jsonschema:"android or harmony"`
	Force    bool            `json:"force,omitempty" jsonschema:"build although no source has changed"`
}

// BuildResult describes a build. One that failed has no app and no files.
type BuildResult struct {
	Platform screen.Platform `json:"platform"`
	App      string          `json:"app,omitempty"`
	Files    []string        `json:"files"`
	Digest   string          `json:"digest,omitempty"`
	Reused   bool            `json:"reused"`
	Log      string          `json:"log,omitempty"`
}

// Build builds an app, and answers with the compiler's errors as findings.
func Build(ctx context.Context, env Env, req BuildRequest) (Answer[BuildResult], error) {
	if req.Platform != screen.Android && req.Platform != screen.Harmony {
		return Answer[BuildResult]{}, diag.Inputf("cannot build %q; name android or harmony", req.Platform)
	}
	w, err := workspace.Open(env.Dir)
	if err != nil {
		return Answer[BuildResult]{}, err
	}
	build, err := buildTarget(ctx, env, w, toolchain.Target(req.Platform), req.Force)
	if err != nil {
		return Answer[BuildResult]{}, err
	}
	result := BuildResult{Platform: req.Platform, App: build.App.ID, Files: []string{}, Digest: build.App.Digest, Reused: build.Reused}
	for _, file := range build.App.Files {
		result.Files = append(result.Files, w.Rel(file))
	}
	if build.Log != "" {
		result.Log = w.Rel(build.Log)
	}
	return answer(result, build.Findings), nil
}

// buildApp builds an app, or reuses the artifact of an unchanged one. A failed build
// has an error among its findings; a good one may have warnings.
func buildApp(ctx context.Context, env Env, w *workspace.Workspace, platform screen.Platform) (device.App, []diag.Finding, error) {
	build, err := buildTarget(ctx, env, w, toolchain.Target(platform), false)
	return build.App, build.Findings, err
}

func buildTarget(ctx context.Context, env Env, w *workspace.Workspace, target toolchain.Target, force bool) (toolchain.Build, error) {
	// The builder writes there by itself, and git must not see its logs and packages.
	if err := w.WriteScratch(); err != nil {
		return toolchain.Build{}, err
	}
	builder := builderOf(env, w)
	builder.Force = force
	return builder.Build(ctx, target)
}

func builderOf(env Env, w *workspace.Workspace) toolchain.Builder {
	return toolchain.Builder{
		Runner:   env.Runner,
		Tools:    w.Config.Tools,
		Settings: w.Config.Build,
		Root:     w.Root,
		Android:  w.AndroidRoot(),
		Store:    w.Path(workspace.ScratchDir + "/build"),
		Logs:     w.Path(workspace.LogsDir),
		// What mig.json says of a build is in that build's command line.
		Skip:     []string{w.Path(workspace.MigrationDir), w.Path("docs/adr"), w.Path(workspace.ScratchDir), w.Path(workspace.ConfigFile)},
		Progress: func(message string) { env.report(Progress{Message: message}) },
	}
}
