package inventory

import (
	"cmp"
	"slices"
)

// A FactKind is the first half of a fact's key.
type FactKind string

// The kinds of fact. Each comment gives the Name, then the Value.
const (
	Element    FactKind = "element"    // id; widget type
	Text       FactKind = "text"       // a literal shown to the user, as written
	String     FactKind = "string"     // resource name; its default text
	Color      FactKind = "color"      // resource name or literal; #AARRGGBB
	Dimension  FactKind = "dimen"      // resource name; value with unit
	Image      FactKind = "image"      // resource name; its file
	Layout     FactKind = "layout"     // resource name; its file
	Adapter    FactKind = "adapter"    // adapter or view holder class; its item layout
	Menu       FactKind = "menu"       // item id; its title
	Preference FactKind = "preference" // key; its title
	Click      FactKind = "click"      // element id, else its label or the handler's name; what it calls
	LongClick  FactKind = "long-click" // as Click
	State      FactKind = "state"      // loading, empty, error, disabled, selected, dialog or menu; the sign of it
	Argument   FactKind = "argument"   // launch argument; its type
	Navigation FactKind = "opens"      // id of the page that it opens or hosts; the EdgeKind
	Call       FactKind = "call"       // Class.method on the way from a page to its data
	Endpoint   FactKind = "endpoint"   // URL path; HTTP method
	Storage    FactKind = "storage"    // table, key or file; the mechanism
	Permission FactKind = "permission" // full permission name
	DeepLink   FactKind = "deep-link"  // URI pattern
	WebView    FactKind = "web-view"   // element id or class; the URL
	API        FactKind = "api"        // imported platform or library package or class
	Dependency FactKind = "dependency" // group:artifact or ohpm name; version
	Fake       FactKind = "fake"       // todo, placeholder, skeleton, empty-handler, mock-data or emoji, then "/" and its subject; the text seen
	Unresolved FactKind = "unresolved" // the expression; what it would have been
)

// A Fact is something a scanner found. Its key is unique within its unit.
type Fact struct {
	Kind  FactKind `json:"kind"`
	Name  string   `json:"name"`
	Value string   `json:"value,omitempty"`
	// Style holds an element's attributes, resolved through styles and themes.
	Style []Attribute `json:"style,omitempty"`
	// Maybe marks a navigation that lies in a branch of code that several pages
	// share, so that it may be only another page's.
	Maybe bool   `json:"maybe,omitempty"`
	File  string `json:"file"`
	Line  int    `json:"line"`
}

// An Attribute is one resolved property of an element.
type Attribute struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Key identifies the fact by meaning, never by line: click:btn_login.
func (f Fact) Key() string { return string(f.Kind) + ":" + f.Name }

// Permissions returns the Android permissions that a unit needs: those that its
// code names, and access to the network if it calls an endpoint or shows a web page.
func (a *App) Permissions(unit Unit) []Fact {
	const internet = "android.permission.INTERNET"
	declared := slices.ContainsFunc(a.Facts, func(f Fact) bool { return f.Kind == Permission && f.Name == internet })
	var needed []Fact
	for _, fact := range unit.Facts {
		if fact.Kind == Permission {
			needed = append(needed, fact)
		} else if declared && (fact.Kind == Endpoint || fact.Kind == WebView) {
			needed = append(needed, Fact{Kind: Permission, Name: internet, File: fact.File, Line: fact.Line})
		}
	}
	return SortFacts(needed)
}

// SortFacts orders facts by key, and keeps the first of each key.
func SortFacts(facts []Fact) []Fact {
	slices.SortStableFunc(facts, func(a, b Fact) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name)) })
	return slices.CompactFunc(facts, func(a, b Fact) bool { return a.Kind == b.Kind && a.Name == b.Name })
}
