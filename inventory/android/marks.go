package android

import (
	"slices"
	"strings"
	"unicode"

	"mig/inventory"
	"mig/inventory/res"
	"mig/inventory/syntax"
)

// A mark is a word that means something to Android. Most become facts of whichever unit reaches them.
type mark struct {
	at          int
	kind        inventory.FactKind
	name, value string
	// strong is set on a mention that goes through a navigation graph, on data that is
	// changed or sent, and on a state that a type stands for.
	strong     bool
	page, only *unit       // of a mention: where it leads, and the one page that it holds for
	code       syntax.Span // of a handler or a launch; of a mention, the only code that it counts in
}

func (m mark) token() int { return m.at }

// The kinds of mark that are not facts as they stand.
const (
	mentionMark  inventory.FactKind = "mention"
	resourceMark inventory.FactKind = "resource" // its name; its type
	aliasMark    inventory.FactKind = "alias"    // a variable; the view that it holds
	callbackMark inventory.FactKind = "callback" // a composable's callback that need not be a gesture's
	launchMark   inventory.FactKind = "launch"   // a call that leaves the page
)

// intentAction is the value of an API fact that asks the system for something.
const intentAction = "intent action"

type marker struct {
	*scan
	*file
}

func (m *marker) add(at int, kind inventory.FactKind, name, value string) *mark {
	m.marks = append(m.marks, mark{at: at, kind: kind, name: name, value: value})
	return &m.marks[len(m.marks)-1]
}

func (s *scan) markFile(f *file) {
	m := marker{s, f}
	m.mentionsByRef()
	remote := contains(f.Source, "PendingIntent", "ShortcutInfo")
	for _, symbol := range f.symbols {
		m.annotations(symbol)
		symbol.remote = remote && symbol.Kind == syntax.FunctionDecl && contains(f.Text(symbol.Span), "PendingIntent", "ShortcutInfo")
	}
	for i := range f.Tokens {
		switch f.Tokens[i].Kind {
		case syntax.StringToken:
			m.literal(i)
		case syntax.WordToken:
			m.word(i)
		}
	}
	slices.SortStableFunc(f.marks, func(a, b mark) int { return a.at - b.at })
	m.foldTables()
}

func (m *marker) word(i int) {
	word, after := m.Word(i), m.Kind(i+1)
	if word == "" {
		return
	}
	if !capitalised(word) {
		switch after {
		case '(', '{', '<':
			if m.Word(i-1) != "fun" {
				m.call(i, word)
			}
		case '=':
			m.assignment(i, word)
		}
		m.dataWord(i, word)
		m.state(i, word)
		return
	}
	if ref, ok := m.resourceAt(i); ok {
		m.resource(i, ref)
		return
	}
	if layout := m.bindingLayout(word); layout != "" && m.Kind(i-1) != '.' || layout != "" && m.Word(i-2) == "databinding" {
		m.add(i, resourceMark, layout, "layout")
		return
	}
	if isConstantName(word) {
		m.constant(i, word)
	}
	if strings.HasSuffix(word, "Directions") && after == '.' {
		m.graphID(i+2, squash(m.Word(i+2)))
	}
	if after == '=' && m.Kind(i-1) == ':' { // val title: TextView = …
		m.assignment(i, m.Word(i-2))
	}
	m.state(i, word)
	m.platformClass(i, word)
}

func (s *scan) bindingLayout(class string) string {
	if !strings.HasSuffix(class, "Binding") {
		return ""
	}
	return s.bindings[strings.ToLower(class)]
}

// resourceAt reads R.type.name, under any name that R was imported by.
func (f *file) resourceAt(i int) (res.Ref, bool) {
	if f.Kind(i+1) != '.' || f.Kind(i+3) != '.' {
		return res.Ref{}, false
	}
	word := f.Word(i)
	imported := f.foreign[word]
	isR := word == "R" || word == "R2" || word == "Res" || hasSuffix(imported, ".R", ".Res")
	platform := imported == "android.R" || f.Word(i-2) == "android" && f.Kind(i-1) == '.' && f.Kind(i-3) != '.'
	return res.Ref{Type: f.Word(i + 2), Name: f.Word(i + 4)}, isR && !platform
}

func (m *marker) resource(i int, ref res.Ref) {
	if ref.Type != "id" {
		m.add(i, resourceMark, ref.Name, ref.Type)
		return
	}
	m.graphID(i+4, ref.Name)
	m.idBranch(i, ref.Name)
}

