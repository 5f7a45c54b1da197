package res

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const translations = `<?xml version="1.0"?>
<resources xmlns:x="y">
  <!-- <string name="old">gone</string> -->
  <string name="a.b">一 <b>二</b></string><string name="none"/>
  <plurals name="n"><item quantity="other">%d</item></plurals>
  <string-array name="list"><item>x</item></string-array>
</resources>
`

func TestSplitEntries(t *testing.T) {
	entries, ok := SplitEntries(translations)
	require.True(t, ok)
	require.Len(t, entries, 4)
	assert.Equal(t, RawEntry{Ref{"string", "a_b"}, `<string name="a.b">一 <b>二</b></string>`}, entries[0])
	assert.Equal(t, Ref{"array", "list"}, entries[3].Ref)

	for _, other := range []string{
		`<resources><color name="a">#fff</color></resources>`,
		`<resources><string name="a">@string/b</string></resources>`,
		`<resources><string name="a">x</string ><string name="b">y</string></resources>`,
		`<resources><string name='a'>x</string></resources>`,
		`<resources><string name="a">x`,
		``,
	} {
		_, ok := SplitEntries(other)
		assert.False(t, ok, other)
	}
}

func FuzzSplitEntries(f *testing.F) {
	f.Add(translations)
	f.Fuzz(func(t *testing.T, text string) {
		entries, _ := SplitEntries(text)
		for _, entry := range entries {
			require.Contains(t, text, entry.Text)
		}
	})
}
