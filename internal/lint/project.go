package lint

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"mig/inventory/arkts"
	"mig/inventory/syntax"
)

// A memo computes each value once, and only if it is asked for: most files need
// little of their project, and one file must be quick to check.
type memo[V any] struct{ values sync.Map }

func (m *memo[V]) get(key string, compute func() V) V {
	value, known := m.values.Load(key)
	if !known {
		value, _ = m.values.LoadOrStore(key, sync.OnceValue(compute))
	}
	return value.(func() V)()
}

// projects holds what the files of one run share.
type projects struct {
	ctx      context.Context
	roots    memo[string]       // by folder
	loaded   memo[*project]     // by root
	imported memo[*syntax.Node] // by file
}

type project struct {
	*arkts.Project
	ctx       context.Context
	resources memo[resourceSet] // by module folder
	builders  memo[[]string]    // of Navigation destinations; one key
}

// A resourceSet has the names of each type of resource.
type resourceSet map[string][]string

// A place is where a file stands in its HarmonyOS project. The project and the
// module are nil for a file outside one, and the rules that need them then rest.
type place struct {
	*projects
	project *project
	module  *arkts.Module
	file    string // relative to the project's root
}

func (all *projects) placeOf(file string) place {
	at := place{projects: all}
	dir := filepath.Dir(file)
	root := all.roots.get(dir, func() string { return projectRoot(dir) })
	if root == "" {
		return at
	}
	at.project = all.loaded.get(root, func() *project {
		loaded, err := arkts.LoadProject(root)
		if err != nil {
			return nil
		}
		return &project{Project: loaded, ctx: all.ctx}
	})
	if relative, err := filepath.Rel(root, file); err == nil && at.project != nil {
		at.file = filepath.ToSlash(relative)
		at.module = at.project.ModuleOf(at.file)
	}
	return at
}

// projectRoot prefers AppScope, since each module has a build profile too.
func projectRoot(dir string) string {
	if root := nearest(dir, "AppScope/app.json5"); root != "" {
		return root
	}
	root := ""
	for found := nearest(dir, "build-profile.json5"); found != "" && found != root; found = nearest(filepath.Dir(found), "build-profile.json5") {
		root = found
	}
	return root
}

func (p *project) resourcesOf(dir string) resourceSet {
	return p.resources.get(dir, func() resourceSet {
		// A damaged file is reported when it is checked itself; here its names are just missing.
		resources, _, _ := p.Resources(p.ctx, dir)
		set := resourceSet{}
		for _, resource := range resources {
			set[resource.Type] = append(set[resource.Type], resource.Name)
		}
		return set
	})
}

// visibleFrom lists the folders whose resources are compiled together with a
// module's code, the likeliest first. A HAR is compiled inside whatever uses it.
func (p *project) visibleFrom(module *arkts.Module) []string {
	dirs := []string{module.Dir, "AppScope"}
	add := func(dir string) {
		if dir != "" && !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	for _, dependency := range p.Dependencies {
		add(dependency.Path)
	}
	for i := 0; i < len(dirs); i++ {
		for _, other := range p.Modules {
			if other.Dir == dirs[i] {
				for _, dependency := range other.Dependencies {
					add(dependency.Path)
				}
			}
		}
	}
	if module.Kind == "har" {
		for _, other := range p.Modules {
			add(other.Dir)
		}
	}
	return dirs
}

// otherResourceDirs lists the installed packages and the module's source sets beside main.
func (p *project) otherResourceDirs(module *arkts.Module) (dirs []string) {
	for _, pattern := range []string{"oh_modules/.ohpm/*/oh_modules/*", "oh_modules/.ohpm/*/oh_modules/@*/*", "oh_modules/*", "oh_modules/@*/*",
		path.Join(module.Dir, "oh_modules/*"), path.Join(module.Dir, "oh_modules/@*/*"), path.Join(module.Dir, "src/*")} {
		found, _ := fs.Glob(os.DirFS(p.Root), pattern)
		dirs = append(dirs, slices.DeleteFunc(found, func(dir string) bool {
			return strings.HasPrefix(path.Base(dir), ".") || strings.HasPrefix(path.Base(dir), "@")
		})...)
	}
	return dirs
}
