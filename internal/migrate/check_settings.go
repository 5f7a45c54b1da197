package migrate

import (
	"context"

	"mig/internal/diag"
	"mig/internal/setup"
	"mig/internal/workspace"
)

func init() {
	checkers = append(checkers, checker{name: "hook settings", places: setup.SettingsFiles(), run: checkSettings})
}

func checkSettings(_ context.Context, _ Env, w *workspace.Workspace, _ checkScope) ([]diag.Finding, error) {
	return setup.CheckSettings(w.Root), nil
}
