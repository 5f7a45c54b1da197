package syntax

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const json5Sample = `/* see https://example.com */ {
  name: '入口\u0021\ud83d\ude00', "list": [0x10, -.5, +1, true, null,], // why
  inner: { 'a b': "c\
d" },
} // end`

func TestJSON5(t *testing.T) {
	value, err := ParseJSON5([]byte(json5Sample))
	require.NoError(t, err)
	assert.JSONEq(t, `{"name":"入口!😀","list":[16,-0.5,1,true,null],"inner":{"a b":"cd"}}`, string(value.JSON()))
	list := value.Get("list")
	assert.Equal(t, "[0x10, -.5, +1, true, null,]", json5Sample[list.Start:list.End])
	assert.Equal(t, 2, list.Line)
	assert.Empty(t, value.Get("no", "such").Text())
}

func TestJSON5FaultsNameTheirLine(t *testing.T) {
	for text, line := range map[string]int{"": 1, "{\na: 1\nb: 2}": 3, "{\"a\"：1}": 1, "[\n'a]": 2, "{\u3000a\u00a0: 1,\n]": 2, "{\na: b}": 2, "[1,\n,2]": 2, "1) + (2": 1, "{\n\na}": 3} {
		var fault *JSON5Error
		_, err := ParseJSON5([]byte(text))
		require.ErrorAs(t, err, &fault, text)
		assert.Equal(t, line, fault.Line, text)
	}
}

func FuzzJSON5(f *testing.F) {
	f.Add([]byte(json5Sample))
	f.Add([]byte(`"\u{1F600}\x4"`))
	f.Fuzz(func(t *testing.T, text []byte) {
		if value, err := ParseJSON5(text); err == nil {
			require.True(t, json.Valid(value.JSON()))
		}
	})
}
