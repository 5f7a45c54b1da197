package files

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"mig/internal/diag"
)

// DecodeJSON reads JSON that a person may have typed over the defaults in value.
// An unknown key is an error, and every error names the file and the line.
func DecodeJSON[T any](name string, text []byte, value *T) error {
	if !utf8.Valid(text) {
		return diag.Inputf("%s is not UTF-8 (GBK, perhaps); save it as UTF-8", name)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(value)
	fail := func(offset int64, cause string) error {
		before := text[:max(0, min(int(offset), len(text)))]
		return diag.Inputf("%s:%d: %s", name, 1+bytes.Count(before, []byte("\n")), cause)
	}

	var (
		syntax   *json.SyntaxError
		mismatch *json.UnmarshalTypeError
	)
	switch {
	case err == nil && len(bytes.TrimSpace(text[decoder.InputOffset():])) > 0:
		return fail(decoder.InputOffset(), "text follows the end of the JSON value")
	case err == nil:
		return nil
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return fail(int64(len(text)), "the file ends before its JSON value does")
	case errors.As(err, &syntax):
		return fail(syntax.Offset-1, syntax.Error()+" (JSON has no comments, trailing commas, single backslashes or full-width punctuation)")
	case errors.As(err, &mismatch):
		return fail(mismatch.Offset, strconv.Quote(mismatch.Field)+" must be "+describe(mismatch.Type)+", but is a JSON "+mismatch.Value)
	}
	if quoted, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		known := keysOf(reflect.TypeFor[T](), map[reflect.Type]bool{})
		key := strings.Trim(quoted, `"`)
		hint := diag.Suggest(key, known)
		if slices.Contains(known, key) {
			hint = " here; it belongs in another object"
		}
		return fail(int64(bytes.Index(text, []byte(quoted))), "unknown key "+quoted+hint)
	}
	return diag.Inputf("%s: %w", name, err)
}

// EncodeJSON gives the indented form in which mig stores and prints JSON.
func EncodeJSON[T any](value T) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		panic(err) // only a type that JSON cannot hold fails, which is a bug
	}
	return out.Bytes()
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Float64:
		return "a number"
	default:
		return "a whole number"
	}
}

func keysOf(t reflect.Type, seen map[reflect.Type]bool) (keys []string) {
	if seen[t] {
		return nil
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return keysOf(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && key != "-" {
				keys = append(keys, key)
			}
			keys = append(keys, keysOf(field.Type, seen)...)
		}
	}
	return keys
}
