package device

import (
	"context"
	"errors"
	"fmt"
	"image"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"mig/internal/proc"
)

// A Transcript is the record of a self-test, fit to attach to a bug report.
type Transcript struct {
	Device Info    `json:"device"`
	Trials []Trial `json:"trials"`
}

// A Trial is one exercise of a self-test.
type Trial struct {
	Name    string `json:"name"`
	Problem string `json:"problem,omitempty"`
	Skipped string `json:"skipped,omitempty"` // why it was not tried
	Result  string `json:"result,omitempty"`  // what mig read from the output
	Calls   string `json:"-"`                 // each command with what it printed
}

func (t Transcript) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "Device test of %s (%s). It holds text from the device's screen; read it before you share it.\n", t.Device, t.Device.Platform)
	for _, trial := range t.Trials {
		verdict := "ok " + trial.Result
		if trial.Problem != "" {
			verdict = "FAILED: " + trial.Problem
		} else if trial.Skipped != "" {
			verdict = "skipped: " + trial.Skipped
		}
		fmt.Fprintf(&out, "\n== %s: %s\n%s", trial.Name, strings.TrimSpace(verdict), trial.Calls)
	}
	return out.String()
}

type callsKey struct{}

// transcribe notes a call of a tool when a self-test is listening.
func transcribe(ctx context.Context, command proc.Command, output proc.Output, err error) {
	calls, listening := ctx.Value(callsKey{}).(*strings.Builder)
	if !listening {
		return
	}
	const limit = 64 << 10
	fmt.Fprintf(calls, "$ %s %s\n", filepath.Base(command.Path), strings.Join(command.Args, " "))
	switch text := strings.TrimSpace(output.Text()); {
	case !utf8.ValidString(text):
		fmt.Fprintf(calls, "(%d bytes, starting %q)\n", len(text), text[:min(len(text), 16)])
	case len(text) > limit:
		fmt.Fprintf(calls, "%s\n(and %d more bytes)\n", strings.ToValidUTF8(text[:limit], ""), len(text)-limit)
	case text != "":
		fmt.Fprintln(calls, text)
	}
	if err != nil || output.Exit != 0 {
		fmt.Fprintf(calls, "(exit %d, error: %v)\n", output.Exit, err)
	}
}

// SelfTest exercises each command of a driver from the home screen, and goes on
// after a failure. The commands that need an app are tried only with the apps
// given, whose data it clears unless Settings.KeepLogin is set. The error is for
// a device that could not be held, or an interrupt.
func SelfTest(ctx context.Context, driver Driver, options Options, apps ...App) (Transcript, error) {
	transcript := Transcript{Device: driver.Info()}
	p, err := hold(ctx, driver, options)
	if err != nil {
		return transcript, err
	}
	hide, lost := secretsIn(os.Environ()).hide, false
	skip := func(name, why string) { transcript.Trials = append(transcript.Trials, Trial{Name: name, Skipped: why}) }
	read := func(name string, exercise func(context.Context) (string, error)) {
		if lost || ctx.Err() != nil {
			skip(name, "the test was cut short")
			return
		}
		var calls strings.Builder
		result, err := exercise(context.WithValue(ctx, callsKey{}, &calls))
		trial := Trial{Name: name, Result: result, Calls: hide(calls.String())}
		if err != nil {
			trial.Problem, trial.Result, lost = hide(err.Error()), "", errors.Is(err, ErrGone)
		}
		transcript.Trials = append(transcript.Trials, trial)
	}
	try := func(name string, exercise func(context.Context) error) {
		read(name, func(ctx context.Context) (string, error) { return "", exercise(ctx) })
	}
	do := func(name string, action Action) {
		try(name, func(ctx context.Context) error { return p.do(ctx, action) })
	}

	var display image.Rectangle
	try("wake", p.wake)
	try("change settings", p.steady)
	do("press home", Press{KeyHome, 1})
	read("screenshot and display", func(ctx context.Context) (string, error) {
		g, err := p.Geometry(ctx)
		display = image.Rect(0, 0, g.Width, g.Height)
		return fmt.Sprintf("%dx%d, density %g, bars %+v", g.Width, g.Height, g.Density, g.Insets), err
	})
	read("UI tree", func(ctx context.Context) (string, error) {
		seen, err := p.look(ctx)
		return fmt.Sprintf("%d elements", len(slices.Collect(seen.tree.All()))), err
	})
	// The top edge belongs to the status bar, where a touch starts nothing.
	edge := image.Pt(max(1, display.Dx()/2), 1)
	do("tap", Tap{At: edge})
	do("long press", Tap{At: edge, Long: true})
	do("swipe", Drag{edge, edge.Add(image.Pt(display.Dx()/4, 0)), 400 * time.Millisecond})
	do("type", Type{"it's 1", edge})
	do("erase", Press{KeyBackspace, 6})
	do("hide keyboard", HideKeyboard{})
	do("press back", Press{KeyBack, 1})
	if err := p.canReverse(); err != nil {
		skip("reverse a port", err.Error())
	} else {
		try("reverse a port", p.reverseFreePort)
	}
	do("mark the crash log", ForgetCrashes{})
	if len(apps) == 0 {
		skip("install, start, stop, clear and read crashes", "they need a built app")
	}
	for _, app := range apps {
		try("install "+app.ID, func(ctx context.Context) error { return p.install(ctx, app) })
		do("start", Start{App: app})
		read("read crashes", func(ctx context.Context) (string, error) {
			crashes, err := driver.Crashes(ctx, app)
			return fmt.Sprintf("%d found", len(crashes)), err
		})
		do("stop", Stop{app})
		if !options.Settings.KeepLogin {
			do("clear data", Clear{app})
		}
	}
	try("restore settings", func(ctx context.Context) error { return p.restore(ctx, 0) })
	_ = p.Close() // what it could report is in the transcript
	return transcript, ctx.Err()
}

// reverseFreePort leads the phone to a port of mig's own, and to nobody else's.
func (p *Phone) reverseFreePort(ctx context.Context) error {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return err
	}
	defer listener.Close()
	port := listener.Addr().(*net.TCPAddr).Port
	undo, err := p.Reverse(ctx, port, port)
	if err != nil {
		return err
	}
	return undo()
}
