package convert

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"mig/inventory/res"
)

func compact[T any](value T) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // strings, numbers and lists of them cannot fail
	return bytes.TrimSpace(out.Bytes())
}

// element converts an entry of a values file other than a colour.
func (c *Conversion) element(r *Resource, v variant, device res.Config) ([]output, error) {
	if v.value == nil {
		return nil, errors.New("a " + r.Type + " cannot be a file")
	}
	var (
		data []byte
		err  error
	)
	kind, name := c.Table.HarmonyName(r.ref)
	value := v.value
	if _, alias := value.Element.Reference(); alias && (r.Type == "array" || r.Type == "plurals") {
		last, _, target := c.Table.Follow(value.Element.Text, c.scope(device))
		if value = target; value == nil {
			return nil, undefined(last)
		}
	}
	switch kind {
	case "plural":
		data, err = c.plural(r, value, device)
	case "strarray", "intarray":
		data, err = c.array(r, kind, value, device)
	default:
		data, err = c.scalar(r, kind, value, value.Element, device)
	}
	if err != nil {
		return nil, err
	}
	return []output{{kind: kind, name: name, data: data}}, nil
}

func undefined(reference string) error {
	return fmt.Errorf("%s is not defined in the app's sources; it may come from Android or a library", strings.TrimSpace(reference))
}

// literal returns the text of an entry or an item, through any references.
func (c *Conversion) literal(value *res.Value, e *res.Element, device res.Config) (string, error) {
	if _, ok := e.Reference(); !ok {
		return value.Text(e), nil
	}
	text, ok := c.Table.Resolve(e.Text, c.scope(device))
	if !ok {
		return "", undefined(text)
	}
	return text, nil
}

// alias returns a HarmonyOS reference in place of a direct Android one, so that it follows
// its target into every locale and mode. The caller has made sure that it resolves.
func (c *Conversion) alias(r *Resource, kind, text string) (string, bool) {
	target, ok := res.ParseRef(text)
	if !ok || strings.HasSuffix(target.Type, "attr") {
		return "", false
	}
	targetKind, name := c.Table.HarmonyName(target)
	if _, hasDefault := c.Table.File(target, res.Config{}); targetKind != kind || !hasDefault && c.Table.Value(target, res.Config{}) == nil {
		return "", false
	}
	r.needs = append(r.needs, target)
	return "$" + kind + ":" + name, true
}

func (c *Conversion) scalar(r *Resource, kind string, value *res.Value, e *res.Element, device res.Config) (data []byte, err error) {
	text, err := c.literal(value, e, device)
	if err != nil {
		return nil, err
	}
	switch kind {
	case "string":
		data = compact(harmonyText(r, value.File, e, text))
	case "float":
		text, err = harmonyFloat(text)
		data = compact(text)
	case "integer":
		data, err = harmonyInteger(text)
	case "boolean":
		if data = []byte(strings.ToLower(text)); string(data) != "true" && string(data) != "false" {
			err = fmt.Errorf("%q is neither true nor false", text)
		}
	}
	if _, isReference := e.Reference(); isReference && err == nil {
		if reference, ok := c.alias(r, kind, e.Text); ok {
			return compact(reference), nil
		}
	}
	return data, err
}

func harmonyInteger(text string) ([]byte, error) {
	number, err := strconv.ParseInt(text, 10, 32)
	if digits, hex := strings.CutPrefix(strings.ToLower(text), "0x"); hex {
		var bits uint64
		bits, err = strconv.ParseUint(digits, 16, 32)
		number = int64(int32(bits))
	} else if color, ok := res.ParseColor(text); ok {
		number, err = int64(int32(color)), nil
	}
	if err != nil {
		return nil, fmt.Errorf("%q is not a 32-bit integer", text)
	}
	return strconv.AppendInt(nil, number, 10), nil
}

// Dimension reads an Android dimension or fraction. The unit is vp, fp, px or "".
func Dimension(text string) (number float64, unit string, ok bool) {
	digits := strings.TrimRight(text, "abcdefghijklmnopqrstuvwxyz%")
	number, err := strconv.ParseFloat(digits, 64)
	ok = err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
	switch text[len(digits):] {
	case "dp", "dip":
		return number, "vp", ok
	case "sp":
		return number, "fp", ok
	case "px":
		return number, "px", ok
	case "pt":
		return number * 160 / 72, "vp", ok
	case "in":
		return number * 160, "vp", ok
	case "mm":
		return number * 160 / 25.4, "vp", ok
	case "%", "%p":
		return number / 100, "", ok
	case "":
		return number, "", ok
	}
	return 0, "", false
}

func harmonyFloat(text string) (string, error) {
	number, unit, ok := Dimension(text)
	if !ok {
		return "", fmt.Errorf("%q is not a number with a known unit", text)
	}
	return strconv.FormatFloat(number, 'f', -1, 32) + unit, nil
}

func (c *Conversion) plural(r *Resource, value *res.Value, device res.Config) ([]byte, error) {
	type form struct {
		Quantity string `json:"quantity"`
		Value    string `json:"value"`
	}
	var forms []form
	has := func(quantity string) bool {
		return slices.ContainsFunc(forms, func(f form) bool { return f.Quantity == quantity })
	}
	for _, item := range value.Element.Named("item") {
		quantity := item.Attr("quantity")
		if !slices.Contains([]string{"zero", "one", "two", "few", "many", "other"}, quantity) || has(quantity) {
			return nil, fmt.Errorf("the quantity %q is unknown or repeated", quantity)
		}
		text, err := c.literal(value, item, device)
		if err != nil {
			return nil, err
		}
		forms = append(forms, form{quantity, harmonyText(r, value.File, item, text)})
	}
	if len(forms) == 0 {
		return nil, errors.New("HarmonyOS refuses a plural with no items")
	}
	if !has("other") {
		r.note(value.File, "HarmonyOS requires the quantity other, which repeats the last item")
		forms = append(forms, form{"other", forms[len(forms)-1].Value})
	}
	return compact(forms), nil
}

func (c *Conversion) array(r *Resource, kind string, value *res.Value, device res.Config) ([]byte, error) {
	var items [][]byte
	for _, item := range value.Element.Named("item") {
		if ref, _ := item.Reference(); ref.Type == "drawable" || ref.Type == "mipmap" {
			return nil, errors.New("a HarmonyOS array cannot hold images; list their $r references in code")
		}
		itemKind, format := "string", `{"value":%s}`
		if kind == "intarray" {
			itemKind, format = "integer", "%s"
		}
		data, err := c.scalar(r, itemKind, value, item, device)
		if err != nil {
			return nil, err
		}
		items = append(items, fmt.Appendf(nil, format, data))
	}
	data := fmt.Appendf(nil, "[%s]", bytes.Join(items, []byte(",")))
	switch {
	case len(items) == 0:
		return nil, errors.New("HarmonyOS refuses an empty array")
	case len(data) >= 1<<16:
		return nil, errors.New("HarmonyOS refuses an array over 64 KiB; ship it as a raw file")
	}
	return data, nil
}
