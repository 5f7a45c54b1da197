package setup

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"mig/internal/ohproject"
	"mig/inventory/syntax"
)

// A document is a JSON file that is edited by splicing, so that other people's
// keys, order and layout stay, and a deletion undoes an insertion byte for byte.
type document struct {
	text []byte
	root *syntax.Value
}

// A jsonFault says where a text stops being the JSON that agents read.
type jsonFault struct {
	line  int
	cause string
}

func (f jsonFault) Error() string { return fmt.Sprintf("line %d: %s", f.line, f.cause) }

func parseDocument(text []byte) (*document, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		text = []byte("{}\n")
	}
	if fault, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage))); ok {
		line := 1 + bytes.Count(text[:max(0, fault.Offset-1)], []byte("\n"))
		return nil, jsonFault{line, fault.Error() + " (JSON has no comments, trailing commas, single backslashes or full-width punctuation)"}
	}
	root, err := syntax.ParseJSON5(text)
	if err != nil {
		return nil, err
	}
	if root.Kind != syntax.Object {
		return nil, jsonFault{root.Line, "the file must hold one JSON object"}
	}
	return &document{text, root}, nil
}

func (d *document) splice(start, end int, text string) {
	d.text = slices.Concat(d.text[:start], []byte(text), d.text[end:])
	var err error
	if d.root, err = syntax.ParseJSON5(d.text); err != nil {
		panic(err) // every splice leaves JSON, so this is a bug
	}
}

// container returns the object or list under the keys, and creates what is missing of it.
func (d *document) container(kind syntax.ValueKind, keys ...string) (*syntax.Value, error) {
	if len(keys) > 0 && d.root.Get(keys...) == nil {
		parent, err := d.container(syntax.Object, keys[:len(keys)-1]...)
		if err != nil {
			return nil, err
		}
		empty := "{}"
		if kind == syntax.Array {
			empty = "[]"
		}
		d.append(parent, keys[len(keys)-1], empty)
	}
	value := d.root.Get(keys...)
	if value.Kind != kind {
		return nil, jsonFault{value.Line, fmt.Sprintf("%q must be a JSON %s", strings.Join(keys, "."), kind)}
	}
	return value, nil
}

// append adds a member to an object, or an element to a list, laid out like its neighbours.
func (d *document) append(container *syntax.Value, key, value string) {
	step := "  "
	if len(d.root.Items) > 0 {
		step = strings.TrimLeft(d.spaceBefore(startOf(d.root, 0)), "\r\n")
	}
	line := d.text[bytes.LastIndexByte(d.text[:container.Start], '\n')+1:]
	outer := "\n" + string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
	lead, last := outer+step, len(container.Items)-1
	if last >= 0 {
		lead = d.spaceBefore(startOf(container, last))
	} else if len(d.root.Items) > 0 && d.root.Items[0].Line == d.root.Line {
		lead, outer = "", ""
	}

	var item bytes.Buffer
	item.WriteString(lead)
	if container.Kind == syntax.Object {
		item.WriteString(ohproject.JSON(key) + ": ")
	}
	// Neither fails on mig's own JSON.
	if at := strings.LastIndexByte(lead, '\n'); at >= 0 {
		_ = json.Indent(&item, []byte(value), lead[at+1:], step)
	} else {
		_ = json.Compact(&item, []byte(value))
	}
	if last < 0 {
		d.splice(container.Start+1, container.End-1, item.String()+outer)
		return
	}
	d.splice(container.Items[last].End, container.Items[last].End, ","+item.String())
}

// delete takes the i-th item out of the container under the keys, and then each container that this empties.
func (d *document) delete(i int, keys ...string) {
	switch container := d.root.Get(keys...); {
	case i > 0:
		d.splice(container.Items[i-1].End, container.Items[i].End, "")
	case len(container.Items) > 1:
		d.splice(startOf(container, 0), startOf(container, 1), "")
	case len(keys) > 0:
		above := keys[:len(keys)-1]
		d.delete(slices.Index(d.root.Get(above...).Items, container), above...)
	default:
		d.splice(container.Start+1, container.End-1, "")
	}
}

// remainder is the text, or nil when nothing is left in it.
func (d *document) remainder() []byte {
	if len(d.root.Items) == 0 {
		return nil
	}
	return d.text
}

// holds reports whether a value means the same as some JSON, whatever its layout and order.
func (d *document) holds(value *syntax.Value, text string) bool {
	var got, want any
	return json.Unmarshal(d.text[value.Start:value.End], &got) == nil && json.Unmarshal([]byte(text), &want) == nil && reflect.DeepEqual(got, want)
}

func (d *document) spaceBefore(offset int) string {
	return string(d.text[len(bytes.TrimRight(d.text[:offset], " \t\r\n")):offset])
}

func startOf(container *syntax.Value, i int) int {
	if container.Kind == syntax.Object {
		return container.Items[i].KeyStart
	}
	return container.Items[i].Start
}
