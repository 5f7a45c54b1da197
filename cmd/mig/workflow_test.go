package main

import (
	"context"
	"os"
	"regexp"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"mig/internal/files"
	"mig/internal/rig"
	"mig/internal/rig/author"
)

func TestWorkflow(t *testing.T) { testscript.Run(t, workflowParams("testdata/workflow")) }

// workflowParams adds what a person or an agent does between two calls of mig:
//
//	migration           copy the sample pair, enter harmony, and write a mig.json with short waits; $nl is a line end
//	complete [UNIT...]  draft contracts and fill every blank
//	answer UNIT FILE    write a review's answer that finds everything the same
//	form FILE           save the blank answer of the review brief in stdout
//	forge RECORD RE NEW rewrite a record, and give it the checksum that goes with that
//	append FILE MORE    add the text of the file MORE to FILE
//	age FILE            make a file a day old
func workflowParams(dir string) testscript.Params {
	params := scriptParams(dir)
	params.Cmds["migration"] = func(ts *testscript.TestScript, _ bool, _ []string) {
		if _, err := os.Stat(ts.MkAbs("harmony")); err != nil {
			ts.Check(rig.Sample(ts.MkAbs(".")))
		}
		ts.Check(ts.Chdir("harmony"))
		ts.Setenv("nl", "\n")
		ts.Check(files.Write(ts.MkAbs("mig.json"), []byte(author.QuickConfig)))
	}
	params.Cmds["complete"] = func(ts *testscript.TestScript, _ bool, units []string) {
		ts.Check(author.Complete(context.Background(), ts.MkAbs("."), units...))
	}
	params.Cmds["answer"] = func(ts *testscript.TestScript, _ bool, args []string) {
		answer, err := author.Answer(context.Background(), ts.MkAbs("."), args[0])
		ts.Check(err)
		ts.Check(files.Write(ts.MkAbs(args[1]), files.EncodeJSON(answer)))
	}
	params.Cmds["form"] = func(ts *testscript.TestScript, _ bool, args []string) {
		form := regexp.MustCompile(`(?s)\{"brief".*\]\}`).FindString(ts.ReadFile("stdout"))
		ts.Check(files.Write(ts.MkAbs(args[0]), []byte(form)))
	}
	params.Cmds["append"] = func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(files.Write(ts.MkAbs(args[0]), []byte(ts.ReadFile(args[0])+ts.ReadFile(args[1]))))
	}
	params.Cmds["age"] = func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(os.Chtimes(ts.MkAbs(args[0]), time.Time{}, time.Now().AddDate(0, 0, -1)))
	}
	params.Cmds["forge"] = func(ts *testscript.TestScript, _ bool, args []string) {
		const field = `"checksum": "`
		text := regexp.MustCompile(args[1]).ReplaceAllString(ts.ReadFile(args[0]), args[2])
		body := regexp.MustCompile(`(?s)`+field+`.*`).ReplaceAllString(text, "")
		ts.Check(files.Write(ts.MkAbs(args[0]), []byte(body+field+files.Digest([]byte(body))+"\"\n}\n")))
	}
	return params
}
