package setup

import (
	"io/fs"
	"os"
	"slices"

	"mig/internal/ohproject"
	"mig/internal/workspace"
)

// configKeys are the keys that init writes in mig.json.
type configKeys struct{ Project }

type configKey struct{ name, value string }

func (c configKeys) keys() []configKey {
	return slices.DeleteFunc([]configKey{
		{"version", ohproject.JSON(workspace.ConfigVersion)}, {"android", ohproject.JSON(c.Android)},
		{"lang", ohproject.JSON(c.Lang)}, {"verify_cmd", ohproject.JSON(c.VerifyCmd)},
	}, func(key configKey) bool { return key.value == `""` })
}

// folders are patterns, so that a module which is added later is covered too. The
// git hook passes over what they leave out, so a layout that is not known gets none.
func (c configKeys) folders() []configKey {
	standard, _ := fs.Glob(os.DirFS(c.Root), "*/src/main")
	switch {
	case c.Profile == Migration, c.Profile == Harmony:
		return []configKey{{"source_dirs", `["**/src", "AppScope"]`}, {"test_dirs", `["**/src/ohosTest"]`}}
	case c.Profile == Android && len(standard) > 0:
		return []configKey{{"source_dirs", `["**/src"]`}, {"test_dirs", `["**/src/test", "**/src/androidTest"]`}}
	default:
		return nil
	}
}

func (c configKeys) add(text []byte) ([]byte, error) {
	d, err := parseDocument(text)
	if err != nil {
		return nil, err
	}
	keys := c.keys()
	if text == nil {
		keys = append(keys, c.folders()...)
	}
	for _, key := range keys {
		if present := d.root.Get(key.name); present == nil {
			d.append(d.root, key.name, key.value)
		} else if !d.holds(present, key.value) {
			d.splice(present.Start, present.End, key.value)
		}
	}
	return d.text, nil
}

func (c configKeys) remove(text []byte) ([]byte, error) {
	d, err := parseDocument(text)
	if text == nil || err != nil {
		return text, err
	}
	c.VerifyCmd = c.proposeVerifyCmd()
	if fresh, _ := c.add(nil); !d.holds(d.root, string(fresh)) {
		return text, kept{"it holds settings that a person chose, so it stays", ""}
	}
	return nil, nil
}
