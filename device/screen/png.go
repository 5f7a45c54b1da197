package screen

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"io"

	"github.com/klauspost/compress/flate"
)

// decodePlainPNG decodes what phones write: 8-bit RGB or opaque RGBA, not
// interlaced. It is several times faster than image/png on screenshots, whose
// pixels mostly repeat their neighbours. For any other or damaged file it
// returns nil, and image/png has the last word.
func decodePlainPNG(data []byte, size image.Point) *image.RGBA {
	stream, channels := plainPNGStream(data)
	if stream == nil {
		return nil
	}
	var (
		pixels   = image.NewRGBA(image.Rectangle{Max: size})
		inflater = flate.NewReader(bytes.NewReader(stream))
		line     = make([]byte, 1+channels*size.X+1) // the filter, the pixels, and room to read the last one as a word
		zeros    = make([]byte, pixels.Stride)
		above    = zeros
	)
	for y := range size.Y {
		if _, err := io.ReadFull(inflater, line[:len(line)-1]); err != nil {
			return nil
		}
		filter, deltas, row := line[0], line[1:len(line)-1], pixels.Pix[y*pixels.Stride:][:pixels.Stride]
		switch {
		case y > 0 && (filter == filterUp || filter == filterPaeth) && bytes.Equal(deltas, zeros[:len(deltas)]):
			copy(row, above)
		case filter > filterPaeth || !unfilter(filter, line[1:], channels, above, row):
			return nil
		}
		above = row
	}
	return pixels
}

// plainPNGStream returns the deflate stream of an intact file. The chunks' own
// checksums cover it, so that of zlib is not needed.
func plainPNGStream(data []byte) (stream []byte, channels int) {
	const zlibHeader = 2
	stream = make([]byte, 0, len(data))
	for rest := data[len(pngSignature):]; len(rest) >= 12; {
		length := int64(binary.BigEndian.Uint32(rest))
		if length > int64(len(rest)-12) || crc32.ChecksumIEEE(rest[4:8+length]) != binary.BigEndian.Uint32(rest[8+length:]) {
			break
		}
		switch body := rest[8 : 8+length]; string(rest[4:8]) {
		case "IHDR":
			switch string(body[min(8, length):]) {
			case "\x08\x02\x00\x00\x00":
				channels = 3
			case "\x08\x06\x00\x00\x00":
				channels = 4
			}
		case "IDAT":
			stream = append(stream, body...)
		case "tRNS":
			return nil, 0
		case "IEND":
			if channels == 0 || len(stream) < zlibHeader {
				return nil, 0
			}
			return stream[zlibHeader:], channels
		}
		rest = rest[12+length:]
	}
	return nil, 0
}

const (
	filterNone = iota
	filterSub
	filterUp
	filterAverage
	filterPaeth
)

// unfilter restores one row, a whole pixel at a time, and reports whether it is opaque.
func unfilter(filter byte, deltas []byte, channels int, above, row []byte) (opaque bool) {
	const alpha = 0xFF000000
	var added, left, upLeft uint32
	if channels == 3 {
		added = alpha
	}
	all := uint32(alpha)
	for x := 0; len(row) >= 4 && len(above) >= 4; x, row, above = x+channels, row[4:], above[4:] {
		up, delta := binary.LittleEndian.Uint32(above), binary.LittleEndian.Uint32(deltas[x:])
		// A run of zeros repeats the row above, or the pixel to the left.
		if delta == 0 && up >= alpha && (filter == filterSub || filter == filterUp || filter == filterPaeth && left == upLeft) {
			if n := 4 * min(zeroRun(deltas[x:])/channels, len(row)/4); n > 4 && left >= alpha {
				if filter == filterSub {
					binary.LittleEndian.PutUint32(row, left)
					for filled := 4; filled < n; filled *= 2 {
						copy(row[filled:n], row[:filled])
					}
				} else {
					copy(row[:n], above)
				}
				left, upLeft = binary.LittleEndian.Uint32(row[n-4:]), binary.LittleEndian.Uint32(above[n-4:])
				x, row, above = x+(n/4-1)*channels, row[n-4:], above[n-4:]
				continue
			}
		}
		var guess uint32
		switch {
		case filter == filterUp, filter == filterPaeth && left == upLeft:
			guess = up
		case filter == filterSub, filter == filterPaeth && up == upLeft:
			guess = left
		case filter == filterPaeth:
			guess = paeth(left, up, upLeft)
		case filter == filterAverage:
			guess = left&up + (left^up)>>1&0x7F7F7F7F
		}
		// Four bytes are added at once, with no carry from one to the next.
		left, upLeft = (delta&0x7F7F7F7F+guess&0x7F7F7F7F)^(delta^guess)&0x80808080|added, up
		binary.LittleEndian.PutUint32(row, left)
		all &= left
	}
	return all == alpha
}

// zeroRun is how many bytes at the start are zero, in whole words.
func zeroRun(data []byte) (n int) {
	for len(data)-n >= 8 && binary.LittleEndian.Uint64(data[n:]) == 0 {
		n += 8
	}
	return n
}

func paeth(left, up, upLeft uint32) (guess uint32) {
	for shift := 0; shift < 32; shift += 8 {
		a, b, c := int(uint8(left>>shift)), int(uint8(up>>shift)), int(uint8(upLeft>>shift))
		fromA, fromB, fromC := max(b-c, c-b), max(a-c, c-a), max(a+b-2*c, 2*c-a-b)
		if fromC < fromB {
			b, fromB = c, fromC
		}
		if fromB < fromA {
			a = b
		}
		guess |= uint32(a) << shift
	}
	return guess
}
