package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mig/internal/diag"
)

// Rules whose finding means that the screens were not compared, so that no
// difference should excuse it.
const (
	RuleBlank       = "blank-screen"
	RuleWrongScreen = "wrong-screen"
	RuleMasked      = "masked-too-much"
	RuleTooMany     = "too-many-differences"
)

// A rule is a way in which screens differ. The likelier causes are first.
type rule int

const (
	ruleMissing rule = iota
	ruleExtra
	ruleText
	ruleOrder
	ruleState
	ruleFontSize
	ruleIcon
	ruleImage
	ruleSize
	ruleFillColor
	ruleInkColor
	ruleFontWeight
	ruleRadius
	rulePosition
	rulePixels
)

var rules = [...]struct{ name, fix string }{
	ruleMissing:    {"missing-element", "add it, or check the condition that shows it"},
	ruleExtra:      {"extra-element", "remove it, or record a difference"},
	ruleText:       {"wrong-text", "use the Android string, with its maxLines and overflow"},
	ruleOrder:      {"wrong-order", "put the elements in the Android order"},
	ruleState:      {"wrong-state", "check the initial value and what the steps change"},
	ruleFontSize:   {"font-size", "set fontSize to the Android textSize; sp becomes fp"},
	ruleIcon:       {"wrong-icon", "use the resource converted from the Android drawable"},
	ruleImage:      {"wrong-image", "use the same picture, with the objectFit that matches its scaleType"},
	ruleSize:       {"wrong-size", "check width, height and padding; dp becomes vp"},
	ruleFillColor:  {"fill-color", "set backgroundColor to the Android colour"},
	ruleInkColor:   {"ink-color", "set fontColor, fillColor or the line's colour to the Android colour"},
	ruleFontWeight: {"font-weight", "set fontWeight to the Android textStyle"},
	ruleRadius:     {"corner-radius", "set borderRadius; a Button also needs ButtonType.Normal"},
	rulePosition:   {"wrong-position", "check the margin, padding or alignment just before it"},
	rulePixels:     {"pixels-differ", "look at this area in the picture of the differences"},
}

// moves reports whether a fault of this kind can push other elements about.
func (r rule) moves() bool { return r <= ruleSize && r != ruleState && r != ruleImage }

// An issue is a finding while the comparison is still running.
type issue struct {
	rule             rule
	subject, message string
	at               [2]rect
	inTree           bool // the trees say so, whatever the pixels do
	shift            int  // for a position: how much too low
}

func (c *comparer) add(i issue, format string, args ...any) {
	i.message = i.subject + ": " + fmt.Sprintf(format, args...)
	c.issues = append(c.issues, &i)
	for _, s := range sides {
		c.issueShelves[s].add(&i, i.at[s])
	}
}

func (c *comparer) report(r rule, p *pair, format string, args ...any) {
	c.add(issue{rule: r, subject: c.namePair(p), at: [2]rect{p.box(want), p.box(got)}, inTree: r == ruleState || p.of[want].text != p.of[got].text}, format, args...)
}

// fault reports a difference that also explains why the pair's bounds differ.
func (c *comparer) fault(p *pair, r rule, format string, args ...any) {
	p.faulty = true
	c.report(r, p, format, args...)
}

// reportLone reports an element that only side s has. An icon or divider that
// is absent along with the text of its row shares that text's finding.
func (c *comparer) reportLone(s side, e *element) {
	i := issue{rule: [2]rule{ruleMissing, ruleExtra}[s], subject: c.name(s, e), inTree: e.text != ""}
	i.at[s], i.at[s.other()] = e.box, c.project(s, e.box)
	if e.kind != text {
		c.scenes[s].erase(e.box.Inset(-2))
		for label := range c.issueShelves[s].near(e.box, 24*count(e.kind == line)) {
			if label.rule == i.rule && label.inTree {
				label.message = strings.TrimSuffix(label.message, andMore) + andMore
				return
			}
		}
	}
	c.add(i, "%s", [2]string{"is missing", "is not in the baseline"}[s])
}

