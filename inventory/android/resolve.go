package android

import (
	"slices"
	"strings"

	"mig/inventory"
	"mig/inventory/syntax"
)

// A resolver reads one declaration from left to right, and so knows the type of
// each receiver when it comes to the member after it. It knows no more of the
// languages than names, declared types and a few common forms of inference.
type resolver struct {
	*program
	*file
	scope *symbol
	from  int
	// types holds, for each token from the first, the type of the value that ends there.
	types  []*symbol
	locals []local
	found  []ref
}

type local struct {
	name  string
	until int // the end of its block
	class *symbol
	value int // where it has no declared type, the last token of its first value
	param bool
}

// resolveFile finds the references of a file. Results of members must be inferred by then.
func (p *program) resolveFile(f *file) {
	r := resolver{program: p, file: f, found: make([]ref, 0, len(f.Tokens)/8)}
	for _, s := range f.symbols {
		if s.parent == nil || s.parent.Body.Has(s.Span.From) { // a constructor's parameter is read with its class
			r.read(s, s.header())
		}
		if s.Kind == syntax.PropertyDecl && s.result == nil && s.Annotated("Inject") {
			r.injected(s)
		}
	}
	slices.SortStableFunc(r.found, func(a, b ref) int { return a.at - b.at })
	f.refs = r.found
}

// injected links a field of a library's type, such as List<Fragment>, to the function that
// provides it. Where several modules provide one, the class's own is named after it.
func (r *resolver) injected(field *symbol) {
	name, arguments, generic := strings.Cut(strings.TrimPrefix(r.Text(field.Type), "Mutable"), "<")
	providers := slices.DeleteFunc(slices.Clone(r.providers[name]), func(provider *symbol) bool {
		return !generic || !strings.HasSuffix(provider.file.Text(provider.Type), "<"+arguments)
	})
	for _, provider := range providers {
		module, class := provider.class(), field.class()
		if len(providers) == 1 || module != nil && class != nil && strings.HasPrefix(squash(module.Name), strings.ReplaceAll(inventory.ShortID(class.Name), "-", "")) {
			r.found = append(r.found, ref{at: field.NameAt, to: provider, how: called})
		}
	}
}

// infer sets the type of a property's or function's value.
func (p *program) infer(s *symbol) *symbol {
	if s.inferred {
		return s.result
	}
	s.inferred = true
	const longestValue = 120
	switch f := s.file; {
	case s.Is(syntax.IsEnum) && !s.IsType():
		s.result = s.parent
	case s.IsType():
		s.result = s
	case !s.Type.Empty():
		s.result = p.typeAt(f, s, s.Type.From)
	case !s.Body.Empty() && f.Kind(s.Body.From-1) != '{':
		value := span(s.Body.From, min(f.StatementEnd(s.Body.From), s.Body.From+longestValue))
		r := resolver{program: p, file: f}
		r.read(s, value)
		s.result = r.typeOf(value.To - 1)
	}
	return s.result
}

func (r *resolver) typeOf(token int) *symbol {
	if i := token - r.from; i >= 0 && i < len(r.types) {
		return r.types[i]
	}
	return nil
}

func (r *resolver) setType(token int, class *symbol) {
	if i := token - r.from; i >= 0 && i < len(r.types) {
		r.types[i] = class
	}
}

func (r *resolver) read(scope *symbol, code syntax.Span) {
	r.scope, r.from, r.locals = scope, code.From, r.locals[:0]
	r.types = append(r.types[:0], make([]*symbol, max(code.To-code.From, 0))...)
	for _, param := range scope.Params {
		if !scope.IsType() {
			r.locals = append(r.locals, local{name: param.Name, until: code.To, class: r.typeAt(r.file, scope, param.Type.From), param: true})
		}
	}
	for i := code.From; i < code.To; i++ {
		switch r.Tokens[i].Kind {
		case syntax.WordToken:
			if before := r.Kind(i - 1); before == '.' || before == syntax.ScopeToken && r.endsValue(i-2) {
				r.memberAt(i)
			} else if i != scope.NameAt && !r.declares(i) {
				r.nameAt(i)
			}
		case ')':
			r.bracketed(i)
		case '}':
			r.lambdaResult(i)
		}
	}
}

