// Package shell owns the reading of an agent's command line: which programs it
// would run, in which folder, and which files they would change. It runs nothing.
package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Unknown stands in a word for text that only running the line would give.
const Unknown = "…"

// A Dialect is the language of a command line.
type Dialect int

// The dialects.
const (
	Bash Dialect = iota
	PowerShell
	Cmd
)

// A Script is what a command line would do.
type Script struct {
	Calls   []Call
	Changes []Change
	// Variables are those that it sets or unsets, in upper case; "*" stands for all.
	Variables []string
}

// A Call is one run of a program, with wrappers such as sudo and sh -c taken off.
type Call struct {
	Name string // in lower case, with no folder or extension
	Args []string
	Dir  string
	// input gives its standard input, as far as that is known. It may walk a tree, so it is lazy.
	input func() string
}

// An Op is what happens to a file.
type Op int

// The operations.
const (
	Write Op = iota
	Delete
	MoveAway
)

// A Change is one file or folder that is written or removed.
type Change struct {
	Op   Op
	Path string // absolute and slash-separated, with .. and links left in
	// Tree, when set, is a folder whose files are changed too, at the same places below Path.
	Tree string
	// Edits, when set, say how the content changes.
	Edits []Edit
}

// An Edit replaces Old by New. With Whole, New is all of the content.
type Edit struct {
	Old, New   string
	After      string // a line that comes before Old
	All, Whole bool
}

// A Machine is what a line's meaning depends on.
type Machine struct {
	Getenv  func(string) string
	Root    string // the project's
	Home    string
	Temp    string
	Windows bool
}

// Read reads a line that would start in dir.
func (m Machine) Read(line string, dialect Dialect, dir string) Script {
	r := reader{Machine: m, found: &found{functions: map[string]*syntax.Stmt{}}, dir: dir, variables: map[string][]string{}}
	r.read(line, dialect)
	return r.Script
}

// Abs makes a path absolute. Either slash separates, on every system.
func (m Machine) Abs(dir, name string) string {
	name = strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "//?/")
	if name == "~" || strings.HasPrefix(name, "~/") {
		return m.Abs(dir, m.Home) + name[1:]
	}
	if m.Windows {
		// Git Bash has names of its own for drives and for the temporary folder.
		switch first, rest, _ := strings.Cut(strings.TrimPrefix(name, "/"), "/"); {
		case strings.HasPrefix(name, "/") && len(strings.TrimSuffix(first, ":")) == 1:
			return strings.ToUpper(first[:1]) + ":/" + rest
		case strings.HasPrefix(name, "/") && first == "tmp":
			return strings.ReplaceAll(m.Temp, `\`, "/") + "/" + rest
		}
	}
	if path.IsAbs(name) || len(name) > 2 && name[1:3] == ":/" {
		return name
	}
	return strings.ReplaceAll(dir, `\`, "/") + "/" + name
}

// Clean is path.Clean, but keeps the two slashes that start a network share.
func Clean(name string) string {
	if strings.HasPrefix(name, "//") {
		return "/" + path.Clean(name)
	}
	return path.Clean(name)
}

// Scripts nest and loops multiply, so both are bounded.
const (
	deepest   = 16
	mostCalls = 20_000
)

type found struct {
	Script
	steps     int
	functions map[string]*syntax.Stmt
}

// A reader is the state of one shell. A copy of it is a subshell.
type reader struct {
	Machine
	*found
	dir       string
	earlier   []string            // for cd - and popd
	variables map[string][]string // a plain one has one item, and "@" holds the arguments
	depth     int
	// output is what the latest command would print.
	output func() string
}

func (r *reader) read(line string, dialect Dialect) {
	r.nested(func() {
		// Bash runs the lines before a syntax error, and zsh has a syntax of its own,
		// so a line that does not parse is still read, word by word.
		if dialect != Bash || !r.readBash(line) {
			r.readWords(line, dialect)
		}
	})
}

func (r *reader) nested(follow func()) {
	if r.depth < deepest && (r.depth < 2 || r.steps < mostCalls) {
		r.depth++
		r.steps++
		follow()
		r.depth--
	}
}

func (r *reader) abs(name string) string { return r.Abs(r.dir, name) }

func (r *reader) change(op Op, names ...string) {
	for _, name := range names {
		if name != "" && name != "-" {
			r.Changes = append(r.Changes, Change{Op: op, Path: r.abs(name)})
		}
	}
}

func (r *reader) changeTrees(op Op, names ...string) {
	for _, name := range slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" }) {
		r.Changes = append(r.Changes, Change{Op: op, Path: r.abs(name), Tree: r.abs(name)})
	}
}

func text(value string) func() string { return func() string { return value } }

// In reports whether word is one of the space-separated words of list.
func In(word, list string) bool {
	return word != "" && !strings.Contains(word, " ") && strings.Contains(" "+list+" ", " "+word+" ")
}
