package skill

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/markdown"
	"mig/inventory"
)

// NameFor gives a new skill its name, within what hosts allow: 64 lower-case letters, digits and hyphens.
func (l *Library) NameFor(code *Codebase, dir string) string {
	words := slices.DeleteFunc(inventory.Words(dir), func(word string) bool {
		return slices.Contains([]string{"src", "java", "kotlin", "ets", "com"}, word) || word == "main" && strings.Contains(dir, "src/main/") ||
			strings.ContainsFunc(word, func(r rune) bool { return r > 'z' })
	})
	if len(words) > 4 {
		words = append(words[:1], words[len(words)-3:]...)
	}
	if code.Prefix != "." {
		words = append([]string{"android"}, words...)
	}
	name := strings.Join(words, "-")
	name = strings.TrimRight(name[:min(56, len(name))], "-")
	if name == "" {
		name = "module"
	}
	free := name
	taken := func(dir string) bool {
		file := path.Join(dir, free, skillFile)
		return l.exists(file) && !l.isPointer(file)
	}
	for n := 2; l.Named(free) != nil || slices.ContainsFunc(Dirs(), taken); n++ {
		free = fmt.Sprint(name, "-", n)
	}
	return free
}

// PathOf is where a new skill goes.
func PathOf(name string) string { return path.Join(Dir, name, skillFile) }

// A drafter words a survey in one language.
type drafter struct {
	*Survey
	lang string
}

func (d drafter) say(en, zh string, values ...any) string {
	return fmt.Sprintf(phrase{En: en, Zh: zh}.In(d.lang), values...)
}

func (d drafter) list(items []string, form func(string) string) string {
	formed := make([]string, len(items))
	for i, item := range items {
		formed[i] = form(item)
	}
	return strings.Join(formed, d.say(", ", "、"))
}

func asIs(text string) string { return text }

// Draft writes a new skill with its references.
func (l *Library) Draft(name string, survey *Survey, lang, commit string) ([]files.Edit, []diag.Finding, error) {
	d := drafter{survey, lang}
	var out strings.Builder
	out.WriteString(markdown.FrontMatter(Header{Name: name, Description: d.description(), Format: Format, Module: d.Module, Triggers: d.Keywords, Commit: commit}))
	fmt.Fprintf(&out, "\n# %s\n", name)
	own := map[section]string{overview: markdown.Escape(d.Summary), whenToUse: "- " + strings.Join(d.situations(markdown.Escape), "\n- "), pastTraps: strings.Join(trapTable(lang), "\n")}
	for id, s := range sections {
		fmt.Fprintf(&out, "\n## %s\n\n<!-- %s -->\n", s.title.In(lang), s.guide.In(lang))
		if name, body := d.block(section(id)); name != "" {
			out.WriteString(markdown.Block(name, body))
		} else if text := own[section(id)]; text != "" {
			out.WriteString("\n" + text + "\n")
		}
	}
	return l.finish(PathOf(name), []byte(out.String()), d, nil)
}

// finish notes the key files' digest in a skill, and adds its references. The skill comes
// last, so that an interrupted build leaves none that looks up to date.
func (l *Library) finish(file string, content []byte, d drafter, findings []diag.Finding) ([]files.Edit, []diag.Finding, error) {
	s, err := Parse(file, content)
	if err != nil {
		return nil, nil, err
	}
	if digest := l.keyFilesDigest(s); digest != s.Digest {
		if content, err = setKey(file, content, "key_files_digest", digest); err != nil {
			return nil, nil, err
		}
	}
	edits, more, err := l.references(file, d)
	return append(edits, files.Edit{Path: file, Content: content}), append(findings, more...), err
}

// keyFilesDigest is "" where a key file is missing, or is a folder.
func (l *Library) keyFilesDigest(s *Skill) string {
	var all []byte
	for _, mention := range s.KeyFiles() {
		content, err := l.read(l.Locate(s, mention.Path))
		if err != nil {
			return ""
		}
		all = append(all, files.Digest(files.Text(content))...)
	}
	if all == nil {
		return ""
	}
	return files.Digest(all)
}

// Unchanged reports whether a skill's key files are as they were when it was built.
func (l *Library) Unchanged(s *Skill) bool { return s.Digest != "" && s.Digest == l.keyFilesDigest(s) }

// Refresh rewrites a skill's generated blocks and its commit, and nothing that people wrote.
func (l *Library) Refresh(s *Skill, survey *Survey, commit string) ([]files.Edit, []diag.Finding, error) {
	d := drafter{survey, s.lang()}
	content, err := l.read(s.Path)
	if err != nil {
		return nil, nil, err
	}
	var findings []diag.Finding
	for id := range section(len(sections)) {
		if name, body := d.block(id); name != "" {
			var kept error
			if content, kept = markdown.ReplaceBlock(content, name, body); errors.Is(kept, markdown.ErrEdited) {
				findings = append(findings, keptBlock(s.Path, name))
			}
		}
	}
	if commit != "" && commit != s.Commit {
		if content, err = setKey(s.Path, content, "last_updated_commit", commit); err != nil {
			return nil, nil, err
		}
	}
	return l.finish(s.Path, content, d, findings)
}

func (d drafter) coreClasses() (names []string) {
	for _, file := range d.KeyFiles {
		if len(file.Names) > 0 && len(names) < 3 && !slices.Contains(names, file.Names[0]) {
			names = append(names, file.Names[0])
		}
	}
	return names
}

