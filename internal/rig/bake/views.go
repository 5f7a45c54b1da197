package bake

import (
	"cmp"
	"strings"

	"mig/internal/rig/app"
)

// views reads one Kotlin class, and the layout that it shows, into a page.
type views struct {
	*scope
	android *androidProject
	page    *app.Page
}

// of moves on to another class of the project.
func (v views) of(name string) (views, bool) {
	class, ok := v.android.classes[name]
	if !ok || v.depth > maxDepth {
		return v, false
	}
	inner := *class
	inner.depth = v.depth + 1
	return views{&inner, v.android, v.page}, true
}

// content is what the class shows, with its listeners attached.
func (v views) content() *app.Element {
	root := newElement(app.Stack, "android.widget.FrameLayout")
	found := false
	v.body.walk(func(rest tokens) {
		name, isLayout := strings.CutPrefix(rest[0].text, "R.layout.")
		binding, isBinding := strings.CutSuffix(rest[0].text, "Binding.inflate")
		switch {
		case found:
		case rest[0].is("setContent"):
			root.Type, root.Width, root.Height = "androidx.compose.ui.platform.ComposeView", app.Fill, app.Fill
			root.Children, found = v.compose(rest.block()), true
		case isBinding:
			name = snake(binding)
			fallthrough
		case isLayout:
			file := v.android.main + "/res/layout/" + name + ".xml"
			root, found = v.inflate(file, v.android.xml(file)), true
		}
	})
	v.page.Start = append(v.page.Start, v.fields()...)
	for _, method := range []string{"onCreate", "onViewCreated"} {
		v.page.Start = append(v.page.Start, app.Action{Verb: app.Call, Then: v.actions(v.functions[method].body)})
	}
	wired := map[[2]int]bool{}
	v.body.walk(func(rest tokens) {
		// A class's body is in its scope twice: alone, and inside the file.
		if place := [2]int{rest[0].line, rest[0].column}; !wired[place] {
			wired[place] = true
			v.wire(root, rest)
		}
	})
	return root
}

// wire applies the statement at the start of rest, if it is about a view.
func (v views) wire(root *app.Element, rest tokens) {
	if rest[0].is(".replace") {
		v.host(root, rest)
	}
	names := strings.Split(rest[0].text, ".")
	if len(names) != 3 || names[0] != "binding" {
		return
	}
	e, statement := root.Find(snake(names[1])), rest.statements()[0]
	if e == nil {
		v.fail(Type, v.file, rest[0], "Unresolved reference '%s'.", names[1])
		return
	}
	switch names[2] {
	case "setOnClickListener":
		e.OnTap = v.handler(statement[1:])
	case "setOnLongClickListener":
		e.OnLongTap = v.handler(statement[1:])
	case "doAfterTextChanged", "setOnCheckedChangeListener":
		v.listen(e, statement[1:])
	case "isVisible":
		e.When = []app.Expr{v.expr(statement.after("="))}
	case "text":
		e.Text = v.expr(statement.after("="))
	case "setText":
		e.Text = v.expr(statement[1:])
	case "adapter":
		if adapter, ok := v.of(statement.after("=").text()); ok {
			e.Children = []*app.Element{adapter.content()}
			e.Children[0].PerItem = true
		}
	}
}

// host adds a fragment to its container, shown while a transaction has put it there.
func (v views) host(root *app.Element, call tokens) {
	id, name, _ := transaction(call)
	fragment, ok := v.of(name)
	container := root.Find(id)
	if !ok || container == nil {
		return
	}
	for _, child := range container.Children {
		if len(child.When) == 1 && len(child.When[0].Args) == 2 && child.When[0].Args[1].Text == name {
			return
		}
	}
	content := fragment.content()
	content.When = []app.Expr{app.Apply("==", app.Var(id), app.Literal(name))}
	container.Children = append(container.Children, content)
}

func (v views) inflate(file string, node xmlNode) *app.Element {
	value := func(attr string) string { return v.resolve(file, node.attr(attr)) }
	e := v.widget(node, value)
	e.ID = strings.TrimPrefix(node.attr("id"), "@+id/")
	e.Text, e.Hint, e.Description = app.Literal(value("text")+value("src")), value("hint"), value("contentDescription")
	e.Width, e.Height, e.Weight = length(value("layout_width")), length(value("layout_height")), number(value("layout_weight"))
	e.Margin.Top, e.Padding = number(value("layout_marginTop")), app.All(number(value("padding")))
	e.Background, e.Color = colour(value("background")), cmp.Or(colour(value("textColor")), e.Color)
	e.FontSize, e.Bold = cmp.Or(number(value("textSize")), 14), value("textStyle") == "bold"
	e.Password = value("inputType") == "textPassword"
	gravity := value("gravity")
	e.CenterX = e.CenterX || gravity == "center" || gravity == "center_horizontal"
	e.CenterY = e.CenterY || gravity == "center" || gravity == "center_vertical"
	if value("visibility") == "gone" {
		e.When = []app.Expr{app.Literal("false")}
	}
	for _, child := range node.Children {
		e.Children = append(e.Children, v.inflate(file, child))
	}
	return e
}

func (v views) widget(node xmlNode, value func(attr string) string) *app.Element {
	tag := node.XMLName.Local
	name := token{text: tag}.member()
	if custom, ok := v.of(name); ok {
		// A custom view shows its attribute NAME in its child tv_NAME.
		e := newElement(app.Stack, "android.widget.FrameLayout")
		e.Children = []*app.Element{custom.content()}
		for _, attr := range node.Attrs {
			if label := e.Find("tv_" + attr.Name.Local); label != nil {
				label.Text = app.Literal(value(attr.Name.Local))
			}
		}
		return e
	}
	if name == tag {
		tag = "android.widget." + name
	}
	kind, ok := map[string]app.Kind{
		"TextView": app.Text, "Button": app.Button, "EditText": app.Input, "Switch": app.Switch, "ImageView": app.Image,
		"ScrollView": app.Scroll, "RecyclerView": app.Scroll, "FrameLayout": app.Stack,
	}[name]
	if !ok && name == "LinearLayout" && node.attr("orientation") != "vertical" {
		kind = app.Row
	}
	return newElement(kind, tag)
}

// resolve gives the value behind @type/name.
func (v views) resolve(file, reference string) string {
	name, ok := strings.CutPrefix(reference, "@")
	if !ok || strings.Contains(name, ":") {
		return reference
	}
	value, ok := v.resources[strings.Replace(name, "/", ".", 1)]
	if !ok {
		text, _ := v.read(file)
		before, _, _ := strings.Cut(text, reference)
		v.fail(Resource, file, token{line: strings.Count(before, "\n") + 1}, "resource %s (aka %s:%s) not found.", name, v.program.ID, name)
	}
	return value
}
