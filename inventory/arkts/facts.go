package arkts

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"mig/inventory"
	"mig/inventory/syntax"
)

func (r *bodyReader) fact(n *syntax.Node, kind inventory.FactKind, name, value string) {
	if kind != "" && name != "" && r.once(string(kind), name) {
		r.Facts = append(r.Facts, inventory.Fact{Kind: kind, Name: name, Value: value, File: r.file, Line: n.Line()})
	}
}

func (r *bodyReader) fake(n *syntax.Node, sign inventory.FakeSign, subject, seen string) {
	r.fact(n, inventory.Fake, sign.Of(subject), excerpt(seen, 80))
}

func resourceFactKind(resourceType string) inventory.FactKind {
	switch resourceType {
	case "string", "plural", "strarray":
		return inventory.String
	case "color":
		return inventory.Color
	case "float":
		return inventory.Dimension
	case "media":
		return inventory.Image
	}
	return ""
}

// readText tells what a string literal is from its form and its place.
func (r *bodyReader) readText(n *syntax.Node, text string) {
	switch {
	case strings.HasPrefix(text, "ohos.permission."):
		r.fact(n, inventory.Permission, text, "")
	case isShown(n):
		if isEmoji(text) {
			r.fake(n, inventory.Emoji, strings.TrimSpace(text), text)
		} else if strings.ContainsFunc(text, unicode.IsLetter) {
			r.fact(n, inventory.Text, text, "")
		}
		if isPlaceholderText(text) {
			r.fake(n, inventory.Placeholder, excerpt(text, 40), text)
		}
	case n.Parent.Is("arguments") && n.Parent.NamedChild(0) == n && strings.Contains(text, "/") && !strings.Contains(text, " "):
		if method := calleeName(n.Parent.Parent); slices.Contains([]string{"get", "post", "put", "delete", "patch", "request"}, strings.ToLower(method)) {
			r.fact(n, inventory.Endpoint, text, strings.ToUpper(method))
		}
	}
}

func isShown(n *syntax.Node) bool {
	for n.Parent.Is("ternary_expression", "parenthesized_expression") {
		n = n.Parent
	}
	if n.Parent.Is("pair") {
		return n.Field == "value" && hasWord(keyOf(n.Parent.Child("key")), "title", "text", "message", "placeholder", "label", "hint", "subtitle")
	}
	return n.Parent.Is("arguments") && n.Parent.NamedChild(0) == n &&
		slices.Contains([]string{"Text", "Span", "Button", "title", "tabBar", "showToast"}, calleeName(n.Parent.Parent)) ||
		n.Parent.Is("public_field_definition") && n.Parent.Child("name").Text() == "message"
}

