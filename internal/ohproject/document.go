package ohproject

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/inventory/syntax"
)

// A Splice replaces the bytes from Start to End.
type Splice struct {
	Start, End int
	Text       string
}

// Spliced applies splices that do not overlap.
func Spliced(text []byte, splices []Splice) (out []byte) {
	slices.SortStableFunc(splices, func(a, b Splice) int { return cmp.Compare(a.Start, b.Start) })
	at := 0
	for _, s := range splices {
		out, at = append(append(out, text[at:s.Start]...), s.Text...), s.End
	}
	return append(out, text[at:]...)
}

// A Document is a JSON5 file that is edited by splicing, so that its comments and layout stay.
type Document struct {
	Root *syntax.Value

	project *Project
	path    string
	text    []byte
	splices []Splice
}

// Document parses a JSON5 or JSON file.
func (p *Project) Document(path string) (*Document, error) {
	data, err := p.Read(path)
	if err != nil {
		return nil, err
	}
	d := &Document{project: p, path: path, text: files.Text(data)}
	if d.Root, err = syntax.ParseJSON5(d.text); err != nil {
		return nil, diag.Inputf("%s: %w; nothing was written", path, err)
	}
	return d, nil
}

// Save stages the edits, and makes Root the edited value.
func (d *Document) Save() error {
	if len(d.splices) == 0 {
		return nil
	}
	// What is added is UTF-8, and a file in two encodings opens in neither.
	if !utf8.Valid(d.text) {
		return diag.Inputf("%s is not UTF-8 (GBK, perhaps); save it as UTF-8; nothing was written", d.path)
	}
	d.project.Rewrite(d.path, Spliced(d.text, d.splices))
	saved, err := d.project.Document(d.path)
	if err == nil {
		*d = *saved
	}
	return err
}

// Replace puts JSON, indented as if it stood alone, in place of a value.
func (d *Document) Replace(value *syntax.Value, json string) {
	d.splices = append(d.splices, Splice{value.Start, value.End, indented(json, d.indentAt(value.Start))})
}

// Add appends elements to the list under a key of an object, and creates the list if need be.
func (d *Document) Add(object *syntax.Value, key string, elements ...string) error {
	switch list := object.Get(key); {
	case len(elements) == 0:
	case object == nil || d.text[object.Start] != '{', list != nil && d.text[list.Start] != '[':
		return diag.Inputf("%s has no place for the list %q; nothing was written", d.path, key)
	case list == nil:
		d.Append(object, JSON(key)+": "+List(elements))
	default:
		d.Append(list, elements...)
	}
	return nil
}

// Append adds elements to an array, or members to an object, once between saves.
func (d *Document) Append(container *syntax.Value, items ...string) {
	outer := d.indentAt(container.Start)
	indent, after := outer+"  ", container.Start+1
	if n := len(container.Items); n > 0 {
		last := container.Items[n-1]
		if after = last.End; last.Line > container.Line {
			indent = d.indentAt(last.Start)
		}
		if !startsWithComma(d.text[after:]) {
			d.splices = append(d.splices, Splice{after, after, ","})
		}
	}
	// The new items go after any comment, which belongs to the old last item.
	end := container.End - 1
	start := after + len(bytes.TrimRight(d.text[after:end], " \t\n"))
	d.splices = append(d.splices, Splice{start, end, indented("\n"+strings.Join(items, ",\n"), indent) + "\n" + outer})
}

// Delete removes the elements that match from an array that keeps at least one.
func (d *Document) Delete(array *syntax.Value, matches func(*syntax.Value) bool) {
	kept := false
	for i, item := range array.Items {
		switch {
		case !matches(item):
			kept = true
		case kept:
			d.splices = append(d.splices, Splice{array.Items[i-1].End, item.End, ""})
		case i+1 < len(array.Items):
			d.splices = append(d.splices, Splice{item.Start, array.Items[i+1].Start, ""})
		}
	}
}

func startsWithComma(text []byte) bool {
	for {
		switch text = bytes.TrimSpace(text); {
		case bytes.HasPrefix(text, []byte("//")):
			_, text, _ = bytes.Cut(text, []byte("\n"))
		case bytes.HasPrefix(text, []byte("/*")):
			_, text, _ = bytes.Cut(text[2:], []byte("*/"))
		default:
			return bytes.HasPrefix(text, []byte(","))
		}
	}
}

func (d *Document) indentAt(offset int) string {
	line := d.text[bytes.LastIndexByte(d.text[:offset], '\n')+1 : offset]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

func indented(text, indent string) string { return strings.ReplaceAll(text, "\n", "\n"+indent) }

// JSON gives a value in the form that Replace, Add and Append take.
func JSON[T any](value T) string { return string(bytes.TrimSpace(files.EncodeJSON(value))) }

// List lays out elements as an array.
func List(elements []string) string {
	return "[" + indented("\n"+strings.Join(elements, ",\n"), "  ") + "\n]"
}
