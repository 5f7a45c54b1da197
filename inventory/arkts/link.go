package arkts

import (
	"path"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/inventory"
)

// A linker joins the files' summaries into an App.
type linker struct {
	scan
	*inputs
	project              *Project
	files                []*file
	byPath, byFoldedPath map[string]*file
	loads                map[loading]*file
	symbols              []*symbol
	units                []*unit
	routes               map[string][]*route
	// builders maps each symbol that exists to register a page to that page.
	builders map[*symbol]*symbol
}

func link(project *Project, in *inputs) scan {
	l := &linker{project: project, inputs: in, byPath: map[string]*file{}, byFoldedPath: map[string]*file{},
		loads: map[loading]*file{}, routes: map[string][]*route{}, builders: map[*symbol]*symbol{}}
	l.App.ID, l.Findings = project.Bundle, in.findings
	for _, parsed := range in.scripts {
		f := newFile(parsed.Path, parsed.Digest, parsed.Value, project.ModuleOf(parsed.Path))
		l.files, l.byPath[f.path], l.byFoldedPath[strings.ToLower(f.path)] = append(l.files, f), f, f
		l.symbols = append(l.symbols, f.symbols...)
		if f.Fault != "" {
			l.Findings = append(l.Findings, diag.Finding{Rule: "syntax-error", Severity: diag.Warning, File: f.path, Line: f.FaultLine,
				Message: "the scan may have missed parts of this file: " + f.Fault, Fix: "repair it"})
		}
	}
	l.describeModules()
	l.findPages()
	l.findParts()
	l.markCompiled()
	l.nameUnits()
	l.buildSources()
	l.describeUnits()
	return l.scan
}

func (l *linker) describeModules() {
	dependencies := slices.Clone(l.project.Dependencies)
	for _, module := range l.project.Modules {
		l.App.Modules, dependencies = append(l.App.Modules, module.Module), append(dependencies, module.Dependencies...)
		l.App.Facts = append(l.App.Facts, module.Permissions...)
	}
	for _, d := range dependencies {
		if d.Path == "" || d.isArchive() {
			l.App.Facts = append(l.App.Facts, inventory.Fact{Kind: inventory.Dependency, Name: d.Name, Value: d.Version, File: d.File, Line: d.Line})
		}
	}
	l.App.Facts = inventory.SortFacts(l.App.Facts)
}

// packaged returns the modules that end up in the app. In a library project that is all.
func (l *linker) packaged() []*Module {
	var all, installed []*Module
	for i, module := range l.project.Modules {
		if all = append(all, &l.project.Modules[i]); module.Kind != "har" {
			installed = append(installed, &l.project.Modules[i])
		}
	}
	if installed == nil {
		return all
	}
	return reach(installed, func(m *Module) []*Module {
		return slices.DeleteFunc(slices.Clone(all), func(other *Module) bool {
			return !slices.ContainsFunc(slices.Concat(m.Dependencies, l.project.Dependencies), func(d Dependency) bool {
				return d.Path == other.Dir || d.Name == other.Package
			})
		})
	})
}

// markCompiled follows imports from everything that the configuration names, as the compiler does.
func (l *linker) markCompiled() {
	var roots []*file
	packaged := l.packaged()
	for _, module := range packaged {
		for _, route := range slices.Concat(module.Pages, module.Routes) {
			roots = append(roots, l.fileAt(route.Source))
		}
		if module.Kind == "shared" || !slices.ContainsFunc(packaged, func(m *Module) bool { return m.Kind != "har" }) {
			roots = append(roots, l.fileAt(module.Main))
		}
		for _, ability := range module.Abilities {
			roots = append(roots, l.fileAt(ability.Source))
		}
		roots = slices.Concat(roots, l.configured(module), l.loadedAtRunTime(module))
	}
	for _, u := range l.units {
		// A router's build plug-in writes the route map for these.
		if slices.ContainsFunc(u.symbol.Decorators, isRouteDecorator) && slices.Contains(packaged, u.symbol.file.module) {
			roots = append(roots, u.symbol.file)
		}
	}
	for _, f := range reach(present(roots), l.loaded) {
		f.compiled = true
	}
}

// configured returns the scripts that a module's configuration starts, other than
// abilities and pages: its stage, start-up tasks, widgets and workers.
func (l *linker) configured(m *Module) (found []*file) {
	names := append(scriptPaths(l.project.configs[path.Join(m.Dir, profileFile)]), l.project.configs[m.Manifest()].Get("module", "srcEntry").Text())
	for profile, scripts := range l.entries {
		if len(scripts) > 0 && l.project.ModuleOf(profile) == m {
			names = append(names, scripts...)
		}
	}
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return name == "" }) {
		found = append(found, l.fileAt(join(m.Dir, name)), l.fileAt(join(m.Dir, "src/main", name)))
	}
	return present(found)
}

// loadedAtRunTime returns what a build profile lists for imports whose names are computed.
func (l *linker) loadedAtRunTime(m *Module) (found []*file) {
	listed := l.project.configs[path.Join(m.Dir, profileFile)].Get("buildOption", "arkOptions", "runtimeOnly")
	for _, name := range scalars(listed.Get("packages")) {
		found = append(found, l.load(&file{module: m}, name))
	}
	for _, folder := range scalars(listed.Get("sources")) {
		prefix := join(m.Dir, folder) + "/"
		found = append(found, slices.DeleteFunc(slices.Clone(l.files), func(f *file) bool { return !strings.HasPrefix(f.path, prefix) })...)
	}
	return found
}

// loaded returns every file that the compiler visits because of this one.
func (l *linker) loaded(f *file) (found []*file) {
	for _, b := range slices.Concat(f.Imports, f.Exports) {
		if b.From != "" {
			found = append(found, l.load(f, b.From))
		}
	}
	for _, s := range f.symbols {
		for _, specifier := range s.Loads {
			found = append(found, l.load(f, specifier))
		}
	}
	return present(found)
}

func present[T any](items []*T) []*T {
	return slices.DeleteFunc(items, func(item *T) bool { return item == nil })
}
