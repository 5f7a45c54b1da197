package scaffold

import (
	"cmp"
	"slices"
	"strings"

	"mig/internal/convert"
	"mig/internal/convert/svg"
	"mig/internal/ohproject"
)

type arrangement int

const (
	stacked arrangement = iota
	inRow
	inColumn
	anchored
)

// A group is how a container places its views.
type group struct {
	arrangement
	views []*view
	// anchors are the ids that rules may name.
	anchors []string
}

// A side is a place along one axis.
type side int

const (
	unset side = iota
	start
	middle
	end
)

func (s side) pick(atStart, inMiddle, atEnd string) string {
	return [...]string{atStart, atStart, inMiddle, atEnd}[s]
}

type gravity struct{ x, y side }

func parseGravity(text string) (g gravity) {
	for flag := range strings.SplitSeq(text, "|") {
		switch flag {
		case "center":
			g = gravity{cmp.Or(g.x, middle), cmp.Or(g.y, middle)}
		case "center_horizontal":
			g.x = middle
		case "center_vertical":
			g.y = middle
		case "left", "start":
			g.x = start
		case "right", "end":
			g.x = end
		case "top":
			g.y = start
		case "bottom":
			g.y = end
		}
	}
	return g
}

func (v *view) gravity() gravity { return parseGravity(v.literal("layout_gravity")) }

// linear spells out the alignment, since ArkUI centres by default and Android does not.
func (v *view) linear(members []*view, vertical bool, depth int) *node {
	g := parseGravity(v.literal("gravity"))
	if vertical {
		return v.fill(container("Column()"), group{arrangement: inColumn, views: members}, depth).
			set("alignItems", "HorizontalAlign."+g.x.pick("Start", "Center", "End")).set("justifyContent", g.y.pick("", "FlexAlign.Center", "FlexAlign.End"))
	}
	return v.fill(container("Row()"), group{arrangement: inRow, views: members}, depth).
		set("alignItems", "VerticalAlign."+g.y.pick("Top", "Center", "Bottom")).set("justifyContent", g.x.pick("", "FlexAlign.Center", "FlexAlign.End"))
}

// frame is a Stack where all views share one gravity, which is all that a Stack can do.
func (v *view) frame(members []*view, depth int) *node {
	var alignments []string
	for _, member := range members {
		g := member.gravity()
		alignment := cmp.Or(g.y.pick("Top", "", "Bottom")+g.x.pick("Start", "", "End"), "Center")
		if !member.fills("width") || !member.fills("height") {
			alignments = append(alignments, alignment)
		}
		if behavior := member.raw("app:layout_behavior"); behavior != "" {
			member.unfinished("place it as the behavior " + behavior + " does")
		}
	}
	if alignments = slices.Compact(alignments); len(alignments) > 1 {
		return v.relative(members, depth)
	}
	return v.fill(container("Stack({ alignContent: Alignment."+append(alignments, "TopStart")[0]+" })"), group{views: members}, depth)
}

func (v *view) relative(members []*view, depth int) *node {
	g, n := group{arrangement: anchored}, container("RelativeContainer()")
	var guides, barriers []string
	for _, member := range members {
		id := ohproject.Quote(member.id())
		switch name := member.element.Name; {
		case strings.HasSuffix(name, "Guideline"):
			axis, position := "Horizontal", member.number("app:layout_constraintGuide_begin")
			if member.literal("orientation") == "vertical" {
				axis = "Vertical"
			}
			if share, _, ok := convert.Dimension(member.literal("app:layout_constraintGuide_percent")); ok {
				position = ohproject.Quote(svg.Number(100*share) + "%")
			}
			guides = append(guides, object("id", id, "direction", "Axis."+axis,
				"position", cmp.Or(object("start", position, "end", member.number("app:layout_constraintGuide_end")), "{ start: 0 }")))
		case strings.HasSuffix(name, ".Barrier"):
			var ids []string
			for other := range strings.SplitSeq(member.raw("app:constraint_referenced_ids"), ",") {
				ids = append(ids, ohproject.Quote(strings.TrimSpace(other)))
			}
			to := parseGravity(member.literal("app:barrierDirection"))
			direction := to.y.pick("TOP", "TOP", "BOTTOM")
			if to.x != unset {
				direction = to.x.pick("LEFT", "LEFT", "RIGHT")
			}
			barriers = append(barriers, object("id", id, "direction", "BarrierDirection."+direction, "referencedId", "["+strings.Join(ids, ", ")+"]"))
		case strings.HasSuffix(name, "constraintlayout.widget.Group"):
			n.todo("show and hide together, as " + member.id() + ": " + member.raw("app:constraint_referenced_ids"))
			continue
		default:
			g.views = append(g.views, member)
		}
		g.anchors = append(g.anchors, member.id())
	}
	if len(guides) > 0 {
		n.set("guideLine", "["+strings.Join(guides, ", ")+"]")
	}
	if len(barriers) > 0 {
		n.set("barrier", "["+strings.Join(barriers, ", ")+"]")
	}
	return v.sized(v.fill(n, g, depth), "'auto'")
}

