package migrate

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const examPass = `{"verification": P, "criteria": [{"number": 1, "verdict": "pass", "evidence": "cart.go:1 subtracts the refund"}],
"new_logic_tested": P, "no_placeholders": P, "tests_first": {"verdict": "pass", "evidence": ""}, "review": null}`

func examAnswer() string {
	return strings.ReplaceAll(examPass, "P", `{"verdict": "pass", "evidence": "cart_test.go:9 asserts the refunded total"}`)
}

func TestExamTakesOnlyAWholeVerdict(t *testing.T) {
	exam, whole := &Exam{Criteria: []string{"it works"}}, examAnswer()
	fenced := "```json\n" + whole + "\n```\n"
	for _, answer := range []string{whole, "Here it is:\n" + fenced} {
		verdict, err := exam.Read(answer)
		require.NoError(t, err)
		assert.Empty(t, exam.Failures(verdict))
	}
	for _, answer := range []string{
		"", "PASS", "null", "{}", `{"verdict": "pass"}`, fenced + fenced, whole + whole,
		strings.Replace(whole, `"number": 1`, `"number": 2`, 1),
		strings.Replace(whole, "cart.go:1 subtracts the refund", "OK", 1),
		strings.Replace(whole, `"pass"`, `"mostly"`, 1),
		strings.Replace(whole, `"verdict": "pass"`, `"verdict": "fail", "verdict": "pass"`, 1),
	} {
		_, err := exam.Read(answer)
		require.Error(t, err, answer)
	}
	_, err := (&Exam{Criteria: exam.Criteria, TestsFirst: true}).Read(whole)
	assert.ErrorContains(t, err, "tests_first: a pass needs its evidence")
}

func FuzzExamRead(f *testing.F) {
	f.Add(examAnswer())
	f.Fuzz(func(t *testing.T, answer string) {
		exam := &Exam{Criteria: []string{"it works"}}
		if verdict, err := exam.Read(answer); err == nil && len(exam.Failures(verdict)) == 0 {
			assert.Equal(t, "pass", verdict.Criteria[0].Verdict)
		}
	})
}
