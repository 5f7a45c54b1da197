package device

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"mig/internal/diag"
)

// diagnose has the last word on a scenario. A crash fails it whatever the screen
// shows, and is the likelier cause of anything else that went wrong.
func (pl *player) diagnose(ctx context.Context, failure error) error {
	if ctx.Err() != nil || errors.Is(failure, ErrGone) || diag.ExitOf(failure) == diag.ExitInput {
		return cmp.Or(failure, ctx.Err())
	}
	err := pl.crash(ctx)
	if _, crashed := errors.AsType[*Fault](err); crashed {
		return err
	}
	if err != nil {
		if _, blamesCode := errors.AsType[*Fault](failure); failure == nil || blamesCode {
			return err
		}
		return failure
	}
	return pl.explain(ctx, failure)
}

// explain looks for a plainer cause of a failure in the state of the device.
func (pl *player) explain(ctx context.Context, failure error) error {
	if failure == nil || ctx.Err() != nil || errors.Is(failure, ErrGone) {
		return failure
	}
	fault, blamesCode := errors.AsType[*Fault](failure)
	status, err := pl.status(ctx)
	if err != nil {
		return failure
	}
	cause := pl.checkFront(status)
	front, isFault := errors.AsType[*Fault](cause)
	switch {
	case cause != nil && (!isFault || front.Rule == ruleFreeze):
		return cause
	case status.Secure && !blamesCode && errors.Is(failure, ErrTransient):
		return secureFault() // some systems refuse the screenshot outright
	case isFault && blamesCode && fault.Rule != front.Rule && fault.Rule != RuleLaunch:
		front.Message += "; " + fault.Message
		return front
	}
	return failure
}

// Rules of findings that drivers report too.
const (
	RuleLaunch  = "launch-failed"
	RuleInstall = "install-failed"
	ruleFreeze  = "freeze"
)

// crash returns the fault of the app's first crash in this scenario, if there was one.
func (pl *player) crash(ctx context.Context) error {
	if pl.app.ID == "" {
		return nil
	}
	crashes, err := retry(ctx, pl.waits.Poll, true, func(ctx context.Context) ([]Crash, error) { return pl.driver.Crashes(ctx, pl.app) })
	if err != nil || len(crashes) == 0 {
		return err
	}
	fault := crashes[0].fault()
	fault.File = pl.sourceOf(fault.File)
	return fault
}

func (c Crash) fault() *Fault {
	fault := faultf("crash", "", "fix the cause, which is at this line or in what it calls", "the app crashed: %s", c.Reason)
	if c.Freeze {
		fault = faultf(ruleFreeze, "", "move the long work off the main thread", "the app froze: %s", c.Reason)
	}
	fault.File, fault.Line, fault.Column = c.File, c.Line, c.Column
	return fault
}

// sourceOf finds the file whose path ends as a stack frame says.
func (pl *player) sourceOf(tail string) string {
	if tail == "" || pl.options.Project == "" {
		return tail
	}
	found := ""
	_ = fs.WalkDir(os.DirFS(pl.options.Project), ".", func(file string, entry fs.DirEntry, err error) error {
		switch name := path.Base(file); {
		case err != nil:
		case entry.IsDir() && file != "." && (name[0] == '.' || name == "build" || strings.HasSuffix(name, "_modules")):
			return fs.SkipDir
		case file == tail || strings.HasSuffix(file, "/"+tail):
			found = filepath.Join(pl.options.Project, file)
			return fs.SkipAll
		}
		return nil
	})
	relative, err := filepath.Rel(cmp.Or(pl.options.Dir, pl.options.Project), found)
	if found == "" || err != nil {
		return tail
	}
	return filepath.ToSlash(relative)
}
