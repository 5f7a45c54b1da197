package arkts

import (
	"context"
	"encoding/json"
	"path"

	"mig/inventory/cache"
)

// ResourceFiles lists the resource files of a module's folder, or "AppScope", and
// reads none. A file of values has the Type "element"; ResourceNames reads it.
func (p *Project) ResourceFiles(ctx context.Context, dir string) (resources []Resource) {
	starts := []string{path.Join(dir, "src/main/resources"), path.Join(dir, "resources")}
	list, _, _ := cache.Walk(ctx, p.Root, starts, func(name string, _ bool) bool { return !isLitter(path.Base(name)) })
	for _, file := range list {
		if resource, ok := resourceAt(file.Path); ok {
			resources = append(resources, resource)
		}
	}
	return resources
}

// ResourceNames gives only the types and names in a file of values, which is many
// times quicker than Resources. A damaged file has none.
func ResourceNames(file string, text []byte) (resources []Resource) {
	var groups map[string][]struct{ Name string }
	if json.Unmarshal(text, &groups) != nil {
		return readResourceJSON(file, text).Resources
	}
	for kind, entries := range groups {
		for _, entry := range entries {
			resources = append(resources, Resource{Type: kind, Name: entry.Name, File: file})
		}
	}
	return resources
}
