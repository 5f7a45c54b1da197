package skill

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"sync"

	"mig/inventory"
	"mig/inventory/cache"
)

// A Codebase is one app, scanned. Its own paths are relative to Root.
type Codebase struct {
	Root string // absolute
	// Prefix leads from the repository to Root: "." or, for the Android side of a migration, "../app".
	Prefix string
	App    *inventory.App

	outlines sync.Map // by path
	graph    func() *fileGraph
	glossary func() map[string]string
}

// NewCodebase wraps the scan of the app at root.
func NewCodebase(root, prefix string, app *inventory.App) *Codebase {
	return &Codebase{
		Root: root, Prefix: prefix, App: app,
		graph:    sync.OnceValue(func() *fileGraph { return newFileGraph(app) }),
		glossary: sync.OnceValue(func() map[string]string { return newGlossary(app) }),
	}
}

func (c *Codebase) inRepository(file string) string { return path.Join(c.Prefix, file) }

// IsSource reports whether a file is an app's code on either platform.
func IsSource(file string) bool {
	return slices.Contains([]string{".kt", ".java", ".ets", ".ts"}, path.Ext(file)) && path.Base(file) != "hvigorfile.ts" && path.Base(file) != "BuildProfile.ets"
}

// Sources lists the code below a folder, without tests, build output and the modules inside it.
func (c *Codebase) Sources(ctx context.Context, dir string) (paths []string, err error) {
	found, _, err := cache.Walk(ctx, c.Root, []string{dir}, func(name string, isDir bool) bool {
		if !isDir {
			return IsSource(name)
		}
		base, inSources := path.Base(name), strings.Contains("/"+path.Dir(name)+"/", "/src/")
		isTests := path.Base(path.Dir(name)) == "src" && (strings.Contains(strings.ToLower(base), "test") || base == "mock")
		isOutput := base[0] == '.' || base == "oh_modules" || base == "node_modules" || base == "build" && !inSources
		return !isTests && !isOutput && !slices.ContainsFunc(c.App.Modules, func(m inventory.Module) bool { return m.Dir == name })
	})
	for _, file := range found {
		paths = append(paths, file.Path)
	}
	return paths, err
}

// AllSources lists the code of every module.
func (c *Codebase) AllSources(ctx context.Context) ([]string, error) {
	paths, err := c.Sources(ctx, ".")
	for _, module := range c.App.Modules {
		more, failure := c.Sources(ctx, module.Dir)
		paths, err = append(paths, more...), cmp.Or(err, failure)
	}
	slices.Sort(paths)
	return slices.Compact(paths), err
}

// moduleOf returns the folder of the innermost build module that holds a file, or ".".
func (c *Codebase) moduleOf(file string) string {
	dir := "."
	for _, m := range c.App.Modules {
		if Within(file, m.Dir) && (dir == "." || len(m.Dir) > len(dir)) {
			dir = m.Dir
		}
	}
	return dir
}

// A fileGraph is the scanner's dependency graph with whole files as its nodes.
type fileGraph struct {
	uses, usedBy map[string][]string
	// texts are the string resources that a file shows, itself or through a layout.
	texts map[string][]string
	units map[string][]inventory.Unit
	// nameWords counts the files that have each word in their name.
	nameWords tally
}

func newFileGraph(app *inventory.App) *fileGraph {
	g := &fileGraph{map[string][]string{}, map[string][]string{}, map[string][]string{}, map[string][]inventory.Unit{}, tally{}}
	for name, source := range app.Sources {
		file, _, _ := strings.Cut(name, ":")
		if !IsSource(file) {
			continue
		}
		for word := range wordsOf(stemOf(file)) {
			if name == file {
				g.nameWords[word]++
			}
		}
		for _, used := range source.Uses {
			switch head, _, _ := strings.Cut(used, ":"); {
			case IsSource(head) && head != file:
				g.uses[file], g.usedBy[head] = append(g.uses[file], head), append(g.usedBy[head], file)
			case slices.Contains([]string{"string", "layout", "menu", "xml"}, head):
				g.texts[file] = append(g.texts[file], app.Closure(used)...)
			}
		}
	}
	for _, lists := range []map[string][]string{g.uses, g.usedBy, g.texts} {
		for file, list := range lists {
			slices.Sort(list)
			lists[file] = slices.Compact(list)
		}
	}
	for _, unit := range app.Units() {
		g.units[unit.File] = append(g.units[unit.File], unit)
	}
	return g
}

// textsOf returns what a file's string resources say, in English and in Chinese.
func (c *Codebase) textsOf(file string) (texts []string) {
	for _, name := range c.graph().texts[file] {
		if strings.HasPrefix(name, "string:") {
			texts = append(texts, c.App.Sources[name].Literals...)
		}
	}
	return texts
}
