package scaffold

import (
	"cmp"
	"slices"
	"strings"

	"mig/internal/ohproject"
	"mig/inventory/res"
)

func (s *skeleton) inflate(layout string) *node {
	return s.convert(&view{skeleton: s, element: s.layoutRoot(layout)}, group{}, 0)
}

const maxDepth = 64

// convert returns the node for a view that stands in a group.
func (s *skeleton) convert(v *view, parent group, depth int) *node {
	if s.budget--; s.budget < 0 || depth > maxDepth {
		return container("Column()").todo("the layout is too large here, or includes itself")
	}
	n := v.widget(depth)
	if id := v.id(); id != "" {
		n.attrs = slices.Insert(n.attrs, 0, "id("+ohproject.Quote(id)+")")
	}
	v.place(n, parent)
	n.set("margin", v.edges("layout_margin")).set("padding", v.edges("padding"))
	v.background(n)
	n.set("opacity", v.number("alpha")).set("accessibilityText", v.text("contentDescription"))
	switch visibility := v.literal("visibility"); {
	case visibility == "gone", v.element.Name == "ViewStub":
		n.set("visibility", "Visibility.None")
	case visibility == "invisible":
		n.set("visibility", "Visibility.Hidden")
	}
	if v.literal("enabled") == "false" {
		n.set("enabled", "false")
	}
	s.handlers(n, v.id(), v.element.Attr("android:onClick"))
	n.todos = append(n.todos, v.todos...)
	return n
}

// members returns a group's views, with each include in place.
func (v *view) members(e *res.Element, depth int) (views []*view) {
	for _, child := range e.Children {
		ref, _ := res.ParseRef(child.Attr("layout"))
		root := v.layoutRoot(ref.Name)
		switch {
		case child.Name == "requestFocus" || child.Name == "tag":
		case child.Name != "include" || root == nil || depth > maxDepth || v.budget < 0:
			views = append(views, &view{skeleton: v.skeleton, element: child})
		case root.Name == "merge":
			v.budget--
			views = append(views, v.members(root, depth+1)...)
		default:
			// The include's own attributes come first, and so win.
			merged := *root
			merged.Attrs = slices.Concat(child.Attrs, root.Attrs)
			views = append(views, &view{skeleton: v.skeleton, element: &merged})
		}
		if len(views) > max(0, v.budget) { // the last one becomes the marker that says so
			break
		}
	}
	return views
}

func (v *view) fill(n *node, g group, depth int) *node {
	for _, member := range g.views {
		n.children = append(n.children, v.convert(member, g, depth+1))
	}
	return n
}

// only gives a component that takes one child no more than that.
func (v *view) only(call string, depth int) *node {
	n := v.fill(container(call), group{views: v.members(v.element, 0)}, depth)
	if len(n.children) > 1 {
		n.children = []*node{container("Column()", n.children...)}
	}
	return n
}

// widget chooses the component by the end of the class name, which subclasses mostly keep.
func (v *view) widget(depth int) *node {
	class := cmp.Or(v.element.Attr("class"), v.element.Attr("tools:parentTag"), v.element.Name)
	name := class[strings.LastIndexByte(class, '.')+1:]
	is := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
	}
	if name != class && !strings.HasPrefix(class, "android") && !strings.HasPrefix(class, "com.google.android.") {
		v.unfinished("port what " + class + " adds")
	}
	members := v.members(v.element, 0)
	switch {
	case v.element.Name == "fragment", is("FragmentContainerView", "ComposeView", "ViewStub", "include"):
		return container("Column()").todo("show " + cmp.Or(v.raw("name", "layout", "app:navGraph"), v.element.Attr("layout"), "what code puts here"))
	case is("RelativeLayout", "ConstraintLayout", "MotionLayout"):
		return v.relative(members, depth)
	case is("LinearLayout", "LinearLayoutCompat", "TableRow", "ChipGroup"):
		return v.linear(members, v.literal("orientation") == "vertical", depth)
	case is("RadioGroup", "AppBarLayout", "TextInputLayout", "TableLayout"):
		return v.linear(members, v.literal("orientation") != "horizontal", depth)
	case is("HorizontalScrollView"):
		return v.only("Scroll()", depth).set("scrollable", "ScrollDirection.Horizontal")
	case is("ScrollView"):
		return v.only("Scroll()", depth).set("align", "Alignment.Top")
	case is("RefreshLayout"):
		return v.only("Refresh({ refreshing: false })", depth).todo("refresh the data in onRefreshing")
	case is("Toolbar"):
		n := v.linear(members, false, depth)
		if title := v.text("app:title", "title"); title != "" {
			n.children = slices.Insert(n.children, 0, leaf("Text(%s)", title).set("fontSize", "20"))
		}
		return n.todo("add the toolbar's navigation icon and menu")
	case len(members) > 0 && !is("TabLayout"), is("FrameLayout", "CardView", "merge"):
		return v.frame(members, depth)
	case is("RecyclerView", "ListView", "GridView"):
		return v.list()
	case is("ViewPager", "ViewPager2"):
		return container("Swiper()").set("loop", "false").set("indicator", "false").todo("add the pages")
	case is("TabLayout", "NavigationView", "NavigationRailView"):
		return v.bar(members)
	case is("EditText", "AutoCompleteTextView"):
		return v.input()
	case is("CheckBox"):
		return v.choice(leaf("Checkbox()").set("select", v.checked()), true)
	case is("RadioButton"):
		return v.choice(leaf("Radio({ value: %s, group: %s })", ohproject.Quote(v.id()), ohproject.Quote(v.name)).set("checked", v.checked()), true)
	case is("Switch", "SwitchCompat", "SwitchMaterial", "ToggleButton"):
		return v.choice(leaf("Toggle({ type: ToggleType.Switch, isOn: %s })", cmp.Or(v.checked(), "false")), false)
	case is("ImageView", "ImageButton", "FloatingActionButton") && !is("ExtendedFloatingActionButton"):
		return v.picture()
	case is("Button", "Chip"):
		return v.typography(leaf("Button(%s, { type: ButtonType.Normal })", cmp.Or(v.text("text"), "''")))
	case is("TextView"):
		if icon := v.raw("drawableStart", "drawableLeft", "drawableTop", "drawableEnd", "drawableRight", "drawableBottom", "app:drawableStartCompat", "app:drawableEndCompat"); icon != "" {
			v.unfinished("put " + icon + " beside the text")
		}
		return v.label()
	case is("SeekBar", "Slider"):
		return leaf("Slider(%s)", object("value", v.number("progress", "value"), "max", v.number("max", "valueTo")))
	case is("RatingBar"):
		return leaf("Rating({ rating: %s })", cmp.Or(v.number("rating"), "0"))
	case is("LinearProgressIndicator"), is("ProgressBar") && strings.Contains(v.element.Attr("style"), "Horizontal"):
		return leaf("Progress({ value: %s, total: %s, type: ProgressType.Linear })", cmp.Or(v.number("progress"), "0"), cmp.Or(v.number("max"), "100"))
	case is("ProgressBar", "ProgressIndicator"):
		return v.sized(leaf("LoadingProgress()"), "48")
	case is("Spinner"):
		return leaf("Select([])").todo("add the options " + v.raw("entries"))
	case is("WebView"):
		return container("Column()").todo("show a Web component with a WebviewController")
	case name == "View", name == "Space", is("Divider"):
		return container("Row()")
	}
	if len(v.todos) == 0 {
		v.unfinished("ArkUI has no " + name + "; build it")
	}
	return container("Column()")
}

