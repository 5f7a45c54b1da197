package arkts

import (
	"bytes"
	"slices"
	"strings"

	"mig/internal/files"
	"mig/inventory"
	"mig/inventory/syntax"
)

// SkeletonMarker is the comment that keeps a generated page a placeholder until someone removes it.
const SkeletonMarker = "MIG-SKELETON"

// A script is all that linking needs from one ArkTS or TypeScript file.
type script struct {
	Imports []binding
	// Exports have Local as the exported name; with no From, Name is a name of this file.
	Exports      []binding
	Declarations []declaration
	// Frame digests the code without its imports and its registrations, if it has any.
	Frame string
	// Fault says why the file, from FaultLine on, could not be read in full.
	Fault     string
	FaultLine int
}

// A binding gives a Name of the module From a Local name. Name is "*" for the
// whole module, and Local is "" where the module is only loaded or passed on.
type binding struct {
	Local, From, Name string
	Line              int
}

type declarationKind int

const (
	valueKind declarationKind = iota // a class, function or variable
	structKind
	typeKind      // leaves nothing at run time
	constantKind  // a literal that no code changes
	tableKind     // only groups constants
	statementKind // runs when the file is loaded
)

// A declaration is a top-level name, or a static member as Class.member.
type declaration struct {
	Name          string
	Kind          declarationKind
	Line, EndLine int
	Value         string // a constant's
	Digest        string // a constant's
	Doc           string
	Decorators    []string
	Routes        []operand // those that its decorators give it
	Registrations []registration
	Body          body
}

func (d *declaration) has(decorators ...string) bool {
	return slices.ContainsFunc(d.Decorators, func(name string) bool { return slices.Contains(decorators, name) })
}

type summariser struct {
	script
	file  string
	tree  *syntax.Tree
	names map[string]bool // the imported and the top-level ones
	// inert is set for a file with no function, where nothing can change a variable.
	inert bool
	cut   map[*syntax.Node]bool
}

func summarise(file string, text []byte) script {
	tree, err := syntax.ParseArkTS(text)
	if err != nil {
		return script{Fault: err.Error()}
	}
	s := summariser{file: file, tree: tree, names: map[string]bool{}, cut: map[*syntax.Node]bool{}, inert: true}
	if len(tree.Errors) > 0 {
		s.Fault, s.FaultLine = "it has a syntax error", tree.Errors[0].Line()
	}
	tree.Root.Walk(func(n *syntax.Node) bool {
		s.inert = s.inert && !n.Is("statement_block", "arrow_function")
		return s.inert
	})
	var statements []*syntax.Node
	for _, statement := range tree.Root.NamedChildren() {
		if statement = s.unwrap(statement); statement != nil {
			statements = append(statements, statement)
			for _, named := range declared(statement) {
				s.names[nameOf(named)] = true
			}
		}
	}
	for _, statement := range statements {
		for _, named := range declared(statement) {
			s.declare(named)
		}
	}
	s.readComments()
	if len(s.cut) > 0 {
		s.Frame = files.Digest(s.appendFrame(nil, tree.Root))
	}
	return s.script
}

// unwrap records what a statement imports and exports, and returns the code that is left.
func (s *summariser) unwrap(n *syntax.Node) *syntax.Node {
	from, _ := n.Child("source").StringValue()
	switch n.Kind {
	case "import_statement":
		s.readImport(n, from)
		return nil
	case "export_statement":
		return s.readExport(n, from)
	case "empty_statement":
		return nil
	}
	return n
}

func (s *summariser) readImport(n *syntax.Node, from string) {
	add := func(local, name string) {
		s.Imports, s.names[local] = append(s.Imports, binding{local, from, name, n.Line()}), true
	}
	if n.First("import_clause") == nil {
		add("", "*")
	}
	for _, part := range n.First("import_clause").NamedChildren() {
		switch part.Kind {
		case "identifier":
			add(part.Text(), "default")
		case "namespace_import":
			add(part.NamedChild(0).Text(), "*")
		default:
			for _, specifier := range part.NamedChildren() {
				add(aliasOf(specifier), specifier.Child("name").Text())
			}
		}
	}
}

