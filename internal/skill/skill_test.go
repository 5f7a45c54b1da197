package skill

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/inventory"
)

// sound is a skill with nothing wrong.
const sound = `---
name: cart
description: MVVM over a local store. Keywords cart, checkout. Use when changing totals; or adding a discount. Core classes CartStore, CartPage.
module: shop/cart
trigger_words: [cart, 购物车]
exclusion_words: []
related_skills: []
allowed-tools: Read
---
# cart
## Overview
Holds what the user is about to buy.
## When to use
- changing the total
## Key files
- ` + "`shop/cart/CartStore.kt`, `CartPage.kt`" + `
## Architecture
One store.
## Data flow
Page to store.
## Design decisions
Cents.
## Past traps
| Mistake | Symptom | Right way | Source |
|---|---|---|---|
| Floats | A lost cent | Cents | T-1 |
## Common changes
Edit the store.
`

func library(t testing.TB, contents map[string]string) *Library {
	root := t.TempDir()
	for file, content := range contents {
		require.NoError(t, files.Write(filepath.Join(root, file), []byte(content)))
	}
	return reload(t, root)
}

func reload(t testing.TB, root string) *Library {
	lib, err := Load(t.Context(), root, "")
	require.NoError(t, err)
	return lib
}

func cartLibrary(t testing.TB, skill string) *Library {
	return library(t, map[string]string{PathOf("cart"): skill, "shop/cart/CartStore.kt": "", "shop/cart/ui/CartPage.kt": ""})
}

func check(t *testing.T, lib *Library) (rules []string) {
	findings := lib.Unreadable
	for _, entry := range lib.Entries {
		s, err := lib.Open(entry)
		require.NoError(t, err)
		findings = append(findings, lib.Check(s)...)
	}
	for _, finding := range findings {
		rules = append(rules, finding.Rule)
	}
	return slices.Compact(rules)
}

func TestCheck(t *testing.T) {
	require.Empty(t, check(t, cartLibrary(t, sound)))
	for _, c := range []struct{ rule, old, new string }{
		{"missing-section", "## Data flow\n", ""},
		{"section-order", "## Architecture\nOne store.\n## Data flow", "## Data flow\nOne store.\n## Architecture"},
		{"over-budget", "Holds what", strings.Repeat("line\n", 8) + "Holds what"},
		{"over-budget", "Edit the store.", "Edit the store.\n## Notes\n" + strings.Repeat("line\n", 230)},
		{"over-budget", "One store.", "### Part\n" + strings.Repeat("line\n", 30)},
		{"empty-section", "Cents.\n", "<!-- to do\nlater -->\n"},
		{"copied-code", "One store.", "```kotlin\n" + strings.Repeat("count += 1\n", 16) + "```"},
		{"weak-description", "Use when changing totals; or adding a discount. ", ""},
		{"weak-description", "adding a discount", "a; b; c; d"},
		{"weak-description", ", CartPage.", "."},
		{"weak-description", "MVVM over a local store. ", ""},
		{"weak-description", "[cart, 购物车]", "[basket]"},
		{"dead-path", "CartStore.kt`", "Gone.kt` CartStore"},
		{"dead-path", "Page to store.", "See `shop/cart/Gone.kt`."},
		{"dead-link", "related_skills: []", "related_skills: [nobody]"},
		{"incomplete-trap", "| T-1 |", "| |"},
		{"skill-name", "name: cart", "name: basket"},
		{"excluded-trigger", "exclusion_words: []", "exclusion_words: [cart]"},
		{"unreadable-skill", "name: cart", "name: [cart"},
		{"unreadable-skill", "name: cart", "name: cart\nformat: 2"},
	} {
		assert.Equal(t, []string{c.rule}, check(t, cartLibrary(t, strings.Replace(sound, c.old, c.new, 1))), c.new)
	}
}

func TestToolSkillNeedsNoSections(t *testing.T) {
	lib := library(t, map[string]string{ClaudeDir + "/deploy/SKILL.md": "---\nname: deploy\ndescription: Ships the cart.\n---\nRun it.\n"})
	assert.Empty(t, check(t, lib))
	assert.Equal(t, ToolSkill, lib.Named("deploy").Type)
	assert.Empty(t, lib.Find("deploy the cart", nil))
}

