package plan

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/markdown"
)

// PhasedFormat is the version of phased plans, and of their progress, that this release writes.
const PhasedFormat = 1

// MostPhases is the limit beyond which a request should be split.
const MostPhases = 4

// phaseBlank stands in a draft for what its author must fill in.
const phaseBlank = "TODO"

// A Basis says what a draft was made from.
type Basis string

// The bases, from full coverage by skills to none.
const (
	FromSkills    Basis = "skills"
	FromScan      Basis = "skills and a code scan"
	FromStructure Basis = "the inventory's structure"
)

// A PhasedHeader is a phased plan's front matter.
type PhasedHeader struct {
	Format int           `yaml:"format" json:"-"`
	Skills markdown.List `yaml:"related_skills,flow" json:"related_skills,omitempty"`
	Scope  markdown.List `yaml:"scope,flow" json:"scope,omitempty"`
	Basis  Basis         `yaml:"drafted_from,omitempty" json:"drafted_from,omitempty"`
}

// A Phased plan is a Markdown file of phases that each end in a checkpoint.
type Phased struct {
	PhasedHeader
	Path, Title string
	// Context is the Markdown before the first phase: the request and the present state.
	Context string
	Phases  []Phase
	// Problems that are errors keep the plan from being worked on.
	Problems []diag.Finding
}

// A Phase is work that is checked before the next begins.
type Phase struct {
	Number       int         `json:"number"`
	Title        string      `json:"title"`
	Tasks        []PhaseTask `json:"tasks"`
	Prohibitions []string    `json:"prohibitions"`
	Questions    []string    `json:"questions"`
	// Text is the whole phase as it was written.
	Text string `json:"text"`
	// Digest covers its words, and not their layout or ticked boxes.
	Digest string `json:"-"`
}

// A PhaseTask is a change to one file, or in one folder.
type PhaseTask struct {
	Text string `json:"text"`
	File string `json:"file"`
}

var (
	tasksHeading        = contracts.Phrase{En: "Tasks", Zh: "任务"}
	prohibitionsHeading = contracts.Phrase{En: "Prohibitions", Zh: "禁止事项"}
	checkpointHeading   = contracts.Phrase{En: "Checkpoint", Zh: "检查点"}
	appendixHeading     = contracts.Phrase{En: "Appendix", Zh: "附录"}
)

// phaseName matches "Phase 2", 阶段二 and 第 2 阶段 in folded text.
const phaseName = `(?:(?:phase|阶段) ?#?([0-9]+|one|two|three|four|five|[一二三四五])|第 ?([0-9]+|[一二三四五]) ?个?阶段)`

var (
	phaseHeading = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^` + phaseName) })
	statedSource = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)(?:source|来源) ?[:：] ?[^\s)）]`) })
)

func phaseNumber(match []string) int {
	typed := match[1] + match[2]
	if i := slices.Index(strings.Fields("one two three four five 一 二 三 四 五"), typed); i >= 0 {
		return i%5 + 1
	}
	number, _ := strconv.Atoi(typed) // too large a number is the largest
	return number
}

func isHeading(section markdown.Section, name contracts.Phrase) bool {
	title := markdown.Fold(section.Title)
	return strings.HasPrefix(title, strings.TrimSuffix(strings.ToLower(name.En), "s")) || strings.HasPrefix(title, name.Zh)
}

// Slug is the name that a plan is called by.
func (p *Phased) Slug() string { return strings.TrimSuffix(path.Base(p.Path), path.Ext(p.Path)) }

