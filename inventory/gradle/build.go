package gradle

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
)

// A build holds what all modules share while their scripts are read.
type build struct {
	root     string
	listings map[string][]os.DirEntry
	read     map[string]bool
	scripts  map[string][]*statement
	findings []diag.Finding

	globals   variables
	catalog   catalog
	plugins   map[string]string       // convention plugin id to its file
	functions map[string][]*statement // top-level functions and enums of build logic
}

func newBuild(root string) *build {
	return &build{
		root: root, listings: map[string][]os.DirEntry{}, read: map[string]bool{}, scripts: map[string][]*statement{},
		globals: variables{}, plugins: map[string]string{}, functions: map[string][]*statement{},
	}
}

// list is empty for a folder that is missing or outside the root.
func (b *build) list(dir string) []os.DirEntry {
	entries, ok := b.listings[dir]
	if !ok && filepath.IsLocal(dir) {
		entries, _ = os.ReadDir(filepath.Join(b.root, dir))
		b.listings[dir] = entries
	}
	return entries
}

func (b *build) has(dir, name string) bool {
	return slices.ContainsFunc(b.list(dir), func(entry os.DirEntry) bool { return entry.Name() == name })
}

// exists asks the listings of its ancestors, which costs less than a stat of each candidate.
func (b *build) exists(file string) bool {
	if len(b.listings[file]) > 0 {
		return true
	}
	dir := path.Dir(file)
	return file == "." || filepath.IsLocal(file) && b.exists(dir) && b.has(dir, path.Base(file))
}

// maxScript is lower than other files' limit, since a statement can take a kilobyte of memory.
const maxScript = 1 << 20

func (b *build) text(file string) string {
	if file == "" || !b.exists(file) {
		return ""
	}
	b.read[file] = true
	full := filepath.Join(b.root, file)
	data, err := files.Read(full, maxScript)
	if err != nil {
		b.findings = append(b.findings, diag.Finding{Rule: "unreadable-file", Severity: diag.Warning, File: file, Message: strings.ReplaceAll(err.Error(), full, file)})
	}
	return string(files.Text(data))
}

func (b *build) script(file string) []*statement {
	statements, ok := b.scripts[file]
	if !ok {
		statements = parseScript(file, b.text(file))
		b.scripts[file] = statements
	}
	return statements
}

// helper is script for a source file of build logic. Most are tasks that configure nothing, and are not parsed.
func (b *build) helper(file string) []*statement {
	text := b.text(file)
	signs := []string{"\nobject ", "\nconst ", "enum class", "static ", "dependencies", "productFlavors", "defaultConfig", "namespace", "sourceSets"}
	if !slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) || strings.HasPrefix(text, sign[1:]) }) {
		return nil
	}
	b.scripts[file] = parseScript(file, text)
	return b.scripts[file]
}

// either returns the Kotlin or the Groovy form of a script, or "".
func (b *build) either(dir, name string) string {
	for _, name := range []string{name + ".kts", name} {
		if b.has(dir, name) {
			return path.Join(dir, name)
		}
	}
	return ""
}

func (b *build) buildFile(dir string) string {
	if file := b.either(dir, "build.gradle"); file != "" {
		return file
	}
	return b.either(dir, path.Base(dir)+".gradle")
}

// walk visits dir and the folders below it for which visit returns true.
func (b *build) walk(dir string, visit func(dir string) bool) {
	if !visit(dir) {
		return
	}
	for _, entry := range b.list(dir) {
		if name := entry.Name(); entry.IsDir() && name[0] != '.' && name != "build" && name != "node_modules" {
			b.walk(path.Join(dir, name), visit)
		}
	}
}

// includes reads the settings and what all modules share, and returns each module's folder by name.
func (b *build) includes() map[string]string {
	b.readProperties()
	b.readCatalogs()
	dirs := map[string]string{":": "."}
	logic := []string{"buildSrc"}
	settings := b.either(".", "settings.gradle")
	computed := settings == ""
	for _, s := range b.expand(&Module{Dir: ".", BuildFile: settings}) {
		switch literals := s.literals(); {
		case s.back(0) == "include" && !s.declares:
			computed = computed || len(literals) == 0 || slices.ContainsFunc(s.args, func(t token) bool { return t.is("+") })
			for _, name := range literals {
				if name = strings.Trim(name, ":"); strings.Contains(name, "$") {
					computed = true
				} else if name != "" {
					dirs[":"+name] = path.Clean(strings.ReplaceAll(name, ":", "/"))
				}
			}
		case s.back(0) == "projectDir" && len(literals) > 0 && dirs[s.back(1)] != "":
			dirs[s.back(1)] = scriptPath(".", literals[len(literals)-1])
			if !filepath.IsLocal(dirs[s.back(1)]) {
				b.findings = append(b.findings, diag.Finding{Rule: "outside-module", Severity: diag.Warning, File: s.file, Line: s.line,
					Message: "module " + s.back(1) + " lies outside the project's folder and was not read"})
			}
		case s.back(0) == "includeBuild" && len(literals) > 0:
			logic = append(logic, scriptPath(".", literals[0]))
		}
	}
	for _, dir := range logic {
		b.readLogic(dir)
	}
	for _, s := range b.expand(&Module{Dir: ".", BuildFile: b.buildFile(".")}) {
		b.assign(b.globals, s)
	}
	if computed {
		b.discover(dirs, logic)
	}
	return dirs
}

// discover stands in for settings that compute their includes: every folder with a build script is a module.
func (b *build) discover(dirs map[string]string, logic []string) {
	known := map[string]bool{}
	for _, dir := range dirs {
		known[dir] = true
	}
	b.walk(".", func(dir string) bool {
		if slices.Contains(logic, dir) || path.Base(dir) == "src" || dir != "." && b.either(dir, "settings.gradle") != "" {
			return false
		}
		if !known[dir] && b.buildFile(dir) != "" {
			dirs[":"+strings.ReplaceAll(dir, "/", ":")] = dir
		}
		return true
	})
}

// scriptPath resolves a path that a script in dir names.
func scriptPath(dir, name string) string {
	name = strings.ReplaceAll(name, `\\`, "/")
	if first, rest, ok := strings.Cut(name, "/"); ok && strings.HasPrefix(first, "$") {
		if strings.Contains(first, "root") || strings.Contains(first, "settings") {
			dir = "."
		}
		name = rest
	}
	return path.Join(dir, name)
}
