package convert

import (
	"bytes"
	"encoding/json"
	"maps"
	"path"
	"slices"

	"mig/internal/files"
	"mig/inventory/syntax"
)

func isElementFile(file string) bool {
	dir := path.Dir(file)
	return path.Ext(file) == ".json" && path.Base(dir) == "element" && path.Base(path.Dir(path.Dir(dir))) == "resources" && path.Base(path.Dir(dir)) != rawFolder
}

// valueText lays out a value for a line that starts with indent.
func (o output) valueText(indent string) string {
	if o.data[0] != '[' {
		return string(o.data)
	}
	var out bytes.Buffer
	_ = json.Indent(&out, o.data, indent, "  ") // the data is JSON of our own making
	return out.String()
}

func (o output) entryText(indent string) string {
	return "{\n" + indent + `  "name": "` + o.name + "\",\n" + indent + `  "value": ` + o.valueText(indent+"  ") + "\n" + indent + "}"
}

// elementFile is laid out as DevEco Studio does it.
func elementFile(kind string, entries []output) []byte {
	out := []byte("{\n  \"" + kind + "\": [")
	for i, o := range entries {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(append(out, "\n    "...), o.entryText("    ")...)
	}
	return append(out, "\n  ]\n}\n"...)
}

// canonical gives a value the form that outputs have, however a person or a formatter has spelt it.
func canonical(value *syntax.Value) []byte {
	if value == nil {
		return nil
	}
	data := value.JSON()
	var (
		text  string
		forms []struct {
			Quantity string `json:"quantity,omitempty"`
			Value    string `json:"value"`
		}
	)
	if json.Unmarshal(data, &text) == nil {
		return compact(text)
	}
	if files.DecodeJSON("", data, &forms) == nil {
		return compact(forms)
	}
	return data
}

// writeElements merges the entries of one element folder, whose files may have any names.
func (m *merge) writeElements(dir string, outputs []output) error {
	byKind, missing := map[string][]output{}, map[[2]string]output{}
	for _, o := range outputs {
		byKind[o.kind], missing[[2]string{o.kind, o.name}] = append(byKind[o.kind], o), o
		m.next.add(dir+"/"+o.kind, fingerprint(o.name, o.data))
	}
	homes := map[string]string{} // the file that new entries of a type join
	for _, file := range m.existing {
		if path.Dir(file) != dir || !isElementFile(file) {
			continue
		}
		// Most files are exactly what would be written, and need no parsing.
		kind := stem(file)
		if data, err := m.project.Read(file); err == nil && bytes.Equal(files.Text(data), elementFile(kind, byKind[kind])) {
			for _, o := range byKind[kind] {
				delete(missing, [2]string{kind, o.name})
			}
			continue
		}
		kind, err := m.updateElements(file, missing)
		if err != nil {
			return err
		}
		if kind == stem(file) || stem(file) == "mig_"+kind {
			homes[kind] = file
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		entries := slices.DeleteFunc(byKind[kind], func(o output) bool {
			// A new translation or dark variant would hide the person's base value.
			return missing[[2]string{kind, o.name}].data == nil || m.keptInBase[[2]string{kind, o.name}]
		})
		if err := m.addElements(dir, homes[kind], kind, entries); err != nil {
			return err
		}
	}
	return nil
}

// updateElements replaces and removes the entries that are mig's, and strikes those that the
// file holds from missing. It returns the file's type, or "" if no entry is left in it.
func (m *merge) updateElements(file string, missing map[[2]string]output) (kind string, err error) {
	document, err := m.project.Document(file)
	if err != nil || len(document.Root.List()) == 0 {
		return "", err
	}
	list := document.Root.List()[0]
	written, stale := m.old.Written[path.Dir(file)+"/"+list.Key], map[*syntax.Value]bool{}
	for _, entry := range list.List() {
		name, value := entry.Get("name").Text(), entry.Get("value")
		o, isWanted := missing[[2]string{list.Key, name}]
		delete(missing, [2]string{list.Key, name})
		data := canonical(value)
		switch ours := !m.addOnly && written[fingerprint(name, data)]; {
		case isWanted && bytes.Equal(data, o.data):
		case isWanted && ours:
			document.Replace(value, o.valueText(""))
		case isWanted:
			m.keep(file, name)
			if o.folder == baseFolder {
				m.keptInBase[[2]string{list.Key, name}] = true
			}
		case ours:
			stale[entry] = true
		}
	}
	// The resource compiler refuses an empty list.
	if len(stale) > 0 && len(stale) == len(list.List()) {
		m.project.Remove(file)
		return "", nil
	}
	document.Delete(list, func(entry *syntax.Value) bool { return stale[entry] })
	return list.Key, document.Save()
}

func (m *merge) addElements(dir, home, kind string, entries []output) error {
	if len(entries) == 0 {
		return nil
	}
	if home == "" {
		home = dir + "/" + kind + ".json"
		for m.project.Exists(home) { // it holds another type
			home = dir + "/mig_" + path.Base(home)
		}
		m.project.Write(home, elementFile(kind, entries))
		return nil
	}
	document, err := m.project.Document(home)
	if err != nil {
		return err
	}
	texts := make([]string, len(entries))
	for i, o := range entries {
		texts[i] = o.entryText("")
	}
	if err := document.Add(document.Root, kind, texts...); err != nil {
		return err
	}
	return document.Save()
}
