package rig_test

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"mig/internal/rig"
)

func TestMain(m *testing.M) {
	rig.Main()
	m.Run()
}

func TestScript(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/script", RequireExplicitExec: true, Setup: rig.Setup, Cmds: rig.Commands()})
}
