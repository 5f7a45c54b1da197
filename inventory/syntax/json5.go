package syntax

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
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
	// JSON5 has the tokens of JavaScript. Tree-sitter could parse it too, but a
	// project's string files then take longer than its code.
	r := json5Reader{lines: newTree(text), tokens: lexScript(text)}
	value, err := r.value(0)
	if err == nil && len(r.tokens) > 0 {
		return nil, r.fault("text follows the end of the value")
	}
	return value, err
}

type json5Reader struct {
	lines  *Tree
	tokens []scriptToken // those that are left
	// The last place that was counted, so that a file on one line costs no more than any other.
	offset, line, column int
}

func (r *json5Reader) position(offset int) (line, column int) {
	if line = r.lines.line(offset); line != r.line {
		r.offset, r.line, r.column = r.lines.lineStarts[line-1], line, 1
	}
	r.offset, r.column = offset, r.column+utf8.RuneCount(r.lines.Source[r.offset:offset])
	return r.line, r.column
}

// peek returns the next token's text and offset.
func (r *json5Reader) peek() (text []byte, start int) {
	if len(r.tokens) == 0 {
		return nil, len(r.lines.Source)
	}
	return r.lines.Source[r.tokens[0].start:r.tokens[0].end], r.tokens[0].start
}

func (r *json5Reader) take(sign byte) bool {
	text, _ := r.peek()
	if len(text) != 1 || text[0] != sign {
		return false
	}
	r.tokens = r.tokens[1:]
	return true
}

func (r *json5Reader) fault(message string) error {
	text, start := r.peek()
	if first, _ := utf8.DecodeRune(text); text == nil {
		message = "the file ends before its value does"
	} else if strings.ContainsRune("，：“”‘’｛｝［］【】", first) {
		message = fmt.Sprintf("%c is full-width punctuation; JSON5 needs the ASCII sign", first)
	}
	line, column := r.lines.Position(start)
	return &JSON5Error{line, column, message}
}

func (r *json5Reader) value(depth int) (v *Value, err error) {
	text, start := r.peek()
	v = &Value{Start: start, End: start + len(text)}
	v.Line, v.Column = r.position(start)
	switch {
	case depth > maxDepth:
		err = r.fault(ErrTooDeep.Error())
	case r.take('{'):
		v.Kind, err = Object, r.items(v, '}', depth)
	case r.take('['):
		v.Kind, err = Array, r.items(v, ']', depth)
	case isQuoted(text):
		v.Kind = String
		v.Scalar, err = r.quoted()
	default:
		err = r.bare(v)
	}
	if err != nil {
		return nil, err
	}
	return v, nil
}

func isQuoted(text []byte) bool { return len(text) > 0 && (text[0] == '"' || text[0] == '\'') }

func (r *json5Reader) quoted() (string, error) {
	text, _ := r.peek()
	inside := text[1:max(1, len(text)-1)]
	if escapes := len(inside) - len(bytes.TrimRight(inside, `\`)); len(text) < 2 || text[len(text)-1] != text[0] || escapes%2 == 1 {
		return "", r.fault("this string has no closing quote")
	}
	r.tokens = r.tokens[1:]
	return unescapeScript(string(inside)), nil
}

// bare reads a keyword or a number, whose sign, point and exponent are tokens of their own.
func (r *json5Reader) bare(v *Value) error {
	count := 0
	for v.End = v.Start; count < len(r.tokens) && r.tokens[count].start == v.End; count++ {
		if token := r.tokens[count]; !token.word && !strings.ContainsRune("+-.", rune(r.lines.Source[token.start])) {
			break
		}
		v.End = r.tokens[count].end
	}
	switch v.Scalar = string(r.lines.Source[v.Start:v.End]); v.Scalar {
	case "true", "false":
		v.Kind = Bool
	case "null":
		v.Kind = Null
	default:
		if v.Kind, v.Scalar = Number, json5Number(v.Scalar); v.Scalar == "" {
			return r.fault("a value is missing here, or is a string with no quotes, or has full-width punctuation after it")
		}
	}
	r.tokens = r.tokens[count:]
	return nil
}

func (r *json5Reader) items(v *Value, closing byte, depth int) error {
	for separated := true; ; separated = r.take(',') {
		_, start := r.peek()
		if v.End = start + 1; r.take(closing) {
			return nil
		}
		if !separated {
			return r.fault("a comma or " + string(closing) + " is missing before this")
		}
		key, err := r.key(closing == '}')
		if err != nil {
			return err
		}
		item, err := r.value(depth + 1)
		if err != nil {
			return err
		}
		if v.Items = append(v.Items, item); closing == '}' {
			item.Key, item.KeyStart = key, start
		}
	}
}

func (r *json5Reader) key(inObject bool) (key string, err error) {
	switch text, _ := r.peek(); {
	case !inObject:
		return "", nil
	case isQuoted(text):
		key, err = r.quoted()
	case text != nil && r.tokens[0].word && !bytes.ContainsAny(text, "，：“”"):
		key, r.tokens = string(text), r.tokens[1:]
	default:
		err = r.fault("a member needs a name, a colon and a value, with ASCII punctuation")
	}
	if err == nil && !r.take(':') {
		err = r.fault("a colon is missing before this")
	}
	return key, err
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
