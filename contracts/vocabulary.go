package contracts

import (
	"strings"
	"sync"

	"mig/internal/markdown"
	"mig/inventory"
)

// A Phrase is a piece of text in both languages. Either one is read anywhere.
type Phrase struct{ En, Zh string }

// In returns the phrase in the language "en" or "zh".
func (p Phrase) In(lang string) string {
	if lang == "zh" {
		return p.Zh
	}
	return p.En
}

// A Section is a part of a contract, named by its English heading.
type Section string

// The sections. Items under any other heading are requirements too, of section Other.
const (
	States           Section = "States"
	Design           Section = "HarmonyOS"
	Appearance       Section = "Appearance"
	Interactions     Section = "Interactions"
	Data             Section = "Data"
	Behaviour        Section = "Behaviour"
	Branches         Section = "Branches"
	Hosts            Section = "Hosts"
	KnownDifferences Section = "Known differences"
	Scenarios        Section = "Scenarios"
	Acceptance       Section = "Acceptance"
	Other            Section = "Other"
)

// A Topic is a question that a contract must answer, named by its English label.
type Topic string

// Success is the one branch of a feature that always applies.
const Success Topic = "Success"

type section struct {
	name   Section
	zh     string
	guide  Phrase
	topics []topic
}

type topic struct {
	name Topic
	zh   string
	// A draft covers these kinds of fact under this topic: as a group with the
	// sentence, or without a sentence one by one, each for the author to describe.
	facts    []inventory.FactKind
	sentence Phrase
	optional bool
}

var noneFound = Phrase{"none that the scan found.", "扫描未发现。"}

func kinds(kinds ...inventory.FactKind) []inventory.FactKind { return kinds }

