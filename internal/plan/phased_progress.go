package plan

import (
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
)

// Progress is what mig observed of the work on a phased plan. How far the plan
// is follows from it and the plan's text, and is not stored.
type Progress struct {
	Format int      `json:"format"`
	Start  Snapshot `json:"start"`
	// Shown is the last phase that mig plan show revealed.
	Shown       int          `json:"shown,omitempty"`
	Checkpoints []Checkpoint `json:"checkpoints,omitempty"`
	Review      *CodeReview  `json:"review,omitempty"`
}

// A Snapshot is the working tree at one moment, whether or not it was committed.
type Snapshot struct {
	Commit string `json:"commit,omitempty"`
	// Dirty holds the digest of each file that differed from the commit; "" for a removed one.
	Dirty map[string]string `json:"dirty,omitempty"`
}

// A Checkpoint is the accepted answers for a phase.
type Checkpoint struct {
	CheckpointAnswer
	Digest string   `json:"digest"` // of the phase
	Phases int      `json:"phases"` // how many the plan had
	End    Snapshot `json:"end"`
}

// A CodeReview is the review after the last phase.
type CodeReview struct {
	// Digest names the plan and the changes that were reviewed.
	Digest   string          `json:"digest" jsonschema:"the digest of the review's brief"`
	Summary  string          `json:"summary" jsonschema:"what was read and checked, and what was concluded"`
	Findings []ReviewFinding `json:"findings" jsonschema:"each fault found"`
}

// A ReviewFinding is a fault that the reviewer found.
type ReviewFinding struct {
	Severity string `json:"severity" jsonschema:"critical, which blocks, or warning"`
	File     string `json:"file,omitempty"`
	Line     int    `json:"line,omitempty"`
	Message  string `json:"message"`
}

// ParseProgress reads stored progress.
func ParseProgress(file string, content []byte) (*Progress, error) {
	progress := &Progress{}
	err := files.DecodeJSON(file, files.Text(content), progress)
	if progress.Format > PhasedFormat {
		return nil, diag.Inputf("%s has format %d, and this mig reads up to %d; upgrade mig", file, progress.Format, PhasedFormat)
	}
	return progress, err
}

// A Stage is what a phased plan waits for.
type Stage string

// The stages.
const (
	InPhase  Stage = "phase"
	InReview Stage = "review"
	Finished Stage = "finished"
)

// Passed counts the phases, from the first, whose checkpoint is passed. Rewording a phase opens it again.
func (p *Phased) Passed(progress *Progress) (passed int) {
	for passed < min(len(p.Phases), len(progress.Checkpoints)) {
		phase, checkpoint := p.Phases[passed], progress.Checkpoints[passed]
		if checkpoint.Digest != phase.Digest || len(phase.Unanswered(checkpoint.Answers)) > 0 {
			break
		}
		passed++
	}
	return passed
}

// Stage says how far the plan is.
func (p *Phased) Stage(progress *Progress) Stage {
	switch review := progress.Review; {
	case diag.HasError(p.Problems) || p.Passed(progress) < len(p.Phases):
		return InPhase
	case review == nil || len(review.Faults()) > 0 || diag.HasError(review.Recorded()):
		return InReview
	}
	return Finished
}

// Since returns the snapshot from which the changes of a phase are counted.
func (progress *Progress) Since(phase int) Snapshot {
	if phase > 1 {
		return progress.Checkpoints[phase-2].End
	}
	return progress.Start
}

// Pass records a checkpoint. What came after an earlier one for that phase no longer counts.
func (progress *Progress) Pass(p *Phased, answer CheckpointAnswer, end Snapshot) {
	checkpoint := Checkpoint{answer, p.Phases[answer.Phase-1].Digest, len(p.Phases), end}
	if answer.Phase <= len(progress.Checkpoints) {
		// The later phases' work is in the tree by now, and must still count as theirs.
		checkpoint.End = progress.Checkpoints[answer.Phase-1].End
	}
	progress.Checkpoints, progress.Review = append(progress.Checkpoints[:answer.Phase-1], checkpoint), nil
}

// Faults lists what makes a review no review.
func (r *CodeReview) Faults() (faults []string) {
	if IsEmptyAnswer(r.Summary, "") {
		faults = append(faults, "the summary must say what was checked and concluded")
	}
	for _, finding := range r.Findings {
		if severityOf(finding) == "" {
			faults = append(faults, `the severity "`+finding.Severity+`" is neither critical nor warning`)
		}
		if IsEmptyAnswer(finding.Message, "") {
			faults = append(faults, "a finding's message must say what is wrong")
		}
	}
	return faults
}

func severityOf(finding ReviewFinding) diag.Severity {
	switch typed := strings.ToLower(strings.TrimSpace(finding.Severity)); {
	case slices.Contains([]string{"critical", "严重"}, typed):
		return diag.Error
	case slices.Contains([]string{"warning", "警告"}, typed):
		return diag.Warning
	}
	return ""
}

// Recorded gives a review's findings, of which the critical are errors.
func (r *CodeReview) Recorded() (findings []diag.Finding) {
	for _, f := range r.Findings {
		findings = append(findings, diag.Finding{Rule: "code-review", Severity: severityOf(f), File: f.File, Line: f.Line, Message: f.Message})
	}
	return findings
}
