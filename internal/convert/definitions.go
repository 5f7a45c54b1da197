package convert

import (
	"bytes"
	"path"
	"strings"

	"mig/internal/files"
	"mig/internal/ohproject"
)

const appResources = "AppScope/resources"

// A definition is a resource that the HarmonyOS project has already.
type definition struct {
	file  string
	value []byte // of an element, as canonical gives it
}

// definitions returns what one qualifier's folder holds, by type and name, in some resources folders.
func definitions(project *ohproject.Project, folder string, dirs ...string) (map[[2]string]definition, error) {
	defined := map[[2]string]definition{}
	for _, dir := range dirs {
		names, err := project.Files(path.Join(dir, folder))
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			if path.Base(path.Dir(name)) == mediaKind {
				defined[[2]string{mediaKind, stem(name)}] = definition{file: name}
			} else if isElementFile(name) {
				document, err := project.Document(name)
				if err != nil {
					return nil, err
				}
				for _, list := range document.Root.List() {
					for _, entry := range list.List() {
						defined[[2]string{list.Key, entry.Get("name").Text()}] = definition{name, canonical(entry.Get("value"))}
					}
				}
			}
		}
	}
	return defined, nil
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// withoutLibraries leaves out what a library defines, since the module's resource would
// replace it on every page that uses it. Only one that is unlike Android's is reported.
func (m *merge) withoutLibraries(outputs []output) (own []output, err error) {
	libraries := m.project.Libraries()
	byFolder := map[string]map[[2]string]definition{}
	for _, o := range outputs {
		for _, folder := range []string{baseFolder, o.folder} {
			if byFolder[folder] == nil && folder != rawFolder {
				if byFolder[folder], err = definitions(m.project, folder, libraries...); err != nil {
					return nil, err
				}
			}
		}
		key := [2]string{o.kind, o.name}
		if base, isTheirs := byFolder[baseFolder][key]; !isTheirs {
			own = append(own, o)
		} else if !m.equals(byFolder[o.folder][key], o) {
			m.keep(base.file, o.name)
		}
	}
	return own, nil
}

func (m *merge) equals(d definition, o output) bool {
	if o.kind != mediaKind {
		return bytes.Equal(d.value, o.data)
	}
	data, err := m.project.Read(d.file)
	return err == nil && bytes.Equal(files.Text(data), files.Text(o.data))
}
