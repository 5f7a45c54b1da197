package device

import (
	"image"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/device/screen"
	"mig/internal/testenv"
)

func recordedTree(t *testing.T, name string) *screen.Node {
	t.Helper()
	dump, err := os.ReadFile(testenv.Shared(t, "recordings/devices/harmony/layout/"+name))
	require.NoError(t, err)
	tree, err := screen.ParseTree(dump)
	require.NoError(t, err)
	return tree
}

func TestOnRecordedScreensOnlyTheFrontIsReachable(t *testing.T) {
	login := recordedTree(t, "login.json")
	assert.Len(t, ByText("账号").find(reachable(login, "com.huawei.logindemo")), 1)
	assert.False(t, Condition{NotVisible: ByText("x")}.holds(reachable(login, "com.other")), "absent from an absent app")
	assert.True(t, KeyboardIn(login).Empty())
	assert.Equal(t, image.Rect(0, 1739, 1344, 2580), KeyboardIn(recordedTree(t, "normal_keyboard.json")))

	scope := reachable(recordedTree(t, "modalpage.json"), "")
	assert.NotNil(t, ByText("允许").pick(scope))
	assert.Equal(t, "Dialog", scope.Children[0].Type)
}

func TestTargetsPickWhatAPersonWould(t *testing.T) {
	row := func(y int) image.Rectangle { return image.Rect(0, y, 100, y+10) }
	title := &screen.Node{Text: "Sign in", Bounds: row(0)}
	label := &screen.Node{Text: "Sign in", Bounds: row(50)}
	button := &screen.Node{ID: "btn_login", Text: "Sign in", Clickable: true, Bounds: row(50), Children: []*screen.Node{label}}
	last := &screen.Node{Text: "Sign in", Checked: true, Bounds: row(90)}
	scope := &screen.Node{Children: []*screen.Node{last, title, button}}
	yes, third := true, 2

	assert.Same(t, button, ByText("Sign in").pick(scope))
	assert.Same(t, last, Target{Selector: screen.Selector{Text: "Sign in"}, Index: &third}.pick(scope))
	assert.Equal(t, []*screen.Node{last}, Target{Selector: screen.Selector{Text: "Sign in"}, Checked: &yes}.find(scope))

	same := func(text string) string { return text }
	assert.Contains(t, Condition{Visible: ByID("btn_logn")}.failure(scope, same).Message, `nearest: id "btn_login"`)
	assert.Equal(t, "wrong-state", Condition{Visible: &Target{Selector: screen.Selector{ID: "btn_login"}, Checked: &yes}}.failure(scope, same).Rule)
}

func TestBarsBecomeInsetsOnlyAtAnEdge(t *testing.T) {
	status := Status{Bars: []image.Rectangle{image.Rect(0, 0, 2400, 70), image.Rect(2280, 0, 2400, 1080), image.Rect(0, 0, 2400, 1080), image.Rect(0, 500, 2400, 560), {}}}
	assert.Equal(t, screen.Insets{Top: 70, Right: 120}, status.geometry(screen.Android, "", image.Pt(2400, 1080)).Insets)
}
