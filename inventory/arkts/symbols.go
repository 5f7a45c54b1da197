package arkts

import (
	"path"
	"slices"
	"strings"
)

// A file is a script in its project.
type file struct {
	script
	path, digest string
	module       *Module
	symbols      []*symbol
	byName       map[string]*symbol
	imports      map[string]binding
	exported     map[string]*resolution // remembers look-ups, and ends cycles among barrel files
	compiled     bool
	isPage       bool
}

// A symbol is a declaration in its file.
type symbol struct {
	*declaration
	*body
	file    *file
	members []*symbol
	// bodies are its own, and those of its registrations that proved to be none.
	bodies []*body
	next   []*symbol
	unit   *unit
}

func (s *symbol) opensPage() bool {
	return slices.ContainsFunc(s.Targets, func(t target) bool { return t.Certain })
}

// A resolution is what a name stands for: a symbol, a whole module, or neither.
type resolution struct {
	symbol *symbol
	module *file
	// from is the specifier of a module that is not in the project.
	from string
	// through are the files that passed the name on.
	through []*file
}

func newFile(name, digest string, s script, module *Module) *file {
	f := &file{script: s, path: name, digest: digest, module: module,
		byName: map[string]*symbol{}, imports: map[string]binding{}, exported: map[string]*resolution{}}
	for i := range s.Declarations {
		d := &s.Declarations[i]
		sym := &symbol{declaration: d, body: &d.Body, file: f, bodies: []*body{&d.Body}}
		f.symbols = append(f.symbols, sym)
		if owner, _, isMember := strings.Cut(d.Name, "."); isMember && f.byName[owner] != nil {
			f.byName[owner].members = append(f.byName[owner].members, sym)
		}
		// A getter and its setter, or overloads, share a name, and a use of one is a use of all.
		if first := f.byName[d.Name]; first == nil {
			f.byName[d.Name] = sym
		} else if first.members = append(first.members, sym); first.Kind != statementKind && first.Kind != structKind {
			first.Kind = valueKind
		}
	}
	for _, imported := range s.Imports {
		f.imports[imported.Local] = imported
	}
	return f
}

// fileAt finds the script that a path with or without its extension names.
func (l *linker) fileAt(name string) *file {
	for _, suffix := range []string{"", ".ets", ".ts", ".d.ets", ".d.ts", ".js", "/Index.ets", "/index.ets", "/Index.ts", "/index.ts"} {
		if f := l.byPath[name+suffix]; f != nil {
			return f
		}
		// Windows and macOS build a project whose imports are in the wrong case.
		if f := l.byFoldedPath[strings.ToLower(name+suffix)]; f != nil {
			return f
		}
	}
	return nil
}

// load finds the file that a specifier means, or nil for the SDK and for packages.
func (l *linker) load(from *file, specifier string) *file {
	key := loading{from, specifier}
	found, known := l.loads[key]
	if !known {
		found = l.locate(from, specifier)
		l.loads[key] = found
	}
	return found
}

type loading struct {
	from      *file
	specifier string
}

func (l *linker) locate(from *file, specifier string) *file {
	if strings.HasPrefix(specifier, ".") {
		return l.fileAt(join(path.Dir(from.path), specifier))
	}
	if strings.HasPrefix(specifier, "@kit.") || strings.HasPrefix(specifier, "@ohos.") {
		return nil
	}
	var dependencies []Dependency
	if from.module != nil {
		dependencies = from.module.Dependencies
	}
	inside := func(name string, module *Module) (*file, bool) {
		rest, ok := strings.CutPrefix(specifier, name)
		switch {
		case !ok || name == "" || rest != "" && rest[0] != '/':
			return nil, false
		case module == nil:
			return nil, true
		case rest == "":
			return l.fileAt(module.Main), true
		}
		if f := l.fileAt(module.Dir + rest); f != nil {
			return f, true
		}
		return l.fileAt(module.Dir + "/src/main" + rest), true
	}
	for _, dependency := range slices.Concat(dependencies, l.project.Dependencies) {
		if f, ok := inside(dependency.Name, l.project.moduleAt(dependency.Path)); ok && dependency.Path != "" {
			return f
		}
	}
	// An override or a parameter file can point a versioned dependency at a module.
	for i, module := range l.project.Modules {
		for _, name := range []string{module.Package, module.Name} {
			if f, ok := inside(name, &l.project.Modules[i]); ok {
				return f
			}
		}
	}
	return nil
}

