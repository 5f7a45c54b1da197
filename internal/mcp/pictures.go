package mcp

import (
	"bytes"
	"fmt"
	"image/png"
	"path"
	"path/filepath"

	"github.com/disintegration/imaging"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"mig/device/screen"
	"mig/internal/migrate"
)

const (
	// Each picture costs a model about as much as two pages of text.
	mostPictures = 4
	// Models see no more than this, and their services refuse much larger images.
	longestSide = 1568
)

func verifyPictures(result migrate.VerifyResult) []string { return result.Pictures }
func diffPicture(result migrate.DiffResult) []string      { return []string{result.Picture} }
func captureScreen(result migrate.CaptureResult) []string { return []string{path.Dir(result.Files[0])} }

// images gives each picture after its name, and says what it leaves out.
func images(dir string, paths []string) (content []sdk.Content) {
	for _, path := range paths[:min(len(paths), mostPictures)] {
		data, err := fitted(filepath.Join(dir, path))
		if err != nil {
			content = append(content, &sdk.TextContent{Text: "a picture cannot be shown: " + err.Error()})
			continue
		}
		content = append(content, &sdk.TextContent{Text: path}, &sdk.ImageContent{MIMEType: "image/png", Data: data})
	}
	if left := len(paths) - mostPictures; left > 0 {
		content = append(content, &sdk.TextContent{Text: fmt.Sprintf("%d more pictures are in the files that the result names", left)})
	}
	return content
}

func fitted(path string) ([]byte, error) {
	capture, err := screen.Load(path)
	if err != nil {
		return nil, err
	}
	picture, err := capture.Decode()
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = imaging.Encode(&out, imaging.Fit(picture, longestSide, longestSide, imaging.Box), imaging.PNG, imaging.PNGCompressionLevel(png.BestSpeed))
	return out.Bytes(), err
}
