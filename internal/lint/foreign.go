package lint

// replacementOf gives the ArkUI form of a Compose, SwiftUI or Android component
// that ArkUI lacks, or "". A name that the HarmonyOS SDK declares globally
// (AlertDialog, Slider, Divider) must not be here, since a match is an error.
func replacementOf(component string) string {
	switch component {
	case "Spacer", "Space":
		return "Blank()"
	case "Box", "BoxWithConstraints", "ZStack", "FrameLayout", "CoordinatorLayout":
		return "Stack()"
	case "VStack", "Scaffold":
		return "Column()"
	case "HStack":
		return "Row()"
	case "LinearLayout":
		return "Column() or Row()"
	case "ConstraintLayout", "RelativeLayout":
		return "RelativeContainer()"
	case "FlowRow", "FlowColumn", "FlexboxLayout":
		return "Flex({ wrap: FlexWrap.Wrap })"
	case "Card", "CardView", "ElevatedCard", "OutlinedCard":
		return "Column() with .backgroundColor(), .borderRadius() and .shadow()"
	case "LazyColumn", "LazyVStack", "RecyclerView", "ListView":
		return "List() with ListItem() children"
	case "LazyRow", "LazyHStack":
		return "List() with .listDirection(Axis.Horizontal)"
	case "LazyVerticalGrid", "LazyHorizontalGrid", "LazyVGrid", "LazyHGrid", "GridView", "GridLayout":
		return "Grid() with GridItem() children"
	case "LazyVerticalStaggeredGrid":
		return "WaterFlow() with FlowItem() children"
	case "ScrollView", "NestedScrollView", "HorizontalScrollView":
		return "Scroll()"
	case "HorizontalPager", "VerticalPager", "ViewPager", "ViewPager2":
		return "Swiper()"
	case "TabRow", "ScrollableTabRow", "TabView", "TabLayout", "NavigationBar", "BottomNavigation", "BottomNavigationView":
		return "Tabs() with TabContent() children"
	case "NavHost", "NavigationStack", "NavigationView":
		return "Navigation(stack)"
	case "TopAppBar", "CenterAlignedTopAppBar":
		return "the .title() of NavDestination(), or a Row()"
	case "ModalNavigationDrawer", "DrawerLayout":
		return "SideBarContainer()"
	case "ModalBottomSheet":
		return "the attribute .bindSheet()"
	case "DropdownMenu":
		return "the attribute .bindMenu()"
	case "Spinner":
		return "Select()"
	case "PullToRefreshBox", "SwipeRefresh", "SwipeRefreshLayout":
		return "Refresh()"
	case "TextView", "BasicText":
		return "Text()"
	case "TextField", "OutlinedTextField", "BasicTextField", "EditText":
		return "TextInput()"
	case "SecureField":
		return "TextInput().type(InputType.Password)"
	case "TextEditor":
		return "TextArea()"
	case "SearchBar", "SearchView":
		return "Search()"
	case "Icon", "ImageView", "AsyncImage":
		return "Image()"
	case "IconButton", "ImageButton", "TextButton", "OutlinedButton", "FloatingActionButton":
		return "Button()"
	case "Switch", "SwitchCompat":
		return "Toggle({ type: ToggleType.Switch })"
	case "CheckBox":
		return "Checkbox()"
	case "RadioButton":
		return "Radio({ value, group })"
	case "SeekBar":
		return "Slider()"
	case "RatingBar":
		return "Rating()"
	case "CircularProgressIndicator", "ProgressView":
		return "LoadingProgress()"
	case "LinearProgressIndicator", "ProgressBar":
		return "Progress({ value })"
	case "HorizontalDivider", "VerticalDivider":
		return "Divider()"
	case "Rectangle", "RoundedRectangle":
		return "Rect()"
	case "WebView":
		return "Web({ src, controller })"
	case "VideoView":
		return "Video({ src })"
	case "SurfaceView", "TextureView":
		return "XComponent()"
	case "AnimatedVisibility":
		return "an if around the component, with .transition()"
	}
	return ""
}
