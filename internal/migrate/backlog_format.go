package migrate

import (
	"context"
	"io/fs"
	"os"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/plan"
	"mig/internal/workspace"
)

// A taskFormat lets the loop run one kind of plan file. Files are relative to the
// workspace, which is a job's own worktree when several run.
type taskFormat struct {
	extension string
	load      func(w *workspace.Workspace, file string) (*plan.TaskList, error)
	// complete notes that a task passed. evidence holds the evaluator's answer to each
	// of its criteria, and the task's changes are not committed yet.
	complete func(ctx context.Context, env Env, w *workspace.Workspace, file string, task plan.Task, evidence []string) error
	// beside lists further files or folders that hold the plan's progress, and that no generator may write.
	beside func(file string) []string
}

// taskFormats holds JSON, and what another format's own file adds.
var taskFormats = []taskFormat{{".json", loadTaskList, completeInTaskList, func(string) []string { return nil }}}

func init() {
	checkers = append(checkers, checker{"task lists", []string{workspace.PlansDir}, checkTaskLists})
}

func checkTaskLists(_ context.Context, _ Env, w *workspace.Workspace, _ checkScope) (findings []diag.Finding, err error) {
	lists, err := fs.Glob(os.DirFS(w.Root), workspace.PlansDir+"/*.json")
	for _, file := range lists {
		if _, err := loadTaskList(w, file); err != nil {
			findings = append(findings, diag.Finding{Rule: "task-list", Severity: diag.Error, File: file, Message: strings.TrimPrefix(err.Error(), file+": ")})
		}
	}
	return findings, err
}

func loadTaskList(w *workspace.Workspace, file string) (*plan.TaskList, error) {
	content, err := files.Read(w.Path(file), files.MaxText)
	if err != nil {
		return nil, err
	}
	return plan.ParseTasks(file, content)
}

func completeInTaskList(_ context.Context, _ Env, w *workspace.Workspace, file string, task plan.Task, _ []string) error {
	content, err := files.Read(w.Path(file), files.MaxText)
	if err != nil {
		return err
	}
	list, err := plan.ParseTasks(file, content)
	if err != nil {
		return err
	}
	if content, err = plan.MarkTaskComplete(content, slices.IndexFunc(list.Tasks, func(t plan.Task) bool { return t.ID == task.ID })); err != nil {
		return err
	}
	return files.Write(w.Path(file), content)
}
