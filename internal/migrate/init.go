package migrate

import (
	"context"
	"slices"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/setup"
	"mig/internal/workspace"
)

// InitRequest sets a repository up, or undoes that. It is a person's request,
// which no door but the command line offers.
type InitRequest struct {
	Android   string
	Profile   setup.Profile
	Agents    []string
	Lang      workspace.Language
	VerifyCmd string
	DryRun    bool
	Remove    bool
}

// InitResult says what was chosen, and which files changed.
type InitResult struct {
	Profile   setup.Profile  `json:"profile"`
	Agents    []setup.Host   `json:"agents"`
	VerifyCmd string         `json:"verify_cmd"`
	DryRun    bool           `json:"dry_run"`
	Removed   bool           `json:"removed"`
	Changes   []files.Change `json:"changes"`
}

// Init merges mig's set-up into env.Dir, or with Remove takes it out again.
func Init(ctx context.Context, env Env, req InitRequest) (none Answer[InitResult], err error) {
	if req.Remove && (req.Android != "" || req.Profile != "" || len(req.Agents) > 0 || req.Lang != "" || req.VerifyCmd != "") {
		return none, diag.Inputf("--remove undoes the whole set-up, and goes with no flag but --dry-run")
	}
	project := setup.Project{Root: env.Dir, Profile: req.Profile, Lang: req.Lang, VerifyCmd: req.VerifyCmd}
	if req.Android != "" {
		project.Android = env.path(req.Android)
	}
	if project.Hosts, err = setup.ParseHosts(req.Agents); err != nil {
		return none, err
	}
	if project, err = setup.Resolve(project); err != nil {
		return none, err
	}
	project.Git = setup.FindRepository(ctx, env.Runner, env.Dir)

	planner, findings := setup.Uninstall, []diag.Finding(nil)
	if !req.Remove {
		if findings, err = initObstacles(project); err != nil {
			return none, err
		}
		planner = setup.Install
	}
	plan, err := planner(project)
	if err != nil {
		return none, err
	}
	changes, err := plan.Apply(req.DryRun)
	if err != nil {
		return none, err
	}
	return answer(InitResult{project.Profile, project.Hosts, project.VerifyCmd, req.DryRun, req.Remove, changes}, slices.Concat(findings, plan.Findings)), nil
}

func initObstacles(project setup.Project) ([]diag.Finding, error) {
	root, found := workspace.FindRoot(project.Root)
	switch {
	case found && root != project.Root && (project.Git == nil || project.Git.Prefix != "."):
		return nil, diag.Inputf("this folder is part of the project in %s; run mig init there", root)
	case project.VerifyCmd == "":
		return nil, diag.Inputf("nothing here says how the project is tested: pass --verify-cmd COMMAND or, for a migration, --android DIR")
	case project.Git == nil:
		return []diag.Finding{{Rule: "git", Severity: diag.Warning, Message: "this is no git repository, so it got no git hooks", Fix: "run git init, and mig init again"}}, nil
	default:
		return nil, nil
	}
}
