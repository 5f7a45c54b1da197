package migrate

import (
	"cmp"
	"context"
	"os"
	"path"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/skill"
	"mig/internal/workspace"
)

// BuildSkillRequest names the modules to write skills for.
type BuildSkillRequest struct {
	Module string             `json:"module,omitempty" jsonschema:"a build module, any folder of code, or the name of its skill"`
	All    bool               `json:"all,omitempty" jsonschema:"every module of the repository's own app"`
	Force  bool               `json:"force,omitempty" jsonschema:"refresh a skill although no key file changed"`
	Lang   workspace.Language `json:"lang,omitempty" jsonschema:"en or zh, for a new skill; that of mig.json by default"`
}

// BuildSkillResult says what became of each skill.
type BuildSkillResult struct {
	Skills  []BuiltSkill   `json:"skills"`
	Changes []files.Change `json:"changes"`
}

// A BuiltSkill is a skill with what is left for an agent to write.
type BuiltSkill struct {
	Name string `json:"name"`
	Path string `json:"path"`
	// Outcome is created, refreshed or current.
	Outcome string `json:"outcome"`
	// Changed are the key files that changed since its last_updated_commit.
	Changed []string `json:"changed,omitempty"`
	Brief   string   `json:"brief,omitempty"`
}

// A skillTarget is a folder of a code base.
type skillTarget struct {
	code *skill.Codebase
	dir  string
}

func (t skillTarget) module() string { return path.Join(t.code.Prefix, t.dir) }

// A skillBuilder is one run of BuildSkill.
type skillBuilder struct {
	BuildSkillRequest
	skillAges
	findings []diag.Finding
	// neighbours holds, for each new skill, the files outside its module that it deals with.
	neighbours map[string][]string
	result     BuildSkillResult
}

// BuildSkill writes what a program can know about a module, and gives a brief for the rest.
func BuildSkill(ctx context.Context, env Env, req BuildSkillRequest) (none Answer[BuildSkillResult], err error) {
	w, lib, err := openSkills(ctx, env)
	if err != nil {
		return none, err
	}
	req.Lang = cmp.Or(req.Lang, w.Config.Lang)
	switch {
	case (req.Module != "") == req.All:
		return none, diag.Inputf("name one module, or give --all")
	case req.Lang != workspace.English && req.Lang != workspace.Chinese:
		return none, diag.Inputf(`the language is %q; use "en" or "zh"`, req.Lang)
	case slices.ContainsFunc(lib.Unreadable, func(f diag.Finding) bool { return skill.Within(f.File, skill.Dir) }):
		// Its module is not known, so it could get a second skill.
		return answer(BuildSkillResult{}, lib.Unreadable), nil
	}
	b := &skillBuilder{BuildSkillRequest: req, skillAges: newSkillAges(env, w, lib), neighbours: map[string][]string{}, result: BuildSkillResult{[]BuiltSkill{}, []files.Change{}}}
	targets, err := b.targets(ctx)
	if err != nil {
		return none, err
	}
	for i, target := range targets {
		if req.All {
			env.report(Progress{Message: target.module(), Done: i + 1, Total: len(targets)})
		}
		if err := b.build(ctx, target); err != nil {
			return answer(b.result, b.findings), err
		}
	}
	if len(b.result.Changes) > 0 {
		err = b.link(ctx)
	}
	return answer(b.result, b.findings), err
}

