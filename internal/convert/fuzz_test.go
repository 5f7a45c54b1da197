package convert

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"github.com/stretchr/testify/require"
)

// Whatever a drawable or a values file holds, what is written must pass the resource compiler, and stay as it is on a second run.
func FuzzResources(f *testing.F) {
	f.Add(`<vector android:width="2dp" android:height="2dp" android:viewportWidth="0" android:viewportHeight="1e308"><group android:scaleX="1e308"><path android:fillColor="@color/c" android:pathData="M0 0h9z"/></group></vector>`, `<color name="c">@color/c</color>`)
	f.Add(`<layer-list><item android:drawable="@drawable/a" android:left="-9dp"/><item><shape android:shape="ring"/></item></layer-list>`, `<plurals name="p"><item quantity="one">@string/s</item></plurals><string name="s">$a:b</string>`)
	f.Add(`<selector><item android:state_pressed="true" android:drawable="@drawable/d"/></selector>`, `<drawable name="d">#F00</drawable><integer-array name="i"><item>0x10</item></integer-array><dimen name="../e">1e9dp</dimen>`)
	f.Fuzz(func(t *testing.T, drawable, values string) {
		c, harmony := convertApp(t, app(t, map[string]string{"res/drawable/a.xml": drawable, "res/values/a.xml": values})), t.TempDir()
		write(t, c, harmony)
		changes, _ := write(t, c, harmony)
		require.Empty(t, changes)
	})
}

func FuzzNinePatch(f *testing.F) {
	var seed bytes.Buffer
	require.NoError(f, png.Encode(&seed, image.NewGray(image.Rect(0, 0, 5, 4))))
	f.Add(seed.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		stripped, _, err := stripNinePatch(data)
		if err != nil {
			return
		}
		before, _ := png.DecodeConfig(bytes.NewReader(data))
		after, err := png.DecodeConfig(bytes.NewReader(stripped))
		require.NoError(t, err)
		require.Equal(t, image.Pt(before.Width-2, before.Height-2), image.Pt(after.Width, after.Height))
	})
}
