// Package setup owns what mig init puts into a repository: rules, skills,
// subagents, hook settings and git hooks. Each is a part that can be merged into
// a person's file and taken out again.
package setup

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"mig/internal/diag"
	"mig/internal/files"
)

// A part is mig's share of one file. Both methods take and return the file's
// whole text, which is nil for no file.
type part interface {
	add(text []byte) ([]byte, error)
	remove(text []byte) ([]byte, error)
}

// A kept is the reason why some of a file stays as a person left it. It is told,
// and stops nothing: the text that comes with it still counts.
type kept struct{ reason, fix string }

func (k kept) Error() string { return k.reason }

// A target is a part in its file.
type target struct {
	path string // slash-separated, below dir
	part part
	dir  string // the project's root when empty
	mode fs.FileMode
}

// A Plan is every edit of one run. It is worked out in full before the first
// write, so that a file which cannot be merged stops the run with nothing changed.
type Plan struct {
	Findings []diag.Finding

	root  string
	edits []placedEdit
}

type placedEdit struct {
	dir string
	files.Edit
}

// Install plans the set-up of a project.
func Install(p Project) (*Plan, error) { return newPlan(p.Root, p.targets(), part.add) }

// Uninstall plans the removal of all that any set-up wrote and nobody edited since.
func Uninstall(p Project) (*Plan, error) { return newPlan(p.Root, p.everyTarget(), part.remove) }

func newPlan(root string, targets []target, change func(part, []byte) ([]byte, error)) (*Plan, error) {
	plan, seen := &Plan{root: root}, map[string]bool{}
	for _, t := range targets {
		if t.dir == "" {
			t.dir = root
		}
		name, full := plan.name(t.dir, t.path), filepath.Join(t.dir, t.path)
		// Hosts share files, also through a link such as CLAUDE.md to AGENTS.md. The first target counts.
		file := resolved(full)
		if seen[file] {
			continue
		}
		seen[file] = true
		stored, err := files.Read(full, files.MaxText)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, diag.Inputf("%w; nothing was written", err)
		}
		before, restore := decode(stored)
		after, err := change(t.part, before)
		if reason, ok := errors.AsType[kept](err); ok {
			plan.Findings = append(plan.Findings, diag.Finding{Rule: "kept", Severity: diag.Warning, File: name, Message: reason.reason, Fix: reason.fix})
		} else if err != nil {
			return nil, diag.Inputf("%s: %w; nothing was written", name, err)
		}
		if !bytes.Equal(before, after) {
			_, notLink := os.Readlink(full)
			edit := files.Edit{Path: t.path, Content: restore(after), Mode: t.mode, Remove: after == nil && notLink != nil}
			plan.edits = append(plan.edits, placedEdit{t.dir, edit})
		}
	}
	return plan, nil
}

// decode gives parts plain text, and a way back to the byte order mark and the
// line ends that the file had. UTF-16, which no agent reads, becomes UTF-8.
func decode(stored []byte) (text []byte, restore func([]byte) []byte) {
	const bom, lf, crlf = "\uFEFF", "\n", "\r\n"
	if bytes.HasPrefix(stored, []byte{0xFF, 0xFE}) || bytes.HasPrefix(stored, []byte{0xFE, 0xFF}) {
		stored = files.Text(stored)
	}
	text = bytes.TrimPrefix(stored, []byte(bom))
	mark, lineEnd := stored[:len(stored)-len(text)], lf
	if n := bytes.Count(text, []byte(crlf)); n > 0 && n == bytes.Count(text, []byte(lf)) {
		text, lineEnd = bytes.ReplaceAll(text, []byte(crlf), []byte(lf)), crlf
	}
	return text, func(text []byte) []byte {
		return slices.Concat(mark, bytes.ReplaceAll(text, []byte(lf), []byte(lineEnd)))
	}
}

// Apply makes the edits, or with dryRun only lists them.
func (p *Plan) Apply(dryRun bool) ([]files.Change, error) {
	// The dry run also finds a link that leads out of the project, before any write.
	changes, err := p.apply(true)
	if err != nil {
		return nil, diag.Inputf("%w; nothing was written", err)
	}
	if dryRun {
		return changes, nil
	}
	return p.apply(false)
}

func (p *Plan) apply(dryRun bool) ([]files.Change, error) {
	changes := []files.Change{}
	for _, edit := range p.edits {
		made, err := files.Apply(edit.dir, []files.Edit{edit.Edit}, dryRun)
		if err != nil {
			return changes, err
		}
		for _, change := range made {
			changes = append(changes, files.Change{Path: p.name(edit.dir, change.Path), Action: change.Action})
		}
		if edit.Remove && !dryRun {
			prune(edit.dir, path.Dir(edit.Path))
		}
	}
	return changes, nil
}

// prune removes a folder and those above it for as long as they are empty.
func prune(root, dir string) {
	for ; dir != "."; dir = path.Dir(dir) {
		full := filepath.Join(root, dir)
		if info, err := os.Lstat(full); err != nil || !info.IsDir() || os.Remove(full) != nil {
			return
		}
	}
}

func (p *Plan) name(dir, file string) string {
	full := filepath.Join(dir, file)
	if dir == p.root {
		return file
	}
	// Git gives its folders with links resolved.
	if relative, err := filepath.Rel(resolved(p.root), full); err == nil {
		full = relative
	}
	return filepath.ToSlash(full)
}
