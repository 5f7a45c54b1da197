package plan

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/width"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/skill"
)

// A CheckpointAnswer is what someone says at the end of a phase.
type CheckpointAnswer struct {
	Phase     int             `json:"phase,omitempty" jsonschema:"the phase that this answers; the open one by default"`
	Answers   []string        `json:"answers" jsonschema:"one answer for each question, in order, saying what was done or seen"`
	Files     []string        `json:"files" jsonschema:"every file that the phase changed"`
	Unchanged []UnchangedFile `json:"unchanged,omitempty" jsonschema:"the files of tasks that needed no change"`
}

// An UnchangedFile is one that a task named and that was left as it was.
type UnchangedFile struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// emptyWords claim success and show nothing.
var emptyWords = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:ok|okay|done|yes|yep|no|none|na|sure|fine|good|great|all|every(?:thing)?|pass(?:ed|es|ing)?|complete[ds]?|finish(?:ed)?|` +
		`check(?:ed)?|verif(?:y|ied)|confirm(?:ed)?|implemented|fixed|test(?:s|ed)?|works?|working|looks?|lgtm|correct(?:ly)?|success(?:ful(?:ly)?)?|expected|` +
		`already|now|it|is|are|was|were|has|have|been|i|we|the|a|an|and|as|of|that|this|to|me|tasks?|issues?|problems?|todo|tbd|see|above|same|answer|question|[0-9]+)\b|` +
		`完成|完毕|通过|没有|问题|确认|检查|验证|测试|正常|正确|成功|实现|修复|修改|符合|预期|要求|全部|所有|一切|任务|搞定|可以|同上|[已经都均是的了好没无对过嗯]`)
})

func answerWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(width.Fold.String(text)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// IsEmptyAnswer reports whether nothing is left of an answer without its assurances and the question's own words.
func IsEmptyAnswer(answer, question string) bool {
	text, asked := strings.Join(answerWords(answer), " "), answerWords(question)
	if len(asked) > 0 {
		text = strings.ReplaceAll(text, strings.Join(asked, " "), " ")
	}
	left := strings.Fields(emptyWords().ReplaceAllString(text, " "))
	left = slices.DeleteFunc(left, func(word string) bool { return slices.Contains(asked, word) })
	slices.Sort(left)
	kept := strings.Join(slices.Compact(left), "")
	letters := []rune(kept)
	slices.Sort(letters)
	return !contracts.IsSubstantial(kept) || len(slices.Compact(letters)) < 4
}

// Unanswered gives a finding for each question that has no real answer.
func (p Phase) Unanswered(answers []string) (findings []diag.Finding) {
	for i, question := range p.Questions {
		if i >= len(answers) || IsEmptyAnswer(answers[i], question) {
			findings = append(findings, diag.Finding{Rule: "empty-answer", Severity: diag.Error, Message: fmt.Sprintf("question %d has no real answer: %s", i+1, question),
				Fix: "say what you changed, ran or saw, with names and results"})
		}
	}
	return findings
}

// Judge holds an answer against its phase and against the files that really changed in it.
func (p *Phased) Judge(answer CheckpointAnswer, changed []string) []diag.Finding {
	phase := p.Phases[answer.Phase-1]
	findings := phase.Unanswered(answer.Answers)
	report := func(rule string, severity diag.Severity, file, message, fix string) {
		findings = append(findings, diag.Finding{Rule: rule, Severity: severity, File: file, Message: message, Fix: fix})
	}
	if len(answer.Answers) > len(phase.Questions) {
		report("empty-answer", diag.Error, "", fmt.Sprintf("there are %d answers to %d questions", len(answer.Answers), len(phase.Questions)), "")
	}
	for i, text := range answer.Answers {
		first := slices.IndexFunc(answer.Answers, func(other string) bool { return slices.Equal(answerWords(other), answerWords(text)) })
		if first < i && !IsEmptyAnswer(text, "") {
			report("empty-answer", diag.Error, "", fmt.Sprintf("answer %d repeats answer %d", i+1, first+1), "answer each question on its own")
		}
	}
	if len(changed) == 0 {
		report("no-change", diag.Error, "", fmt.Sprintf("git shows no change since phase %d began", phase.Number), "do its tasks, or take a needless phase out of the plan")
	}
	for _, file := range answer.Files {
		if !slices.Contains(changed, file) {
			report("false-file", diag.Error, file, "it is listed, but git shows no change to it in this phase"+diag.Suggest(file, changed), "")
		}
	}
	for _, file := range changed {
		if !slices.Contains(answer.Files, file) {
			report("unlisted-file", diag.Error, file, "it changed in this phase, but is not listed", "list it, or undo the change; a file of answers belongs in .mig")
		}
		if at := slices.IndexFunc(p.Phases[phase.Number:], func(later Phase) bool { return later.names(file) }); at >= 0 && !phase.names(file) {
			report("early-change", diag.Warning, file, fmt.Sprintf("it belongs to phase %d", phase.Number+at+1), "")
		}
	}
	for _, file := range phase.Untouched(changed) {
		if !slices.ContainsFunc(answer.Unchanged, func(u UnchangedFile) bool { return u.File == file && !IsEmptyAnswer(u.Reason, "") }) {
			report("task-not-done", diag.Error, file, "a task names it, and it did not change", `do the task, or give a real reason under "unchanged"`)
		}
	}
	return findings
}

func (p Phase) names(file string) bool {
	return slices.ContainsFunc(p.Tasks, func(task PhaseTask) bool { return task.covers(file) })
}

// covers also takes a path by its last parts, as people shorten them.
func (t PhaseTask) covers(file string) bool {
	return skill.Within(file, t.File) || strings.HasSuffix(file, "/"+t.File)
}

// Untouched returns the files of the tasks that no change belongs to.
func (p Phase) Untouched(changed []string) (untouched []string) {
	for _, task := range p.Tasks {
		if !slices.ContainsFunc(changed, task.covers) && !slices.Contains(untouched, task.File) {
			untouched = append(untouched, task.File)
		}
	}
	return untouched
}
