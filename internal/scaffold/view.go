package scaffold

import (
	"cmp"
	"slices"
	"strings"

	"mig/internal/convert"
	"mig/internal/convert/svg"
	"mig/internal/ohproject"
	"mig/inventory/res"
)

// A view is an element of a layout on its way to becoming a node.
type view struct {
	*skeleton
	element *res.Element
	todos   []string
}

// raw returns the first of the attributes that the element or its style sets. A name with
// no prefix is in the android namespace. A binding expression is left to a person.
func (v *view) raw(names ...string) string {
	for _, name := range names {
		if !strings.Contains(name, ":") {
			name = "android:" + name
		}
		value := v.table.Attribute(v.element, name, v.resources.Scope())
		if strings.HasPrefix(value, "@{") || strings.HasPrefix(value, "@={") {
			v.unfinished("bind " + name + " to " + value)
		} else if value != "" && value != "@null" {
			return value
		}
	}
	return ""
}

func (v *view) unfinished(text string) {
	if !slices.Contains(v.todos, text) {
		v.todos = append(v.todos, text)
	}
}

// literal returns an attribute's value through any references, or "".
func (v *view) literal(names ...string) string {
	if text, ok := v.table.Resolve(v.raw(names...), v.resources.Scope()); ok {
		return text
	}
	return ""
}

func (v *view) has(name, flag string) bool {
	return slices.Contains(strings.Split(v.literal(name), "|"), flag)
}

func idName(text string) string { return text[strings.LastIndexByte(text, '/')+1:] }

func (v *view) id() string { return idName(v.element.Attr("android:id")) }

// value gives ArkTS for an attribute: the converted resource if it is one of the types, else
// what spell makes of the literal. What cannot be given is marked, and never guessed.
func (v *view) value(text string, spell func(string) string, types ...string) string {
	if text == "" {
		return ""
	}
	direct, _ := res.ParseRef(text)
	_, followed, _ := v.table.Follow(text, v.resources.Scope())
	for _, ref := range []res.Ref{direct, followed} {
		if slices.Contains(types, ref.Type) {
			if expression := v.expression(ref); expression != "" {
				return expression
			}
		}
	}
	if literal, ok := v.table.Resolve(text, v.resources.Scope()); ok && spell(literal) != "" {
		return spell(literal)
	}
	v.unfinished("supply " + text + ", which comes from Android or a library")
	return ""
}

