package plan

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mig/contracts"
	"mig/internal/markdown"
	"mig/internal/skill"
)

// A Sketch is what is known when a plan is drafted.
type Sketch struct {
	Request string
	Lang    string
	Basis   Basis
	Skills  []skill.Match
	Spots   []skill.Spot
	// Uncovered are the parts of the request that no skill is about.
	Uncovered []string
	// Structure lists the app's modules and pages, for a plan that no skill informs.
	Structure []string
}

var (
	clauseEnd = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)[;；。！\n]|[.!](?:\s|$)|,? (?:and )?(?:also|then) |, (?:and|but) |，(?:并且?|同时|另外|然后|再|但是?)|，(不要|不得|禁止)|,? (without|do not|don't) `)
	})
	forbidding = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(?:please |请)?(?:do not|don['’]t|never|without|不要|不得|不许|禁止|勿)`)
	})
)

// Clauses splits a request into what it asks for and what it forbids.
func Clauses(request string) (wishes, bans []string) {
	for clause := range strings.SplitSeq(clauseEnd().ReplaceAllString(request, "\n$1$2 "), "\n") {
		clause = strings.TrimSpace(clause)
		if word := forbidding().FindString(clause); word != "" {
			if word[0] >= 0x80 {
				clause = word + strings.TrimSpace(clause[len(word):])
			}
			bans = append(bans, clause)
		} else if len(answerWords(clause)) > 0 {
			wishes = append(wishes, clause)
		}
	}
	return wishes, bans
}

// PhasedSlug makes a name for a plan's file from the first words of a text.
func PhasedSlug(text string) string {
	const longest = 40
	var slug []rune
	for _, word := range answerWords(text) {
		if len(slug) > 0 && len(slug)+len([]rune(word)) > longest {
			break
		}
		slug = append(slug, []rune(word+"-")...)
	}
	if len(slug) == 0 {
		return "plan"
	}
	return strings.TrimSuffix(string(slug[:min(longest, len(slug))]), "-")
}

// A draftedPhase is a phase before it is worded.
type draftedPhase struct {
	title    string
	tasks    []string
	files    []string
	question string
}

func (s Sketch) say(en, zh string, values ...any) string {
	return fmt.Sprintf(contracts.Phrase{En: en, Zh: zh}.In(s.Lang), values...)
}

// Markdown drafts the plan.
func (s Sketch) Markdown() string {
	header := PhasedHeader{Format: PhasedFormat, Basis: s.Basis}
	for _, match := range s.Skills {
		header.Skills = append(header.Skills, match.Name)
	}
	for _, spot := range s.Spots {
		if !slices.Contains(header.Scope, spot.Module) {
			header.Scope = append(header.Scope, spot.Module)
		}
	}
	var out strings.Builder
	list := func(heading string, items []string) {
		fmt.Fprintf(&out, "\n%s\n\n- %s\n", heading, strings.Join(items, "\n- "))
	}
	title := []rune(strings.Join(strings.Fields(s.Request), " "))
	fmt.Fprintf(&out, "%s\n# %s\n\n%s", markdown.FrontMatter(header), markdown.Escape(string(title[:min(80, len(title))])), markdown.Fenced("text", s.Request))
	list("## "+s.say("Present state", "现状"), s.presentState())
	phases := s.phases()
	for i, phase := range phases {
		fmt.Fprintf(&out, "\n## %s\n", s.say("Phase %d: %s", "阶段 %d：%s", i+1, phase.title))
		list("### "+tasksHeading.In(s.Lang), phase.tasks)
		list("### "+prohibitionsHeading.In(s.Lang), s.prohibitions(phase, phases))
		list("### "+checkpointHeading.In(s.Lang), []string{
			s.say("Which methods changed, and what does each do now?", "改了哪些方法？它们现在各自做什么？"),
			phase.question,
			s.say("Where in the diff does each prohibition hold?", "每条禁止事项在改动的什么位置得到遵守？"),
		})
	}
	var appendix []string
	for _, match := range s.Skills {
		appendix = append(appendix, markdown.Code(match.Path)+": "+markdown.Escape(match.Reason))
	}
	for _, line := range s.Structure {
		appendix = append(appendix, markdown.Escape(line))
	}
	if len(appendix) > 0 {
		list("## "+appendixHeading.In(s.Lang), appendix)
	}
	return out.String()
}

