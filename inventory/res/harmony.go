package res

import (
	"path"
	"strings"
)

// HarmonyName returns the HarmonyOS type and name that mig convert gives a resource, as far
// as the Ref alone decides them: {"dimen", "gap"} is float and gap. The type is "" for what
// does not become a $r resource. Table.Harmony also knows the cases that depend on content.
func HarmonyName(ref Ref) (kind, name string) {
	name = strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, ref.Name)
	switch ref.Type {
	case "string", "color", "integer":
		kind = ref.Type
	case "dimen", "fraction":
		kind = "float"
	case "bool":
		kind = "boolean"
	case "plurals":
		kind = "plural"
	case "array":
		kind = "strarray"
	case "drawable", "mipmap":
		kind = "media"
	case "attr", "android:attr":
		// A theme attribute that holds a colour.
		kind, name = "color", "theme_"+strings.ReplaceAll(strings.TrimSuffix(ref.Type, "attr"), ":", "_")+name
	}
	return kind, name
}

// HarmonyName is the function of that name, for a resource of this app.
func (t *Table) HarmonyName(ref Ref) (kind, name string) {
	kind, name = HarmonyName(ref)
	switch {
	case ref.Type == "array":
		if value := t.Value(ref, Config{}); value != nil && value.Element.Name == "integer-array" {
			kind = "intarray"
		}
	// Two Android types share each of media and float.
	case ref.Type == "mipmap" && t.defines(Ref{"drawable", ref.Name}), ref.Type == "fraction" && t.defines(Ref{"dimen", ref.Name}):
		name = ref.Type + "_" + name
	}
	return kind, name
}

func (t *Table) defines(ref Ref) bool { return t.Value(ref, Config{}) != nil || len(t.Files(ref)) > 0 }

// Harmony returns the ArkTS expression for a converted resource, such as
// $r('app.string.title') or $rawfile('raw/ding.ogg'), or "" if its type has none.
func (t *Table) Harmony(ref Ref) string {
	if file, ok := t.File(ref, Config{}); ok && (ref.Type == "raw" || ref.Type == "font" && path.Ext(file.Path) != ".xml") {
		return "$rawfile('" + ref.Type + "/" + strings.ReplaceAll(path.Base(file.Path), "'", `\'`) + "')"
	}
	if kind, name := t.HarmonyName(ref); kind != "" {
		return "$r('app." + kind + "." + name + "')"
	}
	return ""
}
