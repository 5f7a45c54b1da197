package markdown

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"mig/internal/files"
)

// Why a marked block was not replaced.
var (
	ErrNoBlock = errors.New("has no such marked block")
	ErrEdited  = errors.New("was edited inside a block that mig generates")
)

// Block marks text as mig's own. The digest in the marker later shows whether someone edited it.
func Block(name, body string) string {
	body = strings.Trim(body, "\n")
	return beginMarker(name) + bodyDigest([]byte(body)) + " -->\n\n" + body + "\n\n" + endMarker(name) + "\n"
}

// ReplaceBlock gives the block a new body and keeps every other byte of the file.
// It returns the content as it was, with the reason, if the block is missing or edited.
func ReplaceBlock(content []byte, name, body string) ([]byte, error) {
	return splice(content, name, Block(name, body))
}

// RemoveBlock takes the block out, markers included, on the terms of ReplaceBlock.
func RemoveBlock(content []byte, name string) ([]byte, error) { return splice(content, name, "") }

// BlockLines returns the first and last line of a block, or zeros.
func (d *Document) BlockLines(name string) (first, last int) {
	at := func(marker string) int {
		return 1 + slices.IndexFunc(d.Lines, func(line string) bool { return strings.HasPrefix(line, marker) })
	}
	if first, last = at(beginMarker(name)), at(endMarker(name)); first == 0 || last < first {
		return 0, 0
	}
	return first, last
}

func splice(original []byte, name, replacement string) ([]byte, error) {
	content := original
	if !utf8.Valid(content) {
		content = files.Text(content)
	}
	before, rest, begins := cutAtLineStart(content, beginMarker(name))
	inside, after, ends := cutAtLineStart(rest, endMarker(name))
	if !begins || !ends {
		return original, ErrNoBlock
	}
	digest, body, _ := bytes.Cut(inside, []byte(" -->"))
	if string(digest) != bodyDigest(body) {
		return original, ErrEdited
	}
	if bytes.Contains(inside, []byte("\r\n")) {
		replacement = strings.ReplaceAll(replacement, "\n", "\r\n")
	}
	after = bytes.TrimPrefix(bytes.TrimPrefix(after, []byte("\r")), []byte("\n"))
	return slices.Concat(before, []byte(replacement), after), nil
}

// cutAtLineStart passes over a marker that is only quoted in the middle of a line.
func cutAtLineStart(content []byte, marker string) (before, after []byte, found bool) {
	start := len(content) - len(bytes.TrimPrefix(content, []byte("\uFEFF")))
	if !bytes.HasPrefix(content[start:], []byte(marker)) {
		if start = 1 + bytes.Index(content, []byte("\n"+marker)); start == 0 {
			return nil, nil, false
		}
	}
	return content[:start], content[start+len(marker):], true
}

func beginMarker(name string) string { return "<!-- mig:begin " + name + " " }
func endMarker(name string) string   { return "<!-- mig:end " + name + " -->" }

// bodyDigest ignores white space, which editors and formatters change on saving.
func bodyDigest(body []byte) string {
	return files.Digest(bytes.Join(bytes.Fields(body), nil))[:8]
}
