package arkts

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"mig/internal/files"
	"mig/inventory"
)

func (g *graph) addResources() {
	// The definition in base comes first, since its value is the default.
	resources := slices.Clone(g.resources)
	slices.SortStableFunc(resources, func(a, b Resource) int {
		return cmp.Or(-cmp.Compare(strings.Count(a.File, "/base/"), strings.Count(b.File, "/base/")), cmp.Compare(a.File, b.File))
	})
	for _, r := range resources {
		name := r.Type + ":" + r.Name
		source := g.App.Sources[name]
		source.Compiled, source.Uses = true, append(source.Uses, r.Uses...)
		source.Digest = files.Digest([]byte(source.Digest + path.Dir(r.File) + r.Digest))
		if r.Type == "media" {
			r.Value = r.File
		} else if r.Value != "" {
			source.Literals = append(source.Literals, r.Value)
		}
		if kind := resourceFactKind(r.Type); kind != "" && source.Facts == nil {
			source.Facts = []inventory.Fact{{Kind: kind, Name: r.Name, Value: r.Value, File: r.File, Line: r.Line}}
		}
		g.App.Sources[name] = source
	}
	g.resourceNames = slices.Sorted(maps.Keys(g.App.Sources))
	for _, name := range g.resourceNames {
		g.set(name, g.App.Sources[name])
		kind, _, _ := strings.Cut(name, ":")
		if g.App.Resources == nil {
			g.App.Resources = map[string]int{}
		}
		g.App.Resources[kind]++
	}
}

// resourcesWith returns the names that start with a prefix.
func (g *graph) resourcesWith(prefix string) []string {
	from, _ := slices.BinarySearch(g.resourceNames, prefix)
	to := from
	for to < len(g.resourceNames) && strings.HasPrefix(g.resourceNames[to], prefix) {
		to++
	}
	return g.resourceNames[from:to]
}

func (g *graph) lookup(prefix string) string {
	return g.add("lookup:"+prefix, func() inventory.Source {
		var all []byte
		for _, name := range g.App.Closure(g.resourcesWith(prefix)...) {
			all = append(append(all, name...), g.App.Sources[name].Digest...)
		}
		return inventory.Source{Digest: files.Digest(all), Compiled: true}
	})
}

// resourceNamed returns the source of the resources that a string may stand for, or "".
func (g *graph) resourceNamed(literal string) string {
	_, isResource := slices.BinarySearch(g.resourceNames, literal)
	_, isRawFile := slices.BinarySearch(g.resourceNames, "rawfile:"+literal)
	switch folder := path.Dir(literal); {
	case isResource:
		return literal
	case isRawFile && path.Ext(literal) == ".json" && folder != ".": // an animation names the images beside it
		return g.lookup("rawfile:" + folder)
	case isRawFile:
		return "rawfile:" + literal
	case len(g.resourcesWith("rawfile:"+strings.TrimSuffix(literal, "/")+"/")) > 0:
		return g.lookup("rawfile:" + literal)
	case strings.Contains(literal, "://rawfile/"),
		len(literal) > 2 && literal == path.Ext(literal) && slices.ContainsFunc(g.resourcesWith("rawfile:"), func(name string) bool { return strings.HasSuffix(name, literal) }):
		return g.lookup("rawfile:")
	}
	return ""
}
