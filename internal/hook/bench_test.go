package hook

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"mig/internal/testenv"
)

// BenchmarkWholeProcess sets a guard's decision beside the usual hook, which is bash and jq.
func BenchmarkWholeProcess(b *testing.B) {
	const script = `case "$(jq -r '.tool_input.file_path // empty')" in *.env|*.jks|*/mig.json|*/evidence/*) exit 2;; esac`
	testenv.Program(b, "jq")
	p, mig := newProject(b), filepath.Join(b.TempDir(), "mig")
	require.NoError(b, exec.Command("go", "build", "-o", mig, "mig/cmd/mig").Run())
	write := toolCall("Write", filepath.Join(p.Dir, "entry/src/main/ets/pages/Index.ets"))
	for _, c := range []struct {
		name    string
		command []string
		sent    payload
	}{
		{"bash and jq", []string{"bash", "-c", script}, write},
		{"mig, a path", []string{mig, "hook", "claude"}, write},
		{"mig, a command", []string{mig, "hook", "claude"}, toolCall("Bash", "cd entry && sed -i s/a/b/ src/main/ets/*/*.ets | tee log; rm -rf build")},
	} {
		data, err := json.Marshal(c.sent)
		require.NoError(b, err)
		b.Run(c.name, func(b *testing.B) {
			cpu := 0.0
			for b.Loop() {
				cmd := exec.Command(c.command[0], c.command[1:]...)
				cmd.Dir, cmd.Stdin = p.Dir, bytes.NewReader(data)
				require.NoError(b, cmd.Run())
				cpu += (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
			}
			b.ReportMetric(cpu*1000/float64(b.N), "cpu-ms/op")
		})
	}
}
