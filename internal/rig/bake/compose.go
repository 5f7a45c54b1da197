package bake

import (
	"cmp"

	"mig/internal/rig/app"
)

// compose reads a block of composable calls.
func (s *scope) compose(body tokens) (elements []*app.Element) {
	for _, statement := range body.statements() {
		if composable, ok := s.inline(statement); ok {
			elements = append(elements, s.deeper().compose(composable)...)
		} else if statement.at(0).is("if") {
			elements = append(elements, s.branch(statement, s.compose)...)
		} else {
			elements = append(elements, s.composable(statement))
		}
	}
	return elements
}

func (s *scope) composable(call tokens) *app.Element {
	args := call.at(1).inside
	// To uiautomator, Compose is plain views with text views at the leaves.
	e := newElement(app.Column, "android.view.View")
	switch call.text() {
	case "Row":
		e.Kind = app.Row
	case "Box":
		e.Kind = app.Stack
	case "Button":
		e.Kind, e.CenterX, e.CenterY = app.Stack, true, true
		e.Background, e.OnTap = colour(s.resources["color.primary"]), s.handler(args.field("onClick"))
	case "Text":
		e.Kind, e.Type, e.Text = app.Text, "android.widget.TextView", s.expr(args.field("text"))
		e.Color = cmp.Or(colour(s.constant(args.field("color"))), e.Color)
		e.FontSize, e.Bold = cmp.Or(number(args.field("fontSize").text()), 16), args.field("fontWeight").at(0).is("FontWeight.Bold")
	}
	for _, link := range chain(args.field("modifier")) {
		switch link.name {
		case "testTag":
			e.ID = link.args.text()
		case "fillMaxSize":
			e.Width, e.Height = app.Fill, app.Fill
		case "fillMaxWidth":
			e.Width = app.Fill
		case "height":
			e.Height = length(link.args.text())
		case "padding":
			e.Margin.Top, e.Padding = number(link.args.field("top").text()), app.All(number(link.args.text()))
		}
	}
	e.Children = s.compose(call.block())
	return e
}
