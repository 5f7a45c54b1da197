// Package arkts owns the scan of a HarmonyOS project: its modules, pages,
// components and routes, and the graph of what each of them depends on.
//
// Each file is summarised alone, which is cached, and the summaries are then linked.
package arkts

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/inventory"
	"mig/inventory/syntax"
)

const (
	appFile     = "AppScope/app.json5"
	profileFile = "build-profile.json5"
	packageFile = "oh-package.json5"
)

// A Project is what a HarmonyOS project's configuration files say. Paths are
// slash-separated and relative to Root.
type Project struct {
	Root    string
	Bundle  string
	Modules []Module
	// Dependencies are those of the root oh-package.json5, which every module may import.
	Dependencies []Dependency
	// Findings name the configuration files that could not be read.
	Findings []diag.Finding

	configs map[string]*syntax.Value // every file that was read, by path
}

// A Module is one hvigor module.
type Module struct {
	inventory.Module
	Package      string // its name in oh-package.json5
	Main         string // the file that importing it by name gives, perhaps with no extension
	Dependencies []Dependency
	Abilities    []Ability
	Pages        []Route // from the page list; Name is as in "pages/Index"
	Routes       []Route // from the route map
	Permissions  []inventory.Fact
	// Registries are the files of the page list and the route map.
	Registries []string
}

// A Dependency is an entry of oh-package.json5.
type Dependency struct {
	Name, Version string
	Path          string // the folder or archive of a local one
	File          string
	Line          int
}

// An Ability is an ability or an extension ability of module.json5.
type Ability struct {
	Name, Source    string
	Entry, Exported bool
}

// A Route is an entry of a page list or a route map.
type Route struct {
	Name    string
	Source  string // the ArkTS file
	Builder string // "" in a page list
	File    string // where it is registered
	Line    int

	entry []byte // as compact JSON
}

// Manifest is the path of the module's module.json5.
func (m Module) Manifest() string { return path.Join(m.Dir, "src/main/module.json5") }

// LoadProject reads the configuration and no source code. It fails only when root
// is no HarmonyOS project, and then says what it is.
func LoadProject(root string) (*Project, error) {
	if err := inventory.RequireProject(root, inventory.HarmonyProject); err != nil {
		return nil, err
	}
	p := &Project{Root: root, configs: map[string]*syntax.Value{}}
	p.Bundle = p.config(appFile).Get("app", "bundleName").Text()
	p.Dependencies = p.dependencies(".")
	for _, module := range p.config(profileFile).Get("modules").List() {
		p.addModule(module.Get("name").Text(), join(".", module.Get("srcPath").Text()))
	}
	if len(p.Modules) == 0 {
		// One damaged build profile must not hide the whole app.
		for _, pattern := range []string{".", "*", "*/*"} {
			manifests, _ := fs.Glob(os.DirFS(root), Module{Module: inventory.Module{Dir: pattern}}.Manifest())
			for _, manifest := range manifests {
				p.addModule("", path.Join(manifest, "../../.."))
			}
		}
	}
	p.addLocal(p.Dependencies)
	slices.SortFunc(p.Modules, func(a, b Module) int { return cmp.Compare(a.Dir, b.Dir) })
	return p, nil
}

// ModuleOf returns the innermost module that holds a file, or nil.
func (p *Project) ModuleOf(file string) *Module {
	for i, module := range slices.Backward(p.Modules) {
		if module.Dir == "." || strings.HasPrefix(file, module.Dir) && strings.HasPrefix(file[len(module.Dir):], "/") {
			return &p.Modules[i]
		}
	}
	return nil
}

func (p *Project) moduleAt(dir string) *Module {
	if i := slices.IndexFunc(p.Modules, func(m Module) bool { return m.Dir == dir }); i >= 0 {
		return &p.Modules[i]
	}
	return nil
}

