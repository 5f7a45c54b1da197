package res

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"mig/internal/files"
)

// An Element is a node of an XML file. The methods accept a nil one.
type Element struct {
	Name     string // with its prefix, if it has one: xliff:g
	Attrs    []Attr
	Children []*Element
	// Text comes before the first child, and Tail after the element's own end tag.
	Text, Tail string
	Line       int // where the start tag opens
}

// An Attr has the usual prefix for its namespace (android:, app:, tools:), whichever the file declares.
type Attr struct{ Name, Value string }

// Attr returns the value of an attribute such as android:id, or "".
func (e *Element) Attr(name string) string {
	if e != nil {
		for _, attr := range e.Attrs {
			if attr.Name == name {
				return attr.Value
			}
		}
	}
	return ""
}

// Named returns the children with that name.
func (e *Element) Named(name string) (children []*Element) {
	if e != nil {
		for _, child := range e.Children {
			if child.Name == name {
				children = append(children, child)
			}
		}
	}
	return children
}

// Child returns the first child with that name, or nil.
func (e *Element) Child(name string) *Element {
	if children := e.Named(name); len(children) > 0 {
		return children[0]
	}
	return nil
}

// All yields the element and its descendants in document order.
func (e *Element) All() iter.Seq[*Element] {
	return func(yield func(*Element) bool) { _ = e == nil || e.walk(yield) }
}

func (e *Element) walk(yield func(*Element) bool) bool {
	if !yield(e) {
		return false
	}
	for _, child := range e.Children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

const maxDepth = 256

// readXML follows no link out of the project, or a file from elsewhere would be converted into the port.
func readXML(dir, path string) (*Element, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if _, err := root.Stat(path); err != nil {
		return nil, fmt.Errorf("it is missing, or behind a link that is absolute or leaves the project (%w)", errors.Unwrap(err))
	}
	text, err := files.ReadText(filepath.Join(dir, path))
	if err != nil {
		return nil, err
	}
	return ParseXML(text)
}

// ParseXML returns the root element of text that has been through files.Text.
// A fault in the text is an *xml.SyntaxError.
func ParseXML(text []byte) (*Element, error) {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if utf8.Valid(text) { // a byte order mark has overruled the declaration
			return input, nil
		}
		return charset.NewReaderLabel(label, input)
	}
	document := &Element{}
	open := []*Element{document}
	// Comments can cut the text between two tags into any number of pieces.
	var between strings.Builder
	for {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF) && len(document.Children) > 0:
			return document.Children[0], nil
		case errors.Is(err, io.EOF):
			return nil, &xml.SyntaxError{Msg: "the file has no element", Line: line}
		case err != nil:
			return nil, err
		}
		switch parent := open[len(open)-1]; token := token.(type) {
		case xml.StartElement:
			if len(open) > maxDepth {
				return nil, &xml.SyntaxError{Msg: fmt.Sprintf("elements nest too deeply, past the limit of %d", maxDepth), Line: line}
			}
			between.Reset()
			e := &Element{Name: qualified(token.Name), Line: line, Attrs: make([]Attr, 0, len(token.Attr))}
			for _, attr := range token.Attr {
				if attr.Name.Space != "xmlns" {
					e.Attrs = append(e.Attrs, Attr{qualified(attr.Name), attr.Value})
				}
			}
			parent.Children, open = append(parent.Children, e), append(open, e)
		case xml.EndElement:
			between.Reset()
			open = open[:len(open)-1]
		case xml.CharData:
			between.Write(token)
			if n := len(parent.Children); n > 0 {
				parent.Children[n-1].Tail = between.String()
			} else {
				parent.Text = between.String()
			}
		case xml.Directive:
			if decoder.Entity != nil {
				return nil, &xml.SyntaxError{Msg: "it has a second DOCTYPE", Line: line}
			}
			if decoder.Entity = entities(string(token), bytes.Count(text, []byte("&"))); decoder.Entity == nil {
				return nil, &xml.SyntaxError{Msg: "entities expand beyond the size limit", Line: line}
			}
		}
	}
}

func qualified(name xml.Name) string {
	switch space := name.Space; {
	case space == "":
		return name.Local
	case strings.HasSuffix(space, "/apk/res/android"):
		return "android:" + name.Local
	case strings.Contains(space, "/apk/res"):
		return "app:" + name.Local
	case strings.Contains(space, ":xliff:"):
		return "xliff:" + name.Local
	default: // tools and aapt, or a prefix that was never declared
		return space[strings.LastIndexByte(space, '/')+1:] + ":" + name.Local
	}
}

var entityPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)')`)
})

// entities returns those that a DOCTYPE declares, or nil if that many uses of one could pass the size limit.
func entities(doctype string, uses int) map[string]string {
	declared := map[string]string{}
	for _, match := range entityPattern().FindAllStringSubmatch(doctype, -1) {
		value := match[2] + match[3]
		decoder := xml.NewDecoder(strings.NewReader(value))
		decoder.Entity = declared
		if token, err := decoder.Token(); err == nil {
			if text, ok := token.(xml.CharData); ok && decoder.InputOffset() == int64(len(value)) {
				value = string(text)
			}
		}
		if len(value)*uses > files.MaxText {
			return nil
		}
		declared[match[1]] = value
	}
	return declared
}
