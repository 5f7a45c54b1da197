package syntax

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"

	"github.com/smacker/go-tree-sitter/typescript/typescript"
)

var typeScript = sync.OnceValue(func() *grammar { return newGrammar(typescript.GetLanguage(), scriptShape) })

// scriptShape covers the kinds that make up most of a program.
func scriptShape(kind string) shape {
	switch kind {
	case "identifier", "property_identifier", "type_identifier", "string_fragment", "number", "this", "true", "false", "comment":
		return shape{leaf: true}
	case "arguments", "formal_parameters", "parenthesized_expression":
		return shape{opens: true, signs: ",)", fieldless: kind != "parenthesized_expression"}
	case "statement_block", "object", "named_imports":
		return shape{opens: true, signs: ",}", fieldless: true}
	case "array":
		return shape{opens: true, signs: ",]", fieldless: true}
	case "type_annotation":
		return shape{opens: true, fieldless: true}
	case "expression_statement", "lexical_declaration", "return_statement":
		return shape{signs: ",;", fieldless: kind != "lexical_declaration"}
	case "member_expression":
		return shape{signs: "."}
	case "pair":
		return shape{signs: ":"}
	case "string":
		return shape{quoted: true, fieldless: true}
	}
	return shape{}
}

// The kinds that ArkTS adds to those of tree-sitter's TypeScript grammar.
const (
	// Struct has the shape of a class_declaration.
	Struct = "struct_declaration"
	// UIBlock is `Column(a) { … }`: its "function" is the call, its "body" a statement_block.
	UIBlock = "ui_block"
)

// ParseArkTS parses ArkTS, TypeScript or JavaScript. Beside Struct and UIBlock:
// every decorator is a child of the declaration that it decorates, though it may
// lie before that node's Start; in a style body such as `{ .width(1) }` the
// receiver is an empty identifier; and such a body is a statement_block also
// where it stands as a value.
func ParseArkTS(source []byte) (*Tree, error) {
	masked, insertions := rewriteArkTS(source)
	tree, err := typeScript().parse(source, masked, insertions)
	if err != nil {
		return nil, err
	}
	tree.Root.Walk(func(n *Node) bool {
		restoreArkTS(n)
		return true
	})
	return tree, nil
}

// restoreArkTS takes the traces of the rewrite out of one node.
func restoreArkTS(n *Node) {
	switch n.Kind {
	case "class_declaration", "class":
		if keyword := n.First("class"); keyword.Text() == "struc" {
			n.Kind, keyword.Kind, keyword.End = Struct, "struct", keyword.End+1
		}
	case "call_expression":
		arguments := n.Child("arguments")
		if body := arguments.NamedChild(0).Child("body"); body != nil && arguments.First("(").isInserted() {
			body.Parent = n
			n.Kind, n.Children = UIBlock, []*Node{n.Child("function"), body}
		}
	case "arrow_function":
		if body := n.Child("body"); body != nil && n.First("=>").isInserted() {
			n.Kind, n.Children = body.Kind, nil
			n.adopt(body.Children)
		}
	case "program", "statement_block", "class_body", "export_statement":
		handDownDecorators(n)
	}
}

// handDownDecorators moves decorators from a node's children to the declarations after them.
func handDownDecorators(n *Node) {
	var decorators []*Node
	n.Children = slices.DeleteFunc(n.Children, func(child *Node) bool {
		switch {
		case child.Kind == "decorator":
			decorators = append(decorators, child)
			return true
		case child.Kind == "class_declaration" && child.Child("body").isInserted():
			decorators = append(decorators, child.Decorators()...)
			return true
		case child.Named && decorators != nil:
			child.adopt(decorators)
			decorators = nil
		}
		return false
	})
}

func (n *Node) adopt(first []*Node) {
	for _, child := range first {
		child.Parent = n
	}
	n.Children = slices.Concat(first, n.Children)
}

func (n *Node) isInserted() bool { return n != nil && n.Start == n.End && !n.Missing }

// Decorators returns the decorators of an ArkTS declaration.
func (n *Node) Decorators() (decorators []*Node) {
	for _, child := range n.children() {
		if child.Kind == "decorator" {
			decorators = append(decorators, child)
		}
	}
	return decorators
}

// Decorator returns the declaration's first decorator with one of the names.
func (n *Node) Decorator(names ...string) *Node {
	for _, decorator := range n.Decorators() {
		if slices.Contains(names, decorator.DecoratorName()) {
			return decorator
		}
	}
	return nil
}

// DecoratorName is a decorator's name with no @ and no arguments.
func (n *Node) DecoratorName() string {
	name, _, _ := strings.Cut(n.NamedChild(0).Text(), "(")
	return strings.TrimSpace(name)
}

// Arguments returns the arguments of an ArkTS call, new expression, UIBlock or decorator.
func (n *Node) Arguments() []*Node {
	if n.Is("decorator", UIBlock) {
		n = n.NamedChild(0)
	}
	return n.Child("arguments").NamedChildren()
}

// StringValue gives the value of an ArkTS string, or of a template with no substitution.
func (n *Node) StringValue() (value string, ok bool) {
	if !n.Is("string", "template_string") || n.First("template_substitution") != nil || n.End-n.Start < 2 {
		return "", false
	}
	return unescapeScript(string(n.tree.Source[n.Start+1 : n.End-1])), true
}

func unescapeScript(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	// Code units, because \u escapes spell a surrogate pair in two halves.
	var units []uint16
	for runes := []rune(text); len(runes) > 0; {
		r, width := runes[0], 1
		if r == '\\' && len(runes) > 1 {
			r, width = scriptEscape(runes)
		}
		if runes = runes[width:]; utf16.IsSurrogate(r) {
			units = append(units, uint16(r))
		} else if r >= 0 {
			units = utf16.AppendRune(units, r)
		}
	}
	return string(utf16.Decode(units))
}

// scriptEscape reads the escape that runes start with. A joined line is -1.
func scriptEscape(runes []rune) (r rune, width int) {
	from, to, width := 2, 0, 0
	switch letter := runes[1]; {
	case letter == 'x':
		to, width = 4, 4
	case letter == 'u' && len(runes) > 2 && runes[2] == '{':
		from, to = 3, slices.Index(runes[:min(len(runes), 12)], '}')
		width = to + 1
	case letter == 'u':
		to, width = 6, 6
	case letter == '\n':
		return -1, 2
	case strings.ContainsRune("0bfnrtv", letter):
		return rune("\x00\b\f\n\r\t\v"[strings.IndexRune("0bfnrtv", letter)]), 2
	}
	if from < to && to <= len(runes) {
		if code, err := strconv.ParseUint(string(runes[from:to]), 16, 21); err == nil {
			return rune(code), width
		}
	}
	return runes[1], 2
}
