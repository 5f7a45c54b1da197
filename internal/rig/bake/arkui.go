package bake

import (
	"cmp"
	"image/color"
	"strconv"
	"strings"

	"mig/internal/rig/app"
)

// arkUI reads the build method of one struct into a page.
type arkUI struct {
	*scope
	structs map[string]*scope
	page    *app.Page
}

// instance builds the struct with the properties that its parent passes.
func (u arkUI) instance(properties tokens) []*app.Element {
	u.page.Start = append(u.page.Start, u.fields()...)
	u.page.Start = append(u.page.Start, app.Action{Verb: app.Call, Then: u.actions(u.functions["aboutToAppear"].body)})
	args := map[string]tokens{}
	for _, property := range properties.list() {
		args["this."+property.text()] = property.from(2)
	}
	return u.elements(u.functions["build"].body.with(args))
}

func (u arkUI) elements(body tokens) (elements []*app.Element) {
	for _, statement := range body.statements() {
		elements = append(elements, u.element(statement)...)
	}
	return elements
}

func (u arkUI) element(statement tokens) []*app.Element {
	name, args := statement.text(), statement.at(1).inside
	if builder, ok := u.inline(statement); ok {
		return arkUI{u.deeper(), u.structs, u.page}.elements(builder)
	}
	var e *app.Element
	switch component, isCustom := u.structs[name]; {
	case !statement.at(1).is("(") || u.depth > maxDepth:
		return nil
	case name == "if":
		return u.branch(statement, u.elements)
	case name == "ForEach", name == "LazyForEach":
		items := u.elements(args.item(1).block())
		for _, item := range items {
			item.PerItem = true
		}
		return items
	case name == "Tabs":
		e = u.tabs(statement)
	case isCustom:
		inner := *component
		inner.depth = u.depth + 1
		children := arkUI{&inner, u.structs, u.page}.instance(args)
		if len(statement) == 2 || len(children) == 0 {
			return children
		}
		// ArkUI wraps a custom component that is given attributes.
		e = newElement(app.Stack, "__Common__")
		e.Width, e.Height, e.Children = children[0].Width, children[0].Height, children
	default:
		e = u.builtin(name, args)
		e.Children = u.elements(statement.block())
	}
	for _, link := range chain(statement.from(2)) {
		u.modify(e, link)
	}
	return []*app.Element{e}
}

func (u arkUI) builtin(name string, args tokens) *app.Element {
	e := newElement(app.Column, name)
	switch name {
	case "Column":
		e.CenterX = true
	case "Row":
		e.Kind, e.CenterY = app.Row, true
	case "Stack":
		e.Kind, e.CenterX, e.CenterY = app.Stack, true, true
	case "Navigation", "NavDestination":
		e.Width, e.Height = app.Fill, app.Fill
	case "ListItem":
		e.Width = app.Fill
	case "Scroll", "List":
		e.Kind = app.Scroll
	case "Text":
		e.Kind, e.Text, e.CenterY = app.Text, u.expr(args), true
	case "Button":
		e = newElement(app.Button, name)
		e.Text, e.Height, e.Color, e.Background = u.expr(args.item(0)), 40, colour("#FFFFFF"), colour("#0A59F7")
	case "TextInput":
		e = newElement(app.Input, name)
		e.Hint, e.Width, e.Height = u.constant(args.field("placeholder")), app.Fill, 40
	case "Toggle":
		e.Kind, e.Width, e.Height = app.Switch, 36, 20
	case "Image":
		e.Kind, e.Text = app.Image, u.expr(args)
	}
	return e
}

