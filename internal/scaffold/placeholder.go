package scaffold

import (
	"bytes"
	"path"

	"mig/internal/diag"
	"mig/inventory"
	"mig/inventory/arkts"
)

// addToPort serves a unit that is paired already. A person's placeholder has the project's
// own route, frame and view model, so it stays, and the skeleton is a component for it to show.
func (j *job) addToPort(s *skeleton, port inventory.Unit) error {
	j.Result.File = port.File
	if !port.Stub {
		j.note(diag.Note, "already-ported", port.File, s.unit.ID+" is paired with "+port.Symbol+", so no skeleton is written", "if that pair is wrong, pass --new")
		return nil
	}
	placeholder, err := j.Harmony.Read(port.File)
	if err != nil {
		return err
	}
	if bytes.Contains(placeholder, []byte(arkts.SkeletonMarker)) {
		j.note(diag.Note, "has-skeleton", port.File, "this is the skeleton of "+s.unit.ID, "do the part that each "+arkts.SkeletonMarker+" comment names, and delete the comment")
		return nil
	}
	s.name = pascal(s.unit.ID) + "Body"
	j.Result.File = path.Join(path.Dir(port.File), s.name+".ets")
	j.note(diag.Note, "placeholder-kept", port.File, port.Symbol+" is a placeholder and is left as it is; the skeleton is "+j.Result.File,
		"import { "+s.name+" } from './"+s.name+"', and show "+s.name+"() in place of its content")
	if j.Harmony.Exists(j.Result.File) {
		return nil
	}
	// State of one generation cannot be handed to a component of the other.
	decorator := "@Component"
	if v2 := "@ComponentV2"; bytes.Contains(placeholder, []byte(v2)) {
		decorator = v2
	}
	return j.write(s, s.structure(decorator+"\nexport struct", s.content(), ""))
}
