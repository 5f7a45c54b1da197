package setup

import (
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

func (c configKeys) add(text []byte) ([]byte, error) {
	d, err := parseDocument(text)
	if err != nil {
		return nil, err
	}
	for _, key := range c.keys() {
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
