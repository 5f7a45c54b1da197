package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"mig/internal/files"
)

// A finishedContract is what an author adds to mig's draft.
type finishedContract struct {
	unit string
	// answers replace each TODO, by the text just before it.
	answers   map[string]string
	scenarios []string
}

func finishedContracts() []finishedContract {
	return []finishedContract{{
		unit: "login",
		answers: map[string]string{
			"`state:error`":     "a red line above the button says that the user name or password is wrong.",
			"State management:": "the two fields and the failure are `@State` variables of the page.",
			"`click:btn_login`": "with a user name and a password of six characters, home replaces the page; otherwise the error shows.",
			"`click:tv_terms`":  "opens the terms of use, and back returns here.",
		},
		scenarios: []string{`state: default
steps:
  - launchApp: {clearState: true}
  - assertVisible: {id: btn_login}`, `state: error
covers: ["click:btn_login"]
steps:
  - launchApp: {clearState: true}
  - tapOn: {id: et_user}
  - inputText: ada
  - hideKeyboard
  - tapOn: {id: btn_login}
  - assertVisible: {id: tv_error}`},
	}, {
		unit: "settings",
		answers: map[string]string{
			"`state:dialog`":          "an alert asks before the cache is cleared, and offers Cancel and Clear.",
			"State management:":       "the switch and the cache's label are `@State` variables of the page.",
			"`click:Clear`":           "deletes the cached files, and the label then says that nothing is cached.",
			"`click:btn_clear_cache`": "shows the alert, and clears nothing yet.",
			"`click:sw_notify`":       "turns notifications on or off; the choice is not stored.",
		},
		scenarios: []string{`state: default
steps:
  - launchApp: {page: settings}
  - assertVisible: {id: btn_clear_cache}`, `state: dialog
covers: ["click:btn_clear_cache"]
steps:
  - launchApp: {page: settings}
  - tapOn: {id: btn_clear_cache}
  - assertVisible: Clear the cache?`},
	}}
}

func (c finishedContract) finish(root string) error {
	path := filepath.Join(root, "docs", "migration", "pages", c.unit+".md")
	draft, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	text := string(draft)
	for before, answer := range c.answers {
		text = strings.Replace(text, before+" TODO", before+" "+answer, 1)
	}
	blocks := "```yaml\n" + strings.Join(c.scenarios, "\n```\n\n```yaml\n") + "\n```"
	return files.Write(path, []byte(regexp.MustCompile("(?s)```yaml.*```").ReplaceAllLiteralString(text, blocks)))
}

const (
	answerFile = "../review.json"
	loginPage  = "entry/src/main/ets/pages/LoginPage.ets"
)

// answerLoginReview says "same" of each item, citing the line of the port that it is about.
func (d *demo) answerLoginReview() error {
	type item struct {
		ID, File string
		Line     int
	}
	type brief struct {
		Digest string
		Items  []item
	}
	review, err := ask[struct{ Brief brief }](d, "review", "login")
	if err != nil {
		return err
	}
	port, err := os.ReadFile(filepath.Join(d.root, loginPage))
	if err != nil {
		return err
	}
	marks := map[string]string{
		"click:btn_login": "this.signIn()", "click:tv_terms": "'tv_terms'", "opens:home": "pages/HomePage", "opens:terms": "pages/TermsPage", "state:error": "if (this.failed)",
	}
	var answers []string
	for _, item := range review.Brief.Items {
		mark, ok := marks[item.ID]
		if !ok {
			mark = "build()"
		}
		before, _, _ := strings.Cut(string(port), mark)
		answers = append(answers, fmt.Sprintf(`  {"id": %q, "verdict": "same", "android": "%s:%d", "harmony": "%s:%d"}`,
			item.ID, item.File, item.Line, loginPage, strings.Count(before, "\n")+1))
	}
	return files.Write(filepath.Join(d.root, answerFile), fmt.Appendf(nil, "{\"brief\": %q, \"items\": [\n%s\n]}\n", review.Brief.Digest, strings.Join(answers, ",\n")))
}