// ParsePhased reads a plan as any editor saved it.
func ParsePhased(file string, content []byte) (*Phased, error) {
	doc, err := markdown.Parse(file, content)
	if err != nil {
		return nil, err
	}
	p := &Phased{Path: file}
	if err = markdown.DecodeFrontMatter(file, doc, &p.PhasedHeader); p.Format > PhasedFormat {
		return nil, diag.Inputf("%s has format %d, and this mig reads up to %d; upgrade mig", file, p.Format, PhasedFormat)
	} else if err != nil {
		return nil, err
	}
	p.Title = p.Slug()
	for i := 1; i < len(doc.Sections); i++ {
		section, under := doc.Sections[i], doc.Under(i)
		switch match := phaseHeading().FindStringSubmatch(markdown.Fold(section.Title)); {
		// The title may itself speak of a phase.
		case match != nil && (i > 1 || section.Level > 1):
			if len(p.Phases) == 0 {
				p.Context = strings.TrimSpace(strings.Join(doc.Lines[doc.Sections[1].Line-1:section.Line-1], "\n"))
			}
			p.readPhase(doc, under, phaseNumber(match))
			i += len(under) - 1
		case i == 1:
			p.Title = markdown.Plain(section.Title)
		case isHeading(section, appendixHeading):
			i += len(under) - 1
		case isHeading(section, tasksHeading) && len(p.Phases) > 0, isHeading(section, checkpointHeading):
			// Passing over it would skip a checkpoint.
			p.problem(diag.Error, section.Line, fmt.Sprintf("%q is in no phase", section.Title), `put it below a heading such as "## Phase 2: title", one level deeper`)
		}
	}
	switch count := len(p.Phases); {
	case count == 0:
		p.problem(diag.Error, 0, "it has no phase", `start each with a heading such as "## Phase 1: title"`)
	case count == 1:
		p.problem(diag.Warning, 0, "it has one phase; a plan has two or three", "")
	case count > MostPhases:
		p.problem(diag.Error, 0, fmt.Sprintf("it has %d phases, and more than %d is more than one request", count, MostPhases), "split the request into several plans")
	}
	return p, nil
}

func (p *Phased) problem(severity diag.Severity, line int, message, fix string) {
	p.Problems = append(p.Problems, diag.Finding{Rule: "plan-form", Severity: severity, File: p.Path, Line: line, Message: message, Fix: fix})
}

func (p *Phased) readPhase(doc *markdown.Document, sections []markdown.Section, number int) {
	head := sections[0]
	phase := Phase{Number: len(p.Phases) + 1, Title: markdown.Plain(head.Title), Text: strings.TrimSpace(strings.Join(doc.Lines[head.Line-1:sections[len(sections)-1].End], "\n"))}
	if number != phase.Number {
		p.problem(diag.Error, head.Line, fmt.Sprintf("phase %d stands where phase %d should", number, phase.Number), "number the phases from 1, in order")
	}
	var words []string
	var part markdown.Section // the heading that deeper ones belong to
	for _, section := range sections[1:] {
		if phaseHeading().MatchString(markdown.Fold(section.Title)) {
			p.problem(diag.Error, section.Line, "a phase is nested in another", "give all phases the same level of heading")
		}
		if part.Level == 0 || section.Level <= part.Level {
			part = section
		}
		for _, item := range section.Items {
			p.readItem(&phase, part, item)
		}
	}
	for _, section := range sections {
		for _, item := range slices.Concat(section.Paragraphs, section.Items) {
			words = append(words, item.Text)
		}
	}
	if len(phase.Tasks) == 0 || len(phase.Questions) == 0 {
		p.problem(diag.Error, head.Line, fmt.Sprintf("phase %d needs a list of tasks and a list of questions", phase.Number), `put them under the headings "Tasks" and "Checkpoint"`)
	}
	if len(phase.Prohibitions) == 0 {
		p.problem(diag.Warning, head.Line, fmt.Sprintf("phase %d has no prohibitions", phase.Number), "")
	}
	phase.Digest = files.Digest([]byte(strings.Join(strings.Fields(strings.Join(words, " ")), "")))
	p.Phases = append(p.Phases, phase)
}

