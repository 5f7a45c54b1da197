package migrate

import (
	"context"
	"os"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/workspace"
)

// InitRequest sets a repository up.
type InitRequest struct {
	Android string
	Lang    workspace.Language
	DryRun  bool
}

// InitResult lists the files that changed.
type InitResult struct {
	Changes []files.Change `json:"changes"`
}

// Init writes mig.json in env.Dir, unless it is there.
func Init(_ context.Context, env Env, req InitRequest) (Answer[InitResult], error) {
	if info, err := os.Stat(env.path(req.Android)); req.Android == "" || err != nil || !info.IsDir() {
		return Answer[InitResult]{}, diag.Inputf("--android must name the Android project's folder")
	}
	w := workspace.Workspace{Root: env.Dir}
	content := files.EncodeJSON(workspace.Config{Version: workspace.ConfigVersion, Android: w.Rel(env.path(req.Android)), Lang: req.Lang, VerifyCmd: "mig verify page"})
	if _, err := workspace.ParseConfig(content); err != nil {
		return Answer[InitResult]{}, err
	}
	var edits []files.Edit
	if _, err := os.Stat(w.Path(workspace.ConfigFile)); err != nil {
		edits = append(edits, files.Edit{Path: workspace.ConfigFile, Content: content})
	}
	changes, err := files.Apply(w.Root, edits, req.DryRun)
	return answer(InitResult{changes}, nil), err
}
