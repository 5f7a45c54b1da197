package workspace

import (
	"strings"

	"mig/device/screen"
	"mig/internal/files"
)

// A Note is a line of text in the scratch folder. Losing one changes no verdict.
type Note string

// InHand holds the id of the unit that mig next last gave out.
const InHand Note = "in-hand"

// Outage holds the fault that last kept mig from running on a platform.
func Outage(platform screen.Platform) Note { return Note("outage-" + platform) }

// Note returns a note's text, or "".
func (w *Workspace) Note(note Note) string {
	text, _ := files.ReadText(w.Path(ScratchDir + "/" + string(note)))
	return strings.TrimSpace(string(text))
}

// SetNote writes a note, or removes it when the text is empty.
func (w *Workspace) SetNote(note Note, text string) error {
	if text == w.Note(note) {
		return nil
	}
	return w.WriteScratch(files.Edit{Path: ScratchDir + "/" + string(note), Content: []byte(text + "\n"), Remove: text == ""})
}

// WriteScratch makes edits below ScratchDir, which keeps itself out of git.
func (w *Workspace) WriteScratch(edits ...files.Edit) error {
	_, err := files.Apply(w.Root, append(edits, files.Edit{Path: ScratchDir + "/.gitignore", Content: []byte("*\n")}), false)
	return err
}
