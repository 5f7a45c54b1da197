// Package syntax owns parsing. It turns source text into trees of plain Go
// values whose positions are those of the text as it was written.
package syntax

import (
	"bytes"
	"iter"
	"slices"
	"unicode/utf8"
)

// A Tree is one parsed file. It holds no C memory, so it needs no closing.
type Tree struct {
	Source []byte
	Root   *Node
	// Comments are kept out of the tree, so that no walk has to step over them.
	Comments []*Node
	// Errors are the nodes that the grammar could not read or had to make up.
	Errors []*Node

	lineStarts []int
}

// A Node is a piece of a Tree. Its methods accept nil, so look-ups can be chained.
type Node struct {
	Kind       string // the grammar's name for it; for a keyword or a sign, its text
	Field      string // its role in its parent, if the grammar names one
	Start, End int    // byte offsets in Tree.Source
	Named      bool   // false for keywords and signs
	Missing    bool   // made up by the parser to recover from an error
	Parent     *Node
	Children   []*Node

	tree *Tree
}

func newTree(source []byte) *Tree {
	starts := make([]int, 1, 1+bytes.Count(source, []byte("\n")))
	offset := 0
	for line := range bytes.Lines(source) {
		if offset += len(line); line[len(line)-1] == '\n' {
			starts = append(starts, offset)
		}
	}
	return &Tree{Source: source, lineStarts: starts}
}

// Position gives the line and the column, in characters, of a byte offset. Both count from 1.
func (t *Tree) Position(offset int) (line, column int) {
	line = t.line(offset)
	return line, 1 + utf8.RuneCount(t.Source[t.lineStarts[line-1]:offset])
}

func (t *Tree) line(offset int) int {
	line, _ := slices.BinarySearch(t.lineStarts, offset+1)
	return line
}

// Text is the node as it was written.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	return string(n.tree.Source[n.Start:n.End])
}

// Line is the line that the node starts on.
func (n *Node) Line() int {
	if n == nil {
		return 0
	}
	return n.tree.line(n.Start)
}

// Is reports whether the node is of one of the kinds.
func (n *Node) Is(kinds ...string) bool { return n != nil && slices.Contains(kinds, n.Kind) }

// Child returns the first child that has the role.
func (n *Node) Child(field string) *Node {
	for _, child := range n.children() {
		if child.Field == field {
			return child
		}
	}
	return nil
}

// First returns the first child of one of the kinds.
func (n *Node) First(kinds ...string) *Node {
	for _, child := range n.children() {
		if child.Is(kinds...) {
			return child
		}
	}
	return nil
}

// NamedChildren returns the children that are not keywords or signs.
func (n *Node) NamedChildren() (named []*Node) {
	for _, child := range n.children() {
		if child.Named {
			named = append(named, child)
		}
	}
	return named
}

// NamedChild returns the named child at an index, or nil.
func (n *Node) NamedChild(index int) *Node {
	for _, child := range n.children() {
		if child.Named {
			if index--; index < 0 {
				return child
			}
		}
	}
	return nil
}

// Enclosing returns the nearest ancestor of one of the kinds.
func (n *Node) Enclosing(kinds ...string) *Node {
	for n != nil {
		if n = n.Parent; n.Is(kinds...) {
			break
		}
	}
	return n
}

// Walk visits the node and, where visit returns true, what is inside it.
func (n *Node) Walk(visit func(*Node) bool) {
	if n != nil && visit(n) {
		for _, child := range n.Children {
			child.Walk(visit)
		}
	}
}

// All yields the node and everything inside it, in the order of the text.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		more := true
		n.Walk(func(node *Node) bool {
			more = more && yield(node)
			return more
		})
	}
}

func (n *Node) children() []*Node {
	if n == nil {
		return nil
	}
	return n.Children
}
