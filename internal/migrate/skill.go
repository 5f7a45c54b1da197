package migrate

import (
	"context"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/skill"
	"mig/internal/workspace"
)

// maxTask is the size limit of a task's description or a plan's request.
const maxTask = 16 << 10

// FindSkillsRequest describes a task.
type FindSkillsRequest struct {
	Task  string   `json:"task" jsonschema:"the task, in English or Chinese"`
	Files []string `json:"files,omitempty" jsonschema:"files that the task is known to concern"`
}

// FindSkillsResult holds at most five skills, the likeliest first.
type FindSkillsResult struct {
	Skills []skill.Match `json:"skills"`
}

// FindSkills retrieves the module skills for a task. Finding none is no failure.
func FindSkills(ctx context.Context, env Env, req FindSkillsRequest) (none Answer[FindSkillsResult], err error) {
	if len(req.Task) > maxTask || strings.TrimSpace(req.Task) == "" && len(req.Files) == 0 {
		return none, diag.Inputf("describe the task, in at most %d KiB", maxTask>>10)
	}
	w, lib, err := openSkills(ctx, env)
	if err != nil {
		return none, err
	}
	var paths []string
	for _, file := range req.Files {
		paths = append(paths, w.Rel(env.path(file)))
	}
	return answer(FindSkillsResult{lib.Find(req.Task, paths)}, skillsLeftOut(lib)), nil
}

func openSkills(ctx context.Context, env Env) (*workspace.Workspace, *skill.Library, error) {
	w, err := knowledgeWorkspace(env)
	if err != nil {
		return nil, nil, err
	}
	lib, err := loadSkills(ctx, w)
	return w, lib, err
}

// skillsLeftOut warns of what mig check takes for an error.
func skillsLeftOut(lib *skill.Library) []diag.Finding {
	findings := slices.Clone(lib.Unreadable)
	for i := range findings {
		findings[i].Severity = diag.Warning
	}
	return findings
}

// ListSkillsRequest asks for the skills.
type ListSkillsRequest struct {
	DryRun bool `json:"dry_run,omitempty" jsonschema:"write nothing"`
}

// ListSkillsResult holds all skills, and what keeping the index changed.
type ListSkillsResult struct {
	Skills  []*skill.Entry `json:"skills"`
	Changes []files.Change `json:"changes"`
}

// ListSkills lists the skills, makes their links two-way, and brings the index up to date.
func ListSkills(ctx context.Context, env Env, req ListSkillsRequest) (none Answer[ListSkillsResult], err error) {
	_, lib, err := openSkills(ctx, env)
	if err != nil {
		return none, err
	}
	changes, findings, err := indexSkills(lib, nil, req.DryRun)
	return answer(ListSkillsResult{append([]*skill.Entry{}, lib.Entries...), changes}, findings), err
}

func indexSkills(lib *skill.Library, links map[string][]string, dryRun bool) ([]files.Change, []diag.Finding, error) {
	linked, err := lib.Link(links)
	if err != nil {
		return nil, nil, err
	}
	index, findings, err := lib.Index()
	if err != nil {
		return nil, nil, err
	}
	changes, err := files.Apply(lib.Root, append(linked, index...), dryRun)
	return changes, append(findings, skillsLeftOut(lib)...), err
}

// AddTrapRequest records a mistake in a skill.
type AddTrapRequest struct {
	Skill string `json:"skill" jsonschema:"the skill's name"`
	skill.Trap
}

// AddTrapResult says what was written.
type AddTrapResult struct {
	Changes []files.Change `json:"changes"`
}

// AddTrap adds a trap, unless the skill has it already.
func AddTrap(ctx context.Context, env Env, req AddTrapRequest) (none Answer[AddTrapResult], err error) {
	w, lib, err := openSkills(ctx, env)
	if err != nil {
		return none, err
	}
	entry := lib.Named(req.Skill)
	if entry == nil || entry.Type != skill.ModuleSkill {
		return answer(AddTrapResult{}, skillsLeftOut(lib)), diag.Inputf("%q is no module skill that mig skill list shows%s", req.Skill, diag.Suggest(req.Skill, lib.Names()))
	}
	edits, err := lib.AddTrap(entry, req.Trap)
	if err != nil {
		return none, err
	}
	changes, err := files.Apply(w.Root, edits, false)
	return answer(AddTrapResult{changes}, nil), err
}
