package toolchain

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/proc"
)

// A step is one run of a tool.
type step struct {
	tool    Tool
	program string
	args    []string
	dir     string
	env     []string
}

// A transcript runs the steps of one build, and keeps all that they print.
type transcript struct {
	builder Builder
	file    *os.File
}

func newTranscript(b Builder, target Target) (*transcript, error) {
	if err := os.MkdirAll(b.Logs, 0o755); err != nil {
		return nil, err
	}
	file, err := os.Create(filepath.Join(b.Logs, "build-"+string(target)+".log"))
	return &transcript{b, file}, err
}

// run returns nil only if the exit status and the log agree that the step succeeded.
func (t *transcript) run(ctx context.Context, s step) error {
	command, err := thisHost().command(s)
	if err != nil {
		return err
	}
	command.Timeout, command.Log = t.builder.Settings.timeout(), t.file
	where := t.builder.relative(t.file.Name())
	for attempt := 1; ; attempt++ {
		fmt.Fprintf(t.file, "$ %s %s\n", s.program, strings.Join(s.args, " "))
		output, err := t.builder.Runner.Run(ctx, command)
		if errors.Is(err, proc.ErrTimeout) {
			return fmt.Errorf("%w; read %s, and raise build.timeout_minutes in mig.json if it was still at work", err, where)
		}
		if err != nil {
			return err
		}
		log := plain(string(output.Stdout) + "\n" + string(output.Stderr))
		if output.Exit == 0 && s.tool.succeeded(log) {
			return nil
		}
		findings := s.tool.diagnose(log, s.dir)
		fault, evidence, found := faultOf(log, findings)
		switch {
		case found && fault.transient && attempt == 1:
			t.builder.Progress(fault.cause + "; trying once more")
		case found:
			return diag.Environmentf("%s: %s (%s); %s. The full log is %s", s.tool, fault.cause, evidence, fault.fix, where)
		case output.Exit < 0 || output.Exit == 128+9:
			return diag.Environmentf("%s was killed, as happens when memory runs out; free some and build again. The full log is %s", s.tool, where)
		case len(findings) > 0:
			return failure(findings)
		default:
			return failuref(buildFailed, "read "+where, "%s ended with status %d, and mig finds neither a clean success nor a cause in its output, which ends:\n%s",
				s.tool, output.Exit, tail(log))
		}
	}
}

func (tool Tool) succeeded(log string) bool {
	if tool == Ohpm {
		return !strings.Contains(log, "ohpm ERROR")
	}
	return strings.Contains(log, "BUILD SUCCESSFUL") && !strings.Contains(log, "BUILD FAILED") && !strings.Contains(log, "COMPILE RESULT:FAIL")
}

// diagnose reads a plain log. Relative paths in it start at dir.
func (tool Tool) diagnose(log, dir string) []diag.Finding {
	read := hvigorErrors
	if tool == Gradle {
		read = gradleErrors
	}
	findings := read(log)
	for i, finding := range findings {
		if path := filepath.Join(dir, finding.File); isFile(path) {
			findings[i].File = path
		}
	}
	return findings
}

var colourCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9;]*[A-Za-z]") })

// plain gives a tool's output with LF line ends and without colour codes.
func plain(output string) string {
	return colourCode().ReplaceAllString(string(files.Text([]byte(output))), "")
}

func tail(log string) string {
	lines := strings.Split(strings.TrimSpace(log), "\n")
	return clip(strings.Join(lines[max(0, len(lines)-8):], "\n"))
}

// clip keeps a message readable when a tool prints a whole minified file or class path.
func clip(text string) string {
	const limit = 800
	if len(text) > limit {
		text = text[:limit] + "…"
	}
	return strings.ToValidUTF8(text, "")
}

// command starts a step in the way that its program needs on this host.
func (h host) command(s step) (proc.Command, error) {
	command := proc.Command{Path: s.program, Args: s.args}
	words := append([]string{s.program}, s.args...)
	switch extension := strings.ToLower(filepath.Ext(s.program)); {
	case h.os == "windows" && (extension == ".bat" || extension == ".cmd"):
		line, err := batchLine(words)
		if err != nil {
			return command, err
		}
		command = proc.Shell(line)
	case h.os != "windows" && !isExecutable(s.program):
		// A wrapper that was committed on Windows, or unzipped, has lost its mode.
		command = proc.Command{Path: "/bin/sh", Args: words}
	}
	command.Dir, command.Env = s.dir, s.env
	return command, nil
}

// batchLine quotes words for cmd.exe, which reads a batch file's arguments. It has
// no escape inside quotes, so a word that could end them or expand is refused.
func batchLine(words []string) (string, error) {
	quoted := make([]string, len(words))
	for i, word := range words {
		if strings.ContainsAny(word, "\"%!\r\n") {
			return "", diag.Inputf(`%q cannot be passed to a batch file as it is; remove the characters " %% ! and line ends from it`, word)
		}
		// The program behind the batch file would read \" as a quote in the word.
		slashes := len(word) - len(strings.TrimRight(word, `\`))
		quoted[i] = `"` + word + strings.Repeat(`\`, slashes) + `"`
	}
	return strings.Join(quoted, " "), nil
}

func isExecutable(path string) bool {
	_, ok := proc.Find(path)
	return ok
}