func (v *view) text(names ...string) string {
	raw := v.raw(names...)
	if _, isRef := res.ParseRef(raw); raw != "" && !isRef {
		return ohproject.Quote(strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\'`, "'", `\"`, `"`, `\@`, "@", `\?`, "?", `\\`, `\`).Replace(raw))
	}
	return v.value(raw, ohproject.Quote, "string")
}

func spellColor(text string) string {
	if color, ok := res.ParseColor(text); ok {
		return ohproject.Quote(color.String())
	}
	return ""
}

func (v *view) colorOf(text string) string {
	return v.value(text, spellColor, "color", "attr", "android:attr")
}

func (v *view) color(names ...string) string { return v.colorOf(v.raw(names...)) }

func spellLength(text string) string {
	switch number, unit, ok := convert.Dimension(text); {
	case !ok:
		return ""
	case unit == "px":
		return ohproject.Quote(svg.Number(number) + unit)
	default:
		return svg.Number(number)
	}
}

func (v *view) lengthOf(text string) string {
	if ref, _ := res.ParseRef(text); ref.Name == "actionBarSize" && v.table.StyleItem(v.resources.Scope().Theme, ref.Name, res.Config{}) == "" {
		return "56"
	}
	return v.value(text, spellLength, "dimen")
}

func (v *view) length(names ...string) string { return v.lengthOf(v.raw(names...)) }

// number gives an attribute as a plain number, where ArkUI takes no resource.
func (v *view) number(names ...string) string {
	return strings.Trim(spellLength(v.literal(names...)), "'px")
}

func (v *view) image(names ...string) string {
	return v.value(v.raw(names...), func(string) string { return "" }, "drawable", "mipmap")
}

// edges gives padding or layout_margin, in Android's order of precedence.
func (v *view) edges(base string) string {
	left, right := v.length(base, base+"Horizontal", base+"Start", base+"Left"), v.length(base, base+"Horizontal", base+"End", base+"Right")
	top, bottom := v.length(base, base+"Vertical", base+"Top"), v.length(base, base+"Vertical", base+"Bottom")
	if len(slices.Compact([]string{left, top, right, bottom})) == 1 {
		return left
	}
	return object("left", left, "top", top, "right", right, "bottom", bottom)
}

// background prefers ArkUI's own attributes to an image, which would stretch corners and strokes.
func (v *view) background(n *node) {
	text := v.raw("android:backgroundTint", "app:backgroundTint", "app:cardBackgroundColor", "background")
	_, ref, _ := v.table.Follow(text, v.resources.Scope())
	file, isFile := v.table.File(ref, res.Config{})
	switch {
	case strings.Contains(text, "selectableItemBackground"): // only a ripple
	case ref.Type != "drawable" && ref.Type != "mipmap":
		n.set("backgroundColor", v.colorOf(text))
	case isFile && strings.HasSuffix(file.Path, ".xml") && isPlainShape(v.table.XML(file.Path)):
		shape := v.table.XML(file.Path)
		corner := func(name string) string {
			return v.lengthOf(cmp.Or(shape.Child("corners").Attr("android:"+name+"Radius"), shape.Child("corners").Attr("android:radius")))
		}
		radius := corner("topLeft")
		if corner("topRight") != radius || corner("bottomLeft") != radius || corner("bottomRight") != radius {
			radius = object("topLeft", radius, "topRight", corner("topRight"), "bottomLeft", corner("bottomLeft"), "bottomRight", corner("bottomRight"))
		}
		stroke := shape.Child("stroke")
		n.set("backgroundColor", v.colorOf(shape.Child("solid").Attr("android:color"))).
			set("border", object("width", v.lengthOf(stroke.Attr("android:width")), "color", v.colorOf(stroke.Attr("android:color")), "radius", radius))
	default:
		if picture := v.value(text, func(string) string { return "" }, ref.Type); picture != "" {
			n.set("backgroundImage", picture).set("backgroundImageSize", "{ width: '100%', height: '100%' }")
		}
	}
	n.set("borderRadius", v.length("app:cardCornerRadius", "app:cornerRadius"))
}

func isPlainShape(e *res.Element) bool {
	return e != nil && e.Name == "shape" && e.Child("gradient") == nil && cmp.Or(e.Attr("android:shape"), "rectangle") == "rectangle"
}

// typography styles a node that shows text.
func (v *view) typography(n *node) *node {
	n.set("fontSize", v.length("textSize")).set("fontColor", v.color("textColor"))
	if v.has("textStyle", "bold") {
		n.set("fontWeight", "FontWeight.Bold")
	}
	if v.has("textStyle", "italic") {
		n.set("fontStyle", "FontStyle.Italic")
	}
	return n
}

// label returns the view's text as a Text.
func (v *view) label() *node {
	n := v.typography(leaf("Text(%s)", cmp.Or(v.text("text"), "''")))
	lines := v.number("maxLines", "lines")
	if v.literal("singleLine") == "true" {
		lines = "1"
	}
	if n.set("maxLines", lines); v.raw("ellipsize") != "" {
		n.set("textOverflow", "{ overflow: TextOverflow.Ellipsis }")
	}
	if v.literal("textAllCaps") == "true" {
		n.set("textCase", "TextCase.UpperCase")
	}
	return n.set("textAlign", parseGravity(v.literal("gravity")).x.pick("", "TextAlign.Center", "TextAlign.End"))
}
