// Package gradle owns what mig knows of a Gradle build, read from its scripts
// without running them. Paths are slash-separated and relative to the root.
package gradle

import (
	"cmp"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"mig/internal/diag"
)

// A Kind says what a module builds.
type Kind string

// The kinds of module. Plain JVM and multiplatform modules are libraries.
const (
	Application Kind = "application"
	Library     Kind = "library"
	Test        Kind = "test"
)

// A Project is a Gradle build, seen in the debug variant of one flavor.
type Project struct {
	Root    string
	Modules []*Module // sorted by name
	// App is the application module named app, else the one that uses the most
	// modules. It is nil in a build of libraries alone.
	App *Module
	// Scripts are all the files that were read: settings, builds, catalogs and plugins.
	Scripts  []string
	Findings []diag.Finding
}

// A Module is one Gradle project. Its lists of folders and manifests hold only
// what exists, the one that wins a merge first.
type Module struct {
	Name      string // :feature:login
	Dir       string
	BuildFile string
	Kind      Kind
	// Namespace is "" where a script computes it or the manifest holds it.
	Namespace string
	// ApplicationID has the suffixes of the chosen flavors and of the debug build type.
	ApplicationID            string
	VersionName, VersionCode string
	Flavors                  []string // all that are declared
	Chosen                   []string // one for each dimension

	// Uses names the modules that it depends on directly, in declaration order.
	Uses         []string
	Dependencies []Dependency
	ResValues    []ResValue // the winner first

	Sources, Res, Assets, Native, Manifests []string
}

// Variant is the name that Gradle's tasks use: Debug or FreeDebug.
func (m *Module) Variant() string { return capital(camel(append(slices.Clone(m.Chosen), "debug"))) }

// A Dependency is an external library of the variant. Test libraries are left out.
type Dependency struct {
	Name    string // group:artifact
	Version string // "" where a platform or a computation gives it
	File    string
	Line    int
}

// A ResValue is a resource that a build script declares.
type ResValue struct {
	Type, Name, Value string
	File              string
	Line              int
}

// Load reads the build at root. The flavor is "" for the default, a flavor's
// name, or one for each dimension as in a variant's name (freeStaging). Where there
// are several applications, "module:" or "module:flavor" chooses one.
func Load(root, flavor string) (*Project, error) {
	colon := strings.LastIndexByte(flavor, ':')
	app, flavor := flavor[:max(0, colon)], flavor[colon+1:]
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return nil, diag.Inputf("the Android project %s is not a folder", root)
	}
	b := newBuild(root)
	p := &Project{Root: root}
	scripts := map[*Module][]*statement{}
	dirs := b.includes()
	for _, name := range slices.Sorted(maps.Keys(dirs)) {
		m := &Module{Name: name, Dir: dirs[name], BuildFile: b.buildFile(dirs[name]), Kind: Library}
		// A root or a folder that only groups modules has no sources.
		if b.has(m.Dir, "src") || b.has(m.Dir, "AndroidManifest.xml") || m.BuildFile != "" && name != ":" {
			scripts[m] = b.expand(m)
			p.Modules = append(p.Modules, m)
		}
	}
	if len(p.Modules) == 0 {
		return nil, diag.Inputf("%s is no Android project: it has no Gradle module; give the folder that holds settings.gradle", root)
	}

	accessors := map[string]string{}
	for _, m := range p.Modules {
		accessors[accessorKey(m.Name)] = m.Name
	}
	configure := func(m *Module, wanted string) {
		*m = Module{Name: m.Name, Dir: m.Dir, BuildFile: m.BuildFile, Kind: m.Kind}
		b.configure(m, scripts[m], wanted, accessors)
	}
	for _, m := range p.Modules {
		configure(m, flavor)
	}
	p.substitute()
	if p.App = p.mainApp(); app != "" {
		if p.App = p.Module(app); p.App == nil {
			return nil, diag.Inputf("the Android project has no module %q", app)
		}
	}
	if p.App != nil {
		if flavor != "" && !slices.ContainsFunc(p.App.Chosen, func(name string) bool { return names(flavor, name) }) {
			return nil, diag.Inputf("%s has no flavor %q; it has [%s]%s", p.App.Name, flavor, strings.Join(p.App.Flavors, ", "), diag.Suggest(flavor, p.App.Flavors))
		}
		// Gradle gives each library the flavor that the application has.
		for _, m := range p.Modules {
			if len(m.Flavors) > 0 && m != p.App {
				configure(m, camel(p.App.Chosen))
			}
		}
		p.substitute()
	}
	p.Scripts, p.Findings = slices.Sorted(maps.Keys(b.read)), b.findings
	return p, nil
}

// Module returns the module of that name, with or without its first colon, or nil.
func (p *Project) Module(name string) *Module {
	i, ok := slices.BinarySearchFunc(p.Modules, ":"+strings.TrimPrefix(name, ":"), func(m *Module, name string) int { return cmp.Compare(m.Name, name) })
	if !ok {
		return nil
	}
	return p.Modules[i]
}

// Merged returns the application and all that it uses, the module whose resources
// win first. Without an application it returns every library.
func (p *Project) Merged() []*Module {
	if p.App == nil {
		return p.Closure(slices.DeleteFunc(slices.Clone(p.Modules), func(m *Module) bool { return m.Kind == Test })...)
	}
	return p.Closure(p.App)
}

// Closure returns the roots and all that they use, in merge order: a module comes
// before those that it uses, and otherwise the one declared first comes first.
func (p *Project) Closure(roots ...*Module) (order []*Module) {
	seen := map[*Module]bool{nil: true}
	var visit func(m *Module)
	visit = func(m *Module) {
		if seen[m] {
			return
		}
		seen[m] = true
		for _, name := range slices.Backward(m.Uses) {
			visit(p.Module(name))
		}
		order = append(order, m)
	}
	for _, root := range slices.Backward(roots) {
		visit(root)
	}
	slices.Reverse(order)
	return order
}

// ResDirs returns the resource folders of the merged modules, the winner first.
func (p *Project) ResDirs() (dirs []string) {
	for _, m := range p.Merged() {
		dirs = append(dirs, m.Res...)
	}
	return dirs
}

// substitute links a module to those of the same build that it takes in published form.
func (p *Project) substitute() {
	for _, m := range p.Modules {
		for _, d := range m.Dependencies {
			group, artifact, _ := strings.Cut(d.Name, ":")
			local := p.Module(artifact)
			if local != nil && local != m && sameOwner(group, local.Namespace) && !slices.Contains(m.Uses, local.Name) {
				m.Uses = append(m.Uses, local.Name)
			}
		}
	}
}

// sameOwner compares the domains that two package names start with.
func sameOwner(a, b string) bool {
	parts := strings.SplitAfterN(a, ".", 3)
	return len(parts) > 1 && strings.HasPrefix(b, parts[0]+parts[1])
}

func (p *Project) mainApp() (app *Module) {
	most := 0
	for _, m := range p.Modules {
		if m.Kind != Application {
			continue
		}
		if path.Base(m.Dir) == "app" && path.Dir(m.Dir) == "." {
			return m
		}
		if size := len(p.Closure(m)); size > most {
			app, most = m, size
		}
	}
	return app
}

func capital(name string) string {
	if name == "" {
		return ""
	}
	return strings.ToUpper(name[:1]) + name[1:]
}

func camel(words []string) (name string) {
	for i, w := range words {
		if i > 0 {
			w = capital(w)
		}
		name += w
	}
	return name
}
