package syntax

import (
	"context"
	"errors"
	"sort"
	"strings"
	"sync"
	"time"

	sitter "github.com/smacker/go-tree-sitter"
)

const (
	timeLimit = 10 * time.Second
	// maxDepth keeps the recursion of every later walk bounded.
	maxDepth = 2000
)

// The reasons for which a text has no tree at all.
var (
	ErrTooSlow = errors.New("parsing took too long")
	ErrTooDeep = errors.New("the code is nested too deeply")
)

// A grammar is a tree-sitter language with its pool of parsers.
type grammar struct {
	kinds   []string // by symbol, so that a node's kind costs no allocation
	named   []bool
	parsers sync.Pool
}

func newGrammar(language *sitter.Language) *grammar {
	g := &grammar{}
	for symbol := range sitter.Symbol(language.SymbolCount()) {
		g.kinds = append(g.kinds, language.SymbolName(symbol))
		g.named = append(g.named, language.SymbolType(symbol) == sitter.SymbolTypeRegular)
	}
	g.parsers.New = func() any {
		parser := sitter.NewParser()
		parser.SetLanguage(language)
		parser.SetOperationLimit(int(timeLimit.Microseconds()))
		return parser
	}
	return g
}

// raw gives the binding's own tree, which the caller must Close.
func (g *grammar) raw(text []byte) (*sitter.Tree, error) {
	parser := g.parsers.Get().(*sitter.Parser)
	defer g.parsers.Put(parser)
	// A context that gets cancelled races in the binding and breaks later parses.
	tree, err := parser.ParseCtx(context.Background(), nil, text)
	if err != nil {
		parser.Reset() // or the next file would get this one's nodes
		return nil, ErrTooSlow
	}
	return tree, nil
}

// An insertion is text that the grammar needs before an offset of the source.
type insertion struct {
	at   int
	text string
}

// parse reads masked, which is source with some bytes replaced in place, after
// making the insertions, which are in order. Inserted text becomes empty nodes.
func (g *grammar) parse(source, masked []byte, insertions []insertion) (*Tree, error) {
	c := copier{grammar: g, tree: newTree(source), insertions: insertions}
	text, from := make([]byte, 0, len(masked)+4*len(insertions)), 0
	for _, in := range insertions {
		text = append(append(text, masked[from:in.at]...), in.text...)
		from = in.at
		c.insertionEnds = append(c.insertionEnds, len(text))
	}
	raw, err := g.raw(append(text, masked[from:]...))
	if err != nil {
		return nil, err
	}
	defer raw.Close()
	c.cursor, c.damaged = sitter.NewTreeCursor(raw.RootNode()), raw.RootNode().HasError()
	defer c.cursor.Close()
	if c.tree.Root = c.copy(nil, 0); c.tooDeep {
		return nil, ErrTooDeep
	}
	return c.tree, nil
}

// A copier moves a tree out of C memory, where every question is a slow call.
type copier struct {
	*grammar
	tree             *Tree
	cursor           *sitter.TreeCursor
	insertions       []insertion
	insertionEnds    []int // in the parsed text
	nodes            []Node
	siblings         []*Node
	damaged, tooDeep bool
}

func (c *copier) copy(parent *Node, depth int) *Node {
	if len(c.nodes) == 0 {
		c.nodes = make([]Node, 128)
	}
	node, raw := &c.nodes[0], c.cursor.CurrentNode()
	c.nodes = c.nodes[1:]
	start := int(raw.StartByte())
	*node = Node{Kind: "ERROR", Named: true, Parent: parent, tree: c.tree, Start: c.original(start), Missing: c.damaged && raw.IsMissing()}
	if symbol := int(raw.Symbol()); symbol < len(c.kinds) {
		node.Kind, node.Named = c.kinds[symbol], c.named[symbol]
	}
	if node.Missing || node.Kind == "ERROR" {
		c.tree.Errors = append(c.tree.Errors, node)
	}
	// Many nodes are plain punctuation, which needs no further call.
	if len(node.Kind) == 1 && !node.Named && !c.damaged && strings.IndexByte("(){}[],.:'\"", node.Kind[0]) >= 0 {
		node.End = c.original(start + 1)
		return node
	}
	node.Field, node.End = c.cursor.CurrentFieldName(), c.original(int(raw.EndByte()))
	if c.tooDeep = c.tooDeep || depth > maxDepth; c.tooDeep || !c.cursor.GoToFirstChild() {
		return node
	}
	first := len(c.siblings)
	for more := true; more; more = c.cursor.GoToNextSibling() {
		if child := c.copy(node, depth+1); child.Named && strings.HasSuffix(child.Kind, "comment") {
			c.tree.Comments = append(c.tree.Comments, child)
		} else {
			c.siblings = append(c.siblings, child)
		}
	}
	c.cursor.GoToParent()
	node.Children = append(node.Children, c.siblings[first:]...)
	c.siblings = c.siblings[:first]
	return node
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
