package files

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// An Edit is the content that a generator wants a file to have. Generators
// return edits and Apply makes them, so a dry run costs nothing extra.
type Edit struct {
	Path    string // slash-separated, below the root
	Content []byte
	Mode    fs.FileMode // the file's present mode, or 0o644, when zero
	Remove  bool
}

// An Action is what an edit does to its file.
type Action string

// The actions.
const (
	Create Action = "create"
	Update Action = "update"
	Remove Action = "remove"
)

// A Change is an edit that had, or would have, an effect.
type Change struct {
	Path   string `json:"path"`
	Action Action `json:"action"`
}

// Apply makes the edits in order, each atomically, and skips those that change
// nothing. No path or symbolic link can lead a write out of dir.
func Apply(dir string, edits []Edit, dryRun bool) ([]Change, error) {
	changes := []Change{}
	if !dryRun {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return changes, err
		}
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return changes, err
	}
	defer root.Close()

	for _, edit := range edits {
		action, err := edit.action(root)
		if err == nil && action != "" && !dryRun {
			err = edit.make(root)
		}
		if err != nil {
			return changes, fmt.Errorf("cannot write %s: %w", edit.Path, err)
		}
		if action != "" {
			changes = append(changes, Change{edit.Path, action})
		}
	}
	return changes, nil
}

// Write replaces one file atomically, and creates its folder if need be.
func Write(path string, content []byte) error {
	_, err := Apply(filepath.Dir(path), []Edit{{Path: filepath.Base(path), Content: content}}, false)
	return err
}

func (e Edit) action(root *os.Root) (Action, error) {
	old, err := root.ReadFile(e.Path)
	missing := errors.Is(err, fs.ErrNotExist)
	switch {
	case missing && e.Remove:
		return "", nil
	case missing:
		return Create, nil
	case err != nil:
		return "", err
	case e.Remove:
		return Remove, nil
	case bytes.Equal(old, e.Content):
		return "", nil
	default:
		return Update, nil
	}
}

func (e Edit) make(root *os.Root) error {
	if e.Remove {
		return root.Remove(e.Path)
	}
	path := followLink(root, filepath.FromSlash(e.Path))
	if err := root.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	mode := fs.FileMode(0o644)
	if info, err := root.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	temporary := filepath.Join(filepath.Dir(path), ".mig-"+rand.Text()[:10]+".tmp")
	err := root.WriteFile(temporary, e.Content, cmp.Or(e.Mode, mode))
	if err == nil {
		err = root.Rename(temporary, path)
	}
	if err != nil {
		_ = root.Remove(temporary)
	}
	return err
}

// followLink keeps a person's link, such as CLAUDE.md to AGENTS.md, from being
// replaced by a copy.
func followLink(root *os.Root, path string) string {
	if target, err := root.Readlink(path); err == nil {
		return filepath.Join(filepath.Dir(path), target)
	}
	return path
}