func TestInstructionBudgets(t *testing.T) {
	lib := library(t, map[string]string{"AGENTS.md": strings.Repeat("rule\n", 201), "CLAUDE.md": strings.Repeat("规则", 6000)})
	findings := lib.CheckInstructions()
	require.Len(t, findings, 2)
	assert.Equal(t, []diag.Severity{diag.Warning, diag.Error}, []diag.Severity{findings[0].Severity, findings[1].Severity})
	assert.Empty(t, library(t, map[string]string{"AGENTS.md": strings.Repeat("rule\n", 200)}).CheckInstructions())
}

func TestSkillAsPeopleSaveIt(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sound)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"CRLF and BOM":     "\uFEFF" + strings.ReplaceAll(sound, "\n", "\r\n"),
		"UTF-16":           wide,
		"no last line end": strings.TrimSpace(sound),
		"Chinese keyboard": strings.Replace(sound, "trigger_words: [cart, 购物车]", "trigger_words：cart，购物车", 1),
		"block list":       strings.Replace(sound, " [cart, 购物车]", "\n  - cart\n  - 购物车", 1),
		"backslashes":      strings.ReplaceAll(sound, "shop/cart", `shop\cart`),
		"other headings":   strings.NewReplacer("## Overview", "## 一、模块概述", "## Key files", "## 3. Key Files:").Replace(sound),
		"bare table":       strings.Replace(sound, "| Floats | A lost cent | Cents | T-1 |", "Floats | A lost cent | Cents | T-1", 1),
	} {
		lib := cartLibrary(t, text)
		assert.Empty(t, check(t, lib), name)
		matches := lib.Find("清空购物车", nil)
		require.Len(t, matches, 1, name)
		assert.Equal(t, []Trap{{"Floats", "A lost cent", "Cents", "T-1"}}, matches[0].Traps, name)
	}
}

func addTrap(t require.TestingT, lib *Library, trap Trap) {
	edits, err := lib.AddTrap(lib.Named("cart"), trap)
	require.NoError(t, err)
	_, err = files.Apply(lib.Root, edits, false)
	require.NoError(t, err)
}

func TestTrapTextStaysText(t *testing.T) {
	lib := cartLibrary(t, sound)
	rapid.Check(t, func(t *rapid.T) {
		require.NoError(t, os.WriteFile(lib.abs(PathOf("cart")), []byte(sound), 0o644))
		text := "x" + rapid.StringOfN(rapid.RuneFrom([]rune("a中 \n|\\`<!->#*:")), 0, 10, -1).Draw(t, "text")
		addTrap(t, lib, Trap{text, text, text, text})
		want := strings.Join(strings.Fields(text), " ")
		assert.Equal(t, []Trap{{"Floats", "A lost cent", "Cents", "T-1"}, {want, want, want, want}}, lib.Traps(lib.Named("cart")))
	})
}

func TestTrapsOverflowToReferences(t *testing.T) {
	noTable := strings.Replace(sound, "| Mistake | Symptom | Right way | Source |\n|---|---|---|---|\n| Floats | A lost cent | Cents | T-1 |\n", "", 1)
	lib := cartLibrary(t, strings.ReplaceAll(noTable, "\n", "\r\n"))
	for i := range 60 {
		addTrap(t, lib, Trap{fmt.Sprint("mistake ", i/2), "symptom", "remedy", "T-2"})
	}
	assert.Len(t, lib.Traps(lib.Named("cart")), 30)
	assert.Empty(t, check(t, lib))
	content, _ := lib.read(PathOf("cart"))
	assert.Equal(t, 1, strings.Count(string(content), trapsFile))
	assert.Equal(t, strings.Count(string(content), "\n"), strings.Count(string(content), "\r\n"))
}

