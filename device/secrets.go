package device

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"html"
	"image"
	"image/draw"
	"image/png"
	"maps"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"mig/device/screen"
	"mig/internal/diag"
)

// A shorter value occurs all over a screen, and blacking it out would hide real differences.
const minSecret = 4

// secrets are the values of the variables that scenarios name.
type secrets struct {
	values  map[string]string
	names   []string       // of the groups of pattern, in order
	pattern *regexp.Regexp // nil when there is nothing to hide
}

// secretsOf includes those of every flow: after a login that was kept, the
// account shows in states that never typed it.
func secretsOf(scenario Scenario, flows map[string]Scenario, getenv func(string) string) secrets {
	values := map[string]string{}
	for _, name := range variablesIn(append(slices.Collect(maps.Values(flows)), scenario)) {
		if value := getenv(name); value != "" && strings.HasPrefix(name, variablePrefix) {
			values[name] = value
		}
	}
	return newSecrets(values)
}

// secretsIn is for a capture with no scenario, where any variable may be a secret.
func secretsIn(environment []string) secrets {
	values := map[string]string{}
	for _, entry := range environment {
		if name, value, _ := strings.Cut(entry, "="); strings.HasPrefix(name, variablePrefix) {
			values[name] = value
		}
	}
	return newSecrets(values)
}

// Secrets returns the values that playing the scenario keeps out of what it stores.
func (s Scenario) Secrets(flows map[string]Scenario) []string {
	return slices.Sorted(maps.Values(secretsOf(s, flows, os.Getenv).values))
}

func variablesIn(scenarios []Scenario) (names []string) {
	for _, scenario := range scenarios {
		text, _ := json.Marshal(scenario.Steps) // steps hold nothing that JSON cannot
		substitute(string(text), func(name string) string {
			names = append(names, name)
			return ""
		})
	}
	return names
}

func newSecrets(values map[string]string) secrets {
	s := secrets{values: values}
	// The longest goes first, since one secret may begin with another.
	names := slices.SortedFunc(maps.Keys(values), func(a, b string) int {
		return cmp.Or(cmp.Compare(len(values[b]), len(values[a])), cmp.Compare(a, b))
	})
	var groups []string
	for _, name := range names {
		value := values[name]
		if tooShort(value) {
			continue
		}
		quoted := strconv.Quote(value)
		var forms []string
		// These are the ways in which a message, a link or a screen spells it.
		for _, form := range []string{quoted[1 : len(quoted)-1], url.QueryEscape(value), url.PathEscape(value), value, screen.FoldSpace(value)} {
			forms = append(forms, regexp.QuoteMeta(strings.ToValidUTF8(form, "\uFFFD")))
		}
		s.names, groups = append(s.names, name), append(groups, "("+strings.Join(forms, "|")+")")
	}
	if groups != nil {
		s.pattern = regexp.MustCompile("(?i)" + strings.Join(groups, "|")) // buttons and links change case
	}
	return s
}

func tooShort(value string) bool { return utf8.RuneCountInString(screen.FoldSpace(value)) < minSecret }

// require fails before anything is played when a step would lack its secret.
func (s secrets) require(moves []move) error {
	for _, m := range moves {
		for _, name := range variablesIn([]Scenario{{Steps: []Step{m.Step}}}) {
			switch value := s.values[name]; {
			case value == "":
				return diag.Inputf("the scenario needs ${%s}; set that environment variable", name)
			case tooShort(value):
				return diag.Inputf("%s has under %d characters, too few to keep out of captures; write a value that is no secret in the scenario itself", name, minSecret)
			}
		}
		if err := s.require(m.body); err != nil {
			return err
		}
	}
	return nil
}

func (s secrets) reveal(text string) string {
	return substitute(text, func(name string) string { return s.values[name] })
}

// hide puts ${NAME} in the place of each secret.
func (s secrets) hide(text string) string {
	if s.pattern == nil {
		return text
	}
	return s.pattern.ReplaceAllStringFunc(text, func(match string) string {
		groups := s.pattern.FindStringSubmatch(match)[1:]
		return "${" + s.names[slices.IndexFunc(groups, func(group string) bool { return group != "" })] + "}"
	})
}

type hidden struct {
	error
	text string
}

func (h hidden) Error() string { return h.text }
func (h hidden) Unwrap() error { return h.error }

func (s secrets) hideIn(err error) error {
	if err == nil {
		return nil
	}
	return hidden{err, s.hide(err.Error())}
}

// scrub returns the capture with no secret in its tree or its pixels, which may be nil if not yet decoded.
func (s secrets) scrub(capture *screen.Capture, pixels *image.RGBA, keyboard image.Rectangle) (_ *screen.Capture, err error) {
	if s.pattern == nil {
		return capture, nil
	}
	var shown []image.Rectangle
	for node := range capture.Tree.All() {
		// A password field draws dots, whatever the tree says.
		if node.Password || !slices.ContainsFunc([]string{node.Text, node.Hint, node.Description}, s.pattern.MatchString) {
			continue
		}
		if shown = append(shown, node.Bounds); node.Focused {
			shown = append(shown, keyboard, KeyboardIn(capture.Tree)) // it suggests the words being typed
		}
	}
	shot := capture.Screenshot
	if shown != nil {
		if pixels == nil {
			if pixels, err = capture.Decode(); err != nil {
				return nil, err
			}
		}
		for _, area := range shown {
			blackOut(pixels, area)
		}
		var encoded bytes.Buffer
		if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, pixels); err != nil {
			return nil, err
		}
		shot = encoded.Bytes()
	}
	scrubbed, err := screen.New(capture.Geometry, shot, s.scrubDump(capture.Dump))
	if err != nil {
		return nil, errors.New("removing secrets damaged the UI tree: " + err.Error())
	}
	return scrubbed, nil
}

func blackOut(pixels *image.RGBA, area image.Rectangle) {
	draw.Draw(pixels, area, image.Black, image.Point{}, draw.Src)
}

var (
	xmlAttribute  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([\w-]+)(=)("[^"]*"|'[^']*')`) })
	jsonAttribute = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`("\w+")(\s*:\s*)("(?:[^"\\]|\\.)*")`) })
)

// scrubDump edits attribute values in place, so that the rest stays the tool's own bytes.
func (s secrets) scrubDump(dump []byte) []byte {
	attribute, isXML := jsonAttribute(), bytes.HasPrefix(bytes.TrimSpace(dump), []byte("<"))
	if isXML {
		attribute = xmlAttribute()
	}
	// A password of 1080 or "button" must not break these, which hold nothing that a person typed.
	structural := strings.Fields("bounds origBounds class type package bundleName resource-id id key version encoding")
	return attribute.ReplaceAllFunc(dump, func(match []byte) []byte {
		parts := attribute.FindSubmatch(match)
		key, literal := string(bytes.Trim(parts[1], `"`)), parts[3]
		value := html.UnescapeString(string(literal[1 : len(literal)-1]))
		if !isXML {
			_ = json.Unmarshal(literal, &value) // the dump has been parsed already
		}
		clean := s.hide(value)
		if clean == value || value == "true" || value == "false" || slices.Contains(structural, key) {
			return match
		}
		literal = []byte(`"` + html.EscapeString(clean) + `"`)
		if !isXML {
			literal, _ = json.Marshal(clean)
		}
		return slices.Concat(parts[1], parts[2], literal)
	})
}
