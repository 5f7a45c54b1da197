package device

import (
	"cmp"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"

	"mig/device/screen"
)

// A Step is one thing to do or to check. Exactly one field is set, except that
// Android and Harmony may stand together. The names are Maestro's where it has one.
type Step struct {
	LaunchApp  *Launch `json:"launchApp,omitempty" yaml:"launchApp,omitempty,flow"`
	OpenLink   string  `json:"openLink,omitempty" yaml:"openLink,omitempty"`
	StopApp    bool    `json:"stopApp,omitempty" yaml:"stopApp,omitempty"`
	ClearState bool    `json:"clearState,omitempty" yaml:"clearState,omitempty"`

	TapOn        *Target `json:"tapOn,omitempty" yaml:"tapOn,omitempty,flow"`
	LongPressOn  *Target `json:"longPressOn,omitempty" yaml:"longPressOn,omitempty,flow"`
	InputText    string  `json:"inputText,omitempty" yaml:"inputText,omitempty"`
	EraseText    int     `json:"eraseText,omitempty" yaml:"eraseText,omitempty"`
	HideKeyboard bool    `json:"hideKeyboard,omitempty" yaml:"hideKeyboard,omitempty"`
	PressKey     Key     `json:"pressKey,omitempty" yaml:"pressKey,omitempty"`
	Back         bool    `json:"back,omitempty" yaml:"back,omitempty"`

	Swipe              *Swipe  `json:"swipe,omitempty" yaml:"swipe,omitempty,flow"`
	Scroll             bool    `json:"scroll,omitempty" yaml:"scroll,omitempty"`
	ScrollUntilVisible *Search `json:"scrollUntilVisible,omitempty" yaml:"scrollUntilVisible,omitempty,flow"`

	Wait                  Duration   `json:"wait,omitempty" yaml:"wait,omitempty"`
	WaitForAnimationToEnd bool       `json:"waitForAnimationToEnd,omitempty" yaml:"waitForAnimationToEnd,omitempty"`
	ExtendedWaitUntil     *WaitUntil `json:"extendedWaitUntil,omitempty" yaml:"extendedWaitUntil,omitempty,flow"`

	AssertVisible    *Target `json:"assertVisible,omitempty" yaml:"assertVisible,omitempty,flow"`
	AssertNotVisible *Target `json:"assertNotVisible,omitempty" yaml:"assertNotVisible,omitempty,flow"`
	// RequireLogin names what only a signed-in user sees. Its absence is a fault
	// of the phone, where a person has to sign in again, and not of the code.
	RequireLogin *Target `json:"requireLogin,omitempty" yaml:"requireLogin,omitempty,flow"`

	RunFlow *FlowCall `json:"runFlow,omitempty" yaml:"runFlow,omitempty,flow"`
	Android []Step    `json:"android,omitempty" yaml:"android,omitempty"`
	Harmony []Step    `json:"harmony,omitempty" yaml:"harmony,omitempty"`
}

// A Launch starts the app afresh.
type Launch struct {
	ClearState bool `json:"clearState,omitempty" yaml:"clearState,omitempty"`
	// Page asks the app's debug launcher for a page, through PageArgument.
	Page      string            `json:"page,omitempty" yaml:"page,omitempty"`
	Arguments map[string]string `json:"arguments,omitempty" yaml:"arguments,omitempty"`
}

// PageArgument is the launch argument that the debug launcher reads.
const PageArgument = "mig_page"

// A Target names an element, and the state that it must be in.
type Target struct {
	screen.Selector `yaml:",inline"`
	// Index picks among several matches, from 0, top to bottom.
	Index    *int  `json:"index,omitempty" yaml:"index,omitempty"`
	Enabled  *bool `json:"enabled,omitempty" yaml:"enabled,omitempty"`
	Checked  *bool `json:"checked,omitempty" yaml:"checked,omitempty"`
	Selected *bool `json:"selected,omitempty" yaml:"selected,omitempty"`
	Focused  *bool `json:"focused,omitempty" yaml:"focused,omitempty"`
}

// ByID is the target with an id.
func ByID(id string) *Target { return &Target{Selector: screen.Selector{ID: id}} }

// ByText is the target with a text.
func ByText(text string) *Target { return &Target{Selector: screen.Selector{Text: text}} }

// A Key is a button of the phone or its keyboard.
type Key string

// The keys.
const (
	KeyBack      Key = "back"
	KeyEnter     Key = "enter"
	KeyBackspace Key = "backspace"
	KeyHome      Key = "home"
)

