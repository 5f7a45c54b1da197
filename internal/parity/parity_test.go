package parity

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/inventory"
	"mig/inventory/arkts"
)

const (
	pageFile = "entry/src/main/ets/pages/LoginPage.ets"
	faithful = `import { Card } from './Card'
@Entry @Component struct LoginPage {
  @State loading: boolean = false
  build() {
    Column() {
      Image($r('app.media.ic_logo')).gesture(LongPressGesture().onAction(() => this.debug()))
      Text($r('app.string.login_title'))
      Text(` + "`Welcome back, ${this.name}!`" + `)
      Button('Sign in').id('btn_login').onClick(() => { router.pushUrl({ url: 'pages/HomePage' }) })
      Card()
    }
  }
}`
)

var login = inventory.Unit{ID: "login", Symbol: "LoginActivity", Kind: inventory.Activity, Facts: []inventory.Fact{
	{Kind: inventory.Click, Name: "btn_login"},
	{Kind: inventory.LongClick, Name: "iv_logo"},
	{Kind: inventory.Image, Name: "ic_logo", Value: "res/drawable/ic_logo.xml"},
	{Kind: inventory.Image, Name: "rounded", Value: "res/drawable/rounded.xml"},
	{Kind: inventory.Navigation, Name: "home", Value: "opens"},
	{Kind: inventory.Permission, Name: "android.permission.INTERNET"},
	{Kind: inventory.State, Name: "loading"},
	{Kind: inventory.String, Name: "login.title", Value: "Notes"},
	{Kind: inventory.String, Name: "greeting", Value: "Welcome back, %1$s!"},
	{Kind: inventory.Text, Name: "SIGN IN"},
}}

// check scans a faithful port with one replacement made in its files.
func check(t *testing.T, old, with string) (found []string) {
	root, replaced := t.TempDir(), old == ""
	for name, text := range map[string]string{
		"build-profile.json5":                              `{modules: [{name: 'entry', srcPath: 'entry'}]}`,
		"entry/src/main/module.json5":                      `{module: {type: 'entry', pages: '$profile:pages', requestPermissions: [{name: 'ohos.permission.INTERNET'}]}}`,
		"entry/src/main/resources/base/profile/pages.json": `{"src": ["pages/LoginPage", "pages/HomePage"]}`,
		"entry/src/main/ets/pages/HomePage.ets":            "import { Card } from './Card'\n@Entry @Component struct HomePage { build() { Card() } }",
		"entry/src/main/ets/pages/Card.ets":                "// TODO: shared\n@Component export struct Card { build() { Slider() } }",
		pageFile:                                           faithful,
	} {
		if old != "" && strings.Contains(text, old) {
			text, replaced = strings.Replace(text, old, with, 1), true
		}
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o644))
	}
	require.True(t, replaced)
	harmony, _, err := arkts.Scan(t.Context(), root, arkts.Options{})
	require.NoError(t, err)
	android := &inventory.App{Pages: []inventory.Unit{{ID: "home", Symbol: "HomeActivity", Kind: inventory.Activity}, login}}
	for _, f := range Check(inventory.Link(android, harmony, nil), login, []string{pageFile}) {
		found = append(found, fmt.Sprint(f.Severity, " ", f.Rule, " ", f.Subject))
	}
	return found
}

func TestAFaithfulPortHasNoFindings(t *testing.T) {
	assert.Empty(t, check(t, "", ""))
}

func TestEachShortcutIsFound(t *testing.T) {
	const open = "router.pushUrl({ url: 'pages/HomePage' })"
	dialog := func(buttons string) string {
		return "Button('More').onClick(() => AlertDialog.show({" + buttons + "}))"
	}
	for _, c := range [][3]string{
		{`"pages/LoginPage", `, "", "error not-compiled file:" + pageFile},
		{"@State", "// MIG-SKELETON\n@State", "error placeholder fake:skeleton/LoginPage.ets"},
		{"// TODO: shared", "// MIG-SKELETON", "error placeholder fake:skeleton/Card.ets"},
		{faithful, "@Entry @Component struct LoginPage { build() { Text('Login') } }", "error placeholder fake:placeholder/LoginPage.ets"},
		{open, "this.signIn()", "error missing-navigation opens:home"},
		{open, "this.next = 'pages/HomePage' + ''", "warning missing-navigation opens:home"},
		{"Button('Sign in').id('btn_login')", "Row() { Text('Sign in').id('btn_login') }", ""},
		{"struct HomePage", "struct Other", ""},
		{"      Card()", dialog("primaryButton: {value: $r('app.string.cancel'), action: () => {}}, secondaryButton: {value: 'Delete', action: () => this.drop()}"), ""},
		{"      Card()", dialog("confirm: {value: 'OK', action: () => {}}"), ""},
		{"      Card()", dialog("primaryButton: {value: '取消', action: () => {}}, secondaryButton: {value: 'Delete', action: () => {}}"),
			"warning empty-handler fake:empty-handler/LoginPage.action"},
		{"`Welcome back, ${this.name}!`", "'Welcome back, guest!'", ""},
		{faithful, "@Entry @Component struct LoginPage { build() { Grid() {} } }", "error placeholder fake:placeholder/LoginPage.ets"},
		{`, "pages/HomePage"]`, "]", "error missing-navigation opens:home"},
		{open, "console.log('later')", "error empty-handler fake:empty-handler/btn_login; error missing-navigation opens:home"},
		{".id('btn_login')", ".id('btn_login'); Row()", "warning missing-handler click:btn_login"},
		{"LongPressGesture", "PanGesture", "warning missing-handler long-click:iv_logo"},
		{"login_title", "other", "warning missing-string string:login.title"},
		{"Welcome back", "Hello", "warning missing-string string:greeting"},
		{"Sign in", "Go", "warning missing-string text:SIGN IN"},
		{"Image($r('app.media.ic_logo'))", "Text('📒')", "warning emoji-icon fake:emoji/📒; warning missing-image image:ic_logo"},
		{"loading", "flag", "warning missing-state state:loading"},
		{"INTERNET", "VIBRATE", "warning missing-permission permission:android.permission.INTERNET"},
		{"@State", "// TODO check the password\n@State", "warning todo fake:todo/TODO check the password"},
		{"= false", "= mockUsers.length > 0", "warning mock-data fake:mock-data/mockUsers"},
		{"      Card()", "Text('功能开发中')", "warning placeholder-text fake:placeholder/功能开发中"},
	} {
		assert.Equal(t, c[2], strings.Join(check(t, c[0], c[1]), "; "))
	}
}
