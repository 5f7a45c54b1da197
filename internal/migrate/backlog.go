package migrate

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/ledger"
	"mig/internal/markdown"
	"mig/internal/skill"
	"mig/internal/workspace"
)

// A Backlog is what mig loop works through: a migration's units, or a plan's tasks.
// It decides what is left and what proves it; the loop supplies agents and commits.
type Backlog interface {
	// Tasks lists all of them, in the order in which to take them.
	Tasks(ctx context.Context, env Env) ([]BacklogTask, error)
	// Take notes how things stand before anyone works on a task. It writes nothing.
	Take(ctx context.Context, env Env, id string) (Assignment, error)
	// Conclude writes the final report, and lists what is left for a person.
	Conclude(ctx context.Context, env Env) ([]diag.Finding, error)
	// Custody says which files are not a generator's to write.
	Custody() Custody
	// VerifyCmd is the shell line that must hold beside Prove, or "".
	VerifyCmd() string
}

// A BacklogTask is a unit or a task as it stands.
type BacklogTask struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Status string `json:"status"`
	Done   bool   `json:"done"`
	// Step is what its next round starts with.
	Step ledger.Step `json:"step,omitempty"`
	// Blocked says why no round can start.
	Blocked string `json:"blocked,omitempty"`
	// Name is unique in the repository, and safe in the name of a branch.
	Name string `json:"-"`
	// Files keep two tasks that share one from being worked on at once.
	Files []string `json:"-"`
}

// NeedsGenerator is false for work that is there, and only has to be judged.
func (t BacklogTask) NeedsGenerator() bool {
	return t.Step == ledger.WriteContract || t.Step == ledger.Implement || t.Step == ledger.Repair
}

// An Assignment is one task during one round. Paths are relative to the workspace.
type Assignment interface {
	Task() BacklogTask
	// Brief is what the next generator is asked.
	Brief() string
	// Weakened lists what the task asked for when it was taken, and no longer does.
	Weakened(ctx context.Context) ([]string, error)
	// Prove runs mig's own checks afresh on what generators changed.
	Prove(ctx context.Context, changed []string) (Proof, error)
	// Exam is what the evaluator is asked; nil when there is nothing new to ask.
	Exam(ctx context.Context, proof Proof, generated bool) (*Exam, error)
	// Grade files a verdict, which may have failed on its points, and lists any further
	// faults. An input error means that it is no verdict.
	Grade(ctx context.Context, verdict ExamVerdict, failed bool) ([]string, error)
	// Record writes what goes into the round's commit. An input error refuses the outcome.
	Record(ctx context.Context, entry RoundEntry) error
}

// A Proof is what the loop's own run showed.
type Proof struct {
	Faults []string // of the work
	Outage string   // the fault of the environment that cut it short
	// WaitingOn lists the unported units that keep it from being proven.
	WaitingOn []string
	// Wrote lists the files and folders of records that the run may have written.
	Wrote []string
}

// A RoundOutcome says how a round ended.
type RoundOutcome string

// The outcomes. Work is committed under all but the last.
const (
	RoundPassed     RoundOutcome = "passed"
	RoundContracted RoundOutcome = "contracted"
	RoundWaiting    RoundOutcome = "waiting"
	RoundUnverified RoundOutcome = "unverified"
	RoundParked     RoundOutcome = "parked"
)

// Outcome is that of a round whose work has no fault.
func (p Proof) Outcome(task BacklogTask) RoundOutcome {
	switch {
	case task.Step == ledger.WriteContract:
		return RoundContracted
	case len(p.WaitingOn) > 0:
		return RoundWaiting
	case p.Outage != "":
		return RoundUnverified
	default:
		return RoundPassed
	}
}

// A RoundEntry is what is kept of a round.
type RoundEntry struct {
	Outcome  RoundOutcome
	Base     string // the commit that it started from
	Attempts int
	Changed  []string
	// Repaired is the first fault that a later generator mended, if there was one.
	Repaired string
}

// OpenBacklog gives the tasks of a plan file or, without one, the migration's units.
func OpenBacklog(env Env, w *workspace.Workspace, planFile string) (Backlog, error) {
	if planFile != "" {
		return openPlanBacklog(w, w.Rel(env.path(planFile)))
	}
	if w.AndroidRoot() == "" {
		return nil, diag.Inputf("this is no migration; run mig init --android DIR, or name a task list with --plan")
	}
	return unitBacklog{w.Config}, nil
}

// appendProgress adds a line to a file that people write in too.
func appendProgress(path string, task BacklogTask, entry RoundEntry) error {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		content, err = []byte("# Progress\n\n"), nil
	}
	if err != nil {
		return err
	}
	lineEnd := "\n"
	if bytes.Contains(content, []byte("\r\n")) {
		lineEnd = "\r\n"
	}
	text := string(files.Text(content))
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	text += fmt.Sprintf("- %s %s: %s, at attempt %d\n", time.Now().Format("2006-01-02 15:04"), markdown.Escape(task.Title), entry.Outcome, entry.Attempts)
	return files.Write(path, []byte(strings.ReplaceAll(text, "\n", lineEnd)))
}

// proposeRepair offers a fault that was mended as a trap of the module's skill.
func proposeRepair(w *workspace.Workspace, task BacklogTask, entry RoundEntry) error {
	if entry.Outcome != RoundPassed || entry.Repaired == "" {
		return nil
	}
	_, err := ProposeTrap(w, entry.Changed, skill.Trap{
		Mistake: "the first attempt at " + task.Title, Symptom: entry.Repaired,
		Remedy: "as in the commit with Mig-Task: " + task.Name, Source: fmt.Sprintf("mig loop, after %.10s", entry.Base),
	})
	if diag.ExitOf(err) == diag.ExitInput {
		return nil // mig check reports a skill that cannot be read, and proven work does not hang on one
	}
	return err
}

// faultsOf words the errors among findings for a generator.
func faultsOf(findings []diag.Finding) (faults []string) {
	for _, f := range findings {
		if f.Severity == diag.Error {
			faults = append(faults, strings.TrimSuffix(fmt.Sprintf("%s; fix: %s", f, f.Fix), "; fix: "))
		}
	}
	return faults
}

// asOutage takes a fault of the environment into the proof, and returns any other error.
func (p *Proof) asOutage(err error) error {
	if diag.ExitOf(err) != diag.ExitEnvironment {
		return err
	}
	p.Outage = cmp.Or(p.Outage, err.Error())
	return nil
}
