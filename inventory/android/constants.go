package android

import (
	"slices"
	"strconv"
	"strings"

	"mig/inventory/syntax"
)

// unknownPart stands in a string for what only the running app knows.
const unknownPart = "{}"

const longestString = 2000

// stringOf evaluates literals, constants, templates and sums of them. It fails
// unless the start of the string is known.
func (f *file) stringOf(code syntax.Span) (string, bool) {
	text := f.evaluate(code, 0)
	return text, text != "" && !strings.HasPrefix(text, unknownPart)
}

func (f *file) evaluate(code syntax.Span, depth int) string {
	const deepest = 6
	var text strings.Builder
	for i := code.From; i < code.To && depth < deepest && text.Len() < longestString; {
		end := i
		for end < code.To && f.Kind(end) != '+' {
			end = f.Next(end)
		}
		switch {
		case f.Kind(i) == syntax.StringToken && end <= f.stringEnd(i):
			text.WriteString(f.template(i, depth))
		case f.Kind(i) == syntax.WordToken && f.NameEnd(i) == end-1:
			text.WriteString(f.constantAt(end-1, depth))
		default:
			text.WriteString(unknownPart)
		}
		i = end + 1
	}
	return text.String()
}

// stringEnd returns the token after a string and its template expressions.
func (f *file) stringEnd(i int) int {
	if f.Kind(i+1) == '(' && f.Tokens[i+1].Start == f.Tokens[i+1].End {
		return f.Next(i + 1)
	}
	return i + 1
}

func (f *file) template(i, depth int) string {
	text := f.Literal(i)
	if f.stringEnd(i) > i+1 {
		for part := range f.Items(f.Inside(i + 1)) {
			if len(text) > longestString {
				break
			}
			written, value := f.Text(part), f.evaluate(part, depth+1)
			if braced := "${" + written + "}"; strings.Contains(text, braced) {
				text = strings.Replace(text, braced, value, 1)
			} else {
				text = strings.Replace(text, "$"+written, value, 1)
			}
		}
	}
	if strings.Contains(text, `\`) {
		if plain, err := strconv.Unquote(`"` + strings.NewReplacer(`\$`, "$", `\'`, "'").Replace(text) + `"`); err == nil {
			return plain
		}
	}
	return text
}

func (f *file) constantAt(word, depth int) string {
	r, ok := f.refAt(word)
	if !ok || r.how == parameter || r.to.Kind != syntax.PropertyDecl {
		// A library's constant has no value here, but its name serves as well to match two uses.
		if name := f.Word(word); !ok && isConstantName(name) {
			return name
		}
		return unknownPart
	}
	// In Screen.Home.route the value is an argument of Home's constructor.
	if owner, ok := f.refAt(word - 2); ok && !r.to.static && f.Kind(word-1) == '.' && owner.how != parameter {
		if value := owner.to.constructorArgument(r.to); !value.Empty() {
			return owner.to.file.evaluate(value, depth+1)
		}
		if own := owner.to.own(r.to.Name); own != nil {
			r.to = own[0]
		}
	}
	if value := r.to.file.evaluate(r.to.Body, depth+1); value != "" && (r.to.static || r.to.file.Word(r.to.NameAt-1) != "var") {
		return value
	}
	return unknownPart
}

func isConstantName(name string) bool {
	return len(name) > 3 && strings.Contains(name, "_") && name == strings.ToUpper(name)
}

// constructorArgument is what an object or enum entry passes for a property of its class.
func (s *symbol) constructorArgument(property *symbol) syntax.Span {
	word := s.NameAt
	if len(s.Supers) > 0 {
		word = s.file.NameEnd(s.Supers[0].From)
	}
	return s.file.argumentFor(word, property.parent.Params, property.Name)
}

// argumentFor finds what the call at a word passes for one of the callee's parameters.
func (f *file) argumentFor(word int, params []syntax.JVMParam, name string) syntax.Span {
	position := 0
	for argument := range f.Items(f.arguments(word)) {
		if label, value := f.labelled(argument); label == name || label == "" && position < len(params) && params[position].Name == name {
			return value
		}
		position++
	}
	if end := f.callEnd(word); f.Kind(end-1) == '}' && len(params) > 0 && params[len(params)-1].Name == name {
		return span(f.Mate(end-1), end)
	}
	return syntax.Span{}
}

// labelled splits name = value.
func (f *file) labelled(argument syntax.Span) (label string, value syntax.Span) {
	if f.Kind(argument.From+1) == '=' {
		return f.Word(argument.From), span(argument.From+2, argument.To)
	}
	return "", argument
}

// argument is the value of the argument with one of the labels, or else of the first if it has no label.
func (f *file) argument(arguments syntax.Span, labels ...string) (first syntax.Span) {
	for item := range f.Items(arguments) {
		label, value := f.labelled(item)
		if slices.Contains(labels, label) {
			return value
		}
		if label == "" && item.From == arguments.From {
			first = value
		}
	}
	return first
}
