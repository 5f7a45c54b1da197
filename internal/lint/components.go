package lint

// The names and nesting rules in this file are those of the ArkUI compiler;
// docs/rules.md gives the credit. Switches cost nothing at start-up.

// A capacity is how many children a built-in component takes.
type capacity int

const (
	notBuiltIn capacity = iota
	noChild
	oneChild
	manyChildren
)

func capacityOf(component string) capacity {
	switch component {
	case "AbilityComponent", "AlphabetIndexer", "Animator", "ArcAlphabetIndexer", "Blank", "CalendarPicker", "Camera",
		"Circle", "Component3D", "ContentSlot", "Divider", "DotMatrix", "Ellipse", "EmbeddedComponent",
		"FormComponent", "FrictionMotion", "GeometryView", "Image", "ImageAnimator", "ImageSpan",
		"IndicatorComponent", "Line", "LoadingProgress", "LocationButton", "Marquee", "MediaCachedImage",
		"NodeContainer", "PageTransitionEnter", "PageTransitionExit", "Particle", "PasteButton", "Path",
		"PatternLock", "Polygon", "Polyline", "Progress", "Radio", "Rect", "RemoteWindow", "RichEditor", "RichText",
		"SaveButton", "ScrollMotion", "Search", "Slider", "Span", "SpringMotion", "SpringProp", "SymbolGlyph",
		"SymbolSpan", "TextArea", "TextInput", "UIExtensionComponent", "Video", "Web":
		return noChild
	case "ArcListItem", "ArcScrollBar", "Button", "DistortionComponent", "FlowItem", "FormLink", "Gauge", "GridCol",
		"GridItem", "ListItem", "Navigator", "Refresh", "Scroll", "ScrollBar", "StepperItem", "TabContent",
		"ToolBarItem", "WithEnv", "WithTheme":
		return oneChild
	case "ArcList", "ArcSwiper", "Badge", "Calendar", "Canvas", "Checkbox", "CheckboxGroup", "ColorPicker",
		"ColorPickerDialog", "Column", "ColumnSplit", "ContainerReader", "ContainerSpan", "Counter", "DataPanel",
		"DatePicker", "DynamicLayout", "EffectComponent", "Flex", "FolderStack", "Grid", "GridContainer", "GridRow",
		"Hyperlink", "IsolatedComponent", "LazyColumnLayout", "LazyDynamicLayout", "LazyVGridLayout",
		"LazyVWaterFlowLayout", "List", "ListItemGroup", "Menu", "MenuItem", "MenuItemGroup", "NavDestination",
		"NavRouter", "Navigation", "Option", "Panel", "Piece", "PluginComponent", "QRCode", "Rating",
		"RelativeContainer", "RootScene", "Row", "RowSplit", "Screen", "Section", "Select", "SelectionContainer",
		"Shape", "Sheet", "SideBarContainer", "Stack", "Stepper", "Swiper", "Tabs", "Text", "TextClock",
		"TextPicker", "TextTimer", "TimePicker", "Toggle", "UIPickerComponent", "UnionEffectContainer", "WaterFlow",
		"WindowScene", "XComponent", "XComponentNode":
		return manyChildren
	}
	return notBuiltIn
}

// childrenOf lists the only built-in children that a component takes, or nil for any.
func childrenOf(component string) []string {
	switch component {
	case "ArcList":
		return []string{"ArcListItem"}
	case "ContainerSpan":
		return []string{"Span", "ImageSpan"}
	case "Grid":
		return []string{"GridItem"}
	case "GridRow":
		return []string{"GridCol"}
	case "Hyperlink":
		return []string{"Image"}
	case "List":
		return []string{"ListItem", "Section", "ListItemGroup", "LazyVGridLayout", "LazyVWaterFlowLayout", "LazyColumnLayout", "LazyDynamicLayout"}
	case "ListItemGroup":
		return []string{"ListItem"}
	case "Menu":
		return []string{"Option", "MenuItem", "MenuItemGroup"}
	case "MenuItemGroup":
		return []string{"MenuItem"}
	case "Shape":
		return []string{"Rect", "Path", "Circle", "Ellipse", "Shape", "Polyline", "Polygon", "Image", "Text", "Column", "Row"}
	case "Sheet":
		return []string{"Section"}
	case "Stepper":
		return []string{"StepperItem"}
	case "Tabs":
		return []string{"TabContent"}
	case "Text":
		return []string{"Span", "ImageSpan", "ContainerSpan", "SymbolSpan"}
	case "UIPickerComponent":
		return []string{"SymbolGlyph", "Text", "Image", "Row"}
	case "WaterFlow":
		return []string{"FlowItem", "LazyVGridLayout", "LazyVWaterFlowLayout", "LazyColumnLayout", "LazyDynamicLayout"}
	}
	return nil
}

// parentsOf lists the only built-in parents that a component may have, or nil for any.
func parentsOf(component string) []string {
	switch component {
	case "ArcListItem":
		return []string{"ArcList"}
	case "Blank":
		return []string{"Row", "Column", "Flex"}
	case "ContainerSpan", "SymbolSpan":
		return []string{"Text"}
	case "FlowItem":
		return []string{"WaterFlow"}
	case "GridItem":
		return []string{"Grid"}
	case "GridCol":
		return []string{"GridRow"}
	case "ImageSpan":
		return []string{"Text", "ContainerSpan"}
	case "LazyColumnLayout", "LazyDynamicLayout", "LazyVGridLayout", "LazyVWaterFlowLayout":
		return []string{"WaterFlow", "FlowItem", "Scroll", "List", "LazyColumnLayout"}
	case "ListItem":
		return []string{"List", "ListItemGroup"}
	case "ListItemGroup":
		return []string{"List"}
	case "Option":
		return []string{"Menu"}
	case "Span":
		return []string{"Text", "RichEditor", "ContainerSpan"}
	case "StepperItem":
		return []string{"Stepper"}
	case "TabContent":
		return []string{"Tabs"}
	}
	return nil
}