func (s Sketch) presentState() []string {
	lines := []string{map[Basis]string{
		FromSkills:    s.say("Module skills cover the request.", "模块技能覆盖了这个需求。"),
		FromScan:      s.say("Module skills cover part of the request; a scan of the code adds the rest.", "模块技能只覆盖部分需求，其余来自代码扫描。"),
		FromStructure: s.say("No module skill covers the request, so the draft follows the inventory's structure.", "没有模块技能覆盖这个需求，草稿依据的是清单里的工程结构。"),
	}[s.Basis]}
	if s.Basis == FromScan && len(s.Uncovered) > 0 {
		lines = append(lines, s.say("Not covered: %s", "未覆盖：%s", markdown.Escape(strings.Join(s.Uncovered, "; "))))
	}
	var methods []string
	for _, spot := range s.Spots {
		methods = append(methods, markdown.Code(spot.Method))
	}
	if len(methods) > 0 {
		lines = append(lines, s.say("The code nearest to the request's words is in %s.", "与需求用词最接近的代码在 %s。", strings.Join(methods, ", ")))
	}
	return lines
}

// phases splits the work by reach where it has several, and else by stage.
func (s Sketch) phases() (phases []draftedPhase) {
	byReach := [...]draftedPhase{
		skill.Shared: {title: s.say("Library", "基础库"), question: s.say("Who else calls the changed code, and which build or test showed that they still work?", "还有谁调用改动的代码？哪次构建或测试证明它们没受影响？")},
		skill.Logic:  {title: s.say("Business logic", "业务逻辑"), question: s.say("Which command ran the new behaviour and its failure, and what did it print?", "用哪条命令运行了新行为及其失败情况？输出是什么？")},
		skill.UI:     {title: s.say("UI", "界面"), question: s.say("What does the screen show while loading, when empty and on an error, and how did you see that?", "界面在加载、为空和出错时各显示什么？是怎么看到的？")},
	}
	change := s.say("change it as the request needs", "按需求修改")
	for _, spot := range s.Spots {
		phase := &byReach[spot.Reach]
		phase.tasks, phase.files = append(phase.tasks, markdown.Code(spot.File)+" "+markdown.Code(spot.Method)+s.say(": ", "：")+change), append(phase.files, spot.File)
	}
	phases = slices.DeleteFunc(slices.Clone(byReach[:]), func(phase draftedPhase) bool { return len(phase.tasks) == 0 })
	if len(phases) > 1 {
		return phases
	}
	tests, method := phaseBlank, phaseBlank
	if len(phases) == 0 {
		phases = append(phases, draftedPhase{tasks: []string{markdown.Code(phaseBlank) + s.say(": ", "：") + change}, question: byReach[skill.Logic].question})
	} else {
		tests, method = path.Join(s.Spots[0].Module, "src/test")+"/", s.Spots[0].Method
	}
	phases[0].title = s.say("The change", "实现")
	return append(phases, draftedPhase{
		title:    s.say("Tests", "测试"),
		tasks:    []string{markdown.Code(tests) + " " + markdown.Code(method) + s.say(": test the new behaviour and its edge cases", "：测试新行为及其边界情况")},
		question: s.say("Which test fails without the change, and what does it print then?", "去掉改动后哪个测试会失败？输出是什么？"),
	})
}

// prohibitions puts a skill's traps in the phases that touch its module, or in all if none does.
func (s Sketch) prohibitions(phase draftedPhase, all []draftedPhase) (lines []string) {
	add := func(text, source string) {
		lines = append(lines, markdown.Escape(text)+s.say(" (source: %s)", "（来源：%s）", markdown.Escape(source)))
	}
	for _, match := range s.Skills {
		touches := func(phase draftedPhase) bool {
			return slices.ContainsFunc(phase.files, func(file string) bool { return skill.Within(file, match.Module) })
		}
		if touches(phase) || match.Central && !slices.ContainsFunc(all, touches) {
			for _, trap := range match.Traps {
				add(s.say("Avoid: %s. Instead: %s", "禁止：%s。应当：%s", trap.Mistake, trap.Remedy), match.Name+", "+trap.Source)
			}
		}
	}
	_, bans := Clauses(s.Request)
	for _, ban := range append(bans, s.say("Change nothing that this phase's tasks do not need", "不要改动本阶段任务以外的内容")) {
		add(ban, s.say("this request", "本次需求"))
	}
	return lines
}
