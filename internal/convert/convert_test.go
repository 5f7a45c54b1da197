package convert

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/inventory/res"
)

func ninePatch(t *testing.T) string {
	picture := image.NewNRGBA(image.Rect(0, 0, 12, 10))
	for _, at := range []image.Point{{3, 0}, {4, 0}, {0, 5}, {2, 9}, {3, 9}, {4, 9}, {5, 9}} {
		picture.Set(at.X, at.Y, color.Black)
	}
	var out bytes.Buffer
	require.NoError(t, png.Encode(&out, picture))
	return out.String()
}

const square = `<vector android:width="2dp" android:height="2dp" android:viewportWidth="1" android:viewportHeight="1" android:tint="?attr/ink"><path android:fillColor="#000" android:pathData="M0,0h1v1z"/></vector>`

func everything(t *testing.T) map[string]string {
	return map[string]string{
		"AndroidManifest.xml": `<manifest><application android:theme="@style/App"/></manifest>`,
		"res/values/all.xml": `<string name="a.b">Hi</string><string name="alias">@string/a.b</string><string name="price">$5 off: now</string>
			<string name="ok">@android:string/ok</string><string name="loop">@string/loop</string><string name="bold"><b>B</b></string>
			<plurals name="n"><item quantity="one">%d</item></plurals>
			<string-array name="words"><item>@string/a.b</item><item>x</item></string-array><string-array name="empty"/>
			<integer-array name="numbers"><item>1</item><item>0xFFFFFFFF</item></integer-array>
			<dimen name="gap">8dip</dimen><dimen name="text">14.5sp</dimen><fraction name="gap">50%</fraction><bool name="on">True</bool>
			<color name="ink">#123</color><color name="same">@color/ink</color><color name="themed">?attr/ink</color><drawable name="flat">#80FF0000</drawable>
			<style name="App" parent="Theme.AppCompat.DayNight"><item name="ink">@color/ink</item></style>`,
		"res/values-night/c.xml":          `<color name="ink">#FFF</color>`,
		"res/values-sw360dp/d.xml":        `<dimen name="text">15sp</dimen>`,
		"res/values-sw600dp/d.xml":        `<dimen name="gap">16dp</dimen>`,
		"res/values-zh-rCN/s.xml":         `<string name="a.b">你好</string><string name="orphan">孤</string>`,
		"res/values-b+sr+Latn-land/s.xml": `<string name="a.b">Zdravo</string>`,
		"res/values-in/s.xml":             `<string name="a.b">Hai</string>`,
		"res/color/label.xml":             `<selector><item android:state_enabled="false" android:alpha="0.5" android:color="@color/ink"/><item android:color="#F00"/></selector>`,
		"res/drawable/square.xml":         square,
		"res/drawable/button.xml":         `<selector><item android:state_pressed="true" android:drawable="@drawable/photo"/><item android:state_checked="true" android:drawable="@color/same"/><item android:drawable="@drawable/square"/></selector>`,
		"res/drawable/self.xml":           `<layer-list><item android:drawable="@drawable/self"/><item android:drawable="@drawable/self"/></layer-list>`,
		"res/drawable/custom.xml":         `<com.example.Blob />`,
		"res/drawable-hdpi/photo.png":     "small", "res/drawable-xxhdpi/photo.png": "large", "res/mipmap-mdpi/photo.png": "icon",
		"res/drawable-xhdpi/bubble.9.png": ninePatch(t),
		"res/mipmap-anydpi-v26/icon.xml":  `<adaptive-icon><background android:drawable="@color/ink"/><foreground android:drawable="@drawable/square"/></adaptive-icon>`,
		"res/layout/main.xml":             `<View android:background="?android:textColorPrimary"/>`,
		"res/font/serif.ttf":              "font", "res/raw/ding.ogg": "sound", "assets/web/页 面.html": "page", "assets/raw/ding.ogg": "clash", "assets/.hidden": "x",
	}
}

