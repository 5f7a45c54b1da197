package migrate

import (
	"context"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/plan"
	"mig/internal/workspace"
)

func init() {
	taskFormats = append(taskFormats, taskFormat{".md", loadPhasedTasks, completePhasedTask, func(file string) []string { return []string{planProgressFile(file)} }})
}

func loadPhasedTasks(w *workspace.Workspace, file string) (*plan.TaskList, error) {
	p, err := loadPhasedPlan(w, file)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(p.Problems, func(f diag.Finding) bool { return f.Severity == diag.Error }); i >= 0 {
		return nil, diag.Inputf("%s", p.Problems[i])
	}
	return p.TaskList(p.progress), nil
}

// completePhasedTask takes the evaluator's evidence for the answers, and git's word for the files.
func completePhasedTask(ctx context.Context, env Env, w *workspace.Workspace, file string, task plan.Task, evidence []string) error {
	p, err := loadPhasedPlan(w, file)
	if err != nil {
		return err
	}
	p.start(ctx, env)
	tasks, passed := p.TaskList(p.progress).Tasks, p.Passed(p.progress)
	at := slices.IndexFunc(tasks, func(t plan.Task) bool { return t.ID == task.ID })
	switch {
	case at < 0 || at > passed:
		return diag.Inputf("%s: %s cannot pass while the checkpoint of phase %d is open", file, task.ID, passed+1)
	case tasks[at].Status == plan.TaskComplete:
		return nil
	case task.ID == plan.ReviewTask:
		brief, err := p.reviewBrief(ctx, env)
		if err != nil {
			return err
		}
		if p.progress.Review = (&plan.CodeReview{Digest: brief.Digest, Summary: strings.Join(evidence, "\n")}); p.Stage(p.progress) != plan.Finished {
			return diag.Inputf("%s: the evaluator's review says nothing of what it checked", file)
		}
		return p.save()
	}
	if empty := p.Phases[at].Unanswered(evidence); len(empty) > 0 {
		return diag.Inputf("%s: in the evaluator's verdict on %s, %s", file, task.ID, empty[0].Message)
	}
	changed, err := p.changedSince(ctx, env, p.progress.Since(at+1))
	if err != nil {
		return err
	}
	return p.pass(ctx, env, plan.CheckpointAnswer{Phase: at + 1, Answers: evidence, Files: changed})
}
