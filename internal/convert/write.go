package convert

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/ohproject"
	"mig/inventory/res"
)

// A merge brings outputs into a module. A value is mig's to replace or remove only
// while it is exactly what the record says that mig last produced.
type merge struct {
	project   *ohproject.Project
	resources string // the module's resources folder
	existing  []string
	old, next record
	// addOnly leaves all that exists alone, for outputs that are not the whole app.
	addOnly    bool
	kept       map[string][]string // a person's names, by file
	keptInBase map[[2]string]bool  // by type and name
	findings   []diag.Finding
}

func newMerge(project *ohproject.Project, addOnly bool) (m *merge, err error) {
	m = &merge{project: project, resources: project.Main("resources"), addOnly: addOnly, kept: map[string][]string{}, keptInBase: map[[2]string]bool{}}
	if m.old, err = readRecord(project); err != nil {
		return nil, err
	}
	m.next = record{recordVersion, m.old.Permissions, map[string]fingerprints{}}
	for key, written := range m.old.Written {
		if addOnly || !strings.HasPrefix(key, m.resources+"/") {
			m.next.Written[key] = maps.Clone(written)
		}
	}
	m.existing, err = project.Files(m.resources)
	return m, err
}

// Write stages all resources and permissions in the project.
func (c *Conversion) Write(project *ohproject.Project) ([]Permission, []diag.Finding, error) {
	findings := c.Findings()
	// What an unreadable file held would otherwise look as if Android had dropped it.
	m, err := newMerge(project, diag.HasError(findings))
	if err != nil {
		return nil, nil, err
	}
	permissions, outputs, err := c.permissions(m)
	if err != nil {
		return nil, nil, err
	}
	for _, r := range c.Resources {
		outputs = append(outputs, r.outputs...)
	}
	err = m.write(outputs)
	return permissions, slices.Concat(m.findings, m.keptFindings(), findings), err
}

// Add stages those of the named resources that the project lacks, and what they refer to.
func (c *Conversion) Add(project *ohproject.Project, refs []res.Ref) error {
	m, err := newMerge(project, true)
	if err != nil {
		return err
	}
	defined, err := definitions(project, baseFolder, append(project.Libraries(), m.resources, appResources)...)
	if err != nil {
		return err
	}
	var outputs []output
	for seen := map[res.Ref]bool{}; len(refs) > 0; refs = refs[1:] {
		if r := c.byRef[refs[0]]; r != nil && !seen[r.ref] {
			seen[r.ref] = true
			lacking := slices.DeleteFunc(slices.Clone(r.outputs), func(o output) bool { return defined[[2]string{o.kind, o.name}].file != "" })
			if outputs = append(outputs, lacking...); len(lacking) > 0 {
				refs = append(slices.Clip(refs), r.needs...)
			}
		}
	}
	if len(outputs) == 0 {
		return nil
	}
	return m.write(outputs)
}

func (m *merge) write(outputs []output) error {
	elements, whole := map[string][]output{}, map[string]output{}
	own, err := m.withoutLibraries(outputs)
	if err != nil {
		return err
	}
	for _, o := range own {
		switch o.kind {
		case "":
			whole[path.Join(m.resources, o.folder, o.name)] = o
		case mediaKind:
			whole[path.Join(m.resources, o.folder, mediaKind, o.name+o.ext)] = o
		default:
			dir := m.resources + "/" + o.folder + "/element"
			elements[dir] = append(elements[dir], o)
		}
	}
	for _, file := range m.existing {
		if dir := path.Dir(file); isElementFile(file) && elements[dir] == nil && !m.addOnly {
			elements[dir] = []output{}
		}
	}
	if err := m.writeFiles(whole); err != nil {
		return err
	}
	// The base folder goes first, since what is kept there decides which variants are added.
	base := path.Join(m.resources, baseFolder, "element")
	dirs := slices.DeleteFunc(slices.Sorted(maps.Keys(elements)), func(dir string) bool { return dir == base })
	for _, dir := range append([]string{base}, dirs...) {
		if err := m.writeElements(dir, elements[dir]); err != nil {
			return err
		}
	}
	shadowing, err := definitions(m.project, baseFolder, appResources)
	for _, o := range outputs {
		if file := shadowing[[2]string{o.kind, o.name}].file; file != "" && o.folder == baseFolder {
			m.findings = append(m.findings, diag.Finding{Rule: "resource-shadowed", Severity: diag.Note, File: file,
				Message: "AppScope also defines the " + o.kind + " " + o.name + ", and wins over the converted one"})
		}
	}
	// The record goes last: if a run is cut short, the next one finds values equal to its own and adopts them.
	m.project.Rewrite(RecordFile, files.EncodeJSON(m.next))
	return err
}

func (m *merge) keep(file, name string) {
	if !m.addOnly && !slices.Contains(m.kept[file], name) {
		m.kept[file] = append(m.kept[file], name)
	}
}

func (m *merge) keptFindings() (findings []diag.Finding) {
	for _, file := range slices.Sorted(maps.Keys(m.kept)) {
		findings = append(findings, diag.Finding{Rule: "resource-kept", Severity: diag.Note, File: file,
			Message: "kept as a person wrote or changed it: " + some(m.kept[file]), Fix: "these differ from Android's, or lack a variant; delete one to take Android's"})
	}
	return findings
}

// writeFiles merges media and raw files.
func (m *merge) writeFiles(wanted map[string]output) error {
	// Two media files of one name are an error whatever their extensions.
	slot := func(file string) string {
		if !strings.HasPrefix(file, m.resources+"/"+rawFolder+"/") {
			file = strings.TrimSuffix(file, path.Ext(file))
		}
		return strings.ToLower(file)
	}
	theirs := map[string]string{}
	for _, file := range m.existing {
		o, isWanted := wanted[file]
		if !isWanted && m.old.Written[file] == nil {
			theirs[slot(file)] = file
			continue
		}
		data, err := m.project.Read(file)
		switch {
		case err != nil:
			return err
		case isWanted && (bytes.Equal(data, o.data) || bytes.Equal(files.Text(data), files.Text(o.data))):
			m.next.add(file, fingerprint("", o.data))
			delete(wanted, file)
		case m.addOnly || !m.old.Written[file][fingerprint("", data)]:
			theirs[slot(file)] = file
		case !isWanted:
			m.project.Remove(file)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(wanted)) {
		o := wanted[file]
		kept := theirs[slot(file)]
		// A new variant would hide the person's base picture on most phones.
		if o.kind == mediaKind && !m.project.Exists(file) {
			kept = cmp.Or(kept, theirs[slot(path.Join(m.resources, baseFolder, mediaKind, o.name+o.ext))])
		}
		if kept == "" {
			m.next.add(file, fingerprint("", o.data))
			m.project.Write(file, o.data)
		} else {
			m.keep(kept, o.name)
		}
	}
	return nil
}
