package toolchain

import (
	"cmp"
	"os"
	"path/filepath"
)

// below joins each folder that is set with each path.
func below(dirs []string, paths ...string) (joined []string) {
	for _, dir := range dirs {
		for _, path := range paths {
			if dir != "" {
				joined = append(joined, filepath.Join(dir, path))
			}
		}
	}
	return joined
}

func contains(dir, path string) bool {
	inside, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(inside)
}

func firstDir(dirs []string) string {
	for _, dir := range dirs {
		if isDir(dir) {
			return dir
		}
	}
	return ""
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// realPath follows links where it can.
func realPath(path string) string {
	resolved, _ := filepath.EvalSymlinks(path)
	return cmp.Or(resolved, path)
}
