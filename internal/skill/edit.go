package skill

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/markdown"
)

// The marked blocks outside a SKILL.md.
const (
	candidatesBlock = "candidates"
	vocabularyBlock = "vocabulary"
	pointerBlock    = "pointer"
	indexBlock      = "index"
)

// spliceLines puts lines in place of those after line from, up to line to, and keeps the file's line ends.
func spliceLines(content []byte, from, to int, added ...string) []byte {
	var lines []string
	if text := string(files.Text(content)); text != "" {
		lines = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	}
	end := "\n"
	if bytes.Contains(content, []byte("\r\n")) {
		end = "\r\n"
	}
	from, to = min(from, len(lines)), min(to, len(lines))
	return []byte(strings.Join(slices.Concat(lines[:from], added, lines[to:]), end) + end)
}

func appendText(content []byte, text string) []byte {
	if len(content) > 0 {
		text = "\n" + text
	}
	return spliceLines(content, len(content), len(content), strings.Split(strings.TrimSuffix(text, "\n"), "\n")...)
}

// setKey gives one key of the front matter a value, and keeps all other lines and the comments.
func setKey[T any](file string, content []byte, key string, value T) ([]byte, error) {
	s, err := Parse(file, content)
	if err != nil {
		return nil, err
	}
	var root, wanted yaml.Node
	if err := errors.Join(yaml.Unmarshal(markdown.FoldKeys(s.doc.FrontMatter), &root), wanted.Encode(value)); err != nil {
		return nil, err
	}
	unusual := diag.Inputf("%s: start each key of the front matter on a line of its own, with no indent", file)
	if len(root.Content) == 0 || root.Content[0].Style == yaml.FlowStyle {
		return nil, unusual
	}
	if wanted.Kind == yaml.SequenceNode {
		wanted.Style = yaml.FlowStyle
	}
	// The YAML starts on the file's second line.
	pairs, end := root.Content[0].Content, 1+bytes.Count(s.doc.FrontMatter, []byte("\n"))
	from, to := end, end
	var comments []string
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i].Value != key {
			continue
		}
		if from = pairs[i].Line; i+2 < len(pairs) {
			to = pairs[i+2].Line
		}
		for _, text := range s.doc.Lines[from:to] {
			if _, comment, has := strings.Cut(" "+text, " #"); has {
				comments = append(comments, "#"+comment)
			}
		}
	}
	written := strings.Split(strings.TrimSpace(markdown.YAML(map[string]*yaml.Node{key: &wanted})), "\n")
	edited := spliceLines(content, from, to, append(written, comments...)...)
	// YAML has layouts that lines cannot be spliced into, such as an indented mapping.
	if again, err := Parse(file, edited); err != nil || !slices.Contains(again.keys(), key) || len(again.keys()) < len(pairs)/2 {
		return nil, unusual
	}
	return edited, nil
}

func (s *Skill) keys() []string {
	var values map[string]yaml.Node
	_ = yaml.Unmarshal(markdown.FoldKeys(s.doc.FrontMatter), &values) // Parse has read it
	return slices.Collect(maps.Keys(values))
}

// blockEdit refreshes the block of a generated file. It puts the block before a
// file that has none, and gives a finding and no edit where someone edited it.
func (l *Library) blockEdit(file, name, body string) ([]files.Edit, []diag.Finding, error) {
	content, err := l.read(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	updated, err := markdown.ReplaceBlock(content, name, body)
	switch {
	case errors.Is(err, markdown.ErrEdited):
		return nil, []diag.Finding{keptBlock(file, name)}, nil
	case err != nil && len(content) > 0:
		updated = spliceLines(content, 0, 0, strings.Split(markdown.Block(name, body), "\n")...)
	case err != nil:
		updated = []byte(markdown.Block(name, body))
	}
	return []files.Edit{{Path: file, Content: updated}}, nil, nil
}

func keptBlock(file, name string) diag.Finding {
	return diag.Finding{Rule: "edited-block", Severity: diag.Note, File: file, Message: "the block " + name + " was edited, so it is left as it is",
		Fix: "keep it up to date yourself, or move your text below the block and restore the block"}
}
