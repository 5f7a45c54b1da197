package skill

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"mig/internal/files"
	"mig/inventory/syntax"
)

// An outline is what one source file declares.
type outline struct {
	// names are its types, or where it has none its functions; the file's namesake comes first.
	names     []string
	functions []*function
	chinese   []string // in its strings and comments
	libraries []string // what it imports from outside the app
}

type function struct {
	file, owner, name string
	// text is its code, with the comment above it.
	text  string
	calls []call
}

// A call is a name that is called or passed on, with the word before its dot.
type call struct{ receiver, name string }

func (f *function) title() string { return strings.TrimPrefix(f.owner+"."+f.name, ".") }

// outline reads a file once. One that cannot be read declares nothing.
func (c *Codebase) outline(file string) *outline {
	read, _ := c.outlines.LoadOrStore(file, sync.OnceValue(func() *outline {
		text, _ := files.ReadText(filepath.Join(c.Root, filepath.FromSlash(file)))
		return newOutline(file, text)
	}))
	return read.(func() *outline)()
}

func newOutline(file string, text []byte) *outline {
	o := &outline{chinese: strings.FieldsFunc(string(text), func(r rune) bool { return !isHan(r) })}
	switch path.Ext(file) {
	case ".kt":
		o.addJVMFile(syntax.OutlineKotlin(string(text)))
	case ".java":
		o.addJVMFile(syntax.OutlineJava(string(text)))
	default:
		if tree, err := syntax.ParseArkTS(text); err == nil {
			o.addArkTS(tree)
		}
	}
	declaresTypes := len(o.names) > 0
	for _, f := range o.functions {
		if f.file = file; !declaresTypes || f.name == stemOf(file) && f.owner == "" {
			o.names = append(o.names, f.name)
		}
	}
	if i := slices.Index(o.names, stemOf(file)); i > 0 {
		o.names[0], o.names[i] = o.names[i], o.names[0]
	}
	return o
}

func stemOf(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func (o *outline) addJVMFile(parsed *syntax.Outline) {
	own := strings.Split(parsed.Package, ".")
	for _, imported := range parsed.Imports {
		if parts := strings.Split(imported.Path, "."); len(parts) > 2 && !slices.Equal(parts[:2], own[:min(2, len(own))]) {
			o.libraries = append(o.libraries, strings.Join(parts[1:len(parts)-1], "."))
		}
	}
	o.addJVM(parsed, "", parsed.Decls)
}

func (o *outline) addJVM(parsed *syntax.Outline, owner string, decls []*syntax.Decl) {
	for _, d := range decls {
		switch {
		case d.IsType() && d.Is(syntax.IsCompanion):
			o.addJVM(parsed, owner, d.Members)
		case d.IsType():
			if owner == "" {
				o.names = append(o.names, d.Name)
			}
			o.addJVM(parsed, d.Name, d.Members)
		case d.Kind == syntax.FunctionDecl && !d.Span.Empty() && !d.Annotated("Preview"):
			f := &function{owner: owner, name: d.Name, text: parsed.Source[parsed.Tokens[max(0, d.Span.From-1)].End:parsed.Tokens[d.Span.To-1].End]}
			for i := d.Body.From; i < d.Body.To; i++ {
				before, after := parsed.Kind(i-1), parsed.Kind(i+1)
				if name := parsed.Word(i); name != "" && (after == '(' || before == syntax.ScopeToken) {
					c := call{name: name}
					if before == '.' || before == syntax.ScopeToken {
						c.receiver = parsed.Word(i-2) + "."
					}
					f.calls = append(f.calls, c)
				}
			}
			o.functions = append(o.functions, f)
		}
	}
}

func (o *outline) addArkTS(tree *syntax.Tree) {
	types := []string{syntax.Struct, "class_declaration", "abstract_class_declaration", "interface_declaration"}
	previous := 0
	tree.Root.Walk(func(n *syntax.Node) bool {
		if from, _ := n.Child("source").StringValue(); n.Is("import_statement") && strings.HasPrefix(from, "@") {
			o.libraries = append(o.libraries, from)
		}
		if n.Is(types...) {
			o.names = append(o.names, n.Child("name").Text())
		}
		if !n.Is("method_definition", "function_declaration") {
			if len(n.Children) == 0 {
				previous = n.End
			}
			return true
		}
		f := &function{owner: n.Enclosing(types...).Child("name").Text(), name: n.Child("name").Text(), text: string(tree.Source[min(previous, n.Start):n.End])}
		for inner := range n.All() {
			switch callee := inner.Child("function"); {
			case !inner.Is("call_expression"):
			case callee.Is("member_expression"):
				object := callee.Child("object").Text()
				f.calls = append(f.calls, call{object[strings.LastIndexByte(object, '.')+1:] + ".", callee.Child("property").Text()})
			default:
				f.calls = append(f.calls, call{name: callee.Text()})
			}
		}
		o.functions, previous = append(o.functions, f), n.End
		return false
	})
}
