package plan

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mig/internal/diag"
	"mig/internal/skill"
)

var soundPhased = strings.ReplaceAll(`---
related_skills: [cart]
---
# Totals
## Present state
Floats.
## Phase 1: Logic
### Tasks
- [ ] 'a/Cart.kt' 'Cart.total': sum cents
### Prohibitions
- No floats (source: cart, T-1)
### Checkpoint
- What does total return for an empty cart?
- Which callers were affected?
## Phase 2: UI
### Tasks
- 'a/CartPage.kt' 'build': show it
### Prohibitions
- No new strings (source: this request)
### Checkpoint
- What does the page show for zero?
## Appendix
### Tasks
Bulk.
`, "'", "`")

func parsePhased(t require.TestingT, text string) *Phased {
	p, err := ParsePhased("plans/totals.md", []byte(text))
	require.NoError(t, err)
	return p
}

func TestPhasedAsPeopleSaveIt(t *testing.T) {
	want := parsePhased(t, soundPhased)
	require.Empty(t, want.Problems)
	require.Len(t, want.Phases, 2)
	assert.NotContains(t, want.Context+want.Phases[0].Text, "CartPage")
	for name, text := range map[string]string{
		"CRLF and BOM": "\uFEFF" + strings.ReplaceAll(soundPhased, "\n", "\r\n"),
		"ticked":       strings.Replace(soundPhased, "[ ]", "[x]", 1),
		"formatted":    strings.NewReplacer("\n- ", "\n\n1. ", "\n#", "\n\n#", " for an", "\n   for an").Replace(soundPhased),
		"Chinese":      strings.NewReplacer("Phase 1:", "第一阶段：", "Phase 2:", "阶段２：", "Tasks", "任务", "Prohibitions", "禁止事项", "Checkpoint", "检查点", "Appendix", "附录").Replace(soundPhased),
	} {
		got := parsePhased(t, text)
		assert.Empty(t, got.Problems, name)
		require.Len(t, got.Phases, 2, name)
		assert.Equal(t, want.Phases[0].Digest, got.Phases[0].Digest, name)
	}
}

func TestPhasedProblems(t *testing.T) {
	const body = "\n### Tasks\n- `a/b/`\n### Checkpoint\n- Which files moved where?\n"
	const more = "## Phase 3" + body + "## Phase 4" + body + "## Phase 5" + body
	for _, c := range []struct{ message, old, new string }{
		{"is in no phase", "## Phase 2", "## Fase 2"},
		{"is in no phase", "### Checkpoint\n- What does the page", "## Checkpoint\n- What does the page"},
		{"nested", "## Phase 2", "### Phase 2"},
		{"stands where", "Phase 2", "Phase 3"},
		{"needs a list", "- What does the page show for zero?\n", ""},
		{"asks nothing", "Which callers were affected?", "Done?"},
		{"no source", " (source: cart, T-1)", ""},
		{"names no file", "`a/Cart.kt` ", ""},
		{"still says TODO", "a/Cart.kt", "TODO"},
		{"more than one request", "## Appendix", more + "## Appendix"},
	} {
		p := parsePhased(t, strings.Replace(soundPhased, c.old, c.new, 1))
		assert.True(t, diag.HasError(p.Problems), c.message)
		assert.Contains(t, fmt.Sprint(p.Problems), c.message)
	}
}

func TestEmptyAnswers(t *testing.T) {
	const question = "Which callers were affected?"
	for _, answer := range []string{
		"", "OK", "done", "已完成", "ＯＫ！", "Yes, all done and verified.", "All tests passed successfully, everything works as expected",
		"已经全部完成，测试通过，没有问题。", "done done done done", "xxxxxxxxxxxxxxxx", "✅✅✅", question, "The callers were affected: OK", "Answer to question 1: done",
	} {
		assert.True(t, IsEmptyAnswer(answer, question), answer)
	}
	for _, answer := range []string{"Only CartPage.build calls it", "只有结算页调用它", "./gradlew :cart:test ran 14 cases", "None: total() is private"} {
		assert.False(t, IsEmptyAnswer(answer, question), answer)
	}
	assert.True(t, IsEmptyAnswer("改了哪些方法？已完成", "改了哪些方法？"))
}

var realAnswers = []string{"It returns zero cents as a Long", "Only CartPage.build calls it"}

