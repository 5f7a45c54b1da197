package device

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"mig/device/screen"
)

const maxErase = 500

// validate checks one value that was just read, and gives it its one spelling.
func validate(value any) error {
	switch v := value.(type) {
	case *Scenario:
		return v.validate()
	case *Step:
		return v.validate()
	case *Extent:
		err := oneOf(v, "screen", WholePage, NoPicture)
		if *v == "screen" {
			*v = OneScreen
		}
		return err
	case *Key:
		return oneOf(v, KeyBack, KeyEnter, KeyBackspace, KeyHome)
	case *Direction:
		return oneOf(v, Up, Down, Left, Right)
	case *Target:
		return cmp.Or(
			need(v.ID != "" || screen.FoldSpace(v.Text) != "", "name an element by `id` or `text`"),
			need(v.Index == nil || *v.Index >= 0, "`index` counts from 0"),
			checkVariables(v.Text))
	case *Launch:
		for _, name := range slices.Sorted(maps.Keys(v.Arguments)) {
			if err := cmp.Or(need(isName(name), "an argument's name holds letters, digits, _, - and ."), checkVariables(v.Arguments[name])); err != nil {
				return err
			}
		}
	case *Swipe:
		return need(v.Direction != "", "give a `direction`")
	case *Search:
		return need(v.Element != nil, "give an `element`")
	case *FlowCall:
		return need(v.Flow != "", "name the `flow`")
	case *WaitUntil:
		return validate(&v.Condition)
	case *Condition:
		return need((v.Visible == nil) != (v.NotVisible == nil), "give either `visible` or `notVisible`")
	case *Response:
		v.Method = strings.ToUpper(v.Method)
		return cmp.Or(
			need(strings.HasPrefix(v.Path, "/"), "give a `path` that starts with /"),
			need(v.Status == 0 || v.Status >= 200 && v.Status <= 599, "`status` is from 200 to 599"),
			need(v.Status != 0 || v.Delay != 0 || v.Body != nil, "give a `status`, a `delay` or a `body`"))
	case *screen.Mask:
		return v.Validate()
	}
	return nil
}

func (s Scenario) validate() error {
	return cmp.Or(
		need((s.State == "") != (s.Flow == ""), "give either `state: NAME`, or `flow: NAME` for a sub-flow"),
		need(isName(s.State+s.Flow), "a name holds up to 64 letters, digits, _, - and ., since it names files"),
		need(s.Flow == "" || s.Capture == OneScreen && len(s.Covers)+len(s.Masks)+len(s.Responses)+len(s.Setup)+len(s.Teardown) == 0,
			"a flow holds only `steps`; the rest belongs to the state that runs it"))
}

func (s Step) validate() error {
	kinds := 0
	for _, field := range reflect.ValueOf(s).Fields() {
		if !field.IsZero() {
			kinds++
		}
	}
	if s.Android != nil && s.Harmony != nil {
		kinds--
	}
	return cmp.Or(
		need(kinds > 0, "the step does nothing"),
		need(kinds < 2, "each step needs a `- ` of its own"),
		need(s.EraseText >= 0 && s.EraseText <= maxErase, fmt.Sprintf("`eraseText` takes 1 to %d characters", maxErase)),
		need(!strings.ContainsFunc(s.InputText, unicode.IsControl), "`inputText` cannot hold a line break or a tab; use `pressKey: enter`"),
		checkVariables(s.InputText), checkVariables(s.OpenLink))
}

func need(holds bool, otherwise string) error {
	if holds {
		return nil
	}
	return errors.New(otherwise)
}

func oneOf[T ~string](value *T, allowed ...T) error {
	*value = T(strings.ToLower(string(*value)))
	return need(slices.Contains(allowed, *value), fmt.Sprintf("%q is not one of %v", *value, allowed))
}

func isName(name string) bool {
	return name != "" && len([]rune(name)) <= 64 && name[0] != '.' && name[0] != '-' && !strings.HasSuffix(name, ".") &&
		!strings.ContainsFunc(name, func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.", r)
		})
}
