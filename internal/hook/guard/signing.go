package guard

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"mig/internal/files"
	"mig/internal/hook/shell"
	"mig/internal/workspace"
)

const signingKey = "signingConfigs"

// signing guards one block of a build file, whose other parts agents must be free to edit.
func (j *Judge) signing(c shell.Change, real, name, command string) *Denial {
	if !shell.In(strings.ToLower(path.Base(real)), "build-profile.json5 build.gradle build.gradle.kts") {
		return nil
	}
	content, _ := files.ReadText(real) // a missing file has no block
	before := signingBlocks(string(content))
	after, known := applied(string(content), c.Edits)
	switch {
	case known && signingBlocks(after) == before, !known && before == "" && !namesKeys(command, c.Edits):
		return nil
	case known:
		return j.deny(workspace.GuardSigning, name, "would have other signingConfigs",
			"Leave that block as it is. A person sets signing up, in DevEco Studio or Android Studio")
	}
	return j.deny(workspace.GuardSigning, name, "has signingConfigs, and mig cannot see that this leaves them alone",
		"Change the other parts with your edit tool, quoting the present text exactly")
}

// applied gives the content after the edits, if they all fit.
func applied(content string, edits []shell.Edit) (after string, known bool) {
	content, from := strings.TrimSuffix(content, "\n")+"\n", 0
	for _, edit := range edits {
		if edit.Whole {
			content = edit.New
			continue
		}
		from += max(0, strings.Index(content[from:], edit.After))
		old, count := string(files.Text([]byte(edit.Old))), 1
		if edit.All {
			count = -1
		}
		switch {
		case !strings.Contains(content[from:], old):
			return "", false
		case old == "":
			content += edit.New
		default:
			content = content[:from] + strings.Replace(content[from:], old, edit.New, count)
		}
	}
	return content, len(edits) > 0
}

func namesKeys(command string, edits []shell.Edit) bool {
	for _, edit := range edits {
		command += edit.New
	}
	return slices.ContainsFunc([]string{"storeFile", "storePassword", "keyPassword"}, func(key string) bool { return strings.Contains(command, key) })
}

// signingBlocks gives what is inside the brackets after each signingConfigs, without
// white space. It reads Groovy, Kotlin and JSON5 alike, and half-typed files too.
func signingBlocks(content string) string {
	var blocks strings.Builder
	for _, rest := range strings.Split(content, signingKey)[1:] {
		rest = strings.TrimLeft(rest, "\"': \t\r\n")
		if !strings.HasPrefix(rest, "[") && !strings.HasPrefix(rest, "{") || strings.HasPrefix(rest, `["`) {
			continue // a use, such as signingConfigs.debug
		}
		depth := 0
		for _, r := range rest {
			switch {
			case r == '[' || r == '{':
				depth++
			case r == ']' || r == '}':
				depth--
			case !unicode.IsSpace(r) && r != ',':
				blocks.WriteRune(r)
			}
			if depth == 0 {
				break
			}
		}
	}
	return blocks.String()
}
