package android

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"mig/inventory/gradle"
	"mig/inventory/syntax"
)

// A file is one Kotlin or Java source.
type file struct {
	*syntax.Outline
	path, digest string
	module       *gradle.Module
	unread       bool

	top      []*symbol
	symbols  []*symbol // nested ones too, in the order of the text
	pack     names     // the top level of its package
	imported names
	foreign  map[string]string // what it imports from outside the project, by name
	starred  []names

	// These are sorted by token.
	refs  []ref
	marks []mark
	// holes are route registrations. Each belongs to its page, not to the code around it.
	holes []hole
}

// names holds a scope's declarations. Overloads share a name.
type names map[string][]*symbol

// A symbol is a declaration, linked to the rest of the program.
type symbol struct {
	*syntax.Decl
	index    int
	file     *file
	parent   *symbol
	owner    *symbol // see class
	children []*symbol
	members  names
	static   bool // reached without an instance

	// Of a type.
	companion *symbol
	supers    []*symbol
	lineage   []*symbol // itself, then its ancestors in the project, nearest first
	heirs     []*symbol // all its descendants
	outside   []string  // the simple names of its ancestors outside the project
	role      role

	// Of a property or function.
	result     *symbol
	inferred   bool
	called     bool
	composable bool
	remote     bool // it prepares a notification, shortcut or widget

	unit  *unit   // that it is
	leads []*unit // the pages that it is the route key of
}

// A program is all the code of the app.
type program struct {
	files    []*file
	symbols  []*symbol
	packages map[string]names
	declared names // every declaration, by its simple name
	// providers are the functions of injection modules, by the simple name of what they provide.
	providers names
	// roots holds the first word of each package's name.
	roots map[string]bool
}

// linkProgram resolves every name in the files.
func linkProgram(ctx context.Context, files []*file) (*program, error) {
	p := newProgram(files)
	if err := each(ctx, files, p.bindImports); err != nil {
		return nil, err
	}
	p.linkTypes()
	for _, s := range p.symbols {
		p.infer(s)
	}
	return p, each(ctx, files, p.resolveFile)
}

func newProgram(files []*file) *program {
	p := &program{files: files, packages: map[string]names{}, declared: names{}, providers: names{}, roots: map[string]bool{}}
	for _, f := range files {
		if p.packages[f.Package] == nil {
			p.packages[f.Package] = names{}
			root, _, _ := strings.Cut(f.Package, ".")
			p.roots[root] = true
		}
		f.pack = p.packages[f.Package]
		for _, s := range f.top {
			f.pack[s.Name] = append(f.pack[s.Name], s)
		}
		for _, s := range f.symbols {
			s.index, p.symbols = len(p.symbols), append(p.symbols, s)
			p.declared[s.Name] = append(p.declared[s.Name], s)
			if s.provides() {
				provided := cmp.Or(f.Word(f.NameEnd(s.Type.From)), f.Word(s.Body.From))
				provided = strings.TrimPrefix(provided, "Mutable") // the same type to an injector
				p.providers[provided] = append(p.providers[provided], s)
			}
		}
	}
	return p
}

// declare makes the symbols of some declarations and of all inside them.
func (f *file) declare(decls []*syntax.Decl, parent *symbol) []*symbol {
	symbols, storage := make([]*symbol, len(decls)), make([]symbol, len(decls))
	for i, d := range decls {
		s := &storage[i]
		*s = symbol{Decl: d, file: f, parent: parent}
		s.static = parent == nil || d.IsType() || d.Is(syntax.IsStatic) || parent.Kind == syntax.ObjectDecl ||
			!f.Kotlin && parent.Kind == syntax.InterfaceDecl && d.Kind == syntax.PropertyDecl
		if s.owner = parent.class(); d.IsType() && (parent == nil || !d.Is(syntax.IsCompanion)) {
			s.owner = s
		}
		s.composable = d.Kind == syntax.FunctionDecl && d.Annotated("Composable")
		symbols[i], f.symbols = s, append(f.symbols, s)
		if len(d.Members) == 0 {
			continue
		}
		s.children, s.members = f.declare(d.Members, s), make(names, len(d.Members))
		for j, child := range s.children {
			if s.members[child.Name] == nil {
				s.members[child.Name] = s.children[j : j+1 : j+1]
			} else {
				s.members[child.Name] = append(s.members[child.Name], child)
			}
			if child.Is(syntax.IsCompanion) {
				s.companion = child
			}
		}
	}
	return symbols
}

