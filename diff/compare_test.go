package diff_test

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/disintegration/imaging"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/device/screen"
	"mig/diff"
	"mig/internal/diag"
)

func compare(t *testing.T, baseline, actual *screen.Capture, opts diff.Options) *diff.Comparison {
	t.Helper()
	c, err := diff.Compare(baseline, actual, opts)
	require.NoError(t, err)
	return c
}

func errorRules(c *diff.Comparison) (rules []string) {
	for _, f := range c.Findings {
		if f.Severity == diag.Error {
			rules = append(rules, f.Rule)
		}
	}
	return rules
}

func TestFaithfulPortsPassOnAnyPhone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	vary := func(p phone) phone {
		p.width, p.height = float64(360+4*random.IntN(14)), float64(600+4*random.IntN(30))
		p.density, p.jpeg = 2+float64(random.IntN(5))/4, random.IntN(2) == 0
		return p
	}
	for range 12 {
		a, h := vary(android), vary(harmony)
		a.compose, a.jpeg = random.IntN(2) == 0, false
		d := design{dark: random.IntN(2) == 0, rows: manyRows(2 + random.IntN(12))}
		assert.Empty(t, compare(t, a.shoot(d), h.shoot(d), diff.Options{}).Findings, "%+v against %+v", a, h)
	}
}

func TestOneFaultGivesOneFinding(t *testing.T) {
	baseline := android.shoot(design{})
	for _, test := range []struct {
		port          design
		rule, message string
	}{
		{design{title: "Setting"}, "wrong-text", `text "Settings": reads "Setting"`},
		{design{titleSize: 23}, "font-size", `text "Settings": font is \d+% larger`},
		{design{bold: true}, "font-weight", `text "Settings": strokes are \d+% thicker`},
		{design{ink: 0x555555}, "ink-color", `colour #555555, expected #1F1F1F`},
		{design{fill: 0x188038}, "fill-color", `button "Sign in": fill #188038, expected #1A73E8`},
		{design{page: 0xF3F3F3}, "fill-color", `background: fill #F3F3F3, expected #FFFFFF`},
		{design{radius: 20}, "corner-radius", `button "Sign in": corner radius about`},
		{design{buttonHeight: 40}, "wrong-size", `button "Sign in": 32\d×4\d vp`},
		{design{gap: 8}, "wrong-position", `"Privacy": [7-9] vp too low`},
		{design{icon: 18}, "wrong-size", `icon left of "Privacy"`},
		{design{otherIcon: true}, "wrong-icon", `icon left of "Privacy"`},
		{design{noIcon: true}, "missing-element", `icon left of "Privacy": is missing`},
		{design{noDivider: true}, "missing-element", `divider .*: is missing`},
		{design{star: true}, "extra-element", `icon right of "Settings"`},
		{design{otherPicture: true}, "wrong-image", `image below "Settings"`},
		{design{off: true}, "wrong-state", `switch right of "Account": is off, expected on`},
		{design{rows: []string{"Account", "Storage", "Privacy"}}, "wrong-order", `text "Privacy": comes after text "Storage"`},
		{design{rows: usualRows[:2]}, "missing-element", `text "Storage": is missing`},
	} {
		t.Run(test.message, func(t *testing.T) {
			c := compare(t, baseline, harmony.shoot(test.port), diff.Options{})
			require.Equal(t, []string{test.rule}, errorRules(c), "%v", c.Findings)
			assert.Regexp(t, test.message, c.Findings[0].Message)
			assert.False(t, c.Match)
		})
	}
}

func TestSubjectsOutliveRepairs(t *testing.T) {
	baseline := android.shoot(design{})
	subject := func(d design) string {
		findings := compare(t, baseline, harmony.shoot(d), diff.Options{}).Findings
		return findings[slices.IndexFunc(findings, func(f diag.Finding) bool { return f.Rule == "fill-color" })].Subject
	}
	assert.Equal(t, subject(design{fill: 0x188038}), subject(design{fill: 0xD93025, gap: 12}))
}

func TestShortListExcusesNoRows(t *testing.T) {
	c := compare(t, android.shoot(design{rows: manyRows(20)}), harmony.shoot(design{rows: manyRows(4)}), diff.Options{})
	assert.Contains(t, errorRules(c), "missing-element")
}

func TestParagraphCutByTheFoldIsCompared(t *testing.T) {
	shoot := func(p phone, words string) *screen.Capture {
		capture := p.shoot(design{rows: slices.Repeat([]string{"Some words"}, 20)})
		window := capture.Tree.Children[0]
		list := window.Children[slices.IndexFunc(window.Children, func(n *screen.Node) bool { return n.Scrollable })]
		list.Children = slices.DeleteFunc(list.Children, func(n *screen.Node) bool { return n.Text != "" })
		bounds := list.Bounds
		bounds.Min.X, bounds.Max.X = int(52*p.density), int(160*p.density)
		list.Children = append(list.Children, &screen.Node{Text: words, Bounds: bounds})
		return capture
	}
	assert.Contains(t, errorRules(compare(t, shoot(android, "Terms"), shoot(harmony, "Other terms"), diff.Options{})), "wrong-text")
}

