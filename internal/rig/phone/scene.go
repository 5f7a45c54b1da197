package phone

import (
	"fmt"
	"image"
	"image/color"

	"mig/internal/rig/app"
)

var (
	white = color.NRGBA{255, 255, 255, 255}
	black = color.NRGBA{0, 0, 0, 255}
	ink   = color.NRGBA{27, 27, 31, 255}
	grey  = color.NRGBA{128, 132, 138, 255}
	blue  = color.NRGBA{21, 101, 192, 255}
)

// A scene is everything on the screen. The dialog and the keyboard may be nil.
type scene struct {
	app                            string
	status, page, dialog, keyboard *box
}

// active is the window that takes input.
func (s scene) active() *box { return when(s.dialog != nil, s.dialog, s.page) }

func (p *Phone) scene() scene {
	status, content, _ := p.bars()
	system := layout{display: p.display(), view: &view{vars: app.Vars{}}, font: pick(p, androidFont, harmonyFont)()}
	clock := pick(p, "9:41", "08:08")
	if p.is(Ticking) {
		clock = fmt.Sprintf("%s:%02d", clock, p.frames%60)
	}
	s := scene{app: p.frontApp(), status: system.place(p.panel(pick(p, color.NRGBA{224, 228, 234, 255}, white), 4, p.label("clock", clock, 12)), status)}
	v := p.front()
	switch {
	case p.is(Locked):
		s.page = system.place(p.panel(grey, 48, p.label("keyguard_message", "Enter PIN", 24)), content)
	case v == nil:
		s.page = system.place(p.panel(color.NRGBA{178, 223, 219, 255}, 48, p.label("workspace", "Apps", 24)), content)
	default:
		page := system
		page.view, page.focus = v, p.process.focus
		s.page = page.place(v.Root, content)
		if p.process.frozen && p.isAndroid() {
			s.app, s.dialog = "android", p.placeDialog(page, content, notResponding())
		} else if p.process.dialog != nil {
			s.dialog = p.placeDialog(page, content, p.process.dialog)
		}
		if p.process.keyboard {
			content.Min.Y = content.Max.Y - system.px(pick(p, 240.0, 264.0))
			keys := p.label("keys", "q  w  e  r  t  y  u  i  o  p\n\na  s  d  f  g  h  j  k  l\n\nz  x  c  v  b  n  m", 22)
			s.keyboard = system.place(p.panel(color.NRGBA{210, 214, 220, 255}, 24, keys), content)
		}
	}
	return s
}

func notResponding() *app.Dialog {
	return &app.Dialog{Title: app.Literal("The app isn't responding"), Choices: []app.Choice{{Label: app.Literal("Close app")}, {Label: app.Literal("Wait")}}}
}

func (p *Phone) label(id, text string, size float64) *app.Element {
	return &app.Element{Kind: app.Text, Type: pick(p, "android.widget.TextView", "Text"), ID: id, Text: app.Literal(text), FontSize: size, Color: ink}
}

func (p *Phone) panel(background color.NRGBA, padding float64, children ...*app.Element) *app.Element {
	return &app.Element{
		Type: pick(p, "android.widget.LinearLayout", "Column"), Width: app.Fill, Height: app.Fill,
		Background: background, Padding: app.All(padding), Children: children,
	}
}

// placeDialog draws alerts alike on both platforms, which real ones are not.
// As on real phones, only Android gives their parts ids.
func (p *Phone) placeDialog(l layout, area image.Rectangle, dialog *app.Dialog) *box {
	title := p.label(pick(p, "android:id/alertTitle", ""), dialog.Title.Eval(l.vars), 20)
	message := p.label(pick(p, "android:id/message", ""), dialog.Message.Eval(l.vars), 14)
	message.Margin = app.Edges{Top: 12, Bottom: 16}
	buttons := p.panel(white, 0)
	buttons.Kind, buttons.Height = app.Row, 40
	for i, choice := range dialog.Choices {
		button := p.label(pick(p, fmt.Sprintf("android:id/button%d", len(dialog.Choices)-i), ""), choice.Label.Eval(l.vars), 16)
		button.Kind, button.Type, button.Color = app.Button, pick(p, "android.widget.Button", "Button"), blue
		button.Weight, button.Height, button.CenterX, button.CenterY = 1, app.Fill, true, true
		button.OnTap = []app.Action{{Verb: app.Call, Then: choice.Do}}
		buttons.Children = append(buttons.Children, button)
	}
	card := p.panel(white, 24, title, message, buttons)
	card.Type, card.Width, card.Height = pick(p, card.Type, "AlertDialog"), 300, app.Wrap
	return l.place(&app.Element{Width: app.Fill, Height: app.Fill, CenterX: true, CenterY: true, Children: []*app.Element{card}}, area).children[0]
}