func (r *resolver) endsValue(i int) bool {
	return (r.Kind(i) == syntax.WordToken || r.Kind(i) == ')') && !r.Tokens[i+1].First
}

// declares notes a local variable, and reports whether the word is one or is a label.
func (r *resolver) declares(i int) bool {
	before, after := r.Kind(i-1), r.Kind(i+1)
	variable := local{name: r.Word(i), until: len(r.Tokens)}
	if up := r.Up(i); r.Kind(up) == '{' {
		variable.until = r.Mate(up)
	} else if outer := r.Up(up); outer != 0 {
		variable.until = r.Mate(outer)
	}
	switch keyword := r.Word(i - 1); {
	case before == '@' && r.Tokens[i-2].End == r.Tokens[i-1].Start && r.Kind(i-2) == syntax.WordToken:
		return true
	case after == syntax.ArrowToken && (before == '{' || !r.Kotlin) && !capitalised(variable.name):
	case !r.Kotlin:
		if after != '=' && after != ';' && after != ':' && after != ',' && after != ')' {
			return false
		}
		start := i - 1
		for before == '>' && start > max(i-40, 0) && (r.Kind(start+1) != '<' || r.SkipTypeArguments(start+1) != i) {
			start--
		}
		if !capitalised(r.Word(start)) && keyword != "var" && keyword != "int" && keyword != "boolean" && keyword != "long" {
			return false
		}
		variable.class = r.typeOf(start)
	case keyword == "val" || keyword == "var" || keyword == "fun" && after == '(' ||
		after == ':' && (before == '{' || before == '(' || before == ',') && variable.name != "object":
		if r.scope.IsType() || i < r.scope.Body.From {
			return true // a parameter, which is known already
		}
		if after == ':' {
			variable.class = r.typeAt(r.file, r.scope, i+2)
		}
	default:
		return after == '=' && r.Kind(r.Up(i)) == '(' // the name of an argument
	}
	if variable.class == nil && (after == '=' || r.Word(i+1) == "by") {
		variable.value = r.StatementEnd(i+2) - 1
	}
	r.locals = append(r.locals, variable)
	return true
}

// nameAt resolves a word that has no receiver.
func (r *resolver) nameAt(i int) {
	name := r.Word(i)
	switch name {
	case "this", "super":
		if receivers := r.receivers(i); name == "this" && len(receivers) > 0 {
			r.setType(i, receivers[0])
		} else {
			r.setType(i, r.scope.class())
		}
		return
	case "it":
		if brace := r.enclosingLambda(i); r.Word(brace-1) == "let" || r.Word(brace-1) == "also" {
			r.setType(i, r.typeOf(brace-3))
		}
		return
	}
	const mostLocals = 200
	for _, variable := range slices.Backward(r.locals[max(0, len(r.locals)-mostLocals):]) {
		if variable.name != name || i > variable.until || i <= variable.value || r.Kind(i+1) == '(' && (!r.Kotlin || variable.value > 0) {
			continue
		}
		if r.setType(i, variable.class); variable.value > 0 {
			r.setType(i, r.typeOf(variable.value))
		}
		if variable.param {
			r.found = append(r.found, ref{at: i, to: r.scope, how: parameter})
		}
		return
	}
	if r.declared[name] == nil && r.imported[name] == nil {
		r.unknown(i, nil)
		return
	}
	for _, class := range r.receivers(i) {
		if found := class.member(name); found != nil {
			r.note(i, found, class, called)
			return
		}
	}
	for s := r.scope; s != nil; s = s.parent {
		if found := s.member(name); found != nil {
			r.note(i, found, s, calledOnSelf)
			return
		}
	}
	if found := r.visible(name); found != nil {
		r.note(i, found, nil, called)
		return
	}
	r.unknown(i, nil)
}

func (r *resolver) enclosingLambda(i int) int {
	for i = r.Up(i); i != 0 && r.Kind(i) != '{'; {
		i = r.Up(i)
	}
	return i
}

