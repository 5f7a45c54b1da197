// Package markdown owns the Markdown that people and mig share: reading its
// structure, writing text so that it stays text, and replacing marked blocks.
package markdown

import (
	"bytes"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"golang.org/x/text/width"

	"mig/internal/diag"
	"mig/internal/files"
)

// maxLead bounds a line's leading markers, and with them the depth of nesting,
// on which the parser's time grows quadratically.
const maxLead = 200

// maxLinks bounds the links of a line, since each unclosed one is read to the line's end.
const maxLinks = 200

var sharedParser = sync.OnceValue(goldmark.DefaultParser)

// A Document is the structure of one file. Lines count from 1.
type Document struct {
	// FrontMatter is the YAML between the leading "---" lines; it starts on line 2.
	FrontMatter []byte
	// Sections are in file order. The first has level 0 and holds what precedes any heading.
	Sections []Section
	Lines    []string
}

// A Section is a heading and what follows it up to the next heading of any level.
type Section struct {
	Level      int
	Title      string
	Line, End  int // End is the last line
	Paragraphs []Item
	Items      []Item // list items; a nested one follows its parent
	Fences     []Fence
}

// An Item is a paragraph or the text of a list item, on one line.
type Item struct {
	Text    string   // as typed, without a check box
	Code    []string // its code spans
	Line    int
	Depth   int // 0 for a paragraph, 1 for a top-level list item
	Checked bool
}

// A Fence is a fenced code block.
type Fence struct {
	Lang string
	Body []byte
	Line int // of the body's first line
}

// Parse reads a file as any editor saved it. The name is for errors. What
// stands in the marked blocks to skip is in no section.
func Parse(name string, content []byte, skip ...string) (*Document, error) {
	source := bytes.Clone(files.Text(content))
	doc := &Document{Lines: strings.Split(strings.TrimSuffix(string(source), "\n"), "\n"), Sections: []Section{{Line: 1}}}
	r := reader{doc: doc, source: source}
	offset := 0
	for i, line := range doc.Lines {
		if len(line)-len(strings.TrimLeft(line, " \t>-*+")) > maxLead && strings.Trim(line, " \t-") != "" {
			return nil, diag.Inputf("%s:%d: nested more deeply than the limit of %d columns", name, i+1, maxLead)
		}
		if strings.Count(line, "](") > maxLinks {
			return nil, diag.Inputf("%s:%d: more than the limit of %d links on one line", name, i+1, maxLinks)
		}
		r.starts = append(r.starts, offset)
		offset += len(line) + 1
	}
	r.cutFrontMatter()
	for _, block := range skip {
		if first, last := doc.BlockLines(block); first > 0 {
			r.blank(first-1, last-1)
		}
	}
	// A generated block is left out of this, as it quotes sources in whatever encoding they have.
	if !utf8.Valid(source) {
		return nil, diag.Inputf("%s:%d: the file is not UTF-8; save it as UTF-8", name, r.line(bytes.IndexRune(source, utf8.RuneError)))
	}
	r.read(sharedParser().Parse(text.NewReader(source)), 0)
	r.section().End = len(doc.Lines)
	return doc, nil
}

// Under returns section i with the sections nested below it.
func (d *Document) Under(i int) []Section {
	end := i + 1
	for end < len(d.Sections) && d.Sections[end].Level > d.Sections[i].Level {
		end++
	}
	return d.Sections[i:end]
}

// Fold gives the form in which headings and labels are compared: without case,
// width, emphasis, numbering or a closing colon.
func Fold(label string) string {
	label = strings.ToLower(width.Fold.String(label))
	label = strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(label, "*", ""), "_", " "), "-", " ")
	label = strings.TrimRight(strings.TrimLeft(label, "0123456789.、) "), ": ")
	return strings.Join(strings.Fields(label), " ")
}

type reader struct {
	doc    *Document
	source []byte
	starts []int
}

func (r *reader) section() *Section { return &r.doc.Sections[len(r.doc.Sections)-1] }

func (r *reader) line(offset int) int { return sort.SearchInts(r.starts, offset+1) }

func (r *reader) cutFrontMatter() {
	lines := r.doc.Lines
	isRule := func(line string) bool { return strings.TrimSpace(line) == "---" }
	first := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" })
	if first < 0 || !isRule(lines[first]) {
		return
	}
	length := slices.IndexFunc(lines[first+1:], isRule)
	if length < 0 {
		return
	}
	last := first + 1 + length
	r.doc.FrontMatter = []byte(strings.Repeat("\n", first) + strings.Join(lines[first+1:last], "\n") + "\n")
	r.blank(0, last)
}

// blank hides lines, counted from 0, from the parser; the others keep their numbers.
func (r *reader) blank(first, last int) {
	for i := r.starts[first]; i < r.starts[last]+len(r.doc.Lines[last]); i++ {
		if r.source[i] != '\n' {
			r.source[i] = ' '
		}
	}
}

func (r *reader) read(parent ast.Node, depth int) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Heading:
			if node.Lines().Len() > 0 {
				heading := r.item(node, 0)
				r.section().End = heading.Line - 1
				r.doc.Sections = append(r.doc.Sections, Section{Level: node.Level, Title: heading.Text, Line: heading.Line})
			}
		case *ast.Paragraph, *ast.TextBlock:
			r.addText(node, depth)
		case *ast.FencedCodeBlock:
			if lines := node.Lines(); lines.Len() > 0 {
				fence := Fence{strings.ToLower(string(node.Language(r.source))), lines.Value(r.source), r.line(lines.At(0).Start)}
				r.section().Fences = append(r.section().Fences, fence)
			}
		case *ast.ListItem:
			r.read(node, depth+1)
		default:
			r.read(node, depth)
		}
	}
}

func (r *reader) addText(node ast.Node, depth int) {
	section := r.section()
	switch {
	case node.Lines().Len() == 0:
	case node.Parent().Kind() == ast.KindListItem && node.PreviousSibling() == nil:
		section.Items = append(section.Items, r.item(node, depth))
	default:
		section.Paragraphs = append(section.Paragraphs, r.item(node, 0))
	}
}

func (r *reader) item(node ast.Node, depth int) Item {
	var words []string
	for i := range node.Lines().Len() {
		segment := node.Lines().At(i)
		words = append(words, strings.Fields(string(segment.Value(r.source)))...)
	}
	item := Item{Text: strings.Join(words, " "), Line: r.line(node.Lines().At(0).Start), Depth: depth}
	for _, box := range []string{"[ ]", "[x]", "[X]"} {
		if rest, ok := strings.CutPrefix(item.Text, box); ok && depth > 0 {
			item.Text, item.Checked = strings.TrimSpace(rest), box != "[ ]"
		}
	}
	_ = ast.Walk(node, func(inline ast.Node, entering bool) (ast.WalkStatus, error) {
		if span, ok := inline.(*ast.CodeSpan); ok && entering {
			item.Code = append(item.Code, r.code(span))
		}
		return ast.WalkContinue, nil
	})
	return item
}

func (r *reader) code(span *ast.CodeSpan) string {
	var code []byte
	for part := span.FirstChild(); part != nil; part = part.NextSibling() {
		if part, ok := part.(*ast.Text); ok {
			code = append(code, part.Value(r.source)...)
		}
	}
	return string(bytes.ReplaceAll(code, []byte("\n"), []byte(" ")))
}
