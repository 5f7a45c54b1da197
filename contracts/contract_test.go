package contracts

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mig/device"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/inventory"
)

const file = "docs/migration/pages/settings.md"

func subject(kind Kind, lang string) Subject {
	settings := inventory.Unit{ID: "settings", Symbol: "SettingsActivity", Kind: inventory.Activity, File: "Settings.kt", Facts: []inventory.Fact{
		{Kind: inventory.Click, Name: "btn_clear", File: "Settings.kt", Line: 9},
		{Kind: inventory.Element, Name: "btn_clear", Value: "Button", File: "settings.xml", Line: 7},
		{Kind: inventory.Element, Name: "title", Value: "TextView", File: "settings.xml", Line: 3},
		{Kind: inventory.State, Name: "error", File: "Settings.kt", Line: 12},
		{Kind: inventory.Text, Name: "a | `b`\n<!-- mig:end android -->", File: "Settings.kt", Line: 14},
	}}
	home := inventory.Unit{ID: "home", Entry: true, Facts: []inventory.Fact{{Kind: inventory.Element, Name: "title"}}}
	app := &inventory.App{Pages: []inventory.Unit{home, settings}, Edges: []inventory.Edge{{From: "home", To: "settings", Kind: inventory.Opens, TapID: "btn_settings"}}}
	return Subject{Kind: kind, Unit: settings, Android: app, Harmony: &inventory.Unit{File: "pages/Settings.ets", Symbol: "Settings"}, Lang: lang}
}

func finished(s Subject) string {
	return strings.ReplaceAll(string(Draft(file, s)), "TODO", "clears it, in 1.5 s.")
}

func problems(s Subject, text string) (rules []string) {
	for _, problem := range Parse(file, []byte(text)).Check(s.Kind, s.Unit.Facts, nil) {
		rules = append(rules, problem.Rule+": "+problem.Message)
	}
	return rules
}

func without(text, line string) string {
	return regexp.MustCompile(`(?m)^.*`+regexp.QuoteMeta(line)+`.*\n`).ReplaceAllString(text, "")
}

func TestDraftIsUntouchedUntilItsMeaningChanges(t *testing.T) {
	for _, lang := range []string{"en", "zh"} {
		s := subject(Page, lang)
		draft := string(Draft(file, s))
		assert.True(t, Parse(file, []byte(draft)).Untouched)
		assert.True(t, Parse(file, []byte(strings.ReplaceAll(draft, "[ ]", "[x]")+"\nA remark.\n")).Untouched)
		assert.NotEmpty(t, problems(s, draft))
		assert.False(t, Parse(file, []byte(finished(s))).Untouched)
		assert.Empty(t, problems(s, finished(s)))
	}
}

func TestDraftedScenarioTapsItsWayAndProvesArrival(t *testing.T) {
	steps := Parse(file, Draft(file, subject(Page, "en"))).States()[0].Steps
	assert.Equal(t, []device.Step{
		{LaunchApp: &device.Launch{ClearState: true}}, {TapOn: device.ByID("btn_settings")}, {AssertVisible: device.ByID("btn_clear")},
	}, steps)
}

func TestDraftedScenarioLeavesABlankForAnUnknownTap(t *testing.T) {
	s := subject(Page, "en")
	s.Android.Edges = nil
	assert.Contains(t, problems(s, string(Draft(file, s))), `open-scenario: scenario "default" still has a step that says TODO`)

	s.Unit.Facts = append(s.Unit.Facts, inventory.Fact{Kind: inventory.DeepLink, Name: "notes://settings"})
	assert.Equal(t, device.Step{OpenLink: "notes://settings"}, Parse(file, Draft(file, s)).States()[0].Steps[0])
}

