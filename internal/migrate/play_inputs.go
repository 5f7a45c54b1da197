package migrate

import (
	"context"
	"path"

	"mig/internal/evidence"
	"mig/internal/files"
	"mig/internal/fixture"
	"mig/internal/workspace"
	"mig/inventory/cache"
)

// fixtureInputs are a unit's recordings, with the settings that decide which requests match them.
func fixtureInputs(w *workspace.Workspace, unit string) (inputs []evidence.Input, err error) {
	for _, name := range fixturesOf(w, unit) {
		text, err := fixture.Read(w.Path(name))
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, evidence.Input{Name: name, Digest: files.Digest(text)})
	}
	if matching := w.Config.Build.Fixtures; len(inputs) > 0 {
		matching.Backend, matching.Port = "", 0
		inputs = append(inputs, evidence.Input{Name: workspace.ConfigFile + " build.fixtures", Digest: files.Digest(files.EncodeJSON(matching))})
	}
	return inputs, nil
}

// hypiumInputs are the files of the tests, which no page depends on.
func hypiumInputs(ctx context.Context, w *workspace.Workspace) (inputs []evidence.Input, err error) {
	dir, ok := builderOf(Env{}, w).TestSources()
	if !ok {
		return nil, nil // nothing builds, and a record that has tests among its inputs is stale
	}
	list, _, err := cache.Walk(ctx, w.Root, []string{w.Rel(dir)}, func(name string, _ bool) bool { return path.Base(name)[0] != '.' })
	for _, file := range list {
		digest, err := file.Digest(w.Root)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, evidence.Input{Name: file.Path, Digest: digest})
	}
	return inputs, err
}