var outline = sync.OnceValue(func() map[Kind][]section {
	states := section{States, "状态", Phrase{
		"Say when each state shows and what it looks like. Give each one that can be held still a scenario of the same name.",
		"说明每个状态何时出现、是什么样子。能保持住的状态都应有一个同名场景。",
	}, []topic{
		{name: "Default", zh: "默认", sentence: Phrase{"as the `default` scenario captures it on Android.", "与 `default` 场景在 Android 上的截图一致。"}},
		{name: "Loading", zh: "加载中"}, {name: "Empty", zh: "空"}, {name: "Error", zh: "错误"}, {name: "Disabled", zh: "禁用"}, {name: "Selected", zh: "选中"},
		{name: "Pressed", zh: "按下", sentence: Phrase{"whatever gives touch feedback on Android gives it here.", "Android 上有按压反馈的控件，这里同样有。"}},
		{name: "Dialog", zh: "弹窗"}, {name: "Menu", zh: "菜单"},
	}}
	design := section{Design, "鸿蒙实现", Phrase{
		"The files are named by `harmony` in the front matter.", "实现文件写在文件头的 `harmony` 中。",
	}, []topic{{name: "Route", zh: "路由"}, {name: "Components", zh: "组件"}, {name: "State management", zh: "状态管理"}}}
	appearance := section{Appearance, "外观", Phrase{
		"Add what a screenshot does not show. A fact's key in a code span covers it, and a star covers a group.",
		"补充截图看不出的要求。用行内代码写出事实的键即可覆盖它，星号可覆盖一组。",
	}, []topic{
		{name: "Layout", zh: "布局", facts: kinds(inventory.Element, inventory.Layout, inventory.Adapter), sentence: Phrase{"the same elements in the same order, with Android's ids.", "元素与顺序相同，沿用 Android 的 id。"}},
		{name: "Spacing", zh: "间距", facts: kinds(inventory.Dimension), sentence: Phrase{"the same sizes and gaps, with dp as vp.", "尺寸与间距相同，dp 对应 vp。"}},
		{name: "Type", zh: "字体", sentence: Phrase{"the same size, weight, alignment and line limit, with sp as fp.", "字号、字重、对齐与行数限制相同，sp 对应 fp。"}},
		{name: "Colour", zh: "颜色", facts: kinds(inventory.Color), sentence: Phrase{"the same values, from resources.", "色值相同，取自资源。"}},
		{name: "Icons", zh: "图标", facts: kinds(inventory.Image), sentence: Phrase{"Android's own images, converted; no emoji or look-alikes.", "使用转换后的 Android 原图，不用表情或近似图代替。"}},
		{name: "Text", zh: "文案", facts: kinds(inventory.String, inventory.Text), sentence: Phrase{"the same wording in every locale.", "各语言的文案逐字相同。"}},
		{name: "Animation", zh: "动画", sentence: Phrase{"whatever moves on Android moves alike, and nothing else does.", "Android 有的动画保持一致，不另加动画。"}},
	}}
	taps := []topic{
		{name: "Tap", zh: "点击", facts: kinds(inventory.Click, inventory.Menu, inventory.Preference)},
		{name: "Long press", zh: "长按", facts: kinds(inventory.LongClick)},
		{name: "Navigation", zh: "跳转", facts: kinds(inventory.Navigation, inventory.DeepLink), sentence: Phrase{"the same targets, with the same arguments.", "跳转目标与参数相同。"}},
		{name: "Permission prompts", zh: "权限弹窗", facts: kinds(inventory.Permission)},
	}
	interactions := section{Interactions, "交互", Phrase{
		"Say what Android does, failures included. To leave something out, write \"does not apply, because…\"; where the item names a fact, a person must accept that.",
		"写明 Android 的实际行为，包括失败的情况。不迁移的项写“不适用，因为……”；若该项写有事实的键，则需由人确认接受。",
	}, taps}
	pageInteractions := interactions
	pageInteractions.topics = append(taps[:len(taps):len(taps)], topic{name: "Back", zh: "返回", sentence: Phrase{"goes where it goes on Android.", "返回的去向与 Android 相同。"}}, topic{name: "Refresh", zh: "刷新"}, topic{name: "Retry", zh: "重试"})
	data := section{name: Data, zh: "数据", topics: []topic{
		{name: "Arguments", zh: "参数", optional: true, facts: kinds(inventory.Argument), sentence: Phrase{"the same names, types and defaults.", "名称、类型与默认值相同。"}},
		{name: "Sources", zh: "数据来源", optional: true, facts: kinds(inventory.Call, inventory.Endpoint, inventory.Storage, inventory.WebView), sentence: Phrase{"the same requests and stored values; no mock data.", "请求与存储的值相同，不用假数据。"}},
		{name: "Platform", zh: "平台能力", optional: true, facts: kinds(inventory.API, inventory.Dependency), sentence: Phrase{"each has its HarmonyOS counterpart, or a logged difference.", "每项都有鸿蒙对应实现，否则记录差异。"}},
		{name: "Unresolved", zh: "未解析项", optional: true, facts: kinds(inventory.Unresolved)},
	}}
	behaviour := section{name: Behaviour, zh: "行为", topics: []topic{
		{name: "Inputs", zh: "输入"}, {name: "Outputs", zh: "输出"}, {name: "Defaults", zh: "默认值"},
		{name: "Sorting", zh: "排序"}, {name: "Filtering", zh: "过滤"}, {name: "Caching", zh: "缓存"},
	}}
	branches := section{Branches, "分支", Phrase{
		"Each branch names its proof, as `scenario:STATE`, `scenario:PAGE/STATE` or `test:Suite#case`, or says \"does not apply, because…\".",
		"每个分支都要给出证明：`scenario:STATE`、`scenario:PAGE/STATE` 或 `test:Suite#case`；否则写“不适用，因为……”。",
	}, []topic{
		{name: Success, zh: "成功"}, {name: "Failure", zh: "失败"}, {name: "Cancel", zh: "取消"}, {name: "Permission denied", zh: "权限被拒"},
		{name: "Unsupported device", zh: "设备不支持"}, {name: "Repeated trigger", zh: "重复触发"}, {name: "Lifecycle", zh: "生命周期"},
	}}
	hosts := section{Hosts, "宿主页面", Phrase{
		"A component is proven through the states of a page that shows it, each named as `scenario:PAGE/STATE`.",
		"组件通过宿主页面的状态来证明，写作 `scenario:PAGE/STATE`。",
	}, []topic{{name: "Host", zh: "宿主"}}}
	differences := section{name: KnownDifferences, zh: "已知差异", guide: Phrase{
		"A note here excuses nothing: record a departure with `mig difference add`.", "写在这里不会豁免任何问题：请用 `mig difference add` 记录差异。",
	}}
	scenarios := section{name: Scenarios, zh: "场景", guide: Phrase{
		"Each YAML block reaches one state on both platforms, and ends by asserting that it arrived.", "每个 YAML 块在两个平台上到达同一个状态，并以断言确认已到达。",
	}}
	acceptance := section{name: Acceptance, zh: "验收清单", guide: Phrase{
		"The review answers each line. Ticking a box changes no status.", "审查需逐条回答。勾选不会改变状态。",
	}}
	return map[Kind][]section{
		Page:      {states, design, appearance, pageInteractions, data, differences, scenarios, acceptance},
		Component: {hosts, appearance, interactions, data, differences, acceptance},
		Feature:   {behaviour, branches, data, differences, scenarios, acceptance},
	}
})

// vocabulary finds a section or a topic by its folded heading or label.
type vocabulary struct {
	sections map[string]Section
	topics   map[string]Topic
	stock    map[string]bool // the meanings of a draft's own sentences
}

var words = sync.OnceValue(func() vocabulary {
	v := vocabulary{
		map[string]Section{"behavior": Behaviour, "验收": Acceptance},
		map[string]Topic{"color": "Colour", "colors": "Colour", "colours": "Colour", "icon": "Icons", "typography": "Type"},
		map[string]bool{},
	}
	addStock := func(p Phrase) {
		for _, text := range []string{p.En, p.Zh} {
			v.stock[meaningOf(strings.ReplaceAll(text, "`", ""))] = text != ""
		}
	}
	addStock(noneFound)
	for _, sections := range outline() {
		for _, s := range sections {
			v.sections[strings.ToLower(string(s.name))], v.sections[s.zh] = s.name, s.name
			for _, t := range s.topics {
				v.topics[markdown.Fold(string(t.name))], v.topics[t.zh] = t.name, t.name
				addStock(t.sentence)
			}
		}
	}
	return v
})
