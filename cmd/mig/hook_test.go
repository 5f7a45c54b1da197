package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"mig/internal/files"
)

// TestHook adds one command to the workflow's:
//
//	hook HOST EVENT [FIELD...]  run mig hook on a payload with these further JSON members
func TestHook(t *testing.T) {
	params := workflowParams("testdata/hook")
	params.Cmds["hook"] = func(ts *testscript.TestScript, _ bool, args []string) {
		members := append([]string{fmt.Sprintf(`"session_id":"s","hook_event_name":%q,"cwd":%q`, args[1], ts.MkAbs("."))}, args[2:]...)
		payload := filepath.Join(ts.Getenv("WORK"), "payload.json")
		ts.Check(files.Write(payload, []byte("{"+strings.Join(members, ",")+"}")))
		ts.Check(ts.Exec("sh", "-c", `mig hook "$0" < "$1"`, args[0], payload))
	}
	testscript.Run(t, params)
}
