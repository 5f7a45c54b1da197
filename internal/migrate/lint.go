package migrate

import (
	"context"

	"mig/internal/lint"
	"mig/internal/workspace"
)

// LintRequest says what to check.
type LintRequest struct {
	Paths []string `json:"paths,omitempty" jsonschema:"files or folders in any language; the whole project when empty"`
}

// LintResult says how much was checked; the findings say what is wrong.
type LintResult struct {
	// Files counts those that had a rule to meet.
	Files int `json:"files"`
}

// Lint checks source code, with no SDK and no mig.json needed.
func Lint(ctx context.Context, env Env, req LintRequest) (Answer[LintResult], error) {
	var paths []string
	for _, path := range req.Paths {
		paths = append(paths, env.path(path))
	}
	// From outside any project, the rules are those of the project that is named.
	dir := env.Dir
	if _, inside := workspace.FindRoot(dir); !inside && len(paths) > 0 {
		if root, ok := workspace.FindRoot(paths[0]); ok {
			dir = root
		}
	}
	w, err := workspace.OpenOrDefault(dir)
	if err != nil {
		return Answer[LintResult]{}, err
	}
	if len(paths) == 0 {
		paths = []string{w.Root}
	}
	checked, findings, err := lint.Run(ctx, w.Root, paths, w.Config.Lint)
	if err != nil {
		return Answer[LintResult]{}, err
	}
	return answer(LintResult{Files: checked}, findings), nil
}
