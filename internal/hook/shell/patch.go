package shell

import (
	"cmp"
	"strconv"
	"strings"
)

// Patch reads the changes of a patch in Codex's format.
func (m Machine) Patch(dir, patch string) (changes []Change) {
	for line := range strings.Lines(strings.ReplaceAll(patch, "\r\n", "\n")) {
		// Codex takes a header with spaces around it.
		header, name, _ := strings.Cut(strings.TrimSpace(line), ": ")
		file := m.Abs(dir, strings.TrimSpace(name))
		switch {
		case header == "*** Add File":
			changes = append(changes, Change{Path: file, Edits: []Edit{{Whole: true}}})
		case header == "*** Update File":
			changes = append(changes, Change{Path: file, Edits: []Edit{{}}})
		case header == "*** Delete File":
			changes = append(changes, Change{Op: Delete, Path: file})
		case len(changes) == 0:
		case header == "*** Move to":
			changes[len(changes)-1] = Change{Op: MoveAway, Path: changes[len(changes)-1].Path}
			changes = append(changes, Change{Path: file})
		default:
			changes[len(changes)-1].addLine(line)
		}
	}
	return changes
}

func (c *Change) addLine(line string) {
	if len(c.Edits) == 0 {
		return
	}
	switch edit := &c.Edits[len(c.Edits)-1]; line[0] {
	case '@':
		c.Edits = append(c.Edits, Edit{After: strings.TrimSpace(strings.TrimLeft(line, "@"))})
	case '+':
		edit.New += line[1:]
	case '-':
		edit.Old += line[1:]
	case ' ', '\n':
		edit.Old += strings.TrimPrefix(line, " ")
		edit.New += strings.TrimPrefix(line, " ")
	}
}

func (r *reader) unifiedPatch(c Call) {
	o := Parse(c.Args, "-p --strip -i --input -d --directory -o --output")
	r.dir = r.abs(cmp.Or(o.Value("-d --directory"), "."))
	strip, _ := strconv.Atoi(o.Value("-p --strip"))
	switch target := cmp.Or(o.Value("-o --output"), o.Operand(0)); {
	case o.Has("--dry-run"):
	case target != "":
		r.change(Write, target)
	case o.Has("-i --input"):
		r.diffTargets(r.content(o.Value("-i --input"))(), strip)
	default:
		r.diffTargets(c.input(), strip)
	}
}

// diffTargets notes the files that a unified diff names.
func (r *reader) diffTargets(diff string, strip int) {
	r.change(Write, Unknown)
	previous := ""
	for line := range strings.Lines(diff) {
		if strings.HasPrefix(previous, "--- ") && strings.HasPrefix(line, "+++ ") {
			if strings.HasPrefix(line, "+++ /dev/null") {
				line = previous
			}
			name, _, _ := strings.Cut(strings.TrimSpace(line[4:]), "\t")
			r.change(Write, last(strings.SplitN(name, "/", max(strip, 0)+1)))
		}
		previous = line
	}
}