func TestRecognise(t *testing.T) {
	page := func(id string, elements ...string) (unit inventory.Unit) {
		for _, name := range elements {
			unit.Facts = append(unit.Facts, inventory.Fact{Kind: inventory.Element, Name: name})
		}
		unit.ID = id
		return unit
	}
	app := &inventory.App{
		Pages: []inventory.Unit{page("start", "s1", "s2", "title"), page("host", "h1", "h2"), page("tab", "t1", "t2", "t3", "title"), page("bare", "title")},
		Edges: []inventory.Edge{{From: "host", To: "tab", Kind: inventory.Hosts}, {From: "host", To: "bare", Kind: inventory.Hosts}},
	}
	see := func(page string, ids ...string) Sighting {
		tree := &screen.Node{}
		for _, id := range ids {
			tree.Children = append(tree.Children, &screen.Node{ID: id})
		}
		return Recognise(app, Landmarks(app), SeenOn(&screen.Capture{Tree: tree}), page)
	}
	assert.Zero(t, see("host", "t1"))
	app.Pages = append(app.Pages, inventory.Unit{ID: "ask", Kind: inventory.Dialog})
	app.Edges = append(app.Edges, inventory.Edge{From: "start", To: "ask", Kind: inventory.Opens})
	assert.True(t, see("ask", "s1", "s2").Doubtful, "the dialog never opened")
	app.Pages[2].Facts = append(app.Pages[2].Facts, inventory.Fact{Kind: inventory.String, Name: "hi", Value: "Hello"})
	app.Sources = map[string]inventory.Source{"string:hi": {Literals: []string{"Hello", "你好"}}}
	inChinese := SeenOn(&screen.Capture{Tree: &screen.Node{Text: "你好"}})
	assert.Zero(t, Recognise(app, Landmarks(app), inChinese, "tab"))
	assert.True(t, inChinese.Misses(app, app.Pages[0]))
	assert.True(t, see("tab", "s1", "s2", "title").Wrong)
	assert.True(t, see("tab", "h1", "h2").Doubtful)
	assert.False(t, see("bare", "h1", "h2", "title").Doubtful)
	assert.True(t, see("bare", "s1", "s2", "title").Doubtful, "a launcher that ignores `page` stays on the start page")
}

func TestDeletingALineRemovesNoRequirement(t *testing.T) {
	s := subject(Page, "en")
	text := finished(s)
	assert.Contains(t, problems(s, without(text, "- Tap:")), "uncovered-fact: no scenario, requirement or difference covers click:btn_clear")
	assert.Equal(t, []string{`missing-topic: section "Appearance" says nothing of: Animation`}, problems(s, without(text, "- Animation:")))
	assert.Equal(t, []string{"missing-topic: the acceptance list is empty"}, problems(s, without(text, "- [ ]")))
	assert.Contains(t, problems(s, strings.Replace(text, "state: default", "state: other", 1))[0], "missing-scenario")
	assert.Contains(t, problems(s, strings.Replace(text, "state: default", "state: default\ncapture: none", 1))[0], "must be compared")
}

func TestWaiversNeedAReason(t *testing.T) {
	for text, want := range map[string]Requirement{
		"Tap: `click:a` does not apply, because it is a debug switch": {Waived: true},
		"点击：`click:a` 不适用，因为只在调试版出现":                                  {Waived: true},
		"Tap: `click:a` does not apply":                               {Open: "gives no reason"},
		"Tap: `click:a` N/A, because no":                              {Open: "gives no reason"},
		"Tap: `click:a`":                                              {Open: "says nothing"},
		"Tap: `click:a` sorts, which does not apply to pinned rows":   {},
	} {
		got := Parse(file, []byte("---\nformat: 1\n---\n- "+text)).Requirements[0]
		assert.Equal(t, want.Waived, got.Waived, text)
		assert.Equal(t, want.Open, strings.Split(got.Open, ";")[0], text)
		assert.Equal(t, []string{"click:a"}, got.Covers, text)
	}
}

func TestBranchesNameTheirProof(t *testing.T) {
	s := subject(Feature, "en")
	s.Unit.Facts = nil
	assert.Len(t, problems(s, finished(s)), 7)
	proven := strings.ReplaceAll(string(Draft(file, s)), "TODO", "works `test:Cache#clears`")
	assert.Empty(t, problems(s, proven))
	assert.Equal(t, []string{"Cache#clears"}, Parse(file, []byte(proven)).Tests())
	waived := strings.ReplaceAll(string(Draft(file, s)), "TODO", "does not apply, because there is no such case")
	assert.Equal(t, []string{"unproven-branch: the success branch always applies"}, problems(s, waived))
}

func TestEveryKindOfFactCanBeCoveredFromTheDraft(t *testing.T) {
	for _, kind := range []Kind{Page, Component, Feature} {
		s := subject(kind, "en")
		for _, problem := range problems(s, finished(s)) {
			assert.NotContains(t, problem, "uncovered-fact", kind)
		}
	}
}