func (s *summariser) readExport(n *syntax.Node, from string) *syntax.Node {
	add := func(local, name string) { s.Exports = append(s.Exports, binding{local, from, name, n.Line()}) }
	for _, specifier := range n.First("export_clause").NamedChildren() {
		add(aliasOf(specifier), specifier.Child("name").Text())
	}
	if n.First("*", "namespace_export") != nil {
		add(n.First("namespace_export").NamedChild(0).Text(), "*")
	}
	if value := n.Child("value"); value.Is("identifier") {
		add("default", value.Text())
	} else if value != nil {
		add("default", nameOf(value))
		return value
	}
	code := n.Child("declaration")
	for _, named := range declared(code) {
		if add(nameOf(named), nameOf(named)); n.First("default") != nil {
			add("default", nameOf(named))
		}
	}
	return code
}

func aliasOf(specifier *syntax.Node) string {
	if alias := specifier.Child("alias"); alias != nil {
		return alias.Text()
	}
	return specifier.Child("name").Text()
}

// declared returns the nodes of a top-level statement that each give one name.
func declared(statement *syntax.Node) []*syntax.Node {
	switch {
	case statement == nil:
		return nil
	case statement.Is("lexical_declaration", "variable_declaration"):
		return slices.DeleteFunc(statement.NamedChildren(), func(n *syntax.Node) bool { return n.Is("decorator") })
	case statement.Is("ambient_declaration"), statement.Is("expression_statement") && statement.First("internal_module") != nil:
		return declared(statement.NamedChild(0))
	}
	return []*syntax.Node{statement}
}

func nameOf(n *syntax.Node) string {
	if name := n.Child("name"); name != nil || n.Field != "value" {
		return name.Text()
	}
	return "default"
}

func (s *summariser) declare(n *syntax.Node) {
	d := declaration{Name: nameOf(n)}
	members := s.members(n)
	switch {
	case n.Is(syntax.Struct):
		d.Kind = structKind
	case n.Is("interface_declaration", "type_alias_declaration"):
		d.Kind = typeKind
	case d.Name == "":
		d.Kind = statementKind
	case len(members) > 0 && len(members) == len(contents(n).NamedChildren()) && n.First("class_heritage") == nil:
		d.Kind = tableKind
	}
	s.add(d, n, members)
	for _, member := range members {
		name := member.NamedChild(len(member.Decorators()))
		if member.Child("name") != nil {
			name = member.Child("name")
		}
		s.add(declaration{Name: d.Name + "." + keyOf(name)}, member, nil)
	}
}

func contents(n *syntax.Node) *syntax.Node {
	if value := bare(n.Child("value")); value.Is("object") {
		return value
	}
	return n.Child("body")
}

// members returns the parts of a declaration that can be used without the rest.
func (s *summariser) members(n *syntax.Node) []*syntax.Node {
	return slices.DeleteFunc(contents(n).NamedChildren(), func(member *syntax.Node) bool {
		isStatic := member.Is("method_definition", "public_field_definition") && member.First("static") != nil
		return !isStatic && !s.isConstant(member)
	})
}

func (s *summariser) isConstant(n *syntax.Node) bool {
	fixed := false
	switch n.Kind {
	case "enum_assignment":
		fixed = true
	case "variable_declarator":
		fixed = n.Parent.First("const") != nil && n.Parent.Parent.Is("program", "export_statement")
	case "public_field_definition":
		fixed = n.First("static") != nil && (s.inert || n.First("readonly") != nil)
	case "pair":
		fixed = s.inert
	}
	value := bare(n.Child("value"))
	_, isString := value.StringValue()
	return fixed && (isString || value.Is("number", "true", "false"))
}

