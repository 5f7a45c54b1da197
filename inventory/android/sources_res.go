package android

import (
	"context"
	"slices"
	"strings"

	"mig/internal/files"
	"mig/inventory"
	"mig/inventory/cache"
	"mig/inventory/res"
)

// Sources that stand for many files, since code reaches those by names that it computes.
const (
	assetsSource = "assets:all"
	nativeSource = "native:all"
	buildSource  = "gradle:scripts"
	anyResource  = "resources" // as a type
)

func resourceSource(ref res.Ref) string {
	switch ref.Type {
	case anyResource:
		return anyResource + ":all"
	case "style":
		ref.Name = strings.ReplaceAll(ref.Name, ".", "_")
	case "styleable":
		ref.Type = "declare-styleable"
		ref.Name, _, _ = strings.Cut(ref.Name, "_")
	}
	return ref.Type + ":" + ref.Name
}

// addResources makes a source of each resource, over all its locales and densities.
func (g *sourceGraph) addResources(ctx context.Context) error {
	type part struct {
		name, digest string
		uses         []string
	}
	valueParts, err := cache.Map(ctx, g.table.Configs(), func(config res.Config) (parts []part) {
		for ref, value := range g.table.Values(config) {
			digest, uses := g.describeElement(value.Element)
			if dot := strings.LastIndexByte(ref.Name, '.'); ref.Type == "style" {
				parent := value.Element.Attr("parent")
				uses = append(uses, resourceSource(res.Ref{Type: "style", Name: parent[strings.LastIndexByte(parent, '/')+1:]}),
					resourceSource(res.Ref{Type: "style", Name: ref.Name[:max(dot, 0)]}))
			}
			parts = append(parts, part{resourceSource(ref), qualifiers(value.File) + digest, uses})
		}
		return parts
	})
	if err != nil {
		return err
	}
	fileParts, err := cache.Map(ctx, g.table.Refs(), func(ref res.Ref) (parts []part) {
		for _, file := range g.table.Files(ref) {
			p := part{name: resourceSource(ref)}
			var root *res.Element
			if strings.HasSuffix(file.Path, ".xml") && ref.Type != "raw" {
				root = g.table.XML(file.Path)
			}
			if root != nil && ref.Type == "navigation" { // each destination is a root of its own page
				root = &res.Element{Name: root.Name, Attrs: root.Attrs, Children: root.Named("action")}
			}
			if root != nil {
				p.digest, p.uses = g.describeElement(root)
			} else {
				p.digest = g.digestFiles(file.Path)
			}
			p.digest = file.Qualifiers + p.digest
			parts = append(parts, p)
		}
		return parts
	})
	if err != nil {
		return err
	}
	digests, uses := map[string][]string{}, map[string][]string{}
	for _, parts := range slices.Concat(valueParts, fileParts) {
		for _, p := range parts {
			digests[p.name], uses[p.name] = append(digests[p.name], p.digest), append(uses[p.name], p.uses...)
		}
	}
	var all []string
	for name, list := range digests {
		digest := files.Digest([]byte(strings.Join(sorted(list), " ")))
		g.sources[name] = inventory.Source{Digest: digest, Uses: slices.DeleteFunc(sorted(uses[name]), func(used string) bool { return used == "style:" })}
		if !hasPrefix(name, "layout:", "navigation:", "menu:", "xml:") {
			all = append(all, name+digest)
		}
	}
	g.sources[resourceSource(res.Ref{Type: anyResource})] = inventory.Source{Digest: files.Digest([]byte(strings.Join(sorted(all), " ")))}

	var assets, native []string
	for _, m := range g.modules {
		assets, native = append(assets, m.Assets...), append(native, m.Native...)
	}
	g.addFiles(assetsSource, assets...)
	g.addFiles(nativeSource, native...)
	// The flavor decides constants that no file holds.
	build := g.digestFiles(g.project.Scripts...)
	if app := g.project.App; app != nil {
		build += app.Name + app.Variant()
	}
	g.sources[buildSource] = inventory.Source{Digest: files.Digest([]byte(build))}
	return nil
}

// qualifiers is the name of a values file's folder.
func qualifiers(path string) string {
	dir := path[:max(0, strings.LastIndexByte(path, '/'))]
	return dir[strings.LastIndexByte(dir, '/')+1:]
}

func (g *sourceGraph) addFiles(name string, starts ...string) {
	g.sources[name] = inventory.Source{Digest: g.digestFiles(starts...)}
}

func (g *sourceGraph) digestFiles(starts ...string) string {
	var all []byte
	for _, start := range starts {
		for _, f := range g.below(start) {
			// A file that cannot be read has the digest of none, until it can be.
			digest, _ := f.Digest(g.project.Root)
			all = append(append(all, f.Path...), digest...)
		}
	}
	return files.Digest(all)
}

func (g *sourceGraph) addElement(name string, e *res.Element) {
	digest, uses := g.describeElement(e)
	if earlier, ok := g.sources[name]; ok {
		digest, uses = files.Digest([]byte(earlier.Digest+digest)), append(uses, earlier.Uses...)
	}
	g.sources[name] = inventory.Source{Digest: digest, Uses: sorted(uses)}
}

// describeElement digests an element's meaning, and names the resources and classes that it refers to.
func (g *sourceGraph) describeElement(root *res.Element) (digest string, uses []string) {
	var content []byte
	refer := func(text string) {
		words := []string{text}
		if hasPrefix(text, "@{", "@={") {
			words = expressionWords(text)
		}
		for _, word := range words {
			if ref, ok := res.ParseRef(word); ok && ref.Type != "id" && !strings.HasPrefix(ref.Type, "android:") {
				uses = append(uses, resourceSource(ref))
			}
		}
	}
	for e := range root.All() {
		content = append(append(content, byte(len(e.Children))), e.Name...)
		for _, attr := range e.Attrs {
			if !strings.HasPrefix(attr.Name, "tools:") || attr.Name == "tools:node" {
				content = append(append(append(append(content, 0), attr.Name...), 0), attr.Value...)
				refer(attr.Value)
			}
		}
		// Space between elements means nothing, except inside a string.
		text, tail := e.Text, e.Tail
		if root.Name != "string" && strings.TrimSpace(text+tail) == "" && (len(e.Children) > 0 || text == "") {
			text, tail = "", ""
		} else if e == root {
			tail = ""
		}
		content = append(append(append(append(content, 0), text...), 0), tail...)
		refer(e.Text)
		if root.Name == "string" {
			continue
		}
		for _, class := range g.classesIn(e) {
			if !class.isPage() {
				uses = append(uses, g.sourceName(class))
			} else if e.Name == "variable" {
				uses = append(uses, g.membersOf(class)...)
			}
		}
	}
	return files.Digest(content), uses
}
