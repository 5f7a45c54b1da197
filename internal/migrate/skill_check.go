package migrate

import (
	"context"
	"path"
	"slices"
	"strings"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/skill"
	"mig/internal/workspace"
)

func init() {
	checkers = append(checkers, checker{"skills and instructions", slices.Concat(skill.Dirs(), skill.InstructionFiles()), checkSkills})
}

// CheckSkillsRequest asks whether the skills are sound.
type CheckSkillsRequest struct{}

// CheckSkills is the part of Check that concerns skills, and needs no mig.json.
func CheckSkills(ctx context.Context, env Env, _ CheckSkillsRequest) (none Answer[CheckResult], err error) {
	w, err := knowledgeWorkspace(env)
	if err != nil {
		return none, err
	}
	findings, err := checkSkills(ctx, env, w, checkScope{})
	return answer(CheckResult{Checked: []string{"skills and instructions"}}, findings), err
}

func checkSkills(ctx context.Context, env Env, w *workspace.Workspace, scope checkScope) ([]diag.Finding, error) {
	lib, err := loadSkills(ctx, w)
	if err != nil {
		return nil, err
	}
	findings := slices.Concat(lib.Unreadable, lib.CheckInstructions())
	ages := newSkillAges(env, w, lib)
	for _, entry := range lib.Entries {
		if !scope.touches(entry.Path) {
			continue
		}
		s, err := lib.Open(entry)
		if err != nil {
			return nil, err
		}
		findings = append(findings, lib.Check(s)...)
		if s.Type != skill.ModuleSkill {
			continue
		}
		stale := diag.Finding{Rule: "stale-skill", Severity: diag.Warning, File: s.Path, Fix: "run mig skill build " + entry.Name}
		if changed, known := ages.changedKeyFiles(ctx, s); len(changed) > 0 {
			for i, file := range changed {
				changed[i] = path.Base(file)
			}
			stale.Message = "key files changed since its last_updated_commit: " + contracts.Abridge(changed, 3)
		} else if !known {
			stale.Message = "its key files may have changed, and its last_updated_commit is no commit that git knows here"
		}
		if stale.Message != "" {
			findings = append(findings, stale)
		}
	}
	return findings, ctx.Err()
}

// skillAges asks git once for each commit, however many skills name it.
type skillAges struct {
	env     Env
	w       *workspace.Workspace
	lib     *skill.Library
	changed map[[2]string]map[string]bool // by repository and commit; nil for an unknown commit
}

func newSkillAges(env Env, w *workspace.Workspace, lib *skill.Library) skillAges {
	return skillAges{env, w, lib, map[[2]string]map[string]bool{}}
}

// historyOf is that of the module's own repository: the Android app may have another.
func (a skillAges) historyOf(s *skill.Skill) history {
	return history{a.env.Runner, folderWith(a.w.Path(s.Module), ".git")}
}

func (a skillAges) changedKeyFiles(ctx context.Context, s *skill.Skill) (changed []string, known bool) {
	if a.lib.Unchanged(s) {
		return nil, true
	}
	h := a.historyOf(s)
	key := [2]string{h.dir, s.Commit}
	// A name such as HEAD moves with the code, and would never be stale.
	isID := s.Commit != "" && strings.Trim(strings.ToLower(s.Commit), "0123456789abcdef") == ""
	if _, asked := a.changed[key]; !asked && isID {
		a.changed[key] = nil
		if list, err := h.changed(ctx, s.Commit); err == nil {
			a.changed[key] = map[string]bool{}
			for _, file := range list {
				a.changed[key][a.w.Rel(a.w.Path(h.dir+"/"+file))] = true
			}
		}
	}
	for _, mention := range s.KeyFiles() {
		file := a.lib.Locate(s, mention.Path)
		if file == "" {
			changed = append(changed, mention.Path)
			continue
		}
		for edited := range a.changed[key] {
			if skill.Within(edited, file) {
				changed = append(changed, edited)
			}
		}
	}
	slices.Sort(changed)
	return slices.Compact(changed), a.changed[key] != nil
}
