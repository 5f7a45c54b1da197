package skill

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/markdown"
)

// Link adds the links that each named skill is to gain, and the way back of every link.
func (l *Library) Link(gains map[string][]string) (edits []files.Edit, err error) {
	added := map[string][]string{}
	link := func(from, to *Entry) {
		if !slices.Contains(from.Related, to.Name) && !slices.Contains(added[from.Name], to.Name) {
			added[from.Name] = append(added[from.Name], to.Name)
		}
	}
	for _, entry := range l.modules() {
		for _, name := range slices.Concat(entry.Related, gains[entry.Name]) {
			if other := l.Named(name); other != nil && other != entry && other.Type == ModuleSkill {
				link(entry, other)
				link(other, entry)
			}
		}
	}
	for _, entry := range l.modules() {
		if len(added[entry.Name]) == 0 {
			continue
		}
		entry.Related = append(entry.Related, added[entry.Name]...)
		content, err := l.read(entry.Path)
		if err == nil {
			content, err = setKey(entry.Path, content, "related_skills", entry.Related)
		}
		if err != nil {
			return nil, err
		}
		edits = append(edits, files.Edit{Path: entry.Path, Content: content})
	}
	return edits, nil
}

// Index writes the table of all skills, and Claude Code's pointer to each module skill.
func (l *Library) Index() (edits []files.Edit, findings []diag.Finding, err error) {
	var rows [][]string
	for _, e := range l.modules() {
		rows = append(rows, []string{markdown.Code(e.Path), markdown.Code(e.Module), markdown.Escape(strings.Join(e.Triggers, ", ")), markdown.Escape(strings.Join(e.Related, ", "))})
		if path.Dir(path.Dir(e.Path)) == Dir {
			edits = append(edits, l.pointerTo(e)...)
		}
	}
	folders, _ := fs.Glob(l.fs("."), ClaudeDir+"/*/"+skillFile)
	for _, file := range folders {
		if target := path.Join(Dir, strings.TrimPrefix(file, ClaudeDir)); !l.exists(target) && l.isPointer(file) {
			edits = append(edits, files.Edit{Path: file, Remove: true})
		}
	}
	if len(rows) == 0 && !l.exists(IndexFile) {
		return edits, nil, nil
	}
	index, findings, err := l.blockEdit(IndexFile, indexBlock, "# Module skills\n\n"+markdown.Table([]string{"Skill", "Module", "Trigger words", "Related"}, rows))
	return append(edits, index...), findings, err
}

func (l *Library) pointerTo(e *Entry) []files.Edit {
	file := path.Join(ClaudeDir, strings.TrimPrefix(e.Path, Dir))
	if _, err := l.read(file); !errors.Is(err, fs.ErrNotExist) && !l.isPointer(file) {
		return nil // a person's own file, or the skill itself through a link
	}
	header := markdown.FrontMatter(struct{ Name, Description string }{e.Name, e.Description})
	body := "Read " + markdown.Code(e.Path) + " now, and make any edit there. `mig skill list` rewrites this file."
	return []files.Edit{{Path: file, Content: []byte(header + "\n" + markdown.Block(pointerBlock, body))}}
}

func (l *Library) isPointer(file string) bool {
	content, _ := l.read(file)
	return isPointer(content)
}

// isPointer is true for front matter, an unedited pointer and no more.
func isPointer(content []byte) bool {
	rest, err := markdown.RemoveBlock(content, pointerBlock)
	return err == nil && bytes.HasSuffix(bytes.TrimSpace(rest), []byte("---"))
}
