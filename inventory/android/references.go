package android

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"mig/inventory/syntax"
)

// A ref is a word that names a declaration of the project.
type ref struct {
	at  int
	to  *symbol
	on  *symbol // the type that a member was found through
	how use
}

// A use says what code does with the declaration that it names.
type use uint8

const (
	named        use = iota // a type in a signature, a cast or a qualifier
	constructed             // X(…), new X(…)
	classLiteral            // X::class, X.class
	typeArgument            // f<X>(…)
	valued                  // an object as a value
	called                  // a function or property, through an instance or none
	calledOnSelf            // a member, through this
	calledOnSuper
	parameter // of the function that to is
)

// within returns the items, which are sorted by token, that lie in the span.
func within[T interface{ token() int }](items []T, span syntax.Span) []T {
	compare := func(item T, token int) int { return item.token() - token }
	from, _ := slices.BinarySearchFunc(items, span.From, compare)
	length, _ := slices.BinarySearchFunc(items[from:], span.To, compare)
	return items[from : from+length]
}

func (r ref) token() int { return r.at }

func span(from, to int) syntax.Span { return syntax.Span{From: from, To: to} }

// refAt is the first reference that a word makes.
func (f *file) refAt(token int) (ref, bool) {
	if found := within(f.refs, span(token, token+1)); len(found) > 0 {
		return found[0], true
	}
	return ref{}, false
}

func capitalised(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

// callEnd returns the token after a word's type arguments, arguments and trailing lambda.
func (f *file) callEnd(word int) int {
	end := f.SkipTypeArguments(word + 1)
	if f.Kind(end) == '(' && (!f.Kotlin || !f.Tokens[end].First) {
		end = f.Next(end)
	}
	if f.Kind(end) == '{' && f.Kotlin {
		end = f.Next(end)
	}
	return end
}

// arguments is what stands between the round brackets of the call that a word starts.
func (f *file) arguments(word int) syntax.Span {
	if open := f.SkipTypeArguments(word + 1); f.Kind(open) == '(' {
		return f.Inside(open)
	}
	return syntax.Span{}
}

// callee is the word that a bracket holds the arguments or the trailing lambda of, or 0.
func (f *file) callee(bracket int) int {
	i := bracket - 1
	if f.Kind(bracket) == '{' && f.Kind(i) == ')' {
		i = f.Mate(i) - 1
	}
	if f.Kind(i) == '>' {
		end := i + 1
		for i > max(end-40, 0) && (f.Kind(i+1) != '<' || f.SkipTypeArguments(i+1) != end) {
			i--
		}
	}
	if f.Kind(i) != syntax.WordToken {
		return 0
	}
	return i
}

// nameStart returns the first word of the dotted name that ends at i.
func (f *file) nameStart(i int) int {
	for f.Kind(i-1) == '.' && f.Kind(i-2) == syntax.WordToken {
		i -= 2
	}
	return i
}
