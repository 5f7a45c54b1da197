package device

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"mig/internal/diag"
	"mig/internal/files"
)

const maxScenarioBytes = 256 << 10

// A ScenarioError is a fault in a scenario's text.
type ScenarioError struct {
	Line    int // from 1, within the text
	Message string
}

func (e *ScenarioError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

func errorAt(node *yaml.Node, format string, args ...any) error {
	return &ScenarioError{max(1, node.Line), fmt.Sprintf(format, args...)}
}

// ParseScenario reads one YAML document. Whatever it does not understand is a
// *ScenarioError, because a step that is skipped in silence proves nothing.
func ParseScenario(text []byte) (Scenario, error) {
	if len(text) > maxScenarioBytes {
		return Scenario{}, &ScenarioError{1, fmt.Sprintf("the scenario is over the limit of %d KiB", maxScenarioBytes>>10)}
	}
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(files.Text(text)))
	switch err := decoder.Decode(&document); {
	case errors.Is(err, io.EOF):
		return Scenario{}, &ScenarioError{1, "the scenario is empty; it needs `state` and `steps`"}
	case err != nil:
		return Scenario{}, syntaxError(err)
	}
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) {
		return Scenario{}, errorAt(&second, "a block holds one scenario; remove the `---`, or start another block")
	}
	var scenario Scenario
	if err := decode(document.Content[0], "the scenario", reflect.ValueOf(&scenario).Elem()); err != nil {
		return Scenario{}, err
	}
	return scenario, nil
}

func syntaxError(err error) error {
	message, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if _, err := fmt.Sscanf(message, "line %d:", &line); err == nil {
		_, message, _ = strings.Cut(message, ": ")
	}
	return &ScenarioError{line, message + " (use plain spaces, not tabs or non-breaking or full-width ones, and quote text that holds any of : # { } [ ] ,)"}
}

// decode is stricter than the YAML library, which drops unknown keys below a
// custom type and reads `007` as 7 or `back:` as no step at all.
func decode(node *yaml.Node, name string, into reflect.Value) error {
	if node.Kind == yaml.AliasNode {
		return errorAt(node, "YAML aliases are not read; share steps with runFlow")
	}
	if into.Kind() == reflect.Pointer {
		into.Set(reflect.New(into.Type().Elem()))
		into = into.Elem()
	}
	var err error
	switch into.Kind() {
	case reflect.Struct:
		err = decodeStruct(longForm(node, into.Interface()), name, into)
	case reflect.Slice, reflect.Array:
		err = decodeList(node, name, into)
	case reflect.Map:
		into.Set(reflect.MakeMap(into.Type()))
		err = eachPair(node, name, func(key, value *yaml.Node) error {
			item := reflect.New(into.Type().Elem()).Elem()
			err := decode(value, "`"+key.Value+"`", item)
			into.SetMapIndex(reflect.ValueOf(key.Value), item)
			return err
		})
	default:
		err = decodeScalar(node, name, into)
	}
	if err != nil {
		return err
	}
	if err := validate(into.Addr().Interface()); err != nil {
		return errorAt(node, "%s: %v", name, err)
	}
	return nil
}

// longForm spells out the short ways to write a value.
func longForm(node *yaml.Node, value any) *yaml.Node {
	scalar := func(tag, text string) *yaml.Node {
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: tag, Value: text, Line: node.Line}
	}
	mapping := func(content ...*yaml.Node) *yaml.Node {
		return &yaml.Node{Kind: yaml.MappingNode, Content: content, Line: node.Line}
	}
	if node.Kind != yaml.ScalarNode {
		return node
	}
	switch value.(type) {
	case Step:
		if node.Value == "eraseText" {
			return mapping(node, scalar("!!int", "50")) // Maestro's default
		}
		return mapping(node, scalar("!!null", ""))
	case Launch:
		if isBlank(node) {
			return mapping()
		}
	case Target:
		return mapping(scalar("!!str", "text"), node)
	case FlowCall:
		return mapping(scalar("!!str", "flow"), node)
	case Swipe:
		return mapping(scalar("!!str", "direction"), node)
	case Search:
		return mapping(scalar("!!str", "element"), node)
	}
	return node
}