// qualified finds what a full name such as a.b.Outer.Inner.MEMBER stands for.
func (p *program) qualified(name string) []*symbol {
	dot := strings.LastIndexAny(name, ".$")
	if dot < 0 {
		return p.packages[""][name]
	}
	owner, last := name[:dot], name[dot+1:]
	if p.declared[last] == nil {
		return nil
	}
	if found := p.packages[owner][last]; found != nil {
		return found
	}
	if class := firstType(p.qualified(owner)); class != nil {
		return class.own(last)
	}
	if outer := strings.LastIndexByte(owner, '.'); outer > 0 && strings.HasSuffix(owner, "Kt") {
		return p.packages[owner[:outer]][last] // a Kotlin file's top level, as Java sees it
	}
	return nil
}

func (p *program) class(name string) *symbol { return firstType(p.qualified(name)) }

func firstType(symbols []*symbol) *symbol {
	for _, s := range symbols {
		if s.IsType() {
			return s
		}
	}
	return nil
}

func (p *program) bindImports(f *file) {
	f.imported, f.foreign = make(names, len(f.Imports)/2), make(map[string]string, len(f.Imports)/2)
	for _, in := range f.Imports {
		if owner, ok := strings.CutSuffix(in.Path, ".*"); !ok {
			if found := p.qualified(in.Path); found == nil {
				f.foreign[in.Name] = in.Path
			} else if f.imported[in.Name] == nil {
				f.imported[in.Name] = slices.Clip(found)
			} else {
				f.imported[in.Name] = append(f.imported[in.Name], found...)
			}
		} else if class := p.class(owner); class != nil {
			f.starred = append(f.starred, class.members)
		} else if pack := p.packages[owner]; pack != nil {
			f.starred = append(f.starred, pack)
		}
	}
}

// visible finds a name among the file's imports and in its package.
func (f *file) visible(name string) []*symbol {
	if found := f.imported[name]; found != nil {
		return found
	}
	if found := f.pack[name]; found != nil && f.foreign[name] == "" {
		hidden := func(s *symbol) bool { return s.file != f && s.Is(syntax.IsPrivate) }
		if !slices.ContainsFunc(found, hidden) {
			return found
		}
		if found = slices.DeleteFunc(slices.Clone(found), hidden); len(found) > 0 {
			return found
		}
	}
	for _, scope := range f.starred {
		if found := scope[name]; found != nil {
			return found
		}
	}
	return nil
}

// own finds a member of the type itself or of its companion.
func (s *symbol) own(name string) []*symbol {
	if found := s.members[name]; found != nil || s.companion == nil {
		return found
	}
	return s.companion.members[name]
}

// member finds a member of the type, inherited or not.
func (s *symbol) member(name string) []*symbol {
	if s.lineage == nil {
		return s.own(name)
	}
	for _, class := range s.lineage {
		if found := class.own(name); found != nil {
			return found
		}
	}
	return nil
}

