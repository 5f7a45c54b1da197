package setup

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"mig/internal/files"
)

// resolved follows links, also to a file that is yet to be written.
func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if filepath.Dir(path) == path {
		return path
	}
	dir := resolved(filepath.Dir(path))
	switch target, err := os.Readlink(path); {
	case err != nil:
		return filepath.Join(dir, filepath.Base(path))
	case filepath.IsAbs(target):
		return target
	default:
		return filepath.Join(dir, target)
	}
}

func within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// exists reports whether a folder has any of the names.
func exists(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	})
}

func mentions(dir, file, pattern string) bool {
	text, _ := files.ReadText(filepath.Join(dir, file))
	return regexp.MustCompile(pattern).Match(text)
}