func TestProposedTrapWaits(t *testing.T) {
	lib := cartLibrary(t, sound)
	for _, mistake := range []string{"one", "one", "two"} {
		edits, err := lib.ProposeTrap(lib.Named("cart"), Trap{mistake, "b", "c", "d"})
		require.NoError(t, err)
		_, err = files.Apply(lib.Root, edits, false)
		require.NoError(t, err)
		// A build puts the fix commits before what was proposed.
		edits, _, err = lib.references(PathOf("cart"), drafter{&Survey{Fixes: []Fix{{"abc", "Fix a | b", []string{"A.kt"}}}}, "en"})
		require.NoError(t, err)
		_, err = files.Apply(lib.Root, edits, false)
		require.NoError(t, err)
	}
	proposed, _ := lib.rowsIn(beside(PathOf("cart"), candidatesFile))
	assert.Len(t, proposed, 2)
	assert.Len(t, lib.Traps(lib.Named("cart")), 1)
}

func TestSetKeyKeepsTheRest(t *testing.T) {
	before := "\n---\nname: a\nrelated_skills: # mine\n  - b\n\n# about the next\nother: |\n  text\n---\nbody\n"
	after, err := setKey("a/SKILL.md", []byte(before), "related_skills", Words{"b", "c"})
	require.NoError(t, err)
	assert.Equal(t, "\n---\nname: a\nrelated_skills: [b, c]\n# mine\n# about the next\nother: |\n  text\n---\nbody\n", string(after))
	after, err = setKey("a/SKILL.md", after, "last_updated_commit", "1234e5")
	require.NoError(t, err)
	assert.Contains(t, string(after), "  text\nlast_updated_commit: \"1234e5\"\n---\nbody\n")
}

func moduleSkill(name, header, situation string) string {
	return fmt.Sprintf("---\nname: %s\nmodule: m/%[1]s\n%s\n---\n## When to use\n- %s\n", name, header, situation)
}

func names(matches []Match) (names []string) {
	for _, match := range matches {
		names = append(names, match.Name)
	}
	return names
}

func TestFind(t *testing.T) {
	lib := library(t, map[string]string{
		PathOf("order"):                        moduleSkill("order", "trigger_words: [refund, 退款]\nexclusion_words: [gift card, 礼品卡]\nrelated_skills: [n1, n2, n3, n4, wallet]", "listing purchases"),
		PathOf("wallet"):                       moduleSkill("wallet", "trigger_words: [refund, 退款]\nrelated_skills: [order]", "a refund to the balance"),
		beside(PathOf("chat"), vocabularyFile): "<!-- words of the module -->\n正在连接客服 socket-client",
		PathOf("chat"):                         moduleSkill("chat", "", "messages"),
		PathOf("n1"):                           moduleSkill("n1", "", "x"),
		PathOf("n2"):                           moduleSkill("n2", "", "x"),
		PathOf("n3"):                           moduleSkill("n3", "", "x"),
		PathOf("n4"):                           moduleSkill("n4", "", "x"),
	})
	for task, want := range map[string][]string{
		"Refunds never reach the balance": {"wallet", "order", "n1", "n2", "n3"},
		"listing refunded purchases":      {"order", "wallet", "n1", "n2", "n3"},
		"refund two Gift Cards":           {"wallet"},
		"礼品卡退款":                           {"wallet"},
		"连接客服失败":                          {"chat"},
		"ＳｏｃｋｅｔClient超时":                  {"chat"},
		"translate the words of the help": nil,
	} {
		assert.Equal(t, want, names(lib.Find(task, nil)), task)
	}
	assert.Equal(t, []string{"chat"}, names(lib.Find("", []string{`m\chat\A.kt`, "m/chatter/B.kt"})))
	assert.Equal(t, []string{"order", "n1", "n2", "n3"}, names(lib.Find("purchases", nil)), "at most three neighbours")
}

