package device

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"

	"mig/device/screen"
)

// reachable gives the windows that a person can act on, those of one app if it
// is named. Android dumps only the window in front, while HarmonyOS also dumps
// the page below a dialog; that page is left out here, so that both agree.
func reachable(tree *screen.Node, app string) *screen.Node {
	scope := &screen.Node{}
	for _, window := range tree.Children {
		if app == "" || window.App == app {
			scope.Children = append(scope.Children, window)
		}
	}
	var front *screen.Node
	for node := range scope.All() {
		if slices.Contains([]string{"Dialog", "AlertDialog", "ActionSheet", "MenuWrapper"}, node.Type) && !node.Bounds.Empty() && !holdsNode(front, node) {
			front = node
		}
	}
	if front != nil {
		scope.Children = []*screen.Node{front}
	}
	return scope
}

func holdsNode(outer, inner *screen.Node) bool {
	for node := range outer.All() {
		if node == inner {
			return true
		}
	}
	return false
}

// find returns the elements that the target names, top to bottom.
func (t Target) find(scope *screen.Node) (found []*screen.Node) {
	is := func(wanted *bool, actual bool) bool { return wanted == nil || *wanted == actual }
	named := t.Find(scope)
	if t.Index != nil {
		named = outermost(named)
	}
	slices.SortStableFunc(named, func(a, b *screen.Node) int {
		return cmp.Or(cmp.Compare(a.Bounds.Min.Y, b.Bounds.Min.Y), cmp.Compare(a.Bounds.Min.X, b.Bounds.Min.X))
	})
	for i, node := range named {
		if (t.Index == nil || i == *t.Index) && is(t.Enabled, node.Enabled) && is(t.Checked, node.Checked) && is(t.Selected, node.Selected) && is(t.Focused, node.Focused) {
			found = append(found, node)
		}
	}
	return found
}

// outermost counts a button and its label as one element, as Android does.
func outermost(nodes []*screen.Node) (outer []*screen.Node) {
	for _, node := range nodes {
		if len(outer) == 0 || !holdsNode(outer[len(outer)-1], node) {
			outer = append(outer, node)
		}
	}
	return outer
}

// pick prefers an element that takes taps: a title often repeats its button's text.
func (t Target) pick(scope *screen.Node) *screen.Node {
	found := t.find(scope)
	for _, candidate := range found {
		for node := range scope.All() {
			if node.Clickable && holdsNode(node, candidate) {
				return candidate
			}
		}
	}
	return cmp.Or(found...)
}

// holds never says that something is absent from an app which is itself absent.
func (c Condition) holds(scope *screen.Node) bool {
	return len(scope.Children) > 0 && (len(c.target().find(scope)) > 0) == (c.Visible != nil)
}

func firstUnmet(conditions []Condition, scope *screen.Node) *Condition {
	if i := slices.IndexFunc(conditions, func(c Condition) bool { return !c.holds(scope) }); i >= 0 {
		return &conditions[i]
	}
	return nil
}

// failure says why a condition does not hold, and what is there instead.
func (c Condition) failure(scope *screen.Node, hide func(string) string) *Fault {
	target := c.target()
	if found := target.find(scope); c.NotVisible != nil && len(found) > 0 {
		fault := faultf("still-visible", target.String(), "make the app hide it, or correct the scenario", "%s is still on the screen", target)
		fault.Bounds = edges(found[0].Bounds)
		return fault
	}
	if named := target.Find(scope); len(named) > 0 {
		n := named[0]
		fault := faultf("wrong-state", target.String(), "make the app put it in that state, or correct the scenario",
			"nothing is %s; %d match the name, and the first has enabled: %t, checked: %t, selected: %t, focused: %t",
			target, len(outermost(named)), n.Enabled, n.Checked, n.Selected, n.Focused)
		fault.Bounds = edges(n.Bounds)
		return fault
	}
	return faultf("not-found", target.String(), "give the element this id or text, or correct the scenario",
		"%s is not on the screen; %s", target, nearest(target.Selector, scope, hide))
}

func nearest(wanted screen.Selector, scope *screen.Node, hide func(string) string) string {
	const shown, longest = 5, 60
	distances := map[screen.Selector]float64{}
	var candidates []screen.Selector
	for node := range scope.All() {
		text := []rune(screen.FoldSpace(hide(cmp.Or(node.Text, node.Hint, node.Description))))
		if len(text) > longest {
			text = append(text[:longest], '…')
		}
		candidate := screen.Selector{ID: node.ID, Text: string(text)}
		if _, seen := distances[candidate]; !seen && !candidate.IsZero() && !node.Bounds.Empty() {
			distances[candidate] = distance(wanted.ID, candidate.ID) + distance(hide(wanted.Text), candidate.Text)
			candidates = append(candidates, candidate)
		}
	}
	if len(candidates) == 0 {
		return "nothing on it has an id or a text"
	}
	slices.SortStableFunc(candidates, func(a, b screen.Selector) int { return cmp.Compare(distances[a], distances[b]) })
	names := make([]string, min(shown, len(candidates)))
	for i := range names {
		names[i] = fmt.Sprint(candidates[i])
	}
	return "nearest: " + strings.Join(names, "; ")
}

// distance runs from 0 for the same word, or when none is wanted, to 1.
func distance(wanted, actual string) float64 {
	if wanted == "" {
		return 0
	}
	edits := levenshtein.ComputeDistance(strings.ToLower(wanted), strings.ToLower(actual))
	return float64(edits) / float64(max(len([]rune(wanted)), len([]rune(actual))))
}

// KeyboardIn gives the area of the keyboard, on a platform whose UI tree holds it.
func KeyboardIn(tree *screen.Node) (area image.Rectangle) {
	for _, window := range tree.Children {
		if strings.Contains(window.App, "inputmethod") || strings.HasSuffix(window.App, "keyboard") {
			area = area.Union(window.Bounds)
		}
	}
	return area
}

func edges(r image.Rectangle) *[4]int { return &[4]int{r.Min.X, r.Min.Y, r.Max.X, r.Max.Y} }

func centre(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

// scrollArea is the largest element that scrolls, or else all that is reachable.
func scrollArea(scope *screen.Node) image.Rectangle {
	var area image.Rectangle
	for node := range scope.All() {
		if node.Scrollable && node.Bounds.Dx()*node.Bounds.Dy() >= area.Dx()*area.Dy() {
			area = node.Bounds
		}
	}
	return cmp.Or(area, extent(scope))
}

func extent(scope *screen.Node) (all image.Rectangle) {
	for _, window := range scope.Children {
		all = all.Union(window.Bounds)
	}
	return all
}

func (d Direction) unit() image.Point {
	switch d {
	case Up:
		return image.Pt(0, -1)
	case Left:
		return image.Pt(-1, 0)
	case Right:
		return image.Pt(1, 0)
	default:
		return image.Pt(0, 1)
	}
}

// swipeAcross stays clear of the edges, where a swipe belongs to the system.
func swipeAcross(area image.Rectangle, direction Direction) Drag {
	unit := direction.unit()
	half := image.Pt(unit.X*area.Dx(), unit.Y*area.Dy()).Mul(3).Div(10)
	return Drag{centre(area).Sub(half), centre(area).Add(half), 400 * time.Millisecond}
}

// scrollTowards moves the finger the other way, and slowly, since a fling would skip content.
func scrollTowards(area image.Rectangle, direction Direction) Drag {
	swipe := swipeAcross(area, direction)
	return Drag{swipe.To, swipe.From, 1500 * time.Millisecond}
}