// isEmoji reports whether a text is only pictures, as a stand-in for an icon is.
func isEmoji(text string) bool {
	isPicture := func(r rune) bool { return r >= 0x1F300 && r <= 0x1FAFF || r >= 0x2600 && r <= 0x27BF || r == '⭐' }
	return strings.ContainsFunc(text, isPicture) && !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

func isPlaceholderText(text string) bool {
	lower := strings.ToLower(text)
	return strings.HasPrefix(text, "TODO") || slices.ContainsFunc([]string{"coming soon", "not implemented", "under construction", "lorem ipsum", "hello world",
		"placeholder", "to be implemented", "待实现", "未实现", "开发中", "待开发", "待迁移", "建设中", "敬请期待", "占位"},
		func(phrase string) bool { return strings.Contains(lower, phrase) })
}

func (r *bodyReader) readAttribute(call *syntax.Node, name string, argument *syntax.Node) {
	at := call.Child("function").Child("property")
	switch id, isLiteral := argument.StringValue(); {
	case name == "Web" && at == nil:
		r.fact(call, inventory.WebView, cmp.Or(identity(call), "Web"), "")
	case name == "LongPressGesture":
		r.fact(call, inventory.LongClick, r.handlerName(call.Enclosing("arguments")), "")
	case at == nil:
	case name == "id" && isLiteral:
		if r.fact(at, inventory.Element, id, calleeName(chainBottom(call))); isTappedThrough(call) {
			r.fact(at, inventory.Click, id, "its container")
		}
	case name == "bindContextMenu" && strings.Contains(call.Child("arguments").Text(), "LongPress"), name == "onDragStart", name == "onItemDragStart", name == "onMove":
		r.fact(at, inventory.LongClick, r.handlerName(call), "")
	case isEvent(name), name == "bindMenu":
		r.readHandler(at, name, argument, r.handlerName(call))
	}
}

// isTappedThrough reports whether a tap on an element is handled around it: by a container, or as a tab.
func isTappedThrough(element *syntax.Node) bool {
	for block := chainTop(element).Enclosing(syntax.UIBlock); block != nil; block = block.Enclosing(syntax.UIBlock) {
		for n := chainTop(block); n.Is("call_expression"); n = n.Child("function").Child("object") {
			if calleeName(n) == "onClick" {
				return true
			}
		}
	}
	builder := element.Enclosing("method_definition")
	return chainBottom(element).Child("function").Text() == "TabContent" ||
		builder.Decorator("Builder") != nil && strings.Contains(builder.Parent.Text(), "tabBar(this."+builder.Child("name").Text())
}

func (r *bodyReader) readPair(pair *syntax.Node) {
	if key := keyOf(pair.Child("key")); isEvent(key) || key == "action" {
		r.readHandler(pair, key, pair.Child("value"), r.declaration.Name+"."+key)
	}
}

func (r *bodyReader) readHandler(at *syntax.Node, event string, handler *syntax.Node, name string) {
	isTap := hasWord(event, "click", "tap", "press", "action", "menu")
	switch code := handler.Child("body"); {
	case isTap && code.Is("statement_block") && !slices.ContainsFunc(code.NamedChildren(), doesWork) && !onlyCloses(at):
		r.fake(at, inventory.EmptyHandler, name, event+": "+handler.Text())
	case hasWord(event, "long"):
		r.fact(at, inventory.LongClick, name, event)
	case isTap, hasWord(event, "change", "select", "selected", "submit", "touch"):
		r.fact(at, inventory.Click, name, event)
	}
}

// onlyCloses reports whether an action, which ArkUI requires, is that of a dialog's
// button with nothing to do: one that dismisses it, or its only one.
func onlyCloses(action *syntax.Node) bool {
	button := action.Parent
	if !action.Is("pair") || keyOf(action.Child("key")) != "action" {
		return false
	}
	place := keyOf(button.Parent.Child("key"))
	isAlone := (place == "confirm" || place == "primaryButton") && !strings.Contains(button.Parent.Parent.Text(), "secondaryButton")
	return isAlone || slices.ContainsFunc(button.NamedChildren(), func(member *syntax.Node) bool {
		text := member.Child("value").Text()
		return member != action && (hasWord(text, "cancel", "close", "dismiss", "later", "no") ||
			slices.ContainsFunc([]string{"取消", "关闭", "知道了", "稍后", "暂不"}, func(word string) bool { return strings.Contains(text, word) }))
	})
}

// doesWork is false for a statement that only logs.
func doesWork(statement *syntax.Node) bool {
	receiver := statement.NamedChild(0).Child("function").Child("object").Text()
	return !statement.Is("empty_statement") && (statement.NamedChild(0) != nil || !statement.Is("return_statement")) &&
		!slices.Contains([]string{"console", "hilog", "log", "logger"}, strings.ToLower(receiver))
}

// handlerName names a handler by its element's id, else its label, else its place.
func (r *bodyReader) handlerName(call *syntax.Node) string {
	if call == nil {
		return r.declaration.Name
	}
	if call.Is("arguments") {
		call = call.Parent
	}
	method := call.Enclosing("method_definition").Child("name").Text()
	return cmp.Or(identity(call), label(call), strings.TrimSuffix(r.declaration.Name+"."+method, ".")+"/"+calleeName(chainBottom(call)))
}

// tapped names the element in whose onClick a node stands.
func tapped(n *syntax.Node) (id, text string) {
	for arguments := n.Enclosing("arguments"); arguments != nil; arguments = arguments.Enclosing("arguments") {
		if calleeName(arguments.Parent) == "onClick" {
			return identity(arguments.Parent), label(arguments.Parent)
		}
	}
	return "", ""
}

// identity is the id that any call in the same chain gives.
func identity(call *syntax.Node) string {
	for n := chainTop(call); n.Is("call_expression"); n = n.Child("function").Child("object") {
		if id, ok := n.Child("arguments").NamedChild(0).StringValue(); ok && calleeName(n) == "id" {
			return id
		}
	}
	return ""
}

func label(call *syntax.Node) string {
	text, _ := chainBottom(call).Child("arguments").NamedChild(0).StringValue()
	return text
}

// chainBottom returns Text(a) for `Text(a).width(1)`.
func chainBottom(call *syntax.Node) *syntax.Node {
	for {
		inner := call.Child("function")
		if !call.Is(syntax.UIBlock) {
			inner = inner.Child("object")
		}
		if !inner.Is("call_expression", syntax.UIBlock) {
			return call
		}
		call = inner
	}
}

// readSigns finds visible states and mock data by the names that code gives them.
func (r *bodyReader) readSigns(n *syntax.Node) {
	if !n.Is("identifier", "property_identifier") || n.End-n.Start < 4 {
		return
	}
	name := n.Text()
	if !r.once("name", name) {
		return
	}
	words := inventory.Words(name)
	for i, word := range words {
		r.fact(n, inventory.State, stateOf(word), name)
		isData := i+1 < len(words) && word != "sample" && word != "test" || i+1 < len(words) && slices.Contains([]string{"data", "list", "items"}, words[i+1])
		if isData && slices.Contains([]string{"mock", "mocked", "fake", "dummy", "sample", "test"}, word) {
			r.fake(n, inventory.MockData, name, name)
		}
	}
}

func stateOf(word string) string {
	switch word {
	case "loading", "progress", "refresh", "refreshing", "skeleton":
		return "loading"
	case "empty":
		return "empty"
	case "error", "err", "fail", "failed", "failure", "retry":
		return "error"
	case "enabled", "enable", "disabled", "disable":
		return "disabled"
	case "selected", "select", "checked", "checkbox", "toggle", "radio", "tabs":
		return "selected"
	case "dialog", "sheet", "popup", "alert", "picker":
		return "dialog"
	case "menu":
		return "menu"
	}
	return ""
}

func commentFact(file string, comment *syntax.Node) (inventory.Fact, bool) {
	text, fact := comment.Text(), inventory.Fact{Kind: inventory.Fake, File: file, Line: comment.Line()}
	if strings.Contains(text, SkeletonMarker) {
		fact.Name, fact.Value = inventory.Skeleton.Of(path.Base(file)), SkeletonMarker
		return fact, true
	}
	for line := range strings.Lines(text) {
		line = strings.Trim(line, "/* \t\n")
		first := line[:len(line)-len(strings.TrimLeftFunc(line, func(r rune) bool { return r < unicode.MaxASCII && unicode.IsLetter(r) }))]
		if slices.Contains([]string{"TODO", "todo", "FIXME", "fixme"}, first) {
			fact.Name, fact.Value = inventory.Todo.Of(excerpt(line, 40)), excerpt(line, 80)
			return fact, true
		}
		fact.Line++
	}
	return fact, false
}
