package migrate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/plan"
	"mig/internal/workspace"
)

// CheckpointPlanRequest answers the checkpoint of the open phase.
type CheckpointPlanRequest struct {
	Plan string `json:"plan,omitempty" jsonschema:"its name or file; the plan in hand by default"`
	plan.CheckpointAnswer
}

// CheckpointPlan passes the open phase if its answers are real and its files are those that changed.
func CheckpointPlan(ctx context.Context, env Env, req CheckpointPlanRequest) (none Answer[PlanStanding], err error) {
	p, err := openPhasedPlan(ctx, env, req.Plan)
	if err != nil {
		return none, err
	}
	given, open := req.CheckpointAnswer, p.Passed(p.progress)+1
	switch {
	case diag.HasError(p.Problems):
		return answer(p.standing(), p.Problems), nil
	case open > len(p.Phases):
		return none, diag.Inputf("every checkpoint of %s is passed; what is left is mig plan review", p.Path)
	case given.Phase != 0 && given.Phase != open:
		return none, diag.Inputf("the answer is for phase %d, and the open phase of %s is %d", given.Phase, p.Path, open)
	}
	given.Phase, given.Files, given.Unchanged = open, slices.Clone(given.Files), slices.Clone(given.Unchanged)
	for i, file := range given.Files {
		given.Files[i] = p.w.Rel(p.w.Path(plan.CleanPath(file)))
	}
	for i, unchanged := range given.Unchanged {
		given.Unchanged[i].File = plan.CleanPath(unchanged.File)
	}
	given.Files = slices.DeleteFunc(given.Files, p.isBookkeeping)
	changed, err := p.changedSince(ctx, env, p.progress.Since(open))
	if err != nil {
		return none, err
	}
	findings := p.Judge(given, changed)
	if !diag.HasError(findings) {
		err = p.pass(ctx, env, given)
	}
	return answer(p.standing(), findings), err
}

func (p *phasedPlan) pass(ctx context.Context, env Env, given plan.CheckpointAnswer) error {
	end, err := p.history(env).snapshot(ctx, p.isBookkeeping)
	if err != nil {
		return err
	}
	p.progress.Pass(p.Phased, given, end)
	return p.save()
}

// ReviewPlanRequest asks for the brief of a plan's code review or, with an answer, files it.
type ReviewPlanRequest struct {
	Plan   string           `json:"plan,omitempty" jsonschema:"its name or file; the plan in hand by default"`
	Answer *plan.CodeReview `json:"answer,omitempty" jsonschema:"the review; leave out to get the brief"`
}

// ReviewPlanResult is the plan's standing, with the brief unless an answer was filed.
type ReviewPlanResult struct {
	PlanStanding
	Brief *PlanReviewBrief `json:"brief,omitempty"`
}

// A PlanReviewBrief is what the reviewer of a plan is to read.
type PlanReviewBrief struct {
	// Digest binds an answer to the plan and the code as they are now.
	Digest       string   `json:"digest"`
	Since        string   `json:"since,omitempty"` // the commit that the plan began at
	Files        []string `json:"files"`
	Prohibitions []string `json:"prohibitions"`
}

// ReviewPlan gives the brief of the review after the last phase, or files it. A critical finding blocks.
func ReviewPlan(ctx context.Context, env Env, req ReviewPlanRequest) (none Answer[ReviewPlanResult], err error) {
	p, err := openPhasedPlan(ctx, env, req.Plan)
	if err != nil {
		return none, err
	}
	if p.Stage(p.progress) == plan.InPhase {
		open := diag.Finding{Rule: "open-checkpoint", Severity: diag.Error, File: p.Path, Message: "the review comes after the last checkpoint", Fix: "run mig plan show"}
		return answer(ReviewPlanResult{PlanStanding: p.standing()}, append(p.findings(), open)), nil
	}
	brief, err := p.reviewBrief(ctx, env)
	if err != nil {
		return none, err
	}
	given, earlier := req.Answer, p.progress.Review
	switch {
	case given == nil:
		return answer(ReviewPlanResult{p.standing(), brief}, nil), nil
	case given.Digest != brief.Digest:
		return none, diag.Inputf("the answer is to another brief, or a file changed since; run mig plan review again, and keep the answer in %s", workspace.ScratchDir)
	case len(given.Faults()) > 0:
		return none, diag.Inputf("the answer is no review, and was not filed: %s", strings.Join(given.Faults(), "; "))
	case earlier != nil && earlier.Digest == brief.Digest && diag.HasError(earlier.Recorded()) && !diag.HasError(given.Recorded()) && insideAgent():
		return none, diag.Inputf("the last review found a critical fault in this same code; repair it, or have a person file the review")
	}
	p.progress.Review = given
	return answer(ReviewPlanResult{PlanStanding: p.standing()}, p.findings()), p.save()
}

func (p *phasedPlan) reviewBrief(ctx context.Context, env Env) (*PlanReviewBrief, error) {
	changed, err := p.changedSince(ctx, env, p.progress.Start)
	if err != nil {
		return nil, err
	}
	brief := &PlanReviewBrief{Since: p.progress.Start.Commit}
	var content []byte
	for i, phase := range p.Phases {
		content, changed = append(content, phase.Digest...), append(changed, p.progress.Checkpoints[i].Files...)
		for _, prohibition := range phase.Prohibitions {
			if !slices.Contains(brief.Prohibitions, prohibition) {
				brief.Prohibitions = append(brief.Prohibitions, prohibition)
			}
		}
	}
	slices.Sort(changed)
	brief.Files = slices.Compact(changed)
	for _, file := range brief.Files {
		content = fmt.Appendf(content, "%q %s", file, p.history(env).digest(file))
	}
	brief.Digest = files.Digest(content)
	return brief, nil
}