func (d drafter) situations(form func(string) string) []string {
	subjects := slices.Clone(d.Pages[:min(6, len(d.Pages))])
	for i, page := range subjects {
		subjects[i] = strings.ReplaceAll(inventory.ShortID(page), "-", " ")
	}
	first := d.say("changing or porting %s", "修改或迁移 %s", form(d.Module))
	if len(subjects) > 0 {
		first = d.say("changing or porting a page (%s)", "修改或迁移页面（%s）", d.list(subjects, form))
	}
	return []string{first, d.say("tracing a fault to this module (%s)", "排查本模块的问题（%s）", d.list(d.Keywords, form))}
}

func (d drafter) description() string {
	return d.say("%s module %s, sorted into %s. Keywords: %s. Use when: %s. Core classes: %s.", "%s 模块 %s，分为 %s。关键词：%s。适用于：%s。核心类：%s。",
		d.list(d.Languages, asIs), path.Base(d.Module), d.list(d.Folders[:min(3, len(d.Folders))], asIs), d.list(d.Keywords, asIs),
		strings.Join([]string{d.situations(asIs)[0], d.say("tracing a fault to it", "排查它的问题")}, d.say("; ", "；")), d.list(d.coreClasses(), asIs))
}

// block gives the generated part of a section, if it has one.
func (d drafter) block(id section) (name, body string) {
	var lines []string
	item := func(en, zh string, values []string) {
		if len(values) > 0 {
			lines = append(lines, "- "+d.say(en+": ", zh+"：")+d.list(values[:min(12, len(values))], markdown.Code))
		}
	}
	switch id {
	case keyFiles:
		name = "key-files"
		for _, file := range d.KeyFiles {
			lines = append(lines, strings.TrimSpace("- "+markdown.Code(file.Path)+" "+d.list(file.Names, markdown.Escape)))
		}
	case architecture:
		name = "structure"
		item("Folders", "目录", d.Folders)
		item("Pages", "页面", d.Pages)
		item("Uses", "依赖", d.Uses)
		item("Used by", "被依赖", d.UsedBy)
	case dataFlow:
		name = "calls"
		for _, chain := range d.Chains {
			lines = append(lines, "- "+markdown.Code(strings.Join(chain, " → ")))
		}
		item("Endpoints and storage", "接口与存储", d.Data)
	}
	return name, strings.Join(lines, "\n")
}

func (l *Library) references(skillPath string, d drafter) ([]files.Edit, []diag.Finding, error) {
	text := d.say("Words of the module's code and texts, for mig skill find.", "模块代码和文案里的词，供 mig skill find 使用。")
	words := []string{"<!-- " + text + " -->"}
	for row := range slices.Chunk(d.Vocabulary, 12) {
		words = append(words, strings.Join(row, " "))
	}
	edits, findings, err := l.blockEdit(beside(skillPath, vocabularyFile), vocabularyBlock, strings.Join(words, "\n"))
	if err != nil || len(d.Fixes) == 0 {
		return edits, findings, err
	}
	fixes := []string{d.say("# Fix commits that may hold a trap\n", "# 可能包含踩坑的修复提交\n")}
	for _, fix := range d.Fixes {
		fixes = append(fixes, fmt.Sprintf("- %s %s (%s)", fix.Commit, markdown.Escape(fix.Subject), d.list(fix.Files[:min(3, len(fix.Files))], markdown.Code)))
	}
	more, notes, err := l.blockEdit(beside(skillPath, candidatesFile), candidatesBlock, strings.Join(fixes, "\n"))
	return append(edits, more...), append(findings, notes...), err
}

// FixWords is the pattern, for git log --grep, of a commit that may be a repair.
const FixWords = "fix|bug|crash|修复|修正|解决|闪退|崩溃"

// Teaches reports whether a commit repaired behaviour, and was about few enough files to learn from.
func (f Fix) Teaches() bool {
	subject := spaced(f.Subject)
	return len(f.Files) > 0 && len(f.Files) <= 12 && Words(strings.Split(FixWords+"|bugfix|hotfix", "|")).firstIn(subject) != "" &&
		Words{"typo", "lint", "checkstyle", "style", "format", "warning", "test", "build", "comment", "javadoc", "spotbugs", "注释", "格式", "警告"}.firstIn(subject) == ""
}

// Brief says what is left for an agent to write in a skill.
func (l *Library) Brief(file string, changed []string) (string, error) {
	s, err := l.Open(&Entry{Path: file})
	if err != nil {
		return "", err
	}
	var out strings.Builder
	if len(changed) > 0 {
		fmt.Fprintf(&out, "Read what changed in these key files, and correct what %s says of them:\n", markdown.Code(s.Path))
		for _, file := range changed {
			fmt.Fprintf(&out, "- %s\n", markdown.Code(file))
		}
	} else {
		fmt.Fprintf(&out, "Complete %s. Read its key files, and write outside the marked blocks what the code does not say.\n", markdown.Code(s.Path))
		out.WriteString("- description: the architecture, keywords, two to four situations that should trigger it, two to four core classes\n" +
			"- trigger_words: what requests call this module, in English and in Chinese\n" +
			"- exclusion_words: words that mean a task belongs to another module\n")
		for _, section := range sections {
			fmt.Fprintf(&out, "- %s (at most %d lines): %s\n", section.title.In(s.lang()), section.budget, section.guide.En)
		}
	}
	if candidates := beside(s.Path, candidatesFile); l.exists(candidates) {
		fmt.Fprintf(&out, "Read the commits in %s, and add each real lesson with `mig skill trap %s`.\n", markdown.Code(candidates), markdown.Escape(s.id()))
	}
	fmt.Fprintf(&out, "Copy no implementation and no API list. What is over a budget, or over %d lines in all, goes in references/. Then run `mig skill check`.\n", maxLines)
	return out.String(), nil
}