func (m *marker) constant(i int, word string) {
	if _, declared := m.refAt(i); declared {
		return
	}
	m.mention(i, m.routes[word]...)
	if owner := m.Word(i - 2); strings.HasPrefix(word, "ACTION_") && m.Kind(i-1) == '.' && strings.HasPrefix(m.foreign[owner], "android.") &&
		owner != "MotionEvent" && owner != "KeyEvent" && !m.compares(i) {
		m.add(i, inventory.API, m.foreign[owner]+"."+word, intentAction)
	}
}

func (m *marker) literal(i int) {
	text := m.Literal(i)
	if text == "" {
		return
	}
	m.routeLiteral(i)
	m.dataLiteral(i, text)
	if m.shown(i, text) {
		if plain := m.template(i, 0); strings.ContainsFunc(strings.ReplaceAll(plain, unknownPart, ""), unicode.IsLetter) {
			m.add(i, inventory.Text, plain, "")
		}
	}
}

// shown reports whether a literal is text for the user.
func (f *file) shown(i int, text string) bool {
	word := f.callee(f.Up(i))
	call, owner := f.Word(word), f.Word(f.nameStart(word))
	label := f.label(i)
	if r, ok := f.refAt(word); ok && label == "" && r.to.composable && f.Kind(f.Up(i)) == '(' {
		for _, param := range r.to.Params {
			if f.argumentFor(word, r.to.Params, param.Name).From == i {
				label = param.Name
			}
		}
	}
	switch {
	case contains(owner, "Log", "Timber", "Exception", "Error") || hasPrefix(owner, "log", "print", "require", "check", "error", "TODO") ||
		f.Kind(word-1) == '@' || f.Kind(i-1) == syntax.EqualsToken || strings.Contains(text, "\n"):
		return false
	case label == "contentDescription", label == "label" && contains(call, "animate", "Animated", "ransition", "Crossfade"):
		return false
	case label == "text" || label == "title" || label == "hint" || label == "placeholder" || label == "subtitle":
		return true
	case f.Kind(f.Up(i)) == '(' && label == "" && (call == "Text" || call == "makeText" || call == "toast" || call == "showToast" ||
		hasPrefix(call, "setText", "setTitle", "setMessage", "setHint") || strings.HasPrefix(call, "set") && strings.HasSuffix(call, "Button")):
		return true
	}
	return strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxLatin1 && unicode.Is(unicode.Han, r) })
}

// call marks a call of a function whose name starts in lower case.
func (m *marker) call(i int, name string) {
	switch name {
	case "testTag":
		if tag, ok := m.stringOf(m.arguments(i)); ok {
			m.add(i, inventory.Element, tag, m.Word(m.callee(m.Up(i))))
		}
	case "loadUrl":
		url, _ := m.stringOf(m.argument(m.arguments(i)))
		m.add(i, inventory.WebView, "WebView", url)
	case "navDeepLink":
		for j, end := i, m.callEnd(i); j < end; j++ {
			if word := m.Word(j); word == "uriPattern" || word == "basePath" {
				if uri, ok := m.stringOf(span(j+2, m.StatementEnd(j+2))); ok {
					m.add(i, inventory.DeepLink, uri, "")
				}
			}
		}
	case "startActivity", "startActivityForResult", "navigate", "navigation":
		if _, declared := m.refAt(i); !declared && m.Kind(i+1) == '(' && (m.Kotlin || m.Kind(i-1) != syntax.WordToken) {
			m.add(i, launchMark, "", "").code = span(m.chainStart(i), m.callEnd(i))
		}
	case "getIdentifier":
		m.add(i, resourceMark, "", anyResource)
	default:
		m.listener(i, name)
		m.dataCall(i, name)
	}
}

// chainStart returns the first token of the chain of calls that ends in a word.
func (f *file) chainStart(i int) int {
	const mostLinks = 40 // or a generated chain would take quadratic time
	for links := 0; f.Kind(i-1) == '.' && links < mostLinks; links++ {
		switch before := i - 2; f.Kind(before) {
		case ')', '}':
			if i = f.callee(f.Mate(before)); i == 0 || f.Word(i) == "return" {
				return f.Mate(before)
			}
		case syntax.WordToken:
			i = before
		default:
			return i
		}
	}
	return i
}

// stateOf names the visible state that an identifier speaks of, or "".
func stateOf(name string) string {
	switch {
	case contains(name, "Loading", "LOADING", "Refreshing", "ProgressIndicator", "ProgressBar") || hasPrefix(name, "loading", "progressBar"):
		return "loading"
	case contains(name, "Empty", "EMPTY", "NoData") || hasPrefix(name, "emptyView", "emptyLayout", "emptyState"):
		return "empty"
	case contains(name, "Error", "ERROR") || hasPrefix(name, "errorView", "errorLayout", "errorState"):
		return "error"
	}
	return ""
}