func TestBlankScreensAndOtherPagesNeverPass(t *testing.T) {
	page, blank := android.shoot(design{rows: manyRows(7)}), harmony.shoot(design{})
	other := harmony.shoot(design{title: "Help"})
	assert.Equal(t, []string{diff.RuleWrongScreen}, errorRules(compare(t, page, other, diff.Options{})))

	blank.Screenshot = encode(image.NewGray(image.Rect(0, 0, blank.Geometry.Width, blank.Geometry.Height)), false)
	for _, pair := range [][2]*screen.Capture{{page, blank}, {blank, page}, {blank, blank}} {
		assert.Equal(t, []string{diff.RuleBlank}, errorRules(compare(t, pair[0], pair[1], diff.Options{})))
	}

	other = harmony.shoot(design{rows: manyRows(7)})
	other.Tree.Children[0].App = "launcher"
	assert.Equal(t, []string{diff.RuleWrongScreen}, errorRules(compare(t, page, other, diff.Options{})))
}

func TestBareImages(t *testing.T) {
	bare := func(c *screen.Capture) *screen.Capture { return &screen.Capture{Screenshot: c.Screenshot} }
	baseline := bare(android.shoot(design{}))
	pixels, err := baseline.Decode()
	require.NoError(t, err)
	rescaled := &screen.Capture{Screenshot: encode(imaging.Resize(pixels, 600, 0, imaging.Linear), true)}
	assert.Empty(t, errorRules(compare(t, baseline, rescaled, diff.Options{})))

	twin := harmony
	twin.width = android.width
	assert.Empty(t, errorRules(compare(t, baseline, bare(twin.shoot(design{})), diff.Options{})))
	for _, d := range []design{{title: "Messages"}, {fill: 0x188038}, {noIcon: true}, {noDivider: true}, {rows: manyRows(3)}} {
		assert.False(t, compare(t, baseline, bare(twin.shoot(d)), diff.Options{}).Match, "%+v", d)
	}
}

func TestMasks(t *testing.T) {
	baseline, actual := android.shoot(design{}), harmony.shoot(design{title: "10:42"})
	with := func(actual *screen.Capture, mask screen.Mask) *diff.Comparison {
		mask.Reason = "it changes"
		return compare(t, baseline, actual, diff.Options{Masks: []screen.Mask{mask}})
	}
	byID := screen.Mask{Selector: screen.Selector{ID: "title"}}
	assert.Empty(t, with(actual, byID).Findings, "only one tree has the id")
	assert.Empty(t, with(actual, screen.Mask{Rect: &[4]float64{0, 0, 200, 50}}).Findings)
	assert.Equal(t, []string{"fill-color"}, errorRules(with(harmony.shoot(design{title: "10:42", fill: 0x188038}), byID)))
	assert.Contains(t, errorRules(with(actual, screen.Mask{Rect: &[4]float64{0, 0, 400, 400}})), diff.RuleMasked)
	assert.Equal(t, []string{"missing-element"}, errorRules(with(harmony.shoot(design{title: " "}), screen.Mask{Selector: screen.Selector{Text: "Settings"}})))

	unused := with(harmony.shoot(design{}), screen.Mask{Selector: screen.Selector{ID: "clock"}})
	require.Len(t, unused.Findings, 1)
	assert.Equal(t, diag.Warning, unused.Findings[0].Severity)

	_, err := diff.Compare(baseline, actual, diff.Options{Masks: []screen.Mask{byID}})
	assert.Equal(t, diag.ExitInput, diag.ExitOf(err), "a mask needs a reason")
}

func TestKeyboardAndOtherWindowsAreLeftOut(t *testing.T) {
	d := design{rows: manyRows(12)}
	baseline, actual := android.shoot(d), harmony.shoot(design{rows: d.rows, fill: 0x333333})
	baseline.Geometry.Insets.Bottom = 500
	actual.Tree.Children = append(actual.Tree.Children, &screen.Node{App: "com.huawei.hmos.inputmethod", Bounds: image.Rect(0, 1100, 900, 1650)})
	assert.Empty(t, compare(t, baseline, actual, diff.Options{}).Findings)
}

func TestExact(t *testing.T) {
	exact, baseline := diff.Options{Exact: true}, harmony.shoot(design{})
	same := compare(t, baseline, baseline, exact)
	assert.True(t, same.Match)
	assert.Equal(t, diff.PixelCount{Compared: 900 * (1650 - 95 - 60)}, same.Pixels)

	off := compare(t, baseline, harmony.shoot(design{fill: 0x1A73E9}), exact)
	assert.Equal(t, []string{"pixels-differ"}, errorRules(off))
	assert.Positive(t, off.Pixels.Different)

	_, err := diff.Compare(baseline, android.shoot(design{}), exact)
	assert.Equal(t, diag.ExitInput, diag.ExitOf(err))
}

func scrolled(p phone, d design, by ...float64) (captures []*screen.Capture) {
	for _, p.scroll = range by {
		captures = append(captures, p.shoot(d))
	}
	return captures
}

