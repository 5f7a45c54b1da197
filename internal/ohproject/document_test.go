package ohproject

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/inventory/syntax"
)

func add(text string) (before, after *syntax.Value, saved string, err error) {
	p := &Project{staged: map[string]int{}}
	p.Write("a", []byte(text))
	d, err := p.Document("a")
	if err != nil {
		return nil, nil, "", nil
	}
	if before = d.Root; d.Add(d.Root, "list", `"new"`) != nil {
		return nil, nil, "", nil
	}
	err = d.Save()
	data, _ := p.Read("a")
	return before, d.Root, string(data), err
}

func TestAddKeepsCommentsAndLineEnds(t *testing.T) {
	for text, want := range map[string]string{
		"{}":                                   "{\n  \"list\": [\n    \"new\"\n  ]\n}",
		"{list: [\n\t1 // one, two\n]}":        "{list: [\n\t1, // one, two\n\t\"new\"\n]}",
		"{list: [\n  1 /* , */ , // one\n]}":   "{list: [\n  1 /* , */ , // one\n  \"new\"\n]}",
		"\uFEFF{list: [ // none\r\n]}\r\n":     "\uFEFF{list: [ // none\r\n  \"new\"\r\n]}\r\n",
		"{\n  a: 'http://x', // trailing\n}\n": "{\n  a: 'http://x', // trailing\n  \"list\": [\n    \"new\"\n  ]\n}\n",
	} {
		_, _, saved, err := add(text)
		require.NoError(t, err)
		assert.Equal(t, want, saved)
	}
}

func TestAFileInAnotherEncodingIsNotAddedTo(t *testing.T) {
	const gbk = "{list: ['\xd6\xd0']}"
	_, _, saved, err := add(gbk)
	require.ErrorContains(t, err, "save it as UTF-8")
	assert.Equal(t, gbk, saved)
}

func FuzzAdd(f *testing.F) {
	for _, seed := range []string{"{list:[1,]}", "{a:1//\n}", "{list:{}}", "[]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		before, after, _, err := add(strings.ToValidUTF8(text, "?"))
		require.NoError(t, err)
		if before != nil {
			require.Len(t, after.Get("list").List(), len(before.Get("list").List())+1)
		}
	})
}

func TestQuote(t *testing.T) {
	assert.Equal(t, `'a\'b\\\n\u000D\u2028中'`, Quote("a'b\\\n\r\u2028中"))
}
