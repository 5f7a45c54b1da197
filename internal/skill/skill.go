// Package skill owns module skills: what a repository knows about each of its
// business modules, in the SKILL.md files that agents load.
//
// Paths are slash-separated and relative to the repository.
package skill

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/markdown"
)

// Format is the version of the front matter that this release writes.
const Format = 1

// Where skills live. Codex reads only the first folder and Claude Code only the
// second, so each skill has a pointer there; a link would not survive Windows.
const (
	Dir       = ".agents/skills"
	ClaudeDir = ".claude/skills"
	IndexFile = Dir + "/INDEX.md"

	skillFile      = "SKILL.md"
	vocabularyFile = "references/vocabulary.md"
	trapsFile      = "references/traps.md"
	candidatesFile = "references/candidate-traps.md"
)

// Dirs are the folders that skills are read from, the winner first.
func Dirs() []string { return []string{Dir, ClaudeDir, ".codex/skills", ".cursor/skills"} }

// A Header is a skill's front matter. Other keys belong to the agents' hosts.
type Header struct {
	Name        string `yaml:"name" json:"name"`
	Description string `yaml:"description" json:"description"`
	Format      int    `yaml:"format" json:"-"`
	// Type is "module" or "tool". Without it, the keys below make a module skill.
	Type       string `yaml:"type,omitempty" json:"type"`
	Module     string `yaml:"module" json:"module,omitempty"`
	Triggers   Words  `yaml:"trigger_words,flow" json:"trigger_words,omitempty"`
	Exclusions Words  `yaml:"exclusion_words,flow" json:"exclusion_words,omitempty"`
	Related    Words  `yaml:"related_skills,flow" json:"related_skills,omitempty"`
	Commit     string `yaml:"last_updated_commit" json:"last_updated_commit,omitempty"`
	// Digest is that of the key files when it was built. Unlike the commit it covers uncommitted work, and outlives a rebase.
	Digest string `yaml:"key_files_digest,omitempty" json:"-"`
}

// The types of skill.
const (
	ModuleSkill = "module"
	ToolSkill   = "tool"
)

// Words is a YAML list, which may also be typed with the commas of either language.
type Words []string

// UnmarshalYAML implements yaml.Unmarshaler.
func (w *Words) UnmarshalYAML(node *yaml.Node) error {
	var typed markdown.List
	err := node.Decode(&typed)
	*w = splitAt(strings.Join(typed, ","), ",，、;；【】")
	return err
}

func splitAt(text, separators string) (parts []string) {
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		if part = strings.TrimSpace(part); part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}

// A section is one of the eight, by its place in the order.
type section int

const (
	overview section = iota
	whenToUse
	keyFiles
	architecture
	dataFlow
	decisions
	pastTraps
	commonChanges
)

// maxLines is the budget of a whole SKILL.md.
const maxLines = 250

type phrase = contracts.Phrase

var sections = [...]struct {
	title  phrase
	others []string // headings that mean the same
	budget int
	guide  phrase
}{
	{phrase{En: "Overview", Zh: "概述"}, []string{"module overview", "模块概述", "概览"}, 8,
		phrase{En: "What the module is for, and where it ends.", Zh: "模块做什么，边界在哪里。"}},
	{phrase{En: "When to use", Zh: "适用场景"}, []string{"使用场景", "何时使用"}, 15,
		phrase{En: "One line for each kind of task, in the words of a request.", Zh: "每类任务一行，用提需求时的说法。"}},
	{phrase{En: "Key files", Zh: "关键文件"}, []string{"核心文件"}, 20,
		phrase{En: "Add files below the block, each path in backticks.", Zh: "在生成块下方补充文件，路径放在反引号里。"}},
	{phrase{En: "Architecture", Zh: "架构"}, []string{"架构设计", "核心架构"}, 30,
		phrase{En: "Who owns which state, and which layer may call which.", Zh: "状态归谁所有，哪一层可以调用哪一层。"}},
	{phrase{En: "Data flow", Zh: "数据流"}, []string{"数据流向"}, 30,
		phrase{En: "From a user's action to the data and back, with the failures.", Zh: "从用户操作到数据再返回，包括失败的情况。"}},
	{phrase{En: "Design decisions", Zh: "设计决策"}, []string{"关键设计决策"}, 35,
		phrase{En: "What was chosen, instead of what, and why.", Zh: "选了什么，放弃了什么，为什么。"}},
	{phrase{En: "Past traps", Zh: "历史踩坑"}, []string{"traps", "踩坑记录", "历史坑点"}, 25,
		phrase{En: "Add rows with mig skill trap.", Zh: "用 mig skill trap 添加。"}},
	{phrase{En: "Common changes", Zh: "常见修改"}, []string{"常见改动", "常见修改场景"}, 30,
		phrase{En: "For each usual change, the files to touch, in order.", Zh: "每种常见改动要依次修改哪些文件。"}},
}

