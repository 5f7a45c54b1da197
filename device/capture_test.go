package device

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyAThinChangeInTheFocusedFieldIsACaret(t *testing.T) {
	now := whiteCapture(t, dumpsShowing("a")[0])
	for area, caret := range map[image.Rectangle]bool{
		image.Rect(4, 1, 6, 9): true, image.Rect(1, 1, 9, 9): false, image.Rect(14, 1, 16, 9): false, image.Rect(39, 39, 40, 40): false,
	} {
		pixels, err := now.Decode()
		require.NoError(t, err)
		blackOut(pixels, area)
		var earlier bytes.Buffer
		require.NoError(t, png.Encode(&earlier, pixels))

		moving, err := (&player{}).changed(earlier.Bytes(), now)
		require.NoError(t, err)
		assert.Equal(t, area, moving)
		assert.Equal(t, caret, isCaret(moving, now), area)
	}
}
