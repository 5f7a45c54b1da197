// Package files owns how mig reads what people save and how it writes: text in
// any usual encoding, strict JSON, digests, and atomic edits that stay in their root.
package files

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mig/internal/diag"
)

// MaxText is the size limit of a file that people write.
const MaxText = 8 << 20

// Read returns the bytes of a regular file, and refuses one over the limit
// without reading it. A missing file matches fs.ErrNotExist.
func Read(path string, limit int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, diag.Inputf("%w", err)
	case !info.Mode().IsRegular():
		return nil, diag.Inputf("%s is not a file", path)
	case info.Size() > limit:
		return nil, diag.Inputf("%s is over the limit of %d MiB", path, limit>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, diag.Inputf("%w", err)
	}
	return data, nil
}

// ReadText reads a file that people write, as Text gives it.
func ReadText(path string) ([]byte, error) {
	data, err := Read(path, MaxText)
	return Text(data), err
}

// Text returns UTF-8 with no byte order mark and with LF line ends. That may be
// data itself, so a caller that edits the result clones it.
func Text(data []byte) []byte {
	if (len(data) == 0 || data[0] < utf8.RuneSelf) && bytes.IndexByte(data, '\r') < 0 {
		return data
	}
	// Neither decoder fails: bytes that are not text stay or become U+FFFD.
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
}

// Digest names content by the first 128 bits of its SHA-256. Pass text through
// Text first, so that a checkout with other line ends has the same digest.
func Digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:16])
}
