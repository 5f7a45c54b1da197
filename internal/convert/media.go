package convert

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"mig/internal/convert/svg"
	"mig/internal/ohproject"
	"mig/inventory/res"
)

// read returns a file of the Android project.
func (c *Conversion) read(name string) ([]byte, error) {
	switch info, err := c.source.Stat(name); {
	case err != nil:
		return nil, errors.New("the file is unreadable, or a link that leads out of the Android project")
	case !info.Mode().IsRegular() || info.Size() > ohproject.MaxFile:
		return nil, fmt.Errorf("it is not a file of at most %d MiB", ohproject.MaxFile>>20)
	}
	return c.source.ReadFile(name)
}

// A drawable is an XML element, a bitmap's file, or else a colour.
type drawable struct {
	element *res.Element
	bitmap  string
	color   string
}

func (p palette) fileDrawable(file string) (drawable, error) {
	if path.Ext(file) != ".xml" {
		return drawable{bitmap: file}, nil
	}
	if root := p.Table.XML(file); root != nil {
		return drawable{element: root}, nil
	}
	return drawable{}, errors.New("its XML cannot be read")
}

func (p palette) namedDrawable(text string) (drawable, error) {
	text, ref, _ := p.Table.Follow(strings.TrimSpace(text), p.scope)
	if file, ok := p.Table.File(ref, p.scope.Config); ok && ref.Type != "color" {
		return p.fileDrawable(file.Path)
	}
	if text == "@null" {
		text = "#0000"
	}
	_, err := p.color(text)
	return drawable{color: text}, err
}

// inner returns what an item or a wrapper draws, be it named or nested.
func (p palette) inner(e *res.Element) (drawable, error) {
	if text := cmp.Or(e.Attr("android:drawable"), e.Attr("android:src")); text != "" {
		return p.namedDrawable(text)
	}
	if nested := cmp.Or(inlined(e, "android:drawable"), firstChild(e)); nested != nil {
		return drawable{element: nested}, nil
	}
	if color := e.Attr("android:color"); color != "" {
		return p.namedDrawable(color)
	}
	return drawable{}, errors.New("an item names no drawable")
}

func firstChild(e *res.Element) *res.Element {
	if e == nil || len(e.Children) == 0 {
		return nil
	}
	return e.Children[0]
}

// inlined returns the element that aapt:attr gives an attribute.
func inlined(e *res.Element, attribute string) *res.Element {
	for _, child := range e.Named("aapt:attr") {
		if child.Attr("name") == attribute {
			return firstChild(child)
		}
	}
	return nil
}

func (c *Conversion) media(r *Resource, v variant, device res.Config) ([]output, error) {
	p := c.palette(r, v.file, device)
	_, name := c.Table.HarmonyName(r.ref)
	find, text := p.fileDrawable, v.file
	if v.value != nil {
		find, text = p.namedDrawable, v.value.Element.Text
	}
	d, err := find(text)
	if err != nil {
		return nil, err
	}
	item := restingItem(d.element)
	if item == nil {
		return p.picture(d, name)
	}
	if d, err = p.inner(item); err != nil {
		return nil, err
	}
	outputs, err := p.picture(d, name)
	if err != nil {
		return nil, err
	}
	selector, _ := find(text)
	return append(outputs, p.eachState(selector.element, p.part)...), nil
}

// part converts an item's drawable, unless it is a bitmap with a name of its own.
func (p palette) part(item *res.Element, name string) ([]output, string, error) {
	d, err := p.inner(item)
	if err != nil {
		return nil, "", err
	}
	outputs, err := p.picture(d, name)
	if ref, _ := res.ParseRef(item.Attr("android:drawable")); err == nil && d.bitmap != "" && len(p.Table.Files(ref)) > 0 {
		p.resource.needs = append(p.resource.needs, ref)
		return nil, p.Table.Harmony(ref), nil
	}
	return outputs, "", err
}

// picture returns the media file that shows a drawable.
func (p palette) picture(d drawable, name string) ([]output, error) {
	if e := d.element; e != nil && (e.Name == "bitmap" || e.Name == "nine-patch") {
		if len(e.Attrs) > 1 {
			p.lose("a bitmap's tint, tiling and gravity are not baked in; set them on the Image")
		}
		var err error
		if d, err = p.inner(e); err != nil {
			return nil, err
		}
	}
	o := output{kind: mediaKind, name: name, ext: ".svg"}
	var err error
	if d.bitmap == "" {
		o.data, err = p.render(d)
	} else {
		o.ext = strings.ToLower(path.Ext(d.bitmap))
		o.data, err = p.bitmap(d.bitmap)
	}
	if err != nil {
		return nil, err
	}
	return []output{o}, nil
}

