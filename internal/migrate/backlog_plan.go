package migrate

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/ledger"
	"mig/internal/markdown"
	"mig/internal/plan"
	"mig/internal/workspace"
)

// A planBacklog is a plan file. A task is done when the plan says so and the loop's
// own verdict on that same task agrees.
type planBacklog struct {
	config workspace.Config
	format taskFormat
	file   string
}

// taskRecordFormat is the version of the verdict files that this release writes.
const taskRecordFormat = 1

// A taskRecord is the verdict file of a task.
type taskRecord struct {
	Format  int          `json:"format"`
	Task    plan.TaskID  `json:"task"`
	Digest  string       `json:"digest"`
	Outcome RoundOutcome `json:"outcome"`
	Base    string       `json:"base"`
	// Verdicts are the evaluator's, one for each attempt that got so far.
	Verdicts []ExamVerdict `json:"verdicts"`
}

func openPlanBacklog(w *workspace.Workspace, file string) (Backlog, error) {
	i := slices.IndexFunc(taskFormats, func(f taskFormat) bool { return strings.EqualFold(f.extension, path.Ext(file)) })
	switch {
	case i < 0:
		return nil, diag.Inputf("%s is no plan: a task list ends in .json, and a phased plan in .md", file)
	case !filepath.IsLocal(file):
		return nil, diag.Inputf("%s is outside the project; the loop commits a plan's progress with the work", file)
	case strings.TrimSpace(w.Config.VerifyCmd) == "":
		return nil, diag.Inputf(`nothing could prove a task: set "verify_cmd" in %s, or pass --verify-cmd`, workspace.ConfigFile)
	}
	return planBacklog{w.Config, taskFormats[i], file}, nil
}

func (b planBacklog) verdictsDir() string {
	return strings.TrimSuffix(b.file, path.Ext(b.file)) + ".verdicts"
}

func (b planBacklog) Custody() Custody {
	return custodyOf(b.config, append(b.format.beside(b.file), b.file, b.verdictsDir())...)
}

func (b planBacklog) VerifyCmd() string { return b.config.VerifyCmd }

func (planBacklog) Conclude(context.Context, Env) ([]diag.Finding, error) { return nil, nil }

// A standingPlan is a plan with its verdicts, as one working tree has them.
type standingPlan struct {
	planBacklog
	*plan.TaskList
	w       *workspace.Workspace
	records map[plan.TaskID]taskRecord
	done    map[plan.TaskID]bool
}

func (b planBacklog) read(env Env) (*standingPlan, error) {
	s := &standingPlan{planBacklog: b, w: &workspace.Workspace{Root: env.Dir, Config: b.config}, records: map[plan.TaskID]taskRecord{}, done: map[plan.TaskID]bool{}}
	var err error
	if s.TaskList, err = b.format.load(s.w, b.file); err != nil {
		return nil, err
	}
	for _, task := range s.TaskList.Tasks {
		var record taskRecord
		text, _ := files.ReadText(s.recordPath(task)) // a verdict that cannot be read proves nothing
		if json.Unmarshal(text, &record) == nil && record.Format <= taskRecordFormat && record.Task == task.ID && record.Digest == task.Digest() {
			s.records[task.ID], s.done[task.ID] = record, record.Outcome == RoundPassed && task.Status == plan.TaskComplete
		}
	}
	return s, nil
}

func (s *standingPlan) recordPath(task plan.Task) string {
	return s.w.Path(s.verdictsDir() + "/" + string(task.ID) + ".json")
}

func (s *standingPlan) taskOf(task plan.Task) BacklogTask {
	entry := BacklogTask{ID: string(task.ID), Name: s.Slug + "/" + string(task.ID), Title: task.Title, Status: string(task.Status), Step: ledger.Implement}
	for _, file := range task.Files {
		entry.Files = append(entry.Files, s.w.Rel(s.w.Path(file)))
	}
	switch {
	case s.done[task.ID]:
		entry.Done, entry.Step = true, ""
		return entry
	case task.Status == plan.TaskComplete, s.records[task.ID].Outcome == RoundUnverified:
		entry.Status, entry.Step = string(RoundUnverified), ledger.Verify
	case task.Review:
		entry.Step = ledger.Review
	}
	if i := slices.IndexFunc(task.DependsOn, func(id plan.TaskID) bool { return !s.done[id] }); i >= 0 {
		entry.Blocked = "it depends on " + string(task.DependsOn[i])
	}
	return entry
}

