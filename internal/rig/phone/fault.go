package phone

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// A Kind is a way for a phone to fail.
type Kind string

// Faults of the connection. Each strikes the calls that match.
const (
	Hang      Kind = "hang"      // the call never returns
	Unplug    Kind = "unplug"    // the cable is pulled during the call, and stays out
	Flaky     Kind = "flaky"     // the call fails in a way that is worth retrying
	Garbage   Kind = "garbage"   // the call does nothing, prints what no tool prints, and exits 0
	Silent    Kind = "silent"    // the call does nothing, prints nothing, and exits 0
	Kill      Kind = "kill"      // the stand-in adb or hdc kills the process that ran it
	Interrupt Kind = "interrupt" // likewise, with Ctrl-C
)

// Faults that are states. Each holds from the first call that matches.
const (
	Offline      Kind = "offline"
	Unauthorized Kind = "unauthorized"
	Booting      Kind = "booting"      // the system's services are not up
	Locked       Kind = "locked"       // behind a PIN
	DiskFull     Kind = "disk-full"    // nothing can be written or installed
	WrongScreen  Kind = "wrong-screen" // the app opens on its last page, or on the page Detail
	OtherApp     Kind = "other-app"    // another app is in front, and looks the same
	Secure       Kind = "secure"       // the app's window is captured black; with Detail "refuse", not at all
	Restless     Kind = "restless"     // the page never stops moving
	Ticking      Kind = "ticking"      // the status bar never stops changing
	DeadTouch    Kind = "dead-touch"   // input is accepted and lost
	NoNetwork    Kind = "no-network"
	NoKeyboard   Kind = "no-adb-keyboard"
	TwoDisplays  Kind = "two-displays" // screencap warns first
)

// Faults that are events. Each strikes where it can, in the calls that match.
const (
	Asleep        Kind = "asleep"         // the screen turns off, once
	Crash         Kind = "crash"          // the app dies with a log; Detail "native" gives no frame of its own
	Freeze        Kind = "freeze"         // the app stops responding
	Blank         Kind = "blank"          // the screenshot is white inside the bars, while the tree is whole
	Truncated     Kind = "truncated"      // half of the screenshot arrives
	TruncatedTree Kind = "truncated-tree" // half of the UI tree arrives
	StaleFile     Kind = "stale-file"     // a capture claims success and leaves its file as it was
	CaptureFails  Kind = "capture-fails"  // a screenshot is refused
	DumpFails     Kind = "dump-fails"     // a UI tree is refused; Detail "null" picks Android's other message
	RefuseInstall Kind = "refuse-install" // with the code Detail: INSTALL_FAILED_…, or bm's number
	RefuseLaunch  Kind = "refuse-launch"  // with Detail: aa's number; or missing, unresolved, denied or unexported
	TestFails     Kind = "test-fails"     // every Hypium case fails
	NoTests       Kind = "no-tests"       // Hypium runs no case, and reports success
)

// Kinds lists every fault of a phone.
func Kinds() []Kind {
	return []Kind{
		Hang, Unplug, Flaky, Garbage, Silent, Kill, Interrupt,
		Offline, Unauthorized, Booting, Locked, DiskFull, WrongScreen, OtherApp, Secure, Restless, Ticking, DeadTouch, NoNetwork, NoKeyboard, TwoDisplays,
		Asleep, Crash, Freeze, Blank, Truncated, TruncatedTree, StaleFile, CaptureFails, DumpFails, RefuseInstall, RefuseLaunch, TestFails, NoTests,
	}
}

// A Fault is a kind of failure, and when it happens.
type Fault struct {
	Kind   Kind
	Detail string
	// On is text that a call must contain, as Commands shows it. Empty matches every call.
	On string
	// After lets that many chances pass. Times, unless zero, limits how often it strikes.
	After, Times int
}

type injected struct {
	Fault
	matches  bool // the call in progress
	matched  int  // calls so far
	chances  int
	detected bool
}

// Inject adds a fault.
func (p *Phone) Inject(fault Fault) {
	defer p.lock()()
	if fault.Kind == Asleep {
		fault.Times = 1
	}
	p.faults = append(p.faults, &injected{Fault: fault})
}

