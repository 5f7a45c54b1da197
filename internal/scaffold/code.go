package scaffold

import (
	"fmt"
	"strings"

	"mig/inventory/arkts"
)

// A node is one ArkUI component in the making.
type node struct {
	call      string // Text('a')
	container bool
	children  []*node
	attrs     []string // width(1), without the dot
	todos     []string
}

func leaf(format string, args ...any) *node { return &node{call: fmt.Sprintf(format, args...)} }

func container(call string, children ...*node) *node {
	return &node{call: call, container: true, children: children}
}

// set adds an attribute, unless its value is unknown.
func (n *node) set(name, value string) *node {
	if value != "" {
		n.attrs = append(n.attrs, name+"("+value+")")
	}
	return n
}

func (n *node) todo(text string) *node {
	n.todos = append(n.todos, text)
	return n
}

// marker is the comment on an unfinished part. Folding space keeps the app's text from leaving the comment.
func marker(text string) string {
	return "// " + arkts.SkeletonMarker + ": " + strings.Join(strings.Fields(text), " ")
}

func indent(text string, levels int) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = strings.Repeat("  ", levels) + line
		}
	}
	return strings.Join(lines, "\n")
}

func (n *node) String() string {
	var lines []string
	for _, todo := range n.todos {
		lines = append(lines, marker(todo))
	}
	depth := 1
	if n.container {
		depth, lines = 0, append(lines, n.call+" {")
		for i, child := range n.children {
			if i > 0 {
				lines = append(lines, "")
			}
			lines = append(lines, indent(child.String(), 1))
		}
		lines = append(lines, "}")
	} else {
		lines = append(lines, n.call)
	}
	for _, attr := range n.attrs {
		lines = append(lines, indent("."+attr, depth))
	}
	return strings.Join(lines, "\n")
}

// object lays out the key and value pairs that have a value, or gives "" if none has.
func object(pairs ...string) string {
	var members []string
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			members = append(members, pairs[i]+": "+pairs[i+1])
		}
	}
	if len(members) == 0 {
		return ""
	}
	return "{ " + strings.Join(members, ", ") + " }"
}
