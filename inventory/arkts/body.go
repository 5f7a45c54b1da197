package arkts

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mig/inventory"
	"mig/inventory/syntax"
)

// A body is what a stretch of code refers to and shows.
type body struct {
	Mentions []mention
	Views    []view
	Targets  []target
	Literals []string
	// Loads are the modules that it imports at run time, and its workers.
	Loads []string
	// Lookups are resources that it names at run time, as a type:prefix.
	Lookups []string
	// Stores and Fetches are the keys that it writes to and reads from the app-wide storage.
	Stores, Fetches []operand
	// Routers are the builders that it hands to navDestination.
	Routers []string
	Facts   []inventory.Fact
}

// A mention is a use of an imported or top-level name, with its members: Routes.Login.
type mention struct {
	Path   string
	AsType bool
}

// A view is a use of a component or a builder.
type view struct {
	Name   string // "this.name" for a builder of the same struct
	Line   int
	Method string // the method that it stands in
	// Wraps is set where it has children; InTab where it is all that a tab shows.
	Wraps, InTab bool
	// Fixed is set for a Text whose content is a literal.
	Fixed bool
}

// An operand is a string that is written out, or the path of a constant.
type operand struct{ Literal, Path string }

// A target is something that may be the route of a page to open.
type target struct {
	Route operand
	// Certain is set where a framework call takes it as a route.
	Certain        bool
	TapID, TapText string
	Line           int
}

// A registration is code that may tie a route to a page: a branch of a
// navDestination builder, or an entry of a table of wrapped builders.
type registration struct {
	Route   operand
	Builder string // the builder that it is a branch of
	Line    int
	Digest  string
	Body    body
}

type bodyReader struct {
	*summariser
	*body
	declaration *declaration
	skip        map[*syntax.Node]bool
	seen        map[string]bool
}

// once reports whether this is the first time that the body shows a thing.
func (r *bodyReader) once(kind, name string) bool {
	key := kind + " " + name
	first := !r.seen[key]
	r.seen[key] = true
	return first
}

func (r *bodyReader) visit(n *syntax.Node) bool {
	if !n.Named || r.skip[n] || r.register(n) {
		return false
	}
	switch n.Kind {
	case "identifier", "type_identifier", "shorthand_property_identifier", "this":
		r.readName(n)
	case "string", "template_string":
		r.readString(n)
	case "call_expression":
		r.readCall(n)
	case "pair":
		r.readPair(n)
	}
	r.readSigns(n)
	return true
}

func (r *bodyReader) readName(n *syntax.Node) {
	name := n.Text()
	if class, _, isStatic := strings.Cut(r.declaration.Name, "."); isStatic && n.Is("this") {
		name = class
	}
	if name == "" || !r.names[name] {
		return
	}
	for n.Parent.Is("member_expression", "nested_type_identifier") && n.Parent.Children[0] == n {
		n = n.Parent
		name += "." + n.NamedChild(1).Text()
	}
	used := mention{name, n.Is("type_identifier", "nested_type_identifier")}
	if !slices.Contains(r.Mentions, used) {
		r.Mentions = append(r.Mentions, used)
	}
	if !used.AsType && !isCompared(n) && !n.Parent.Is("array") && n.Field != "function" {
		r.readTarget(n, operand{Path: name})
	}
}

func (r *bodyReader) readString(n *syntax.Node) {
	text, whole := n.StringValue()
	if !whole {
		text, _, _ = strings.Cut(strings.TrimPrefix(n.Text(), "`"), "${")
	}
	if reference, ok := strings.CutPrefix(text, "app."); ok || strings.HasPrefix(text, "[") && strings.Contains(text, "].") {
		if !ok {
			_, reference, _ = strings.Cut(text, "].") // [library].string.name
		}
		if kind, name, _ := strings.Cut(reference, "."); !whole || n.Parent.Is("binary_expression") && n.Parent.First("+") != nil {
			r.Lookups = append(r.Lookups, strings.TrimSuffix(kind+":"+name, ":"))
		} else if name != "" {
			r.fact(n, resourceFactKind(kind), name, "")
			text = kind + ":" + name
		}
	}
	if !whole {
		for _, part := range n.NamedChildren() {
			if part.Is("string_fragment") {
				r.literal(part.Text())
			}
		}
		return
	}
	r.literal(text)
	r.readText(n, text)
	if isScript(text) {
		r.Loads = append(r.Loads, text)
	}
	if text != "" && !isCompared(n) {
		r.readTarget(n, operand{Literal: text})
	}
}

