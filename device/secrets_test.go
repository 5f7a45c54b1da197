package device

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"net/url"
	"strings"
	"testing"
	"testing/quick"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/device/screen"
)

func whiteCapture(t testing.TB, dump string) *screen.Capture {
	t.Helper()
	pixels := image.NewRGBA(image.Rect(0, 0, 40, 40))
	draw.Draw(pixels, pixels.Rect, image.White, image.Point{}, draw.Src)
	var shot bytes.Buffer
	require.NoError(t, png.Encode(&shot, pixels))
	capture, err := screen.New(screen.Geometry{Platform: screen.Android, Density: 1}, shot.Bytes(), []byte(dump))
	require.NoError(t, err)
	return capture
}

// dumpsShowing has the text in a focused field at the top left, and "other" to its right.
func dumpsShowing(text string) []string {
	var inXML strings.Builder
	_ = xml.EscapeText(&inXML, []byte(text))
	inJSON, _ := json.Marshal(text)
	return []string{
		`<hierarchy><node text="` + inXML.String() + `" focused="true" bounds="[0,0][10,10]"/><node text="other" bounds="[10,0][20,10]"/></hierarchy>`,
		fmt.Sprintf(`{"attributes":{},"children":[{"attributes":{"text":%s,"originalText":%[1]s,"focused":"true","bounds":"[0,0][10,10]"}},{"attributes":{"text":"other","bounds":"[10,0][20,10]"}}]}`, inJSON),
	}
}

func TestASecretIsInNeitherTreeNorPixels(t *testing.T) {
	require.NoError(t, quick.Check(func(middle awkward) bool {
		secret := "zq" + string(middle) + "qz"
		s := newSecrets(map[string]string{"MIG_P": secret})
		for _, dump := range dumpsShowing("Hi " + strings.ToUpper(secret) + "!") {
			clean, err := s.scrub(whiteCapture(t, dump), nil, image.Rect(0, 30, 40, 40))
			require.NoError(t, err)
			assert.NotContains(t, string(clean.Dump), "ZQ")
			assert.Equal(t, "Hi ${MIG_P}!", clean.Tree.Children[0].Text)
			pixels, err := clean.Decode()
			require.NoError(t, err)
			assert.Equal(t, color.RGBA{A: 255}, pixels.At(5, 5), "the field")
			assert.Equal(t, color.RGBA{A: 255}, pixels.At(5, 35), "the keyboard")
			assert.Equal(t, color.RGBA{255, 255, 255, 255}, pixels.At(15, 5), "its neighbour")
		}
		for _, message := range []string{secret, fmt.Sprintf("%q", secret), url.QueryEscape(secret), excerpt(secret)} {
			assert.NotContains(t, s.hide(message), "zq")
		}
		return !t.Failed()
	}, seeded(100)))
}

func TestASecretThatLooksLikeStructureLeavesTheTreeWhole(t *testing.T) {
	s := newSecrets(map[string]string{"MIG_A": "true", "MIG_B": "[0,0]", "MIG_C": "node"})
	for _, dump := range dumpsShowing("nothing") {
		clean, err := s.scrub(whiteCapture(t, dump), nil, image.Rectangle{})
		require.NoError(t, err)
		assert.Equal(t, dump, string(clean.Dump))
	}
}

func TestVariablesAreReplacedOnce(t *testing.T) {
	s := newSecrets(map[string]string{"MIG_A": "${MIG_B}", "MIG_B": "word", "MIG_C": "wordy"})
	assert.Equal(t, "${MIG_B} ${MIG_B} $5 word", s.reveal("${MIG_A} $${MIG_B} $5 ${MIG_B}"))
	assert.Equal(t, "${MIG_C} ${MIG_B}", s.hide("wordy word"))
}

func FuzzScrub(f *testing.F) {
	f.Add(`p&"ss'<>`, "before ")
	f.Add("密码密码", "")
	f.Fuzz(func(t *testing.T, secret, around string) {
		s := newSecrets(map[string]string{"MIG_P": secret})
		for _, dump := range dumpsShowing(around + secret) {
			_, err := s.scrub(whiteCapture(t, dump), nil, image.Rectangle{})
			require.NoError(t, err)
		}
	})
}
