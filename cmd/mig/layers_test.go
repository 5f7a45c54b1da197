package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// layers is the table of docs/architecture.md, from the top. A package stands for those below it too.
var layers = [][]string{
	{"cmd/mig", "internal/mcp", "internal/hook", "internal/loop"},
	{"internal/migrate"},
	{"internal/ledger", "internal/report"},
	{
		"inventory/android", "inventory/arkts", "contracts", "device", "diff", "internal/convert", "internal/scaffold", "internal/lint",
		"internal/parity", "internal/review", "internal/evidence", "internal/fixture", "internal/toolchain", "internal/workspace",
		"internal/agent", "internal/skill", "internal/plan", "internal/setup",
	},
	{
		"inventory", "device/screen", "templates", "internal/ohproject", "internal/markdown", "internal/files", "internal/proc", "internal/diag",
	},
}

func layerOf(pkg string) int {
	for ; pkg != ""; pkg = pkg[:max(0, strings.LastIndex(pkg, "/"))] {
		if i := slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, pkg) }); i >= 0 {
			return i
		}
	}
	return -1
}

// Every package in the binary must be in the table, which also keeps the simulators out of it.
func TestImportsPointDown(t *testing.T) {
	listing, err := exec.Command("go", "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, ".").Output()
	require.NoError(t, err)
	for line := range strings.Lines(string(listing)) {
		imports := strings.Fields(line)
		pkg, ours := strings.CutPrefix(imports[0], "mig/")
		if !ours || !assert.NotEqual(t, -1, layerOf(pkg), "%s is in no layer", pkg) {
			continue
		}
		for _, imported := range imports[1:] {
			if below, ours := strings.CutPrefix(imported, "mig/"); ours {
				assert.GreaterOrEqual(t, layerOf(below), layerOf(pkg), "%s imports %s", pkg, below)
			}
			assert.False(t, imported == "os/exec" && pkg != "internal/proc", "%s imports os/exec", pkg)
			assert.False(t, strings.Contains(imported, "tree-sitter") && pkg != "inventory/syntax", "%s imports tree-sitter", pkg)
		}
	}
}
