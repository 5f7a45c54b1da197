// Package app owns what the stand-in builds put into an APK or HAP, and what
// the simulated phone runs: pages of elements, and the actions behind them.
package app

import (
	"image/color"
	"slices"
)

// A Program is one installable module.
type Program struct {
	ID     string // application id or bundle name
	Module string
	Entry  string // the launcher activity's class, or the ability
	Signed bool
	// Needs names the modules that must be installed along with this one.
	Needs []string
	// Pages starts with the one that the app opens on.
	Pages []*Page
	// Arguments are the launch arguments that the sources read.
	Arguments []string
	// Links maps a deep link to the id of its page.
	Links map[string]string
	// The list is fetched from BaseURL followed by Endpoint.
	BaseURL, Endpoint string
	Tests             []Test
}

// A Test is one Hypium case.
type Test struct {
	Suite, Name string
	Failure     string // empty when it passes
}

// A Page is an activity, or an ArkUI page or route.
type Page struct {
	ID       string // what mig_page calls it
	Name     string // the class, the path or the route's name
	File     string
	Line     int
	Exported bool
	Root     *Element
	Start    []Action
}

// Page returns the page with that id or name, or nil.
func (p *Program) Page(name string) *Page {
	i := slices.IndexFunc(p.Pages, func(page *Page) bool { return page.ID == name || page.Name == name })
	if i < 0 {
		return nil
	}
	return p.Pages[i]
}

// A Kind says how an element is laid out and drawn.
type Kind int

// The kinds of element.
const (
	Column Kind = iota
	Row
	Stack
	Scroll
	Text
	Button
	Input
	Switch
	Image
)

// A Length is in dp, or one of the two constants.
type Length float64

// The lengths that depend on something else.
const (
	Wrap Length = 0
	Fill Length = -1
)

// Edges are in dp.
type Edges struct{ Left, Top, Right, Bottom float64 }

// All gives every edge the same size.
func All(dp float64) Edges { return Edges{dp, dp, dp, dp} }

// An Element is one view or component.
type Element struct {
	Kind              Kind
	Type              string // the platform's word for it in a UI tree
	ID                string
	Text              Expr
	Hint, Description string

	Width, Height   Length
	Weight          float64
	Margin, Padding Edges
	// CenterX and CenterY place the children, or the text.
	CenterX, CenterY  bool
	Color, Background color.NRGBA
	FontSize          float64
	Bold, Password    bool

	When    []Expr // it is shown while all of these hold
	PerItem bool   // it repeats for each item of the fetched list
	Bind    string // the variable that typing or toggling sets

	OnTap, OnLongTap []Action
	Children         []*Element
}

// Find returns the element with that id at or below e, or nil.
func (e *Element) Find(id string) *Element {
	if e.ID == id {
		return e
	}
	for _, child := range e.Children {
		if found := child.Find(id); found != nil {
			return found
		}
	}
	return nil
}

// A Verb is what an action does.
type Verb int

// The verbs.
const (
	Set    Verb = iota // Name = Value
	If                 // Value chooses Then or Else
	Call               // runs Then; a Return inside ends only that
	Return             // ends the handler or the Call
	Open               // the page called Name
	Close              // the page whose action this is
	Fetch              // the list; sets "status" to LOADING, then READY, EMPTY or ERROR
	Ask                // shows Dialog
	Throw              // crashes with the message Name
)

// An Action is one statement of a handler.
type Action struct {
	Verb       Verb
	Name       string
	Value      Expr
	Then, Else []Action
	Dialog     *Dialog
	File       string
	Line       int
}

// A Dialog is a system alert.
type Dialog struct {
	Title, Message Expr
	Choices        []Choice
}

// A Choice is one button of a dialog.
type Choice struct {
	Label Expr
	Do    []Action
}
