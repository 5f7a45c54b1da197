// Package phone owns the simulated phone: its shell, files, settings, apps and
// screen, for either platform. It knows nothing of how a host reaches it.
package phone

import (
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
	"testing/fstest"

	"mig/device/screen"
)

// A Spec describes a phone. Only Platform and Serial are needed.
type Spec struct {
	Platform screen.Platform
	Serial   string
	// API picks the formats of a system version. Android's change at 30 and 34;
	// HarmonyOS's at 12 (5.0) and 18 (5.1). Zero is the newest.
	API int
	// Full gives it the screen of a real phone, and the two platforms different
	// ones. By default both are small, and 360 by 760 dp inside their bars.
	Full bool
	// Pace scales the time that real commands take. At zero they take none.
	Pace float64
	// Emulator accepts unsigned HAPs.
	Emulator bool
}

// A Phone is safe for concurrent use.
type Phone struct {
	Spec

	mu        sync.Mutex
	physical  display
	settings  map[string]string // all that a visitor has to put back
	original  map[string]string
	files     fstest.MapFS // by absolute path, without the first slash
	installed map[string]*installation
	process   *process // the one app that runs, or nil
	crashLog  string
	faults    []*injected
	log       []string
	installs  int
	serial    int // the source of process ids and other numbers that never repeat
	frames    int // screenshots taken
	asleep    bool
	unplugged bool
	onUnplug  func()
}

type display struct {
	size  image.Point
	scale float64 // pixels per dp
}

func (d display) px(dp float64) int { return int(math.Round(dp * d.scale)) }

const (
	reversePrefix = "reverse/"
	temporary     = "/data/local/tmp"
	defaultIME    = "com.android.inputmethod.latin/.LatinIME"
	adbIME        = "com.android.adbkeyboard/.AdbIME"
)

// New makes a phone that is plugged in, unlocked and empty.
func New(spec Spec) *Phone {
	p := &Phone{Spec: spec, files: fstest.MapFS{}, installed: map[string]*installation{}, settings: map[string]string{}, serial: 4000}
	if p.API == 0 {
		p.API = pick(p, 35, 20)
	}
	p.physical = pick(p, display{image.Pt(540, 1200), 1.5}, display{image.Pt(720, 1640), 2})
	if spec.Full {
		p.physical = pick(p, display{image.Pt(1080, 2400), 2.625}, display{image.Pt(1260, 2720), 3.25})
	}
	if p.isAndroid() {
		// As on a new phone, animator_duration_scale is not set at all.
		p.settings = map[string]string{
			"global/window_animation_scale": "1.0", "global/transition_animation_scale": "1.0",
			"global/stay_on_while_plugged_in": "0", "system/font_scale": "1.0", "system/screen_off_timeout": "30000",
			"system/accelerometer_rotation": "1", "secure/default_input_method": defaultIME, "secure/enabled_input_methods": defaultIME,
		}
	}
	p.original = maps.Clone(p.settings)
	for _, dir := range []string{temporary, pick(p, "/sdcard", faultLogs)} {
		p.makeDir(dir)
	}
	return p
}

func (p *Phone) isAndroid() bool { return p.Platform == screen.Android }

// pick chooses by platform.
func pick[T any](p *Phone, android, harmony T) T {
	if p.isAndroid() {
		return android
	}
	return harmony
}

func (p *Phone) lock() (unlock func()) {
	p.mu.Lock()
	return p.mu.Unlock
}

func (p *Phone) nextNumber() int {
	p.serial++
	return p.serial
}

// display is the physical one, as far as wm has not overridden it.
func (p *Phone) display() display {
	d := p.physical
	_, _ = fmt.Sscanf(p.settings["wm/size"], "%dx%d", &d.size.X, &d.size.Y)
	if dpi := atoi(p.settings["wm/density"]); dpi > 0 {
		d.scale = float64(dpi) / 160
	}
	return d
}

// bars gives the status bar, the area for apps, and the navigation bar.
func (p *Phone) bars() (status, content, navigation image.Rectangle) {
	d := p.display()
	top, bottom := d.px(pick(p, 24.0, 36.0)), d.size.Y-d.px(pick(p, 16.0, 24.0))
	return image.Rect(0, 0, d.size.X, top), image.Rect(0, top, d.size.X, bottom), image.Rect(0, bottom, d.size.X, d.size.Y)
}

// Commands lists what hosts have asked of the phone, in order.
func (p *Phone) Commands() []string {
	defer p.lock()()
	return slices.Clone(p.log)
}

// Installs counts the installations that succeeded.
func (p *Phone) Installs() int {
	defer p.lock()()
	return p.installs
}

// Changes lists the settings and reversed ports that are not as they were.
func (p *Phone) Changes() (changes []string) {
	defer p.lock()()
	both := maps.Clone(p.original)
	maps.Copy(both, p.settings)
	for _, key := range slices.Sorted(maps.Keys(both)) {
		was, existed := p.original[key]
		if now, exists := p.settings[key]; now != was || exists != existed {
			changes = append(changes, fmt.Sprintf("%s is %q and was %q", key, now, was))
		}
	}
	return changes
}

// Leftovers lists the files and folders that visitors made and did not remove.
func (p *Phone) Leftovers() (paths []string) {
	defer p.lock()()
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		if strings.HasPrefix("/"+name, temporary+"/") || strings.HasPrefix(name, "sdcard/") {
			paths = append(paths, "/"+name)
		}
	}
	return paths
}

// Reverse makes a port of the phone, such as "tcp:8080", lead to one of the host's.
// It returns the phone's port, which it picks for "tcp:0".
func (p *Phone) Reverse(remote, local string) string {
	defer p.lock()()
	if remote == "tcp:0" {
		remote = fmt.Sprintf("tcp:%d", 36000+p.nextNumber())
	}
	p.settings[reversePrefix+remote] = local
	return remote
}

// Unreverse undoes Reverse, and reports whether there was anything to undo.
func (p *Phone) Unreverse(remote string) bool {
	defer p.lock()()
	_, ok := p.settings[reversePrefix+remote]
	delete(p.settings, reversePrefix+remote)
	return ok
}

// Reversed maps the phone's ports to the host's.
func (p *Phone) Reversed() map[string]string {
	defer p.lock()()
	ports := map[string]string{}
	for key, local := range p.settings {
		if remote, ok := strings.CutPrefix(key, reversePrefix); ok {
			ports[remote] = local
		}
	}
	return ports
}