func (v *view) checked() string {
	if v.literal("checked") == "true" {
		return "true"
	}
	return ""
}

// choice puts a control before or after its label, which Android draws as one view.
func (v *view) choice(control *node, first bool) *node {
	switch {
	case v.raw("text") == "":
		return control
	case first:
		return container("Row()", control, v.label())
	}
	return container("Row()", v.label(), control).set("justifyContent", "FlexAlign.SpaceBetween")
}

// sized gives wrap_content a size, where ArkUI's component would fill its parent.
func (v *view) sized(n *node, size string) *node {
	for _, side := range []string{"width", "height"} {
		if v.raw("layout_"+side) == "wrap_content" {
			n.set(side, size)
		}
	}
	return n
}

func (v *view) picture() *node {
	source := v.image("app:srcCompat", "src")
	if source == "" && len(v.todos) == 0 {
		v.unfinished("set the image, as Android's code does")
	}
	fit := "Contain"
	switch v.literal("scaleType") {
	case "centerCrop":
		fit = "Cover"
	case "fitXY":
		fit = "Fill"
	case "center":
		fit = "None"
	case "centerInside":
		fit = "ScaleDown"
	}
	n := leaf("Image(%s)", cmp.Or(source, "''")).set("objectFit", "ImageFit."+fit).set("fillColor", v.color("app:tint", "tint"))
	if v.raw("layout_width") == "wrap_content" && v.raw("layout_height") == "wrap_content" {
		n.set("fitOriginalSize", "true")
	}
	return n
}

func (v *view) input() *node {
	component := "TextInput"
	if v.has("inputType", "textMultiLine") {
		component = "TextArea"
	}
	n := leaf("%s(%s)", component, object("placeholder", v.text("hint"), "text", v.text("text")))
	for _, kind := range [][2]string{{"numberPassword", "NUMBER_PASSWORD"}, {"Password", "Password"}, {"Email", "Email"}, {"phone", "PhoneNumber"}, {"Decimal", "NUMBER_DECIMAL"}, {"number", "Number"}} {
		if component == "TextInput" && strings.Contains(v.literal("inputType"), kind[0]) {
			n.set("type", "InputType."+kind[1])
			break
		}
	}
	return v.typography(n).set("placeholderColor", v.color("textColorHint")).set("maxLength", v.number("maxLength"))
}

func (v *view) list() *node {
	n := container("List()").todo("fill the list with ForEach or LazyForEach")
	for _, item := range v.items {
		n.children = append(n.children, container("ListItem()", leaf("%s", item)))
	}
	if v.literal("orientation") == "horizontal" {
		n.set("listDirection", "Axis.Horizontal")
	}
	return n.set("lanes", v.number("app:spanCount", "numColumns"))
}

// bar shows the items of a tab or navigation bar, which carry ids that scenarios tap.
func (v *view) bar(tabs []*view) *node {
	n := container("Row()").set("justifyContent", "FlexAlign.SpaceAround").todo("switch the content, with Tabs or by state")
	ref, _ := res.ParseRef(v.raw("app:menu"))
	if file, ok := v.table.File(ref, res.Config{}); ok {
		for e := range v.table.XML(file.Path).All() {
			if e.Name == "item" {
				tabs = append(tabs, &view{skeleton: v.skeleton, element: e})
			}
		}
	}
	for _, tab := range tabs {
		item := container("Column()")
		if icon := tab.image("icon"); icon != "" {
			item.children = append(item.children, leaf("Image(%s)", icon).set("width", "24").set("height", "24"))
		}
		item.children = append(item.children, leaf("Text(%s)", cmp.Or(tab.text("title", "text"), "''")))
		if tab.id() != "" {
			v.handlers(item.set("id", ohproject.Quote(tab.id())), tab.id())
		}
		item.todos, n.children = tab.todos, append(n.children, item)
	}
	return n
}