func TestAsEditorsSaveIt(t *testing.T) {
	s := subject(Page, "en")
	text := finished(s)
	sections := strings.SplitAfter(text, "\n## ")
	slices.Reverse(sections[1 : len(sections)-1])
	for name, saved := range map[string]string{
		"CRLF and BOM": "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"),
		"full width":   strings.NewReplacer(": ", "：", ", ", "，", "1.5", "１.５", "s.\n", "s。\n").Replace(text),
		"reordered":    strings.Join(sections, ""),
		"formatted":    strings.NewReplacer("- Tap:", "* **Tap**:", "## States", "## 1. states", "clears it,", "clears\n  it,", "[ ]", "[x]").Replace(text),
	} {
		assert.Empty(t, problems(s, saved), name)
		assert.Equal(t, Parse(file, []byte(text)).Digest(), Parse(file, []byte(saved)).Digest(), name)
	}
	assert.NotEqual(t, Parse(file, []byte(text)).Digest(), Parse(file, []byte(strings.ReplaceAll(text, "1.5", "15"))).Digest())
}

func TestUnreadableContractsNameThePlace(t *testing.T) {
	for text, want := range map[string]diag.Finding{
		"---\nformat: 1\nharmoni: a\n---\n":                          {Line: 3, Message: `unknown key "harmoni"; did you mean "harmony"?`},
		"---\nformat: 2\nlater: a\n---\n":                            {Line: 2, Message: "upgrade mig"},
		"---\n---\n```yaml\nstate: a\nsteps:\n  - tapon: b\n```\n":   {Line: 6, Message: `did you mean "tapOn"`},
		"---\n---\n## Scenarios\n```\nstate: a\nstep: [back]\n```\n": {Line: 6, Message: `did you mean "steps"`},
	} {
		got := Parse(file, []byte(text)).Problems
		require.Len(t, got, 1, text)
		assert.Equal(t, want.Line, got[0].Line, text)
		assert.Contains(t, got[0].Message, want.Message)
	}
}

func TestRefreshKeepsEdits(t *testing.T) {
	s := subject(Page, "en")
	text := finished(s)
	same, err := Refresh([]byte(text), s)
	require.NoError(t, err)
	assert.Equal(t, text, string(same))

	s.Unit.Facts = append(s.Unit.Facts, inventory.Fact{Kind: inventory.Click, Name: "btn_new", File: "Settings.kt", Line: 20})
	refreshed, err := Refresh([]byte(text), s)
	require.NoError(t, err)
	assert.Contains(t, string(refreshed), "`click:btn_new`")
	assert.Equal(t, Parse(file, []byte(text)).Digest(), Parse(file, refreshed).Digest())
	assert.Contains(t, problems(s, string(refreshed))[0], "covers click:btn_new")
}

func TestDropped(t *testing.T) {
	state, rule := Promise{Scenarios, "error"}, Promise{Interactions, "Retry: asks again"}
	before := []Promise{rule, state}
	assert.Empty(t, Dropped(before, []Promise{{Interactions, "Retry: requests the list again"}, state}))
	assert.Equal(t, []Promise{rule}, Dropped(before, []Promise{{Acceptance, "elsewhere"}, state}))
	assert.Equal(t, []Promise{state}, Dropped(before, []Promise{rule, {Scenarios, "easier"}}))
}

func TestMatchesLikeARegexp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pattern, key := rapid.StringMatching(`[ab*]{0,5}`).Draw(t, "pattern"), rapid.StringMatching(`[ab]{0,6}`).Draw(t, "key")
		assert.Equal(t, regexp.MustCompile("^"+strings.ReplaceAll(pattern, "*", ".*")+"$").MatchString(key), matches(pattern, key))
	})
}

func TestDifferenceRoundTrip(t *testing.T) {
	d := &Difference{ID: "d", Path: "d.md", Unit: "login", Title: "# <b>Thumb</b>", Excuses: []string{`default: size switch "a: b"`}}
	assert.Len(t, ParseDifference("d.md", d.Markdown("en")).Problems, 6)
	d.Account = Account{"## Reason", "`round`", "系统样式", "1. slight", "keep", "none"}
	for _, lang := range []string{"en", "zh"} {
		assert.Equal(t, d, ParseDifference("d.md", d.Markdown(lang)))
	}
	widened := *d
	widened.Excuses = append(widened.Excuses, "more")
	assert.NotEqual(t, d.Digest(), widened.Digest())
}

func FuzzParse(f *testing.F) {
	f.Add(Draft(file, subject(Page, "zh")))
	f.Add((&Difference{Unit: "a"}).Markdown("en"))
	f.Fuzz(func(t *testing.T, content []byte) {
		for _, problem := range slices.Concat(Parse(file, content).Check(Page, nil, nil), ParseDifference(file, content).Problems) {
			assert.Equal(t, file, problem.File)
		}
	})
}
