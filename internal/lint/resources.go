package lint

import (
	"bytes"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/inventory/arkts"
)

type resourceName struct{ kind, name string }

type resourceSet map[resourceName]bool

func newResourceSet(resources []arkts.Resource) resourceSet {
	set := make(resourceSet, len(resources))
	for _, resource := range resources {
		set[resourceName{resource.Type, resource.Name}] = true
	}
	return set
}

// A resourceFolder is what a listing tells: the resources that are whole files,
// and the files of values, which are read only when needed.
type resourceFolder struct {
	files    resourceSet
	elements []string
}

// resourceCheck applies a check to the literal that a call of the function names.
func resourceCheck(function string, check func(p *pass, literal *node, reference string) *diag.Finding) func(*pass, *node) {
	return func(p *pass, call *node) {
		if receiver, called := methodCall(call); receiver != nil || called != function {
			return
		}
		literal := argument(call, 0)
		reference, ok := literal.StringValue()
		// A shared package's resources, [name].…, are resolved at run time.
		if !ok || strings.HasPrefix(reference, "[") {
			return
		}
		if finding := check(p, literal, strings.TrimSpace(reference)); finding != nil && literal.Is("template_string") {
			finding.Severity = diag.Warning // as in the compiler
		}
	}
}

func checkResourceForm(p *pass, literal *node, reference string) *diag.Finding {
	if parts := strings.Split(reference, "."); len(parts) == 3 && (parts[0] == "app" || parts[0] == "sys") {
		return nil
	}
	return p.reportf(literal, "%q is not of the form app.type.name", reference)
}

func checkResource(p *pass, literal *node, reference string) *diag.Finding {
	if parts := strings.Split(reference, "."); len(parts) == 3 && parts[0] == "app" {
		return p.checkResourceName(literal, parts[1], parts[2])
	}
	return nil
}

func checkRawfile(p *pass, literal *node, reference string) *diag.Finding {
	return p.checkResourceName(literal, "rawfile", reference)
}

func (p *pass) checkResourceName(literal *node, kind, name string) *diag.Finding {
	project, module := p.place.project, p.place.module
	visible := project.visible.get(module.Dir, func() []string { return project.visibleFrom(module) })
	// Translations are most of the bytes, so the usual file comes first, and
	// another is parsed only if it spells the name.
	usual := func(file string) bool { return strings.HasSuffix(file, "/base/element/"+kind+".json") }
	spells := func(file string) bool { return bytes.Contains(project.elementText(file), []byte(`"`+name+`"`)) }
	defines := func(dirs []string, reads func(string) bool) bool {
		for set := range project.resourceSets(dirs, reads) {
			if set[resourceName{kind, name}] {
				return true
			}
		}
		return false
	}
	if defines(visible, usual) || defines(visible, spells) || defines(project.others.get(module.Dir, func() []string { return project.otherResourceDirs(module) }), spells) {
		return nil
	}
	finding := p.reportf(literal, "the module %s has no %s named %q", module.Name, kind, name)
	var known []string
	for set := range project.resourceSets(visible, usual) {
		for resource := range set {
			if resource.kind == kind {
				known = append(known, resource.name)
			}
		}
	}
	slices.Sort(known)
	if similar := diag.Nearest(name, known); similar != "" {
		finding.Fix = "use " + similar + ", or " + finding.Fix
	}
	if harmony := harmonyTypeOf(kind); harmony != "" {
		finding.Fix = "HarmonyOS calls this type app." + harmony
	}
	return finding
}

func harmonyTypeOf(androidType string) string {
	switch androidType {
	case "drawable", "mipmap":
		return "media"
	case "dimen":
		return "float"
	case "bool":
		return "boolean"
	case "plurals":
		return "plural"
	case "array":
		return "strarray"
	}
	return ""
}

// resourceSets yields what the folders define, in whole files and in the chosen files of values.
func (p *project) resourceSets(dirs []string, reads func(file string) bool) iter.Seq[resourceSet] {
	return func(yield func(resourceSet) bool) {
		for _, dir := range dirs {
			folder := p.folders.get(dir, func() resourceFolder { return p.listResources(dir) })
			if !yield(folder.files) {
				return
			}
			for _, file := range folder.elements {
				if reads(file) && !yield(p.elements.get(file, func() resourceSet { return newResourceSet(arkts.ResourceNames(file, p.elementText(file))) })) {
					return
				}
			}
		}
	}
}

func (p *project) elementText(file string) []byte {
	return p.elementTexts.get(file, func() []byte {
		text, _ := files.ReadText(filepath.Join(p.Root, filepath.FromSlash(file))) // it is reported when it is checked itself
		return text
	})
}

func (p *project) listResources(dir string) resourceFolder {
	resources := p.ResourceFiles(p.ctx, dir)
	folder := resourceFolder{files: newResourceSet(resources)}
	for _, resource := range resources {
		if resource.Type == "element" {
			folder.elements = append(folder.elements, resource.File)
		}
	}
	return folder
}

// visibleFrom lists the folders whose resources are compiled together with a
// module's code, the likeliest first. A HAR is compiled inside whatever uses it.
func (p *project) visibleFrom(module *arkts.Module) []string {
	var (
		dirs []string
		add  func(dir string)
	)
	add = func(dir string) {
		if dir == "" || slices.Contains(dirs, dir) {
			return
		}
		dirs = append(dirs, dir)
		if found := p.ModuleOf(dir + "/"); found != nil {
			for _, dependency := range found.Dependencies {
				add(dependency.Path)
			}
		}
	}
	add(module.Dir)
	add("AppScope")
	for _, dependency := range p.Dependencies {
		add(dependency.Path)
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