func (v *view) fills(dimension string) bool {
	size := v.raw("layout_" + dimension)
	return size == "match_parent" || size == "fill_parent"
}

// An axis names the same things in Android's and ArkUI's words, from its start to its end.
type axis struct {
	dimension  string
	main       arrangement
	android    [2][]string // Start and Left; End and Right
	rules      [3]string
	alignments [3]string
	beside     [2][]string // RelativeLayout's attributes for standing after, and before, another view
	centred    string
}

func axes() [2]axis {
	return [2]axis{
		{"width", inRow, [2][]string{{"Start", "Left"}, {"End", "Right"}}, [3]string{"left", "middle", "right"},
			[3]string{"HorizontalAlign.Start", "HorizontalAlign.Center", "HorizontalAlign.End"},
			[2][]string{{"layout_toEndOf", "layout_toRightOf"}, {"layout_toStartOf", "layout_toLeftOf"}}, "Horizontal"},
		{"height", inColumn, [2][]string{{"Top"}, {"Bottom"}}, [3]string{"top", "center", "bottom"},
			[3]string{"VerticalAlign.Top", "VerticalAlign.Center", "VerticalAlign.Bottom"},
			[2][]string{{"layout_below"}, {"layout_above"}}, "Vertical"},
	}
}

// place sets a view's size and its position in its parent.
func (v *view) place(n *node, parent group) {
	var rules []string
	g := v.gravity()
	for i, a := range axes() {
		own, pinned := []side{g.x, g.y}[i], false
		if parent.arrangement == anchored {
			found := v.rules(a, own, parent)
			rules, pinned = append(rules, found...), found[1] != "" && found[5] != ""
		}
		weight := v.number("layout_weight")
		switch size := v.raw("layout_" + a.dimension); {
		case parent.arrangement == a.main && weight != "" && weight != "0":
			n.set("layoutWeight", weight)
		case parent.arrangement == a.main && v.fills(a.dimension) && len(parent.views) > 1:
			n.set("layoutWeight", "1")
		case pinned && (v.fills(a.dimension) || spellLength(size) == "0"): // the rules stretch it
		case v.fills(a.dimension):
			n.set(a.dimension, v.fullLength(a))
		case size != "wrap_content":
			n.set(a.dimension, v.lengthOf(size))
		}
		if own != unset && parent.arrangement == axes()[1-i].main {
			n.set("alignSelf", "ItemAlign."+own.pick("Start", "Center", "End"))
		}
	}
	n.set("constraintSize", object("minWidth", v.length("minWidth"), "maxWidth", v.length("maxWidth"), "minHeight", v.length("minHeight"), "maxHeight", v.length("maxHeight")))
	n.set("alignRules", strings.ReplaceAll(object(rules...), "}, ", "},\n  "))
}

// fullLength leaves room for the margins, which match_parent does and 100% does not.
func (v *view) fullLength(a axis) string {
	margins := 0.0
	for _, names := range a.android {
		attributes := []string{"layout_margin", "layout_margin" + a.centred}
		for _, name := range names {
			attributes = append(attributes, "layout_margin"+name)
		}
		if margin, unit, _ := convert.Dimension(v.literal(attributes...)); unit != "px" {
			margins += margin
		}
	}
	if margins <= 0 {
		return "'100%'"
	}
	return "'calc(100% - " + svg.Number(margins) + "vp)'"
}

// rules returns the name and the value of an axis's three alignRules. Those that do not apply have no value.
func (v *view) rules(a axis, own side, parent group) []string {
	var values [3]string
	tie := func(edge int, anchor string, to int) {
		switch anchor = idName(anchor); {
		case anchor == "" || values[edge] != "":
		case anchor == "parent":
			values[edge] = object("anchor", "'__container__'", "align", a.alignments[to])
		case slices.Contains(parent.anchors, anchor):
			values[edge] = object("anchor", ohproject.Quote(anchor), "align", a.alignments[to])
		default:
			v.unfinished("place it against " + anchor + ", which is not beside it")
		}
	}
	for edge, names := range a.android {
		tie(2*edge, v.raw(a.beside[edge]...), 2-2*edge)
		for _, name := range names {
			tie(2*edge, v.raw("layout_align"+name), 2*edge)
			if v.literal("layout_alignParent"+name) == "true" {
				tie(2*edge, "parent", 2*edge)
			}
			for to, others := range a.android {
				for _, other := range others {
					tie(2*edge, v.raw("app:layout_constraint"+name+"_to"+other+"Of"), 2*to)
				}
			}
		}
	}
	switch {
	case v.fills(a.dimension):
		tie(0, "parent", 0)
		tie(2, "parent", 2)
	case values != [3]string{}:
	case own == middle, v.literal("layout_centerInParent") == "true", v.literal("layout_center"+a.centred) == "true":
		tie(1, "parent", 1)
	case own == end:
		tie(2, "parent", 2)
	}
	return []string{a.rules[0], values[0], a.rules[1], values[1], a.rules[2], values[2]}
}
