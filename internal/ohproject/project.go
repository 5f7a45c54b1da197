// Package ohproject owns changes to a HarmonyOS project. They are staged in
// memory, so that one generator sees another's work and a dry run sees both.
package ohproject

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
)

// BuildProfile is the file that makes a folder a HarmonyOS project.
const BuildProfile = "build-profile.json5"

// MaxFile is the size limit of a resource.
const MaxFile = 256 << 20

// A Project is a HarmonyOS project, which need not exist yet, and the module to change.
type Project struct {
	Root   string
	Module string // its folder, slash-separated and relative to Root

	edits  []files.Edit
	staged map[string]int // path to its place in edits
}

// Open chooses the named module, or else the entry module.
func Open(root, module string) (*Project, error) {
	p := &Project{Root: root, Module: "entry", staged: map[string]int{}}
	if !p.Exists(BuildProfile) {
		if p.Exists("settings.gradle") || p.Exists("settings.gradle.kts") {
			return nil, diag.Inputf("%s is a Gradle project, not a Stage-model HarmonyOS one; are the two folders swapped?", root)
		}
		return p, nil
	}
	profile, err := p.Document(BuildProfile)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, listed := range profile.Root.Get("modules").List() {
		name := listed.Get("name").Text()
		names, p.Module = append(names, name), path.Clean(listed.Get("srcPath").Text())
		if module != "" && name != module || !filepath.IsLocal(p.Module) || !p.Exists(p.Manifest()) {
			continue
		}
		manifest, err := p.Document(p.Manifest())
		if err != nil || module != "" || manifest.Root.Get("module", "type").Text() == "entry" {
			return p, err
		}
	}
	if module != "" {
		return nil, diag.Inputf("%s lists no module %q with a module.json5%s", BuildProfile, module, diag.Suggest(module, names))
	}
	return nil, diag.Inputf("%s in %s lists no Stage-model entry module; give the project's top folder", BuildProfile, root)
}

// Main returns a path in the module's src/main.
func (p *Project) Main(elements ...string) string {
	return path.Join(p.Module, "src/main", path.Join(elements...))
}

// Manifest returns the path of the module's module.json5.
func (p *Project) Manifest() string { return p.Main("module.json5") }

// Libraries returns the resources folders of the project's own HARs that the module is built with.
func (p *Project) Libraries() (dirs []string) {
	for modules := []string{p.Module}; len(modules) > 0; modules = modules[1:] {
		manifest, err := p.Document(path.Join(modules[0], "oh-package.json5"))
		if err != nil {
			continue // the build reports it
		}
		for _, dependency := range manifest.Root.Get("dependencies").List() {
			dir := path.Join(modules[0], strings.TrimPrefix(dependency.Text(), "file:"))
			resources := path.Join(dir, "src/main/resources")
			if !filepath.IsLocal(dir) || dir == p.Module || slices.Contains(dirs, resources) {
				continue
			}
			if library, err := p.Document(path.Join(dir, "src/main/module.json5")); err == nil && library.Root.Get("module", "type").Text() == "har" {
				dirs, modules = append(dirs, resources), append(modules, dir)
			}
		}
	}
	return dirs
}

// Exists reports whether the file is there once the staged changes are made.
func (p *Project) Exists(name string) bool {
	if i, ok := p.staged[name]; ok {
		return !p.edits[i].Remove
	}
	_, err := os.Lstat(filepath.Join(p.Root, name))
	return err == nil
}

// Read returns a file's bytes. A missing file matches fs.ErrNotExist.
func (p *Project) Read(name string) ([]byte, error) {
	i, ok := p.staged[name]
	if !ok {
		return files.Read(filepath.Join(p.Root, name), MaxFile)
	}
	if p.edits[i].Remove {
		return nil, diag.Inputf("%s: %w", name, fs.ErrNotExist)
	}
	return p.edits[i].Content, nil
}

// Files returns the sorted paths of the files below dir.
func (p *Project) Files(dir string) (names []string, err error) {
	err = fs.WalkDir(os.DirFS(p.Root), dir, func(name string, entry fs.DirEntry, err error) error {
		if _, staged := p.staged[name]; err == nil && !entry.IsDir() && !staged {
			names = append(names, name)
		}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	for _, edit := range p.edits {
		if !edit.Remove && strings.HasPrefix(edit.Path, dir+"/") {
			names = append(names, edit.Path)
		}
	}
	slices.Sort(names)
	return names, err
}

// Write stages a file's new content.
func (p *Project) Write(name string, content []byte) {
	p.stage(files.Edit{Path: name, Content: content})
}

// Rewrite stages text with the line ends and byte order mark that the file has now.
func (p *Project) Rewrite(name string, text []byte) {
	old, _ := p.Read(name) // a new file has neither
	if bytes.Equal(files.Text(old), text) {
		return
	}
	if bytes.Contains(old, []byte("\r\n")) {
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	if mark := []byte("\uFEFF"); bytes.HasPrefix(old, mark) {
		text = append(mark, text...)
	}
	p.Write(name, text)
}

// Remove stages a file's removal.
func (p *Project) Remove(name string) { p.stage(files.Edit{Path: name, Remove: true}) }

func (p *Project) stage(edit files.Edit) {
	if i, ok := p.staged[edit.Path]; ok {
		p.edits[i] = edit
		return
	}
	p.staged[edit.Path] = len(p.edits)
	p.edits = append(p.edits, edit)
}

// Apply makes the staged changes, in the order in which they were first staged.
func (p *Project) Apply(dryRun bool) ([]files.Change, error) {
	if dryRun && !p.Exists(".") {
		changes := []files.Change{}
		for _, edit := range p.edits {
			changes = append(changes, files.Change{Path: edit.Path, Action: files.Create})
		}
		return changes, nil
	}
	return files.Apply(p.Root, p.edits, dryRun)
}
