package hook

import (
	"regexp"
	"slices"

	"mig/internal/files"
	"mig/internal/lint"
	"mig/internal/workspace"
)

// openOrSalvage opens the project. With a broken mig.json every guard is on, over
// the paths that can still be read from it, and the warning says so.
func openOrSalvage(root string) (w *workspace.Workspace, warning string) {
	w, err := workspace.Open(root)
	if err == nil {
		return w, ""
	}
	w = &workspace.Workspace{Root: root, Config: workspace.DefaultConfig()}
	text, _ := files.ReadText(w.Path(workspace.ConfigFile))
	for _, android := range stringsOf(text, "android") {
		w.Config.Android = android
	}
	w.Config.Hooks.Protect = slices.DeleteFunc(stringsOf(text, "protect"), func(glob string) bool { return lint.Globs{glob}.Check() != nil })
	return w, "mig cannot read its settings: " + err.Error() + ". Every guard is on, and no other mig command or check works until a person repairs that file. Tell the user."
}

// stringsOf finds the string, or the list of strings, after the first such key in JSON that does not parse.
func stringsOf(text []byte, key string) (values []string) {
	member := regexp.MustCompile(`"` + key + `"\s*[:：]\s*("[^"]*"|\[(?:"[^"]*"|[^\]"])*)`).FindSubmatch(text)
	if member == nil {
		return nil
	}
	for _, value := range regexp.MustCompile(`"([^"]*)"`).FindAllSubmatch(member[1], -1) {
		values = append(values, string(value[1]))
	}
	return values
}