func TestConvert(t *testing.T) {
	c := convertApp(t, app(t, everything(t)))
	got := produced(c)
	for name, want := range map[string]string{
		"base/string/a_b": `"Hi"`, "zh_CN/string/a_b": `"你好"`, "sr_Latn-horizontal/string/a_b": `"Zdravo"`, "id/string/a_b": `"Hai"`,
		"base/string/alias": `"$string:a_b"`, "base/string/price": "\"\u2060$5 off: now\"", "base/string/orphan": `"孤"`,
		"base/plural/n":       `[{"quantity":"one","value":"%d"},{"quantity":"other","value":"%d"}]`,
		"base/strarray/words": `[{"value":"$string:a_b"},{"value":"x"}]`, "base/intarray/numbers": `[1,-1]`,
		"base/float/gap": `"8vp"`, "base/float/text": `"15fp"`, "base/float/fraction_gap": `"0.5"`, "base/boolean/on": "true",
		"base/color/same": `"$color:ink"`, "dark/color/same": "", "base/color/themed": `"#FF112233"`, "dark/color/themed": `"#FFFFFFFF"`,
		"base/color/theme_ink": `"#FF112233"`, "dark/color/theme_android_textColorPrimary": `"#FFFFFFFF"`,
		"base/color/label": `"#FFFF0000"`, "base/color/label__disabled": `"#80112233"`, "dark/color/label__disabled": `"#80FFFFFF"`, "dark/color/label": "",
		"ldpi/media/photo.png": "small", "xxldpi/media/photo.png": "large", "base/media/photo.png": "large", "base/media/mipmap_photo.png": "icon",
		"rawfile/font/serif.ttf": "font", "rawfile/raw/ding.ogg": "sound", "rawfile/web/页 面.html": "page", "rawfile/.hidden": "",
	} {
		assert.Equal(t, want, got[name], name)
	}
	assert.Contains(t, got["base/media/square.svg"], `<path d="M0 0L2 0L2 2Z" fill="#112233"/>`)
	assert.Contains(t, got["dark/media/square.svg"], `fill="#FFFFFF"`)
	assert.Contains(t, got["base/media/flat.svg"], `fill="#FF0000" fill-opacity="0.502"`)
	assert.Contains(t, got["base/media/icon__layered.json"], "$media:icon__foreground")
	assert.Equal(t, got["base/media/square.svg"], got["base/media/button.svg"])
	assert.Equal(t, []State{{"default", "$r('app.media.button')"}, {"pressed", "$r('app.media.photo')"}, {"checked", "$r('app.media.button__checked')"}},
		resource(c, "drawable", "button").States)

	patch := resource(c, "drawable", "bubble").Slice
	assert.Equal(t, [2]Insets{{2, 4, 6, 3}, {1, 4, 5, 3}}, [2]Insets{patch.Slice, patch.Padding})
	size, err := png.DecodeConfig(strings.NewReader(got["xldpi/media/bubble.png"]))
	require.NoError(t, err)
	assert.Equal(t, [2]int{10, 8}, [2]int{size.Width, size.Height})

	statuses := map[Status][]string{}
	for _, r := range c.Resources {
		statuses[r.Status] = append(statuses[r.Status], r.Android)
	}
	assert.Equal(t, []string{"R.dimen.gap", "R.string.bold"}, statuses[Partial])
	assert.Equal(t, []string{"R.array.empty", "R.drawable.custom", "R.drawable.self", "R.layout.main", "R.string.loop", "R.string.ok", "R.style.App", "assets/raw/ding.ogg"}, statuses[Lost])
}

func TestEveryInputIsAccountedForAndEveryOutputIsValid(t *testing.T) {
	eachApp(t, everything(t), func(t *testing.T, c *Conversion) {
		for _, ref := range c.Table.Refs() {
			require.True(t, ref.Type == "files" || c.byRef[ref] != nil, ref)
		}
		for ref := range c.values {
			require.NotNil(t, c.byRef[ref], ref)
		}
		for _, r := range c.Resources {
			if r.Status == Lost {
				require.NotEmpty(t, r.Remarks, r.Android)
			} else if r.Type != "asset" {
				require.Equal(t, c.Table.Harmony(r.ref), r.Harmony)
			}
		}
		harmony := t.TempDir()
		write(t, c, harmony)
		changes, _ := write(t, convertApp(t, c.project.Root), harmony)
		assert.Empty(t, changes)
	})
}

