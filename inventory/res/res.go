// Package res is the one reader of Android's res folders and manifests.
//
// Opening a Table lists folders and parses nothing. Files are parsed when first
// asked for, so that a scan never pays for translations. A Table is safe for
// concurrent use. Paths are slash-separated and relative to its root.
package res

import (
	"cmp"
	"encoding/xml"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"mig/internal/diag"
	"mig/inventory/gradle"
)

// A Ref names a resource as R does: R.string.title is {"string", "title"}. Only a style's name keeps its dots.
type Ref struct{ Type, Name string }

// NewRef brings a name as XML spells it into the form of a Ref.
func NewRef(kind, name string) Ref {
	if kind != "style" {
		name = strings.ReplaceAll(strings.ReplaceAll(name, ".", "_"), "-", "_")
	}
	return Ref{kind, name}
}

// ParseRef reads @type/name, @+id/name, ?attr/name or ?name. The platform's own
// resources keep their prefix in the type: {"android:color", "white"}.
func ParseRef(text string) (ref Ref, ok bool) {
	text = strings.TrimSpace(text)
	if len(text) < 2 || text[0] != '@' && text[0] != '?' || strings.ContainsAny(text, " {\n") {
		return ref, false
	}
	rest, prefix := strings.TrimLeft(text[1:], "+*"), ""
	if owner, local, ok := strings.Cut(rest, ":"); ok {
		if rest = local; owner == "android" {
			prefix = "android:"
		}
	}
	kind, name, ok := strings.Cut(rest, "/")
	if !ok && text[0] == '?' {
		kind, name = "attr", rest
	}
	return NewRef(prefix+kind, name), name != ""
}

func (r Ref) String() string { return "R." + r.Type + "." + r.Name }

// Compare orders by type, then name.
func (r Ref) Compare(other Ref) int {
	return cmp.Or(cmp.Compare(r.Type, other.Type), cmp.Compare(r.Name, other.Name))
}

// A File is one file of a res folder. Those of values folders have the type "values".
type File struct {
	Ref
	Path       string
	Qualifiers string
	Config     Config
}

// A Table is the merged resources of several res folders.
type Table struct {
	Root string

	folders   []*folder
	generated []gradle.ResValue
	index     func() map[Ref][]File
	values    map[Config]func() map[Ref]*Value
	configs   []Config // of values folders, the preferred first

	mutex    sync.Mutex
	served   map[Config][]func() map[Ref]*Value
	parsed   map[string]func() *Element
	findings []diag.Finding
}

type folder struct {
	kind   string
	config Config
	files  func() []File
}

// Load opens the resources that the project's application is built from.
func Load(project *gradle.Project) *Table {
	var generated []gradle.ResValue
	for _, module := range project.Merged() {
		generated = append(generated, module.ResValues...)
	}
	return Open(project.Root, project.ResDirs(), generated...)
}

// Open merges res folders, the winner first. Values that build scripts generate win over all.
func Open(root string, dirs []string, generated ...gradle.ResValue) *Table {
	t := &Table{Root: root, generated: generated, parsed: map[string]func() *Element{}, values: map[Config]func() map[Ref]*Value{}}
	t.served = map[Config][]func() map[Ref]*Value{}
	t.addConfig(Config{})
	for _, dir := range dirs {
		for _, entry := range t.list(dir) {
			if entry.Type().IsRegular() {
				continue
			}
			kind, qualifiers, _ := strings.Cut(entry.Name(), "-")
			f := &folder{kind: kind, config: ParseConfig(qualifiers)}
			f.files = sync.OnceValue(func() (files []File) {
				for _, file := range t.list(dir + "/" + entry.Name()) {
					name, _, _ := strings.Cut(file.Name(), ".")
					files = append(files, File{NewRef(kind, name), path.Join(dir, entry.Name(), file.Name()), qualifiers, f.config})
				}
				return files
			})
			if t.folders = append(t.folders, f); kind == "values" {
				t.addConfig(f.config)
			}
		}
	}
	slices.SortStableFunc(t.configs, Config.Compare)
	t.index = sync.OnceValue(t.indexFiles)
	return t
}

func (t *Table) addConfig(config Config) {
	if t.values[config] == nil {
		t.values[config] = sync.OnceValue(func() map[Ref]*Value { return t.readValues(config) })
		t.configs = append(t.configs, config)
	}
}

// list leaves out what aapt2 ignores.
func (t *Table) list(dir string) []os.DirEntry {
	entries, err := os.ReadDir(filepath.Join(t.Root, dir))
	if err != nil {
		t.report(dir, err)
	}
	return slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return Ignored(entry.Name()) })
}

// Ignored reports whether Android's build leaves a file of this name out of the app.
func Ignored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || strings.EqualFold(name, "thumbs.db")
}

func (t *Table) indexFiles() map[Ref][]File {
	index := map[Ref][]File{}
	for _, f := range t.folders {
		if f.kind == "values" {
			continue
		}
		for _, file := range f.files() {
			if !slices.ContainsFunc(index[file.Ref], func(winner File) bool { return winner.Config == file.Config }) {
				index[file.Ref] = append(index[file.Ref], file)
			}
		}
	}
	for _, files := range index {
		slices.SortStableFunc(files, func(a, b File) int { return a.Config.Compare(b.Config) })
	}
	return index
}

// Refs returns the sorted names of all resources that are files.
func (t *Table) Refs() (refs []Ref) {
	for ref := range t.index() {
		refs = append(refs, ref)
	}
	slices.SortFunc(refs, Ref.Compare)
	return refs
}

// Files returns a resource's file in each configuration.
func (t *Table) Files(ref Ref) []File { return t.index()[ref] }

// File returns the file that serves a device, or failing that any file of the resource.
func (t *Table) File(ref Ref, device Config) (File, bool) {
	files := t.Files(ref)
	if len(files) == 0 {
		return File{}, false
	}
	return files[max(0, slices.IndexFunc(files, func(file File) bool { return file.Config.Serves(device) }))], true
}

// ValueFiles returns the files of all values folders, translations included, without parsing them.
func (t *Table) ValueFiles() (files []File) {
	for _, f := range t.folders {
		if f.kind == "values" {
			files = append(files, f.files()...)
		}
	}
	return files
}

// XML returns the root element of a file, parsed once. A file that cannot be parsed gives nil and a finding.
func (t *Table) XML(path string) *Element {
	t.mutex.Lock()
	parse := t.parsed[path]
	if parse == nil {
		parse = sync.OnceValue(func() *Element {
			root, err := readXML(t.Root, path)
			if err != nil {
				t.report(path, err)
			}
			return root
		})
		t.parsed[path] = parse
	}
	t.mutex.Unlock()
	return parse()
}

func (t *Table) report(path string, err error) {
	finding := diag.Finding{Rule: "unreadable-file", Severity: diag.Warning, File: path, Message: strings.ReplaceAll(err.Error(), filepath.Join(t.Root, path), path)}
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		finding.Line, finding.Message = syntax.Line, "the file is not well-formed XML: "+syntax.Msg
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.findings = append(t.findings, finding)
}

// Findings returns one for each file that was asked for and could not be read.
func (t *Table) Findings() []diag.Finding {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	diag.SortByPlace(t.findings)
	return slices.Clone(t.findings)
}
