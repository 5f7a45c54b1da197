package contracts

import (
	"fmt"
	"slices"
	"strings"

	"mig/internal/markdown"
	"mig/inventory"
)

// A Subject is a unit with all that the scan knows about it.
type Subject struct {
	Kind    Kind
	Unit    inventory.Unit
	Android *inventory.App
	Harmony *inventory.Unit // its pair, if it has one
	Flows   *Contract       // the shared sub-flows, or nil
	Lang    string
}

// Draft writes a new contract. What the scan knows is filled in, and what needs
// a reading of the source is marked TODO.
func Draft(file string, s Subject) []byte {
	d := drafter{Subject: s}
	titles := map[Kind]Phrase{Page: {"Page", "页面"}, Component: {"Component", "组件"}, Feature: {"Feature", "功能"}}
	fmt.Fprintf(&d.out, "\n# %s: %s\n\n## Android\n\n%s", d.say(titles[s.Kind]), markdown.Escape(s.Unit.ID), markdown.Block(androidBlock, describeAndroid(s)))
	for _, section := range outline()[s.Kind] {
		d.section(section)
	}

	front := frontMatter{Format: Format}
	if s.Harmony != nil {
		front.Harmony = markdown.List{s.Harmony.File}
	}
	front.Draft = Parse(file, []byte(markdown.FrontMatter(front)+d.out.String())).Digest()
	return []byte(markdown.FrontMatter(front) + d.out.String())
}

// Refresh brings the generated block of a contract up to date, and keeps every
// other byte. Its errors are those of markdown.ReplaceBlock.
func Refresh(content []byte, s Subject) ([]byte, error) {
	return markdown.ReplaceBlock(content, androidBlock, describeAndroid(s))
}

type drafter struct {
	Subject
	out strings.Builder
}

func (d *drafter) say(p Phrase) string { return p.In(d.Lang) }

func (d *drafter) section(s section) {
	var items []string
	for _, t := range s.topics {
		label := d.say(Phrase{string(t.name) + ": ", t.zh + "："})
		for _, text := range d.answers(s.name, t) {
			items = append(items, "- "+label+text+"\n")
		}
	}
	switch s.name {
	case Data:
		for _, text := range d.leftovers() {
			items = append(items, "- "+text+"\n")
		}
	case Scenarios:
		if d.Kind == Page {
			items = []string{markdown.Fenced("yaml", markdown.YAML(draftScenario(d.Subject)))}
		}
	case Acceptance:
		items = []string{
			"- [ ] " + d.say(Phrase{"Every state and branch above behaves as it does on Android.", "以上每个状态与分支的表现都与 Android 一致。"}) + "\n",
			"- [ ] " + d.say(Phrase{"No placeholder, mock data or empty handler is left.", "没有遗留占位内容、假数据或空的处理函数。"}) + "\n",
		}
	}
	parts := []string{"\n## " + d.say(Phrase{string(s.name), s.zh}) + "\n"}
	if guide := d.say(s.guide); guide != "" {
		parts = append(parts, guide+"\n")
	}
	if len(items) > 0 {
		parts = append(parts, strings.Join(items, ""))
	}
	if len(parts) > 1 {
		d.out.WriteString(strings.Join(parts, "\n"))
	}
}

// answers gives the text of each list item that the draft has for a topic.
func (d *drafter) answers(in Section, t topic) []string {
	facts := slices.DeleteFunc(slices.Clone(d.Unit.Facts), func(f inventory.Fact) bool {
		return !slices.Contains(t.facts, f.Kind) && (in != States || f.Key() != "state:"+strings.ToLower(string(t.name)))
	})
	switch {
	case len(facts) == 0 && t.optional:
		return nil
	case t.sentence != Phrase{}:
		parts := []string{d.say(t.sentence)}
		for _, kind := range t.facts {
			parts = append(parts, markdown.Code(string(kind)+":*"))
		}
		return []string{strings.Join(parts, " ")}
	case len(facts) > 0:
		return d.oneByOne(facts)
	case in == Design:
		return []string{d.design(t.name)}
	case in == Hosts:
		return []string{d.host()}
	case in == Behaviour || in == Branches:
		return []string{"TODO"}
	default:
		return []string{d.say(noneFound)}
	}
}

// leftovers asks about the facts that this kind of contract has no topic for,
// such as the texts of a feature.
func (d *drafter) leftovers() (texts []string) {
	var asked []inventory.FactKind
	for _, s := range outline()[d.Kind] {
		for _, t := range s.topics {
			asked = append(asked, t.facts...)
		}
	}
	for _, fact := range d.Unit.Facts {
		if !slices.Contains(asked, fact.Kind) && (fact.Kind != inventory.State || d.Kind != Page) {
			asked = append(asked, fact.Kind)
			texts = append(texts, markdown.Code(string(fact.Kind)+":*")+" TODO")
		}
	}
	return texts
}

func (d *drafter) oneByOne(facts []inventory.Fact) (texts []string) {
	for _, fact := range facts {
		texts = append(texts, markdown.Code(strings.ToValidUTF8(fact.Key(), "*"))+" TODO") // a source may be in GBK
	}
	return texts
}

func (d *drafter) design(t Topic) string {
	switch {
	case t == "Route" && d.Harmony != nil && len(d.Harmony.Routes) > 0:
		return markdown.Escape(d.Harmony.Routes[0])
	case t == "Components" && d.Harmony != nil && !d.Harmony.Stub:
		return markdown.Escape(d.Harmony.Symbol)
	default:
		return "TODO"
	}
}

func (d *drafter) host() string {
	for _, user := range UsersIn(d.Android).Of(d.Unit.ID) {
		if slices.ContainsFunc(d.Android.Pages, func(page inventory.Unit) bool { return page.ID == user }) {
			return markdown.Code("scenario:"+user+"/"+DefaultState) + " TODO"
		}
	}
	return "TODO"
}

// describeAndroid writes the generated block: where to read, and every fact.
func describeAndroid(s Subject) string {
	var out strings.Builder
	say := func(p Phrase) string { return p.In(s.Lang) }
	fmt.Fprintf(&out, "%s %s (%s), %s\n", say(Phrase{"Entry:", "入口："}), markdown.Code(s.Unit.Symbol), s.Unit.Kind, markdown.Code(s.Unit.File))
	if len(s.Unit.Files) > 0 {
		fmt.Fprintf(&out, "\n%s\n\n", say(Phrase{"Sources:", "源文件："}))
		for _, file := range s.Unit.Files {
			fmt.Fprintf(&out, "- %s\n", markdown.Code(file))
		}
	}
	if len(s.Unit.Uses) > 0 {
		fmt.Fprintf(&out, "\n%s %s\n", say(Phrase{"Needs:", "依赖："}), markdown.Escape(strings.Join(s.Unit.Uses, ", ")))
	}
	var rows [][]string
	for _, fact := range s.Unit.Facts {
		detail := []string{fact.Value}
		for _, attribute := range fact.Style {
			detail = append(detail, attribute.Name+"="+attribute.Value)
		}
		place := fmt.Sprintf("%s:%d", fact.File[strings.LastIndex(fact.File, "/")+1:], fact.Line)
		rows = append(rows, []string{markdown.Code(fact.Key()), markdown.Escape(strings.Join(detail, " ")), markdown.Escape(place)})
	}
	if len(rows) > 0 {
		out.WriteString("\n" + markdown.Table([]string{say(Phrase{"Fact", "事实"}), say(Phrase{"Value", "值"}), say(Phrase{"Where", "位置"})}, rows))
	}
	return out.String()
}
