package files

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTextAsEditorsSaveIt(t *testing.T) {
	for _, saved := range []string{"登\n", "登\r\n", "\xef\xbb\xbf登\r\n", "\xff\xfe\x7b\x76\r\x00\n\x00"} {
		assert.Equal(t, "登\n", string(Text([]byte(saved))))
	}
}

func TestApply(t *testing.T) {
	dir := t.TempDir()
	edits := []Edit{{Path: "a/b.txt", Content: []byte("one")}, {Path: "gone", Remove: true}}
	for _, dryRun := range []bool{true, false} {
		changes, err := Apply(dir, edits, dryRun)
		require.NoError(t, err)
		assert.Equal(t, []Change{{"a/b.txt", Create}}, changes)
	}
	changes, err := Apply(dir, edits, false)
	require.NoError(t, err)
	assert.Empty(t, changes)
}

func TestApplyStaysInItsRoot(t *testing.T) {
	outside := t.TempDir()
	dir := filepath.Join(outside, "project")
	require.NoError(t, os.Mkdir(dir, 0o755))
	require.NoError(t, os.Symlink(outside, filepath.Join(dir, "link")))
	for _, path := range []string{"../escaped", "link/escaped", filepath.Join(outside, "escaped")} {
		_, err := Apply(dir, []Edit{{Path: path, Content: []byte("x")}}, false)
		require.Error(t, err, path)
	}
	assert.NoFileExists(t, filepath.Join(outside, "escaped"))
}

func TestApplyWritesThroughALink(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, Write(filepath.Join(dir, "real"), []byte("old")))
	require.NoError(t, os.Symlink("real", filepath.Join(dir, "link")))
	require.NoError(t, Write(filepath.Join(dir, "link"), []byte("new")))
	text, err := ReadText(filepath.Join(dir, "real"))
	require.NoError(t, err)
	assert.Equal(t, "new", string(text))
}

func TestDecodeJSONNamesPlaceAndCause(t *testing.T) {
	var value struct {
		Rounds int `json:"max_rounds"`
	}
	for text, want := range map[string]string{
		"{\n\"max_round\": 1}":      `f.json:2: unknown key "max_round"; did you mean "max_rounds"?`,
		"{\n\"max_rounds\": \"1\"}": `f.json:2: "max_rounds" must be a whole number`,
		"{\n\"max_rounds\": 1,\n}":  "f.json:3: invalid character '}'",
		"{\"\xb5\xc7\": 1}":         "f.json is not UTF-8",
		"{} {}":                     "f.json:1: text follows",
		"":                          "f.json:1: the file ends",
	} {
		assert.ErrorContains(t, DecodeJSON("f.json", []byte(text), &value), want)
	}
}