func isBlank(node *yaml.Node) bool { return node.Tag == "!!null" && node.Value == "" }

func decodeStruct(node *yaml.Node, name string, into reflect.Value) error {
	var (
		keys   []string
		fields [][]int
	)
	for _, field := range reflect.VisibleFields(into.Type()) {
		if key, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); key != "" {
			keys, fields = append(keys, key), append(fields, field.Index)
		}
	}
	isStep := into.Type() == reflect.TypeFor[Step]()
	return eachPair(node, name, func(key, value *yaml.Node) error {
		i := slices.Index(keys, key.Value)
		if i < 0 {
			hint := diag.Suggest(key.Value, keys)
			if strings.ContainsAny(key.Value, ":：") {
				hint = "; write an ASCII colon and a space after the name"
			} else if hint == "" {
				hint = "; use one of " + strings.Join(keys, ", ")
			}
			if isStep {
				return errorAt(key, "unknown step %q%s", key.Value, hint)
			}
			return errorAt(key, "unknown key %q in %s%s", key.Value, name, hint)
		}
		field := into.FieldByIndex(fields[i])
		if isStep && field.Kind() == reflect.Bool && isBlank(value) {
			field.SetBool(true)
			return nil
		}
		return decode(value, "`"+key.Value+"`", field)
	})
}

func eachPair(node *yaml.Node, name string, visit func(key, value *yaml.Node) error) error {
	if node.Kind != yaml.MappingNode {
		return errorAt(node, "%s must be `key: value` pairs", name)
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		if seen[pair[0].Value] {
			return errorAt(pair[0], "%q is given twice in %s", pair[0].Value, name)
		}
		seen[pair[0].Value] = true
		if err := visit(pair[0], pair[1]); err != nil {
			return err
		}
	}
	return nil
}

func decodeList(node *yaml.Node, name string, into reflect.Value) error {
	items := node.Content
	switch {
	case into.Kind() == reflect.Array && (node.Kind != yaml.SequenceNode || len(items) != into.Len()):
		return errorAt(node, "%s must be a list of %d values", name, into.Len())
	case isBlank(node):
	case node.Kind == yaml.ScalarNode && into.Type().Elem().Kind() == reflect.String:
		items = []*yaml.Node{node}
	case node.Kind != yaml.SequenceNode:
		return errorAt(node, "%s must be a list, with `- ` before each item", name)
	}
	if into.Kind() == reflect.Slice && len(items) > 0 {
		into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	}
	for i, item := range items {
		if err := decode(item, "an item of "+name, into.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func decodeScalar(node *yaml.Node, name string, into reflect.Value) error {
	switch {
	case node.Kind != yaml.ScalarNode:
		return errorAt(node, "%s must be one value; quote text that holds a colon or starts with { or [", name)
	case isBlank(node):
		return errorAt(node, "%s needs a value; quote text that starts with #", name)
	case !strings.HasPrefix(node.Tag, "!!") || node.Anchor != "":
		return errorAt(node, "%s: quote text that starts with ! or &", name)
	}
	var (
		err    error
		wanted string
	)
	switch value := into.Addr().Interface().(type) {
	case *Duration:
		wanted, err = "a time of up to an hour, such as 500ms or 2s", value.UnmarshalText([]byte(node.Value))
	case *bool:
		wanted, err = "true or false", node.Decode(value)
	case *float64:
		wanted, err = "a number", node.Decode(value)
	case *int:
		wanted = "a whole number"
		*value, err = strconv.Atoi(node.Value)
	default:
		into.SetString(node.Value)
	}
	if err != nil || node.Tag == "!!null" && wanted != "" {
		return errorAt(node, "%s must be %s, and is %q", name, wanted, node.Value)
	}
	return nil
}
