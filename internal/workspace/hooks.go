package workspace

import (
	"slices"

	"mig/internal/diag"
	"mig/internal/lint"
)

// A Guard is one thing that mig hook does, and that a person can switch off.
type Guard string

// The guards; docs/hooks.md says what each does.
const (
	GuardOutside     Guard = "outside"
	GuardAndroid     Guard = "android"
	GuardEvidence    Guard = "evidence"
	GuardSettings    Guard = "settings"
	GuardSecrets     Guard = "secrets"
	GuardSigning     Guard = "signing"
	GuardLockFiles   Guard = "lock-files"
	GuardProtect     Guard = "protect"
	GuardClean       Guard = "clean"
	GuardRelease     Guard = "release"
	GuardDestructive Guard = "destructive"
	GuardNoVerify    Guard = "no-verify"
	GuardPerson      Guard = "person"
	GuardFormat      Guard = "format"
	GuardLint        Guard = "lint"
	GuardCheck       Guard = "check"
	GuardProguard    Guard = "proguard"
	GuardContext     Guard = "context"
	GuardPrompt      Guard = "prompt"
	GuardStop        Guard = "stop"
	GuardAudit       Guard = "audit"
	GuardCommit      Guard = "pre-commit"
	GuardPush        Guard = "pre-push"
)

// Guards lists them all.
func Guards() []Guard {
	return []Guard{
		GuardOutside, GuardAndroid, GuardEvidence, GuardSettings, GuardSecrets, GuardSigning, GuardLockFiles, GuardProtect,
		GuardClean, GuardRelease, GuardDestructive, GuardNoVerify, GuardPerson, GuardFormat, GuardLint, GuardCheck,
		GuardProguard, GuardContext, GuardPrompt, GuardStop, GuardAudit, GuardCommit, GuardPush,
	}
}

// AuditLog has a line of JSON for each change of the settings that a hook saw.
const AuditLog = ScratchDir + "/audit.log"

// Heartbeat holds the time at which an agent host last ran the start hook.
func Heartbeat(host string) Note { return Note("heartbeat-" + host) }

// Hooks are the "hooks" of mig.json.
type Hooks struct {
	Off []Guard `json:"off,omitempty"`
	// Protect lists further files that no agent may write.
	Protect lint.Globs `json:"protect,omitempty"`
	// Writable lists folders outside the project that agents may write in.
	Writable   []string    `json:"writable,omitempty"`
	Formatters []Formatter `json:"formatters,omitempty"`
	// StopRefusals is how often in a row an agent is sent back to work; 3 when zero.
	StopRefusals int `json:"stop_refusals,omitempty"`
}

// A Formatter is run on each edited file that it covers, with the file as its last argument.
type Formatter struct {
	Files lint.Globs `json:"files"`
	Run   []string   `json:"run"`
}

// On reports whether a guard is in force.
func (h Hooks) On(guard Guard) bool { return !slices.Contains(h.Off, guard) }

func (h Hooks) validate() error {
	for _, guard := range h.Off {
		if !slices.Contains(Guards(), guard) {
			var names []string
			for _, known := range Guards() {
				names = append(names, string(known))
			}
			return diag.Inputf("%s: hooks.off: no guard is named %q%s", ConfigFile, guard, diag.Suggest(string(guard), names))
		}
	}
	if err := h.Protect.Check(); err != nil {
		return diag.Inputf("%s: hooks.protect: %w", ConfigFile, err)
	}
	for i, formatter := range h.Formatters {
		if len(formatter.Files) == 0 || len(formatter.Run) == 0 {
			return diag.Inputf(`%s: hooks.formatters[%d] needs "files" and "run"`, ConfigFile, i)
		}
		if err := formatter.Files.Check(); err != nil {
			return diag.Inputf("%s: hooks.formatters[%d]: %w", ConfigFile, i, err)
		}
	}
	if h.StopRefusals < 0 {
		return diag.Inputf(`%s: hooks.stop_refusals is negative; to let agents stop freely, add "stop" to hooks.off`, ConfigFile)
	}
	return nil
}
