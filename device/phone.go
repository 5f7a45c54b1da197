package device

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/proc"
)

// Options say how a phone is used.
type Options struct {
	Settings Settings
	// Match, when set, is the display whose density, and size inside the bars, an Android phone takes on.
	Match *screen.Geometry
	// AsIs changes no setting, for a look at whatever the screen shows.
	AsIs bool
	// StateDir holds locks and saved settings; a folder in the user's cache when empty.
	StateDir string
	// Runner runs the setup and teardown commands of scenarios.
	Runner proc.Runner
}

// A Phone is a device that this process alone holds. One goroutine may use it at a time.
type Phone struct {
	driver      Driver
	options     Options
	waits       Waits
	lock        *flock.Flock
	journal     journal
	journalPath string
	current     map[string]string // the digest of each app that this run saw installed
}

// Open takes the device's lock, undoes what a killed run left, wakes the screen
// and steadies it. The caller must Close the phone.
func Open(ctx context.Context, driver Driver, options Options) (*Phone, error) {
	p, err := hold(ctx, driver, options)
	if err != nil {
		return nil, err
	}
	err = p.wake(ctx)
	if err == nil && !options.AsIs {
		err = p.steady(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

func hold(ctx context.Context, driver Driver, options Options) (*Phone, error) {
	dir := options.StateDir
	if dir == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return nil, diag.Environmentf("there is no folder for device locks: %w", err)
		}
		dir = filepath.Join(cache, "mig", "devices")
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	info := driver.Info()
	// A serial may hold characters that a file name cannot.
	base := filepath.Join(dir, string(info.Platform)+"-"+files.Digest([]byte(info.String()))[:16])
	p := &Phone{
		driver: driver, options: options, waits: options.Settings.Waits.OrDefaults(),
		lock: flock.New(base + ".lock"), journalPath: base + ".json", current: map[string]string{},
	}
	held, err := p.waits.Until(ctx, p.waits.Lock, p.lock.TryLock)
	if err != nil {
		return nil, err
	}
	if !held {
		return nil, marked{environmentf(info, "another run of mig has held the device for %s; wait for it, or raise devices.waits.lock in mig.json", p.waits.Lock), ErrBusy}
	}
	if p.journal, err = readJournal(p.journalPath); err == nil {
		// A setting that is refused now stays in the journal, and Close reports it.
		if err = p.restore(ctx, 0); !unreachable(err) {
			return p, nil
		}
	}
	return nil, errors.Join(err, p.lock.Unlock())
}

// Close restores every setting and lets go of the device. It works after an interrupt too.
func (p *Phone) Close() error {
	if !p.lock.Locked() {
		return nil
	}
	return errors.Join(p.restore(context.Background(), 0), p.lock.Unlock())
}

// Info names the device.
func (p *Phone) Info() Info { return p.driver.Info() }

func (p *Phone) wake(ctx context.Context) error {
	if err := p.do(ctx, Wake{}); err != nil {
		return err
	}
	swiped := false
	awake, err := p.waits.Until(ctx, min(p.waits.Element, Duration(2*time.Second)), func() (bool, error) {
		status, err := p.status(ctx)
		if err != nil || !status.Locked || swiped {
			return !status.Locked, err
		}
		// A lock screen with no code gives way to a swipe.
		swiped = true
		if shot, err := p.screenshot(ctx); err == nil {
			_ = p.do(ctx, swipeAcross(image.Rectangle{Max: sizeOf(shot)}, Up)) // the next look tells
		}
		return false, nil
	})
	if err == nil && !awake {
		return p.lockedError()
	}
	return err
}

// steady matches the area inside the bars and not the whole display. The two
// systems' bars differ, and a page would otherwise be taller on one and scroll further.
func (p *Phone) steady(ctx context.Context) error {
	need := Need{Steady: true}
	if match := p.options.Match; match != nil && p.Info().Platform == screen.Android {
		own, err := p.Geometry(ctx)
		if err != nil {
			return err
		}
		scaled := func(inset int) int { return int(math.Round(float64(inset) / own.Density * match.Density)) }
		need.Display = &screen.Geometry{
			Width:   match.Content().Dx() + scaled(own.Insets.Left) + scaled(own.Insets.Right),
			Height:  match.Content().Dy() + scaled(own.Insets.Top) + scaled(own.Insets.Bottom),
			Density: match.Density,
		}
	}
	return p.meet(ctx, need)
}

func (p *Phone) lockedError() error {
	return environmentf(p.Info(), "the screen is off or locked; unlock it, and remove its lock code for unattended runs")
}

// Install puts the app on the phone, unless the phone still has this very build.
func (p *Phone) Install(ctx context.Context, app App) ([]diag.Finding, error) {
	return findingsOf(p.install(ctx, app))
}

func (p *Phone) install(ctx context.Context, app App) error {
	if len(app.Files) == 0 || app.Digest != "" && p.current[app.ID] == app.Digest {
		return nil
	}
	stamp := func(ctx context.Context) (string, error) { return p.driver.Stamp(ctx, app) }
	before, err := retry(ctx, p.waits.Poll, true, stamp)
	if err != nil {
		return err
	}
	if before != "" && app.Digest != "" && p.journal.Installed[app.ID] == (installed{app.Digest, before}) {
		p.current[app.ID] = app.Digest
		return nil
	}
	// From here on nobody knows which build the phone has, until the install is confirmed.
	delete(p.current, app.ID)
	delete(p.journal.Installed, app.ID)
	if err := p.save(); err != nil {
		return err
	}
	if err := p.do(ctx, Install{app}); err != nil {
		return err
	}
	after, err := retry(ctx, p.waits.Poll, true, stamp)
	if err != nil {
		return err
	}
	if before != "" && after == before {
		return environmentf(p.Info(), "the install reported success, but the device still has the earlier build of %s; check that the built package has that id", app.ID)
	}
	p.current[app.ID], p.journal.Installed[app.ID] = app.Digest, installed{app.Digest, after}
	return p.save()
}

// Reverse makes a port on the phone's loopback lead to one on this machine's, until
// undo or Close. The next run removes a mapping that a killed one left.
func (p *Phone) Reverse(ctx context.Context, devicePort, hostPort int) (undo func() error, err error) {
	if err := p.canReverse(); err != nil {
		return nil, err
	}
	kept := len(p.journal.Undo)
	return func() error { return p.restore(ctx, kept) }, p.meet(ctx, Need{Reverse: &Ports{devicePort, hostPort}})
}

// Shell runs one command on the device, once, and returns all that it printed.
func (p *Phone) Shell(ctx context.Context, timeout time.Duration, words ...string) (string, error) {
	return p.driver.ShellWithin(ctx, "run "+Line(words[:min(2, len(words))]), Duration(timeout), words)
}

func (p *Phone) canReverse() error {
	if host, _, err := net.SplitHostPort(p.Info().Server); err == nil && host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return environmentf(p.Info(), "a reversed port would lead to %s and not to this machine; run mig there for scenarios that need the fixture server", host)
	}
	return nil
}

// Geometry reads the display's size, density and bars.
func (p *Phone) Geometry(ctx context.Context) (screen.Geometry, error) {
	shot, err := p.screenshot(ctx)
	if err != nil {
		return screen.Geometry{}, err
	}
	status, err := p.status(ctx)
	return status.geometry(p.Info().Platform, "", sizeOf(shot)), err
}

// geometry takes the size from a screenshot, which is right on a foldable or turned screen too.
func (s Status) geometry(platform screen.Platform, app string, size image.Point) screen.Geometry {
	g := screen.Geometry{Platform: platform, App: app, Width: size.X, Height: size.Y, Density: s.Density}
	for _, bar := range s.Bars {
		bar = bar.Intersect(image.Rectangle{Max: size})
		wide, tall := bar.Dy() <= size.Y/5 && bar.Dx() > bar.Dy(), bar.Dx() <= size.X/5 && bar.Dy() > bar.Dx()
		switch {
		case wide && bar.Min.Y == 0:
			g.Insets.Top = max(g.Insets.Top, bar.Dy())
		case wide && bar.Max.Y == size.Y:
			g.Insets.Bottom = max(g.Insets.Bottom, bar.Dy())
		case tall && bar.Min.X == 0:
			g.Insets.Left = max(g.Insets.Left, bar.Dx())
		case tall && bar.Max.X == size.X:
			g.Insets.Right = max(g.Insets.Right, bar.Dx())
		}
	}
	return g
}

func (p *Phone) do(ctx context.Context, action Action) error {
	harmless := true
	switch action.(type) {
	case Tap, Drag, Type, Press, Start:
		harmless = false
	}
	_, err := retry(ctx, p.waits.Poll, harmless, func(ctx context.Context) (struct{}, error) { return struct{}{}, p.driver.Do(ctx, action) })
	return err
}

func (p *Phone) status(ctx context.Context) (Status, error) {
	return retry(ctx, p.waits.Poll, true, p.driver.Status)
}

// screenshot returns an image that is whole, without the cost of decoding it.
func (p *Phone) screenshot(ctx context.Context) ([]byte, error) {
	return retry(ctx, p.waits.Poll, true, func(ctx context.Context) ([]byte, error) {
		shot, err := p.driver.Screenshot(ctx)
		if err != nil {
			return nil, err
		}
		const pngEnd, jpegEnd = "IEND\xaeB`\x82", "\xff\xd9"
		if sizeOf(shot) == (image.Point{}) || !bytes.HasSuffix(shot, []byte(pngEnd)) && !bytes.HasSuffix(shot, []byte(jpegEnd)) {
			return nil, p.damaged(fmt.Errorf("the screenshot of %d bytes is cut short or is no image", len(shot)))
		}
		return shot, nil
	})
}

func sizeOf(shot []byte) image.Point {
	header, _, _ := image.DecodeConfig(bytes.NewReader(shot)) // package screen registers the formats
	return image.Pt(header.Width, header.Height)
}

// A look is one reading of the UI tree.
type look struct {
	dump []byte
	tree *screen.Node
}

func (p *Phone) look(ctx context.Context) (look, error) {
	return retry(ctx, p.waits.Poll, true, func(ctx context.Context) (look, error) {
		dump, err := p.driver.Dump(ctx)
		if err != nil {
			return look{}, err
		}
		tree, err := screen.ParseTree(dump)
		if err != nil {
			return look{}, p.damaged(err)
		}
		return look{dump, tree}, nil
	})
}

// damaged blames the device for what package screen takes to be bad input.
func (p *Phone) damaged(err error) error {
	return Transient(environmentf(p.Info(), "%s; check the cable, or run mig doctor --device-test", err.Error()))
}
