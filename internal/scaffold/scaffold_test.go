package scaffold

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/convert"
	"mig/internal/files"
	"mig/internal/ohproject"
	"mig/inventory"
	"mig/inventory/arkts"
	"mig/inventory/gradle"
	"mig/inventory/syntax"
)

func TestNames(t *testing.T) {
	for name, want := range map[string]string{"account-login": "AccountLogin", "../../etc": "Etc", "2fa": "Unit2fa", "登录": "登录", "": "Unit"} {
		assert.Equal(t, want, pascal(name))
	}
	for id, want := range map[string]string{"com.a.b.debug": "com.a.b", "org.short": "org.short.app", "": "com.example.app", `a"b.c-d`: "a.b.c.d"} {
		assert.Equal(t, want, bundleName(id))
	}
}

func request(t *testing.T, layout string, facts ...inventory.Fact) Request {
	t.Helper()
	android := t.TempDir()
	require.NoError(t, files.Write(filepath.Join(android, "app/build.gradle"), nil))
	require.NoError(t, files.Write(filepath.Join(android, "app/src/main/res/layout/page.xml"), []byte(layout)))
	project, err := gradle.Load(android, "")
	require.NoError(t, err)
	resources, err := convert.Convert(t.Context(), project)
	require.NoError(t, err)
	harmony, err := ohproject.Open(t.TempDir(), "")
	require.NoError(t, err)
	page := inventory.Unit{ID: "one", Symbol: "One", Kind: inventory.Activity, Facts: append(facts, inventory.Fact{Kind: inventory.Layout, Name: "page"})}
	return Request{Android: project, Resources: resources, Harmony: harmony, Unit: "one", Inventory: inventory.Link(&inventory.App{Pages: []inventory.Unit{page}}, nil, nil)}
}

func staged(t *testing.T, req Request, file string) string {
	t.Helper()
	_, _, err := Scaffold(req)
	require.NoError(t, err)
	text, err := req.Harmony.Read(req.Harmony.Main("ets", file))
	require.NoError(t, err)
	return string(text)
}

func TestAWideLayoutIsCutWithOneMarker(t *testing.T) {
	text := staged(t, request(t, "<RelativeLayout>"+strings.Repeat("<View/>", 20_000)+"</RelativeLayout>"), "pages/OnePage.ets")
	assert.Equal(t, 1, strings.Count(text, "the layout is too large"))
}

func TestLayouts(t *testing.T) {
	for layout, want := range map[string]string{
		`<FrameLayout><View android:layout_gravity="bottom|end"/></FrameLayout>`:                                                                        "Stack({ alignContent: Alignment.BottomEnd })",
		`<FrameLayout><View/><View android:layout_gravity="center"/></FrameLayout>`:                                                                     "middle: { anchor: '__container__', align: HorizontalAlign.Center }",
		`<RelativeLayout><View android:id="@+id/a"/><View android:layout_toLeftOf="@id/a"/></RelativeLayout>`:                                           "right: { anchor: 'a', align: HorizontalAlign.Start }",
		`<RelativeLayout><View android:layout_below="@id/gone"/></RelativeLayout>`:                                                                      "MIG-SKELETON: place it against gone",
		`<ConstraintLayout><Guideline android:id="@+id/g" android:orientation="vertical" app:layout_constraintGuide_percent="0.3"/></ConstraintLayout>`: "{ id: 'g', direction: Axis.Vertical, position: { start: '30%' } }",
		`<LinearLayout><View android:layout_width="0dp" android:layout_weight="2"/></LinearLayout>`:                                                     ".layoutWeight(2)",
		`<EditText android:inputType="numberPassword"/>`:                                                                                                "InputType.NUMBER_PASSWORD",
		`<merge><include layout="@layout/page"/><include layout="@layout/page"/></merge>`:                                                               "MIG-SKELETON: the layout is too large",
	} {
		assert.Contains(t, staged(t, request(t, layout), "pages/OnePage.ets"), want)
	}
}

// Whatever the Android app says, the skeleton is well-formed ArkTS and a placeholder.
func FuzzSkeleton(f *testing.F) {
	f.Add(`<TextView android:id="@+id/a'b" android:text="');&#13;x" android:maxLines="1'" android:alpha="@{&#x2028;}"/>`, "a\n}*/\u2028'")
	f.Add(`<ScrollView><a.B/><include/><Spinner/><SeekBar/><CheckBox android:text="\"/></ScrollView>`, `\`)
	f.Add(`broken`, "`${x}`")
	f.Fuzz(func(t *testing.T, layout, name string) {
		text := staged(t, request(t, layout, inventory.Fact{Kind: inventory.Click, Name: name, Value: name}, inventory.Fact{Kind: inventory.Text, Name: name}), "pages/OnePage.ets")
		tree, err := syntax.ParseArkTS([]byte(text))
		require.NoError(t, err)
		require.Empty(t, tree.Errors, text)
		require.Contains(t, text, arkts.SkeletonMarker)
	})
}