// A span is the lines of a section, counted from 1: its heading, and its last.
type span struct{ heading, last int }

// A Skill is one SKILL.md.
type Skill struct {
	Header
	Path  string
	doc   *markdown.Document
	spans [len(sections)]span
}

// Parse reads a skill as any editor saved it.
func Parse(file string, content []byte) (*Skill, error) {
	doc, err := markdown.Parse(file, content)
	if err != nil {
		return nil, err
	}
	s := &Skill{Path: file, doc: doc}
	if doc.FrontMatter == nil {
		return nil, diag.Inputf(`%s must start with front matter between two "---" lines`, file)
	}
	if err := yaml.Unmarshal(markdown.FoldKeys(doc.FrontMatter), &s.Header); s.Format > Format {
		return nil, diag.Inputf("%s has format %d, and this mig reads up to %d; upgrade mig", file, s.Format, Format)
	} else if err != nil {
		return nil, diag.Inputf("%s: in the front matter, %s", file, strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "yaml: ")), " "))
	}
	for i, heading := range doc.Sections {
		if id, ok := sectionOf(heading.Title); ok && s.spans[id].heading == 0 && !s.inSection(heading.Line) {
			under := doc.Under(i)
			s.spans[id] = span{heading.Line, under[len(under)-1].End}
		}
	}
	if s.Module != "" {
		s.Module = cleanPath(s.Module)
	}
	if s.Type != ToolSkill && (s.Type == ModuleSkill || s.Module+s.Commit != "" || len(s.Triggers)+len(s.Related) > 0) {
		s.Type = ModuleSkill
	} else {
		s.Type = ToolSkill
	}
	return s, nil
}

func (s *Skill) inSection(line int) bool {
	return slices.ContainsFunc(s.spans[:], func(at span) bool { return at.heading < line && line <= at.last })
}

func sectionOf(heading string) (section, bool) {
	heading = markdown.Fold(strings.TrimLeft(heading, "一二三四五六七八"))
	for id, known := range sections {
		if heading == markdown.Fold(known.title.En) || heading == known.title.Zh || slices.Contains(known.others, heading) {
			return section(id), true
		}
	}
	return 0, false
}

// A line is one that an agent reads: neither blank nor a comment.
type line struct {
	number int
	text   string
}

func (s *Skill) linesOf(id section) []line { return linesIn(s.doc, s.spans[id]) }

func linesIn(doc *markdown.Document, at span) (lines []line) {
	inComment := false
	for i := at.heading; i < at.last; i++ {
		text := strings.TrimSpace(doc.Lines[i])
		if inComment || strings.HasPrefix(text, "<!--") {
			_, after, closed := strings.Cut(text, "-->")
			text, inComment = strings.TrimSpace(after), !closed
		}
		if text != "" {
			lines = append(lines, line{i + 1, text})
		}
	}
	return lines
}

// A Mention is a path as a skill names it.
type Mention struct {
	Path string
	Line int
}

// KeyFiles returns the paths that the section of that name has in backticks.
func (s *Skill) KeyFiles() []Mention { return s.pathsIn(keyFiles) }

func (s *Skill) pathsIn(id section) (paths []Mention) {
	for _, l := range s.linesOf(id) {
		for i, code := range strings.Split(l.text, "`") {
			code, _, _ = strings.Cut(strings.TrimSpace(code), ":") // a line number may follow
			isFile := IsSource(code) || slices.Contains([]string{".xml", ".json", ".json5", ".gradle", ".kts", ".cpp", ".h"}, path.Ext(code))
			// Elsewhere a bare name is a manner of speaking, and a slash may be a URL's.
			located := id == keyFiles || IsSource(code) && strings.ContainsAny(code, `/\`)
			if i%2 == 1 && located && (isFile || strings.HasSuffix(code, "/")) && !strings.ContainsAny(code, "*<{…") && !strings.Contains(code, "...") {
				paths = append(paths, Mention{cleanPath(code), l.number})
			}
		}
	}
	return paths
}

// folder is the name that hosts know the skill by.
func (s *Skill) folder() string { return path.Base(path.Dir(s.Path)) }

func (s *Skill) id() string { return cmp.Or(s.Name, s.folder()) }

func (s *Skill) lang() string {
	return LanguageOf(s.doc.Lines[max(0, s.spans[overview].heading-1)])
}

func beside(skillPath, file string) string { return path.Join(path.Dir(skillPath), file) }

func cleanPath(typed string) string { return path.Clean(strings.ReplaceAll(typed, `\`, "/")) }

// Within reports whether a file is a place or lies in it.
func Within(file, place string) bool {
	if place == "." {
		return !strings.HasPrefix(file, "../")
	}
	return file == place || strings.HasPrefix(file, place+"/")
}
