package res

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A Config is the parsed qualifiers of a resource folder. The zero value is the default.
type Config struct {
	MCC, MNC                 string // mcc460, mnc00
	Language, Script, Region string
	Orientation              string // port, land
	UIMode                   string // television, watch, car…
	Night                    string // night, notnight
	Density                  string // hdpi, nodpi, anydpi…
	API                      int
	// Width is a least width in dp that every phone has, so it rules nothing out.
	Width int
	Other string // the rest, such as sw600dp-ldrtl
}

// phoneWidth is that of the narrowest current phones, in dp.
const phoneWidth = 360

// ParseConfig reads qualifiers such as zh-rCN-night-v23.
func ParseConfig(qualifiers string) (c Config) {
	var other []string
	for part := range strings.SplitSeq(qualifiers, "-") {
		lower := strings.ToLower(part)
		api, err := strconv.Atoi(strings.TrimPrefix(lower, "v"))
		width, _ := strconv.Atoi(strings.TrimSuffix(strings.TrimLeft(lower, "sw"), "dp"))
		switch {
		case part == "":
		case 0 < width && width <= phoneWidth && strings.HasSuffix(lower, "dp"):
			c.Width = width
		case err == nil && lower[0] == 'v':
			c.API = api
		case lower == "port" || lower == "land":
			c.Orientation = lower
		case lower == "night" || lower == "notnight":
			c.Night = lower
		case slices.Contains([]string{"car", "desk", "television", "appliance", "watch", "vrheadset"}, lower):
			c.UIMode = lower
		case strings.HasSuffix(lower, "dpi"):
			c.Density = lower
		case len(lower) > 3 && strings.HasPrefix(lower, "mcc"):
			c.MCC = lower
		case len(lower) > 3 && strings.HasPrefix(lower, "mnc"):
			c.MNC = lower
		case strings.HasPrefix(lower, "b+"):
			other = append(other, c.readLanguageTag(lower[2:])...)
		case c.Language != "" && len(lower) == 3 && lower[0] == 'r' && isLetters(lower):
			c.Region = strings.ToUpper(lower[1:])
		case c.Language == "" && (len(lower) == 2 || len(lower) == 3) && lower != "hdr" && isLetters(lower):
			c.Language = lower
		default:
			other = append(other, part)
		}
	}
	c.Other = strings.Join(other, "-")
	return c
}

func (c *Config) readLanguageTag(tag string) (unknown []string) {
	for i, part := range strings.Split(tag, "+") {
		switch n := len(part); {
		case i == 0 && (n == 2 || n == 3) && isLetters(part):
			c.Language = part
		case i > 0 && n == 4 && isLetters(part):
			c.Script = strings.ToUpper(part[:1]) + part[1:]
		case i > 0 && (n == 2 && isLetters(part) || n == 3 && strings.Trim(part, "0123456789") == ""):
			c.Region = strings.ToUpper(part)
		default:
			unknown = append(unknown, "+"+part)
		}
	}
	return unknown
}

func isLetters(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < 'a' || r > 'z' })
}

// selectors are the qualifiers that can rule a folder out, in Android's order of precedence.
func (c Config) selectors() [9]string {
	return [...]string{c.MCC, c.MNC, c.Language, c.Script, c.Region, c.Other, c.Orientation, c.UIMode, c.Night}
}

// Serves reports whether a current Android in the configuration device may use this folder.
func (c Config) Serves(device Config) bool {
	device.Night = cmp.Or(device.Night, "notnight")
	has := device.selectors()
	for i, wants := range c.selectors() {
		if wants != "" && wants != has[i] {
			return false
		}
	}
	return true
}

// Compare orders folders that serve one device, the one that Android prefers first.
// Among densities that is the sharpest.
func (c Config) Compare(other Config) int {
	theirs := other.selectors()
	for i, ours := range c.selectors() {
		if order := cmp.Compare(min(len(theirs[i]), 1), min(len(ours), 1)); order != 0 {
			return order
		}
	}
	densities := []string{"ldpi", "", "nodpi", "mdpi", "tvdpi", "hdpi", "xhdpi", "xxhdpi", "xxxhdpi", "anydpi"}
	return cmp.Or(other.Width-c.Width, slices.Index(densities, other.Density)-slices.Index(densities, c.Density), other.API-c.API)
}
