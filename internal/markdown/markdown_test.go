package markdown

import (
	"bytes"
	"html"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"pgregory.net/rapid"
)

const page = "---\nunit: login\n---\n# Title\n\nProse.\n\n## List\n\n- [x] one `a:b`\n  more\n  - two\n\n```YAML\nk: v\n```\n### Inner\n## Last\n"

func TestParseRefusesWhatItWouldMisread(t *testing.T) {
	_, err := Parse("f.md", []byte("# A\n\n\xb5\xc7\xc2\xbc\n"))
	require.ErrorContains(t, err, "f.md:3: the file is not UTF-8")
	_, err = Parse("f.md", []byte("- "+strings.Repeat("[a](", 200_000)))
	require.ErrorContains(t, err, "f.md:1: more than the limit of 200 links")
	_, err = Parse("f.md", []byte(Block("quoted", "\xb5\xc7\n")), "quoted")
	require.NoError(t, err)
}

func TestParse(t *testing.T) {
	for _, saved := range []string{page, "\uFEFF" + strings.ReplaceAll(page, "\n", "\r\n")} {
		doc, err := Parse("f.md", []byte(saved))
		require.NoError(t, err)
		assert.Equal(t, "unit: login\n", string(doc.FrontMatter))
		assert.Equal(t, Section{
			Level: 2, Title: "List", Line: 8, End: 16,
			Items:  []Item{{Text: "one `a:b` more", Code: []string{"a:b"}, Line: 10, Depth: 1, Checked: true}, {Text: "two", Line: 12, Depth: 2}},
			Fences: []Fence{{"yaml", []byte("k: v\n"), 15}},
		}, doc.Sections[2])
		assert.Len(t, doc.Under(2), 2)
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	_, err := Parse("f.md", []byte("a\n"+strings.Repeat("> ", 5000)+"x"))
	assert.ErrorContains(t, err, "f.md:2: nested")
}

func TestFrontMatterErrors(t *testing.T) {
	var value struct {
		Unit  string `yaml:"unit"`
		Files List   `yaml:"files"`
	}
	decode := func(text string) error {
		doc, err := Parse("f.md", []byte(text))
		require.NoError(t, err)
		return DecodeFrontMatter("f.md", doc, &value)
	}
	require.NoError(t, decode("---\nunit：甲：乙\nfiles: a.ets\n---\n"))
	assert.Equal(t, "甲：乙", value.Unit)
	assert.Equal(t, List{"a.ets"}, value.Files)
	require.EqualError(t, decode("---\nunit: a\nfile: b\n---\n"), `f.md:3: unknown key "file"; did you mean "files"?`)
	require.ErrorContains(t, decode("# no front matter"), "f.md:1:")
}

func TestReplaceBlockKeepsEveryOtherByte(t *testing.T) {
	windows := func(body string) []byte {
		return []byte(strings.ReplaceAll("\uFEFFmine `<!-- mig:begin b x -->`\n"+Block("b", body)+"mine too", "\n", "\r\n"))
	}
	got, err := ReplaceBlock(windows("old"), "b", "new")
	require.NoError(t, err)
	assert.Equal(t, string(windows("new")), string(got))

	edited := bytes.Replace(got, []byte("new"), []byte("new, and my note"), 1)
	got, err = ReplaceBlock(edited, "b", "newer")
	require.ErrorIs(t, err, ErrEdited)
	assert.Equal(t, edited, got)

	_, err = ReplaceBlock(edited, "other", "")
	require.ErrorIs(t, err, ErrNoBlock)
}

func TestTextStaysText(t *testing.T) {
	render := func(source string) string {
		var out bytes.Buffer
		require.NoError(t, goldmark.Convert([]byte(source), &out))
		return out.String()
	}
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.RuneFrom([]rune("ab1.) \n`*_[]()<>!#-+=|&;\\~中")), 1, 12, -1).Draw(t, "text")
		if oneLine(text) == "" {
			return
		}
		escaped := render(Escape(text))
		assert.Equal(t, 2, strings.Count(escaped, "<"))
		assert.Equal(t, "<p>"+oneLine(text)+"</p>\n", html.UnescapeString(escaped))
		assert.Equal(t, "<p>x <code>"+oneLine(text)+"</code></p>\n", html.UnescapeString(render("x "+Code(text))))
	})
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(page))
	f.Add([]byte(Block("b", "x")))
	f.Fuzz(func(t *testing.T, content []byte) {
		if doc, err := Parse("f.md", content); err == nil {
			assert.Equal(t, len(doc.Lines), doc.Sections[len(doc.Sections)-1].End)
		}
		if once, err := ReplaceBlock(content, "b", "new"); err == nil {
			twice, err := ReplaceBlock(once, "b", "new")
			require.NoError(t, err)
			assert.Equal(t, once, twice)
		}
	})
}