func TestScrolledLists(t *testing.T) {
	d := design{rows: manyRows(20)}
	baseline, actual := scrolled(android, d, 200)[0], scrolled(harmony, d, 290)[0]
	assert.Empty(t, compare(t, baseline, actual, diff.Options{Scrolled: true}).Findings)
	assert.False(t, compare(t, baseline, actual, diff.Options{}).Match)
}

func TestLongPages(t *testing.T) {
	// The lists are 428 and 374 dp high, and 14 rows are 798.
	rows := manyRows(14)
	baseline := scrolled(android, design{rows: rows}, 0, 210, 370)
	page := func(rows []string, by ...float64) *diff.Comparison {
		c, err := diff.ComparePage(baseline, scrolled(harmony, design{rows: rows}, by...), diff.Options{})
		require.NoError(t, err)
		return c
	}
	assert.Empty(t, page(rows, 0, 150, 300, 424).Findings)
	assert.Contains(t, errorRules(page(rows[:13], 0, 150, 300, 366)), "missing-element")
	assert.False(t, page(rows, 0, 424).Match, "the screenfuls do not overlap")

	c := page(append(rows[:13:13], "Last"), 0, 150, 300, 424)
	require.Equal(t, []string{"wrong-text"}, errorRules(c))
	screenful, finding := c.OnScreenful(c.Findings[0])
	assert.Equal(t, 3, screenful)
	assert.InDelta(t, (38+148+13*57-424+21)*2.5, finding.Bounds[1], 10)
}

func TestPictureAndFindingsRepeat(t *testing.T) {
	baseline, actual := android.shoot(design{}), harmony.shoot(design{fill: 0x188038, noIcon: true})
	first, second := compare(t, baseline, actual, diff.Options{}), compare(t, baseline, actual, diff.Options{})
	assert.Equal(t, first.Findings, second.Findings)

	picture, err := first.Picture()
	require.NoError(t, err)
	pixels, err := png.Decode(bytes.NewReader(picture))
	require.NoError(t, err)
	assert.Greater(t, pixels.Bounds().Dx(), 3*360)
	plain, err := compare(t, baseline, actual, diff.Options{Masks: []screen.Mask{{Rect: &[4]float64{0, 200, 50, 260}, Reason: "test"}}}).Picture()
	require.NoError(t, err)
	assert.NotEqual(t, picture, plain)
}

func TestTolerances(t *testing.T) {
	loose := diff.DefaultTolerances()
	assert.Empty(t, loose.Looser())
	loose.Position, loose.Size = 10, 1
	assert.Equal(t, []string{"position 10 (default 4)"}, loose.Looser())

	loose.Size = 3
	assert.True(t, compare(t, android.shoot(design{}), harmony.shoot(design{gap: 8}), diff.Options{Tolerances: loose}).Match)
	for _, nonsense := range []float64{-1, 1000, math.NaN()} {
		loose.FillColor = nonsense
		assert.Equal(t, diag.ExitInput, diag.ExitOf(loose.Validate()))
	}
}

// Trees come from other people's tools, and images from anywhere.
func TestOddInputIsSurvived(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	odd := func() *screen.Capture {
		size := image.Pt(1+random.IntN(1<<random.IntN(9)), 1+random.IntN(1<<random.IntN(9)))
		somewhere := func() image.Rectangle {
			return image.Rect(random.IntN(size.X+9)-4, random.IntN(size.Y+9)-4, random.IntN(size.X+9)-4, random.IntN(size.Y+9)-4)
		}
		pixels := imaging.New(size.X, size.Y, hex(0xFFFFFF))
		nodes := []*screen.Node{{Bounds: pixels.Rect}}
		for range 12 {
			r := somewhere()
			pixels = imaging.Paste(pixels, imaging.New(r.Dx()/2+1, r.Dy()/2+1, hex(random.Uint32())), r.Min)
			n := &screen.Node{
				Type: []string{"Text", "Image", "Dialog", "Row"}[random.IntN(4)], Text: []string{"", "", "a", "b", "a b"}[random.IntN(5)],
				Bounds: r, Scrollable: random.IntN(4) == 0, Clickable: random.IntN(2) == 0, Checkable: random.IntN(4) == 0,
			}
			parent := nodes[random.IntN(len(nodes))]
			parent.Children, nodes = append(parent.Children, n), append(nodes, n)
		}
		c := &screen.Capture{Screenshot: encode(pixels, random.IntN(4) == 0)}
		if random.IntN(4) > 0 {
			c.Geometry, c.Tree = screen.Geometry{Width: size.X, Height: size.Y, Density: 0.5 + 2*random.Float64()}, &screen.Node{Children: nodes[:1]}
		}
		return c
	}
	for i := range 300 {
		a, b := odd(), odd()
		if i%3 == 0 {
			b = a
		}
		c, err := diff.Compare(a, b, diff.Options{Scrolled: i%2 == 0, Exact: i%15 == 0})
		if err != nil {
			require.Equal(t, diag.ExitInput, diag.ExitOf(err))
			continue
		}
		require.Equal(t, !diag.HasError(c.Findings), c.Match)
	}
}
