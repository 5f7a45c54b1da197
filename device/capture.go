package device

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"image"
	"os"
	"slices"
	"time"

	"mig/device/screen"
)

// Capture takes the screen as it is, once it is still. When app is not empty,
// that app must be in front. It proves no arrival, so it is never evidence.
func (p *Phone) Capture(ctx context.Context, app string, masks []screen.Mask) (Outcome, error) {
	pl := &player{Phone: p, app: App{ID: app}, masks: masks, secrets: secretsIn(os.Environ())}
	capture, err := pl.capture(ctx, nil)
	findings, err := findingsOf(pl.explain(ctx, err))
	if err != nil || findings != nil {
		return Outcome{Findings: findings}, err
	}
	return Outcome{Captures: []*screen.Capture{capture}, Compared: true}, nil
}

// finish proves that the scenario arrived, and captures as much as it asks for.
func (pl *player) finish(ctx context.Context, extent Extent) (captures []*screen.Capture, err error) {
	if extent == NoPicture {
		pl.note("not-compared", "the state is proven by its assertions alone; its picture is not compared")
		if err = pl.prove(ctx, pl.proof); err == nil {
			err = pl.inFront(ctx)
		}
	} else {
		captures = make([]*screen.Capture, 1)
		captures[0], err = pl.capture(ctx, pl.proof)
	}
	if err == nil && pl.unproven != nil {
		err = faultf("weak-proof", "", "end with an assertion that only holds after that step: new text, `checked: true`, or an assertNotVisible",
			"the closing assertions already held before `%s`, so they do not prove that it did anything", pl.unproven)
	}
	if err == nil && extent == WholePage {
		return pl.captureRest(ctx, captures)
	}
	return captures, err
}

// prove waits for all assertions to hold at one moment, in the app's own windows.
func (pl *player) prove(ctx context.Context, proof []Condition) error {
	ok, err := pl.await(ctx, pl.waits.Element, func(tree *screen.Node) bool { return firstUnmet(proof, reachable(tree, pl.app.ID)) == nil })
	if err != nil || ok {
		return err
	}
	scope := reachable(pl.seen.tree, pl.app.ID)
	fault := firstUnmet(proof, scope).failure(scope, pl.secrets.hide)
	fault.Rule, fault.Message = "not-arrived", "the scenario did not reach its state: "+fault.Message
	return fault
}

func (pl *player) captureRest(ctx context.Context, captures []*screen.Capture) ([]*screen.Capture, error) {
	for range maxScrolls {
		if err := pl.scroll(ctx, Down); err != nil {
			return nil, err
		}
		next, err := pl.capture(ctx, nil)
		if err != nil {
			return nil, err
		}
		// The tree would end a page early whose middle is one tall picture.
		last := captures[len(captures)-1]
		moved, err := pl.changed(last.Screenshot, next)
		if err != nil || moved.Empty() || float64(moved.Dx()) <= scrollBarDp*next.Geometry.Density {
			return captures, err
		}
		captures = append(captures, next)
	}
	return nil, faultf("page-too-long", "", "serve a shorter list through `responses`, or leave out `capture: scroll`", "the page did not end after %d screens", maxScrolls)
}

// capture returns a still screen of the app on which the proof holds, free of secrets.
func (pl *player) capture(ctx context.Context, proof []Condition) (*screen.Capture, error) {
	var (
		capture *screen.Capture
		pixels  *image.RGBA
	)
	// The tree can be ready before the first frame is drawn.
	drawn, err := pl.waits.Until(ctx, pl.waits.Settle, func() (ok bool, err error) {
		if capture, err = pl.settle(ctx, proof); err != nil {
			return false, err
		}
		if pixels, err = capture.Decode(); err != nil {
			return false, pl.damaged(err)
		}
		return !screen.IsBlank(pixels, capture.Geometry.Content()) || pl.window.Secure, nil
	})
	if err = cmp.Or(err, pl.checkFront(pl.window)); err != nil {
		return nil, err
	}
	if pl.window.Secure {
		return nil, secureFault()
	}
	if !drawn {
		return nil, faultf("blank-screen", "", "make the page draw its content; if it sets privacy mode or FLAG_SECURE, leave that out of debug builds", "the screen is one flat colour")
	}
	return pl.secrets.scrub(capture, pixels, pl.window.Keyboard)
}

func secureFault() *Fault {
	return faultf("secure-screen", "", "leave FLAG_SECURE out of debug builds, or give the state `capture: none`", "the window forbids screenshots")
}