func TestFormats(t *testing.T) {
	for text, want := range map[string]string{
		"%1$s of %2$d":           "%1$s of %2$d",
		"%2$s %s %<d":            "%2$s %1$s %1$d",
		"%.2f%% %n":              "%.2f%% \n",
		"100% sure, 50%off, 5%":  "100% sure, 50%off, 5%",
		"https://a.b/x%20done%s": "https://a.b/x%20done%s",
		"%02d:%,d %1$b %x %.12f": "%1$d:%2$d %1$s %3$s %4$f",
	} {
		r := &Resource{}
		assert.Equal(t, want, harmonyFormat(r, "", text))
		assert.Equal(t, strings.HasPrefix(text, "%02d"), len(r.Remarks) > 1, text)
	}
}

func TestALinkOutOfTheAppIsNotCopied(t *testing.T) {
	root := app(t, map[string]string{"assets/a.txt": "a"})
	secret := filepath.Join(t.TempDir(), "secret")
	require.NoError(t, os.WriteFile(secret, []byte("secret"), 0o600))
	if os.Symlink(secret, filepath.Join(root, "app/src/main/assets/b.txt")) != nil {
		t.Skip("this account cannot make links")
	}
	c := convertApp(t, root)
	assert.Equal(t, map[string]string{"rawfile/a.txt": "a"}, produced(c))
	assert.Equal(t, Lost, resource(c, "asset", "b.txt").Status)
}

func TestAStartUpThemeIsNotTakenForTheApps(t *testing.T) {
	c := convertApp(t, app(t, map[string]string{
		"AndroidManifest.xml": `<manifest><application android:theme="@style/Splash"/></manifest>`,
		"res/values/t.xml": `<style name="Splash" parent="Theme.SplashScreen"><item name="ink">#F00</item></style>
			<style name="Day" parent="Theme.AppCompat.Light"><item name="ink">#000</item></style><style name="Dark" parent="Theme.AppCompat"><item name="ink">#FFF</item></style>`,
	}))
	assert.Equal(t, map[string]string{"base/color/theme_ink": `"#FF000000"`, "dark/color/theme_ink": `"#FFFFFFFF"`}, produced(c))
	assert.Equal(t, "theme-inferred", c.Findings()[0].Rule)
}

func FuzzText(f *testing.F) {
	for _, seed := range []string{"%1$s %d", "$a:b", "%<", "%99999999999999999999$s%"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		require.NotRegexp(t, validRef, harmonyText(&Resource{}, "", &res.Element{}, text))
	})
}

func TestShapes(t *testing.T) {
	const size = `<size android:width="20dp" android:height="10dp"/>`
	for xml, want := range map[string]string{
		`<shape>` + size + `<stroke android:width="2dp" android:color="#F00" android:dashWidth="3dp" android:dashGap="1dp"/></shape>`:                                            `d="M1 1L19 1L19 9L1 9Z" fill="none" stroke="#FF0000" stroke-width="2" stroke-dasharray="3 1"`,
		`<shape>` + size + `<solid android:color="#F00"/><corners android:radius="99dp" android:topLeftRadius="99dp"/></shape>`:                                                  `d="M0 5C0 2.239 2.239 0 5 0L15 0C`,
		`<shape>` + size + `<gradient android:angle="90" android:startColor="#F00" android:endColor="#00F"/></shape>`:                                                            `x1="10" y1="10" x2="10" y2="0"`,
		`<shape android:shape="line">` + size + `<stroke android:width="2dp" android:color="#F00"/></shape>`:                                                                     `d="M1 5L19 5"`,
		`<inset android:insetLeft="4dp"><shape>` + size + `<solid android:color="#F00"/></shape></inset>`:                                                                        `viewBox="0 0 24 10">` + "\n" + `<path d="M4 0L24 0L24 10L4 10Z"`,
		`<layer-list><item><shape>` + size + `</shape></item><item android:gravity="bottom|end" android:width="4dp" android:height="2dp" android:drawable="#F00"/></layer-list>`: `d="M16 8L20 8L20 10L16 10Z"`,
	} {
		assert.Contains(t, produced(convertApp(t, app(t, map[string]string{"res/drawable/a.xml": xml})))["base/media/a.svg"], want)
	}
}
