package setup

import (
	"bytes"
	"fmt"
	"path"
	"regexp"

	"mig/internal/files"
)

// A stamped file is wholly mig's until someone edits it. Its last line holds a
// digest of the rest, so that any release can tell, in any language, whether to
// refresh or remove it.
type stamped struct {
	path string
	body []byte
}

func wholeFile(path string, body []byte) target { return target{path: path, part: stamped{path, body}} }

func (s stamped) add(text []byte) ([]byte, error) {
	if text != nil && !untouched(text) {
		return text, nil
	}
	comment := "# %s"
	if path.Ext(s.path) == ".md" {
		comment = "<!-- %s -->"
	}
	return fmt.Appendf(bytes.Clone(s.body), "\n"+comment+"\n", "mig:written "+wordsDigest(s.body)), nil
}

func (s stamped) remove(text []byte) ([]byte, error) {
	switch {
	case untouched(text):
		return nil, nil
	case bytes.Contains(text, []byte("mig:written ")):
		return text, kept{"it was edited, so it stays", ""}
	default:
		return text, nil
	}
}

func untouched(text []byte) bool {
	at := regexp.MustCompile(`(?:#|<!--) mig:written (\w+)(?: -->)?\s*$`).FindSubmatchIndex(text)
	return at != nil && string(text[at[2]:at[3]]) == wordsDigest(text[:at[0]])
}

// wordsDigest ignores the amount of white space, which editors change on saving.
func wordsDigest(text []byte) string {
	return files.Digest(bytes.Join(bytes.Fields(text), []byte(" ")))[:8]
}