func (s *summariser) add(d declaration, n *syntax.Node, without []*syntax.Node) {
	d.Line, d.Doc = max(n.Line(), n.Child("name").Line()), s.docOf(n)
	d.EndLine, _ = s.tree.Position(n.End)
	if s.isConstant(n) {
		d.Kind, d.Digest = constantKind, files.Digest([]byte(n.Text()))
		d.Value, _ = bare(n.Child("value")).StringValue()
	}
	for _, decorator := range n.Decorators() {
		name := decorator.DecoratorName()
		d.Decorators = append(d.Decorators, name)
		// A bare argument of Entry is its storage, not its route.
		if route, ok := routeIn(decorator.Arguments()); ok && (name == "Entry" && decorator.Arguments()[0].Is("object") || isRouteDecorator(name)) {
			d.Routes = append(d.Routes, route)
		} else if isRouteDecorator(name) {
			d.Routes = append(d.Routes, operand{Literal: d.Name})
		}
	}
	reader := bodyReader{summariser: s, body: &d.Body, declaration: &d, seen: map[string]bool{}, skip: map[*syntax.Node]bool{n.Child("name"): true}}
	for _, member := range without {
		reader.skip[member] = true
	}
	n.Walk(reader.visit)
	s.Declarations = append(s.Declarations, d)
}

// docOf returns the start of the comment above a top-level declaration.
func (s *summariser) docOf(n *syntax.Node) string {
	if !n.Is(syntax.Struct) {
		return ""
	}
	start := n.Start
	if decorators := n.Decorators(); decorators != nil {
		start = decorators[0].Start
	}
	var doc []string
	for _, comment := range slices.Backward(s.tree.Comments) {
		if comment.End <= start && len(bytes.TrimSpace(s.tree.Source[comment.End:start])) == 0 {
			doc, start = append(doc, comment.Text()), comment.Start
		}
	}
	slices.Reverse(doc)
	// A page is often described at the top of its file, above the imports.
	if comments := s.tree.Comments; doc == nil && comments != nil && comments[0].Start == 0 && strings.Contains(comments[0].Text(), n.Child("name").Text()) {
		doc = []string{comments[0].Text()}
	}
	return excerpt(strings.Join(doc, " "), 300)
}

// readComments gives each telling comment to the declaration that it is in or before.
func (s *summariser) readComments() {
	for _, comment := range s.tree.Comments {
		fact, ok := commentFact(s.file, comment)
		if !ok {
			continue
		}
		if len(s.Declarations) == 0 {
			s.Declarations = []declaration{{Name: "default"}}
		}
		owner := slices.IndexFunc(s.Declarations, func(d declaration) bool { return d.EndLine >= fact.Line })
		d := &s.Declarations[max(owner, 0)]
		d.Body.Facts = append(d.Body.Facts, fact)
	}
}

func (s *script) isSkeleton() bool {
	return slices.ContainsFunc(s.Declarations, func(d declaration) bool {
		return slices.ContainsFunc(d.Body.Facts, func(f inventory.Fact) bool { return f.FakeSign() == inventory.Skeleton })
	})
}

// appendFrame writes the tokens that stay the same when a route is added.
func (s *summariser) appendFrame(out []byte, n *syntax.Node) []byte {
	switch {
	case s.cut[n]:
		return s.appendFrameOf(out, n.Child("alternative").NamedChildren())
	case n.Is("import_statement"):
		return out
	case len(n.Children) == 0, n.Is("string", "template_string"):
		return append(append(out, n.Text()...), 0)
	}
	return s.appendFrameOf(out, n.Children)
}

func (s *summariser) appendFrameOf(out []byte, nodes []*syntax.Node) []byte {
	for i, n := range nodes {
		if !n.Is(",") || i == 0 || !s.cut[nodes[i-1]] {
			out = s.appendFrame(out, n)
		}
	}
	return out
}
