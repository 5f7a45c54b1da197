package screen

import (
	"fmt"
	"strings"
)

// A Selector names elements by id, by text, or by both. Text is compared whole,
// with white space folded, against an element's text, hint and description.
type Selector struct {
	ID   string `json:"id,omitempty" yaml:"id,omitempty"`
	Text string `json:"text,omitempty" yaml:"text,omitempty"`
}

// IsZero reports whether the selector names nothing.
func (s Selector) IsZero() bool { return s == Selector{} }

func (s Selector) String() string {
	switch {
	case s.ID == "":
		return fmt.Sprintf("text %q", s.Text)
	case s.Text == "":
		return fmt.Sprintf("id %q", s.ID)
	default:
		return fmt.Sprintf("id %q with text %q", s.ID, s.Text)
	}
}

// Find returns the visible elements of a tree that the selector names.
func (s Selector) Find(tree *Node) (found []*Node) {
	if s.IsZero() {
		return nil
	}
	text := FoldSpace(s.Text)
	for node := range tree.All() {
		if node.Bounds.Empty() || s.ID != "" && s.ID != node.ID {
			continue
		}
		if s.Text == "" || text != "" && (text == FoldSpace(node.Text) || text == FoldSpace(node.Hint) || text == FoldSpace(node.Description)) {
			found = append(found, node)
		}
	}
	return found
}

// FoldSpace trims text and turns each run of white space into one space.
func FoldSpace(text string) string { return strings.Join(strings.Fields(text), " ") }