// receivers returns the types of the implicit receivers at a token, apart from the classes around it.
func (r *resolver) receivers(i int) (classes []*symbol) {
	if !r.Kotlin {
		return nil
	}
	for brace := r.Up(i); brace > r.from; brace = r.Up(brace) {
		var class *symbol
		switch word := r.Word(brace - 1); {
		case r.Kind(brace) != '{':
		case word == "apply" || word == "run":
			class = r.typeOf(brace - 3)
		case r.Kind(brace-1) == ')' && r.Word(r.Mate(brace-1)-1) == "with":
			class = r.typeOf(brace - 2)
		}
		if class != nil {
			classes = append(classes, class)
		}
	}
	if !r.scope.Receiver.Empty() {
		if class := r.typeAt(r.file, r.scope, r.scope.Receiver.From); class != nil {
			classes = append(classes, class)
		}
	}
	return classes
}

// memberAt resolves a word that follows a dot or a double colon.
func (r *resolver) memberAt(i int) {
	name, receiver, how := r.Word(i), r.typeOf(i-2), called
	switch r.Word(i - 2) {
	case "this":
		how = calledOnSelf
	case "super":
		how = calledOnSuper
	}
	if receiver != nil {
		found := receiver.member(name)
		if how == calledOnSuper {
			found = nil
			for _, super := range slices.Backward(receiver.supers) {
				if inherited := super.member(name); inherited != nil {
					found = inherited
				}
			}
		}
		if found == nil && how == called {
			found = receiver.member(accessorTwin(name))
		}
		if found != nil {
			r.note(i, found, receiver, how)
			return
		}
	}
	if r.declared[name] != nil || r.imported[name] != nil {
		if found := r.extensions(i); found != nil {
			r.note(i, found, nil, called)
			return
		}
		if found := r.byNameAlone(i); receiver == nil && found != nil {
			r.note(i, found, found[0].parent, called)
			return
		}
	}
	r.unknown(i, receiver)
}

// accessorTwin is getTitle for title and the other way round, as Kotlin and Java see each other.
func accessorTwin(name string) string {
	if len(name) > 3 && hasPrefix(name, "get", "set") {
		return strings.ToLower(name[3:4]) + name[4:]
	}
	return "get" + strings.ToUpper(name[:min(1, len(name))]) + name[min(1, len(name)):]
}

func (r *resolver) extensions(i int) []*symbol {
	name := r.Word(i)
	extends := func(s *symbol) bool { return !s.Receiver.Empty() }
	if !r.Kotlin {
		if owner := r.Word(i - 2); strings.HasSuffix(owner, "Kt") {
			if path := r.foreign[owner]; path != "" {
				return r.qualified(path + "." + name)
			}
			return r.pack[name]
		}
		return nil
	}
	for s := r.scope; s != nil; s = s.parent {
		if found := s.member(name); slices.ContainsFunc(found, extends) {
			return found
		}
	}
	if found := r.visible(name); slices.ContainsFunc(found, extends) {
		return found
	}
	return nil
}

// byNameAlone guesses the method behind a receiver of unknown type, when just one
// class that the file can see declares a method of so telling a name.
func (r *resolver) byNameAlone(i int) []*symbol {
	name := r.Word(i)
	found := r.declared[name]
	if len(found) == 0 || name == strings.ToLower(name) || capitalised(r.Word(i-2)) || hasPrefix(name, "get", "set", "put", "add", "is") {
		return nil
	}
	first := found[0]
	if first.Kind != syntax.FunctionDecl || first.static || first.Is(syntax.IsOverride|syntax.IsPrivate) ||
		found[len(found)-1].parent != first.parent || first.file != r.file && firstType(r.visible(first.parent.Name)) != first.parent {
		return nil
	}
	return found
}

// unknown passes a type through a word that the project does not declare.
func (r *resolver) unknown(i int, receiver *symbol) {
	switch name := r.Word(i); name {
	case "INSTANCE", "Companion", "apply", "also", "get", "value", "takeIf":
		if receiver != nil {
			r.setType(r.callEnd(i)-1, receiver)
		}
	default:
		if r.Kind(i+1) == '.' && r.Kind(i-1) != '.' && r.roots[name] {
			r.fullNameAt(i)
		} else if r.Kind(i+1) == '<' && !capitalised(name) && r.SkipTypeArguments(i+1) > i+1 {
			r.setType(r.callEnd(i)-1, r.typeAt(r.file, r.scope, i+2)) // viewModels<X>(), inject<X>()
		}
	}
}

// fullNameAt resolves a.b.C.
func (r *resolver) fullNameAt(first int) {
	for i, end := first+2, r.NameEnd(first); i <= end; i += 2 {
		if found := r.packages[r.Text(span(first, i-1))][r.Word(i)]; found != nil {
			r.note(i, found, nil, called)
			return
		}
	}
}