// Heal removes every fault, and returns those that never took effect.
func (p *Phone) Heal() (idle []Fault) {
	defer p.lock()()
	for _, fault := range p.faults {
		if !fault.detected {
			idle = append(idle, fault.Fault)
		}
	}
	p.faults = nil
	return idle
}

// holds asks about a state.
func (p *Phone) holds(kind Kind) (detail string, ok bool) {
	for _, f := range p.faults {
		if f.Kind == kind && (f.On == "" && f.After == 0 || f.matched > f.After) {
			f.detected = true
			return f.Detail, true
		}
	}
	return "", false
}

func (p *Phone) is(kind Kind) bool {
	_, ok := p.holds(kind)
	return ok
}

// chance gives an event a chance to happen now.
func (p *Phone) chance(kind Kind) (detail string, ok bool) {
	for _, f := range p.faults {
		if f.Kind != kind || !f.matches {
			continue
		}
		if f.chances++; f.chances > f.After && (f.Times == 0 || f.chances <= f.After+f.Times) {
			f.detected = true
			return f.Detail, true
		}
	}
	return "", false
}

func (p *Phone) strikes(kind Kind) bool {
	_, ok := p.chance(kind)
	return ok
}

// Admit logs a call of adb or hdc, and returns the fault of the connection that
// ends it, if any. A call that hangs returns when ctx ends.
func (p *Phone) Admit(ctx context.Context, call string) Kind {
	fault := p.admit(call)
	switch fault {
	case Hang:
		<-ctx.Done()
	case Unplug:
		p.Unplug()
	}
	return fault
}

func (p *Phone) admit(call string) Kind {
	defer p.lock()()
	p.log = append(p.log, call)
	for _, f := range p.faults {
		if f.matches = strings.Contains(call, f.On); f.matches {
			f.matched++
		}
	}
	p.asleep = p.strikes(Asleep) || p.asleep
	kinds := []Kind{Hang, Unplug, Flaky, Garbage, Silent, Kill, Interrupt}
	if i := slices.IndexFunc(kinds, p.strikes); i >= 0 {
		return kinds[i]
	}
	return ""
}

// Trouble is why a host cannot use the phone: Unplug, Offline, Unauthorized, or nothing.
func (p *Phone) Trouble() Kind {
	defer p.lock()()
	switch {
	case p.unplugged:
		return Unplug
	case p.is(Offline):
		return Offline
	case p.is(Unauthorized):
		return Unauthorized
	}
	return ""
}

// Unplug pulls the cable. Reversed ports go with it; settings stay.
func (p *Phone) Unplug() {
	unlock := p.lock()
	p.unplugged = true
	maps.DeleteFunc(p.settings, func(key, _ string) bool { return strings.HasPrefix(key, reversePrefix) })
	notify := p.onUnplug
	unlock()
	if notify != nil {
		notify()
	}
}

// Plug undoes Unplug.
func (p *Phone) Plug() {
	defer p.lock()()
	p.unplugged = false
}

// OnUnplug lets a transport drop its connection.
func (p *Phone) OnUnplug(notify func()) {
	defer p.lock()()
	p.onUnplug = notify
}

// GarbageText is what a call prints under the fault Garbage.
const GarbageText = "\x00\xfe vendor daemon: unexpected state 7\n"

// pause takes as long as a real phone would, times Pace. The figures are estimates.
func (p *Phone) pause(ctx context.Context, args []string) {
	line, ms := fmt.Sprint(args), 20
	for _, cost := range []struct {
		word string
		ms   int
	}{{"uiautomator", 1200}, {"dumpLayout", 500}, {"screencap", 300}, {"screenCap", 400}, {" install", 2000}, {" start", 700}, {"nput", 150}} {
		if strings.Contains(line, cost.word) {
			ms = cost.ms
			break
		}
	}
	Sleep(ctx, time.Duration(p.Pace*float64(ms)*float64(time.Millisecond)))
}

// Sleep waits for a while, or until ctx ends.
func Sleep(ctx context.Context, d time.Duration) {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	}
}
