package convert

import (
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/ohproject"
	"mig/inventory/gradle"
	"mig/inventory/res"
)

const namespaces = ` xmlns:android="http://schemas.android.com/apk/res/android" xmlns:aapt="http://schemas.android.com/aapt" xmlns:xliff="urn:oasis:names:tc:xliff:document:1.2"`

// app writes an Android app whose files are named from src/main. An XML root gets the usual namespaces.
func app(t *testing.T, contents map[string]string) string {
	t.Helper()
	root := t.TempDir()
	require.NoError(t, files.Write(filepath.Join(root, "app/build.gradle"), []byte("apply plugin: 'com.android.application'")))
	for name, text := range contents {
		if strings.HasPrefix(name, "res/values") {
			text = "<resources>" + text + "</resources>"
		}
		if i := strings.IndexAny(text, " >"); path.Ext(name) == ".xml" && i > 0 {
			text = text[:i] + namespaces + text[i:]
		}
		require.NoError(t, files.Write(filepath.Join(root, "app/src/main", name), []byte(text)))
	}
	return root
}

func convertApp(t *testing.T, root string) *Conversion {
	t.Helper()
	project, err := gradle.Load(root, "")
	require.NoError(t, err)
	c, err := Convert(t.Context(), project)
	require.NoError(t, err)
	return c
}

// eachApp runs a check on a made-up app, and on the real ones that MIG_TEST_ANDROID lists as PATH does.
func eachApp(t *testing.T, madeUp map[string]string, check func(*testing.T, *Conversion)) {
	t.Run("made-up", func(t *testing.T) { check(t, convertApp(t, app(t, madeUp))) })
	for _, root := range filepath.SplitList(os.Getenv("MIG_TEST_ANDROID")) {
		t.Run(filepath.Base(root), func(t *testing.T) { check(t, convertApp(t, root)) })
	}
}

// produced lists every output by folder/type/name.
func produced(c *Conversion) map[string]string {
	all := map[string]string{}
	for _, r := range c.Resources {
		for _, o := range r.outputs {
			all[path.Join(o.folder, o.kind, o.name+o.ext)] = string(o.data)
		}
	}
	return all
}

func resource(c *Conversion, kind, name string) *Resource {
	return c.byRef[res.Ref{Type: kind, Name: name}]
}

func write(t *testing.T, c *Conversion, harmony string) ([]files.Change, []diag.Finding) {
	t.Helper()
	project, err := ohproject.Open(harmony, "")
	require.NoError(t, err)
	_, findings, err := c.Write(project)
	require.NoError(t, err)
	changes, err := project.Apply(false)
	require.NoError(t, err)
	requireValid(t, filepath.Join(harmony, "entry/src/main/resources"))
	return changes, findings
}

var (
	validFolder = regexp.MustCompile(`^-(base|(mcc\d{3}(_mnc\d{2,3})?-)?([a-z]{2,3}(_[A-Z][a-z]{3})?(_([A-Z]{2,3}|\d{3}))?-)?((vertical|horizontal)-)?((car|tv|wearable)-)?((dark|light)-)?((s|m|x{0,3}l)dpi-)?)-?$`)
	validName   = regexp.MustCompile(`^\w+$`)
	validRef    = regexp.MustCompile(`^\$(.+):(.*)`)
	validColor  = regexp.MustCompile(`^#[0-9A-Fa-f]{8}$|^#[0-9A-Fa-f]{6}$|^\$color:`)
	unsafeSVG   = regexp.MustCompile(`transform=|#[0-9A-F]{8}|NaN|Inf"`)
)

// requireValid applies the rules of HarmonyOS's resource compiler to a resources folder.
func requireValid(t *testing.T, dir string) {
	t.Helper()
	defined, needed := map[string]bool{}, map[string]string{}
	define := func(folder, kind, name string) {
		require.Regexp(t, validName, name)
		require.False(t, defined[folder+"/"+kind+":"+name], "%s %s twice in %s", kind, name, folder)
		defined[folder+"/"+kind+":"+name], needed[kind+":"+name] = true, folder
	}
	refer := func(kind, text string) {
		if m := validRef.FindStringSubmatch(text); m != nil {
			require.Equal(t, kind, m[1], text)
			needed[m[1]+":"+m[2]] = text
		}
	}
	names, _ := filepath.Glob(filepath.Join(dir, "*", "*", "*"))
	for _, name := range names {
		folder, group := filepath.Base(filepath.Dir(filepath.Dir(name))), filepath.Base(filepath.Dir(name))
		if folder == rawFolder || group == "profile" {
			continue
		}
		require.Regexp(t, validFolder, "-"+folder+"-")
		data, err := os.ReadFile(name)
		require.NoError(t, err)
		if group == mediaKind {
			define(folder, mediaKind, stem(filepath.Base(name)))
			if filepath.Ext(name) == ".svg" {
				assert.NotRegexp(t, unsafeSVG, strings.Split(string(data), "base64")[0], name)
			}
			for _, m := range regexp.MustCompile(`\$media:\w+`).FindAllString(string(data), -1) {
				refer(mediaKind, m)
			}
			continue
		}
		require.Equal(t, "element", group)
		var root map[string][]struct {
			Name  string
			Value json.RawMessage
		}
		require.NoError(t, json.Unmarshal(files.Text(data), &root), name)
		require.Len(t, root, 1, name)
		for kind, entries := range root {
			require.NotEmpty(t, entries, name)
			for _, entry := range entries {
				define(folder, kind, entry.Name)
				requireValue(t, kind, entry.Value, refer)
			}
		}
	}
	for name, user := range needed {
		assert.True(t, defined["base/"+name], "%s (%s) is not in base", name, user)
	}
}

func requireValue(t *testing.T, kind string, value json.RawMessage, refer func(kind, text string)) {
	t.Helper()
	var (
		text  string
		items []struct{ Quantity, Value string }
	)
	switch isText := json.Unmarshal(value, &text) == nil; {
	case kind == "strarray", kind == "plural":
		require.NoError(t, json.Unmarshal(value, &items))
		require.NotEmpty(t, items)
		require.Equal(t, kind == "plural", strings.Contains(string(value), `"quantity": "other"`))
		for _, item := range items {
			refer("string", item.Value)
		}
	case kind == "intarray":
		require.Regexp(t, `^\[(\s*(-?\d+|"\$integer:\w+"),?)+\s*\]$`, string(value))
	case kind == "integer" && !isText:
		require.NoError(t, json.Unmarshal(value, new(int32)))
	case kind == "boolean" && !isText:
		require.NoError(t, json.Unmarshal(value, new(bool)))
	default:
		require.True(t, isText, "%s %s", kind, value)
		require.True(t, kind != "color" || validColor.MatchString(text), text)
		require.Contains(t, []string{"string", "color", "float", "integer", "boolean"}, kind)
		refer(kind, text)
	}
}
