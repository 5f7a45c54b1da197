package markdown

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"mig/internal/diag"
)

var (
	wideColon = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)(^[ \t]*(?:- +)?[A-Za-z_]+|\{ *[A-Za-z_]+)：[ \t]*`)
	})
	yamlLine   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`line (\d+): (.*)`) })
	unknownKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^field (\S+) not found`) })
)

// FoldKeys reads the full-width colon that a Chinese keyboard puts after a YAML
// key as the plain one. Values stay as they are.
func FoldKeys(source []byte) []byte {
	if !bytes.Contains(source, []byte("：")) {
		return source
	}
	return wideColon().ReplaceAll(source, []byte("$1: "))
}

// DecodeFrontMatter reads the front matter into a struct. An unknown key is an
// error, and every error names the file and the line.
func DecodeFrontMatter[T any](name string, doc *Document, value *T) error {
	if doc.FrontMatter == nil {
		return diag.Inputf(`%s:1: the file must start with front matter between two "---" lines`, name)
	}
	decoder := yaml.NewDecoder(bytes.NewReader(FoldKeys(doc.FrontMatter)))
	decoder.KnownFields(true)
	err := decoder.Decode(value)
	if err == nil || errors.Is(err, io.EOF) {
		return nil
	}
	line, cause := 1, err.Error()
	if match := yamlLine().FindStringSubmatch(cause); match != nil {
		line, _ = strconv.Atoi(match[1])
		cause = match[2]
	}
	if match := unknownKey().FindStringSubmatch(cause); match != nil {
		var known []string
		for field := range reflect.TypeFor[T]().Fields() {
			key, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
			known = append(known, key)
		}
		cause = "unknown key " + strconv.Quote(match[1]) + diag.Suggest(match[1], known)
	}
	return diag.Inputf("%s:%d: %s", name, line+1, cause)
}

// YAML writes a value with two-space indents.
func YAML[T any](value T) string {
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(value); err != nil {
		panic(err) // only a type that YAML cannot hold fails, which is a bug
	}
	return out.String()
}

// FrontMatter writes a value as the front matter of a file.
func FrontMatter[T any](value T) string { return "---\n" + YAML(value) + "---\n" }

// A List is a YAML list of strings that may also be typed as a single string.
type List []string

// UnmarshalYAML implements yaml.Unmarshaler.
func (l *List) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*l = List{node.Value}
		return nil
	}
	return node.Decode((*[]string)(l))
}