func TestJudge(t *testing.T) {
	p, cart := parsePhased(t, soundPhased), []string{"a/Cart.kt"}
	other, early := []string{"b/Money.kt"}, []string{"a/Cart.kt", "a/CartPage.kt"}
	for _, c := range []struct {
		rules   string
		answer  CheckpointAnswer
		changed []string
	}{
		{"", CheckpointAnswer{1, realAnswers, cart, nil}, cart},
		{"empty-answer", CheckpointAnswer{1, realAnswers[:1], cart, nil}, cart},
		{"empty-answer", CheckpointAnswer{1, []string{realAnswers[0], realAnswers[0] + "."}, cart, nil}, cart},
		{"no-change false-file task-not-done", CheckpointAnswer{1, realAnswers, cart, nil}, nil},
		{"unlisted-file", CheckpointAnswer{1, realAnswers, nil, nil}, cart},
		{"task-not-done", CheckpointAnswer{1, realAnswers, other, []UnchangedFile{{"a/Cart.kt", "OK"}}}, other},
		{"", CheckpointAnswer{1, realAnswers, other, []UnchangedFile{{"a/Cart.kt", "Money does the rounding"}}}, other},
		{"early-change", CheckpointAnswer{1, realAnswers, early, nil}, early},
	} {
		var rules []string
		for _, finding := range p.Judge(c.answer, c.changed) {
			rules = append(rules, finding.Rule)
		}
		assert.Equal(t, c.rules, strings.Join(rules, " "))
	}
}

func TestStageFollowsFromTextAndAnswers(t *testing.T) {
	p, progress := parsePhased(t, soundPhased), &Progress{}
	progress.Pass(p, CheckpointAnswer{Phase: 1, Answers: realAnswers}, Snapshot{})
	assert.Equal(t, InPhase, p.Stage(progress))
	progress.Pass(p, CheckpointAnswer{Phase: 2, Answers: realAnswers[:1]}, Snapshot{})
	assert.Equal(t, InReview, p.Stage(progress))
	progress.Review = &CodeReview{Summary: "Read both files for overflow", Findings: []ReviewFinding{{Severity: "严重", Message: "The sum overflows an Int"}}}
	assert.Equal(t, InReview, p.Stage(progress))
	progress.Review.Findings[0].Severity = "Warning"
	assert.Equal(t, Finished, p.Stage(progress))
	require.NoError(t, p.TaskList(progress).validate())

	assert.Equal(t, 1, parsePhased(t, strings.Replace(soundPhased, "show it", "hide it", 1)).Passed(progress))
	progress.Checkpoints[0].Answers = []string{"OK", "OK"}
	assert.Zero(t, p.Passed(progress))
}

func TestAsksToAdvance(t *testing.T) {
	for prompt, want := range map[string]int{
		"continue": 0, "Continue.": 0, "ok, please continue\n": 0, "next step": 0, "go on to the next phase": 0, "继续": 0, "好的，继续吧！": 0, "下一步": 0, "进入下一阶段": 0,
		"Phase 2": 2, "start phase three": 3, "Phase 2: UI": 2, "开始第二阶段": 2, "阶段２": 2, "continue with Phase 4": 4,
	} {
		phase, asks := AsksToAdvance(prompt)
		assert.True(t, asks, prompt)
		assert.Equal(t, want, phase, prompt)
	}
	for _, prompt := range []string{"", "ok", "why does continue skip the loop", "continue: is it a keyword", "Phase 2 looks wrong", "phase 2?", "继续按钮的颜色不对", "下一步是什么", "add a next step button"} {
		_, asks := AsksToAdvance(prompt)
		assert.False(t, asks, prompt)
	}
}

func TestClauses(t *testing.T) {
	wishes, bans := Clauses("Show v1.2 totals, and add a badge without touching the API. Don't log. 增加进度，并且显示状态，不要改接口")
	assert.Equal(t, []string{"Show v1.2 totals", "add a badge", "增加进度", "显示状态"}, wishes)
	assert.Equal(t, []string{"without touching the API", "Don't log", "不要改接口"}, bans)
}

func TestRequestCannotShapeTheDraft(t *testing.T) {
	pieces := []string{"\n## Phase 3: x\n", "Phase 1", "### Checkpoint", "```", "`TODO`", "\n---\n", "<!--", "Do not ", "不要", "。", "\n- a", "\n"}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 6).Draw(t, "request"), "") + "x"
		sketch := Sketch{
			Request: text, Lang: skill.LanguageOf(text), Basis: FromScan, Uncovered: []string{text},
			Skills: []skill.Match{{Name: "cart", Module: "a", Traps: []skill.Trap{{Mistake: text, Remedy: text, Source: text}}}},
			Spots:  []skill.Spot{{File: "a/Cart.kt", Method: "total", Reach: skill.Logic}, {File: "b/Page.kt", Method: "build", Reach: skill.UI}},
		}
		p := parsePhased(t, sketch.Markdown())
		assert.Empty(t, p.Problems)
		require.Len(t, p.Phases, 2)
		assert.Len(t, p.Phases[0].Prohibitions, len(p.Phases[1].Prohibitions)+1, "the trap is where its module is")
		assert.True(t, isTaskName(PhasedSlug(text)))
	})
}

func FuzzParsePhased(f *testing.F) {
	f.Add(soundPhased)
	f.Add("---\n---\n# Phase 1\n## Tasks\n- `/`")
	f.Fuzz(func(t *testing.T, text string) {
		AsksToAdvance(text)
		Clauses(text)
		if p, err := ParsePhased("p.md", []byte(text)); err == nil {
			assert.Equal(t, InPhase, p.Stage(&Progress{}))
		}
	})
}
