package skill

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/inventory/cache"
)

// A Library is the skills of one repository.
type Library struct {
	Root    string
	Entries []*Entry // sorted by name
	// Unreadable has a finding for each skill that is left out.
	Unreadable []diag.Finding
}

// An Entry is what listing and finding need of a skill.
type Entry struct {
	Header
	Path  string `json:"path"`
	Terms Terms  `json:"-"`
}

// Terms are those of a skill's parts, the most telling first.
type Terms struct {
	Keywords, Description, Body termSet
	Situations                  []termSet // the lines of "when to use"
	Vocabulary                  vocabulary
}

// A vocabulary holds the terms of a module's code and texts that it has at least as often as each of the frequencies.
type vocabulary [len(frequencies)]termSet

var frequencies = [...]int{1, 3, 9}

// A digested file is a skill, its vocabulary, a pointer to it, or why it is none of them.
type digested struct {
	Entry   Entry
	Fault   string
	Pointer bool
}

// Load reads the skills below root. What it parsed is remembered in cacheDir, unless that is "".
func Load(ctx context.Context, root, cacheDir string) (*Library, error) {
	var starts []string
	taken := map[string]bool{}
	for _, dir := range Dirs() {
		folders, _ := os.ReadDir(filepath.Join(root, dir)) // a repository need have none
		for _, folder := range folders {
			if name := folder.Name(); !taken[name] && !folder.Type().IsRegular() {
				taken[name] = true
				starts = append(starts, path.Join(dir, name, skillFile), path.Join(dir, name, vocabularyFile))
			}
		}
	}
	lib := &Library{Root: root}
	if len(starts) == 0 {
		return lib, nil
	}
	list, unlisted, err := cache.Walk(ctx, root, starts, func(string, bool) bool { return false })
	if err != nil {
		return nil, err
	}
	parsed, unread, err := cache.Parse(ctx, cache.Store{Dir: cacheDir, Name: "skills", Root: root}, list, digest)
	for _, finding := range slices.Concat(unlisted, unread) {
		lib.leaveOut(finding.File, finding.Message)
	}
	vocabularies := map[string]vocabulary{}
	for i := range parsed {
		switch file := &parsed[i]; {
		case file.Value.Fault != "":
			lib.leaveOut(file.Path, file.Value.Fault)
		case file.Value.Pointer: // to a skill that is gone
		case path.Base(file.Path) == skillFile:
			lib.Entries = append(lib.Entries, &file.Value.Entry)
		default:
			vocabularies[file.Path] = file.Value.Entry.Terms.Vocabulary
		}
	}
	for _, entry := range lib.Entries {
		entry.Terms.Vocabulary = vocabularies[beside(entry.Path, vocabularyFile)]
	}
	slices.SortStableFunc(lib.Entries, func(a, b *Entry) int { return strings.Compare(a.Name, b.Name) })
	return lib, err
}

func (l *Library) leaveOut(file, cause string) {
	l.Unreadable = append(l.Unreadable, diag.Finding{Rule: "unreadable-skill", Severity: diag.Error, File: file,
		Message: strings.TrimLeft(strings.TrimPrefix(cause, file), ": ")})
}

func digest(file string, text []byte) digested {
	if path.Base(file) != skillFile {
		var words []string
		for line := range strings.Lines(string(text)) {
			if !strings.HasPrefix(line, "<!--") {
				words = append(words, line)
			}
		}
		var terms Terms
		sums := sumsOf(words)
		for i, least := range frequencies {
			terms.Vocabulary[i] = setOf(sums, least)
		}
		return digested{Entry: Entry{Terms: terms}}
	}
	if isPointer(text) {
		return digested{Pointer: true}
	}
	s, err := Parse(file, text)
	if err != nil {
		return digested{Fault: err.Error()}
	}
	entry := Entry{Header: s.Header, Path: file}
	entry.Name = s.id()
	if s.Type == ToolSkill {
		return digested{Entry: entry}
	}
	var body []string
	for id := range section(len(sections)) {
		for _, l := range s.linesOf(id) {
			switch lower := strings.ToLower(strings.TrimLeft(l.text, "-*+ ")); {
			case id == whenToUse && (strings.HasPrefix(lower, "not ") || strings.HasPrefix(lower, "不适用")):
			case id == whenToUse:
				entry.Terms.Situations = append(entry.Terms.Situations, newTermSet(l.text))
				body = append(body, l.text)
			// The other sections name the neighbours as much as the module itself.
			case id != architecture && id != dataFlow:
				body = append(body, l.text)
			}
		}
	}
	entry.Terms.Keywords = newTermSet(append([]string{entry.Name}, s.Triggers...)...)
	entry.Terms.Description, entry.Terms.Body = newTermSet(s.Description), newTermSet(body...)
	return digested{Entry: entry}
}

// Named returns the skill of that name, or nil.
func (l *Library) Named(name string) *Entry {
	i, found := slices.BinarySearchFunc(l.Entries, name, func(e *Entry, name string) int { return strings.Compare(e.Name, name) })
	if !found {
		return nil
	}
	return l.Entries[i]
}

// Names lists the module skills.
func (l *Library) Names() (names []string) {
	for _, entry := range l.modules() {
		names = append(names, entry.Name)
	}
	return names
}

func (l *Library) modules() []*Entry {
	return slices.DeleteFunc(slices.Clone(l.Entries), func(e *Entry) bool { return e.Type != ModuleSkill })
}

// Owner returns the skill of the innermost module that holds a file, or nil.
func (l *Library) Owner(file string) (owner *Entry) {
	for _, entry := range l.Entries {
		if entry.Type == ModuleSkill && entry.Module != "" && Within(file, entry.Module) && (owner == nil || len(entry.Module) > len(owner.Module)) {
			owner = entry
		}
	}
	return owner
}

// Owners returns the skills of the files' modules, the one that holds the most first.
func (l *Library) Owners(paths []string) (owners []*Entry) {
	held := map[*Entry]int{}
	for _, file := range paths {
		if owner := l.Owner(cleanPath(file)); owner != nil {
			if held[owner]++; held[owner] == 1 {
				owners = append(owners, owner)
			}
		}
	}
	slices.SortStableFunc(owners, func(a, b *Entry) int { return held[b] - held[a] })
	return owners
}

// Open reads a skill in full.
func (l *Library) Open(entry *Entry) (*Skill, error) {
	content, err := l.read(entry.Path)
	if err != nil {
		return nil, err
	}
	return Parse(entry.Path, content)
}

func (l *Library) read(file string) ([]byte, error) { return files.Read(l.abs(file), files.MaxText) }

// abs also takes the absolute paths that an Android app on another drive has.
func (l *Library) abs(file string) string {
	if file = filepath.FromSlash(file); filepath.VolumeName(file) != "" {
		return file
	}
	return filepath.Join(l.Root, file)
}

func (l *Library) fs(dir string) fs.FS { return os.DirFS(l.abs(dir)) }

func (l *Library) exists(file string) bool {
	_, err := os.Stat(l.abs(file))
	return err == nil
}
