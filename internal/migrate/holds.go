package migrate

import (
	"errors"
	"fmt"
	"os"
	"time"

	"mig/device"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/ledger"
	"mig/internal/workspace"
)

// Notes hold mig next off what it cannot do now. Those about a fault lapse, since
// nothing else would make an unattended run try again.
const (
	platformPause = 10 * time.Minute
	unitPause     = time.Hour

	unitOutages  = "outages"
	skippedUnits = "skipped"
)

func unitNote(folder, unit string) workspace.Note { return workspace.Note(folder + "/" + unit) }

func (p *Project) readHolds(state *ledger.Project) {
	state.Outages = map[screen.Platform]string{}
	for _, platform := range []screen.Platform{screen.Android, screen.Harmony} {
		state.Outages[platform] = p.recentNote(workspace.Outage(platform), platformPause)
	}
	state.UnitOutages = p.unitNotes(unitOutages, func(note workspace.Note) string { return p.recentNote(note, unitPause) })
	state.Skipped = p.unitNotes(skippedUnits, p.Workspace.Note)
}

func (p *Project) recentNote(note workspace.Note, pause time.Duration) string {
	if info, err := os.Stat(p.Workspace.Path(workspace.ScratchDir + "/" + string(note))); err != nil || time.Since(info.ModTime()).Abs() > pause {
		return ""
	}
	return p.Workspace.Note(note)
}

func (p *Project) unitNotes(folder string, read func(workspace.Note) string) map[string]string {
	notes := map[string]string{}
	entries, _ := os.ReadDir(p.Workspace.Path(workspace.ScratchDir + "/" + folder))
	for _, entry := range entries {
		if text := read(unitNote(folder, entry.Name())); text != "" {
			notes[entry.Name()] = text
		}
	}
	return notes
}

// renewNote starts a note's pause afresh, also when its text is the same.
func (p *Project) renewNote(note workspace.Note, text string) error {
	return errors.Join(p.Workspace.SetNote(note, ""), p.Workspace.SetNote(note, screen.FoldSpace(text)))
}

// A unitFault struck while one unit was played, so its scenario may be the cause.
type unitFault struct {
	unit string
	err  error
}

func (f unitFault) Error() string { return f.unit + ": " + f.err.Error() }
func (f unitFault) Unwrap() error { return f.err }

// noteUnitOutage keeps why a unit could not be played, or forgets it.
func (p *Project) noteUnitOutage(unit string, err error) error {
	switch exit := diag.ExitOf(err); {
	case err == nil:
		return p.Workspace.SetNote(unitNote(unitOutages, unit), "")
	case exit == diag.ExitInput, exit == diag.ExitEnvironment && !errors.Is(err, device.ErrGone):
		err = errors.Join(err, p.renewNote(unitNote(unitOutages, unit), "it could not be played: "+err.Error()))
	}
	return unitFault{unit, err}
}

// noteOutage keeps why a platform could not be used, or forgets it. One unit's
// fault is taken for that unit's own, until a second unit meets one.
func (p *Project) noteOutage(platform screen.Platform, err error) error {
	note := workspace.Outage(platform)
	if err == nil {
		return p.Workspace.SetNote(note, "")
	}
	var now ledger.Project
	p.readHolds(&now)
	isOneUnits := errors.As(err, &unitFault{}) && !errors.Is(err, device.ErrGone) && len(now.UnitOutages) == 1
	if diag.ExitOf(err) != diag.ExitEnvironment || errors.Is(err, device.ErrBusy) || isOneUnits {
		return err
	}
	return errors.Join(err, p.renewNote(note, fmt.Sprintf("%s could not be used: %v", platform, err)))
}
