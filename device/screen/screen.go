// Package screen owns what a phone shows, in one form for both platforms: the
// UI tree, the screenshot, the geometry, and the selectors that name an element.
package screen

import (
	"image"
	"iter"
)

// A Platform is one of the two operating systems.
type Platform string

// The platforms.
const (
	Android Platform = "android"
	Harmony Platform = "harmony"
)

// Insets are the pixels that system bars take at each edge.
type Insets struct {
	Top    int `json:"top"`
	Bottom int `json:"bottom"`
	Left   int `json:"left,omitempty"`
	Right  int `json:"right,omitempty"`
}

// Geometry is the content of a capture's device.json.
type Geometry struct {
	Platform Platform `json:"platform"`
	App      string   `json:"app"`
	Width    int      `json:"width"`
	Height   int      `json:"height"`
	Density  float64  `json:"density"` // pixels per dp
	Insets   Insets   `json:"insets"`
}

// A Node is one element of a UI tree.
type Node struct {
	Type        string // the platform's own word: android.widget.Button, Button
	ID          string // without Android's "package:id/" prefix
	Text        string
	Hint        string
	Description string
	App         string          // the package or bundle whose window holds it
	Bounds      image.Rectangle // pixels, clipped to what is visible

	Enabled, Clickable, Scrollable, Checkable, Checked, Selected, Focused, Password bool

	Children []*Node
}

// All yields the node and everything below it, in document order.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if n == nil {
		return true
	}
	if !yield(n) {
		return false
	}
	for _, child := range n.Children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// A Capture is one moment of a screen, as the device's tools gave it.
type Capture struct {
	Geometry   Geometry // zero for a bare image
	Screenshot []byte   // PNG or JPEG
	Dump       []byte   // the tool's own XML or JSON; nil for a bare image
	Tree       *Node    // Dump, parsed
}
