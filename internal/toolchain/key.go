package toolchain

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mig/internal/files"
	"mig/inventory/cache"
)

// Sources are the files that a build may read. They err on the side of too many:
// one too many costs an incremental build, and one too few verifies an old app.
type sources struct {
	root string
	also []string // further files and folders, absolute
	skip []string // absolute
}

// An input is a source file. Its path starts at its drive, since on Windows the
// signing files are often on another one than the project.
type input struct {
	drive string
	cache.File
}

// keyOf digests a project's sources and commands. The key is empty, and nothing is
// reused, when the sources have no known bounds.
func keyOf(ctx context.Context, project project) (string, error) {
	list, bounded, err := project.sources().list(ctx)
	if err != nil || !bounded {
		return "", err
	}
	lines, err := cache.Map(ctx, list, func(file input) string {
		digest, err := file.Digest(file.drive)
		return fmt.Sprintf("%q %s %v", file.Path, digest, err)
	})
	for _, step := range project.steps() {
		lines = append(lines, fmt.Sprintf("%q %q", step.program, step.args))
	}
	return files.Digest([]byte(strings.Join(lines, "\n"))), err
}

// list walks the project, and then whatever its build scripts name outside it:
// included builds, modules kept elsewhere, local libraries.
func (s sources) list(ctx context.Context) (all []input, bounded bool, err error) {
	var walked []string
	for pending := append([]string{s.root}, s.also...); len(pending) > 0; pending = pending[1:] {
		place := pending[0]
		if s.reaches(place, walked) {
			continue
		}
		if place != s.root && contains(place, s.root) {
			return nil, false, nil // a folder above the project may be a whole disk
		}
		drive := filepath.VolumeName(place) + string(filepath.Separator)
		found, _, err := cache.Walk(ctx, drive, []string{filepath.ToSlash(strings.TrimPrefix(place, drive))},
			func(name string, isDir bool) bool { return s.keep(filepath.Join(drive, name), isDir) })
		if err != nil {
			return nil, false, err
		}
		walked = append(walked, place)
		for _, file := range found {
			all, pending = append(all, input{drive, file}), append(pending, s.namedBy(input{drive, file})...)
		}
	}
	return all, true, nil
}

// reaches reports whether one of the walks so far came to a place.
func (s sources) reaches(place string, walked []string) bool {
	for ; !slices.Contains(walked, place); place = filepath.Dir(place) {
		if place == filepath.Dir(place) || !s.keep(place, isDir(place)) {
			return false
		}
	}
	return true
}

// keep leaves out what the tools generate. Those names mean that only beside a
// build script: a package called "build" is source code.
func (s sources) keep(path string, isDir bool) bool {
	base := filepath.Base(path)
	if base == ".git" || slices.Contains(s.skip, path) {
		return false
	}
	generated := isDir && (base[0] == '.' || base == "build" || base == "oh_modules" || base == "node_modules")
	return !generated || !hasBuildScript(filepath.Dir(path)) || base == "build" && hasBuildScript(path)
}

func hasBuildScript(dir string) bool {
	return slices.ContainsFunc([]string{"build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts", "build-profile.json5", "oh-package.json5"},
		func(name string) bool { return isFile(filepath.Join(dir, name)) })
}

var quotedPath = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`["']file:([^"'\n]+)["']|["'](?:\$\{?[\w.]+\}?/)?(\.\.(?:/[^"'\n]*)?)["']`)
})

// namedBy lists the existing places that a build script names as "file:…" or "../…".
func (s sources) namedBy(file input) (places []string) {
	base := path.Base(file.Path)
	if !strings.HasSuffix(base, ".gradle") && !strings.HasSuffix(base, ".gradle.kts") &&
		base != "build-profile.json5" && base != "oh-package.json5" && base != "hvigor-config.json5" {
		return nil
	}
	text, _ := file.Text(file.drive)
	for _, match := range quotedPath().FindAllStringSubmatch(string(text), -1) {
		// A script's paths start at its own folder or at the root.
		for _, dir := range []string{filepath.Join(file.drive, path.Dir(file.Path)), s.root} {
			place := thisHost().resolve(dir, match[1]+match[2])
			if _, err := os.Stat(place); err == nil {
				places = append(places, place)
				break
			}
		}
	}
	return places
}
