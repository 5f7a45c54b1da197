package evidence

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/workspace"
	"mig/inventory"
)

const (
	maxRecord     = 64 << 20
	checksumField = `"checksum": "`
)

// A Store is the evidence folder of the repository at Root.
type Store struct{ Root string }

// Dir is a unit's evidence folder, relative to the repository.
func Dir(unit string) string { return workspace.EvidenceDir + "/" + unit }

// RecordPath is a record's file, relative to the repository.
func RecordPath(unit string, kind Kind) string { return Dir(unit) + "/" + string(kind) + ".json" }

func (s Store) abs(relative string) string {
	return filepath.Join(s.Root, filepath.FromSlash(relative))
}

// A Stored is what the store holds of one kind of record: the record, or why the
// file cannot be believed, or neither when there is no file.
type Stored struct {
	*Record
	Fault string
}

// Load reads a record, and checks that it is whole and its unit's own.
func (s Store) Load(unit string, kind Kind) Stored {
	content, err := files.Read(s.abs(RecordPath(unit, kind)), maxRecord)
	if errors.Is(err, fs.ErrNotExist) {
		return Stored{}
	}
	record := &Record{}
	if content = files.Text(content); err == nil {
		err = json.Unmarshal(content, record)
	}
	switch {
	case record.Format > Format:
		return Stored{Fault: fmt.Sprintf("has format %d, which needs a later mig", record.Format)}
	case err != nil:
		return Stored{Fault: "cannot be read: " + err.Error()}
	case record.Checksum != checksumOf(content):
		return Stored{Fault: "was edited by hand"}
	case record.Unit != unit || record.Kind != kind:
		return Stored{Fault: fmt.Sprintf("is the %s of %s", record.Kind, record.Unit)}
	}
	for _, state := range record.States {
		for _, capture := range state.Captures {
			if !s.hasPicture(path.Join(Dir(unit), capture)) {
				return Stored{Fault: "has lost its capture " + capture}
			}
		}
	}
	return Stored{Record: record}
}

// hasPicture looks inside a capture's folder, since ignore rules for images leave the rest of it.
func (s Store) hasPicture(capture string) bool {
	return slices.ContainsFunc([]string{"/screen.png", "/screen.jpeg"}, func(name string) bool {
		_, err := os.Stat(s.abs(capture + name))
		return err == nil
	})
}

// checksumOf digests the stored text and not the decoded record, so that a field
// which a later release adds leaves earlier records valid.
func checksumOf(content []byte) string {
	end := bytes.LastIndex(content, []byte(checksumField))
	if end < 0 || bytes.ContainsRune(content[end:], ',') { // it must be the last field
		return "none"
	}
	return files.Digest(content[:end])
}

// A Draft is a record on its way to the store, with the captures that it names.
type Draft struct {
	Record
	captures []files.Edit
}

// NewDraft starts a record.
func NewDraft(unit string, kind Kind, inputs Inputs) *Draft {
	return &Draft{Record: Record{Format: Format, Kind: kind, Unit: unit, Inputs: inputs}}
}

// AddState adds a state with its captures.
func (d *Draft) AddState(name string, captures []*screen.Capture) {
	state := State{Name: name}
	for _, capture := range captures {
		dir := fmt.Sprintf("%s/%s-%s", d.Kind, inventory.Slug(name), captureDigest(capture))
		state.Captures = append(state.Captures, dir)
		d.captures = append(d.captures, capture.Files(Dir(d.Unit)+"/"+dir)...)
	}
	d.States = append(d.States, state)
}

// AddFindings adds what one stage found.
func (d *Draft) AddFindings(stage Stage, state string, findings []diag.Finding) {
	for _, finding := range findings {
		finding.Unit, finding.State = d.Unit, state
		d.Findings = append(d.Findings, Finding{Finding: finding, Stage: stage})
	}
}

// Save stores the draft. Captures are named by content and written first, and
// the old ones go last, so a kill at any point leaves one whole record or the other.
func (s Store) Save(d *Draft) error {
	d.Checksum = ""
	d.Checksum = checksumOf(files.EncodeJSON(d.Record))
	edits := append(slices.Clone(d.captures), files.Edit{Path: RecordPath(d.Unit, d.Kind), Content: files.EncodeJSON(d.Record)})
	// Another process would prune the captures that this record is about to name.
	if err := (&workspace.Workspace{Root: s.Root}).WriteScratch(); err != nil {
		return err
	}
	lock := flock.New(s.abs(workspace.ScratchDir + "/evidence.lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	if _, err := files.Apply(s.Root, edits, false); err != nil {
		return err
	}
	return s.prune(&d.Record)
}

func (s Store) prune(record *Record) error {
	root, err := os.OpenRoot(s.Root)
	if err != nil {
		return err
	}
	defer root.Close()
	entries, _ := fs.ReadDir(root.FS(), path.Join(Dir(record.Unit), string(record.Kind)))
	for _, entry := range entries {
		capture := string(record.Kind) + "/" + entry.Name()
		if !slices.ContainsFunc(record.States, func(s State) bool { return slices.Contains(s.Captures, capture) }) {
			err = errors.Join(err, root.RemoveAll(path.Join(Dir(record.Unit), capture)))
		}
	}
	return err
}

// Captures reads a state's captures, and refuses one that is not what was stored.
func (s Store) Captures(unit string, state State) ([]*screen.Capture, error) {
	var captures []*screen.Capture
	for _, dir := range state.Captures {
		capture, err := screen.Load(s.abs(path.Join(Dir(unit), dir)))
		if err != nil {
			return nil, err
		}
		if !strings.HasSuffix(dir, "-"+captureDigest(capture)) {
			return nil, diag.Inputf("%s/%s is not the capture that mig stored", Dir(unit), dir)
		}
		captures = append(captures, capture)
	}
	return captures, nil
}

// A Screenshot is a stored picture, by its path in the repository.
type Screenshot struct {
	Path string
	screen.Geometry
}

// Screenshot describes a capture's picture; it is zero for one that cannot be read.
func (s Store) Screenshot(unit, dir string) Screenshot {
	capture, err := screen.Load(s.abs(path.Join(Dir(unit), dir)))
	if err != nil {
		return Screenshot{}
	}
	shot := Screenshot{Geometry: capture.Geometry}
	for _, file := range capture.Files(path.Join(Dir(unit), dir)) {
		if !file.Remove && strings.HasPrefix(path.Base(file.Path), "screen.") {
			shot.Path = file.Path
		}
	}
	return shot
}

func captureDigest(c *screen.Capture) string {
	g := c.Geometry
	geometry := fmt.Sprint(g.Platform, g.App, g.Density, g.Insets.Top, g.Insets.Bottom, g.Insets.Left, g.Insets.Right)
	return files.Digest(slices.Concat(c.Screenshot, files.Text(c.Dump), []byte(geometry)))[:16]
}
