package migrate

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/jsonschema-go/jsonschema"

	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/files"
	"mig/internal/markdown"
	"mig/internal/plan"
)

// An Exam is what an evaluator is asked about one task.
type Exam struct {
	Subject    string // Markdown
	Criteria   []string
	TestsFirst bool
	Review     *ReviewBrief // nil outside a migration
	// Since is the commit from which the work counts, where that is not the round's start.
	Since string
}

// An ExamVerdict is an evaluator's answer. It has no overall result, since mig computes that.
type ExamVerdict struct {
	Verification   ExamPoint         `json:"verification"`
	Criteria       []ExamCriterion   `json:"criteria"`
	Tested         ExamPoint         `json:"new_logic_tested"`
	NoPlaceholders ExamPoint         `json:"no_placeholders"`
	TestsFirst     ExamPoint         `json:"tests_first"`
	Review         []evidence.Answer `json:"review" jsonschema:"one verdict for each item of the reverse review, if there is one"`
}

// An ExamPoint is the verdict on one point.
type ExamPoint struct {
	Verdict  string `json:"verdict" jsonschema:"pass or fail"`
	Evidence string `json:"evidence" jsonschema:"what you saw, with FILE:LINE"`
}

// An ExamCriterion is the verdict on one acceptance criterion.
type ExamCriterion struct {
	Number int `json:"number"`
	ExamPoint
}

// Reword passes the evaluator's free text through a filter.
func (v *ExamVerdict) Reword(filter func(string) string) {
	for _, point := range []*ExamPoint{&v.Verification, &v.Tested, &v.NoPlaceholders, &v.TestsFirst} {
		point.Evidence = filter(point.Evidence)
	}
	for i := range v.Criteria {
		v.Criteria[i].Evidence = filter(v.Criteria[i].Evidence)
	}
	for i := range v.Review {
		v.Review[i].Note = filter(v.Review[i].Note)
	}
}

// SchemaOf gives the JSON Schema that an agent's answer must fit.
func SchemaOf[T any]() []byte {
	schema, err := jsonschema.For[T](nil)
	if err != nil {
		panic(err) // only a type that JSON cannot hold fails, which is a bug
	}
	compact, _ := json.Marshal(schema)
	return compact
}

// JSONIn takes an answer out of its code fence. With two fences it is anyone's guess which counts.
func JSONIn(answer string) []byte {
	if blocks := regexp.MustCompile("(?ms)^```(?:json)?[ \t]*\n(.*?)^```").FindAllStringSubmatch(answer, 2); len(blocks) == 1 {
		answer = blocks[0][1]
	}
	return []byte(answer)
}

// Read checks that an answer has a verdict, with its evidence, on every point.
func (e *Exam) Read(answer string) (verdict ExamVerdict, err error) {
	if err := files.DecodeJSON("the answer", JSONIn(answer), &verdict); err != nil {
		return verdict, err
	}
	if !jsontext.Value(JSONIn(answer)).IsValid(jsontext.AllowInvalidUTF8(true)) {
		return verdict, diag.Inputf("the answer gives a key twice")
	}
	slices.SortFunc(verdict.Criteria, func(a, b ExamCriterion) int { return a.Number - b.Number })
	for i := range max(len(e.Criteria), len(verdict.Criteria)) {
		if len(verdict.Criteria) != len(e.Criteria) || verdict.Criteria[i].Number != i+1 {
			return verdict, diag.Inputf(`"criteria" must hold the numbers 1 to %d, each once`, len(e.Criteria))
		}
	}
	for _, point := range e.points(verdict) {
		if point.Verdict != "pass" && point.Verdict != "fail" {
			return verdict, diag.Inputf("%s: the verdict %q is neither pass nor fail", point.name, point.Verdict)
		}
		if point.Verdict == "pass" && point.asked && plan.IsEmptyAnswer(point.Evidence, point.name) {
			return verdict, diag.Inputf("%s: a pass needs its evidence", point.name)
		}
	}
	return verdict, nil
}

// Failures lists the failed points, even of an answer that is faulty in other ways:
// asking again would give the same work a second chance.
func (e *Exam) Failures(verdict ExamVerdict) (faults []string) {
	for _, point := range e.points(verdict) {
		if strings.EqualFold(point.Verdict, "fail") {
			faults = append(faults, fmt.Sprintf("the evaluator failed %s: %s", point.name, point.Evidence))
		}
	}
	return faults
}

type examItem struct {
	ExamPoint
	name  string
	asked bool
}

func (e *Exam) points(v ExamVerdict) []examItem {
	points := []examItem{{v.Verification, "verification", true}}
	for _, criterion := range v.Criteria {
		name := fmt.Sprint("criterion ", criterion.Number)
		if criterion.Number >= 1 && criterion.Number <= len(e.Criteria) {
			name += " (" + e.Criteria[criterion.Number-1] + ")"
		}
		points = append(points, examItem{criterion.ExamPoint, name, true})
	}
	return append(points, examItem{v.Tested, "new_logic_tested", true}, examItem{v.NoPlaceholders, "no_placeholders", true}, examItem{v.TestsFirst, "tests_first", e.TestsFirst})
}

func numberedCriteria(criteria []string) string {
	var out strings.Builder
	for i, criterion := range criteria {
		fmt.Fprintf(&out, "%d. %s\n", i+1, markdown.Code(criterion))
	}
	return out.String()
}

// Markdown gives the questions, and the form of the answer.
func (e *Exam) Markdown() string {
	testsFirst := "This task does not ask for it, so give pass."
	if e.TestsFirst {
		testsFirst = "The change holds tests that state the criteria and would fail without it, not tests fitted to the code."
	}
	var out strings.Builder
	out.WriteString(e.Subject + "\n## Acceptance criteria\n\n" + numberedCriteria(e.Criteria))
	form := ExamVerdict{Review: []evidence.Answer{}}
	for i := range e.Criteria {
		form.Criteria = append(form.Criteria, ExamCriterion{Number: i + 1})
	}
	fmt.Fprintf(&out, `
## The five points

Give each "pass" or "fail", with evidence. What you cannot confirm is a fail.

- verification: it passed honestly, with no test or check removed, skipped or loosened.
- criteria: each one above is met, in every branch.
- new_logic_tested: a test or a scenario exercises each new piece of logic.
- no_placeholders: nothing is a stub, a TODO, made-up data or a hard-coded result.
- tests_first: %s

`, testsFirst)
	if e.Review != nil {
		questions, _, _ := strings.Cut(e.Review.Markdown(), "\n```")
		out.WriteString("#" + questions + "\n")
		for _, item := range e.Review.Items {
			form.Review = append(form.Review, evidence.Answer{ID: item.ID})
		}
	}
	return out.String() + "## Your answer\n\nAnswer with this JSON, filled in, and nothing else.\n\n" + markdown.Fenced("json", string(files.EncodeJSON(form)))
}