// tabs lays the bar out below the content, whatever barPosition says.
func (u arkUI) tabs(statement tokens) *app.Element {
	tabs, content, bar := newElement(app.Column, "Tabs"), newElement(app.Stack, "Swiper"), newElement(app.Row, "TabBar")
	tabs.Width, tabs.Height, tabs.Children = app.Fill, app.Fill, []*app.Element{content, bar}
	content.Width, content.Weight = app.Fill, 1
	bar.Width, bar.Height = app.Fill, cmp.Or(length(statement.after(".barHeight").at(0).inside.text()), 56)
	bar.Background = u.colour(statement.after(".barBackgroundColor").at(0).inside)
	u.page.Start = append(u.page.Start, app.Action{Verb: app.Set, Name: "$tab", Value: app.Literal("0")})
	for i, tab := range statement.block().statements() {
		index := app.Literal(strconv.Itoa(i))
		for _, e := range u.element(tab) {
			e.Width, e.Height, e.When = app.Fill, app.Fill, append(e.When, app.Apply("==", app.Var("$tab"), index))
			content.Children = append(content.Children, e)
		}
		item, label := newElement(app.Stack, "Column"), tab.after(".tabBar").at(0).inside
		item.Weight, item.Height, item.CenterX, item.CenterY = 1, app.Fill, true, true
		item.OnTap = []app.Action{{Verb: app.Set, Name: "$tab", Value: index}}
		item.Children = []*app.Element{u.builtin("Text", label)}
		if strings.HasPrefix(label.text(), "this.") {
			item.Children = u.element(label)
		}
		bar.Children = append(bar.Children, item)
	}
	return tabs
}

func (u arkUI) modify(e *app.Element, link chainLink) {
	value := u.constant(link.args)
	switch link.name {
	case "id":
		e.ID = value
	case "accessibilityText":
		e.Description = value
	case "width":
		e.Width = length(value)
	case "height":
		e.Height = length(value)
	case "layoutWeight":
		e.Weight = number(value)
	case "margin":
		e.Margin = u.edges(link.args)
	case "padding":
		e.Padding = u.edges(link.args)
	case "fontSize":
		e.FontSize = number(value)
	case "fontWeight":
		e.Bold = link.args.at(0).is("FontWeight.Bold")
	case "fontColor":
		e.Color = u.colour(link.args)
	case "backgroundColor":
		e.Background = u.colour(link.args)
	case "alignItems", "textAlign", "justifyContent":
		centered := link.args.at(0).member() == "Center"
		if (e.Kind == app.Row) == (link.name == "justifyContent") {
			e.CenterX = centered
		} else {
			e.CenterY = centered
		}
	case "align":
		e.CenterY = !strings.Contains(link.args.text(), "Top")
	case "type":
		e.Password = link.args.at(0).is("InputType.Password")
	case "visibility":
		e.When = append(e.When, app.Literal(strconv.FormatBool(link.args.at(0).is("Visibility.Visible"))))
	case "onClick":
		e.OnTap = u.handler(link.args)
	case "gesture":
		e.OnLongTap = u.handler(link.args.after(".onAction").at(0).inside)
	case "onChange":
		u.listen(e, link.args)
	}
}

func (u arkUI) colour(args tokens) color.NRGBA {
	switch args.text() {
	case "Color.White":
		return colour("#FFFFFF")
	case "Color.Black":
		return colour("#000000")
	case "Color.Red":
		return colour("#FF0000")
	}
	return colour(u.constant(args))
}

func (u arkUI) edges(args tokens) app.Edges {
	if !args.at(0).is("{") {
		return app.All(number(u.constant(args)))
	}
	side := func(name string) float64 { return number(u.constant(args.field(name))) }
	return app.Edges{Left: side("left"), Top: side("top"), Right: side("right"), Bottom: side("bottom")}
}

func (s *scope) arkDialog(options tokens) *app.Dialog {
	dialog := &app.Dialog{Title: s.expr(options.field("title")), Message: s.expr(options.field("message"))}
	for _, name := range []string{"primaryButton", "secondaryButton", "confirm"} {
		if button := options.field(name); button != nil {
			dialog.Choices = append(dialog.Choices, app.Choice{Label: s.expr(button.field("value")), Do: s.handler(button.field("action"))})
		}
	}
	return dialog
}
