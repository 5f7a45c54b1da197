package arkts

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/inventory"
	"mig/inventory/cache"
)

// Options adjust a scan.
type Options struct {
	Cache string // a folder; "" for none
}

// A scan is the result in the form that the cache keeps.
type scan struct {
	App      inventory.App
	Findings []diag.Finding
}

// Scan describes the HarmonyOS project at root. A file that cannot be read costs
// one finding; an error means that root is no such project, or that ctx ended.
func Scan(ctx context.Context, root string, opts Options) (*inventory.App, []diag.Finding, error) {
	project, err := LoadProject(root)
	if err != nil {
		return nil, nil, err
	}
	list, findings, err := cache.Walk(ctx, root, project.starts(), project.isInput)
	if err != nil {
		return nil, nil, err
	}
	store := func(name string) cache.Store { return cache.Store{Dir: opts.Cache, Name: "arkts-" + name, Root: root} }
	result, err := cache.Memo(store("app"), project.settings(), list, func() (scan, error) {
		inputs, err := project.read(ctx, store, list)
		if err != nil {
			return scan{}, err
		}
		return link(project, inputs), nil
	})
	findings = slices.Concat(findings, project.Findings, result.Findings)
	diag.SortByPlace(findings)
	return &result.App, slices.CompactFunc(findings, func(a, b diag.Finding) bool { return a.File == b.File && a.Rule == b.Rule && a.Subject == b.Subject }), err
}

// settings is the configuration as it was read, which an edit during the walk may have outdated.
func (p *Project) settings() (all []byte) {
	for _, name := range slices.Sorted(maps.Keys(p.configs)) {
		all = append(all, p.configs[name].JSON()...)
	}
	return all
}

func (p *Project) starts() []string {
	starts := append(slices.Sorted(maps.Keys(p.configs)), "AppScope", "hvigorfile.ts", "hvigorfile.js")
	dependencies := slices.Clone(p.Dependencies)
	for _, module := range p.Modules {
		starts, dependencies = append(starts, module.Dir), append(dependencies, module.Dependencies...)
	}
	for _, dependency := range dependencies {
		if dependency.isArchive() {
			starts = append(starts, dependency.Path)
		}
	}
	return starts
}

// isInput leaves out tests, and all that building or installing writes.
func (p *Project) isInput(name string, isDir bool) bool {
	base := path.Base(name)
	if isLitter(base) || base == "oh_modules" || base == "node_modules" && !strings.Contains(name, "/rawfile/") {
		return false
	}
	module := p.ModuleOf(name)
	if module == nil || module.Dir == name {
		return true
	}
	switch below := strings.TrimPrefix(name, module.Dir+"/"); below {
	case "build", "src/test", "src/ohosTest", "src/mock", "BuildProfile.ets":
		return false
	default:
		isNote := path.Ext(name) == ".md" && !strings.Contains(below, "/resources/")
		return isDir || isScript(name) || !isNote && (strings.HasPrefix(below, "src/") || strings.HasPrefix(below, "libs/"))
	}
}

// inputs is the content of a project's files, each read alone.
type inputs struct {
	scripts   []cache.Parsed[script]
	resources []Resource
	// entries are the scripts that profiles name, by the profile's path.
	entries map[string][]string
	// others holds the digests of the files that mig cannot look into.
	others   map[string]string
	findings []diag.Finding
}

func (p *Project) read(ctx context.Context, store func(name string) cache.Store, list []cache.File) (*inputs, error) {
	var scripts, documents, opaque []cache.File
	for _, file := range list {
		resource, isResource := resourceAt(file.Path)
		_, isConfig := p.configs[file.Path]
		switch {
		case isConfig:
		case isResource && resource.Type != "rawfile" && resource.Type != "resfile" && path.Ext(file.Path) == ".json":
			documents = append(documents, file)
		case !isResource && isScript(file.Path) && !strings.HasPrefix(path.Base(file.Path), "hvigorfile."): // a build script can change any page
			scripts = append(scripts, file)
		default:
			opaque = append(opaque, file)
		}
	}
	in := &inputs{entries: map[string][]string{}, others: map[string]string{}}
	var err error
	if in.scripts, in.findings, err = cache.Parse(ctx, store("code"), scripts, summarise); err != nil {
		return nil, err
	}
	parsed, unread, err := cache.Parse(ctx, store("json"), documents, readResourceJSON)
	if err != nil {
		return nil, err
	}
	in.findings = append(in.findings, unread...)
	// A file that could not be read still counts by its bytes.
	for _, file := range slices.Concat(scripts, documents) {
		if slices.ContainsFunc(in.findings, func(f diag.Finding) bool { return f.File == file.Path }) {
			opaque = append(opaque, file)
		}
	}
	for _, document := range parsed {
		in.resources, in.entries[document.Path] = append(in.resources, document.Value.Resources...), document.Value.Scripts
		if in.findings = append(in.findings, document.Value.Findings...); document.Value.Findings != nil {
			in.others[document.Path] = document.Digest
		}
	}
	return in, in.digest(ctx, store("files"), opaque)
}

func (in *inputs) digest(ctx context.Context, store cache.Store, list []cache.File) error {
	digests, err := cache.Memo(store, nil, list, func() ([]string, error) {
		return cache.Map(ctx, list, func(file cache.File) string {
			if digest, err := file.Digest(store.Root); err == nil {
				return digest
			}
			return "unreadable"
		})
	})
	for i, digest := range digests {
		if resource, ok := resourceAt(list[i].Path); ok && resource.Type != "element" {
			resource.Digest = digest
			in.resources = append(in.resources, resource)
		} else {
			in.others[list[i].Path] = digest
		}
	}
	return err
}
