package android

import (
	"cmp"
	"context"
	"maps"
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
	unreadValues = "values:unreadable"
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

// A resourcePart is a resource in one locale or density.
type resourcePart struct {
	name, folder, content string
	uses                  []string
	literal               string
}

// paired reports whether ports are likely to have their texts in a file's language.
func paired(file res.File) bool {
	return file.Config.Language == "" || file.Config.Language == "zh" || file.Config.Language == "en"
}

// cutTranslations reads the other languages. They are most of an app's bytes, so
// they are only cut into entries; a file that resists is left to the parser.
func (s *scan) cutTranslations(ctx context.Context) map[string][]res.RawEntry {
	cut := map[string][]res.RawEntry{}
	for _, file := range s.table.ValueFiles() {
		if listed := s.below(file.Path); !paired(file) && len(listed) == 1 && ctx.Err() == nil {
			text, _ := listed[0].Text(s.project.Root)
			if entries, ok := res.SplitEntries(string(text)); ok {
				cut[file.Path] = entries
			}
		}
	}
	return cut
}

func (g *sourceGraph) valueParts(file res.File) (parts []resourcePart) {
	if _, cut := g.translations()[file.Path]; cut {
		return nil
	}
	root := g.table.XML(file.Path)
	if root == nil {
		return []resourcePart{{name: unreadValues, folder: file.Path, content: g.digestFiles(file.Path)}}
	}
	for _, e := range root.Children {
		kind := cmp.Or(e.Attr("type"), e.Name)
		if strings.HasSuffix(kind, "-array") {
			kind = "array"
		}
		ref := res.NewRef(kind, e.Attr("name"))
		content, uses := g.describeElement(e)
		if parent := cmp.Or(e.Attr("parent"), ref.Name[:max(strings.LastIndexByte(ref.Name, '.'), 0)]); kind == "style" && parent != "" {
			uses = append(uses, resourceSource(res.Ref{Type: kind, Name: parent[strings.LastIndexByte(parent, '/')+1:]}))
		}
		part := resourcePart{name: resourceSource(ref), folder: file.Qualifiers, content: content, uses: uses}
		if paired(file) && kind == "string" && len(uses) == 0 {
			part.literal = (&res.Value{File: file.Path}).Text(e)
		}
		parts = append(parts, part)
	}
	return parts
}

func (g *sourceGraph) fileParts(ref res.Ref) (parts []resourcePart) {
	for _, file := range g.table.Files(ref) {
		p := resourcePart{name: resourceSource(ref), folder: file.Qualifiers}
		var root *res.Element
		if strings.HasSuffix(file.Path, ".xml") && ref.Type != "raw" {
			root = g.table.XML(file.Path)
		}
		if root != nil && ref.Type == "navigation" { // each destination is a root of its own page
			root = &res.Element{Name: root.Name, Attrs: root.Attrs, Children: root.Named("action")}
		}
		if root != nil {
			p.content, p.uses = g.describeElement(root)
		} else {
			p.content = g.digestFiles(file.Path)
		}
		parts = append(parts, p)
	}
	return parts
}

// addResources makes a source of each resource, over all its locales and densities.
func (g *sourceGraph) addResources(ctx context.Context) error {
	values, err := cache.Map(ctx, g.table.ValueFiles(), g.valueParts)
	if err != nil {
		return err
	}
	others, err := cache.Map(ctx, g.table.Refs(), g.fileParts)
	if err != nil {
		return err
	}
	// Parts stay in the order of the merge, which decides who wins.
	byName := map[string][]*resourcePart{}
	for _, parts := range slices.Concat(values, others) {
		for i := range parts {
			byName[parts[i].name] = append(byName[parts[i].name], &parts[i])
		}
	}
	// A translation of an entry that the default language lacks is not built into the app.
	translated := map[res.Ref][]string{}
	for _, file := range g.table.ValueFiles() {
		for _, entry := range g.translations()[file.Path] {
			translated[entry.Ref] = append(translated[entry.Ref], file.Qualifiers, entry.Text)
		}
	}
	var content, all []byte
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		var uses, literals []string
		content = content[:0]
		for _, p := range byName[name] {
			content, uses = append(append(append(append(content, p.folder...), 0), p.content...), 0), append(uses, p.uses...)
			if p.literal != "" {
				literals = appendNew(literals, p.literal)
			}
		}
		kind, id, _ := strings.Cut(name, ":")
		for _, text := range translated[res.Ref{Type: kind, Name: id}] {
			content = append(content, text...)
		}
		source := inventory.Source{Digest: files.Digest(content), Uses: sorted(uses), Literals: literals}
		if g.sources[name] = source; !hasPrefix(name, "layout:", "navigation:", "menu:", "xml:") {
			all = append(append(all, name...), source.Digest...)
		}
	}
	g.sources[resourceSource(res.Ref{Type: anyResource})] = inventory.Source{Digest: files.Digest(all)}

	var assets, native []string
	for _, m := range g.modules {
		assets, native = append(assets, m.Assets...), append(native, m.Native...)
	}
	g.addFiles(assetsSource, assets...)
	g.addFiles(nativeSource, native...)
	// The flavor decides constants that no file holds.
	build := g.digestFiles(g.buildInputs()...)
	if app := g.project.App; app != nil {
		build += app.Name + app.Variant()
	}
	g.sources[buildSource] = inventory.Source{Digest: files.Digest([]byte(build))}
	return nil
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
	content, uses := g.describeElement(e)
	earlier := g.sources[name]
	g.sources[name] = inventory.Source{Digest: files.Digest([]byte(earlier.Digest + content)), Uses: sorted(append(uses, earlier.Uses...))}
}

// describeElement gives an element's meaning, without comments or layout, and names the resources and classes that it refers to.
func (g *sourceGraph) describeElement(root *res.Element) (meaning string, uses []string) {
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
			if !class.navigatedTo() {
				uses = append(uses, g.sourceName(class))
			} else if e.Name == "variable" {
				uses = append(uses, g.membersOf(class)...)
			}
		}
	}
	return string(content), uses
}
