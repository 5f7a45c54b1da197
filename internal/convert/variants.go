package convert

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mig/inventory/res"
)

// A variant is a resource in one configuration: an entry of a values file, or a file.
type variant struct {
	config res.Config
	file   string
	value  *res.Value
}

// A converter returns a variant's outputs, with no folder yet, as a device in that configuration would show it.
type converter func(r *Resource, v variant, device res.Config) ([]output, error)

// variants returns the variant for each HarmonyOS folder. Of those that share one,
// such as drawable and drawable-v24, a current Android uses only the first.
func (c *Conversion) variants(r *Resource) (folders []string, chosen map[string]variant) {
	var all []variant
	for _, value := range c.values[r.ref] {
		all = append(all, variant{value.Config, value.File, value})
	}
	for _, file := range c.Table.Files(r.ref) {
		all = append(all, variant{config: file.Config, file: file.Path})
	}
	slices.SortStableFunc(all, func(a, b variant) int { return a.config.Compare(b.config) })
	all = c.layeredIcon(r, all)

	chosen = map[string]variant{}
	for _, v := range all {
		folder, err := harmonyFolder(v.config)
		anyDensity := v.config
		anyDensity.Density = "anydpi"
		general, _ := harmonyFolder(anyDensity)
		_, taken := chosen[folder]
		switch {
		case err != nil:
			r.lose(v.file, err.Error())
		case taken, chosen[general].config.Density == "anydpi":
			r.note(v.file, "a variant is left out that another replaces: one for older Android versions, narrower screens, or a locale's second spelling")
		default:
			folders, chosen[folder] = append(folders, folder), v
		}
	}
	// The resource compiler wants a base variant of everything.
	if _, ok := chosen[baseFolder]; !ok && len(folders) > 0 {
		serving := slices.IndexFunc(folders, func(folder string) bool { return chosen[folder].config.Serves(res.Config{}) })
		folders, chosen[baseFolder] = append(folders, baseFolder), chosen[folders[max(0, serving)]]
	}
	return folders, chosen
}

func (c *Conversion) convertVariants(r *Resource, convert converter) {
	folders, chosen := c.variants(r)
	emit := func(folder string, v variant, device res.Config, unlessLike []output) []output {
		outputs, err := convert(r, v, device)
		if err != nil {
			r.lose(v.file, err.Error())
		}
		for _, o := range outputs {
			if !slices.ContainsFunc(unlessLike, func(day output) bool { return day.name == o.name && bytes.Equal(day.data, o.data) }) {
				o.folder = folder
				r.outputs = append(r.outputs, o)
			}
		}
		return outputs
	}
	base, ok := chosen[baseFolder]
	if !ok {
		return
	}
	day := emit(baseFolder, base, base.config, nil)
	if len(day) == 0 {
		return
	}
	r.Harmony = c.Table.Harmony(r.ref)
	for _, folder := range folders {
		if folder != baseFolder {
			emit(folder, chosen[folder], chosen[folder].config, nil)
		}
	}
	// Colours that were baked in may differ at night.
	ownNight := slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(folder, darkFolder) })
	if kind := day[0].kind; c.themes.hasNight && !ownNight && (kind == "color" || day[0].ext == ".svg") {
		emit(darkFolder, base, night, day)
	}
	for _, o := range r.outputs {
		if !slices.ContainsFunc(day, func(other output) bool { return other.name == o.name }) {
			o.folder = baseFolder
			day, r.outputs = append(day, o), append(r.outputs, o)
		}
	}
	r.outputs = append(r.outputs, r.layers...)
}

const darkFolder = "dark"

var night = res.Config{Night: "night"}

// harmonyFolder gives the qualifiers in HarmonyOS's words and order.
func harmonyFolder(c res.Config) (string, error) {
	unknown := c.Other
	word := func(android string, pairs ...string) string {
		for i := 0; i < len(pairs); i += 2 {
			if pairs[i] == android {
				return pairs[i+1]
			}
		}
		unknown = cmp.Or(unknown, android)
		return ""
	}
	if c.MCC == "" || strings.Trim(c.MCC+c.MNC, "mnc0123456789") != "" {
		unknown = cmp.Or(unknown, c.MCC+c.MNC)
	}
	language := c.Language
	if i := slices.Index([]string{"in", "iw", "ji"}, language); i >= 0 {
		language = []string{"id", "he", "yi"}[i]
	}
	folder := joined("-",
		joined("_", c.MCC, c.MNC),
		joined("_", language, c.Script, c.Region),
		word(c.Orientation, "port", "vertical", "land", "horizontal"),
		word(c.UIMode, "television", "tv", "watch", "wearable", "car", "car"),
		word(c.Night, "night", darkFolder, "notnight", "light"),
		word(c.Density, "ldpi", "sdpi", "mdpi", "mdpi", "hdpi", "ldpi", "xhdpi", "xldpi", "xxhdpi", "xxldpi", "xxxhdpi", "xxxldpi", "nodpi", "", "anydpi", ""))
	if unknown != "" {
		return "", fmt.Errorf("HarmonyOS has no qualifier like %s; choose in code, with a media query or breakpoints", unknown)
	}
	return cmp.Or(folder, baseFolder), nil
}

func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
