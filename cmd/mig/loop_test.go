package main

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"mig/internal/files"
)

// TestLoop runs agents that are shell scripts, and adds:
//
//	repository          commit this folder as a new git repository, with loopPlan unless it has a plan.json
//	await FILE          wait until an agent in the background has written it
func TestLoop(t *testing.T) {
	params := workflowParams("testdata/loop")
	params.Cmds["repository"] = func(ts *testscript.TestScript, _ bool, _ []string) {
		if _, err := os.Stat(ts.MkAbs("plan.json")); err != nil {
			ts.Check(files.Write(ts.MkAbs("plan.json"), []byte(loopPlan)))
			ts.Check(files.Write(ts.MkAbs("mig.json"), []byte(loopConfig)))
		}
		ts.Check(files.Write(ts.Getenv("WORK")+"/generator.sh", []byte(loopGenerator)))
		for _, role := range []string{"AUTHOR", "COMMITTER"} {
			ts.Setenv("GIT_"+role+"_NAME", "test")
			ts.Setenv("GIT_"+role+"_EMAIL", "test@example.com")
		}
		ts.Check(files.Write(ts.Getenv("WORK")+"/evaluator.sh", []byte(loopEvaluator)))
		ts.Check(ts.Exec("sh", "-c", "git init -q -b main && git add -A && git commit -qm First"))
	}
	params.Cmds["await"] = func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(ts.Exec("sh", "-c", `for i in $(seq 600); do test -s "$0" && exit; sleep 0.1; done; exit 1`, args[0]))
	}
	testscript.Run(t, params)
}

// loopEvaluator fills in the form at the end of its prompt with a pass on every point.
const loopEvaluator = `tee "$WORK/evaluator-prompt.md" | sed -n '/^## Your answer/,$p' | sed -n '/^{/,/^}/p' |
  sed 's/"verdict": ""/"verdict": "pass"/; s/"evidence": ""/"evidence": "the file has what the task asks for"/'
`

// loopGenerator writes the file that its task names.
const loopGenerator = `tee "$WORK/generator-prompt.md" | sed -n 's/^Task \([a-z0-9-]*\),.*/\1/p' | { read -r id; date +%s%N >> "$id.txt"; }
`

const loopPlan = `{"slug": "greet", "title": "Greet", "type": "feature", "context": "",
 "tasks": [
  {"id": "hello", "title": "Say hello", "status": "pending", "acceptance_criteria": ["hello.txt exists"], "files": ["hello.txt"]},
  {"id": "bye", "title": "Say goodbye", "acceptance_criteria": ["bye.txt exists"], "depends_on": ["hello"]}
]}
`

const loopConfig = `{"version": 1, "verify_cmd": "test ! -e broken", "test_dirs": ["checks"], "loop": {"wait": "1ms",
 "generator": {"cmd": "sh $WORK/generator.sh"}, "evaluator": {"cmd": "sh $WORK/evaluator.sh"},
 "notify_cmd": "{ echo $MIG_EVENT; cat; } >> $WORK/notified"}}
`
