package device

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"time"

	"mig/device/screen"
	"mig/internal/diag"
)

// A list with no end must not be searched or captured for ever.
const maxScrolls = 30

func (pl *player) run(ctx context.Context, moves []move) error {
	for _, m := range moves {
		if err := pl.step(ctx, m); err != nil {
			if fault, ok := errors.AsType[*Fault](err); ok && m.RunFlow == nil {
				fault.Message = fmt.Sprintf("at `%s`: %s", m.Step, fault.Message)
			}
			return err
		}
	}
	return nil
}

func (pl *player) step(ctx context.Context, m move) error {
	if c, ok := m.condition(); ok {
		limit := pl.waits.Element
		if m.ExtendedWaitUntil != nil {
			limit = cmp.Or(m.ExtendedWaitUntil.Timeout, limit)
		}
		return pl.expect(ctx, pl.reveal(c), limit)
	}
	switch {
	case m.LaunchApp != nil:
		return pl.launch(ctx, *m.LaunchApp, "")
	case m.OpenLink != "":
		return pl.launch(ctx, Launch{}, pl.secrets.reveal(m.OpenLink))
	case m.StopApp:
		return pl.act(ctx, Stop{pl.app})
	case m.ClearState:
		return pl.clear(ctx)
	case m.TapOn != nil, m.LongPressOn != nil:
		node, err := pl.locate(ctx, cmp.Or(m.TapOn, m.LongPressOn))
		if err != nil {
			return err
		}
		pl.touched = centre(node.Bounds)
		return pl.attempt(ctx, m.Step, Tap{pl.touched, m.LongPressOn != nil})
	case m.InputText != "":
		return pl.typeText(ctx, pl.secrets.reveal(m.InputText))
	case m.EraseText > 0:
		return pl.act(ctx, Press{KeyBackspace, m.EraseText})
	case m.HideKeyboard:
		return pl.act(ctx, HideKeyboard{})
	case m.Back, m.PressKey != "":
		return pl.attempt(ctx, m.Step, Press{cmp.Or(m.PressKey, KeyBack), 1})
	case m.Swipe != nil:
		return pl.swipe(ctx, m.Step)
	case m.Scroll:
		return pl.scroll(ctx, Down)
	case m.ScrollUntilVisible != nil:
		return pl.search(ctx, *m.ScrollUntilVisible)
	case m.Wait > 0:
		pl.seen = nil
		return sleep(ctx, time.Duration(m.Wait))
	case m.WaitForAnimationToEnd:
		_, err := pl.settle(ctx, nil)
		return err
	case m.RequireLogin != nil:
		err := pl.expect(ctx, pl.reveal(Condition{Visible: m.RequireLogin}), pl.waits.Element)
		if _, missing := errors.AsType[*Fault](err); missing {
			return environmentf(pl.Info(), "nobody is signed in to %s, since %s is not on the screen; sign in on the device by hand", pl.app.ID, m.RequireLogin)
		}
		return err
	case m.RunFlow != nil:
		// A splash screen would make any `visible` false.
		still, err := pl.settle(ctx, nil)
		if err != nil {
			return err
		}
		if !pl.reveal(*m.RunFlow.When).holds(reachable(still.Tree, "")) {
			pl.note("flow-skipped", fmt.Sprintf("flow %q was skipped; it runs only when %s", m.RunFlow.Flow, m.RunFlow.When))
			return nil
		}
		return pl.run(ctx, m.body)
	}
	return diag.Inputf("a step of the scenario is empty")
}

func (pl *player) act(ctx context.Context, action Action) error {
	pl.seen = nil
	return pl.do(ctx, action)
}

// attempt is act for an action whose effect the closing assertions must show.
func (pl *player) attempt(ctx context.Context, step Step, action Action) error {
	before, err := pl.tree(ctx)
	if err != nil {
		return err
	}
	pl.unproven = &step
	pl.doubt(before)
	return pl.act(ctx, action)
}

func (pl *player) doubt(tree *screen.Node) {
	if firstUnmet(pl.proof, reachable(tree, pl.app.ID)) != nil {
		pl.unproven = nil
	}
}

func (pl *player) launch(ctx context.Context, launch Launch, link string) error {
	// A link within a scenario goes to the running app.
	if link == "" || !pl.launched {
		if err := pl.act(ctx, Stop{pl.app}); err != nil {
			return err
		}
	}
	if launch.ClearState {
		if err := pl.clear(ctx); err != nil {
			return err
		}
	}
	arguments := map[string]string{}
	for name, value := range launch.Arguments {
		arguments[name] = pl.secrets.reveal(value)
	}
	maps.Copy(arguments, pl.options.Arguments)
	app := pl.app
	if launch.Page != "" {
		arguments[PageArgument] = launch.Page
		if pl.options.Activity != nil && pl.Info().Platform == screen.Android {
			app.Entry = cmp.Or(pl.options.Activity(launch.Page), app.Entry)
		}
	}
	pl.launched, pl.unproven, pl.touched = true, nil, image.Point{}
	return pl.act(ctx, Start{app, link, arguments})
}

func (pl *player) clear(ctx context.Context) error {
	if !pl.Phone.options.Settings.KeepLogin {
		return pl.act(ctx, Clear{pl.app})
	}
	pl.note("state-kept", "the app's data was not cleared, because devices.keep_login is set")
	return pl.act(ctx, Stop{pl.app})
}

