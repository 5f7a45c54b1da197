package skill

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/files"
)

// A checker gathers the findings about one skill.
type checker struct {
	*Skill
	lib      *Library
	findings []diag.Finding
}

func (c *checker) report(rule string, severity diag.Severity, line int, message, fix string) {
	c.findings = append(c.findings, diag.Finding{Rule: rule, Severity: severity, File: c.Path, Line: line, Message: message, Fix: fix})
}

// Check finds what is wrong with a skill. What is only unfinished is a warning.
func (l *Library) Check(s *Skill) []diag.Finding {
	const longestDescription = 1024 // what hosts take
	c := &checker{Skill: s, lib: l}
	if s.Name != s.folder() {
		c.report("skill-name", diag.Error, 2, fmt.Sprintf("its name is %q, and hosts need the name of its folder, %q", s.Name, s.folder()), "")
	}
	if length := utf8.RuneCountInString(strings.TrimSpace(s.Description)); length == 0 || length > longestDescription {
		c.report("weak-description", diag.Error, 2, fmt.Sprintf("the description has %d characters, and needs 1 to %d", length, longestDescription), "")
	} else if s.Type == ModuleSkill {
		c.checkDescription()
	}
	if s.Type == ModuleSkill {
		c.checkSections()
		c.checkAPIList()
		c.checkPaths()
		c.checkLinks()
		c.checkTraps()
	}
	return c.findings
}

func (c *checker) checkSections() {
	const longestCode, move = 15, "move the detail to a file in references/"
	if len(c.doc.Lines) > maxLines {
		c.report("over-budget", diag.Error, maxLines+1, fmt.Sprintf("the skill has %d lines, and may have %d", len(c.doc.Lines), maxLines), move)
	}
	previous := 0
	for id, section := range sections {
		at, title := c.spans[id], section.title.In(c.lang())
		lines := linesIn(c.doc, at)
		switch {
		case at.heading == 0:
			c.report("missing-section", diag.Error, 0, fmt.Sprintf("it has no section %q", title), `add the heading, or "type: tool" if this is no module's skill`)
			continue
		case at.heading < previous:
			c.report("section-order", diag.Error, at.heading, fmt.Sprintf("%q must be section %d of the eight", title, id+1), "")
		case len(lines) > section.budget:
			c.report("over-budget", diag.Error, at.heading, fmt.Sprintf("%q has %d lines, and may have %d", title, len(lines), section.budget), move)
		case len(lines) == 0 && id != int(pastTraps):
			c.report("empty-section", diag.Warning, at.heading, fmt.Sprintf("%q is empty", title), section.guide.En)
		}
		previous = at.heading
	}
	for _, section := range c.doc.Sections {
		for _, fence := range section.Fences {
			isCode := slices.Contains([]string{"kotlin", "kt", "java", "ts", "typescript", "ets", "arkts"}, fence.Lang)
			if n := bytes.Count(fence.Body, []byte("\n")); isCode && n > longestCode {
				c.report("copied-code", diag.Warning, fence.Line, fmt.Sprintf("%d lines of code will go stale here", n), "name the file and the method instead")
			}
		}
	}
}

var (
	situationsLead = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(?:when|use (?:it |this skill )?for|triggers? (?:on|for))\b:?|适用于|适用场景|触发场景|用于|当`)
	})
	situationBreak = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[;,；，、]|\bor\b|或`) })
	aside          = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\([^()]*\)|（[^（）]*）`) })
	identifier     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[A-Za-z]\w*`) })
)

// situationsIn counts the clauses of each sentence that says when to use the skill.
func situationsIn(description string) (count int, rest string) {
	for _, sentence := range splitAt(strings.ReplaceAll(aside().ReplaceAllString(description, ""), ". ", "。"), "。\n") {
		lead := situationsLead().FindStringIndex(sentence)
		if lead == nil {
			rest += " " + sentence
			continue
		}
		rest += " " + sentence[:lead[0]]
		clauses := splitAt(sentence[lead[1]:], ";；")
		if len(clauses) < 2 {
			clauses = splitAt(situationBreak().ReplaceAllString(sentence[lead[1]:], ";"), ";")
		}
		count += len(clauses)
	}
	return count, rest
}

