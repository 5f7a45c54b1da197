package screen

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
)

// MaxNodes is the size limit of a UI tree.
const MaxNodes = 50_000

// ParseTree reads the XML of uiautomator or the JSON of uitest. In both, the
// root stands for the display and its children are the windows.
func ParseTree(dump []byte) (*Node, error) {
	text := bytes.TrimSpace(files.Text(dump))
	parse := parseUITest
	if isXML(text) {
		parse = parseUIAutomator
	}
	root, err := parse(text)
	if err != nil {
		return nil, diag.Inputf("the UI tree is not a dump of uiautomator or uitest: %w", err)
	}
	count := 0
	for range root.All() {
		count++
	}
	if count > MaxNodes {
		return nil, diag.Inputf("the UI tree has %d nodes, over the limit of %d", count, MaxNodes)
	}
	return root, nil
}

func isXML(text []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) }

func parseUIAutomator(text []byte) (*Node, error) {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	// The text is UTF-8 by now, whatever its declaration says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	var open []*Node
	for {
		token, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if len(open) == 0 {
				if token.Name.Local != "hierarchy" {
					return nil, fmt.Errorf("it starts with <%s>, not <hierarchy>", token.Name.Local)
				}
				open = append(open, &Node{})
				continue
			}
			node, err := androidNode(token.Attr)
			if err != nil {
				return nil, err
			}
			parent := open[len(open)-1]
			parent.Children = append(parent.Children, node)
			open = append(open, node)
		case xml.EndElement:
			// What follows the root is the tool's own chatter.
			if root := open[0]; len(open) == 1 {
				for _, window := range root.Children {
					root.Bounds = root.Bounds.Union(window.Bounds)
				}
				return root, nil
			}
			open = open[:len(open)-1]
		}
	}
}

func androidNode(attributes []xml.Attr) (node *Node, err error) {
	node = &Node{}
	for _, attribute := range attributes {
		value := attribute.Value
		switch on := value == "true"; attribute.Name.Local {
		case "class":
			node.Type = value
		case "resource-id":
			node.ID = value
			if _, id, ok := strings.Cut(value, ":id/"); ok {
				node.ID = id
			}
		case "text":
			node.Text = value
		case "hint":
			node.Hint = value
		case "content-desc":
			node.Description = value
		case "package":
			node.App = value
		case "bounds":
			node.Bounds, err = parseBounds(value)
		case "enabled":
			node.Enabled = on
		case "clickable":
			node.Clickable = on
		case "scrollable":
			node.Scrollable = on
		case "checkable":
			node.Checkable = on
		case "checked":
			node.Checked = on
		case "selected":
			node.Selected = on
		case "focused":
			node.Focused = on
		case "password":
			node.Password = on
		}
	}
	return node, err
}

// A harmonyNode is a node as uitest writes it, with strings for every value.
type harmonyNode struct {
	Attributes *struct {
		Type        string `json:"type"`
		ID          string `json:"id"`
		Key         string `json:"key"`
		Text        string `json:"text"`
		Hint        string `json:"hint"`
		Description string `json:"description"`
		BundleName  string `json:"bundleName"`
		Bounds      string `json:"bounds"`
		Visible     string `json:"visible"`
		Enabled     string `json:"enabled"`
		Clickable   string `json:"clickable"`
		Scrollable  string `json:"scrollable"`
		Checkable   string `json:"checkable"`
		Checked     string `json:"checked"`
		Selected    string `json:"selected"`
		Focused     string `json:"focused"`
	} `json:"attributes"`
	Children []harmonyNode `json:"children"`
}

func parseUITest(text []byte) (*Node, error) {
	var root harmonyNode
	if err := json.Unmarshal(text, &root); err != nil {
		return nil, err
	}
	return root.convert("")
}

func (h harmonyNode) convert(app string) (*Node, error) {
	a := h.Attributes
	if a == nil {
		return nil, errors.New(`a node has no "attributes"`)
	}
	bounds, err := parseBounds(a.Bounds)
	if err != nil {
		return nil, err
	}
	if a.Visible == "false" {
		bounds = image.Rectangle{}
	}
	node := &Node{
		Type: a.Type, ID: cmp.Or(a.ID, a.Key), Text: a.Text, Hint: a.Hint, Description: a.Description,
		App: cmp.Or(a.BundleName, app), Bounds: bounds,
		Enabled: a.Enabled != "false", Clickable: a.Clickable == "true", Scrollable: a.Scrollable == "true",
		Checkable: a.Checkable == "true", Checked: a.Checked == "true",
		Selected: a.Selected == "true", Focused: a.Focused == "true",
	}
	for _, child := range h.Children {
		converted, err := child.convert(node.App)
		if err != nil {
			return nil, err
		}
		node.Children = append(node.Children, converted)
	}
	return node, nil
}

// parseBounds reads [left,top][right,bottom]. An element that is scrolled out
// of sight has inverted bounds, which must stay empty.
func parseBounds(text string) (image.Rectangle, error) {
	if text == "" {
		return image.Rectangle{}, nil
	}
	var edges []int
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '[' || r == ']' || r == ',' || r == ' ' }) {
		edge, err := strconv.ParseInt(field, 10, 32)
		if err != nil {
			edges = nil
			break
		}
		edges = append(edges, int(edge))
	}
	if len(edges) != 4 {
		return image.Rectangle{}, fmt.Errorf("bounds %q are not [left,top][right,bottom]", text)
	}
	if bounds := (image.Rectangle{Min: image.Pt(edges[0], edges[1]), Max: image.Pt(edges[2], edges[3])}); !bounds.Empty() {
		return bounds, nil
	}
	return image.Rectangle{}, nil
}
