package migrate

import (
	"context"
	"os"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/workspace"
)

// CheckRequest asks whether what people, agents and mig stored is sound.
type CheckRequest struct {
	Paths   []string `json:"paths,omitempty" jsonschema:"files or folders to check; everything when empty"`
	Release bool     `json:"release,omitempty" jsonschema:"also require that the migration is finished, accepted and independently reviewed"`
}

// CheckResult names the kinds of file that were checked.
type CheckResult struct {
	Checked []string `json:"checked"`
}

// A checker checks one kind of file; its own file adds it to checkers.
type checker struct {
	name string
	// places are the files and folders that it reads, relative to the repository.
	places []string
	run    func(ctx context.Context, env Env, w *workspace.Workspace, scope checkScope) ([]diag.Finding, error)
}

var checkers []checker

// A checkScope is a request with its paths relative to the repository.
type checkScope CheckRequest

// touches reports whether a file or folder is, holds or lies in a requested path.
func (s checkScope) touches(place string) bool {
	within := func(inner, outer string) bool {
		return outer == "." || inner == outer || strings.HasPrefix(inner, outer+"/")
	}
	return len(s.Paths) == 0 || slices.ContainsFunc(s.Paths, func(path string) bool { return within(place, path) || within(path, place) })
}

// Check runs the checkers that the paths concern.
func Check(ctx context.Context, env Env, req CheckRequest) (Answer[CheckResult], error) {
	w, err := workspace.Open(env.Dir)
	if err != nil {
		return Answer[CheckResult]{}, err
	}
	if req.Release && (len(req.Paths) > 0 || w.AndroidRoot() == "") {
		return Answer[CheckResult]{}, diag.Inputf("--release is about a whole migration: it takes no paths, and needs \"android\" in %s", workspace.ConfigFile)
	}
	scope := checkScope{Release: req.Release}
	for _, path := range req.Paths {
		if _, err := os.Stat(env.path(path)); err != nil {
			return Answer[CheckResult]{}, diag.Inputf("%w", err)
		}
		scope.Paths = append(scope.Paths, w.Rel(env.path(path)))
	}

	result := CheckResult{Checked: []string{workspace.ConfigFile}}
	var findings []diag.Finding
	for _, c := range checkers {
		if !slices.ContainsFunc(c.places, scope.touches) {
			continue
		}
		found, err := c.run(ctx, env, w, scope)
		if err != nil {
			return Answer[CheckResult]{}, err
		}
		result.Checked = append(result.Checked, c.name)
		findings = append(findings, slices.DeleteFunc(found, func(f diag.Finding) bool { return f.File != "" && !scope.touches(f.File) })...)
	}
	slices.Sort(result.Checked)
	return answer(result, findings), nil
}