func (r *bodyReader) literal(text string) {
	if text != "" && len(text) <= 2000 && r.once("literal", text) {
		r.Literals = append(r.Literals, text)
	}
}

// readTarget keeps a constant wherever it is used, but a literal only near a
// sign of navigation, since 'home' is an everyday string.
func (r *bodyReader) readTarget(n *syntax.Node, route operand) {
	place, key := n, ""
	for place.Parent.Is("ternary_expression", "parenthesized_expression", "as_expression") || isChoice(place.Parent) {
		place = place.Parent
	}
	if place.Parent.Is("pair") {
		key, place = keyOf(place.Parent.Child("key")), place.Parent.Parent
	}
	callee := ""
	if place.Parent.Is("arguments") && place.Parent.NamedChild(0) == place && (key == "" || isRouteKey(key)) {
		callee = calleeName(place.Parent.Parent)
	}
	certain := slices.Contains([]string{"pushUrl", "replaceUrl", "pushPath", "pushPathByName", "replacePath", "replacePathByName", "pushDestination",
		"pushDestinationByName", "replaceDestination", "pushNamedRoute", "replaceNamedRoute", "loadContent", "loadContentByName", "NavPathInfo"}, callee)
	if route.Path != "" || certain || hasWord(key, "route", "router", "url", "uri", "page", "path") || strings.HasSuffix(route.Literal, "Page") ||
		hasWord(callee, "push", "replace", "navigate", "route", "jump", "open", "go", "goto", "to", "start", "launch") {
		id, text := tapped(n)
		if r.once("target", route.Path+" "+route.Literal+" "+id+text) || certain {
			r.Targets = append(r.Targets, target{route, certain, id, text, n.Line()})
		}
	}
}

func isChoice(n *syntax.Node) bool { return n.Is("binary_expression") && n.First("??", "||") != nil }

// isCompared reports whether a value is only tested or joined, and so is handed to nothing as it is.
func isCompared(n *syntax.Node) bool {
	return n.Parent.Is("switch_case", "binary_expression") && !isChoice(n.Parent)
}

func (r *bodyReader) readCall(n *syntax.Node) {
	name, first := calleeName(n), n.Child("arguments").NamedChild(0)
	literal, isLiteral := first.StringValue()
	switch lookup := lookupType(name); {
	case name == "import" && isLiteral:
		r.Loads = append(r.Loads, literal)
	case name == "navDestination":
		for part := range first.All() {
			if part.Is("identifier", "property_identifier") {
				r.Routers = append(r.Routers, part.Text())
			}
		}
	case name == "$r":
		// A computed name that starts with a known prefix is read with its string.
		if first != nil && !isLiteral && !strings.HasPrefix(first.Text()[min(1, first.End-first.Start):], "app.") {
			r.Lookups = append(r.Lookups, "")
		}
	case lookup != "" && isLiteral && lookup != "rawfile:":
		r.literal(lookup + literal)
		r.fact(n, resourceFactKind(strings.TrimSuffix(lookup, ":")), literal, "")
	case lookup != "" && (!isLiteral || strings.HasPrefix(path.Ext(literal), ".htm")): // a web page loads its neighbours
		r.Lookups = append(r.Lookups, lookup)
	}
	if name == "$rawfile" && isLiteral {
		r.fact(n, inventory.Image, strings.TrimSuffix(path.Base(literal), path.Ext(literal)), literal)
	}
	r.readStorage(n, name, first)
	r.readView(n)
	r.readAttribute(n, name, first)
}

