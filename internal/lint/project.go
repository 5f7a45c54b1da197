package lint

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"mig/inventory/arkts"
	"mig/inventory/cache"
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
	ctx     context.Context
	local   []arkts.Dependency
	sources func() map[string]string

	visible      memo[[]string]        // by module folder
	others       memo[[]string]        // by module folder
	elementTexts memo[[]byte]          // by file
	folders      memo[resourceFolder]  // by module folder
	elements     memo[resourceSet]     // by file
	reached      memo[map[string]bool] // by the stage of the build
}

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
		p := &project{Project: loaded, ctx: all.ctx, local: localPackages(loaded)}
		p.sources = sync.OnceValue(p.readSources)
		return p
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

// readSources reads every script and JSON file of the project, by path. It is slow,
// so it serves only to explain something that is already amiss.
func (p *project) readSources() map[string]string {
	list, _, _ := cache.Walk(p.ctx, p.Root, []string{"."}, func(name string, isDir bool) bool {
		if isDir {
			return !isToolFolder(name) && path.Base(name) != "element" && path.Base(name) != "rawfile" || strings.Contains(name, "/ets/")
		}
		return isScript(name) || path.Ext(name) == ".json" || path.Ext(name) == ".json5"
	})
	sources := map[string]string{}
	for _, file := range list {
		text, _ := file.Text(p.Root) // a failure is reported when the file is checked itself
		sources[file.Path] = string(text)
	}
	return sources
}

func isScript(file string) bool {
	return slices.Contains([]string{".ets", ".ts", ".js"}, path.Ext(file))
}