const andMore = ", with more in its row"

// causeNear reports whether a fault that moves things lies in the rows of r, an actual box.
func (c *comparer) causeNear(r rect, reach int) bool {
	for i := range c.issueShelves[got].near(r, reach) {
		if i.rule.moves() || i.shift != 0 && i.at[got].In(r) {
			return true
		}
	}
	return false
}

// explains reports whether a known fault accounts for a jump in the rows of r.
// An element that grows in a centred or bottom-aligned block moves what is
// before it as well as what is after.
func (c *comparer) explains(r rect, off int) bool {
	for i := range c.issueShelves[got].near(r, abs(off)+iconSize/2) {
		if i.rule.moves() && (i.rule == ruleOrder || abs(off) <= max(i.at[want].Dy(), i.at[got].Dy())+iconSize) {
			return true
		}
	}
	return false
}

// extend widens a finding of a rule that shares rows with an area, if there is one.
func (c *comparer) extend(r rule, at [2]rect) bool {
	for i := range c.issueShelves[got].near(at[got], 0) {
		if i.rule == r {
			for _, s := range sides {
				i.at[s] = i.at[s].Union(at[s])
				c.issueShelves[s].add(i, at[s])
			}
			return true
		}
	}
	return false
}

// covered reports whether a finding already accounts for an area of side s.
func (c *comparer) covered(s side, r rect) bool {
	for i := range c.issueShelves[s].near(r, 2*tile) {
		switch around := i.at[s].Inset(-2 * tile); {
		case i.rule == ruleInkColor || i.rule == ruleFontWeight:
			if r.In(around) {
				return true
			}
		case covers(around, r), (i.rule.moves() || i.shift != 0) && r.Dy() <= around.Dy():
			return true
		}
	}
	return false
}

// maxFindings bounds what an agent has to read.
const maxFindings = 50

// findings returns the issues, likeliest cause first, and where each is in the baseline.
func (c *comparer) findings() (findings []diag.Finding, expected []rect) {
	issues := c.issues
	slices.SortStableFunc(issues, func(a, b *issue) int { return cmp.Or(int(a.rule-b.rule), byPlace(a.at[got], b.at[got])) })
	seen := map[[2]string]int{}
	for _, i := range issues[:min(len(issues), maxFindings)] {
		// A difference excuses by rule and subject, so two findings never share both.
		subject, key := i.subject, [2]string{rules[i.rule].name, i.subject}
		if seen[key]++; seen[key] > 1 {
			subject = fmt.Sprintf("%s (%d)", subject, seen[key])
		}
		findings = append(findings, diag.Finding{
			Rule: rules[i.rule].name, Severity: diag.Error, Subject: subject, Message: i.message, Fix: rules[i.rule].fix,
			Bounds: boundsOf(c.scenes[got].toPixels(c.scenes[got].keepIn(i.at[got]))),
		})
		expected = append(expected, c.scenes[want].toPixels(c.scenes[want].keepIn(i.at[want])))
	}
	if more := len(issues) - maxFindings; more > 0 {
		findings = append(findings, diag.Finding{
			Rule: RuleTooMany, Severity: diag.Error, Subject: "screen",
			Message: fmt.Sprintf("%d more differences are not listed", more), Fix: "fix those above, then compare again",
		})
	}
	return append(findings, c.notes...), expected
}

// keepIn returns the part of the grid that is nearest to r, at least one cell.
func (g *grid) keepIn(r rect) rect {
	r.Min.X, r.Min.Y = min(max(r.Min.X, 0), g.Max.X-1), min(max(r.Min.Y, 0), g.Max.Y-1)
	r.Max.X, r.Max.Y = min(max(r.Max.X, r.Min.X+1), g.Max.X), min(max(r.Max.Y, r.Min.Y+1), g.Max.Y)
	return r
}

func boundsOf(r rect) *[4]int { return &[4]int{r.Min.X, r.Min.Y, r.Max.X, r.Max.Y} }
