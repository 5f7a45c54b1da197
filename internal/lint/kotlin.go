package lint

import (
	"slices"
	"strings"
)

// A kotlinCall is `receiver.name(arguments)`, with or without a lambda after it.
type kotlinCall struct {
	receiver  *node
	name      string
	arguments *node
}

func kotlinCallOf(n *node) (call kotlinCall) {
	if !n.Is("call_expression") {
		return call
	}
	// The grammar reads f(a) { } as a call of the call f(a).
	if n.NamedChild(0).Is("call_expression") {
		n = n.NamedChild(0)
	}
	callee := n.NamedChild(0)
	call.arguments = n.First("call_suffix").First("value_arguments")
	if callee.Is("navigation_expression") {
		call.receiver, callee = callee.NamedChild(0), callee.First("navigation_suffix").First("simple_identifier")
	}
	if callee.Is("simple_identifier") {
		call.name = callee.Text()
	}
	return call
}

// kotlinType is the plain name of the type that a variable or parameter is declared with.
func kotlinType(declaration *node) string {
	declared := declaration.First("user_type", "nullable_type")
	if declared.Is("nullable_type") {
		declared = declared.First("user_type")
	}
	name := ""
	for _, part := range declared.NamedChildren() {
		if part.Is("type_identifier") {
			name = part.Text()
		}
	}
	return name
}

// kotlinVariableType finds the declared type of a parameter, local or property that is in scope at a node.
func kotlinVariableType(at *node, name string) string {
	for n := at; n != nil; n = n.Parent {
		for _, declaration := range slices.Concat(n.Children, n.First("function_value_parameters", "primary_constructor").NamedChildren()) {
			if declaration.Is("property_declaration") {
				declaration = declaration.First("variable_declaration")
			}
			if declaration.Is("variable_declaration", "parameter", "class_parameter") && declaration.First("simple_identifier").Text() == name {
				return kotlinType(declaration)
			}
		}
	}
	return ""
}

// extends reports whether the name of a class's superclass has one of the endings.
// Bases are out of sight in other files, but by custom their names say what they are.
func extends(class *node, endings ...string) bool {
	return slices.ContainsFunc(class.NamedChildren(), func(base *node) bool {
		return base.Is("delegation_specifier") && endsInAny(kotlinType(base.First("constructor_invocation")), endings...)
	})
}

func endsInAny(name string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}

func isViewType(name string) bool {
	switch name {
	case "View", "ViewGroup", "TextView", "ImageView", "Button", "ImageButton", "EditText", "CheckBox", "ProgressBar", "RecyclerView",
		"ListView", "WebView", "Toolbar", "FrameLayout", "LinearLayout", "RelativeLayout", "ConstraintLayout", "SwipeRefreshLayout":
		return true
	}
	return false
}