// lookupType gives the type of resource that a function finds by name, as "type:".
func lookupType(function string) string {
	if function == "$rawfile" || strings.HasPrefix(function, "getRawF") {
		return "rawfile:"
	}
	what, _, ok := strings.Cut(strings.TrimPrefix(function, "get"), "ByName")
	for _, known := range [][2]string{{"StringArray", "strarray:"}, {"String", "string:"}, {"Plural", "plural:"}, {"IntPlural", "plural:"}, {"DoublePlural", "plural:"},
		{"Media", "media:"}, {"Drawable", "media:"}, {"Color", "color:"}, {"Number", "float:"}, {"Boolean", "boolean:"}} {
		if ok && strings.HasPrefix(what, known[0]) {
			return known[1]
		}
	}
	return ""
}

// readView records a call that stands as a statement of UI.
func (r *bodyReader) readView(call *syntax.Node) {
	name, top := call.Child("function").Text(), chainTop(call)
	if chainBottom(call) != call || !top.Parent.Is("expression_statement", "arrow_function") && !call.Parent.Is(syntax.UIBlock) {
		return
	}
	method := call.Enclosing("method_definition", "function_declaration")
	if method.Child("name").Text() != "build" && method.Decorator("Builder", "LocalBuilder") == nil || inCallback(top) {
		return
	}
	_, fixed := call.Child("arguments").NamedChild(0).StringValue()
	r.Views = append(r.Views, view{Name: name, Line: call.Line(), Method: method.Child("name").Text(),
		Wraps: call.Parent.Is(syntax.UIBlock) && call.Parent.Child("body").NamedChild(0) != nil, InTab: fillsTab(top), Fixed: fixed})
}

// inCallback reports whether a statement belongs to an event handler and not to the UI.
func inCallback(n *syntax.Node) bool {
	function := n.Enclosing("arrow_function")
	if function == nil {
		return false
	}
	name := calleeName(function.Parent.Parent)
	if function.Parent.Is("pair") {
		name = keyOf(function.Parent.Child("key"))
	}
	return isEvent(name) || name == "action" || name == "then" || inCallback(function)
}

func fillsTab(statement *syntax.Node) bool {
	for block := statement.Enclosing(syntax.UIBlock); block != nil; block = block.Enclosing(syntax.UIBlock) {
		if calleeName(block.Child("function")) == "TabContent" {
			return true
		}
		if len(block.Child("body").NamedChildren()) > 1 {
			break
		}
	}
	return false
}

// chainTop returns the whole of `Text(a).width(1).id('b')` for any call in it.
func chainTop(n *syntax.Node) *syntax.Node {
	for n.Parent.Is("member_expression", "call_expression", syntax.UIBlock) && n.Parent.Children[0] == n {
		n = n.Parent
	}
	return n
}

// calleeName is the last name before a call's arguments: c for a.b.c().
func calleeName(call *syntax.Node) string {
	callee := call.Child("function")
	if call.Is("new_expression") {
		callee = call.Child("constructor")
	}
	if callee.Is("member_expression") {
		callee = callee.Child("property")
	}
	if !callee.Is("identifier", "property_identifier", "import") {
		return ""
	}
	return callee.Text()
}

// bare looks through casts and brackets.
func bare(n *syntax.Node) *syntax.Node {
	for n.Is("as_expression", "parenthesized_expression", "non_null_expression") {
		n = n.NamedChild(0)
	}
	return n
}

func keyOf(key *syntax.Node) string {
	if text, ok := key.StringValue(); ok {
		return text
	}
	return key.Text()
}

func isEvent(name string) bool {
	rest, ok := strings.CutPrefix(name, "on")
	first, _ := utf8.DecodeRuneInString(rest)
	return ok && unicode.IsUpper(first)
}

func hasWord(name string, words ...string) bool {
	return slices.ContainsFunc(inventory.Words(name), func(word string) bool { return slices.Contains(words, word) })
}

// excerpt puts a text on one line and shortens it to a number of characters.
func excerpt(text string, limit int) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return string(runes)
}
