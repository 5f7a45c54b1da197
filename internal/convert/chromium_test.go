package convert

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/testenv"
	"mig/inventory/res"
)

// An unbaked drawing leaves the path data, transforms, clips and tint of a vector to the browser.
type unbaked struct {
	palette
	ids int
}

func (u *unbaked) paint(text string) string {
	color, err := u.color(text)
	if err != nil {
		return "none"
	}
	return fmt.Sprintf("#%06X%02X", uint32(color&0xFFFFFF), uint32(color>>24))
}

func (u *unbaked) vector(e *res.Element) string {
	body := u.group(e)
	if tint := e.Attr("android:tint"); tint != "" {
		body = fmt.Sprintf(`<filter id="t" filterUnits="userSpaceOnUse" x="0" y="0" width="100%%" height="100%%" color-interpolation-filters="sRGB"><feFlood flood-color=%q/><feComposite operator="in" in2="SourceAlpha"/></filter><g filter="url(#t)">%s</g>`, u.paint(tint), body)
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%g" height="%g" viewBox="0 0 %g %g" preserveAspectRatio="none"><g opacity="%g">%s</g></svg>`,
		u.attr(e, "width", 0), u.attr(e, "height", 0), u.attr(e, "viewportWidth", 0), u.attr(e, "viewportHeight", 0), u.attr(e, "alpha", 1), body)
}

func (u *unbaked) group(group *res.Element) (out string) {
	var closing strings.Builder
	for _, e := range group.Children {
		number := func(name string, usual float64) float64 { return u.attr(e, name, usual) }
		data, _ := u.Table.Resolve(e.Attr("android:pathData"), u.scope)
		rule := strings.ToLower(cmp.Or(e.Attr("android:fillType"), "nonzero"))
		switch u.ids++; e.Name {
		case "group":
			x, y := number("pivotX", 0), number("pivotY", 0)
			out += fmt.Sprintf(`<g transform="translate(%g %g) rotate(%g) scale(%g %g) translate(%g %g)">%s</g>`,
				x+number("translateX", 0), y+number("translateY", 0), number("rotation", 0), number("scaleX", 1), number("scaleY", 1), -x, -y, u.group(e))
		case "clip-path":
			out += fmt.Sprintf(`<clipPath id="c%[1]d"><path d="%[2]s" clip-rule="%[3]s"/></clipPath><g clip-path="url(#c%[1]d)">`, u.ids, data, rule)
			closing.WriteString("</g>")
		case "path":
			fillDefs, fill := u.gradient(e, "fill")
			strokeDefs, stroke := u.gradient(e, "stroke")
			out += fmt.Sprintf(`%s<path d="%s" fill=%q stroke=%q fill-rule=%q fill-opacity="%g" stroke-opacity="%g" stroke-width="%g" stroke-linecap=%q stroke-linejoin=%q stroke-miterlimit="%g"/>`,
				fillDefs+strokeDefs, data, fill, stroke, rule, number("fillAlpha", 1), number("strokeAlpha", 1), number("strokeWidth", 0),
				e.Attr("android:strokeLineCap"), e.Attr("android:strokeLineJoin"), number("strokeMiterLimit", 4))
		}
	}
	return out + closing.String()
}

func (u *unbaked) gradient(path *res.Element, role string) (defs, paint string) {
	e := inlined(path, "android:"+role+"Color")
	if e == nil {
		return "", u.paint(path.Attr("android:" + role + "Color"))
	}
	for _, stop := range [][2]string{{"0", "start"}, {"0.5", "center"}, {"1", "end"}} {
		if color := e.Attr("android:" + stop[1] + "Color"); color != "" && len(e.Children) == 0 {
			defs += fmt.Sprintf(`<stop offset=%q stop-color=%q/>`, stop[0], u.paint(color))
		}
	}
	for _, item := range e.Children {
		defs += fmt.Sprintf(`<stop offset=%q stop-color=%q/>`, item.Attr("android:offset"), u.paint(item.Attr("android:color")))
	}
	id, number := fmt.Sprint(role, u.ids), func(name string) float64 { return u.attr(e, name, 0) }
	return fmt.Sprintf(`<%[1]sGradient id=%[2]q gradientUnits="userSpaceOnUse" x1="%[3]g" y1="%[4]g" x2="%[5]g" y2="%[6]g" cx="%[7]g" cy="%[8]g" r="%[9]g">%[10]s</%[1]sGradient>`,
		cmp.Or(e.Attr("android:type"), "linear"), id, number("startX"), number("startY"), number("endX"), number("endY"),
		number("centerX"), number("centerY"), number("gradientRadius"), defs), "url(#" + id + ")"
}

