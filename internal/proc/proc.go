// Package proc is the only place where mig starts other programs. Every run has
// a deadline, and ending a run ends the processes that it started.
package proc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"mig/internal/diag"
)

// ErrTimeout is in the chain of the error of a command that outlived its deadline.
var ErrTimeout = errors.New("timed out")

const (
	defaultTimeout = time.Minute
	// A daemon that the command left behind (an adb or Gradle server) may hold
	// the output pipes open for ever.
	pipeGrace = 2 * time.Second
)

// A Command is one run of a program. No shell reads its arguments.
type Command struct {
	Path    string
	Args    []string
	Dir     string
	Env     []string // KEY=VALUE entries added to mig's own environment
	Stdin   []byte
	Timeout time.Duration // a minute when zero
	Log     io.Writer     // also receives both streams as they come
}

// Output is what a command printed and how it ended.
type Output struct {
	Stdout, Stderr []byte
	Exit           int
}

// Text is stdout followed by stderr.
func (o Output) Text() string { return string(o.Stdout) + string(o.Stderr) }

// A Runner runs commands. A non-zero exit status is an Output and no error; an
// error means that the command did not start, timed out or was interrupted.
type Runner interface {
	Run(ctx context.Context, command Command) (Output, error)
}

// System runs commands on this machine.
type System struct{}

// Run implements Runner.
func (System) Run(ctx context.Context, command Command) (Output, error) {
	timeout := command.Timeout
	if timeout == 0 {
		timeout = defaultTimeout
	}
	bounded, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(bounded, command.Path, command.Args...)
	cmd.Dir = command.Dir
	cmd.Env = append(cmd.Environ(), command.Env...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if command.Stdin != nil {
		cmd.Stdin = bytes.NewReader(command.Stdin)
	}
	if command.Log != nil {
		log := &serialWriter{to: command.Log}
		cmd.Stdout, cmd.Stderr = io.MultiWriter(&stdout, log), io.MultiWriter(&stderr, log)
	}
	cmd.WaitDelay = pipeGrace
	configure(cmd)

	err := cmd.Run()
	output := Output{Stdout: stdout.Bytes(), Stderr: stderr.Bytes(), Exit: cmd.ProcessState.ExitCode()}
	name := filepath.Base(command.Path)
	var exited *exec.ExitError
	switch {
	case ctx.Err() != nil:
		return output, fmt.Errorf("%s: %w", name, ctx.Err())
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		return output, nil
	case bounded.Err() != nil:
		return output, diag.Environmentf("%s %w after %s", name, ErrTimeout, timeout)
	case errors.As(err, &exited):
		return output, nil
	default:
		return output, diag.Environmentf("cannot run %s: %w", name, err)
	}
}

// Find returns the absolute path of a program, given by path or looked up on PATH.
func Find(program string) (path string, ok bool) {
	path, err := exec.LookPath(program)
	if err != nil {
		return "", false
	}
	path, err = filepath.Abs(path)
	return path, err == nil
}

type serialWriter struct {
	mu sync.Mutex
	to io.Writer
}

func (w *serialWriter) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.to.Write(p)
}