func (p palette) bitmap(file string) ([]byte, error) {
	if ext := strings.ToLower(path.Ext(file)); !slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".svg"}, ext) {
		return nil, fmt.Errorf("ArkUI draws no %s images", ext)
	}
	data, err := p.read(file)
	if err != nil || !strings.HasSuffix(file, ".9.png") {
		return data, err
	}
	data, patch, err := stripNinePatch(data)
	if err != nil {
		return nil, err
	}
	// The base variant comes first, and the insets are in its pixels.
	if p.resource.Slice == nil {
		p.resource.Slice = &patch
		p.note(patch.String())
	}
	if patch.bands > 2 {
		p.lose("ArkUI stretches one band each way, so a nine-patch's several are joined")
	}
	return data, nil
}

// layeredIcon converts an adaptive icon into NAME__layered. Only an app's icon can be layered,
// so it returns the variants for the plain name: the legacy bitmaps if there are any.
func (c *Conversion) layeredIcon(r *Resource, all []variant) []variant {
	isAdaptive := func(v variant) bool {
		return v.value == nil && (r.Type == "mipmap" || r.Type == "drawable") && path.Ext(v.file) == ".xml" &&
			c.Table.XML(v.file) != nil && c.Table.XML(v.file).Name == "adaptive-icon"
	}
	i := slices.IndexFunc(all, isAdaptive)
	if i < 0 {
		return all
	}
	p, icon := c.palette(r, all[i].file, res.Config{}), c.Table.XML(all[i].file)
	_, name := c.Table.HarmonyName(r.ref)
	outputs := []output{{kind: mediaKind, name: name + layeredSuffix, ext: ".json", data: fmt.Appendf(nil,
		"{\n  \"layered-image\": {\n    \"background\": \"$media:%[1]s__background\",\n    \"foreground\": \"$media:%[1]s__foreground\"\n  }\n}\n", name)}}
	for _, layer := range []string{"background", "foreground"} {
		d, err := p.inner(icon.Child(layer))
		part := []output{{kind: mediaKind, name: name + "__" + layer, ext: ".svg"}}
		if err == nil && d.bitmap != "" {
			part, err = p.picture(d, part[0].name)
		} else if err == nil {
			part[0].data, err = p.renderIn(d, svg.Rect{W: 108, H: 108})
		}
		if err != nil {
			p.lose("its " + layer + " layer: " + err.Error())
			outputs = nil
			break
		}
		outputs = append(outputs, part...)
	}
	for _, o := range outputs {
		o.folder = baseFolder
		r.layers = append(r.layers, o)
		p.note("an adaptive icon is also the layered image $media:NAME" + layeredSuffix + ", for app.json5 and module.json5")
	}
	if legacy := slices.DeleteFunc(slices.Clone(all), isAdaptive); len(legacy) > 0 {
		return legacy
	}
	return all
}

// layeredSuffix ends the name of an adaptive icon's layered image.
const layeredSuffix = "__layered"

func (c *Conversion) raw(r *Resource) {
	file, ok := c.Table.File(r.ref, res.Config{})
	if !ok || r.Type == "font" && path.Ext(file.Path) == ".xml" {
		r.lose(r.File, "HarmonyOS has no font families or aliases of files; register each font file with font.registerFont")
		return
	}
	for _, other := range c.Table.Files(r.ref) {
		if other != file {
			r.lose(other.Path, "raw files have no qualifiers on HarmonyOS, so only the default variant is copied")
		}
	}
	if r.Type == "font" {
		r.note(r.File, "call font.registerFont with the raw file before using the font")
	}
	c.copyRaw(r, r.Type+"/"+path.Base(file.Path))
}

func (c *Conversion) copyRaw(r *Resource, name string) {
	data, err := c.read(r.File)
	if err != nil {
		r.lose(r.File, err.Error())
		return
	}
	r.Harmony, r.outputs = "$rawfile("+ohproject.Quote(name)+")", []output{{folder: rawFolder, name: name, data: data}}
}

// assets copies those of all merged modules, and Compose Multiplatform's files.
func (c *Conversion) assets() (resources []*Resource) {
	seen := map[string]bool{}
	add := func(dir, prefix string) {
		_ = fs.WalkDir(c.source.FS(), dir, func(file string, entry fs.DirEntry, err error) error {
			name := path.Join(prefix, strings.TrimPrefix(file, dir+"/"))
			switch {
			case errors.Is(err, fs.ErrNotExist):
			case err == nil && res.Ignored(entry.Name()) && entry.IsDir():
				return fs.SkipDir
			case err == nil && (entry.IsDir() || res.Ignored(entry.Name()) || seen[name]):
			default: // copyRaw reports what cannot be read
				r := &Resource{Android: "assets/" + name, Type: "asset", File: file, ref: res.Ref{Type: "asset", Name: name}}
				c.copyRaw(r, name)
				resources, seen[name] = append(resources, r), true
			}
			return nil
		})
	}
	for _, module := range c.project.Merged() {
		for _, dir := range module.Assets {
			add(dir, "")
		}
		for _, dir := range module.Res {
			add(dir+"/files", "files")
		}
	}
	slices.SortFunc(resources, func(a, b *Resource) int { return a.ref.Compare(b.ref) })
	return resources
}