func (b *skillBuilder) targets(ctx context.Context) (targets []skillTarget, err error) {
	codebases, err := scanCodebases(ctx, b.w)
	if err != nil {
		return nil, err
	}
	if b.All {
		for _, module := range codebases[0].App.Modules {
			targets = append(targets, skillTarget{codebases[0], path.Clean(module.Dir)})
		}
		if len(targets) == 0 {
			return nil, diag.Inputf("%s has no Gradle or hvigor modules; name a folder", b.w.Root)
		}
		return targets, nil
	}

	typed := strings.ReplaceAll(b.Module, `\`, "/")
	folders := []string{b.env.path(typed), b.w.Path(typed)}
	if entry := b.lib.Named(typed); entry != nil && entry.Type == skill.ModuleSkill {
		if entry.Module == "" {
			return nil, diag.Inputf(`%s needs "module: FOLDER" in its front matter`, entry.Path)
		}
		folders = []string{b.w.Path(entry.Module)}
	}
	for _, folder := range folders {
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			continue
		}
		for _, code := range slices.Backward(codebases) { // the Android app may lie inside the repository
			if module := b.w.Rel(folder); skill.Within(module, code.Prefix) && module != ".." {
				return []skillTarget{{code, path.Clean("./" + strings.TrimPrefix(module+"/", code.Prefix+"/"))}}, nil
			}
		}
		return nil, diag.Inputf("%s is outside the project in %s", b.Module, b.w.Root)
	}
	var known, meant []string
	for _, code := range codebases {
		for _, module := range code.App.Modules {
			target := skillTarget{code, path.Clean(module.Dir)}
			known = append(known, target.module())
			if strings.Trim(module.Name, ":") == strings.Trim(typed, ":") || strings.HasSuffix("/"+target.dir, "/"+typed) {
				targets, meant = append(targets, target), append(meant, target.module())
			}
		}
		if len(targets) == 1 {
			return targets, nil
		} else if len(targets) > 1 {
			return nil, diag.Inputf("%q may be %s; name one", b.Module, strings.Join(meant, " or "))
		}
	}
	return nil, diag.Inputf("%q is no module, folder or skill%s", b.Module, diag.Suggest(typed, known))
}

func (b *skillBuilder) build(ctx context.Context, target skillTarget) (err error) {
	var (
		existing *skill.Skill
		built    BuiltSkill
	)
	if owner := b.lib.Owner(target.module()); owner != nil && owner.Module == target.module() {
		if existing, err = b.lib.Open(owner); err != nil {
			return err
		}
		changed, known := b.changedKeyFiles(ctx, existing)
		built = BuiltSkill{Name: owner.Name, Path: owner.Path, Outcome: "refreshed", Changed: changed}
		if known && len(changed) == 0 && !b.Force {
			built.Outcome = "current"
			b.result.Skills = append(b.result.Skills, built)
			return nil
		}
	}
	survey, err := target.code.Survey(ctx, target.dir)
	switch {
	case err != nil || survey.Files == 0 && b.All:
		return err
	case survey.Files == 0:
		return diag.Inputf("%s has no Kotlin, Java or ArkTS code", target.module())
	}
	h := history{b.env.Runner, b.w.Path(target.module())}
	survey.Fixes = h.fixes(ctx)

	var (
		edits []files.Edit
		notes []diag.Finding
	)
	if commit := h.commit(ctx, "HEAD"); existing != nil {
		edits, notes, err = b.lib.Refresh(existing, survey, commit)
	} else {
		name := b.lib.NameFor(target.code, target.dir)
		built, b.neighbours[name] = BuiltSkill{Name: name, Path: skill.PathOf(name), Outcome: "created"}, survey.Neighbours
		edits, notes, err = b.lib.Draft(name, survey, string(b.Lang), commit)
	}
	if err != nil {
		return err
	}
	changes, err := files.Apply(b.w.Root, edits, false)
	b.result.Changes, b.findings = append(b.result.Changes, changes...), append(b.findings, notes...)
	if err == nil {
		built.Brief, err = b.lib.Brief(built.Path, built.Changed)
	}
	b.result.Skills = append(b.result.Skills, built)
	return err
}

// link relates each new skill to those that it deals with most. Later links are people's to choose.
func (b *skillBuilder) link(ctx context.Context) error {
	const closest = 3
	lib, err := loadSkills(ctx, b.w)
	if err != nil {
		return err
	}
	links := map[string][]string{}
	for name, neighbours := range b.neighbours {
		owners := slices.DeleteFunc(lib.Owners(neighbours), func(owner *skill.Entry) bool { return owner.Name == name })
		for _, owner := range owners[:min(closest, len(owners))] {
			links[name] = append(links[name], owner.Name)
		}
	}
	changes, findings, err := indexSkills(lib, links, false)
	for _, change := range changes {
		if !slices.ContainsFunc(b.result.Changes, func(earlier files.Change) bool { return earlier.Path == change.Path }) {
			b.result.Changes = append(b.result.Changes, change)
		}
	}
	b.findings = append(b.findings, findings...)
	return err
}
