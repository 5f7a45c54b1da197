package syntax

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A ValueKind is the type of a JSON5 value.
type ValueKind string

// The kinds of value.
const (
	Object ValueKind = "object"
	Array  ValueKind = "array"
	String ValueKind = "string"
	Number ValueKind = "number"
	Bool   ValueKind = "boolean"
	Null   ValueKind = "null"
)

// A Value is a JSON5 value with its place in the text, so that an editor can
// splice bytes and keep the comments. Its methods accept nil.
type Value struct {
	Kind ValueKind
	// Key and KeyStart are set for a member of an object.
	Key      string
	KeyStart int
	// Scalar is a string's value, or the JSON form of a number, true, false or null.
	Scalar string
	// Items are the elements of an array or the members of an object, as written.
	Items        []*Value
	Start, End   int // byte offsets
	Line, Column int
}

// A JSON5Error says where a text stops being JSON5.
type JSON5Error struct {
	Line, Column int
	Message      string
}

func (e *JSON5Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// ParseJSON5 reads JSON5, and so JSON. A fault in the text is a *JSON5Error.
func ParseJSON5(text []byte) (*Value, error) {
	// JSON5 is a subset of JavaScript's expressions.
	tree, err := typeScript().parse(text, text, []insertion{{0, "("}, {len(text), "\n)"}})
	if err != nil {
		return nil, &JSON5Error{1, 1, err.Error()}
	}
	if len(tree.Errors) > 0 {
		return nil, notJSON5(innermostError(tree), "this is not JSON5; look for a missing comma, quote or bracket, or full-width punctuation")
	}
	wrapper := tree.Root.NamedChild(0).NamedChild(0)
	if len(tree.Root.NamedChildren()) != 1 || !wrapper.Is("parenthesized_expression") {
		return nil, notJSON5(tree.Root, "the text is not one JSON5 value")
	}
	return json5Value(wrapper.NamedChild(0))
}

// innermostError skips errors that only wrap others, which start far from the cause.
func innermostError(tree *Tree) *Node {
	found := tree.Errors[0]
	for _, next := range tree.Errors[1:] {
		if next.Enclosing("ERROR") == found {
			found = next
		}
	}
	return found
}

func notJSON5(n *Node, message string) error {
	line, column := n.tree.Position(n.Start)
	return &JSON5Error{line, column, message}
}

func json5Value(n *Node) (*Value, error) {
	v := &Value{Start: n.Start, End: n.End}
	v.Line, v.Column = n.tree.Position(n.Start)
	switch n.Kind {
	case "object", "array":
		v.Kind = ValueKind(n.Kind)
		return v, v.readItems(n)
	case "string":
		v.Kind = String
		v.Scalar, _ = n.StringValue()
	case "true", "false":
		v.Kind, v.Scalar = Bool, n.Kind
	case "null":
		v.Kind, v.Scalar = Null, n.Kind
	default:
		if v.Kind, v.Scalar = Number, json5Number(n.Text()); v.Scalar == "" {
			return nil, notJSON5(n, "this is not a JSON5 value; a string needs quotes, and values need commas between them")
		}
	}
	return v, nil
}

func (v *Value) readItems(n *Node) error {
	for i, child := range n.Children {
		if child.Kind == "," && !n.Children[i-1].Named {
			return notJSON5(child, "this comma follows no value")
		}
		if !child.Named {
			continue
		}
		key := child.Child("key")
		if v.Kind == Object {
			if !key.Is("string", "property_identifier") {
				return notJSON5(child, "a member needs a name, a colon and a value")
			}
			child = child.Child("value")
		}
		item, err := json5Value(child)
		if err != nil {
			return err
		}
		if v.Kind == Object {
			item.Key, item.KeyStart = key.Text(), key.Start
			if quoted, ok := key.StringValue(); ok {
				item.Key = quoted
			}
		}
		v.Items = append(v.Items, item)
	}
	return nil
}

// json5Number gives the JSON form of a number, or "".
func json5Number(text string) string {
	if whole, err := strconv.ParseInt(text, 0, 64); err == nil {
		return strconv.FormatInt(whole, 10)
	}
	number, err := strconv.ParseFloat(text, 64)
	switch word := strings.TrimLeft(text, "+-"); {
	case word == "Infinity", word == "NaN":
		return "null"
	case err != nil, math.IsInf(number, 0), math.IsNaN(number):
		return ""
	}
	return strconv.FormatFloat(number, 'g', -1, 64)
}

// Get follows keys through nested objects. As in JavaScript, the last of equal keys counts.
func (v *Value) Get(keys ...string) *Value {
	for _, key := range keys {
		var found *Value
		for _, item := range v.List() {
			if v.Kind == Object && item.Key == key {
				found = item
			}
		}
		v = found
	}
	return v
}

// List returns the Items.
func (v *Value) List() []*Value {
	if v == nil {
		return nil
	}
	return v.Items
}

// Text returns the Scalar.
func (v *Value) Text() string {
	if v == nil {
		return ""
	}
	return v.Scalar
}

// JSON gives the value as compact JSON.
func (v *Value) JSON() []byte { return v.appendJSON(nil) }

func (v *Value) appendJSON(out []byte) []byte {
	quote := func(text string) {
		quoted, _ := json.Marshal(text) // a string always encodes
		out = append(out, quoted...)
	}
	switch {
	case v == nil:
		return append(out, Null...)
	case v.Kind == String:
		quote(v.Scalar)
		return out
	case v.Kind != Object && v.Kind != Array:
		return append(out, v.Scalar...)
	}
	brackets := "[]"
	if v.Kind == Object {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i, item := range v.Items {
		if i > 0 {
			out = append(out, ',')
		}
		if v.Kind == Object {
			quote(item.Key)
			out = append(out, ':')
		}
		out = item.appendJSON(out)
	}
	return append(out, brackets[1])
}

// DecodeJSON5 reads JSON5 into a struct by its json tags, and ignores unknown keys.
func DecodeJSON5[T any](text []byte, into *T) error {
	value, err := ParseJSON5(text)
	if err != nil {
		return err
	}
	err = json.Unmarshal(value.JSON(), into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		at := value
		for key := range strings.SplitSeq(mismatch.Field, ".") {
			if inner := at.Get(key); inner != nil {
				at = inner
			}
		}
		return &JSON5Error{at.Line, at.Column, fmt.Sprintf("%q cannot be a JSON %s", mismatch.Field, mismatch.Value)}
	}
	return err
}
