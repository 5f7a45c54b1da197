package convert

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/inventory/res"
)

// themes are those that ?attr references are resolved in.
type themes struct {
	day, night string
	hasNight   bool
	// inferred is set where the manifest names only a start-up theme, and code sets the real one.
	inferred bool
}

func (t themes) findings() []diag.Finding {
	if !t.inferred {
		return nil
	}
	return []diag.Finding{{Rule: "theme-inferred", Severity: diag.Warning,
		Message: "the manifest names no theme beyond start-up, so theme colours come from " + strings.Join(slices.Compact([]string{t.day, t.night}), " and "),
		Fix:     "check them against the theme that the app sets in code"}}
}

// Scope is the theme and configuration of the base resources.
func (c *Conversion) Scope() res.Scope { return c.scope(res.Config{}) }

func (c *Conversion) scope(device res.Config) res.Scope {
	if device.Night == night.Night {
		return res.Scope{Theme: c.themes.night, Config: device}
	}
	return res.Scope{Theme: c.themes.day, Config: device}
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func isDark(name string) bool {
	return containsAny(strings.NewReplacer("DarkActionBar", "", "DayNight", "").Replace(name), "Dark", "Night", "Black")
}

func (c *Conversion) chooseThemes() {
	theme := res.Application(c.Manifests, "android:theme")
	for _, m := range c.Manifests {
		for _, activity := range m.Root.Child("application").Named("activity") {
			theme = cmp.Or(theme, activity.Attr("android:theme"))
		}
	}
	theme = cmp.Or(c.Table.StyleItem(theme, "postSplashScreenTheme", res.Config{}), theme)
	c.themes = themes{day: theme, night: theme}
	if theme == "" || containsAny(theme, "Splash", "Startup", "Opening", "Launch") {
		if day := c.richestTheme(false); day != "" && "@style/"+day != theme {
			c.themes = themes{day: day, night: cmp.Or(c.richestTheme(true), day), inferred: true}
		}
	}
	c.themes.hasNight = c.themes.night != c.themes.day || strings.Contains(c.libraryTheme(c.Scope()), "DayNight") ||
		slices.ContainsFunc(c.Table.Configs(), func(config res.Config) bool { return config.Night == night.Night })
}

// richestTheme returns the light or dark theme that sets the most colours, and of equals the plainest.
func (c *Conversion) richestTheme(dark bool) (best string) {
	most := 0
	for _, ref := range slices.SortedFunc(maps.Keys(c.values), res.Ref.Compare) {
		scope := res.Scope{Theme: ref.Name}
		if ref.Type != "style" || isDark(ref.Name) != dark || strings.Contains(ref.Name, "Base") ||
			!strings.Contains(c.libraryTheme(scope), "Theme.") || containsAny(c.libraryTheme(scope), "Dialog", "Splash") {
			continue
		}
		colors := 0
		for _, attribute := range c.attributesOf(scope) {
			text, _ := c.Table.Resolve("?"+attribute.Type+"/"+attribute.Name, scope)
			if _, ok := res.ParseColor(text); ok && attribute.Type == "attr" {
				colors++
			}
		}
		if colors > most || colors == most && len(ref.Name) < len(best) {
			best, most = ref.Name, colors
		}
	}
	return best
}

func (c *Conversion) attributesOf(scope res.Scope) (refs []res.Ref) {
	for _, style := range c.Table.Styles(scope.Theme, scope.Config) {
		for _, item := range style.Element.Children {
			if ref, ok := res.ParseRef("?" + item.Attr("name")); ok && !slices.Contains(refs, ref) {
				refs = append(refs, ref)
			}
		}
	}
	return refs
}

// libraryTheme names the theme from outside the app that the scope's theme derives from.
func (c *Conversion) libraryTheme(scope res.Scope) string {
	chain := c.Table.Styles(scope.Theme, scope.Config)
	if len(chain) == 0 {
		return scope.Theme
	}
	last := chain[len(chain)-1]
	return cmp.Or(last.Element.Attr("parent"), last.Name)
}

// themeAttributes lists those that hold a colour, of the theme and of the layouts.
func (c *Conversion) themeAttributes() []res.Ref {
	refs := c.attributesOf(c.Scope())
	for _, ref := range c.Table.Refs() {
		if file, _ := c.Table.File(ref, res.Config{}); ref.Type == "layout" {
			for e := range c.Table.XML(file.Path).All() {
				for _, attr := range e.Attrs {
					if used, ok := res.ParseRef(attr.Value); ok && strings.HasSuffix(used.Type, "attr") && !slices.Contains(refs, used) {
						refs = append(refs, used)
					}
				}
			}
		}
	}
	return slices.DeleteFunc(refs, func(ref res.Ref) bool {
		_, err := c.palette(&Resource{}, "", res.Config{}).color("?" + ref.Type + "/" + ref.Name)
		return err != nil
	})
}

func (c *Conversion) themeColor(r *Resource) {
	if chain := c.Table.Styles(c.themes.day, res.Config{}); r.File == "" && len(chain) > 0 {
		r.File, r.Line = chain[0].File, chain[0].Element.Line
	}
	kind, name := res.HarmonyName(r.ref)
	reference := "?" + r.ref.Type + "/" + r.ref.Name
	day, err := c.palette(r, r.File, res.Config{}).color(reference)
	if err != nil {
		r.lose(r.File, "HarmonyOS has no theme attributes, and the app's theme gives this one no colour")
		return
	}
	r.Harmony, r.outputs = c.Table.Harmony(r.ref), []output{{folder: baseFolder, kind: kind, name: name, data: compact(day.String())}}
	if dark, err := c.palette(r, r.File, night).color(reference); err == nil && dark != day && c.themes.hasNight {
		r.outputs = append(r.outputs, output{folder: darkFolder, kind: kind, name: name, data: compact(dark.String())})
	}
}

// libraryDefault returns what AppCompat's or Material's own theme sets an attribute to, or "".
func libraryDefault(theme string, device res.Config, attribute string) string {
	dark := !strings.Contains(theme, "Light") && theme != ""
	if strings.Contains(theme, "DayNight") {
		dark = device.Night == night.Night
	}
	pick := func(light, night string) string {
		if dark {
			return night
		}
		return light
	}
	material3 := strings.Contains(theme, "Material3")
	switch {
	case attribute == "colorControlNormal":
		return "?android:attr/textColorSecondary"
	case attribute == "colorControlActivated":
		return "?attr/colorAccent"
	case attribute == "windowBackground":
		return "?android:attr/colorBackground"
	case attribute == "colorControlHighlight":
		return pick("#1F000000", "#33FFFFFF")
	case attribute == "colorAccent" && containsAny(theme, "Material3", "MaterialComponents"):
		return "?attr/colorSecondary"
	case material3 && attribute == "textColorPrimary":
		return "?attr/colorOnSurface"
	case material3 && attribute == "textColorSecondary":
		return "?attr/colorOnSurfaceVariant"
	case material3 && attribute == "colorOnSurface":
		return pick("#1D1B20", "#E6E0E9")
	case material3 && attribute == "colorOnSurfaceVariant":
		return pick("#49454F", "#CAC4D0")
	case material3 && (attribute == "colorBackground" || attribute == "colorSurface"):
		return pick("#FEF7FF", "#141218")
	case attribute == "textColorPrimary":
		return pick("#DE000000", "#FFFFFFFF")
	case attribute == "textColorSecondary":
		return pick("#8A000000", "#B3FFFFFF")
	case strings.Contains(theme, "MaterialComponents") && (attribute == "colorBackground" || attribute == "colorSurface"):
		return pick("#FFFFFF", "#121212")
	case attribute == "colorBackground":
		return pick("#FAFAFA", "#303030")
	}
	return ""
}
