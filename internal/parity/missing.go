package parity

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mig/internal/diag"
	"mig/inventory"
	"mig/inventory/res"
)

func (p *port) checkFact(fact inventory.Fact) {
	switch fact.Kind {
	case inventory.String:
		p.checkString(fact)
	case inventory.Text:
		if !p.shows(fact.Name) {
			p.lacks(diag.Warning, "missing-string", fact, fmt.Sprintf("the text %q is not in the port", fact.Name), "show it")
		}
	case inventory.Image:
		p.checkImage(fact)
	case inventory.Click, inventory.LongClick:
		p.checkHandler(fact)
	case inventory.State:
		if !p.has(inventory.State, fact.Name) {
			p.lacks(diag.Warning, "missing-state", fact, "the port has no sign of the state "+fact.Name, "port that state")
		}
	case inventory.Navigation:
		p.checkNavigation(fact)
	}
}

func (p *port) has(kind inventory.FactKind, name string) bool {
	return slices.ContainsFunc(p.facts[kind], func(f inventory.Fact) bool { return f.Name == name })
}

var formatArgument = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%(\d+\$)?[-,.\d]*[sdf]|\{[^{}]*\}|</?\w+>`) })

// fold makes texts equal that differ only in case, punctuation, markup or their arguments' syntax.
func fold(text string) string {
	if strings.ContainsAny(text, "%{<") {
		text = formatArgument().ReplaceAllString(text, "")
	}
	return inventory.Fold(text)
}

// shows reports whether the port has a text: whole, or as the pieces between its
// arguments, which the port may have written in.
func (p *port) shows(text string) bool {
	if whole := fold(text); whole == "" || p.texts[whole] {
		return true
	}
	pieces := formatArgument().Split(text, -1)
	return len(pieces) > 1 && !slices.ContainsFunc(pieces, func(piece string) bool { return !p.mentions(fold(piece)) })
}

func (p *port) mentions(folded string) bool {
	for text := range p.texts {
		if strings.Contains(text, folded) {
			return true
		}
	}
	return folded == ""
}

func (p *port) checkString(fact inventory.Fact) {
	_, name := res.HarmonyName(res.Ref{Type: "string", Name: fact.Name})
	// The app's name is the title that a toolbar has until code sets another.
	if name == "app_name" || p.has(inventory.String, name) || p.texts[fold(name)] {
		return
	}
	if translations := p.inv.Android.Sources["string:"+fact.Name].Literals; !p.shows(fact.Value) && !slices.ContainsFunc(translations, p.shows) {
		p.lacks(diag.Warning, "missing-string", fact, fmt.Sprintf("the string %s, %q, is not in the port", fact.Name, fact.Value), "use $r('app.string."+name+"')")
	}
}

func (p *port) checkImage(fact inventory.Fact) {
	_, name := res.HarmonyName(res.Ref{Type: "drawable", Name: fact.Name})
	if !isPicture(fact) || p.has(inventory.Image, name) || p.has(inventory.Image, "mipmap_"+name) || p.texts[fold(name)] {
		return
	}
	// A picture that the Android page has under no name may be this one, renamed.
	renamed := slices.ContainsFunc(p.facts[inventory.Image], func(own inventory.Fact) bool { return !p.androidHas(inventory.Image, own.Name) })
	if _, converted := p.inv.Harmony.Sources["media:"+name]; converted || !renamed {
		p.lacks(diag.Warning, "missing-image", fact, "the image "+fact.Name+" is not in the port", "use $r('app.media."+name+"')")
	}
}

// isPicture is false for the shapes and selectors that ArkUI does with attributes.
func isPicture(image inventory.Fact) bool {
	if path.Ext(image.Value) != ".xml" {
		return true
	}
	words := inventory.Words(image.Name)
	has := func(signs ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(signs, w) })
	}
	return has("ic", "icon", "logo", "img") && !has("selector", "bg", "background", "shape")
}

func (p *port) checkHandler(fact inventory.Fact) {
	gesture := map[inventory.FactKind]string{inventory.Click: "tap", inventory.LongClick: "long press"}[fact.Kind]
	switch {
	case p.has(fact.Kind, fact.Name), p.has(inventory.Fake, inventory.EmptyHandler.Of(fact.Name)):
	case p.has(inventory.Element, fact.Name):
		p.lacks(diag.Warning, "missing-handler", fact, "the element "+fact.Name+" has no handler for a "+gesture, "port what the Android handler does")
	case len(p.facts[fact.Kind]) == 0:
		p.lacks(diag.Warning, "missing-handler", fact, "Android handles a "+gesture+" on "+fact.Name+", and the port handles none", "port what the Android handler does")
	}
}

func (p *port) checkPermission(fact inventory.Fact) {
	counterpart, _ := res.HarmonyPermission(fact.Name)
	// The others have a picker that needs no permission, or are closed to apps.
	if counterpart.Grant != res.SystemGrant && counterpart.Grant != res.UserGrant {
		return
	}
	for _, name := range counterpart.Names {
		if slices.ContainsFunc(p.inv.Harmony.Facts, func(f inventory.Fact) bool { return f.Kind == inventory.Permission && f.Name == name }) {
			continue
		}
		// Asking for a permission that is not declared always fails.
		severity := diag.Warning
		if p.has(inventory.Permission, name) {
			severity = diag.Error
		}
		p.lacks(severity, "missing-permission", fact, "no module declares "+name, "add it to requestPermissions in module.json5; mig convert does")
		return
	}
}