func TestExcludedSkillIsNeverFound(t *testing.T) {
	words := []string{"cart", "order", "订单", "登录", "OkHttp", "user"}
	rapid.Check(t, func(t *rapid.T) {
		some := rapid.SliceOfN(rapid.SampledFrom(words), 0, 3)
		lib := &Library{}
		for name := range strings.SplitSeq("abcdefg", "") {
			header := fmt.Sprintf("trigger_words: %s\nexclusion_words: %s\nrelated_skills: [a, b, c, d]", strings.Join(some.Draw(t, "triggers"), ","), strings.Join(some.Draw(t, "exclusions"), ","))
			entry := digest(PathOf(name), []byte(moduleSkill(name, header, "cart"))).Entry
			lib.Entries = append(lib.Entries, &entry)
		}
		task := some.Draw(t, "task")
		matches := lib.Find(strings.ToLower(strings.Join(task, " 的 ")), []string{"m/a/A.kt"})
		assert.LessOrEqual(t, len(matches), mostMatches)
		for _, match := range matches {
			assert.NotEmpty(t, match.Reason)
			for _, word := range lib.Named(match.Name).Exclusions {
				assert.NotContains(t, task, word)
			}
		}
	})
}

func TestGlossaryIsLearntFromTranslations(t *testing.T) {
	app := &inventory.App{Sources: map[string]inventory.Source{}}
	for i, pair := range [][]string{{"Queue", "队列"}, {"No data", "暂无数据"}, {"Export database", "导出数据库"}, {"The database is full", "数据库已满"}, {"Import a database", "导入数据库"}} {
		app.Sources[fmt.Sprint("string:s", i)] = inventory.Source{Literals: pair}
	}
	assert.Equal(t, map[string]string{stem("queues"): "队列", stem("database"): "数据库"}, newGlossary(app))
}

func TestOutlineFindsCalls(t *testing.T) {
	for file, code := range map[string]string{
		"a/CartPage.kt":   "class Other\nclass CartPage { /** 结算 */ fun pay() { viewModel.submit() } }",
		"a/CartPage.java": "class Other {} class CartPage { /** 结算 */ void pay() { viewModel.submit(); } }",
		"a/CartPage.ets":  "class Other {}\n@Component struct CartPage { /** 结算 */ pay() { this.viewModel.submit() } build() {} }",
	} {
		o := newOutline(file, []byte(code))
		assert.Equal(t, []string{"CartPage", "Other"}, o.names, file)
		assert.Equal(t, "CartPage.pay", o.functions[0].title(), file)
		assert.Contains(t, o.functions[0].text, "结算", file)
		assert.Equal(t, []call{{"viewModel.", "submit"}}, o.functions[0].calls, file)
	}
}

func FuzzSkill(f *testing.F) {
	f.Add(sound)
	f.Add("---\n{name: a}\n---\n## Past traps\n|-|\n|\\")
	f.Add("fun (")
	lib := cartLibrary(f, sound)
	f.Fuzz(func(t *testing.T, text string) {
		newOutline("A.kt", []byte(text))
		newOutline("A.java", []byte(text))
		s, err := Parse(PathOf("cart"), []byte(text))
		if err != nil {
			return
		}
		s.Module = ""
		lib.Check(s)
		if edited, err := setKey(s.Path, []byte(text), "last_updated_commit", "abc"); err == nil {
			again, err := Parse(s.Path, edited)
			require.NoError(t, err)
			assert.Equal(t, "abc", again.Commit)
			assert.Equal(t, s.Triggers, again.Triggers)
		}
	})
}

func BenchmarkFindAmong500(b *testing.B) {
	contents := map[string]string{}
	for i := range 500 {
		name := fmt.Sprint("cart-", i)
		var words []string
		for j := range 1000 {
			words = append(words, fmt.Sprint("word", i*j))
		}
		contents[PathOf(name)], contents[beside(PathOf(name), vocabularyFile)] = strings.Replace(sound, "name: cart", "name: "+name, 1), strings.Join(words, " ")
	}
	root, cacheDir := library(b, contents).Root, b.TempDir()
	for b.Loop() {
		lib, err := Load(b.Context(), root, cacheDir)
		require.NoError(b, err)
		require.Len(b, lib.Find("购物车的合计 total is wrong after word42", nil), mostMatches)
	}
}