// resolve follows a dotted path from a file to the innermost symbol that it names.
func (l *linker) resolve(from *file, dotted string) resolution {
	parts := strings.Split(dotted, ".")
	found := l.local(from, parts[0])
	for _, part := range parts[1:] {
		if found.module != nil {
			inner := l.export(found.module, part)
			inner.through = slices.Concat(found.through, inner.through)
			found = inner
			continue
		}
		if found.symbol != nil && found.symbol.file.byName[found.symbol.Name+"."+part] != nil {
			found.symbol = found.symbol.file.byName[found.symbol.Name+"."+part]
		}
		break
	}
	return found
}

func (l *linker) local(f *file, name string) resolution {
	if imported, ok := f.imports[name]; ok {
		return l.follow(f, imported)
	}
	return resolution{symbol: f.byName[name]}
}

func (l *linker) follow(from *file, b binding) resolution {
	switch target := l.load(from, b.From); {
	case target == nil:
		return resolution{from: b.From}
	case b.Name == "*":
		return resolution{module: target}
	default:
		if found := l.export(target, b.Name); found.ok() {
			return found
		}
		// The name may be in a part that could not be read, so all of the module counts.
		return resolution{module: target}
	}
}

func (r resolution) ok() bool { return r.symbol != nil || r.module != nil || r.from != "" }

func (l *linker) export(f *file, name string) resolution {
	if known := f.exported[name]; known != nil {
		return *known
	}
	f.exported[name] = &resolution{}
	found := l.findExport(f, name)
	if found.ok() && (found.symbol == nil || found.symbol.file != f) {
		found.through = append(slices.Clip(found.through), f)
	}
	f.exported[name] = &found
	return found
}

func (l *linker) findExport(f *file, name string) resolution {
	for _, b := range f.Exports {
		if b.Local == name && b.From == "" {
			return l.local(f, b.Name)
		} else if b.Local == name {
			return l.follow(f, b)
		}
	}
	var outside resolution // a package that is passed on whole may have any name
	for _, b := range f.Exports {
		if b.Local != "" {
			continue
		}
		found := resolution{from: b.From}
		if target := l.load(f, b.From); target != nil {
			found = l.export(target, name)
		}
		if found.from != "" {
			outside = found
		} else if found.ok() {
			return found
		}
	}
	return outside
}

// value gives the string that an operand stands for.
func (l *linker) value(from *file, o operand) (string, bool) {
	if o.Path == "" {
		return o.Literal, true
	}
	if s := l.resolve(from, o.Path).symbol; s != nil && s.Kind == constantKind && s.Value != "" {
		return s.Value, true
	}
	return "", false
}

// mentioned returns the symbols that a symbol's code uses.
func (l *linker) mentioned(s *symbol) []*symbol {
	if s.next == nil {
		s.next = []*symbol{}
		for _, b := range s.bodies {
			for _, m := range b.Mentions {
				if used := l.resolve(s.file, m.Path).symbol; used != nil && used != s && used.Kind != typeKind {
					s.next = append(s.next, used)
				}
			}
		}
	}
	return s.next
}

// reach lists start and all that next leads to, nearest first.
func reach[T comparable](start []T, next func(T) []T) []T {
	var found []T
	seen := map[T]bool{}
	add := func(items []T) {
		for _, item := range items {
			if !seen[item] {
				seen[item], found = true, append(found, item)
			}
		}
	}
	add(start)
	for done := 0; done < len(found); {
		add(next(found[done]))
		done++
	}
	return found
}
