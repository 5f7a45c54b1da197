package arkts

import (
	"context"
	"path"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/inventory/cache"
	"mig/inventory/syntax"
)

// A Resource is one definition of a resource, for one set of qualifiers.
type Resource struct {
	Type  string // as in $r: string, color, float, media…; or profile, rawfile, resfile
	Name  string // for a rawfile, its path
	Value string // an element's value, if it is a single one
	File  string
	Line  int

	// Digest covers an element's value; a file's is taken when it is needed.
	Digest string
	// Uses are the resources that it refers to, as type:name.
	Uses []string
}

// Resources lists what a module's folder, or "AppScope", defines.
func (p *Project) Resources(ctx context.Context, dir string) (resources []Resource, findings []diag.Finding, err error) {
	starts := []string{path.Join(dir, "src/main/resources"), path.Join(dir, "resources")}
	list, findings, err := cache.Walk(ctx, p.Root, starts, func(name string, _ bool) bool { return !isLitter(path.Base(name)) })
	for _, file := range list {
		resource, ok := resourceAt(file.Path)
		if !ok {
			continue
		}
		if resource.Type != "element" {
			resources = append(resources, resource)
		} else if text, err := file.Text(p.Root); err != nil {
			findings = append(findings, cache.Unreadable(file.Path, err))
		} else {
			read := readResourceJSON(file.Path, text)
			resources, findings = append(resources, read.Resources...), append(findings, read.Findings...)
		}
	}
	return resources, findings, err
}

// resourceAt reads a path below a resources folder. The Type of a file of values is "element".
func resourceAt(file string) (Resource, bool) {
	_, below, ok := strings.Cut("/"+file, "/resources/")
	parts := strings.Split(below, "/")
	switch {
	case !ok || len(parts) < 2:
		return Resource{}, false
	case parts[0] == "rawfile" || parts[0] == "resfile":
		return Resource{Type: parts[0], Name: path.Join(parts[1:]...), File: file, Line: 1}, true
	case len(parts) == 3 && slices.Contains([]string{"element", "media", "profile"}, parts[1]):
		return Resource{Type: parts[1], Name: strings.TrimSuffix(parts[2], path.Ext(parts[2])), File: file, Line: 1}, true
	}
	return Resource{}, false
}

// A resourceJSON is what an element file, a profile or a layered image holds.
type resourceJSON struct {
	Resources []Resource
	// Scripts are the strings of a profile that may name code, such as a widget's page.
	Scripts  []string
	Findings []diag.Finding
}

func readResourceJSON(file string, text []byte) (read resourceJSON) {
	resource, _ := resourceAt(file)
	root, err := syntax.ParseJSON5(text)
	if err != nil {
		read.Findings = []diag.Finding{damagedJSON(file, err)}
	}
	if resource.Type != "element" {
		resource.Digest, resource.Uses = files.Digest(text), references(root)
		read.Resources, read.Scripts = []Resource{resource}, scriptPaths(root)
		return read
	}
	for _, group := range root.List() {
		for _, entry := range group.List() {
			read.Resources = append(read.Resources, Resource{Type: group.Key, Name: entry.Get("name").Text(), Value: entry.Get("value").Text(),
				File: file, Line: entry.Line, Digest: files.Digest(entry.JSON()), Uses: references(entry.Get("value"))})
		}
	}
	return read
}

// references finds the strings such as $color:accent.
func references(value *syntax.Value) (names []string) {
	for _, text := range scalars(value) {
		if name, ok := strings.CutPrefix(text, "$"); ok && strings.Contains(name, ":") && !strings.Contains(name, " ") {
			names = append(names, name)
		}
	}
	return names
}

func scriptPaths(value *syntax.Value) []string {
	return slices.DeleteFunc(scalars(value), func(text string) bool { return !isScript(text) })
}

func scalars(value *syntax.Value) (texts []string) {
	if value.Text() != "" {
		return []string{value.Text()}
	}
	for _, item := range value.List() {
		texts = append(texts, scalars(item)...)
	}
	return texts
}

func isScript(file string) bool {
	extension := path.Ext(file)
	return extension == ".ets" || extension == ".ts" || extension == ".js"
}

// isLitter names what editors and file managers leave behind, which differs between checkouts.
func isLitter(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || name == "Thumbs.db" || name == "desktop.ini"
}
