package migrate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/plan"
	"mig/internal/skill"
	"mig/internal/workspace"
)

// planInHand holds the file of the phased plan that was last worked on.
const planInHand workspace.Note = "plan"

// planProgressDir is among the evidence, which agents may not edit.
const planProgressDir = workspace.EvidenceDir + "/_plans"

// A phasedPlan is a plan with its progress.
type phasedPlan struct {
	*plan.Phased
	w        *workspace.Workspace
	progress *plan.Progress
	// started is false for a plan that mig has stored nothing about.
	started bool
}

func planProgressFile(file string) string {
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	if path.Dir(file) != workspace.PlansDir {
		name += "-" + files.Digest([]byte(file))[:8]
	}
	return planProgressDir + "/" + name + ".json"
}

func loadPhasedPlan(w *workspace.Workspace, file string) (*phasedPlan, error) {
	content, err := files.Read(w.Path(file), files.MaxText)
	if err != nil {
		return nil, err
	}
	p := &phasedPlan{w: w, progress: &plan.Progress{Format: plan.PhasedFormat}}
	if p.Phased, err = plan.ParsePhased(file, content); err != nil {
		return nil, err
	}
	if content, err = files.Read(w.Path(planProgressFile(file)), files.MaxText); errors.Is(err, fs.ErrNotExist) {
		return p, nil
	} else if p.started = true; err == nil {
		p.progress, err = plan.ParseProgress(planProgressFile(file), content)
	}
	return p, err
}

func phasedPlanFiles(w *workspace.Workspace) ([]string, error) {
	return readMarkdown(w, workspace.PlansDir, func(file string, _ []byte) string { return file })
}

// choosePhasedPlan takes the plan that is named, else the one in hand, else the only unfinished one.
func choosePhasedPlan(env Env, w *workspace.Workspace, name string) (*phasedPlan, error) {
	all, err := phasedPlanFiles(w)
	if err != nil {
		return nil, err
	}
	var slugs, unfinished []string
	for _, file := range all {
		slugs = append(slugs, strings.TrimSuffix(path.Base(file), path.Ext(file)))
	}
	if i := slices.Index(slugs, name); i >= 0 {
		return loadPhasedPlan(w, all[i])
	}
	if name != "" {
		if _, err := os.Stat(env.path(name)); err != nil {
			return nil, diag.Inputf("%q is no file, and no plan in %s%s", name, workspace.PlansDir, diag.Suggest(name, slugs))
		}
		return loadPhasedPlan(w, w.Rel(env.path(name)))
	}
	if inHand := w.Note(planInHand); inHand != "" {
		if p, err := loadPhasedPlan(w, inHand); !errors.Is(err, fs.ErrNotExist) && (err != nil || p.Stage(p.progress) != plan.Finished || len(all) == 1) {
			return p, err
		}
	}
	var (
		chosen     *phasedPlan
		unreadable error
	)
	for i, file := range all {
		if p, err := loadPhasedPlan(w, file); err != nil {
			unreadable = err
		} else if p.Stage(p.progress) != plan.Finished {
			chosen, unfinished = p, append(unfinished, slugs[i])
		}
	}
	switch len(unfinished) {
	case 0:
		return nil, cmp.Or(unreadable, diag.Inputf(`%s has no unfinished plan; run mig plan new "request"`, workspace.PlansDir))
	case 1:
		return chosen, nil
	}
	return nil, diag.Inputf("several plans are unfinished; name one of %s", strings.Join(unfinished, ", "))
}

func openPhasedPlan(ctx context.Context, env Env, name string) (*phasedPlan, error) {
	w, err := knowledgeWorkspace(env)
	if err != nil {
		return nil, err
	}
	p, err := choosePhasedPlan(env, w, name)
	if err == nil {
		p.start(ctx, env)
		err = w.SetNote(planInHand, p.Path)
	}
	return p, err
}

// start counts the changes of a plan that someone wrote by hand from the last commit.
func (p *phasedPlan) start(ctx context.Context, env Env) {
	if !p.started {
		p.progress.Start.Commit = p.history(env).commit(ctx, "HEAD")
	}
}

