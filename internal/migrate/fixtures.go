package migrate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"

	"mig/device"
	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/fixture"
	"mig/internal/workspace"
)

// playWithFixtures is Phone.Play with the fixture server behind the app, where the
// project or the state uses one. With record it first plays the state through the
// backend. The outcome is always that of a replay, so that both platforms are shown
// the same scrubbed data and a recording that cannot be replayed fails at once.
func playWithFixtures(ctx context.Context, env Env, w *workspace.Workspace, phone *device.Phone, app device.App,
	unit string, scenario device.Scenario, options device.PlayOptions, record bool,
) (device.Outcome, error) {
	name := path.Join(workspace.FixturesDir, unit, scenario.State+".json")
	server := fixture.Options{Settings: w.Config.Build.Fixtures, Overrides: scenario.Responses, Secrets: scenario.Secrets(options.Flows)}
	play := func(port int) (device.Outcome, error) {
		undo, err := phone.Reverse(ctx, server.Settings.DevicePort(), port)
		if err != nil {
			return device.Outcome{}, err
		}
		served := options
		served.Arguments = map[string]string{fixture.Argument: server.Settings.BaseURL()}
		maps.Copy(served.Arguments, options.Arguments)
		outcome, err := phone.Play(ctx, app, scenario, served)
		return outcome, cmp.Or(err, undo())
	}
	if record {
		if outcome, err := fixturesRecord(w, name, server, play); err != nil || diag.HasError(outcome.Findings) {
			return outcome, err
		}
	}

	recording, err := fixturesRead(w, name)
	if err != nil {
		return device.Outcome{}, err
	}
	if record {
		// None at all is how an app that ignores mig_base_url shows.
		env.report(Progress{Message: fmt.Sprintf("%s, state %s: requests recorded: %d", unit, scenario.State, len(recording.Exchanges))})
	}
	if !server.Settings.InUse() && len(recording.Exchanges)+len(scenario.Responses) == 0 {
		return phone.Play(ctx, app, scenario, options)
	}
	replayer, err := fixture.Replay(recording, server)
	if err != nil {
		return device.Outcome{}, err
	}
	outcome, err := play(replayer.Port())
	refused, unused := replayer.Close()
	// A refused request is the likely cause of a failed step, and an unused answer its effect.
	outcome.Findings = slices.Concat(refused, outcome.Findings, unused)
	for i := range outcome.Findings {
		outcome.Findings[i].State = scenario.State
	}
	return outcome, err
}

// fixturesRecord replaces a state's recording, unless the state was not reached.
func fixturesRecord(w *workspace.Workspace, name string, options fixture.Options, play func(port int) (device.Outcome, error)) (device.Outcome, error) {
	recorder, err := fixture.Record(options)
	if err != nil {
		return device.Outcome{}, err
	}
	outcome, playErr := play(recorder.Port())
	recording, err := recorder.Close()
	if err = cmp.Or(playErr, err); err != nil || diag.HasError(outcome.Findings) {
		return outcome, err
	}
	_, err = files.Apply(w.Root, []files.Edit{{Path: name, Content: files.EncodeJSON(recording), Remove: len(recording.Exchanges) == 0}}, false)
	return outcome, err
}

func fixturesRead(w *workspace.Workspace, name string) (fixture.Recording, error) {
	text, err := fixture.Read(w.Path(name))
	if err != nil {
		return fixture.Recording{}, err
	}
	return fixture.Parse(name, text)
}

// fixturesOf lists a unit's recordings.
func fixturesOf(w *workspace.Workspace, unit string) (names []string) {
	entries, _ := os.ReadDir(w.Path(path.Join(workspace.FixturesDir, unit)))
	for _, entry := range entries {
		if path.Ext(entry.Name()) == ".json" {
			names = append(names, path.Join(workspace.FixturesDir, unit, entry.Name()))
		}
	}
	return names
}
