package convert

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"mig/inventory/res"
)

// A palette resolves references for one variant of a resource, on one device.
type palette struct {
	*Conversion
	resource *Resource
	file     string
	scope    res.Scope
}

func (c *Conversion) palette(r *Resource, file string, device res.Config) palette {
	return palette{c, r, file, c.scope(device)}
}

func (p palette) lose(reason string) { p.resource.lose(p.file, reason) }
func (p palette) note(reason string) { p.resource.note(p.file, reason) }

// maxHops ends cycles of references.
const maxHops = 16

var errCycle = errors.New("its references go round in a circle")

// color returns a colour, for a selector that of its default state.
func (p palette) color(text string) (res.Color, error) {
	opacity := 1.0
	for range maxHops {
		text, _ = p.Table.Resolve(text, p.scope)
		if color, ok := res.ParseColor(text); ok {
			return faded(color, opacity), nil
		}
		ref, ok := res.ParseRef(text)
		if !ok {
			return 0, fmt.Errorf("%q is not a colour", text)
		}
		if file, ok := p.Table.File(ref, p.scope.Config); ok && ref.Type == "color" {
			item := restingItem(p.Table.XML(file.Path))
			if item == nil {
				return 0, errors.New("HarmonyOS has no gradient or stateful-only colours; use .linearGradient() or stateStyles")
			}
			text, opacity = item.Attr("android:color"), opacity*p.alpha(item)
			continue
		}
		fallback := ""
		if ref.Type == "android:attr" && p.Table.StyleItem(p.scope.Theme, ref.Name, p.scope.Config) != "" {
			fallback = "?attr/" + ref.Name // AppCompat passes its own attribute on to the platform's
		} else if strings.HasSuffix(ref.Type, "attr") {
			if fallback = libraryDefault(p.libraryTheme(p.scope), p.scope.Config, ref.Name); fallback != "" {
				p.note("the app's theme leaves a colour to its library, whose usual default is used")
			}
		}
		if fallback == "" {
			return 0, undefined(text)
		}
		text = fallback
	}
	return 0, errCycle
}

func (p palette) alpha(item *res.Element) float64 {
	return min(1, max(0, p.number(cmp.Or(item.Attr("android:alpha"), item.Attr("app:alpha")), 1)))
}

// number returns a number, or a dimension in dp, or the default for "".
func (p palette) number(text string, usual float64) float64 {
	if text == "" {
		return usual
	}
	literal, _ := p.Table.Resolve(text, p.scope)
	number, unit, ok := Dimension(literal)
	switch {
	case !ok:
		p.lose(fmt.Sprintf("%s is no number that the app's sources define, so the default is used", literal))
		return usual
	case unit == "px":
		p.note("a length in px is taken at three pixels to the vp")
		return number / 3
	}
	return number
}

// stateName names the state that a selector's item is for, or "" for one that matches a view at rest.
func stateName(item *res.Element) string {
	var states []string
	for _, attr := range item.Attrs {
		_, state, ok := strings.Cut(attr.Name, ":state_")
		atRest := state == "enabled" || state == "window_focused"
		switch {
		case !ok || (attr.Value == "true") == atRest:
		case state == "enabled":
			states = append(states, "disabled")
		case atRest:
			states = append(states, "not_"+state)
		default:
			states = append(states, state)
		}
	}
	_, name := res.HarmonyName(res.Ref{Name: strings.Join(states, "_")})
	return name
}

// restingItem returns the item that a selector shows at rest, or failing that its first.
func restingItem(selector *res.Element) *res.Element {
	items := selector.Named("item")
	if len(items) == 0 || !strings.HasSuffix(selector.Name, "selector") {
		return nil
	}
	return items[max(0, slices.IndexFunc(items, func(item *res.Element) bool { return stateName(item) == "" }))]
}

// eachState converts the items of a selector for states other than rest, and records the mapping.
// A part that convert gives no outputs and no error for has the expression that it returns.
func (p palette) eachState(selector *res.Element, convert func(item *res.Element, name string) ([]output, string, error)) (outputs []output) {
	r := p.resource
	kind, name := p.Table.HarmonyName(r.ref)
	states := []State{{"default", p.Table.Harmony(r.ref)}}
	for _, item := range selector.Named("item") {
		state := stateName(item)
		if state == "" || slices.ContainsFunc(states, func(s State) bool { return s.State == state }) {
			continue
		}
		// Two underscores keep clear of the app's own names, such as button_pressed.
		part, expression, err := convert(item, name+"__"+state)
		if err != nil {
			p.lose("its state " + state + ": " + err.Error())
			continue
		}
		outputs = append(outputs, part...)
		states = append(states, State{state, cmp.Or(expression, "$r('app."+kind+"."+name+"__"+state+"')")})
	}
	if r.States == nil && len(states) > 1 {
		r.States = states
		p.note("a selector became its parts, with the resting one under its own name; switch them with stateStyles (--json has the states)")
	}
	return outputs
}

func (c *Conversion) colorElement(r *Resource, v variant, device res.Config) ([]output, error) {
	p := c.palette(r, v.file, device)
	kind, name := c.Table.HarmonyName(r.ref)
	convert := func(item *res.Element, name string) ([]output, string, error) {
		text, opacity := cmp.Or(item.Attr("android:color"), item.Text), p.alpha(item)
		color, err := p.color(strings.TrimSpace(text))
		if err != nil {
			return nil, "", err
		}
		value := faded(color, opacity).String()
		if reference, ok := c.alias(r, kind, text); ok && opacity == 1 {
			value = reference
		}
		return []output{{kind: kind, name: name, data: compact(value)}}, "", nil
	}
	if v.value != nil {
		outputs, _, err := convert(v.value.Element, name)
		return outputs, err
	}
	selector := c.Table.XML(v.file)
	item := restingItem(selector)
	if item == nil {
		return nil, errors.New("only a selector among colour files has a counterpart; for a gradient use .linearGradient()")
	}
	outputs, _, err := convert(item, name)
	if err != nil {
		return nil, err
	}
	return append(outputs, p.eachState(selector, convert)...), nil
}

func faded(color res.Color, opacity float64) res.Color {
	return res.Color(math.Round(float64(color>>24)*opacity))<<24 | color&0xFFFFFF
}
