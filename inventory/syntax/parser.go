package syntax

import (
	"context"
	"errors"
	"sync"
	"time"

	sitter "github.com/smacker/go-tree-sitter"
)

const (
	timeLimit = 10 * time.Second
	// maxDepth keeps the recursion of every later walk bounded.
	maxDepth = 2000
	// maxCode bounds memory: dense code takes tree-sitter well over 100 times its size.
	maxCode = 2 << 20
)

// The reasons for which a text has no tree at all.
var (
	ErrTooSlow = errors.New("parsing took too long")
	ErrTooLong = errors.New("it is over 2 MiB of code")
	ErrTooDeep = errors.New("the code is nested too deeply")
)

// A grammar is a tree-sitter language with its pool of parsers.
type grammar struct {
	kinds   []string // by symbol, so that a node's kind costs no allocation
	named   []bool
	shapes  []shape
	parsers sync.Pool
}

// newGrammar takes shapeOf, which may be nil, to tell what is known about each kind of node.
func newGrammar(language *sitter.Language, shapeOf func(kind string) shape) *grammar {
	g := &grammar{}
	for symbol := range sitter.Symbol(language.SymbolCount()) {
		g.kinds = append(g.kinds, language.SymbolName(symbol))
		g.named = append(g.named, language.SymbolType(symbol) == sitter.SymbolTypeRegular)
	}
	g.shapes = make([]shape, len(g.kinds))
	for symbol, kind := range g.kinds {
		if shapeOf != nil && g.named[symbol] {
			g.shapes[symbol] = shapeOf(kind)
		} else if shapeOf != nil {
			g.shapes[symbol].leaf = true
		}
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
	if len(source) > maxCode {
		return nil, ErrTooLong
	}
	c := copier{grammar: g, tree: newTree(source), insertions: insertions}
	text, from := make([]byte, 0, len(masked)+4*len(insertions)), 0
	for _, in := range insertions {
		text = append(append(text, masked[from:in.at]...), in.text...)
		from = in.at
		c.insertionEnds = append(c.insertionEnds, len(text))
	}
	text = append(text, masked[from:]...)
	c.text = text
	raw, err := g.raw(c.text)
	if err != nil {
		return nil, err
	}
	defer raw.Close()
	c.cursor, c.damaged = sitter.NewTreeCursor(raw.RootNode()), raw.RootNode().HasError()
	defer c.cursor.Close()
	if c.tree.Root, _ = c.copy(nil, shape{}, 0); c.tooDeep {
		return nil, ErrTooDeep
	}
	return c.tree, nil
}