func (p *phasedPlan) history(env Env) history { return history{env.Runner, p.w.Root} }

// isBookkeeping is true for what mig writes while a plan is worked on.
func (p *phasedPlan) isBookkeeping(file string) bool {
	places := []string{p.Path, workspace.PlansDir, workspace.EvidenceDir, workspace.ScratchDir, workspace.ProgressFile, workspace.StatusView, workspace.DifferenceView, workspace.ReportView}
	return slices.ContainsFunc(places, func(place string) bool { return skill.Within(file, place) })
}

func (p *phasedPlan) changedSince(ctx context.Context, env Env, then plan.Snapshot) ([]string, error) {
	changed, err := p.history(env).since(ctx, then)
	if err != nil {
		return nil, fmt.Errorf("a plan's work is checked against git: %w", err)
	}
	return slices.DeleteFunc(changed, p.isBookkeeping), nil
}

func (p *phasedPlan) save() error {
	_, err := files.Apply(p.w.Root, []files.Edit{{Path: planProgressFile(p.Path), Content: files.EncodeJSON(p.progress)}}, false)
	return err
}

// A PlanStanding says how far a phased plan is.
type PlanStanding struct {
	Plan   string     `json:"plan"`
	Title  string     `json:"title"`
	Stage  plan.Stage `json:"stage"`
	Passed int        `json:"passed"`
	Phases int        `json:"phases"`
}

func (p *phasedPlan) standing() PlanStanding {
	return PlanStanding{p.Path, p.Title, p.Stage(p.progress), p.Passed(p.progress), len(p.Phases)}
}

// ShowPlanRequest names a phased plan.
type ShowPlanRequest struct {
	Plan string `json:"plan,omitempty" jsonschema:"its name or file; the plan in hand by default"`
}

// ShowPlanResult holds the open phase, and nothing of the later ones.
type ShowPlanResult struct {
	PlanStanding
	plan.PhasedHeader
	Context string      `json:"context"`
	Open    *plan.Phase `json:"open,omitempty"`
}

// ShowPlan reveals the open phase. From then on PromptGate holds that phase's checkpoint.
func ShowPlan(ctx context.Context, env Env, req ShowPlanRequest) (none Answer[ShowPlanResult], err error) {
	p, err := openPhasedPlan(ctx, env, req.Plan)
	if err != nil {
		return none, err
	}
	result := ShowPlanResult{PlanStanding: p.standing(), PhasedHeader: p.PhasedHeader, Context: p.Context}
	if result.Stage == plan.InPhase && !diag.HasError(p.Problems) {
		result.Open, p.progress.Shown = &p.Phases[result.Passed], result.Passed+1
		// Outside git there is nothing to count changes from.
		if _, outside := p.changedSince(ctx, env, p.progress.Start); outside == nil {
			err = p.save()
		}
	}
	return answer(result, p.findings()), err
}

// findings are the plan's problems, its review's, and phases that were dropped on the way.
func (p *phasedPlan) findings() []diag.Finding {
	findings := slices.Clone(p.Problems)
	if i := slices.IndexFunc(p.progress.Checkpoints, func(c plan.Checkpoint) bool { return c.Phases > len(p.Phases) }); i >= 0 {
		findings = append(findings, diag.Finding{Rule: "dropped-phase", Severity: diag.Warning, File: p.Path,
			Message: fmt.Sprintf("the plan had %d phases at checkpoint %d, and has %d now", p.progress.Checkpoints[i].Phases, i+1, len(p.Phases))})
	}
	if passed := p.Passed(p.progress); passed < min(len(p.progress.Checkpoints), len(p.Phases)) {
		findings = append(findings, diag.Finding{Rule: "reopened-phase", Severity: diag.Warning, File: p.Path,
			Message: fmt.Sprintf("phase %d or its answers changed after its checkpoint, so it is open again", passed+1)})
	}
	if p.progress.Review != nil {
		findings = append(findings, p.progress.Review.Recorded()...)
	}
	return findings
}
