// Package cache owns what both scanners do with files: listing them, reading them
// on every core, and remembering results for as long as the files are unchanged.
package cache

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"mig/internal/diag"
	"mig/internal/files"
)

// A File is a regular file below a root.
type File struct {
	Path  string // slash-separated, relative to the root
	stamp stamp
}

// A stamp changes whenever its file does. The time of the last status change is
// there because an editor can keep the size and restore the modification time.
type stamp struct {
	Size, Modified, Changed int64
	// Content is set for a file so new that a second edit could get the same times.
	Content string
}

// clockTick is the coarsest step of a file system's clock (FAT's).
const clockTick = 2 * time.Second

// Walk lists, sorted by path, the files at or below the starts, which are relative
// to root and need not exist. keep is asked about each file and folder below a
// start. Symbolic links are followed, except those that lead back up.
func Walk(ctx context.Context, root string, starts []string, keep func(path string, isDir bool) bool) ([]File, []diag.Finding, error) {
	settled := time.Now().Add(-clockTick).UnixNano()
	walks, err := Map(ctx, starts, func(start string) walk {
		w := walk{ctx: ctx, root: root, keep: keep, settled: settled}
		start = path.Clean(start)
		switch info, err := os.Stat(w.absolute(start)); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			w.fail(start, err)
		case info.IsDir():
			w.folder(start)
		case info.Mode().IsRegular():
			w.file(start)
		}
		return w
	})
	var (
		found    []File
		findings []diag.Finding
	)
	for _, w := range walks {
		found, findings = append(found, w.found...), append(findings, w.findings...)
	}
	slices.SortFunc(found, func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
	diag.SortByPlace(findings)
	return slices.CompactFunc(found, func(a, b File) bool { return a.Path == b.Path }), slices.Compact(findings), err
}

type walk struct {
	ctx      context.Context
	root     string
	keep     func(path string, isDir bool) bool
	settled  int64
	followed []string // the targets of the links to folders that were entered
	found    []File
	findings []diag.Finding
}

func (w *walk) absolute(name string) string { return filepath.Join(w.root, filepath.FromSlash(name)) }

func (w *walk) fail(name string, err error) { w.findings = append(w.findings, Unreadable(name, err)) }

func (w *walk) folder(dir string) {
	entries, err := os.ReadDir(w.absolute(dir))
	if err != nil {
		w.fail(dir, err)
	}
	for _, entry := range entries {
		name, mode := path.Join(dir, entry.Name()), entry.Type()
		linked := !mode.IsDir() && !mode.IsRegular()
		if linked {
			info, err := os.Stat(w.absolute(name))
			if err != nil {
				if w.keep(name, false) {
					w.fail(name, err)
				}
				continue
			}
			mode = info.Mode()
		}
		switch {
		case w.ctx.Err() != nil || !w.keep(name, mode.IsDir()):
		case mode.IsRegular():
			w.file(name)
		case mode.IsDir() && (!linked || w.follows(name)):
			w.folder(name)
		}
	}
}

// follows refuses a link to a folder that holds it, or that another link led to.
func (w *walk) follows(link string) bool {
	target, err := filepath.EvalSymlinks(w.absolute(link))
	if err != nil || slices.Contains(w.followed, target) {
		return false
	}
	for dir := path.Dir(link); ; dir = path.Dir(dir) {
		above, _ := filepath.EvalSymlinks(w.absolute(dir))
		if below, err := filepath.Rel(target, above); err == nil && filepath.IsLocal(below) {
			return false
		}
		if dir == path.Dir(dir) {
			break
		}
	}
	w.followed = append(w.followed, target)
	return true
}

func (w *walk) file(name string) {
	s, err := stampOf(w.absolute(name))
	if err != nil {
		w.fail(name, err)
		return
	}
	file := File{name, s}
	if s.Changed > w.settled {
		// Whoever reads the file reports a failure.
		file.stamp.Content, _ = file.Digest(w.root)
	}
	w.found = append(w.found, file)
}

// Digest names the file's content, with line ends normalised if it is text.
func (f File) Digest(root string) (string, error) {
	name := filepath.Join(root, filepath.FromSlash(f.Path))
	if f.stamp.Size <= files.MaxText {
		data, err := os.ReadFile(name)
		if bytes.IndexByte(data, 0) < 0 {
			data = files.Text(data)
		}
		return files.Digest(data), err
	}
	stream, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer stream.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, stream)
	return files.Digest(sum.Sum(nil)), err
}

// Text reads a source file as files.Text gives it, and refuses a huge or binary one.
func (f File) Text(root string) ([]byte, error) {
	if f.stamp.Size > files.MaxText {
		return nil, fmt.Errorf("it is over the limit of %d MiB", files.MaxText>>20)
	}
	data, err := os.ReadFile(filepath.Join(root, filepath.FromSlash(f.Path)))
	if err != nil {
		return nil, err
	}
	if data = files.Text(data); bytes.IndexByte(data, 0) >= 0 {
		return nil, errors.New("it is not text")
	}
	return data, nil
}

// Unreadable is the one finding that a file costs when a scan has to leave it out.
func Unreadable(name string, err error) diag.Finding {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return diag.Finding{Rule: "unreadable-file", Severity: diag.Warning, File: name,
		Message: "left out of the scan: " + err.Error(), Fix: "repair or remove it"}
}
