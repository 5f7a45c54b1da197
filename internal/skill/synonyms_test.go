package skill

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFindBySynonym(t *testing.T) {
	lib := library(t, map[string]string{
		PathOf("start"):   moduleSkill("start", "trigger_words: [启动页]", "x"),
		PathOf("auth"):    moduleSkill("auth", "trigger_words: [login]", "x"),
		PathOf("logs"):    moduleSkill("logs", "", "x"),
		PathOf("article"): moduleSkill("article", "", "x"),
		PathOf("cart"):    moduleSkill("cart", "exclusion_words: [voucher]", "x"),
		PathOf("base"):    moduleSkill("base", "trigger_words: [数据线]", "x"),
	})
	for task, want := range map[string][]string{
		"闪屏太慢":                     {"start"},
		"a slow Splash":            {"start"},
		"登录失败":                     {"auth"},
		"Signing in fails":         {"auth"},
		"ＳＩＧＮ-ＩＮ":                  {"auth"},
		"the news":                 {"article"},
		"two baskets":              {"cart"},
		"a voucher for the basket": nil,
		"a new basketball":         nil,
		"sqlite":                   nil, // 数据线 has only half of 数据库
		"Accounts, Media, Data":    nil, // the list's comments
	} {
		assert.Equal(t, want, names(lib.Find(task, nil)), task)
	}
	matches := lib.Find("闪屏太慢", nil)
	require.Len(t, matches, 1)
	assert.Equal(t, "has 启动页 for 闪屏", matches[0].Reason)
	assert.Equal(t, "shares cart", lib.Find("cart", nil)[0].Reason)
}

func TestEverySynonymIsRecognised(t *testing.T) {
	for line := range strings.Lines(synonyms) {
		names := splitAt(line, ",")
		if len(names) == 0 || strings.HasPrefix(line, "#") {
			continue
		}
		assert.True(t, !hasHan(names[0]) && hasHan(names[len(names)-1]), "both languages: %s", line)
		for _, name := range names {
			assert.Greater(t, len(cluesOf(name)), len(distinctTerms(name)), name)
		}
	}
}