func (p *Project) addModule(name, dir string) {
	if p.moduleAt(dir) != nil {
		return
	}
	m := Module{Module: inventory.Module{Dir: dir}, Dependencies: p.dependencies(dir)}
	manifest, description := p.config(m.Manifest()).Get("module"), p.config(path.Join(dir, packageFile))
	if manifest == nil && description == nil {
		return
	}
	p.config(path.Join(dir, profileFile))
	m.Name, m.Kind = cmp.Or(name, manifest.Get("name").Text(), path.Base(dir)), cmp.Or(manifest.Get("type").Text(), "har")
	m.Package, m.Main = description.Get("name").Text(), join(dir, cmp.Or(description.Get("main").Text(), "Index"))
	m.readManifest(manifest)

	list, file := p.profile(&m, manifest.Get("pages").Text())
	for _, page := range list.Get("src").List() {
		m.Pages = append(m.Pages, Route{Name: page.Text(), File: file, Line: page.Line, entry: page.JSON(),
			Source: join(dir, "src/main/ets", strings.TrimSuffix(page.Text(), ".ets")+".ets")})
	}
	list, file = p.profile(&m, manifest.Get("routerMap").Text())
	for _, route := range list.Get("routerMap").List() {
		m.Routes = append(m.Routes, Route{Name: route.Get("name").Text(), File: file, Line: route.Line, entry: route.JSON(),
			Source: join(dir, route.Get("pageSourceFile").Text()), Builder: route.Get("buildFunction").Text()})
	}
	p.Modules = append(p.Modules, m)
	p.addLocal(m.Dependencies)
}

func (m *Module) readManifest(manifest *syntax.Value) {
	for _, ability := range slices.Concat(manifest.Get("abilities").List(), manifest.Get("extensionAbilities").List()) {
		name := ability.Get("name").Text()
		m.Abilities = append(m.Abilities, Ability{
			Name:     name,
			Source:   join(m.Dir, "src/main", cmp.Or(ability.Get("srcEntry").Text(), ability.Get("srcEntrance").Text())),
			Entry:    m.Kind == "entry" && name == cmp.Or(manifest.Get("mainElement").Text(), name) && !slices.ContainsFunc(m.Abilities, func(a Ability) bool { return a.Entry }),
			Exported: ability.Get("exported").Text() == "true",
		})
	}
	for _, permission := range manifest.Get("requestPermissions").List() {
		m.Permissions = append(m.Permissions,
			inventory.Fact{Kind: inventory.Permission, Name: permission.Get("name").Text(), File: m.Manifest(), Line: permission.Line})
	}
}

// addLocal adds the modules that are depended on but missing from the build profile.
func (p *Project) addLocal(dependencies []Dependency) {
	for _, dependency := range dependencies {
		if dependency.Path != "" && !dependency.isArchive() {
			p.addModule("", dependency.Path)
		}
	}
}

func (d Dependency) isArchive() bool {
	return slices.Contains([]string{".har", ".tgz"}, path.Ext(d.Path))
}

func (p *Project) dependencies(dir string) (list []Dependency) {
	file := path.Join(dir, packageFile)
	description := p.config(file)
	for _, entry := range slices.Concat(description.Get("dependencies").List(), description.Get("dynamicDependencies").List()) {
		dependency := Dependency{Name: entry.Key, Version: entry.Text(), File: file, Line: entry.Line}
		if local, ok := strings.CutPrefix(entry.Text(), "file:"); ok || strings.HasPrefix(local, ".") {
			dependency.Path = join(dir, local)
		}
		list = append(list, dependency)
	}
	return list
}

// profile reads the registry that a reference such as $profile:main_pages names.
func (p *Project) profile(m *Module, reference string) (*syntax.Value, string) {
	name, ok := strings.CutPrefix(reference, "$profile:")
	if !ok {
		return nil, ""
	}
	file := join(m.Dir, "src/main/resources/base/profile", name+".json")
	m.Registries = append(m.Registries, file)
	return p.config(file), file
}

// config gives nil for a file that is missing, and a finding too for one that is damaged.
func (p *Project) config(file string) *syntax.Value {
	if value, ok := p.configs[file]; ok {
		return value
	}
	var value *syntax.Value
	text, err := files.ReadText(filepath.Join(p.Root, filepath.FromSlash(file)))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		value, err = syntax.ParseJSON5(text)
	}
	if err != nil {
		p.Findings = append(p.Findings, damagedJSON(file, err))
	}
	p.configs[file] = value
	return value
}

func damagedJSON(file string, err error) diag.Finding {
	finding := diag.Finding{Rule: "unreadable-file", Severity: diag.Warning, File: file, Message: "left out of the scan: it is huge or cannot be opened", Fix: "repair it"}
	if fault, ok := errors.AsType[*syntax.JSON5Error](err); ok {
		finding.Line, finding.Message = fault.Line, "left out of the scan: "+fault.Message
	}
	return finding
}

// join is path.Join for paths that were perhaps typed on Windows.
func join(parts ...string) string {
	return path.Clean(strings.ReplaceAll(strings.Join(parts, "/"), `\`, "/"))
}