func (pl *player) note(rule, message string) {
	if !slices.ContainsFunc(pl.notes, func(f diag.Finding) bool { return f.Message == message }) {
		pl.notes = append(pl.notes, diag.Finding{Rule: rule, Severity: diag.Note, Message: message})
	}
}

func (pl *player) typeText(ctx context.Context, text string) error {
	if err := pl.rest(ctx); err != nil { // the focus takes a moment to follow a tap
		return err
	}
	at := pl.touched
	if at == (image.Point{}) {
		// With no tap before it, the text is for a field that took the focus by itself.
		ok, err := pl.await(ctx, pl.waits.Element, func(tree *screen.Node) bool {
			for node := range reachable(tree, pl.app.ID).All() {
				if node.Focused && node.Type != "root" {
					at = centre(node.Bounds)
				}
			}
			return at != image.Point{}
		})
		if err != nil {
			return err
		}
		if !ok {
			return faultf("no-focus", "", "add a tapOn for the field before inputText", "no field has the focus")
		}
	}
	return pl.act(ctx, Type{text, at})
}

func (pl *player) swipe(ctx context.Context, step Step) error {
	tree, err := pl.tree(ctx)
	if err != nil {
		return err
	}
	area := extent(reachable(tree, ""))
	if step.Swipe.From != nil {
		node, err := pl.locate(ctx, step.Swipe.From)
		if err != nil {
			return err
		}
		area = node.Bounds
	}
	return pl.attempt(ctx, step, swipeAcross(area, step.Swipe.Direction))
}

func (pl *player) scroll(ctx context.Context, direction Direction) error {
	tree, err := pl.tree(ctx)
	if err != nil {
		return err
	}
	return pl.act(ctx, scrollTowards(scrollArea(reachable(tree, pl.app.ID)), direction))
}

func (pl *player) search(ctx context.Context, search Search) error {
	wanted := pl.reveal(Condition{Visible: search.Element})
	var (
		previous []byte
		moved    time.Time
	)
	for scrolls := 0; ; scrolls++ {
		tree, err := pl.tree(ctx)
		if err != nil || wanted.holds(reachable(tree, "")) {
			return err
		}
		if !bytes.Equal(previous, pl.seen.dump) {
			previous, moved = pl.seen.dump, time.Now()
		}
		// A list that does not move may still be loading.
		if scrolls == maxScrolls || time.Since(moved) > time.Duration(pl.waits.Element) {
			return wanted.failure(reachable(tree, ""), pl.secrets.hide)
		}
		if err := pl.scroll(ctx, search.Direction); err != nil {
			return err
		}
	}
}

// tree returns the screen as it is, and asks the device only if it may have been changed.
func (pl *player) tree(ctx context.Context) (*screen.Node, error) {
	if pl.seen == nil {
		seen, err := pl.look(ctx)
		if err != nil {
			return nil, err
		}
		pl.seen = &seen
		pl.doubt(seen.tree)
	}
	return pl.seen.tree, nil
}

// await looks at the screen until it is as wanted. The last look stays in pl.seen.
func (pl *player) await(ctx context.Context, limit Duration, wanted func(tree *screen.Node) bool) (bool, error) {
	again := false
	return pl.waits.Until(ctx, limit, func() (bool, error) {
		if again {
			pl.seen = nil
		}
		again = true
		tree, err := pl.tree(ctx)
		if err != nil || wanted(tree) {
			return err == nil, err
		}
		if len(reachable(tree, pl.app.ID).Children) == 0 {
			return false, pl.crash(ctx) // there is no point in waiting for a dead app
		}
		return false, nil
	})
}

func (pl *player) expect(ctx context.Context, c Condition, limit Duration) error {
	// Right after a tap, what it brings up is not there yet, and so "not visible".
	if c.NotVisible != nil {
		if err := pl.rest(ctx); err != nil {
			return err
		}
	}
	ok, err := pl.await(ctx, limit, func(tree *screen.Node) bool { return c.holds(reachable(tree, "")) })
	if err == nil && !ok {
		return c.failure(reachable(pl.seen.tree, ""), pl.secrets.hide)
	}
	return err
}

// rest lets the screen answer the last action, unless the dump tool does so itself.
func (pl *player) rest(ctx context.Context) error {
	if pl.Info().PatientDump {
		return nil
	}
	pl.seen = nil
	return sleep(ctx, time.Duration(pl.waits.Still))
}

// locate waits for an element, and for it to stop moving: a tap during a
// transition would land where the element was.
func (pl *player) locate(ctx context.Context, target *Target) (node *screen.Node, err error) {
	wanted := pl.reveal(Condition{Visible: target})
	if err := pl.expect(ctx, wanted, pl.waits.Element); err != nil {
		return nil, err
	}
	if node = wanted.Visible.pick(reachable(pl.seen.tree, "")); pl.Info().PatientDump {
		return node, nil
	}
	pl.seen = nil
	ok, err := pl.await(ctx, pl.waits.Settle, func(tree *screen.Node) bool {
		before := node
		node = wanted.Visible.pick(reachable(tree, ""))
		return before != nil && node != nil && before.Bounds == node.Bounds
	})
	switch {
	case err != nil || ok:
		return node, err
	case node == nil:
		return nil, wanted.failure(reachable(pl.seen.tree, ""), pl.secrets.hide)
	default:
		return nil, faultf("never-settles", wanted.Visible.String(), "stop the animation in debug builds", "%s kept moving for %s", wanted.Visible, pl.waits.Settle)
	}
}
