package res

import (
	"cmp"
	"slices"
	"strings"

	"mig/inventory/gradle"
)

// A Manifest is one AndroidManifest.xml of a module.
type Manifest struct {
	Path   string
	Module *gradle.Module
	Root   *Element
}

// Manifests returns the readable manifests of the modules, the winner first.
func (t *Table) Manifests(modules []*gradle.Module) (manifests []Manifest) {
	for _, module := range modules {
		for _, path := range module.Manifests {
			if root := t.XML(path); root != nil {
				manifests = append(manifests, Manifest{path, module, root})
			}
		}
	}
	return manifests
}

// Class qualifies a component's name, which may be relative to the module's package.
func (m Manifest) Class(name string) string {
	if owner := cmp.Or(m.Root.Attr("package"), m.Module.Namespace); owner != "" && strings.IndexByte(name, '.') <= 0 {
		return owner + "." + strings.TrimPrefix(name, ".")
	}
	return name
}

// Application returns an attribute of the merged application element, such as android:theme.
func Application(manifests []Manifest, attribute string) (value string) {
	for _, m := range manifests {
		value = cmp.Or(value, m.Root.Child("application").Attr(attribute))
	}
	return value
}

// A Request is a permission that a manifest asks for.
type Request struct {
	Name string
	// MaxSDK is the last API level that it is asked for on, or "".
	MaxSDK string
	File   string
	Line   int
}

// Permissions returns those of the merged manifest, sorted.
func Permissions(manifests []Manifest) (requests []Request) {
	seen := map[string]bool{"": true}
	for _, m := range manifests {
		for _, e := range slices.Concat(m.Root.Named("uses-permission"), m.Root.Named("uses-permission-sdk-23")) {
			name := e.Attr("android:name")
			if !seen[name] && e.Attr("tools:node") != "remove" {
				requests = append(requests, Request{name, e.Attr("android:maxSdkVersion"), m.Path, e.Line})
			}
			seen[name] = true
		}
	}
	slices.SortFunc(requests, func(a, b Request) int { return cmp.Compare(a.Name, b.Name) })
	return requests
}
