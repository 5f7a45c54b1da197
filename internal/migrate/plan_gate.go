package migrate

import (
	"context"
	"fmt"
	"os"

	"mig/internal/plan"
	"mig/internal/proc"
	"mig/internal/skill"
	"mig/internal/workspace"
)

// PromptGate returns why a prompt that only says to go on may not, or "".
func PromptGate(w *workspace.Workspace, prompt string) (refusal string) {
	wanted, asks := plan.AsksToAdvance(prompt)
	if !asks || os.Getenv(AgentVariable) != "" {
		return ""
	}
	env := Env{Dir: w.Root, Runner: proc.System{}}
	p, err := choosePhasedPlan(env, w, "")
	if err != nil {
		return "" // with no one plan there is no checkpoint to hold; mig check reports a broken one
	}
	open := p.Passed(p.progress) + 1
	if open > len(p.Phases) || wanted > 0 && wanted <= open {
		return ""
	}
	// Before any work on a phase, "continue" means to start it.
	if wanted == 0 && p.progress.Shown < open {
		if changed, _ := p.changedSince(context.Background(), env, p.progress.Since(open)); !p.started || len(changed) == 0 {
			return ""
		}
	}
	text := "The checkpoint of phase %[1]d of %[2]s is open. Have it answered with `mig plan checkpoint`, or say \"Phase %[1]d\" to go on working in that phase. To give the plan up, remove its file."
	if skill.LanguageOf(prompt) == "zh" {
		text = "%[2]s 的阶段 %[1]d 还没有通过检查点。请先用 `mig plan checkpoint` 回答检查点，或者说“阶段 %[1]d”以继续本阶段的工作。要放弃计划，请删除该文件。"
	}
	return fmt.Sprintf(text, open, p.Path)
}
