package diff

import (
	"fmt"
	"strings"

	"mig/device/screen"
	"mig/internal/diag"
)

func (c *comparer) refuse(rule, fix, format string, args ...any) bool {
	c.notes = append(c.notes, diag.Finding{
		Rule: rule, Severity: diag.Error, Subject: "screen", Message: fmt.Sprintf(format, args...), Fix: fix, Bounds: boundsOf(c.scenes[got].view),
	})
	return false
}

// checkShown reports whether both screens show the app at all.
func (c *comparer) checkShown() bool {
	for _, s := range []side{got, want} {
		scene := c.scenes[s]
		if screen.IsBlank(scene.pixels, scene.view) {
			return c.refuse(RuleBlank, "wait until the page has drawn; a secure window is captured as black", "%s is blank", sideNames[s])
		}
		if tree := scene.capture.Tree; scene.hasTree && len(scene.nodes) == 0 && len(tree.Children) > 0 {
			return c.refuse(RuleWrongScreen, "check that the app starts and stays in front", "%s shows no window of %s", sideNames[s], quote(scene.capture.Geometry.App))
		}
	}
	return true
}

// checkSamePage gives one finding for another page, in place of one for each element.
func (c *comparer) checkSamePage() bool {
	var absent []string
	total := 0
	for _, e := range c.scenes[want].texts {
		if e.ink == nil || c.scenes[want].hiddenShare(e.box) > 0.1 {
			continue
		}
		if total++; !e.taken {
			absent = append(absent, quote(e.text))
		}
	}
	if len(absent) < 4 || 4*len(absent) < 3*total {
		return true
	}
	return c.refuse(RuleWrongScreen, "check that the steps reach this page, in the same language and with the same data",
		"this is another page: %d of the baseline's %d texts are not on it, such as %s", len(absent), total, strings.Join(absent[:3], ", "))
}