func (c *checker) checkDescription() {
	var lacks []string
	situations, rest := situationsIn(c.Description)
	if situations < 2 || situations > 4 {
		lacks = append(lacks, fmt.Sprintf(`two to four situations after "Use when" or 适用于 (it has %d)`, situations))
	}
	if c.Triggers.firstIn(spaced(c.Description)) == "" {
		lacks = append(lacks, "keywords that are also its trigger_words")
	}
	declared := map[string]bool{}
	for _, l := range c.linesOf(keyFiles) {
		for _, name := range identifier().FindAllString(l.text, -1) {
			declared[name] = name != strings.ToLower(name) && !slices.Contains([]string{"Kotlin", "Java", "ArkTS", "Android", "The", "A"}, name)
		}
	}
	classes := tally{}
	for _, name := range identifier().FindAllString(c.Description, -1) {
		if declared[name] {
			classes[name]++
			rest = strings.Replace(rest, name, "", 1)
		}
	}
	if len(classes) < min(2, len(c.KeyFiles())) || len(classes) > 4 {
		lacks = append(lacks, fmt.Sprintf("two to four core classes from its key files (it has %d)", len(classes)))
	}
	own := slices.DeleteFunc(splitAt(rest, " ,，、:："), func(word string) bool {
		return slices.Contains(c.Triggers, word) || slices.Contains([]string{"keywords", "core", "classes", "use", "关键词", "核心类"}, strings.ToLower(word))
	})
	if !contracts.IsSubstantial(strings.Join(own, " ")) {
		lacks = append(lacks, "a few words on the architecture")
	}
	if len(lacks) > 0 {
		c.report("weak-description", diag.Warning, 2, "the description needs "+strings.Join(lacks, "; "), "")
	}
}

// Locate gives the path in the repository of one that a skill names, which people
// also write from the module's folder or by its last parts alone. It is "" for a dead one.
func (l *Library) Locate(s *Skill, typed string) (found string) {
	for _, file := range []string{typed, path.Join(s.Module, typed), beside(s.Path, typed)} {
		if l.exists(file) {
			return file
		}
	}
	if s.Module == "" || Within(typed, s.Module) && s.Module != "." {
		return ""
	}
	_ = fs.WalkDir(l.fs(s.Module), ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case strings.HasSuffix("/"+file, "/"+typed):
			found = path.Join(s.Module, file)
			return fs.SkipAll
		case entry.IsDir() && slices.Contains([]string{"build", "oh_modules", ".git"}, entry.Name()):
			return fs.SkipDir
		}
		return nil
	})
	return found
}

func (c *checker) checkPaths() {
	if c.Module != "" && !c.lib.exists(c.Module) {
		c.report("dead-path", diag.Error, 2, "its module "+c.Module+" does not exist", `correct "module", or remove the skill`)
		return
	}
	for id := range section(len(sections)) {
		for _, mention := range c.pathsIn(id) {
			// A trap may well be about a file that is gone.
			if id != pastTraps && c.lib.Locate(c.Skill, mention.Path) == "" {
				c.report("dead-path", diag.Error, mention.Line, mention.Path+" does not exist", "correct the path, or run mig skill build "+c.id())
			}
		}
	}
}

func (c *checker) checkLinks() {
	for _, name := range c.Related {
		switch other := c.lib.Named(name); {
		case other == nil:
			c.report("dead-link", diag.Error, 2, fmt.Sprintf("related_skills names %q, which is no skill%s", name, diag.Suggest(name, c.lib.Names())), "")
		case other.Type == ModuleSkill && !slices.Contains(other.Related, c.id()):
			c.report("one-way-link", diag.Error, 2, fmt.Sprintf("it is related to %s, which does not name it in turn", name), "run mig skill list")
		}
	}
	if word := c.Exclusions.firstIn(spaced(strings.Join(c.Triggers, " | "))); slices.Contains(c.Triggers, word) {
		c.report("excluded-trigger", diag.Warning, 2, fmt.Sprintf("%q is both a trigger and an exclusion word, so it excludes", word), "")
	}
}

func (c *checker) checkTraps() {
	rows, _ := trapRows(c.linesOf(pastTraps))
	for _, row := range rows {
		if !row.complete() {
			c.report("incomplete-trap", diag.Error, row.line, "a trap needs its mistake, symptom, right way and source", "")
		}
	}
	for _, l := range c.linesOf(pastTraps) {
		if strings.HasPrefix(l.text, "- ") || strings.HasPrefix(l.text, "* ") {
			c.report("incomplete-trap", diag.Warning, l.number, "only rows of the table reach briefs and plans", "add it with mig skill trap "+c.id())
		}
	}
}

// InstructionFiles are read by an agent before every task.
func InstructionFiles() []string { return []string{"AGENTS.md", "CLAUDE.md"} }

// CheckInstructions finds an instruction file that has outgrown its budget.
func (l *Library) CheckInstructions() (findings []diag.Finding) {
	const mostLines, mostBytes = 200, 32 << 10
	for _, file := range InstructionFiles() {
		content, _ := l.read(file) // neither file is required
		text := files.Text(content)
		finding := diag.Finding{Rule: "over-budget", File: file, Fix: "keep the rules for every task here, and move what concerns one module to its skill"}
		switch lines := bytes.Count(bytes.TrimSpace(text), []byte("\n")) + 1; {
		case len(text) > mostBytes:
			finding.Severity, finding.Message = diag.Error, fmt.Sprintf("it has %d bytes, and Codex reads only %d", len(text), mostBytes)
		case lines > mostLines:
			finding.Severity, finding.Message = diag.Warning, fmt.Sprintf("it has %d lines, and its budget is %d", lines, mostLines)
		default:
			continue
		}
		findings = append(findings, finding)
	}
	return findings
}
