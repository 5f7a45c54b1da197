package res

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Scope is what references are resolved in. The zero value has no theme and the default configuration.
type Scope struct {
	Theme  string // a style: Theme.App or @style/Theme.App
	Config Config
}

// maxHops ends cycles of references and of parents.
const maxHops = 32

// Follow goes through aliases and theme attributes to the resource that holds a value
// or is a file. A theme attribute with a literal gives that text and no Ref. What the
// app does not define, such as a library's resource, comes back as it was last named.
func (t *Table) Follow(text string, scope Scope) (last string, ref Ref, value *Value) {
	for range maxHops {
		var ok bool
		if ref, ok = ParseRef(text); !ok {
			return text, Ref{}, nil
		}
		if owner, isAttr := strings.CutSuffix(ref.Type, "attr"); isAttr {
			item := t.StyleItem(scope.Theme, owner+ref.Name, scope.Config)
			if item == "" {
				break
			}
			text = item
			continue
		}
		if value = t.Value(ref, scope.Config); value == nil {
			break
		}
		if _, alias := value.Element.Reference(); !alias {
			return text, ref, value
		}
		text = strings.TrimSpace(value.Element.Text)
	}
	return text, ref, nil
}

// Resolve returns the literal that text stands for: a string's text, a colour, a dimension.
// It returns the last reference, and false, for a file, a style, a list or something undefined.
func (t *Table) Resolve(text string, scope Scope) (string, bool) {
	last, ref, value := t.Follow(text, scope)
	switch {
	case ref == Ref{}:
		return last, true
	case value != nil && ref.Type == "string":
		return value.Text(value.Element), true
	case value != nil && len(value.Element.Children) == 0 && strings.TrimSpace(value.Element.Text) != "":
		return strings.TrimSpace(value.Element.Text), true
	}
	if literal := platformValue(ref); literal != "" {
		return literal, true
	}
	return last, false
}

// Styles returns a style and the parents that the app defines, the nearest first.
// R spells a style's dots as underscores, and either form is accepted.
func (t *Table) Styles(name string, config Config) (chain []*Value) {
	for name != "" && len(chain) < maxHops {
		name = name[strings.LastIndexByte(name, '/')+1:]
		style := cmp.Or(t.Value(Ref{"style", name}, config), t.Value(Ref{"style", strings.ReplaceAll(name, "_", ".")}, config))
		if style == nil {
			break
		}
		chain = append(chain, style)
		if slices.ContainsFunc(style.Element.Attrs, func(a Attr) bool { return a.Name == "parent" }) {
			name = style.Element.Attr("parent")
		} else {
			name = style.Name[:max(0, strings.LastIndexByte(style.Name, '.'))]
		}
		if strings.Contains(name, "android:") {
			break
		}
	}
	return chain
}

// StyleItem returns what a style or its parents set an attribute to, unresolved, or "".
// Styles name the app's and libraries' attributes without a prefix.
func (t *Table) StyleItem(style, attribute string, config Config) string {
	attribute = strings.TrimPrefix(attribute, "app:")
	for _, value := range t.Styles(style, config) {
		for _, item := range value.Element.Children {
			if item.Attr("name") == attribute {
				return strings.TrimSpace(item.Text)
			}
		}
	}
	return ""
}

// Attribute returns what a view's attribute is set to, unresolved: on the element,
// else in its style, else in its text appearance.
func (t *Table) Attribute(view *Element, name string, scope Scope) string {
	from := func(style string) string {
		if style == "" {
			return ""
		}
		style, _, _ = t.Follow(style, scope)
		return t.StyleItem(style, name, scope.Config)
	}
	if value := view.Attr(name); value != "" {
		return value
	}
	const appearance = "android:textAppearance"
	if value := from(view.Attr("style")); value != "" || name == appearance || !strings.HasPrefix(name, "android:text") {
		return value
	}
	return from(t.Attribute(view, appearance, scope))
}

// A Color is 0xAARRGGBB.
type Color uint32

// ParseColor reads #RGB, #ARGB, #RRGGBB or #AARRGGBB.
func ParseColor(text string) (Color, bool) {
	digits, ok := strings.CutPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 3 || len(digits) == 4 {
		var long []byte
		for _, digit := range []byte(digits) {
			long = append(long, digit, digit)
		}
		digits = string(long)
	}
	if len(digits) == 6 {
		digits = "ff" + digits
	}
	value, err := strconv.ParseUint(digits, 16, 32)
	return Color(value), ok && err == nil && len(digits) == 8
}

func (c Color) String() string { return fmt.Sprintf("#%08X", uint32(c)) }

// platformValue knows the platform's resources that are the same on every phone.
func platformValue(ref Ref) string {
	switch ref.Type + "/" + ref.Name {
	case "android:color/white", "android:color/background_light":
		return "#FFFFFFFF"
	case "android:color/black", "android:color/background_dark":
		return "#FF000000"
	case "android:color/transparent":
		return "#00000000"
	case "android:color/darker_gray":
		return "#FFAAAAAA"
	case "android:color/holo_red_light":
		return "#FFFF4444"
	case "android:color/holo_red_dark":
		return "#FFCC0000"
	case "android:color/holo_blue_light":
		return "#FF33B5E5"
	case "android:color/holo_blue_dark":
		return "#FF0099CC"
	case "android:color/holo_green_light":
		return "#FF99CC00"
	case "android:color/holo_green_dark":
		return "#FF669900"
	case "android:color/holo_orange_light":
		return "#FFFFBB33"
	case "android:color/holo_orange_dark":
		return "#FFFF8800"
	case "android:integer/config_shortAnimTime":
		return "200"
	case "android:integer/config_mediumAnimTime":
		return "400"
	case "android:integer/config_longAnimTime":
		return "500"
	}
	return ""
}
