package phone

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"image"
	"strconv"
	"strings"

	"mig/internal/rig/app"
)

func formatBounds(r image.Rectangle) string {
	return fmt.Sprintf("[%d,%d][%d,%d]", r.Min.X, r.Min.Y, r.Max.X, r.Max.Y)
}

// wrap puts a box into one of the containers that a system adds around an app's own.
func wrap(kind, id string, bounds image.Rectangle, child *box) *box {
	return &box{Element: &app.Element{Type: kind, ID: id}, bounds: bounds, visible: bounds, children: []*box{child}}
}

func (b *box) shownText() string { return when(b.Kind == app.Image, "", b.text) }

// androidTree is uiautomator's dump: the active window alone, on one line.
func (p *Phone) androidTree() []byte {
	s := p.scene()
	root := s.active()
	window := when(s.dialog != nil, root.bounds, image.Rectangle{Max: p.display().size})
	root = wrap("android.widget.FrameLayout", "android:id/content", root.bounds, root)
	root = wrap("android.widget.FrameLayout", "", window, wrap("android.widget.LinearLayout", "", window, root))
	var out bytes.Buffer
	out.WriteString(`<?xml version='1.0' encoding='UTF-8' standalone='yes' ?><hierarchy rotation="0">`)
	writeAndroidNode(&out, root, 0, s.app, s.app+":id/")
	out.WriteString("</hierarchy>")
	return p.cut(TruncatedTree, out.Bytes())
}

func writeAndroidNode(out *bytes.Buffer, b *box, index int, owner, idPrefix string) {
	escape := func(text string) string {
		var escaped strings.Builder
		_ = xml.EscapeText(&escaped, []byte(text))
		return escaped.String()
	}
	id := when(b.ID == "" || strings.Contains(b.ID, ":"), "", idPrefix) + b.ID
	// An empty field gives its hint as its text.
	text := when(b.text == "", b.Hint, b.shownText())
	fmt.Fprintf(out, `<node index="%d" text="%s" resource-id="%s" class="%s" package="%s" content-desc="%s" checkable="%t" checked="%t" clickable="%t" `+
		`enabled="true" focusable="%[9]t" focused="%t" scrollable="%t" long-clickable="%t" password="%t" selected="false" bounds="%s"`,
		index, escape(text), escape(id), b.Type, owner, escape(b.Description), b.Kind == app.Switch, b.checked, b.clickable(),
		b.focused, b.overflow > 0, b.OnLongTap != nil, b.Password, formatBounds(b.visible))
	if len(b.children) == 0 {
		out.WriteString(" />")
		return
	}
	out.WriteString(">")
	for i, child := range b.children {
		if !child.visible.Empty() {
			// A test tag stands in the tree as it is.
			writeAndroidNode(out, child, i, owner, when(strings.HasSuffix(b.Type, "ComposeView"), "", idPrefix))
		}
	}
	out.WriteString("</node>")
}

// A harmonyNode is as uitest writes it: every value is a string.
type harmonyNode struct {
	Attributes map[string]string `json:"attributes"`
	Children   []harmonyNode     `json:"children"`
}

// harmonyTree is uitest's dump: every window, with the dialog inside the app's.
func (p *Phone) harmonyTree() []byte {
	s, whole := p.scene(), image.Rectangle{Max: p.display().size}
	top := harmonyNode{Attributes: map[string]string{"bounds": formatBounds(whole)}}
	for blank := range strings.FieldsSeq("accessibilityId checkable checked clickable description enabled focused hostWindowId id key longClickable origBounds scrollable selected text type") {
		top.Attributes[blank] = ""
	}
	addWindow := func(root *box, bundle, ability, page string) {
		count := 0
		node := newHarmonyNode(root, 150+len(top.Children), &count)
		node.Attributes["bundleName"], node.Attributes["abilityName"], node.Attributes["pagePath"] = bundle, ability, page
		top.Children = append(top.Children, node)
	}
	window := wrap("root", "", whole, s.page)
	window.visible.Min.Y = s.status.bounds.Max.Y
	if s.dialog != nil {
		window.children = append(window.children, wrap("Dialog", "", s.page.bounds, s.dialog))
	}
	if s.app == p.systemUI() {
		addWindow(window, s.app, "", "")
	} else {
		addWindow(window, s.app, p.process.program.Entry, p.front().Name)
	}
	if s.keyboard != nil {
		addWindow(wrap("root", "", s.keyboard.bounds, s.keyboard), "com.huawei.hmos.inputmethod", "", "")
	}
	addWindow(wrap("WindowScene", "", s.status.bounds, s.status), p.systemUI(), "", "")
	dump, _ := json.Marshal(top) // strings always encode
	return p.cut(TruncatedTree, dump)
}

func newHarmonyNode(b *box, window int, count *int) harmonyNode {
	flag := strconv.FormatBool
	node := harmonyNode{Children: []harmonyNode{}, Attributes: map[string]string{
		"accessibilityId": strconv.Itoa(*count), "hashcode": fmt.Sprintf("%d:%d", window, *count), "hostWindowId": strconv.Itoa(window),
		"type": b.Type, "id": b.ID, "key": b.ID, "text": b.shownText(), "hint": b.Hint, "description": b.Description,
		"bounds": formatBounds(b.visible), "origBounds": formatBounds(b.bounds), "visible": "true", "enabled": "true", "selected": "false",
		"clickable": flag(b.clickable()), "longClickable": flag(b.OnLongTap != nil), "scrollable": flag(b.Kind == app.Scroll),
		"checkable": flag(b.Kind == app.Switch), "checked": flag(b.checked), "focused": flag(b.focused),
	}}
	*count++
	for _, child := range b.children {
		if !child.visible.Empty() {
			node.Children = append(node.Children, newHarmonyNode(child, window, count))
		}
	}
	return node
}
