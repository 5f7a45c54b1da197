package setup

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"mig/internal/markdown"
)

// A block is marked text in a person's file.
type block struct {
	name, body string
	// hash makes the markers comments of a shell script or a TOML file.
	hash bool
}

func hashBlock(name, body string) block { return block{name, body, true} }

func (b block) end() string { return string(b.written([]byte("<!-- mig:end " + b.name + " -->"))) }

// written and plain convert between the file's markers and those that package markdown knows.
func (b block) written(text []byte) []byte { return b.swap(text, "<!-- mig:", "# <!-- mig:") }
func (b block) plain(text []byte) []byte   { return b.swap(text, "# <!-- mig:", "<!-- mig:") }

func (b block) swap(text []byte, from, to string) []byte {
	if !b.hash {
		return text
	}
	return bytes.ReplaceAll(text, []byte(from), []byte(to))
}

func (b block) text() []byte { return b.written([]byte(markdown.Block(b.name, b.body))) }

func (b block) isIn(text []byte) bool {
	_, err := markdown.RemoveBlock(b.plain(text), b.name)
	return !errors.Is(err, markdown.ErrNoBlock)
}

func (b block) add(text []byte) ([]byte, error) {
	switch replaced, err := markdown.ReplaceBlock(b.plain(text), b.name, b.body); {
	case err == nil:
		return b.written(replaced), nil
	case errors.Is(err, markdown.ErrEdited):
		return text, kept{"mig's marked block was edited, so it stays as it is", "to get mig's own text again, delete the block with its markers and run mig init"}
	case strings.Contains(string(text), "<!-- mig:begin "+b.name+" "):
		return text, kept{"mig's marked block has lost a marker, so it stays as it is", "delete what is left of the block and run mig init"}
	case len(text) == 0:
		return b.text(), nil
	default:
		// Exactly one line end is added, so that remove can restore a file that had none.
		return slices.Concat(text, []byte("\n"), b.text()), nil
	}
}

func (b block) remove(text []byte) ([]byte, error) {
	switch rest, err := markdown.RemoveBlock(b.plain(text), b.name); {
	case errors.Is(err, markdown.ErrEdited):
		return text, kept{"mig's marked block was edited, so it stays", "delete it by hand"}
	case err != nil:
		return text, nil
	case len(rest) == 0:
		return nil, nil
	case bytes.HasPrefix(b.plain(text), rest):
		return b.written(bytes.TrimSuffix(rest, []byte("\n"))), nil
	default:
		return b.written(rest), nil
	}
}
