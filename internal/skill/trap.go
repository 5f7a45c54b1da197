package skill

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/markdown"
)

// A Trap is a mistake that was made once.
type Trap struct {
	Mistake string `json:"mistake" jsonschema:"what was done wrong"`
	Symptom string `json:"symptom" jsonschema:"how it showed"`
	Remedy  string `json:"right_way" jsonschema:"what to do instead"`
	Source  string `json:"source" jsonschema:"the commit or ticket that it comes from"`
}

func (t Trap) cells() []string { return []string{t.Mistake, t.Symptom, t.Remedy, t.Source} }

func (t Trap) complete() bool {
	return !slices.ContainsFunc(t.cells(), func(cell string) bool { return markdown.Escape(cell) == "" })
}

func (t Trap) same(other Trap) bool { return slices.Equal(t.escaped()[:3], other.escaped()[:3]) }

func (t Trap) escaped() []string {
	cells := t.cells()
	for i, cell := range cells {
		cells[i] = markdown.Escape(cell)
	}
	return cells
}

// trapTable gives the lines of a table: two of its head, then one for each trap.
func trapTable(lang string, traps ...Trap) []string {
	head := phrase{En: "Mistake,Symptom,Right way,Source", Zh: "错误做法,现象,正确做法,来源"}
	var rows [][]string
	for _, trap := range traps {
		rows = append(rows, trap.escaped())
	}
	return strings.Split(strings.TrimSpace(markdown.Table(strings.Split(head.In(lang), ","), rows)), "\n")
}

// A trapRow is a trap where it stands.
type trapRow struct {
	Trap
	line int
}

// trapRows reads the rows of the tables among some lines. last is the last line of a table, or 0.
func trapRows(lines []line) (rows []trapRow, last int) {
	for i, l := range lines {
		switch {
		case !strings.Contains(l.text, "|"):
		case strings.Trim(l.text, "|-: ") == "" && strings.Contains(l.text, "-"):
			last = l.number
		case last > 0 && last == lines[i-1].number && (l.number == last+1 || strings.HasPrefix(l.text, "|")) && !headsTable(lines[i+1:]):
			cells := append(cellsOf(l.text), "", "", "", "")
			if last = l.number; strings.Join(cells, "") != "" {
				rows = append(rows, trapRow{Trap{cells[0], cells[1], cells[2], cells[3]}, l.number})
			}
		}
	}
	return rows, last
}

func headsTable(following []line) bool {
	return len(following) > 0 && strings.Contains(following[0].text, "|") && strings.Contains(following[0].text, "-") && strings.Trim(following[0].text, "|-: ") == ""
}

func cellsOf(row string) (cells []string) {
	row, start := strings.TrimPrefix(row, "|")+"|", 0
	for i := 0; i < len(row); i++ {
		switch row[i] {
		case '\\':
			i++
		case '|':
			cells, start = append(cells, markdown.Plain(row[start:i])), i+1
		}
	}
	return cells
}

// Traps returns a skill's traps, with those that moved to its references.
func (l *Library) Traps(entry *Entry) (traps []Trap) {
	var rows []trapRow
	if s, err := l.Open(entry); err == nil {
		rows, _ = trapRows(s.linesOf(pastTraps))
	}
	moved, _ := l.rowsIn(beside(entry.Path, trapsFile))
	for _, row := range append(rows, moved...) {
		traps = append(traps, row.Trap)
	}
	return traps
}

// rowsIn reads the traps of a file that holds nothing else, and need not exist.
func (l *Library) rowsIn(file string) (rows []trapRow, last int) {
	content, _ := l.read(file)
	doc, err := markdown.Parse(file, content, candidatesBlock)
	if err != nil {
		return nil, 0
	}
	_, generated := doc.BlockLines(candidatesBlock)
	return trapRows(linesIn(doc, span{generated, len(doc.Lines)}))
}

// AddTrap adds a row to a skill, or to its references once the skill is full.
// A trap that is there already gives no edit.
func (l *Library) AddTrap(entry *Entry, trap Trap) ([]files.Edit, error) {
	if !trap.complete() {
		return nil, diag.Inputf("a trap needs all four: the mistake, its symptom, the right way, and its source (a commit or a ticket)")
	}
	content, err := l.read(entry.Path)
	if err != nil {
		return nil, err
	}
	s, err := Parse(entry.Path, content)
	switch {
	case err != nil || slices.ContainsFunc(l.Traps(entry), trap.same):
		return nil, err
	case s.spans[pastTraps].heading == 0:
		return nil, diag.Inputf("%s has no section %q; add that heading", s.Path, sections[pastTraps].title.In(s.lang()))
	}
	lines, table := s.linesOf(pastTraps), trapTable(s.lang(), trap)
	_, after := trapRows(lines)
	added := table[2:]
	if after == 0 {
		after, added = s.spans[pastTraps].heading, slices.Concat([]string{""}, table, []string{""})
	}
	// One line stays free for the pointer to the references.
	if len(lines)+len(added) < sections[pastTraps].budget && len(s.doc.Lines)+len(added)+2 <= maxLines {
		return []files.Edit{{Path: s.Path, Content: spliceLines(content, after, after, added...)}}, nil
	}
	moved, err := l.appendTrap(beside(s.Path, trapsFile), s.lang(), sections[pastTraps].title.In(s.lang()), trap)
	edits := []files.Edit{moved}
	if !slices.ContainsFunc(lines, func(l line) bool { return strings.Contains(l.text, trapsFile) }) {
		pointer := phrase{En: "More are in ", Zh: "更多见 "}.In(s.lang()) + markdown.Code(trapsFile)
		edits = append(edits, files.Edit{Path: s.Path, Content: spliceLines(content, after, after, "", pointer)})
	}
	return edits, err
}

// ProposeTrap leaves a candidate beside a skill. No brief has it until someone adds it.
func (l *Library) ProposeTrap(entry *Entry, trap Trap) ([]files.Edit, error) {
	file := beside(entry.Path, candidatesFile)
	proposed, _ := l.rowsIn(file)
	s, err := l.Open(entry)
	if err != nil || slices.ContainsFunc(proposed, func(row trapRow) bool { return row.same(trap) }) || slices.ContainsFunc(l.Traps(entry), trap.same) {
		return nil, err
	}
	edit, err := l.appendTrap(file, s.lang(), phrase{En: "Proposed after repairs", Zh: "修复后提出的候选"}.In(s.lang()), trap)
	return []files.Edit{edit}, err
}

func (l *Library) appendTrap(file, lang, title string, trap Trap) (files.Edit, error) {
	content, err := l.read(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return files.Edit{}, err
	}
	table := trapTable(lang, trap)
	if _, last := l.rowsIn(file); last > 0 {
		return files.Edit{Path: file, Content: spliceLines(content, last, last, table[2:]...)}, nil
	}
	return files.Edit{Path: file, Content: appendText(content, "# "+title+"\n\n"+strings.Join(table, "\n")+"\n")}, nil
}
