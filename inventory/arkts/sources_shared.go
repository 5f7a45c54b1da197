package arkts

import (
	"path"
	"slices"
	"strings"

	"mig/internal/files"
	"mig/inventory"
	"mig/inventory/syntax"
)

// addShared names what can change any page.
func (g *graph) addShared() {
	var shared []string
	for _, module := range g.packaged() {
		for _, ability := range module.Abilities {
			f := g.fileAt(ability.Source)
			if f != nil && (ability.Entry || slices.ContainsFunc(f.symbols, (*symbol).opensPage)) {
				shared = append(shared, f.path)
			}
		}
		for _, f := range g.configured(module) {
			if f.mainStruct() == nil { // a widget's page runs apart from the app
				shared = append(shared, f.path)
			}
		}
		for _, name := range []string{module.Manifest(), path.Join(module.Dir, packageFile), path.Join(module.Dir, profileFile)} {
			shared = append(shared, g.config(name)...)
		}
	}
	for _, name := range []string{appFile, packageFile, profileFile} {
		shared = append(shared, g.config(name)...)
	}
	for _, f := range g.files {
		for _, s := range f.symbols {
			if s.Kind == statementKind && f.compiled && f.Fault == "" && (len(s.Registrations) == 0 || len(s.bodies) > 1) {
				shared = append(shared, g.part(s))
			}
		}
	}
	// Nothing tells which page uses a native library, an archive or a loose asset.
	for name, digest := range g.others {
		g.App.Sources[name], shared = inventory.Source{Digest: digest, Compiled: !isScript(name)}, append(shared, name)
	}
	shared = append(shared, g.resourcesWith("resfile:")...)
	slices.Sort(shared)
	g.App.Shared = slices.Compact(shared)
}

func (g *graph) config(name string) []string {
	value, ok := g.project.configs[name]
	if !ok {
		return nil
	}
	return []string{g.add("config:"+name, func() inventory.Source {
		return inventory.Source{Digest: files.Digest(unsigned(value).JSON()), Compiled: true,
			Uses: slices.DeleteFunc(references(value), func(name string) bool { return g.App.Sources[name].Digest == "" })}
	})}
}

// unsigned leaves out the signing set-up, which differs from machine to machine.
func unsigned(value *syntax.Value) *syntax.Value {
	if value == nil {
		return nil
	}
	kept := *value
	kept.Items = nil
	for _, item := range value.Items {
		if !strings.HasPrefix(item.Key, "signingConfig") {
			kept.Items = append(kept.Items, unsigned(item))
		}
	}
	return &kept
}
