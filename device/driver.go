package device

import (
	"context"
	"image"
	"time"

	"mig/device/screen"
)

// A Driver speaks one platform's commands to one device. It tries each thing
// once and never waits. Its errors are faults of the environment, or a *Fault.
type Driver interface {
	Info() Info
	Do(ctx context.Context, action Action) error
	// Screenshot returns a PNG or JPEG image; Dump, the UI tree as the tool wrote it.
	Screenshot(ctx context.Context) ([]byte, error)
	Dump(ctx context.Context) ([]byte, error)
	Status(ctx context.Context) (Status, error)
	// Stamp changes whenever anyone installs the app. It is empty when the app
	// is absent or the device cannot tell.
	Stamp(ctx context.Context, app App) (string, error)
	// Crashes lists those of the app since the last ForgetCrashes.
	Crashes(ctx context.Context, app App) ([]Crash, error)
	// Plan says which settings must change to meet a need, and changes none, so
	// that their old values can be saved first.
	Plan(ctx context.Context, need Need) ([]Change, error)
	// ShellWithin runs commands that have no action, such as a test runner.
	ShellWithin(ctx context.Context, what string, limit Duration, commands ...Words) (string, error)
}

// Info names a device.
type Info struct {
	Platform screen.Platform `json:"platform"`
	Serial   string          `json:"serial"`
	Server   string          `json:"server,omitempty"` // empty for the tool's own
	// PatientDump says that the dump tool itself waits for the screen to rest.
	PatientDump bool `json:"-"`
}

func (i Info) String() string {
	if i.Server != "" {
		return i.Serial + " at " + i.Server
	}
	return i.Serial
}

// Status is what the window system says of the present moment.
type Status struct {
	Density  float64           // pixels per dp
	Bars     []image.Rectangle // the system bars that are showing
	Keyboard image.Rectangle   // empty when hidden, or when the UI tree holds it
	Front    []string          // the apps in the foreground
	Locked   bool              // or asleep
	Secure   bool              // the window in front forbids screenshots
	Frozen   []string          // apps that the system says do not respond
}

// A Crash is the gist of one crash or freeze log.
type Crash struct {
	Freeze bool
	Reason string
	File   string // the end of the path of the app's innermost frame, if the log has one
	Line   int
	Column int
}

// A Need is a reason to change settings.
type Need struct {
	Steady  bool             // the screen stays on, and nothing animates
	Display *screen.Geometry // size and density to take on, where the platform can
	Unicode bool             // text beyond ASCII will be typed
	Reverse *Ports
}

// Ports join a port of the device to one of the machine that it is plugged into.
type Ports struct{ Device, Host int }

// A Change is one setting, under a name that only its driver reads.
type Change struct{ Name, From, To string }

// An Action is one of the types below.
type Action interface{ action() }

// The actions.
type (
	// Wake turns the screen on.
	Wake struct{}
	// Install replaces the app and keeps its data.
	Install struct{ App App }
	// Start opens the app, at Link if there is one.
	Start struct {
		App       App
		Link      string
		Arguments map[string]string
	}
	// Stop ends the app's processes.
	Stop struct{ App App }
	// Clear deletes the app's data.
	Clear struct{ App App }
	// ForgetCrashes makes Crashes count from now.
	ForgetCrashes struct{}
	// Set gives a setting of a Change one of its two values.
	Set struct {
		Name  string `json:"name"`
		Value string `json:"value"`
	}
	// Tap touches a point.
	Tap struct {
		At   image.Point
		Long bool
	}
	// Drag moves a finger.
	Drag struct {
		From, To image.Point
		Time     time.Duration
	}
	// Type enters text in the focused field, which is At.
	Type struct {
		Text string
		At   image.Point
	}
	// Press presses a key, Times times.
	Press struct {
		Key   Key
		Times int
	}
	// HideKeyboard closes the keyboard if it is open.
	HideKeyboard struct{}
)

func (Wake) action()          {}
func (Install) action()       {}
func (Start) action()         {}
func (Stop) action()          {}
func (Clear) action()         {}
func (ForgetCrashes) action() {}
func (Set) action()           {}
func (Tap) action()           {}
func (Drag) action()          {}
func (Type) action()          {}
func (Press) action()         {}
func (HideKeyboard) action()  {}