// A Direction is one of the screen's four.
type Direction string

// The directions.
const (
	Up    Direction = "up"
	Down  Direction = "down"
	Left  Direction = "left"
	Right Direction = "right"
)

// A Swipe moves a finger in a direction, across an element or the screen.
type Swipe struct {
	Direction Direction `json:"direction" yaml:"direction"`
	From      *Target   `json:"from,omitempty" yaml:"from,omitempty"`
}

// A Search scrolls towards an element; down when no direction is given.
type Search struct {
	Element   *Target   `json:"element" yaml:"element"`
	Direction Direction `json:"direction,omitempty" yaml:"direction,omitempty"`
}

// A Condition is about one element; exactly one field is set.
type Condition struct {
	Visible    *Target `json:"visible,omitempty" yaml:"visible,omitempty"`
	NotVisible *Target `json:"notVisible,omitempty" yaml:"notVisible,omitempty"`
}

// A WaitUntil waits for a condition for longer than other steps do.
type WaitUntil struct {
	Condition `yaml:",inline"`
	Timeout   Duration `json:"timeout,omitempty" yaml:"timeout,omitempty"`
}

// A FlowCall runs a sub-flow: always, or only when a condition holds.
type FlowCall struct {
	Flow string     `json:"flow" yaml:"flow"`
	When *Condition `json:"when,omitempty" yaml:"when,omitempty"`
}

func (t Target) String() string {
	parts := []string{t.Selector.String()}
	for i, wanted := range []*bool{t.Enabled, t.Checked, t.Selected, t.Focused} {
		if wanted != nil {
			parts = append(parts, fmt.Sprintf("%s: %t", []string{"enabled", "checked", "selected", "focused"}[i], *wanted))
		}
	}
	if t.Index != nil {
		parts = append(parts, fmt.Sprintf("index: %d", *t.Index))
	}
	return strings.Join(parts, ", ")
}

// String gives the step as it is written, on one line.
func (s Step) String() string {
	var node yaml.Node
	_ = node.Encode(s) // a Step holds nothing that YAML cannot
	node.Style |= yaml.FlowStyle
	text, _ := yaml.Marshal(&node)
	line := screen.FoldSpace(string(text))
	if inner, ok := strings.CutPrefix(line, "{"); ok {
		return strings.TrimSuffix(inner, "}")
	}
	return line
}

// MarshalYAML writes a step that needs no value as its bare name.
func (s Step) MarshalYAML() (any, error) {
	type plain Step
	var node yaml.Node
	if err := node.Encode(plain(s)); err != nil || len(node.Content) != 2 {
		return &node, err
	}
	if value := node.Content[1]; value.Tag == "!!bool" || value.Kind == yaml.MappingNode && len(value.Content) == 0 {
		return node.Content[0], nil
	}
	return &node, nil
}

// MarshalYAML writes a target that is only a text as that text.
func (t Target) MarshalYAML() (any, error) {
	type plain Target
	if t == *ByText(t.Text) {
		return t.Text, nil
	}
	return plain(t), nil
}

// MarshalYAML writes a call with no condition as the flow's name.
func (c FlowCall) MarshalYAML() (any, error) {
	type plain FlowCall
	if c.When == nil {
		return c.Flow, nil
	}
	return plain(c), nil
}

// condition is what an assertion or a wait asks of the screen, if the step is one.
func (s Step) condition() (Condition, bool) {
	if s.ExtendedWaitUntil != nil {
		return s.ExtendedWaitUntil.Condition, true
	}
	c := Condition{s.AssertVisible, s.AssertNotVisible}
	return c, c != Condition{}
}

func (s Step) isSplit() bool { return s.Android != nil || s.Harmony != nil }

func (s Step) forPlatform(platform screen.Platform) []Step {
	if platform == screen.Android {
		return s.Android
	}
	return s.Harmony
}

func (c Condition) target() *Target { return cmp.Or(c.Visible, c.NotVisible) }

// with returns the condition with its text changed.
func (c Condition) with(change func(text string) string) Condition {
	target := *c.target()
	if target.Text = change(target.Text); c.Visible != nil {
		return Condition{Visible: &target}
	}
	return Condition{NotVisible: &target}
}

func (c Condition) String() string {
	if c.Visible != nil {
		return c.Visible.String() + " is visible"
	}
	return c.NotVisible.String() + " is not visible"
}