// state marks the signs of a visible state. Each obliges someone to prove it, so weak signs are left out.
func (m *marker) state(i int, word string) {
	before, after := m.Kind(i-1), m.Kind(i+1)
	switch word {
	case "isEnabled", "enabled", "setEnabled", "isSelected", "selected", "setSelected":
		state, constant := "selected", "false"
		if strings.HasSuffix(word, "nabled") {
			state, constant = "disabled", "true"
		}
		if (after == '=' && m.Word(i-1) != "val" && m.Word(i-1) != "var" || after == '(' && word[:3] == "set") && m.Word(i+2) != constant {
			m.add(i, inventory.State, state, word)
		}
	case "AlertDialog", "MaterialAlertDialogBuilder", "MaterialDialog", "ModalBottomSheet", "BottomSheetDialog", "Dialog", "DatePickerDialog", "TimePickerDialog":
		if after == '(' && before != ':' || m.Word(i+2) == "Builder" {
			m.add(i, inventory.State, "dialog", word)
		}
	case "PopupMenu", "DropdownMenu", "ListPopupWindow":
		m.add(i, inventory.State, "menu", word)
	case "Loading", "LOADING", "Empty", "EMPTY", "Error", "ERROR":
		if owner := m.Word(i - 2); before == '.' && hasSuffix(owner, "State", "Status") {
			m.add(i, inventory.State, stateOf(word), owner+"."+word).strong = true
		}
	case "Color":
		if literal := strings.TrimPrefix(m.Text(m.arguments(i)), "0x"); len(literal) == 8 {
			if color, ok := res.ParseColor("#" + literal); ok {
				m.add(i, inventory.Color, color.String(), color.String())
			}
		}
	default:
		if strings.HasPrefix(word, "show") && after == '(' && m.Word(i-1) != "fun" || word == "isLoading" || word == "isRefreshing" || word == "isError" ||
			capitalised(word) && after == '(' && m.Kotlin && before != '.' && before != ':' && !hasSuffix(word, "Error", "Exception", "State") {
			if state := stateOf(word); state != "" {
				m.add(i, inventory.State, state, word)
			}
		}
	}
}

// platformClass marks the use of an imported class that a port has to find a counterpart for.
func (m *marker) platformClass(i int, word string) {
	path := m.foreign[word]
	if path == "" || m.Kind(i-1) == '.' {
		return
	}
	if word == "WebView" {
		m.add(i, inventory.WebView, word, "")
	}
	if api := apiName(path); api != "" && !hasSuffix(word, "Binding", "BuildConfig", "Directions", "Args") && word != "R" {
		m.add(i, inventory.API, api, "")
	}
}

// apiName is the class for the platform, the package for a library, and "" for
// the languages' own libraries and the UI toolkits, which every page uses.
func apiName(path string) string {
	switch {
	case hasPrefix(path, "java.security.", "javax.crypto.", "java.net.", "javax.net."):
		return path
	case hasPrefix(path, "java.", "javax.", "kotlin.", "kotlinx.coroutines.", "org.jetbrains.", "dagger.", "org.koin.",
		"android.view.", "android.widget.", "android.text.", "android.util.", "android.graphics.", "android.annotation.", "android.animation.",
		"android.content.res.", "android.Manifest", "android.R", "androidx.compose.", "androidx.annotation.", "androidx.appcompat.", "androidx.activity.Component",
		"androidx.fragment.", "androidx.lifecycle.", "androidx.recyclerview.", "androidx.constraintlayout.", "androidx.navigation", "androidx.databinding.",
		"androidx.viewbinding.", "androidx.viewpager", "androidx.core.view.", "androidx.core.content.ContextCompat", "androidx.hilt.", "com.google.android.material."):
		return ""
	case strings.HasPrefix(path, "android."):
		switch path[strings.LastIndexByte(path, '.')+1:] {
		case "Context", "Intent", "Bundle", "Activity", "Application", "Build", "Handler", "Looper", "Parcel", "Parcelable", "Uri", "DialogInterface", "Dialog", "AlertDialog":
			return ""
		}
		return path
	case strings.HasPrefix(path, "androidx.core."):
		return path
	}
	if class := strings.IndexFunc(path, unicode.IsUpper); class > 0 {
		return path[:class-1]
	}
	return path
}
