package res

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf16"
)

// A Value is an entry of a values file. Arrays of every kind have the type "array".
type Value struct {
	Ref
	Element *Element
	File    string
	Config  Config
}

// Configs returns those of the values folders, the preferred first.
func (t *Table) Configs() []Config { return t.configs }

// Values returns the entries of exactly one configuration.
func (t *Table) Values(config Config) map[Ref]*Value {
	if read := t.values[config]; read != nil {
		return read()
	}
	return nil
}

// Value returns the entry that serves a device, or nil.
func (t *Table) Value(ref Ref, device Config) *Value {
	for _, read := range t.serving(device) {
		if value := read()[ref]; value != nil {
			return value
		}
	}
	return nil
}

// serving is remembered, since an app may have a hundred locales and is asked about a few.
func (t *Table) serving(device Config) []func() map[Ref]*Value {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	readers, ok := t.served[device]
	if !ok {
		for _, config := range t.configs {
			if config.Serves(device) {
				readers = append(readers, t.values[config])
			}
		}
		t.served[device] = readers
	}
	return readers
}

func (t *Table) readValues(config Config) map[Ref]*Value {
	values := map[Ref]*Value{}
	add := func(file string, e *Element) {
		kind := e.Name
		if kind == "item" {
			kind = e.Attr("type")
		} else if strings.HasSuffix(kind, "-array") {
			kind = "array"
		}
		product := cmp.Or(e.Attr("product"), "default")
		if ref := NewRef(kind, e.Attr("name")); ref.Name != "" && values[ref] == nil && product == "default" {
			values[ref] = &Value{ref, e, file, config}
		}
	}
	if config == (Config{}) {
		for _, v := range t.generated {
			if v.Value != "" {
				add(v.File, &Element{Name: v.Type, Attrs: []Attr{{"name", v.Name}}, Text: v.Value, Line: v.Line})
			}
		}
	}
	for _, f := range t.folders {
		if f.kind != "values" || f.config != config {
			continue
		}
		for _, file := range f.files() {
			if root := t.XML(file.Path); root != nil {
				for _, e := range root.Children {
					add(file.Path, e)
				}
			}
		}
	}
	return values
}

// Reference returns what an entry or one of its items refers to, if it is a reference.
func (e *Element) Reference() (Ref, bool) {
	if len(e.Children) > 0 {
		return Ref{}, false
	}
	return ParseRef(e.Text)
}

// Text returns the text of the entry, or of one of its items, as the app shows it.
func (v *Value) Text(e *Element) string {
	// Compose Multiplatform knows escapes, but neither quoting nor collapsing of space.
	return decode(e, strings.Contains(v.File, "/composeResources/"))
}

// Unescape applies Android's rules for escapes, quotes and white space to literal text.
func Unescape(text string) string { return decode(&Element{Text: text}, false) }

// Styled reports whether a string has markup such as <b>, which its plain text lacks.
func (e *Element) Styled() bool {
	for inner := range e.All() {
		if inner != e && !strings.Contains(inner.Name, ":") {
			return true
		}
	}
	return false
}

const xmlSpace = " \t\n\r\v\f"

// decode follows aapt2. Only a plain string is trimmed, and only in its first and last
// piece of text. Each tag of a styled one ends a quotation and a run of space.
func decode(e *Element, verbatim bool) string {
	spans := [][]string{nil}
	add := func(text string) {
		if last := &spans[len(spans)-1]; text != "" {
			*last = append(*last, text)
		}
	}
	var collect func(e *Element)
	collect = func(e *Element) {
		add(e.Text)
		for _, child := range e.Children {
			styles := !strings.Contains(child.Name, ":")
			if styles {
				spans = append(spans, nil)
			}
			collect(child)
			if styles {
				spans = append(spans, nil)
			}
			add(child.Tail)
		}
	}
	collect(e)
	if pieces := spans[0]; len(spans) == 1 && len(pieces) > 0 && !verbatim {
		pieces[0] = strings.TrimLeft(pieces[0], xmlSpace)
		pieces[len(pieces)-1] = strings.TrimRight(pieces[len(pieces)-1], xmlSpace)
	}
	texts := make([]string, len(spans))
	for i, pieces := range spans {
		texts[i] = unescape(strings.Join(pieces, ""), verbatim)
	}
	return strings.Join(texts, "")
}

func unescape(text string, verbatim bool) string {
	if !strings.ContainsAny(text, "\\\"\t\n\r") && !strings.Contains(text, "  ") {
		return text
	}
	out := make([]byte, 0, len(text))
	quoted, afterSpace := verbatim, false
	for i := 0; i < len(text); i++ {
		c := text[i]
		space := !quoted && strings.IndexByte(xmlSpace, c) >= 0
		switch {
		case space && afterSpace:
		case space:
			out = append(out, ' ')
		case c == '"' && !verbatim:
			quoted = !quoted
		case c != '\\':
			out = append(out, c)
		case i+1 < len(text):
			escaped, size := escape(text[i:])
			out, i = append(out, escaped...), i+size-1
		}
		afterSpace = space
	}
	return string(out)
}

// escape reads the backslash sequence that text starts with.
func escape(text string) (value string, size int) {
	unit := func(text string) (rune, bool) {
		if len(text) < 6 || text[:2] != `\u` {
			return 0, false
		}
		code, err := strconv.ParseUint(text[2:6], 16, 16)
		return rune(code), err == nil
	}
	if first, ok := unit(text); ok {
		if second, ok := unit(text[6:]); ok && utf16.IsSurrogate(first) {
			return string(utf16.DecodeRune(first, second)), 12
		}
		return string(first), 6
	}
	switch text[1] {
	case 'n':
		return "\n", 2
	case 't':
		return "\t", 2
	}
	return text[1:2], 2
}
