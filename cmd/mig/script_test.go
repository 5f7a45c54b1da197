package main

import (
	"errors"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"mig/internal/rig"
)

func TestMain(m *testing.M) {
	rig.Main()
	testscript.Main(m, map[string]func(){"mig": main})
}

func TestScript(t *testing.T) {
	testscript.Run(t, scriptParams("testdata/script"))
}

// scriptParams gives scripts the commands of package rig, and exits.
func scriptParams(dir string) testscript.Params {
	commands := rig.Commands()
	commands["exits"] = exits
	return testscript.Params{Dir: dir, RequireExplicitExec: true, Setup: rig.Setup, Cmds: commands}
}

// exits runs `exits STATUS PROGRAM ARGS...` and requires that exact exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	var exited *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exited) {
		got = exited.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
}
