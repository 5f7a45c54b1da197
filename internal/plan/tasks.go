// Package plan owns the two kinds of plan that people and agents write: task lists
// in JSON, and phased plans in Markdown.
package plan

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"mig/internal/diag"
	"mig/internal/files"
)

// TaskListVersion is the format of task lists that this release writes.
const TaskListVersion = 1

// A TaskList is what mig loop --plan runs.
type TaskList struct {
	Version int    `json:"version" jsonschema:"1"`
	Slug    string `json:"slug" jsonschema:"a short name of letters, digits and hyphens"`
	Title   string `json:"title"`
	Type    string `json:"type" jsonschema:"bug, feature, improvement or chore"`
	Context string `json:"context" jsonschema:"what someone who starts on any one task must know"`
	Tasks   []Task `json:"tasks"`
}

// A Task is the work of one round.
type Task struct {
	ID          TaskID     `json:"id" jsonschema:"letters, digits and hyphens"`
	Title       string     `json:"title"`
	Description string     `json:"description"`
	Status      TaskStatus `json:"status" jsonschema:"pending"`
	Criteria    []string   `json:"acceptance_criteria" jsonschema:"statements that a reader of the code can confirm or refute"`
	Files       []string   `json:"files" jsonschema:"the files that it is expected to change"`
	DependsOn   []TaskID   `json:"depends_on"`
	TestsFirst  bool       `json:"tests_first" jsonschema:"whether a failing test must come before the code"`
	// Review marks a task that judges the whole plan's work, and needs a generator only if it fails.
	Review bool `json:"-"`
}

// A TaskID names a task's verdict file and branch too.
type TaskID string

// UnmarshalJSON takes a number too, since people count their tasks.
func (id *TaskID) UnmarshalJSON(data []byte) error {
	if unicode.IsDigit(rune(data[0])) {
		*id = TaskID(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(id))
}

// A TaskStatus is a claim. The loop believes Complete only beside its own verdict.
type TaskStatus string

// The statuses.
const (
	TaskPending  TaskStatus = "pending"
	TaskComplete TaskStatus = "complete"
)

// Digest covers what the task asks for, and not how far it is.
func (t Task) Digest() string {
	return files.Digest(fmt.Appendf(nil, "%q %q %q %t", t.Title, t.Description, t.Criteria, t.TestsFirst))
}

// ParseTasks reads a task list as a person or an agent saved it.
func ParseTasks(name string, content []byte) (*TaskList, error) {
	list := &TaskList{}
	err := files.DecodeJSON(name, files.Text(content), list)
	if list.Version > TaskListVersion {
		return nil, diag.Inputf("%s has version %d, and this mig reads up to %d; upgrade mig", name, list.Version, TaskListVersion)
	}
	if err != nil {
		return nil, err
	}
	for i, task := range list.Tasks {
		switch strings.ToLower(string(task.Status)) {
		case "", "pending", "todo", "in_progress", "in-progress":
			list.Tasks[i].Status = TaskPending
		case "complete", "completed", "done":
			list.Tasks[i].Status = TaskComplete
		default:
			return nil, diag.Inputf(`%s: task %s has the status %q; use "pending" or "complete"`, name, task.ID, task.Status)
		}
	}
	if err := list.validate(); err != nil {
		return nil, diag.Inputf("%s: %w", name, err)
	}
	return list, nil
}

func (l *TaskList) validate() error {
	const nameRule = "must be up to 64 letters and digits, with single hyphens, underscores or dots between them"
	switch {
	case !isTaskName(l.Slug):
		return fmt.Errorf(`"slug" is %q, and %s`, l.Slug, nameRule)
	case !slices.Contains([]string{"bug", "feature", "improvement", "chore"}, strings.ToLower(l.Type)):
		return fmt.Errorf(`"type" is %q; use bug, feature, improvement or chore`, l.Type)
	case len(l.Tasks) == 0:
		return fmt.Errorf(`it has no "tasks"`)
	}
	taken := map[string]bool{}
	for _, task := range l.Tasks {
		folded := strings.ToLower(string(task.ID)) // as Windows and macOS compare file names
		switch {
		case !isTaskName(string(task.ID)):
			return fmt.Errorf("the task id %q %s", task.ID, nameRule)
		case taken[folded]:
			return fmt.Errorf("two tasks have the id %s", task.ID)
		case isBlankText(task.Title):
			return fmt.Errorf(`task %s has no "title"`, task.ID)
		case len(task.Criteria) == 0 || slices.ContainsFunc(task.Criteria, isBlankText):
			return fmt.Errorf(`task %s needs "acceptance_criteria", none of them empty`, task.ID)
		}
		taken[folded] = true
	}
	return l.checkDependencies()
}

func (l *TaskList) checkDependencies() error {
	needs, sound := map[TaskID][]TaskID{}, map[TaskID]bool{}
	for _, task := range l.Tasks {
		needs[task.ID] = task.DependsOn
	}
	var visit func(path []TaskID, id TaskID) error
	visit = func(path []TaskID, id TaskID) error {
		switch _, exists := needs[id]; {
		case sound[id]:
			return nil
		case !exists:
			return fmt.Errorf("task %s depends on %q, which is no task", path[len(path)-1], id)
		case slices.Contains(path, id):
			return fmt.Errorf("these tasks depend on each other: %v", path[slices.Index(path, id):])
		}
		for _, next := range needs[id] {
			if err := visit(append(path, id), next); err != nil {
				return err
			}
		}
		sound[id] = true
		return nil
	}
	for _, task := range l.Tasks {
		if err := visit(nil, task.ID); err != nil {
			return err
		}
	}
	return nil
}

func isBlankText(text string) bool { return strings.TrimSpace(text) == "" }

// isTaskName admits what is safe both as a file name and in the name of a git branch.
func isTaskName(name string) bool {
	afterWord := false
	for _, r := range name {
		inWord := unicode.IsLetter(r) || unicode.IsDigit(r)
		if !inWord && (!afterWord || !strings.ContainsRune("-_.", r)) {
			return false
		}
		afterWord = inWord
	}
	return afterWord && len([]rune(name)) <= 64 && !strings.HasSuffix(name, ".lock")
}

// MarkTaskComplete sets the status of the task at an index, and leaves the layout
// and the line ends of the file as their author had them.
func MarkTaskComplete(content []byte, index int) ([]byte, error) {
	text := files.Text(content)
	decoder := jsontext.NewDecoder(bytes.NewReader(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	var start, end, opening int
	task := fmt.Sprint("/tasks/", index)
	for {
		token, err := decoder.ReadToken()
		if err != nil {
			return nil, fmt.Errorf("the plan has no task %d: %w", index+1, err)
		}
		at, offset := strings.ToLower(string(decoder.StackPointer())), int(decoder.InputOffset())
		if at == task && token.Kind() == '}' {
			break
		}
		switch at {
		case task:
			opening = offset
		case task + "/status": // the key, and then its value
			value, err := decoder.ReadValue()
			if err != nil {
				return nil, err
			}
			end = int(decoder.InputOffset())
			start = end - len(value)
		}
	}
	mark := `"` + string(TaskComplete) + `"`
	if end == 0 {
		indent := text[opening : len(text)-len(bytes.TrimLeft(text[opening:], " \t\n"))]
		mark = string(indent) + `"status": ` + mark + ","
	}
	text = slices.Concat(text[:cmp.Or(start, opening)], []byte(mark), text[cmp.Or(end, opening):])
	if bytes.Contains(content, []byte("\r\n")) {
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	return text, nil
}
