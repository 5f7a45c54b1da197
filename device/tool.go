package device

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"mig/internal/diag"
	"mig/internal/proc"
)

// A Tool is adb or hdc, aimed at one device. It is what the two drivers share.
type Tool struct {
	Device Info
	Runner proc.Runner
	Path   string
	Args   []string // choose the server and the device
	Waits  Waits
	// Link lists the ways in which the tool says that it cannot reach the device.
	Link []Symptom
}

// Info implements Driver.
func (t Tool) Info() Info { return t.Device }

// Words are one command for the device's shell. Each word arrives as it is.
type Words []string

// Line quotes commands and joins them. It is the only way to a device's shell.
func Line(commands ...Words) string {
	lines := make([]string, len(commands))
	for i, words := range commands {
		quoted := make([]string, len(words))
		for j, word := range words {
			quoted[j] = quote(word)
		}
		lines[i] = strings.Join(quoted, " ")
	}
	return strings.Join(lines, "; ")
}

func quote(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./:,+@-"
	if word != "" && strings.Trim(word, plain) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// ScratchPath is a new name on the device. A capture that fails leaves an older
// file in place, so no name is used twice.
func ScratchPath(suffix string) string {
	return "/data/local/tmp/mig-" + strings.ToLower(rand.Text()[:12]) + suffix
}

// Run calls the tool once. An exit status is left to the caller, since hdc's means nothing.
func (t Tool) Run(ctx context.Context, what string, limit Duration, args ...string) (proc.Output, error) {
	command := proc.Command{Path: t.Path, Args: slices.Concat(t.Args, args), Timeout: time.Duration(limit)}
	output, err := t.Runner.Run(ctx, command)
	transcribe(ctx, command, output, err)
	if errors.Is(err, proc.ErrTimeout) {
		err = fmt.Errorf("%s: cannot %s: %w; reconnect or restart the device, or allow more time under devices.waits in mig.json", t.Device, what, err)
	}
	return output, err
}

// endMark follows every shell line. Many commands succeed in silence, and
// without it a pulled cable would read as "done" or "no crashes".
const endMark = "mig-end"

// Shell runs commands on the device and returns all that they printed, with LF line ends.
func (t Tool) Shell(ctx context.Context, what string, commands ...Words) (string, error) {
	return t.ShellWithin(ctx, what, t.Waits.Command, commands...)
}

// ShellWithin is Shell with its own time limit.
func (t Tool) ShellWithin(ctx context.Context, what string, limit Duration, commands ...Words) (string, error) {
	output, err := t.Run(ctx, what, limit, "shell", Line(append(slices.Clip(commands), Words{"echo", endMark})...))
	if err != nil {
		return "", err
	}
	text := strings.ReplaceAll(string(output.Stdout), "\r\n", "\n")
	if end := strings.LastIndex(text, endMark+"\n"); end >= 0 {
		return text[:end] + string(output.Stderr), nil
	}
	cut := Symptom{Cause: "the connection ended before the command did", Fix: "check the cable, and that the device is still on", Mark: Gone}
	return "", t.Device.Explain(what, output.Text(), append(slices.Clip(t.Link), cut)...)
}

// Require runs commands whose output must hold the words of success.
func (t Tool) Require(ctx context.Context, what, success string, symptoms []Symptom, commands ...Words) error {
	text, err := t.Shell(ctx, what, commands...)
	if err == nil && !strings.Contains(text, success) {
		return t.Explain(what, text, symptoms...)
	}
	return err
}

// Explain is Info.Explain with the tool's own symptoms added.
func (t Tool) Explain(what, output string, symptoms ...Symptom) error {
	full := Symptom{Words: "No space left|no space left", Cause: "the disk is full", Fix: "free some space on the device and on this machine"}
	return t.Device.Explain(what, output, slices.Concat(symptoms, t.Link, []Symptom{full})...)
}

// Unsupported is the error for an action that a driver does not know.
func Unsupported(action Action) error { return fmt.Errorf("the driver has no %T", action) }

func environmentf(info Info, format string, args ...any) error {
	return diag.Environmentf("%s: %w", info, fmt.Errorf(format, args...))
}