func randomVectors() map[string]string {
	random := rand.New(rand.NewPCG(3, 3))
	n := func(from, to float64) string { return fmt.Sprintf("%.2f", from+(to-from)*random.Float64()) }
	data := func() string {
		var text strings.Builder
		text.WriteString("M" + n(4, 20) + "," + n(4, 20))
		for range 5 {
			command := "LHVCSQTAZlhvcsqtaz"[random.IntN(18)]
			text.WriteString(string(command))
			if command|0x20 == 'a' {
				fmt.Fprintf(&text, "%s %s %s %d,%d ", n(1, 9), n(1, 9), n(0, 180), random.IntN(2), random.IntN(2))
			}
			for range map[byte]int{'l': 2, 'h': 1, 'v': 1, 'c': 6, 's': 4, 'q': 4, 't': 2, 'a': 2}[command|0x20] {
				if command < 'a' {
					text.WriteString(n(0, 24) + " ")
				} else {
					text.WriteString(n(-9, 9) + " ")
				}
			}
		}
		return text.String()
	}
	vectors := map[string]string{}
	for i := range 80 {
		scale, path, root := n(0.6, 1.3), "", ""
		other := "-" + scale
		switch i % 4 {
		case 0:
			other, path = n(0.5, 1.5), `><aapt:attr name="android:fillColor"><gradient android:startX="4" android:startY="2" android:endX="18" android:endY="20" android:startColor="#F00" android:centerColor="#8000FF00" android:endColor="#00F"/></aapt:attr></path>`
		case 1:
			path = `><aapt:attr name="android:fillColor"><gradient android:type="radial" android:centerX="10" android:centerY="12" android:gradientRadius="9"><item android:offset="0" android:color="#FF0"/><item android:offset="1" android:color="#00F"/></gradient></aapt:attr></path>`
		case 2:
			path = `android:strokeColor="#C0008000" android:strokeWidth="1.5" android:strokeLineCap="round" android:strokeLineJoin="round"/>`
		case 3:
			root, path = `android:tint="#CCAA0055" android:alpha="0.8"`, `android:fillColor="#000" android:fillType="evenOdd"/>`
		}
		vectors[fmt.Sprintf("res/drawable/v%d.xml", i)] = fmt.Sprintf(`<vector android:width="48dp" android:height="48dp" android:viewportWidth="24" android:viewportHeight="24" %s>
			<group android:rotation="%s" android:pivotX="12" android:pivotY="11" android:translateX="%s"><clip-path android:pathData="M2,2h20v17h-20z"/>
			<group android:scaleX="%s" android:scaleY="%s" android:rotation="20" android:pivotX="12" android:pivotY="12"><path android:pathData="%s" %s</group></group></vector>`,
			root, n(0, 360), n(-2, 2), scale, other, data(), path)
	}
	return vectors
}

const cell, columns = 96, 16

// sheet has Chromium draw each SVG in a cell of a grid.
func sheet(t *testing.T, chromium string, pictures []string) image.Image {
	t.Helper()
	dir := t.TempDir()
	var page strings.Builder
	page.WriteString(`<body style="margin:0;background:#9ab">`)
	for i, picture := range pictures {
		fmt.Fprintf(&page, `<img style="position:absolute;left:%dpx;top:%dpx;max-width:%[3]dpx;max-height:%[3]dpx;width:%[3]dpx;object-fit:contain" src="data:image/svg+xml;base64,%s">`,
			i%columns*cell, i/columns*cell, cell, base64.StdEncoding.EncodeToString([]byte(picture)))
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "page.html"), []byte(page.String()), 0o600))
	out, err := exec.Command(chromium, "--headless", "--no-sandbox", "--disable-gpu", "--hide-scrollbars", "--disable-background-networking",
		"--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir="+dir, "--screenshot="+filepath.Join(dir, "page.png"),
		fmt.Sprintf("--window-size=%d,%d", columns*cell, (len(pictures)/columns+4)*cell), filepath.Join(dir, "page.html")).CombinedOutput()
	require.NoError(t, err, "%s", out)
	shot, err := imaging.Open(filepath.Join(dir, "page.png"))
	require.NoError(t, err)
	return shot
}

// differing is the share of a cell's pixels that are more than 32 of 255 apart in some channel.
func differing(shot image.Image, a, b int) (share float64) {
	pixels := func(i int) []uint8 {
		return imaging.Crop(shot, image.Rect(0, 0, cell, cell).Add(image.Pt(i%columns*cell, i/columns*cell))).Pix
	}
	ours, theirs := pixels(a), pixels(b)
	for i := 0; i < len(ours); i += 4 {
		if slices.ContainsFunc([]int{i, i + 1, i + 2}, func(j int) bool { return max(ours[j], theirs[j])-min(ours[j], theirs[j]) > 32 }) {
			share += 1.0 / (cell * cell)
		}
	}
	return share
}

func TestBakedVectorsLookAsChromiumDrawsThemUnbaked(t *testing.T) {
	chromium := testenv.Program(t, "chromium")
	eachApp(t, randomVectors(), func(t *testing.T, c *Conversion) {
		var names, pictures []string
		for _, r := range c.Resources {
			if file, _ := c.Table.File(r.ref, res.Config{}); path.Ext(file.Path) == ".xml" && c.Table.XML(file.Path).Name == "vector" {
				baked, _, _ := c.Picture(r.ref)
				assert.Equal(t, Converted, r.Status, "%s: %v", r.Android, r.Remarks)
				u := &unbaked{palette: c.palette(&Resource{}, "", res.Config{})}
				names, pictures = append(names, r.Android), append(pictures, string(baked), u.vector(c.Table.XML(file.Path)))
			}
		}
		shot, worst, drawn := sheet(t, chromium, pictures), 0.0, 0
		for i, name := range names {
			share := differing(shot, 2*i, 2*i+1)
			assert.Less(t, share, 0.01, name)
			// The cell after the last is empty, so this shows that the comparison can fail.
			if worst = max(worst, share); differing(shot, 2*i, len(pictures)) > 0.01 {
				drawn++
			}
		}
		t.Logf("%d vectors, %d visible; at worst %.2f%% of the pixels differ", len(names), drawn, 100*worst)
		require.Greater(t, drawn, len(names)/2)
	})
}
