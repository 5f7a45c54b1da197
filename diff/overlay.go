package diff

import (
	"cmp"
	"image"
	"slices"
)

// dialog returns the panel of a dialog, sheet or menu that lies over the page.
// Android dumps such a window alone, and HarmonyOS adds a layer to the page's tree.
func (s *scene) dialog() *node {
	if len(s.windows) == 0 {
		return nil
	}
	layer := s.windows[len(s.windows)-1]
	partial := func(n *node) bool { return 10*area(n.box) < 9*area(s.rect) }
	if !partial(layer) {
		i := slices.IndexFunc(s.nodes, func(n *node) bool {
			return n.typeHas("Dialog", "ActionSheet", "SheetWrapper", "SheetPage", "MenuWrapper") || n.ID == "design_bottom_sheet"
		})
		if i < 0 {
			return nil
		}
		layer = s.nodes[i]
	}
	for !partial(layer) {
		if len(layer.kids) == 0 {
			return nil
		}
		layer = layer.kids[len(layer.kids)-1]
	}
	return layer
}

// findDialogs returns the panel on both screens, or nils unless both have one.
// One tree may not mark it, as when a port draws its dialog in a Stack.
func (c *comparer) findDialogs() (panels [2]*node) {
	for _, s := range sides {
		panels[s] = c.scenes[s].dialog()
	}
	for _, s := range sides {
		if panels[s] != nil && panels[s.other()] == nil {
			panels[s.other()] = c.scenes[s.other()].nodeLike(panels[s])
		}
	}
	// A toast or a bubble is no dialog, and must not take the page out of the comparison.
	if panels[want] == nil || panels[got] == nil || panels[want].box.Dy() < 64 {
		return [2]*node{}
	}
	return panels
}

// nodeLike returns the node that says most of what model says, and is nearest its size.
func (s *scene) nodeLike(model *node) (best *node) {
	says := map[string]bool{}
	for n := range model.All() {
		if words := wording(cmp.Or(n.Text, n.Hint)); words != "" {
			says[words] = true
		}
	}
	shared := map[*node]int{}
	misfit := func(n *node) int { return abs(n.box.Dx()-model.box.Dx()) + abs(n.box.Dy()-model.box.Dy()) }
	for _, n := range slices.Backward(s.nodes) {
		if says[wording(cmp.Or(n.Text, n.Hint))] {
			shared[n]++
		}
		shared[n.parent] += shared[n]
		if 2*shared[n] > len(says) && 2*misfit(n) < model.box.Dx() && (best == nil || misfit(n) <= misfit(best)) {
			best = n
		}
	}
	return best
}

// focusOn compares two dialogs' panels as boxes, and what lies behind them by
// its main colour only: each panel covers another part of the page.
func (c *comparer) focusOn(panels [2]*node) *pair {
	p := &pair{overlays: true}
	var behind [2]rgb
	for _, s := range sides {
		scene := c.scenes[s]
		r := scene.panelIn(panels[s].box)
		p.of[s] = &element{kind: box, box: r}
		behind[s] = scene.meanOutside(r.Inset(-16))
		for _, side := range boxSides {
			scene.hide(side.strip(scene.rect, 0).Union(side.strip(r, 1)))
		}
		for _, corner := range []image.Point{r.Min, r.Max, {r.Min.X, r.Max.Y}, {r.Max.X, r.Min.Y}} {
			for step := 1; step <= 5; step++ {
				scene.hide(rect{Min: corner.Sub(image.Pt(32/step, 3*step)), Max: corner.Add(image.Pt(32/step, 3*step))})
				scene.hide(rect{Min: corner.Sub(image.Pt(3*step, 32/step)), Max: corner.Add(image.Pt(3*step, 32/step))})
			}
		}
	}
	if float64(behind[want].distance(behind[got])) > 2*c.FillColor {
		c.add(issue{rule: ruleFillColor, subject: "page behind the dialog", at: [2]rect{c.scenes[want].rect, c.scenes[got].rect}},
			"mean colour %s, expected %s; the mask colour or the page differs", behind[got], behind[want])
	}
	return c.join(p)
}

// panelIn narrows a window's bounds, which may include room for a shadow, to
// the surface that is drawn in it.
func (s *scene) panelIn(window rect) rect {
	paper, _ := s.paper(s.toPixels(window))
	surface, panel := cellOf(paper), window
	for _, side := range boxSides {
		for depth := range min(40, side.across(window)/4) {
			if at := center(side.strip(window, depth)); s.at(at.X, at.Y).gap(surface) <= faintest {
				side.move(&panel, depth)
				break
			}
		}
	}
	return panel
}

func (s *scene) meanOutside(r rect) (mean rgb) {
	count, skip := 0, s.toPixels(r)
	for y := s.view.Min.Y; y < s.view.Max.Y; y += 7 {
		for x := s.view.Min.X; x < s.view.Max.X; x += 7 {
			if !image.Pt(x, y).In(skip) {
				c := s.pixel(x, y)
				mean, count = rgb{mean[0] + c[0], mean[1] + c[1], mean[2] + c[2]}, count+1
			}
		}
	}
	count = max(count, 1)
	return rgb{mean[0] / count, mean[1] / count, mean[2] / count}
}
