package screen

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
)

// The files of a capture folder.
const (
	pngFile      = "screen.png"
	jpegFile     = "screen.jpeg"
	xmlFile      = "tree.xml"
	jsonFile     = "tree.json"
	geometryFile = "device.json"
)

const (
	maxScreenshotBytes = 128 << 20
	maxDumpBytes       = 64 << 20
)

// New checks what a device's tools gave and makes a capture of it. The dump may
// be nil. The screenshot's own size replaces that of the geometry, because a
// foldable reports the size of another display.
func New(geometry Geometry, screenshot, dump []byte) (*Capture, error) {
	size, err := imageSize(screenshot)
	if err != nil {
		return nil, err
	}
	if geometry != (Geometry{}) {
		geometry.Width, geometry.Height = size.X, size.Y
		if err := geometry.validate(); err != nil {
			return nil, err
		}
	}
	capture := &Capture{Geometry: geometry, Screenshot: screenshot, Dump: dump}
	if dump != nil {
		if capture.Tree, err = ParseTree(dump); err != nil {
			return nil, err
		}
	}
	return capture, nil
}

func (g Geometry) validate() error {
	in := g.Insets
	switch {
	case g.Platform != Android && g.Platform != Harmony:
		return diag.Inputf(`the platform is %q; use "android" or "harmony"`, g.Platform)
	case !(g.Density >= 0.5 && g.Density <= 8):
		return diag.Inputf("the density is %g; it is in pixels per dp, from 0.5 to 8", g.Density)
	case min(in.Top, in.Bottom, in.Left, in.Right) < 0 || max(in.Top, in.Bottom) > g.Height || max(in.Left, in.Right) > g.Width,
		4*(in.Top+in.Bottom) > 3*g.Height, 4*(in.Left+in.Right) > 3*g.Width:
		return diag.Inputf("the insets %+v do not fit a screen of %dx%d; they may take three quarters of it at most", in, g.Width, g.Height)
	}
	return nil
}

// Content is the area inside the system bars.
func (g Geometry) Content() image.Rectangle {
	return image.Rect(g.Insets.Left, g.Insets.Top, g.Width-g.Insets.Right, g.Height-g.Insets.Bottom)
}

// Load reads a capture folder, or a bare PNG or JPEG image.
func Load(path string) (*Capture, error) {
	capture, err := load(path)
	if err != nil && !strings.Contains(err.Error(), path) {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return capture, err
}

func load(path string) (*Capture, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		screenshot, err := files.Read(path, maxScreenshotBytes)
		if err != nil {
			return nil, err
		}
		return New(Geometry{}, screenshot, nil)
	}
	screenshot, screenshotErr := readEither(path, pngFile, jpegFile, maxScreenshotBytes)
	dump, dumpErr := readEither(path, xmlFile, jsonFile, maxDumpBytes)
	text, geometryErr := files.ReadText(filepath.Join(path, geometryFile))
	if err := cmp.Or(screenshotErr, dumpErr, geometryErr); err != nil {
		return nil, err
	}
	var geometry Geometry
	if err := files.DecodeJSON(filepath.Join(path, geometryFile), text, &geometry); err != nil {
		return nil, err
	}
	if err := geometry.validate(); err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Join(path, geometryFile), err)
	}
	capture, err := New(geometry, screenshot, dump)
	if err == nil && capture.Geometry != geometry {
		return nil, diag.Inputf("the screenshot is %dx%d, but %s says %dx%d; capture it again",
			capture.Geometry.Width, capture.Geometry.Height, geometryFile, geometry.Width, geometry.Height)
	}
	return capture, err
}

// readEither refuses a folder with both files, since one of them is left over
// from another moment.
func readEither(dir, first, second string, limit int64) ([]byte, error) {
	a, errA := files.Read(filepath.Join(dir, first), limit)
	b, errB := files.Read(filepath.Join(dir, second), limit)
	switch noA, noB := errors.Is(errA, fs.ErrNotExist), errors.Is(errB, fs.ErrNotExist); {
	case noA && noB:
		return nil, diag.Inputf("%s is not a capture: it has no %s or %s (%w)", dir, first, second, fs.ErrNotExist)
	case noB:
		return a, errA
	case noA:
		return b, errB
	default:
		return nil, diag.Inputf("%s has both %s and %s; delete the older one", dir, first, second)
	}
}

// Files returns the edits that store the capture in dir, a slash-separated
// path. They include the removal of an earlier capture's files in other formats.
func (c *Capture) Files(dir string) []files.Edit {
	screenshot, otherScreenshot := jpegFile, pngFile
	if isPNG(c.Screenshot) {
		screenshot, otherScreenshot = pngFile, jpegFile
	}
	tree, otherTree := jsonFile, xmlFile
	if isXML(files.Text(c.Dump)) {
		tree, otherTree = xmlFile, jsonFile
	}
	return []files.Edit{
		{Path: path.Join(dir, screenshot), Content: c.Screenshot},
		{Path: path.Join(dir, tree), Content: c.Dump, Remove: c.Dump == nil},
		{Path: path.Join(dir, geometryFile), Content: files.EncodeJSON(c.Geometry)},
		{Path: path.Join(dir, otherScreenshot), Remove: true},
		{Path: path.Join(dir, otherTree), Remove: true},
	}
}
