package migrate

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/plan"
	"mig/internal/proc"
	"mig/internal/testenv"
)

func TestPlanReviewBlocksOnCriticalFindings(t *testing.T) {
	t.Setenv(AgentVariable, "generator")
	env := Env{Dir: t.TempDir(), Runner: proc.System{}}
	_, err := env.Runner.Run(t.Context(), proc.Command{Path: testenv.Program(t, "git"), Args: []string{"init"}, Dir: env.Dir})
	require.NoError(t, err)
	write := func(file, text string) { require.NoError(t, files.Write(filepath.Join(env.Dir, file), []byte(text))) }
	write("docs/migration/plans/p.md", "---\n---\n# P\n## Phase 1\n### Tasks\n- `A.kt` `sum`\n### Checkpoint\n- What does sum return?\n")
	write("A.kt", "one")
	passed, err := CheckpointPlan(t.Context(), env, CheckpointPlanRequest{CheckpointAnswer: plan.CheckpointAnswer{Answers: []string{"Whole cents, in a Long"}, Files: []string{"A.kt"}}})
	require.NoError(t, err)
	require.Equal(t, plan.InReview, passed.Result.Stage)

	review := func(summary, severity string) (Answer[ReviewPlanResult], error) {
		asked, err := ReviewPlan(t.Context(), env, ReviewPlanRequest{})
		require.NoError(t, err)
		findings := []plan.ReviewFinding{{Severity: severity, File: "A.kt", Message: "The sum overflows for large carts"}}
		return ReviewPlan(t.Context(), env, ReviewPlanRequest{Answer: &plan.CodeReview{Digest: asked.Result.Brief.Digest, Summary: summary, Findings: findings}})
	}
	const summary = "Read sum and both of its callers"
	_, err = review("LGTM", "warning")
	require.ErrorContains(t, err, "the summary must say")
	_, err = review(summary, "major")
	require.ErrorContains(t, err, "neither critical nor warning")

	blocked, err := review(summary, "critical")
	require.NoError(t, err)
	assert.False(t, blocked.OK)
	assert.Equal(t, plan.InReview, blocked.Result.Stage)
	_, err = review(summary, "warning")
	require.ErrorContains(t, err, "this same code")

	write("A.kt", "two")
	_, err = review(summary, "warning")
	require.NoError(t, err)
	shown, err := ShowPlan(t.Context(), env, ShowPlanRequest{})
	require.NoError(t, err)
	assert.Equal(t, plan.Finished, shown.Result.Stage)
	assert.Contains(t, shown.Findings, diag.Finding{Rule: "code-review", Severity: diag.Warning, File: "A.kt", Message: "The sum overflows for large carts"})
}
