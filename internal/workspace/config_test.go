package workspace

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/testenv"
)

func manual(t *testing.T) string {
	pages, err := filepath.Glob(filepath.Join(testenv.Root(), "docs", "*.md"))
	require.NoError(t, err)
	var all strings.Builder
	for _, page := range pages {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		all.Write(text)
	}
	return all.String()
}

func TestBadConfigNamesItsCause(t *testing.T) {
	for text, want := range map[string]string{
		`{"verifyCmd": ""}`:                         `did you mean "verify_cmd"`,
		`{"version": 2, "later": true}`:             "upgrade mig",
		`{"build": {"lang": "en"}}`:                 "belongs in another object",
		`{"lang": "zh-CN"}`:                         `use "en" or "zh"`,
		`{"tolerances": {"position": -1}}`:          "position",
		`{"scope": {"exclude": [{"unit": "a"}]}}`:   `needs a "reason"`,
		`{"scope": {"add": [{"id": "../escape"}]}}`: "lower-case words",
	} {
		_, err := ParseConfig([]byte(text))
		assert.ErrorContains(t, err, want, text)
	}
}

func TestOneToleranceLeavesTheOthers(t *testing.T) {
	config, err := ParseConfig([]byte(`{"tolerances": {"position": 1}}`))
	require.NoError(t, err)
	want := DefaultConfig().Tolerances
	want.Position = 1
	assert.Equal(t, want, config.Tolerances)
}

func TestTheManualsExamplesFitTheSchemaAndAreRead(t *testing.T) {
	schema, err := Schema()
	require.NoError(t, err)
	resolved, err := schema.Resolve(nil)
	require.NoError(t, err)
	require.Error(t, resolved.Validate(map[string]any{"lang": "fr"}))

	examples := 0
	for _, block := range regexp.MustCompile("(?s)```json\n(\\{\\s*\"(\\w+)\".*?)```").FindAllStringSubmatch(manual(t), -1) {
		if first := block[2]; schema.Properties[first] == nil || first == "version" {
			continue // another file's format
		}
		examples++
		var value map[string]any
		require.NoError(t, json.Unmarshal([]byte(block[1]), &value), block[1])
		require.NoError(t, resolved.Validate(value), block[1])
		_, err := ParseConfig([]byte(block[1]))
		require.NoError(t, err, block[1])
	}
	assert.Greater(t, examples, 3)
}

func TestTheManualNamesEveryKey(t *testing.T) {
	schema, err := Schema()
	require.NoError(t, err)
	text := manual(t)
	var visit func(path string, s *jsonschema.Schema)
	visit = func(path string, s *jsonschema.Schema) {
		if s.Items != nil {
			visit(path, s.Items)
		}
		for key, property := range s.Properties {
			assert.True(t, regexp.MustCompile("[`\".]"+regexp.QuoteMeta(key)+"[`\".]").MatchString(text), "no page names %s%s", path, key)
			visit(path+key+".", property)
		}
	}
	visit("", schema)
}
