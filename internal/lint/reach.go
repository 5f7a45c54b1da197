package lint

import (
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mig/internal/diag"
	"mig/inventory/arkts"
)

// softenIfUnbuilt turns errors into warnings in a file that the app's build never
// reads, such as dead code or a test, because the compiler does not reject it.
func (p *pass) softenIfUnbuilt() {
	project := p.place.project
	for i := range p.findings {
		finding := &p.findings[i]
		if finding.Severity != diag.Error || len(project.Findings) > 0 {
			continue
		}
		// The type checker follows every import. Resources are resolved later, once unused imports are gone.
		stage := checking
		if finding.Rule == "unknown-resource" || finding.Rule == "unknown-rawfile" {
			stage = bundling
		}
		if reached := project.reached.get(stage, func() map[string]bool { return project.reach(stage) }); reached != nil && !reached[p.place.file] {
			finding.Severity = diag.Warning
			finding.Message += "; only a warning, since the app's build does not reach this file"
		}
	}
}

// The stages of a build.
const (
	checking = "checking"
	bundling = "bundling"
)

// reach finds the files that a build may read, or nil if there is no app to start
// from. A file that it misses would hide an error, so it errs the other way: any
// quoted path counts, in code, comments or configuration, by its last parts alone.
func (p *project) reach(stage string) map[string]bool {
	if !slices.ContainsFunc(p.Modules, func(m arkts.Module) bool { return len(m.Pages)+len(m.Abilities) > 0 }) {
		return nil
	}
	sources, byName, reached := p.sources(), map[string][]string{}, map[string]bool{}
	var queue []string
	add := func(file string) {
		if !reached[file] {
			reached[file], queue = true, append(queue, file)
		}
	}
	for file, text := range sources {
		if isScript(file) {
			byName[path.Base(stem(file))] = append(byName[path.Base(stem(file))], file)
		}
		if p.startsBuild(file, text) {
			add(file)
		}
	}
	for len(queue) > 0 {
		from, text := queue[0], sources[queue[0]]
		queue = queue[1:]
		if stage == bundling {
			text = withoutUnusedImports(text)
		}
		for quoted := range betweenQuotes(text) {
			for _, target := range p.targetsOf(from, quoted) {
				for _, file := range byName[path.Base(target)] {
					if !reached[file] && strings.HasSuffix("/"+stem(file), "/"+target) {
						add(file)
					}
				}
			}
			// A build profile can list whole folders for dynamic imports.
			if path.Base(from) == "build-profile.json5" && strings.Contains(quoted, "src/") {
				folder := path.Join(path.Dir(from), quoted) + "/"
				for file := range sources {
					if strings.HasPrefix(file, folder) {
						add(file)
					}
				}
			}
		}
	}
	return reached
}

// betweenQuotes yields the text between any two neighbouring quotes on a line,
// which includes every string however the quotes pair up.
func betweenQuotes(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := -1
		for i := range len(text) {
			switch text[i] {
			case '\n':
				start = -1
			case '\'', '"', '`':
				if start >= 0 && start < i && !yield(text[start:i]) {
					return
				}
				start = i + 1
			}
		}
	}
}

var namedImport = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`import\s*\{\s*(\w+)\s*\}\s*from\s*['"][^'"\n]+['"]`) })

func withoutUnusedImports(text string) string {
	rest := text
	for _, statement := range namedImport().FindAllStringSubmatch(text, -1) {
		if strings.Count(text, statement[1]) == strings.Count(statement[0], statement[1]) {
			rest = strings.Replace(rest, statement[0], "", 1)
		}
	}
	return rest
}

// stem ignores case and extension, as imports may.
func stem(file string) string {
	for _, extension := range []string{".ets", ".ts", ".js", ".d"} {
		file = strings.TrimSuffix(file, extension)
	}
	return strings.ToLower(file)
}

func isTestSource(file string) bool {
	return slices.ContainsFunc([]string{"/src/ohosTest/", "/src/test/", "/src/mock/"}, func(set string) bool { return strings.Contains("/"+file, set) })
}

// startsBuild reports whether a file is, or is meant to be, read without being imported.
func (p *project) startsBuild(file, text string) bool {
	module := p.ModuleOf(file)
	switch {
	case isTestSource(file), path.Base(file) == "oh-package.json5", strings.HasSuffix(file, "-lock.json5"):
		return false
	case !isScript(file):
		return true
	case module == nil:
		return false
	}
	// A shared package, and a library that no module uses, are built whole.
	return module.Kind == "shared" || module.Kind == "har" && !slices.ContainsFunc(p.local, func(d arkts.Dependency) bool { return d.Path == module.Dir }) ||
		strings.Contains(text, "@Entry") || strings.Contains(text, "NavDestination(") || hasRouteAnnotation(text)
}

// localPackages lists the names by which the project's own modules are imported.
func localPackages(p *arkts.Project) (local []arkts.Dependency) {
	all := slices.Clone(p.Dependencies)
	for _, module := range p.Modules {
		all = append(all, module.Dependencies...)
	}
	for _, dependency := range all {
		if named := (arkts.Dependency{Name: dependency.Name, Path: dependency.Path}); named.Path != "" && !slices.Contains(local, named) {
			local = append(local, named)
		}
	}
	return local
}

// targetsOf gives the endings of the files that a string in a file may name.
func (p *project) targetsOf(from, text string) (targets []string) {
	imports := func(name string) { targets = append(targets, stem(name), stem(path.Join(name, "index"))) }
	text = strings.ReplaceAll(text, `\`, "/")
	_, below, inSources := strings.Cut("/"+text, "/ets/")
	switch {
	case isScript(from) && strings.HasPrefix(text, "."):
		imports(path.Join(path.Dir(from), text))
	case inSources:
		imports(below)
	case !isScript(from):
		targets = append(targets, stem(path.Clean("/" + text)[1:]))
	case strings.Contains(text, "/"):
		imports(path.Clean(text))
	}
	for _, dependency := range p.local {
		if rest, ok := strings.CutPrefix(text, dependency.Name); ok && (rest == "" || rest[0] == '/') {
			imports(path.Join(dependency.Path, rest))
			if module := p.ModuleOf(dependency.Path + "/"); module != nil && rest == "" {
				imports(module.Main)
			}
		}
	}
	return targets
}
