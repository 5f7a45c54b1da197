// Package diff owns the comparison of two captures across operating systems.
//
// Two phones draw one page with other fonts, bars, densities and sizes, so no
// score of the whole screen can tell a faithful port from a broken one. Compare
// works in dp, pairs the texts of the two UI trees, and lets each pair guide the
// search for the pictures, icons, lines and boxes around it. Every pair is judged
// in its own terms and taken out of the picture; the pixels that remain must
// then be found on the other screen, tile by tile.
package diff

import (
	"cmp"
	"image"
	"slices"
	"sync"

	"mig/device/screen"
	"mig/internal/diag"
)

// Options say how strict a comparison is.
type Options struct {
	Tolerances Tolerances // the defaults when zero
	Masks      []screen.Mask
	// Exact requires equal pixels, for two captures of one platform and size.
	Exact bool
	// Scrolled says that both lists were scrolled, so each may start at another row.
	Scrolled bool
}

// A Summary is what a comparison measured, besides its findings.
type Summary struct {
	Match       bool       `json:"match"`
	Paired      int        `json:"paired"` // elements found on both screens
	MaskedShare float64    `json:"masked_share"`
	Pixels      PixelCount `json:"pixels"`
}

// A Comparison is the verdict on two captures. The same input always gives the same one.
type Comparison struct {
	Summary
	// Findings have the likeliest cause first. No two share a rule and a subject.
	Findings []diag.Finding

	scenes   [2]*scene
	parts    []part
	masked   [2][]rect
	expected []image.Rectangle // where the first findings are in the baseline's pixels
}

// A comparer is one comparison in progress.
type comparer struct {
	Tolerances
	masks  []screen.Mask
	scenes [2]*scene
	// barSlack is how far the top and bottom of a view may be from the true ones.
	barSlack int
	scrolled bool // lists may start anywhere
	whole    bool // lists are shown to their ends
	stitched bool // and took several screenfuls

	pairs   []*pair
	anchors [2]shelf[*pair]
	floats  []*pair
	wraps   shelf[wrap]
	starts  []int // where scrolled lists start on the actual screen
	folds   []int // where lists end on the actual screen

	masked      [2][]rect
	maskedShare float64

	issues       []*issue
	issueShelves [2]shelf[*issue]
	backgrounds  [][2]rgb // the wrong ones that are reported
	notes        []diag.Finding
}

// Compare judges whether actual shows what baseline does. What differs is a
// finding; an error means that the input could not be compared.
func Compare(baseline, actual *screen.Capture, opts Options) (*Comparison, error) {
	return run([2][]*screen.Capture{{baseline}, {actual}}, opts, false)
}

// ComparePage is Compare for a page that was captured to its end, in screenfuls
// that overlap. Two phones never scroll alike, so each side is first joined into
// one tall screen, in which the findings' bounds lie; see OnScreenful.
func ComparePage(baseline, actual []*screen.Capture, opts Options) (*Comparison, error) {
	if len(baseline) == 0 || len(actual) == 0 {
		return nil, diag.Inputf("a page needs a screenful on each side")
	}
	return run([2][]*screen.Capture{baseline, actual}, opts, true)
}

func run(captures [2][]*screen.Capture, opts Options, whole bool) (*Comparison, error) {
	c := &comparer{Tolerances: cmp.Or(opts.Tolerances, DefaultTolerances()), masks: opts.Masks, scrolled: opts.Scrolled, whole: whole}
	if err := c.Validate(); err != nil {
		return nil, err
	}
	for _, mask := range opts.Masks {
		if err := mask.Validate(); err != nil {
			return nil, err
		}
	}
	parts, err := c.load(captures)
	if err != nil {
		return nil, err
	}

	if !opts.Exact {
		c.frameBareImages()
	}
	result := &Comparison{scenes: c.scenes, parts: parts}
	covers := c.hideMasks()
	if opts.Exact {
		if a, b := c.scenes[want].view.Size(), c.scenes[got].view.Size(); a != b {
			return nil, diag.Inputf("an exact comparison needs one size, but the app has %dx%d pixels in the baseline and %dx%d in the actual screen", a.X, a.Y, b.X, b.Y)
		}
		onBoth(func(s side) { c.scenes[s].readTexts(nil) })
		c.settleMasks(covers)
		c.checkShown()
		result.Pixels = c.compareExactly()
	} else {
		masked := slices.Concat(c.masked[want], c.masked[got])
		onBoth(func(s side) {
			if s == want {
				result.Pixels = c.countPixels(masked, nil)
			} else if c.checkShown() {
				c.compare(covers)
			}
		})
	}
	result.Findings, result.expected = c.findings()
	result.Match, result.Paired, result.MaskedShare, result.masked = !diag.HasError(result.Findings), len(c.pairs), c.maskedShare, c.masked
	return result, nil
}

// onBoth does some work for the two screens at once.
func onBoth(work func(side)) {
	var (
		other sync.WaitGroup
		cause any
	)
	other.Go(func() {
		// A bug must reach the caller's goroutine, which turns it into exit status 4.
		defer func() { cause = recover() }()
		work(want)
	})
	work(got)
	other.Wait()
	if cause != nil {
		panic(cause)
	}
}

func (c *comparer) compare(covers []cover) {
	panels := c.findDialogs()
	if panels[want] != nil {
		c.focusOn(panels)
	}
	onBoth(func(s side) { c.scenes[s].readTexts(panels[s]) })
	c.pairFloats()
	c.pairTexts()
	c.pairSplitTexts()
	if !c.pairWords() {
		return
	}
	c.settleMasks(covers)
	c.noteWraps()
	c.pairPhotos()
	c.checkListEnds()
	c.hideUnderFloats()
	c.foldLists()
	if !c.checkSamePage() {
		return
	}
	c.checkTexts()
	c.checkOrder()
	c.checkPhotos()
	c.compareShapes()
	c.checkBoxes(false)
	c.checkLayout()
	c.checkBoxes(true)
	c.checkFloats()
	c.compareRest()
	c.forgiveResampling()
}
