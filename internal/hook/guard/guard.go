// Package guard owns what an agent may not do, and what it is told to do instead.
// It stops slips and cheap shortcuts; it is no sandbox.
package guard

import (
	"fmt"
	"strings"

	"mig/internal/hook/shell"
	"mig/internal/workspace"
)

// A Denial is the reason to stop a tool call.
type Denial struct {
	Guard   workspace.Guard
	Subject string // the path or the command
	Why     string
	Instead string
}

func (d *Denial) String() string {
	return fmt.Sprintf("mig denied this (guard %q): %s %s. %s.", d.Guard, d.Subject, d.Why, d.Instead)
}

// A Caller is who asks, as far as the host tells.
type Caller int

// The callers.
const (
	Implementer Caller = iota
	Subagent
	Untold
)

// A Judge decides for one project.
type Judge struct {
	machine   shell.Machine
	hooks     workspace.Hooks
	verifyCmd string
	// These are real paths: slash-separated, with links resolved.
	root, android string
	// foldCase holds where file names ignore case.
	foldCase bool
	// links holds what each path that was looked at links to, or "".
	links map[string]string
}

// New makes the judge of a project on a system, named as in GOOS.
func New(w *workspace.Workspace, machine shell.Machine, system string) *Judge {
	j := &Judge{machine: machine, hooks: w.Config.Hooks, verifyCmd: w.Config.VerifyCmd, foldCase: system == "windows" || system == "darwin", links: map[string]string{}}
	j.root = j.real(machine.Abs("", w.Root))
	if w.Config.Android != "" {
		j.android = j.real(machine.Abs(w.Root, w.Config.Android))
	}
	return j
}

// Decide returns the first reason to deny what a tool would do, or nil. The text
// is its command line, if it has one.
func (j *Judge) Decide(script shell.Script, text string, caller Caller) *Denial {
	for _, call := range script.Calls {
		if denial := j.call(call, caller); denial != nil {
			return denial
		}
	}
	for _, name := range script.Variables {
		if denial := j.variable(name, text); denial != nil {
			return denial
		}
	}
	// Of all that rm -rf * would hit, the loss of the sources is the reason to give.
	for _, change := range script.Changes {
		if denial := j.removal(change); denial != nil {
			return denial
		}
	}
	for _, change := range script.Changes {
		if denial := j.change(change, text); denial != nil {
			return denial
		}
	}
	return nil
}

// deny gives a denial unless its guard is off.
func (j *Judge) deny(guard workspace.Guard, subject, why, instead string) *Denial {
	if !j.hooks.On(guard) {
		return nil
	}
	return &Denial{guard, "`" + strings.Join(strings.Fields(subject), " ") + "`", why, instead}
}

const askAPerson = "note it in " + workspace.ProgressFile + " for a person, and go on with other work"