// bracketed types (x as T), ((T) x), (x) and get(T::class.java).
func (r *resolver) bracketed(closer int) {
	open := r.Mate(closer)
	switch {
	case r.typeOf(closer) != nil:
	case r.Kind(open-1) == syntax.WordToken && r.Word(open-1) != "return" && !r.Tokens[open].First && r.Word(open-1) != "requireNotNull":
		if r.Word(closer-1) == "class" {
			r.setType(closer, r.typeOf(closer-3))
		} else if r.Word(closer-3) == "class" {
			r.setType(closer, r.typeOf(closer-5))
		}
	case !r.Kotlin && r.Kind(open+1) == '(':
		r.setType(closer, r.typeOf(r.Mate(open+1)))
	default:
		r.setType(closer, r.typeOf(closer-1))
	}
}

func (r *resolver) lambdaResult(closer int) {
	if word := r.Word(r.callee(r.Mate(closer))); word == "lazy" || word == "remember" {
		r.setType(closer, r.typeOf(closer-1))
	}
}

// note records what a word names, and the type of the value that it yields.
func (r *resolver) note(i int, found []*symbol, on *symbol, how use) {
	end := r.callEnd(i)
	invoked := end > i+1 && r.Kind(end-1) != '>'
	if class := firstType(found); class != nil && (len(found) == 1 || !invoked || class.Kind == syntax.ClassDecl) {
		r.found = append(r.found, ref{at: i, to: class, how: r.useOfType(i, class)})
		r.setType(i, class)
		if invoked {
			r.setType(end-1, class)
		}
		return
	}
	if len(found) > 1 {
		found = r.overloads(i, found, invoked)
	}
	for _, s := range found {
		if s.static && how != calledOnSuper {
			r.found = append(r.found, ref{at: i, to: s, how: called})
		} else {
			r.found = append(r.found, ref{at: i, to: s, on: on, how: how})
		}
	}
	result := r.infer(found[0])
	if r.Kind(i+1) == '<' && len(found[0].TypeParams) > 0 {
		result = r.typeAt(r.file, r.scope, i+2)
	}
	if invoked && found[0].Kind == syntax.PropertyDecl && result != nil {
		for _, s := range result.member("invoke") { // a use case
			r.found = append(r.found, ref{at: i, to: s, on: result, how: called})
		}
	}
	r.setType(i, result)
	r.setType(end-1, result)
}

// overloads narrows declarations of one name by the number of arguments, where that tells.
func (r *resolver) overloads(i int, found []*symbol, invoked bool) []*symbol {
	given := 0
	for range r.Items(r.arguments(i)) {
		given++
	}
	fitting := slices.DeleteFunc(slices.Clone(found), func(s *symbol) bool {
		if s.Kind != syntax.FunctionDecl || !invoked {
			return s.IsType() || invoked || s.Kind == syntax.FunctionDecl && r.Kind(i-1) != syntax.ScopeToken
		}
		return given > len(s.Params) || given < len(s.Params) && !s.file.Kotlin
	})
	if len(fitting) == 0 {
		return found
	}
	return fitting
}

func (r *resolver) useOfType(i int, class *symbol) use {
	start := r.nameStart(i)
	before, after := r.Word(start-1), r.SkipTypeArguments(i+1)
	switch {
	case r.Word(i+2) == "class" && (r.Kind(i+1) == '.' || r.Kind(i+1) == syntax.ScopeToken):
		return classLiteral
	case r.Kind(after) == '(' && r.Kind(start-1) != '@' && (!r.scope.IsType() || r.Up(i) > r.from),
		r.Word(i+2) == "new", r.Kind(start-1) == syntax.ScopeToken:
		return constructed
	case r.Kind(i+1) == '.' && capitalised(r.Word(i+2)), before == "is", before == "as", r.Kind(start-1) == ':':
		return named
	case r.Kind(start-1) == '<' && (r.scope.IsType() || !capitalised(r.Word(start-2))),
		r.Kind(start-1) == ',' && r.Kind(i+1) == '>' && r.scope.IsType():
		return typeArgument
	case class.Kind == syntax.ObjectDecl:
		return valued
	}
	return named
}