// typeAt resolves the type whose name starts at a token, as seen from inside scope.
func (p *program) typeAt(f *file, scope *symbol, at int) *symbol {
	for f.Kind(at) == '@' {
		at += 2
	}
	name := f.Word(at)
	if (name == "Lazy" || name == "Provider" || name == "WeakReference") && f.Kind(at+1) == '<' {
		return p.typeAt(f, scope, at+2)
	}
	var class *symbol
	for s := scope; s != nil && class == nil; s = s.parent {
		for _, param := range s.TypeParams {
			if f.Word(param.From) == name {
				if param.To-param.From < 3 {
					return nil
				}
				return p.typeAt(f, s.parent, param.From+2) // its bound
			}
		}
		class = firstType(s.member(name))
	}
	if class == nil {
		class = firstType(f.visible(name))
	}
	end := f.NameEnd(at)
	if class == nil && end > at && p.roots[name] {
		return p.class(f.Text(syntax.Span{From: at, To: end + 1}))
	}
	for i := at + 2; i <= end && class != nil; i += 2 {
		class = firstType(class.member(f.Word(i)))
	}
	if class != nil && class.Kind == syntax.AliasDecl {
		if target := firstType(class.file.visible(class.file.Word(class.Type.From))); target != nil {
			return target
		}
	}
	return class
}

// linkTypes works out who inherits from whom.
func (p *program) linkTypes() {
	var types []*symbol
	for _, s := range p.symbols {
		if !s.IsType() {
			continue
		}
		types = append(types, s)
		for _, super := range s.Supers {
			if class := p.typeAt(s.file, s.parent, super.From); class != nil {
				s.supers = append(s.supers, class)
			} else {
				s.outside = append(s.outside, s.file.Word(s.file.NameEnd(super.From)))
			}
		}
	}
	const mostAncestors = 64
	for _, s := range types {
		s.lineage = []*symbol{s}
		for i := 0; i < len(s.lineage) && i < mostAncestors; i++ {
			for _, super := range s.lineage[i].supers {
				if !slices.Contains(s.lineage, super) {
					s.lineage, super.heirs = append(s.lineage, super), append(super.heirs, s)
				}
			}
		}
	}
	for _, s := range types {
		s.role = roleOf(s)
	}
}

// fullName is the name that the system knows a class by.
func (s *symbol) fullName() string {
	if s.parent != nil {
		return s.parent.fullName() + "$" + s.Name
	}
	return strings.TrimPrefix(s.file.Package+"."+s.Name, ".")
}

// class is the type that the symbol is or belongs to, seen through a companion.
func (s *symbol) class() *symbol {
	if s == nil {
		return nil
	}
	return s.owner
}

// title is Class.member, or the bare name at the top level.
func (s *symbol) title() string {
	if class := s.parent.class(); class != nil {
		return class.Name + "." + s.Name
	}
	return s.Name
}

func (s *symbol) provides() bool { return s.Annotated("Provides", "Binds") }

// doc is the start of the comment above a declaration.
func (s *symbol) doc() string {
	const longest = 300
	tokens := s.file.Tokens
	gap := s.file.Source[min(tokens[s.Span.From-1].End, tokens[s.Span.From].Start):tokens[s.Span.From].Start]
	lines := strings.Split(gap, "\n")
	first := len(lines)
	for first > 0 && (first == len(lines) || hasPrefix(strings.TrimSpace(lines[first-1]), "/", "*")) {
		first--
	}
	words := strings.FieldsFunc(strings.Join(lines[first:], " "), func(r rune) bool { return r == '/' || r == '*' || unicode.IsSpace(r) })
	text := []rune(strings.Join(words, " "))
	return string(text[:min(len(text), longest)])
}

func (s *symbol) line() int { return s.file.Line(s.NameAt) }

// preview reports whether only the IDE calls a function.
func (s *symbol) preview() bool {
	return !s.called && slices.ContainsFunc(s.Annotations, func(a syntax.JVMAnnotation) bool { return strings.Contains(a.Name, "Preview") })
}

func (s *symbol) abstract() bool { return s.Kind == syntax.InterfaceDecl || s.Is(syntax.IsAbstract) }

// symbolAt is the innermost declaration around a token, or nil.
func (f *file) symbolAt(token int) (inner *symbol) {
	for level := f.top; ; level = inner.children {
		i, _ := slices.BinarySearchFunc(level, token, func(s *symbol, token int) int { return s.Span.To - 1 - token })
		if i == len(level) || !level[i].Span.Has(token) {
			return inner
		}
		inner = level[i]
	}
}