func (p *Phased) readItem(phase *Phase, part markdown.Section, item markdown.Item) {
	switch {
	case isHeading(part, checkpointHeading):
		phase.Questions = append(phase.Questions, item.Text)
		if IsEmptyAnswer(item.Text, "") {
			p.problem(diag.Error, item.Line, fmt.Sprintf("%q asks nothing that can be verified", item.Text), "")
		}
	case isHeading(part, prohibitionsHeading):
		phase.Prohibitions = append(phase.Prohibitions, item.Text)
		if item.Depth == 1 && !statedSource().MatchString(item.Text) {
			p.problem(diag.Error, item.Line, "the prohibition has no source", `end it with "(source: this request)" or "(source: SKILL, COMMIT)"`)
		}
	case isHeading(part, tasksHeading):
		at := slices.IndexFunc(item.Code, isPhasePath)
		switch {
		case slices.Contains(item.Code, phaseBlank):
			phase.Tasks = append(phase.Tasks, PhaseTask{Text: item.Text})
			p.Problems = append(p.Problems, diag.Finding{Rule: "plan-blank", Severity: diag.Error, File: p.Path, Line: item.Line,
				Message: "the task still says " + phaseBlank, Fix: "name its file and its method"})
		case at >= 0:
			file := CleanPath(item.Code[at])
			phase.Tasks = append(phase.Tasks, PhaseTask{item.Text, file})
			if len(item.Code) < 2 && slices.Contains([]string{".kt", ".java", ".ets", ".ts"}, path.Ext(file)) {
				p.problem(diag.Warning, item.Line, "the task names no method", "add it in backticks")
			}
		case item.Depth == 1:
			p.problem(diag.Error, item.Line, "the task names no file", "give its path in backticks")
		}
	}
}

// isPhasePath tells a file or folder from a method such as Cart.total.
func isPhasePath(code string) bool {
	extensions := strings.Fields(".kt .java .ets .ts .js .xml .json .json5 .gradle .kts .toml .md .txt .yaml .yml .properties .pro .c .cpp .h .go .py .sh")
	return !strings.Contains(code, "(") && (strings.ContainsAny(code, `/\`) || slices.Contains(extensions, path.Ext(CleanPath(code))))
}

// CleanPath gives a path as git prints it, whichever slash was typed, and without a line number.
func CleanPath(typed string) string {
	typed = strings.ReplaceAll(strings.TrimSpace(typed), `\`, "/")
	if file, isLine := strings.CutSuffix(strings.TrimRight(typed, "0123456789-"), ":"); isLine {
		typed = file
	}
	return path.Clean(typed)
}

// TaskList gives the plan as the loop runs it: a task for each phase, then the review.
func (p *Phased) TaskList(progress *Progress) *TaskList {
	list := &TaskList{Version: TaskListVersion, Slug: PhasedSlug(p.Slug()), Title: p.Title, Type: "feature", Context: p.Context}
	review := Task{ID: ReviewTask, Title: "Code review of the whole plan", Review: true, Criteria: []string{
		"No critical fault is in the changes: no crash, data loss, leak of a secret or wrong result. Name lesser faults in the evidence.",
		"The changes together do what the request asks.",
	}}
	status := map[bool]TaskStatus{false: TaskPending, true: TaskComplete}
	for _, phase := range p.Phases {
		task := Task{ID: TaskID(fmt.Sprint("phase-", phase.Number)), Title: phase.Title, Description: phase.Text, Criteria: phase.Questions,
			DependsOn: review.DependsOn, Status: status[phase.Number <= p.Passed(progress)]}
		for _, t := range phase.Tasks {
			task.Files = append(task.Files, t.File)
		}
		list.Tasks, review.DependsOn, review.Files = append(list.Tasks, task), []TaskID{task.ID}, append(review.Files, task.Files...)
	}
	review.Status = status[p.Stage(progress) == Finished]
	list.Tasks = append(list.Tasks, review)
	return list
}

// ReviewTask is the id of the last task of a phased plan.
const ReviewTask TaskID = "review"
