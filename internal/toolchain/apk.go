package toolchain

import (
	"encoding/binary"
	"unicode/utf16"

	"mig/device"
	"mig/device/screen"
	"mig/internal/diag"
)

// readyAPK stands in for the Android build, where the app no longer builds.
func (b Builder) readyAPK(shelf shelf) (Build, error) {
	app, err := b.describeAPK()
	if err != nil {
		return Build{}, err
	}
	return shelf.put("", app, nil)
}

func (b Builder) describeAPK() (device.App, error) {
	path := thisHost().resolve(b.Root, b.Settings.APK)
	manifest, err := unzip(path, "AndroidManifest.xml")
	if err != nil {
		return device.App{}, diag.Inputf("mig.json: build.apk is %s, which is no APK: %w", b.Settings.APK, err)
	}
	id := manifestPackage(manifest)
	if id == "" {
		return device.App{}, diag.Inputf("mig.json: build.apk is %s, whose manifest names no package", b.Settings.APK)
	}
	return device.App{Platform: screen.Android, ID: id, Files: []string{path}}, nil
}

// A chunk is a part of Android's binary XML (ResourceTypes.h). Reading past its end
// gives zeros, so a damaged file has no package and needs no other check.
type chunk []byte

const (
	stringPool   = 0x0001
	startElement = 0x0102
)

func (c chunk) from(offset int) chunk { return c[min(uint(offset), uint(len(c))):] }

func (c chunk) padded(offset, size int) []byte {
	field := make([]byte, size)
	copy(field, c.from(offset))
	return field
}

func (c chunk) u16(offset int) int { return int(binary.LittleEndian.Uint16(c.padded(offset, 2))) }
func (c chunk) u32(offset int) int { return int(binary.LittleEndian.Uint32(c.padded(offset, 4))) }

// manifestPackage reads the package attribute of a compiled manifest's first element.
func manifestPackage(manifest chunk) string {
	var pool chunk
	for c := manifest.from(8); c.u32(4) >= 8; c = c.from(c.u32(4)) {
		switch c.u16(0) {
		case stringPool:
			pool = c
		case startElement:
			element := c.from(c.u16(2))
			for i := range element.u16(12) {
				attribute := element.from(element.u16(8) + i*element.u16(10))
				if pool.text(attribute.u32(4)) == "package" {
					return pool.text(attribute.u32(8))
				}
			}
			return ""
		}
	}
	return ""
}

// text returns a string of a pool, if it is short enough to be a name.
func (c chunk) text(index int) string {
	if index >= c.u32(8) {
		return ""
	}
	entry := c.from(c.u32(20)).from(c.u32(c.u16(2) + 4*index))
	if isUTF8 := c.u32(16)&0x100 != 0; isUTF8 {
		if lengths := entry.padded(0, 2); lengths[0] < 0x80 {
			return string(entry.padded(2, int(lengths[1])))
		}
		return ""
	}
	units := make([]uint16, min(entry.u16(0), 256))
	for i := range units {
		units[i] = uint16(entry.u16(2 + 2*i))
	}
	return string(utf16.Decode(units))
}