// settle reads the tree between two screenshots that agree, so that the tree,
// the proof and the pixels all describe one moment. On a screen that is already
// still, that is all it does.
func (pl *player) settle(ctx context.Context, proof []Condition) (capture *screen.Capture, err error) {
	var (
		before   []byte
		taken    time.Time
		moving   image.Rectangle
		deadline time.Time
		arrivals int
	)
	// On a slow device one round can outlast the wait, and one round proves no unrest.
	for round := 0; round < attempts || taken.Before(deadline); round++ {
		if before == nil {
			if before, err = pl.screenshot(ctx); err != nil {
				return nil, err
			}
			taken = time.Now()
			deadline = taken.Add(time.Duration(pl.waits.Settle))
		}
		pl.seen = nil
		tree, err := pl.tree(ctx)
		if err != nil {
			return nil, err
		}
		if firstUnmet(proof, reachable(tree, pl.app.ID)) != nil {
			if arrivals++; arrivals > attempts {
				return nil, faultf("never-settles", "", "give a state that cannot be held still `capture: none`", "the state kept coming and going")
			}
			if err := pl.prove(ctx, proof); err != nil {
				return nil, err
			}
			before, round = nil, -1
			continue
		}
		if pl.window, err = pl.status(ctx); err != nil {
			return nil, err
		}
		if err := sleep(ctx, time.Until(taken.Add(time.Duration(pl.waits.Still)))); err != nil {
			return nil, err
		}
		after, err := pl.screenshot(ctx)
		if err != nil {
			return nil, err
		}
		if capture, err = pl.assemble(pl.window, after, *pl.seen); err != nil {
			return nil, err
		}
		if moving, err = pl.changed(before, capture); err != nil || moving.Empty() || isCaret(moving, capture) {
			return capture, err
		}
		before, taken = after, time.Now()
	}
	fault := faultf("never-settles", "", "mask what moves, stop the animation in debug builds, or give the state `capture: none`",
		"the screen kept changing for %s, within %v", pl.waits.Settle, moving)
	fault.Bounds = edges(moving)
	return nil, fault
}

func (pl *player) assemble(status Status, shot []byte, seen look) (*screen.Capture, error) {
	app := cmp.Or(pl.app.ID, cmp.Or(status.Front...))
	capture, err := screen.New(status.geometry(pl.Info().Platform, app, sizeOf(shot)), shot, nil)
	if err != nil {
		return nil, pl.damaged(err)
	}
	capture.Dump, capture.Tree = seen.dump, seen.tree
	return capture, nil
}

// changed bounds the pixels that differ from an earlier screenshot, outside bars and masks.
func (pl *player) changed(earlier []byte, now *screen.Capture) (area image.Rectangle, err error) {
	if bytes.Equal(earlier, now.Screenshot) {
		return area, nil
	}
	a, errA := (&screen.Capture{Screenshot: earlier}).Decode()
	b, errB := now.Decode()
	if err := cmp.Or(errA, errB); err != nil {
		return area, pl.damaged(err)
	}
	if a.Rect != b.Rect {
		return b.Rect, nil
	}
	for _, mask := range pl.masks {
		for _, covered := range mask.Bounds(now) {
			blackOut(a, covered)
			blackOut(b, covered)
		}
	}
	content := now.Geometry.Content()
	for y := content.Min.Y; y < content.Max.Y; y++ {
		from, to := a.PixOffset(content.Min.X, y), a.PixOffset(content.Max.X, y)
		if bytes.Equal(a.Pix[from:to], b.Pix[from:to]) {
			continue
		}
		left, right := from, to-1
		for a.Pix[left] == b.Pix[left] {
			left++
		}
		for a.Pix[right] == b.Pix[right] {
			right--
		}
		area = area.Union(image.Rect((left-from)/4, y, (right-from)/4+1, y+1).Add(image.Pt(content.Min.X, 0)))
	}
	return area, nil
}

const caretDp, scrollBarDp = 3, 8

// isCaret excuses the one thing that blinks on a page which is otherwise at rest.
func isCaret(moving image.Rectangle, capture *screen.Capture) bool {
	for node := range capture.Tree.All() {
		if node.Focused && node.Type != "root" && moving.In(node.Bounds) && float64(moving.Dx()) <= caretDp*capture.Geometry.Density+1 {
			return true
		}
	}
	return false
}

func (pl *player) inFront(ctx context.Context) error {
	status, err := pl.status(ctx)
	if err != nil {
		return err
	}
	return pl.checkFront(status)
}

func (pl *player) checkFront(status Status) error {
	switch {
	case status.Locked:
		return pl.lockedError()
	case pl.app.ID == "":
		return nil
	case slices.Contains(status.Frozen, pl.app.ID):
		return Crash{Freeze: true, Reason: "the system says that it is not responding"}.fault()
	case !slices.Contains(status.Front, pl.app.ID):
		return faultf("wrong-app", "", "keep the app in front; dismiss a system dialog with a tapOn",
			"%s is in front, and not %s", cmp.Or(cmp.Or(status.Front...), "no app"), pl.app.ID)
	}
	return nil
}

// glimpse takes the screen of a failure, to look at. Without one the finding still stands.
func (pl *player) glimpse(ctx context.Context) *screen.Capture {
	seen, errLook := pl.look(ctx)
	shot, errShot := pl.screenshot(ctx)
	status, errStatus := pl.status(ctx)
	if errors.Join(errLook, errShot, errStatus) != nil {
		return nil
	}
	if len(pl.secrets.values) > 0 {
		// A secret is found through the tree, which says nothing of a screen that moved.
		if again, err := pl.look(ctx); err != nil || !bytes.Equal(again.dump, seen.dump) {
			return nil
		}
	}
	capture, err := pl.assemble(status, shot, seen)
	if err == nil {
		capture, _ = pl.secrets.scrub(capture, nil, status.Keyboard)
	}
	return capture
}
