package arkts

import (
	"cmp"
	"slices"

	"mig/internal/files"
	"mig/inventory"
	"mig/inventory/syntax"
)

// readStorage notes the keys by which a value passes between files that do not import each other.
func (r *bodyReader) readStorage(call *syntax.Node, name string, first *syntax.Node) {
	owner := call.Child("function").Child("object").Text()
	isStorage := owner == "AppStorage" || owner == "PersistentStorage"
	if first == nil || !isStorage && name != "StorageProp" && name != "StorageLink" {
		return
	}
	key := operand{Path: bare(first).Text()}
	if literal, ok := first.StringValue(); ok {
		key = operand{Literal: literal}
	}
	if hasWord(name, "set", "persist") {
		r.Stores = append(r.Stores, key)
	} else {
		r.Fetches = append(r.Fetches, key)
	}
}

// storageKey is the key's text where that is known, and else the expression as both sides spell it.
func (g *graph) storageKey(f *file, key operand) string {
	text, _ := g.value(f, key)
	return cmp.Or(text, key.Path)
}

// stored covers the writers' own files, and not all that they use, which for a page is much of the app.
func (g *graph) stored(reader *file, fetched operand) string {
	key := g.storageKey(reader, fetched)
	return g.add("stored:"+key, func() inventory.Source {
		var all []byte
		for _, s := range g.symbols {
			for _, b := range s.bodies {
				if slices.ContainsFunc(b.Stores, func(stored operand) bool { return g.storageKey(s.file, stored) == key }) {
					all = append(all, s.file.digest...)
				}
			}
		}
		return inventory.Source{Digest: files.Digest(all), Compiled: true}
	})
}
