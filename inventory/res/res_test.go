package res

import (
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"mig/internal/files"
	"mig/inventory/gradle"
)

func open(t *testing.T, contents map[string]string) *Table {
	t.Helper()
	root := t.TempDir()
	for name, text := range contents {
		require.NoError(t, files.Write(filepath.Join(root, name), []byte(text)))
	}
	return Open(root, []string{"app", "lib"}, gradle.ResValue{Type: "string", Name: "built", Value: "Gradle"})
}

func TestResolution(t *testing.T) {
	table := open(t, map[string]string{
		"app/values/v.xml": `<resources><string name="a">app</string><color name="ink">#111</color><color name="loop">@color/loop</color>
			<style name="Base"><item name="tone">@color/ink</item><item name="android:textSize">9sp</item></style><style name="Base.App"/>
			<style name="Label" parent=""><item name="android:textAppearance">@style/Base</item></style></resources>`,
		"app/values-night/v.xml": `<resources><color name="ink">#EEE</color></resources>`,
		"app/values-fr/v.xml":    `<resources><broken`,
		"lib/values/v.xml":       `<resources><string name="a">lib</string><string name="b">old</string></resources>`,
		"lib/values-v23/v.xml":   `<resources><string name="b">new</string></resources>`,
		"app/layout-land/x.xml":  "", "app/layout/x.xml": "", "lib/layout/x.xml": "",
	})
	scope := Scope{Theme: "@style/Base.App"}
	for text, want := range map[string]string{"@string/a": "app", "@string/b": "new", "@string/built": "Gradle", "?tone": "#111", "@android:color/white": "#FFFFFFFF", "plain": "plain"} {
		got, ok := table.Resolve(text, scope)
		assert.True(t, ok, text)
		assert.Equal(t, want, got, text)
	}
	for _, text := range []string{"@color/loop", "?attr/unset", "@string/none"} {
		_, ok := table.Resolve(text, scope)
		assert.False(t, ok, text)
	}
	got, _ := table.Resolve("?attr/tone", Scope{"Base_App", Config{Night: "night"}})
	assert.Equal(t, "#EEE", got)
	assert.Equal(t, "9sp", table.Attribute(&Element{Attrs: []Attr{{"style", "@style/Label"}}}, "android:textSize", scope))
	file, _ := table.File(Ref{"layout", "x"}, Config{})
	assert.Equal(t, "app/layout/x.xml", file.Path)

	assert.Empty(t, table.Findings(), "a translation is parsed only when asked for")
	table.Value(Ref{"string", "a"}, Config{Language: "fr"})
	assert.Equal(t, "app/values-fr/v.xml", table.Findings()[0].File)
}

func TestXMLAsPeopleSaveIt(t *testing.T) {
	const body = "\r\n<!DOCTYPE r [<!ENTITY n \"文\"><!ENTITY both '中&n;'>]>\r\n<r xmlns:a=\"http://schemas.android.com/apk/res/android\">\r\n<s\r\n a:id=\"x\">&both;</s></r>"
	gbk, err := simplifiedchinese.GBK.NewEncoder().String(`<?xml version="1.0" encoding="GBK"?>` + body)
	require.NoError(t, err)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + body)
	require.NoError(t, err)
	for _, text := range []string{"\uFEFF" + body, gbk, wide} {
		root, err := ParseXML(files.Text([]byte(text)))
		require.NoError(t, err)
		assert.Equal(t, &Element{Name: "s", Attrs: []Attr{{"android:id", "x"}}, Text: "中文", Line: 4}, root.Child("s"))
	}
}

func TestXMLPastTheLimits(t *testing.T) {
	var bomb strings.Builder
	bomb.WriteString(`<!DOCTYPE r [<!ENTITY a "aaaaaaaaaa">`)
	for name := 'b'; name < 'm'; name++ {
		bomb.WriteString(`<!ENTITY ` + string(name) + ` "` + strings.Repeat("&"+string(name-1)+";", 10) + `">`)
	}
	_, err := ParseXML([]byte(bomb.String() + `]><r>&l;</r>`))
	require.ErrorContains(t, err, "size limit")
	_, err = ParseXML([]byte(strings.Repeat("<a>", 1000)))
	require.ErrorContains(t, err, "too deeply")
	_, err = ParseXML([]byte("<!DOCTYPE a><!DOCTYPE a><a/>"))
	require.ErrorContains(t, err, "second DOCTYPE")
}

func TestTextInManyPiecesIsJoinedInPlace(t *testing.T) {
	const pieces = 100_000
	text := []byte("<a>" + strings.Repeat("x<!---->", pieces) + "<b/>y<![CDATA[z]]></a>")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	root, err := ParseXML(text)
	runtime.ReadMemStats(&after)
	require.NoError(t, err)
	assert.Len(t, root.Text, pieces)
	assert.Equal(t, "yz", root.Child("b").Tail)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(1000*pieces))
}

func TestParseConfig(t *testing.T) {
	for text, want := range map[string]Config{
		"mcc460-mnc00-zh-rCN-land-night-xhdpi-v23": {MCC: "mcc460", MNC: "mnc00", Language: "zh", Region: "CN", Orientation: "land", Night: "night", Density: "xhdpi", API: 23},
		"b+es+419": {Language: "es", Region: "419"}, "car": {UIMode: "car"}, "sw320dp": {Width: 320}, "sw600dp-ldrtl": {Other: "sw600dp-ldrtl"}, "h300dp": {Other: "h300dp"},
	} {
		assert.Equal(t, want, ParseConfig(text))
	}
}

func TestPermissionsOfTheMergedManifest(t *testing.T) {
	manifest := func(body string) Manifest {
		root, err := ParseXML([]byte(`<manifest package="a.b">` + body + `</manifest>`))
		require.NoError(t, err)
		return Manifest{Root: root, Module: &gradle.Module{}}
	}
	app := manifest(`<uses-permission android:name="X" tools:node="remove"/>`)
	assert.Equal(t, []Request{{Name: "Y", Line: 1}}, Permissions([]Manifest{app, manifest(`<uses-permission android:name="X"/><uses-permission android:name="Y"/>`)}))
	assert.Equal(t, []string{"a.b.ui.A", "a.b.A", "c.A"}, []string{app.Class(".ui.A"), app.Class("A"), app.Class("c.A")})
}

func FuzzXML(f *testing.F) {
	for _, seed := range []string{`<s>"a \u00e9\uD83D\uDE00 <b>\</b></s>`, `<!DOCTYPE r [<!ENTITY a "&a;">]><r>&a;</r>`, `<r a="@+id/x" b="?"/>`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ParseConfig(text)
		ParseRef(text)
		require.LessOrEqual(t, len(Unescape(text)), len(text))
		root, _ := ParseXML([]byte(text))
		for e := range root.All() {
			(&Value{}).Text(e)
		}
	})
}
