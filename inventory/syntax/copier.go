package syntax

import (
	"bytes"
	"sort"
	"strings"

	sitter "github.com/smacker/go-tree-sitter"
)

// A shape is what holds for every node of a kind in a text with no errors. What
// the shape and the text tell, the copier need not ask.
type shape struct {
	leaf      bool
	fieldless bool   // no child has a role
	opens     bool   // its first byte is a child
	signs     string // after the first child, each of these bytes is one
	quoted    bool   // it is a string_fragment between quotes, unless it has an escape
}

// A copier moves a tree out of C memory, where every question is a slow call.
type copier struct {
	*grammar
	tree             *Tree
	cursor           *sitter.TreeCursor
	text             []byte // as it was parsed
	insertions       []insertion
	insertionEnds    []int // in text
	nodes            []Node
	children         []*Node
	siblings         []*Node
	damaged, tooDeep bool
}

const slab = 128

// add makes a node from offsets in the parsed text.
func (c *copier) add(parent *Node, kind string, start, end int) *Node {
	if len(c.nodes) == 0 {
		c.nodes = make([]Node, slab)
	}
	node := &c.nodes[0]
	c.nodes = c.nodes[1:]
	node.Kind, node.Parent, node.tree, node.Start, node.End = kind, parent, c.tree, c.original(start), c.original(end)
	return node
}

func (c *copier) addSign(parent *Node, at int) *Node {
	return c.add(parent, string(c.text[at:at+1]), at, at+1)
}

// copy returns the node at the cursor, and where it ends in the parsed text.
func (c *copier) copy(parent *Node, around shape, depth int) (node *Node, end int) {
	raw := c.cursor.CurrentNode()
	start, end, symbol := int(raw.StartByte()), int(raw.EndByte()), int(raw.Symbol())
	node = c.add(parent, "ERROR", start, end)
	node.Named, node.Missing = true, c.damaged && raw.IsMissing()
	var own shape
	if symbol < len(c.kinds) {
		if node.Kind, node.Named = c.kinds[symbol], c.named[symbol]; !c.damaged {
			own = c.shapes[symbol]
		}
	}
	if node.Missing || node.Kind == "ERROR" {
		c.tree.Errors = append(c.tree.Errors, node)
	}
	if !around.fieldless {
		node.Field = c.cursor.CurrentFieldName()
	}
	first := len(c.siblings)
	switch c.tooDeep = c.tooDeep || depth > maxDepth; {
	case own.quoted && end-start > 2 && bytes.IndexByte(c.text[start:end], '\\') < 0:
		fragment := c.add(node, "string_fragment", start+1, end-1)
		fragment.Named = true
		c.siblings = append(c.siblings, c.addSign(node, start), fragment, c.addSign(node, end-1))
	case own.leaf, c.tooDeep, !c.cursor.GoToFirstChild():
		return node, end
	default:
		c.copyChildren(node, own, start, end, depth+1)
		c.cursor.GoToParent()
	}
	node.Children, c.siblings = c.keep(c.siblings[first:]), c.siblings[:first]
	return node, end
}

// copyChildren adds to siblings the cursor's node and those after it.
func (c *copier) copyChildren(parent *Node, own shape, at, end, depth int) {
	for isFirst := true; ; isFirst = false {
		for at < end && c.text[at] <= ' ' {
			at++
		}
		var child *Node
		isSign := at < end && (isFirst && own.opens || !isFirst && strings.IndexByte(own.signs, c.text[at]) >= 0)
		// Signs are not read, so the cursor need not go to the last one.
		if !isFirst && (at >= end && !c.damaged || (!isSign || at+1 < end) && !c.cursor.GoToNextSibling()) {
			return
		}
		if isSign {
			child, at = c.addSign(parent, at), at+1
		} else {
			child, at = c.copy(parent, own, depth)
		}
		if child.Named && strings.HasSuffix(child.Kind, "comment") {
			c.tree.Comments = append(c.tree.Comments, child)
		} else {
			c.siblings = append(c.siblings, child)
		}
	}
}

// keep copies a list into a slab, with no room to grow into its neighbour.
func (c *copier) keep(list []*Node) []*Node {
	if len(c.children) < len(list) {
		c.children = make([]*Node, max(len(list), 4*slab))
	}
	kept := c.children[:len(list):len(list)]
	c.children = c.children[copy(kept, list):]
	return kept
}

// original maps an offset of the parsed text back to the source.
func (c *copier) original(offset int) int {
	next := sort.SearchInts(c.insertionEnds, offset)
	if next > 0 {
		offset -= c.insertionEnds[next-1] - c.insertions[next-1].at
	}
	if next < len(c.insertions) {
		offset = min(offset, c.insertions[next].at)
	}
	return offset
}
