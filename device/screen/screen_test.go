package screen

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/testenv"
)

const (
	androidDump = `<?xml version='1.0' encoding='UTF-8' ?><hierarchy><node package="app" bounds="[0,0][40,80]">` +
		`<node class="Switch" resource-id="app:id/ok" text="A &amp; 好" package="app" checked="true" enabled="true" bounds="[1,2][30,40]"/>` +
		`<node text="gone" bounds="[0,90][40,80]"/></node></hierarchy>UI hierchary dumped to: /dev/tty`
	harmonyDump = `{"attributes":{"bounds":"[0,0][40,80]"},"children":[{"attributes":{"bundleName":"app","bounds":"[0,0][40,80]"},"children":[` +
		`{"attributes":{"type":"Switch","id":"ok","text":"A & 好","checked":"true","enabled":"","bounds":"[1,2][30,40]"}},` +
		`{"attributes":{"text":"gone","visible":"false","bounds":"[0,0][9,9]"}}]}]}`
)

func TestBothDumpsGiveOneTree(t *testing.T) {
	for _, dump := range []string{androidDump, harmonyDump, "\uFEFF\r\n" + harmonyDump} {
		tree, err := ParseTree([]byte(dump))
		require.NoError(t, err)
		expected := &Node{Type: "Switch", ID: "ok", Text: "A & 好", App: "app", Bounds: image.Rect(1, 2, 30, 40), Enabled: true, Checked: true}
		assert.Equal(t, []*Node{expected}, Selector{ID: "ok"}.Find(tree))
		assert.Empty(t, Selector{Text: "gone"}.Find(tree))
	}
	for _, dump := range []string{"", "{}", "<html/>", "ERROR: could not get idle state.", androidDump[:150], `{"attributes":{"bounds":"[0,0]"}}`} {
		_, err := ParseTree([]byte(dump))
		assert.Equal(t, diag.ExitInput, diag.ExitOf(err), dump)
	}
}

func TestRecordedDumps(t *testing.T) {
	for _, pattern := range []string{"android/uiautomator/*.xml", "harmony/layout/*.json"} {
		paths, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "recordings/devices"), pattern))
		require.NotEmpty(t, paths)
		for _, path := range paths {
			dump, err := os.ReadFile(path)
			require.NoError(t, err)
			tree, err := ParseTree(dump)
			require.NoError(t, err, path)
			assert.NotEmpty(t, tree.Children[0].App, path)
			assert.False(t, tree.Bounds.Empty(), path)
		}
	}
}

func FuzzParseTree(f *testing.F) {
	f.Add([]byte(androidDump))
	f.Add([]byte(harmonyDump))
	f.Fuzz(func(t *testing.T, dump []byte) {
		if tree, err := ParseTree(dump); tree == nil {
			require.Equal(t, diag.ExitInput, diag.ExitOf(err))
		}
	})
}

// rawPNG wraps rows that are already filtered.
func rawPNG(width, height, channels int, rows []byte) []byte {
	out := []byte(pngSignature)
	chunk := func(name string, body []byte) {
		named := append([]byte(name), body...)
		out = binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(out, uint32(len(body))), named...), crc32.ChecksumIEEE(named))
	}
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write(rows)
	_ = w.Close()
	size := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(width)), uint32(height))
	chunk("IHDR", append(size, 8, byte(4*channels-10), 0, 0, 0))
	chunk("IDAT", packed.Next(packed.Len()/2))
	chunk("IDAT", packed.Bytes())
	chunk("IEND", nil)
	return out
}

func decodesAsTheLibraryDoes(t *testing.T, data []byte) {
	expected, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return
	}
	pixels, err := (&Capture{Screenshot: data}).Decode()
	require.NoError(t, err)
	converted := image.NewRGBA(expected.Bounds())
	draw.Draw(converted, converted.Rect, expected, image.Point{}, draw.Src)
	require.Equal(t, converted.Pix, pixels.Pix)
}

func TestPNGsDecodeAsTheLibraryDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	fast := 0
	for range 400 {
		width, height, channels := 1+random.IntN(40), 1+random.IntN(8), 3+random.IntN(2)
		var rows []byte
		for y := range height {
			filter, row := byte(random.IntN(5)), make([]byte, channels*width)
			for range random.IntN(6) {
				row[channels*random.IntN(width)+random.IntN(3)] = byte(random.Uint32())
			}
			if channels == 4 && (y == 0 || filter == filterSub) && random.IntN(8) > 0 {
				filter, row[3] = filterSub, 255
			}
			rows = append(append(rows, filter), row...)
		}
		data := rawPNG(width, height, channels, rows)
		decodesAsTheLibraryDoes(t, data)
		if channels == 4 && decodePlainPNG(data, image.Pt(width, height)) != nil {
			fast++
		}
	}
	assert.Greater(t, fast, 20, "too few RGBA images took the fast path")
}

func FuzzPNG(f *testing.F) {
	f.Add(uint8(2), true, []byte{1, 9, 9, 9, 255, 0, 0, 0, 0, 4, 0, 0, 0, 0, 1, 2, 3, 0})
	f.Fuzz(func(t *testing.T, width uint8, alpha bool, rows []byte) {
		channels := map[bool]int{false: 3, true: 4}[alpha]
		stride := 1 + channels*int(width)
		decodesAsTheLibraryDoes(t, rawPNG(int(width), len(rows)/stride, channels, rows[:len(rows)/stride*stride]))
	})
}

func TestBadImagesAreRefused(t *testing.T) {
	_, err := New(Geometry{}, rawPNG(20_000, 20_000, 3, nil), nil)
	require.ErrorContains(t, err, "over the limit")

	whole := rawPNG(40, 80, 3, make([]byte, 121*80))
	flipped := bytes.Clone(whole)
	flipped[45] ^= 1
	for _, data := range [][]byte{nil, []byte("GIF89a"), whole[:60], flipped} {
		_, err = (&Capture{Screenshot: data}).Decode()
		assert.Equal(t, diag.ExitInput, diag.ExitOf(err))
	}
}

func TestCaptureIsStoredWhole(t *testing.T) {
	dir, geometry := t.TempDir(), Geometry{Platform: Android, App: "app", Density: 2, Insets: Insets{Top: 10}}
	for _, dump := range []string{harmonyDump, androidDump} {
		capture, err := New(geometry, rawPNG(40, 80, 3, make([]byte, 121*80)), []byte(dump))
		require.NoError(t, err)
		_, err = files.Apply(dir, capture.Files("."), false)
		require.NoError(t, err)
		loaded, err := Load(dir)
		require.NoError(t, err)
		assert.Equal(t, capture, loaded)

		assert.Equal(t, []image.Rectangle{image.Rect(2, 14, 10, 80)}, Mask{Rect: &[4]float64{1, 2, 5, 500}}.Bounds(loaded))
		pixels, err := loaded.Decode()
		require.NoError(t, err)
		assert.True(t, IsBlank(pixels, loaded.Geometry.Content()))
		pixels.Pix[pixels.PixOffset(5, 30)] = 255
		assert.False(t, IsBlank(pixels, loaded.Geometry.Content()))
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, geometryFile), []byte(`{"platform":"android","width":9,"height":9,"density":2}`), 0o644))
	_, err := Load(dir)
	assert.ErrorContains(t, err, "the screenshot is 40x80")
}
