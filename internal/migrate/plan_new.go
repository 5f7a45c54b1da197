package migrate

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/plan"
	"mig/internal/skill"
	"mig/internal/workspace"
	"mig/inventory"
)

// NewPlanRequest asks for a draft of a phased plan.
type NewPlanRequest struct {
	Request string `json:"request" jsonschema:"what is wanted, in English or Chinese"`
	Name    string `json:"name,omitempty" jsonschema:"the plan's name; the request's first words by default"`
}

// NewPlanResult names the draft, and what it was made from.
type NewPlanResult struct {
	PlanStanding
	plan.PhasedHeader
}

// NewPlan drafts a plan in the language of the request, from whatever is known.
func NewPlan(ctx context.Context, env Env, req NewPlanRequest) (none Answer[NewPlanResult], err error) {
	request := strings.TrimSpace(string(files.Text([]byte(strings.ToValidUTF8(req.Request, "\uFFFD")))))
	if request == "" || len(request) > maxTask {
		return none, diag.Inputf("describe the request, in at most %d KiB", maxTask>>10)
	}
	w, lib, err := openSkills(ctx, env)
	if err != nil {
		return none, err
	}
	file := workspace.PlansDir + "/" + plan.PhasedSlug(cmp.Or(req.Name, request)) + ".md"
	if _, err := os.Lstat(w.Path(file)); err == nil {
		return none, diag.Inputf("%s exists; go on with mig plan show, or give another --name", file)
	}
	sketch := plan.Sketch{Request: request, Lang: skill.LanguageOf(request)}
	findings := skillsLeftOut(lib)
	codebases, err := scanCodebases(ctx, w)
	if err != nil {
		findings = append(findings, diag.Finding{Rule: "no-inventory", Severity: diag.Warning, Message: "the draft is made without the inventory: " + err.Error()})
		codebases = []*skill.Codebase{skill.NewCodebase(w.Root, ".", &inventory.App{})}
	}
	if err := fillSketch(ctx, &sketch, lib, codebases); err != nil {
		return none, err
	}

	// The progress of an earlier plan of this name is not this one's.
	edits := []files.Edit{{Path: planProgressFile(file), Remove: true}, {Path: file, Content: []byte(sketch.Markdown())}}
	if _, err := files.Apply(w.Root, edits, false); err != nil {
		return none, err
	}
	p, err := loadPhasedPlan(w, file)
	if err != nil {
		return none, err
	}
	for _, problem := range p.Problems {
		problem.Severity = diag.Warning
		findings = append(findings, problem)
	}
	if p.progress.Start, err = p.history(env).snapshot(ctx, p.isBookkeeping); err != nil {
		findings = append(findings, diag.Finding{Rule: "no-git", Severity: diag.Warning, Message: "checkpoints are checked against git: " + err.Error(), Fix: "run git init, and commit"})
	} else if err := p.save(); err != nil {
		return none, err
	}
	return answer(NewPlanResult{p.standing(), p.PhasedHeader}, findings), w.SetNote(planInHand, file)
}

// fillSketch looks for each wish in the modules of the skills that are about it, and
// for one that has none in all the code. Only the repository's own code is to change.
func fillSketch(ctx context.Context, s *plan.Sketch, lib *skill.Library, codebases []*skill.Codebase) error {
	own := codebases[0]
	everything, err := own.AllSources(ctx)
	if err != nil {
		return err
	}
	if len(codebases) > 1 {
		everything = slices.DeleteFunc(everything, func(file string) bool { return skill.Within(file, codebases[1].Prefix) })
	}
	wishes, _ := plan.Clauses(s.Request)
	s.Skills = lib.Find(strings.Join(wishes, "\n"), nil)
	var spots []skill.Spot
	for _, wish := range wishes {
		central := slices.DeleteFunc(lib.Find(wish, nil), func(m skill.Match) bool {
			return !m.Central || !slices.ContainsFunc(s.Skills, func(kept skill.Match) bool { return kept.Name == m.Name })
		})
		within := slices.DeleteFunc(slices.Clone(everything), func(file string) bool {
			return !slices.ContainsFunc(central, func(m skill.Match) bool { return skill.Within(file, m.Module) })
		})
		if len(within) == 0 {
			s.Uncovered, within = append(s.Uncovered, wish), everything
		}
		found, err := own.Search(ctx, wish, within)
		if err != nil {
			return err
		}
		spots = append(spots, found[:min(len(found), max(2, 5/len(wishes)))]...)
	}
	for _, spot := range spots {
		if len(s.Spots) < 12 && !slices.ContainsFunc(s.Spots, func(known skill.Spot) bool { return known.File == spot.File && known.Method == spot.Method }) {
			s.Spots = append(s.Spots, spot)
		}
	}
	switch {
	case !slices.ContainsFunc(s.Skills, func(m skill.Match) bool { return m.Central }):
		s.Basis, s.Skills, s.Structure = plan.FromStructure, nil, structureOf(own.App)
	case len(s.Uncovered) > 0:
		s.Basis = plan.FromScan
	default:
		s.Basis = plan.FromSkills
	}
	return nil
}

func structureOf(app *inventory.App) (lines []string) {
	for _, module := range app.Modules {
		var pages []string
		for _, page := range app.Pages {
			if page.Module == module.Name {
				pages = append(pages, page.Symbol)
			}
		}
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s (%s) %s", module.Dir, module.Kind, contracts.Abridge(pages, 8))))
	}
	return lines
}