func (b planBacklog) Tasks(_ context.Context, env Env) (tasks []BacklogTask, err error) {
	s, err := b.read(env)
	if err != nil {
		return nil, err
	}
	var unproven []BacklogTask
	for _, task := range s.TaskList.Tasks {
		// What is committed and unproven comes first, so that nothing is piled on it.
		if entry := s.taskOf(task); entry.Step == ledger.Verify {
			unproven = append(unproven, entry)
		} else {
			tasks = append(tasks, entry)
		}
	}
	return append(unproven, tasks...), nil
}

func (b planBacklog) Take(_ context.Context, env Env, id string) (Assignment, error) {
	s, err := b.read(env)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(s.TaskList.Tasks, func(task plan.Task) bool { return string(task.ID) == id })
	if i < 0 {
		return nil, diag.Inputf("%s has no task %q", b.file, id)
	}
	return &planAssignment{standingPlan: s, env: env, task: s.TaskList.Tasks[i], verdicts: []ExamVerdict{}}, nil
}

// A planAssignment is one round of one task. Its only proof is the verify command.
type planAssignment struct {
	*standingPlan
	env      Env
	task     plan.Task
	verdicts []ExamVerdict
}

func (a *planAssignment) Task() BacklogTask { return a.taskOf(a.task) }

// Weakened has nothing to add: the plan's whole file is in custody.
func (*planAssignment) Weakened(context.Context) ([]string, error) { return nil, nil }

func (*planAssignment) Prove(context.Context, []string) (Proof, error) { return Proof{}, nil }

func (a *planAssignment) subject() string {
	var out strings.Builder
	fmt.Fprintf(&out, "## The task\n\nTask %s, %s, of the %s %s.\n", a.task.ID, markdown.Code(a.task.Title), markdown.Escape(cmp.Or(a.Type, "plan")), markdown.Code(a.Title))
	for _, part := range [][2]string{{"Context", a.Context}, {"What to do", a.task.Description}, {"Files", strings.Join(a.task.Files, "\n")}} {
		if part[1] != "" {
			fmt.Fprintf(&out, "\n%s:\n\n%s", part[0], markdown.Fenced("text", part[1]))
		}
	}
	return out.String()
}

func (a *planAssignment) Brief() string {
	out := a.subject() + "\nAcceptance criteria:\n\n" + numberedCriteria(a.task.Criteria)
	if a.task.TestsFirst {
		out += "\nWrite the tests first, see them fail, and only then write the code.\n"
	}
	return out + "\nTest each new piece of logic. This must exit 0:\n\n" + markdown.Fenced("sh", a.VerifyCmd()) +
		Knowledge(a.w, a.task.Title+"\n"+a.task.Description, a.Task().Files)
}

func (a *planAssignment) Exam(_ context.Context, proof Proof, generated bool) (*Exam, error) {
	if proof.Outage != "" && !generated {
		return nil, nil // it is asked when the work can be verified
	}
	exam := &Exam{Subject: a.subject(), Criteria: a.task.Criteria, TestsFirst: a.task.TestsFirst}
	if a.task.Review {
		exam.Since = a.records[a.TaskList.Tasks[0].ID].Base
	} else if earlier := a.records[a.task.ID]; earlier.Outcome == RoundUnverified {
		exam.Since = earlier.Base
	}
	return exam, nil
}

func (a *planAssignment) Grade(_ context.Context, verdict ExamVerdict, _ bool) ([]string, error) {
	a.verdicts = append(a.verdicts, verdict)
	return nil, nil
}

func (a *planAssignment) Record(ctx context.Context, entry RoundEntry) error {
	if entry.Outcome == RoundParked && len(a.verdicts) == 0 {
		return nil
	}
	record := taskRecord{taskRecordFormat, a.task.ID, a.task.Digest(), entry.Outcome, entry.Base, a.verdicts}
	if earlier := a.records[a.task.ID]; earlier.Outcome == RoundUnverified {
		record.Base = earlier.Base
	}
	if entry.Outcome == RoundPassed {
		var answers []string
		for _, criterion := range a.verdicts[len(a.verdicts)-1].Criteria {
			answers = append(answers, criterion.Evidence)
		}
		if err := a.format.complete(ctx, a.env, a.w, a.file, a.task, answers); err != nil {
			return err
		}
	}
	return cmp.Or(files.Write(a.recordPath(a.task), files.EncodeJSON(record)), appendProgress(a.w.Path(a.verdictsDir()+"/progress.md"), a.Task(), entry), proposeRepair(a.w, a.Task(), entry))
}
