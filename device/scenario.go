// Package device owns everything above a phone's driver: scenarios, and the
// selecting, waiting, retrying and capturing that is the same on both platforms.
package device

import (
	"fmt"
	"strconv"
	"time"

	"mig/device/screen"
)

// A Scenario reaches one state of a page, on either platform. Its JSON is its
// meaning, free of layout and comments; its YAML is what a person would type.
type Scenario struct {
	// State names what is reached; Flow instead names a sub-flow that others run.
	State string `json:"state,omitempty" yaml:"state,omitempty"`
	Flow  string `json:"flow,omitempty" yaml:"flow,omitempty"`
	// Covers lists the scanned facts that playing the scenario proves.
	Covers    []string      `json:"covers,omitempty" yaml:"covers,omitempty,flow"`
	Capture   Extent        `json:"capture,omitempty" yaml:"capture,omitempty"`
	Masks     []screen.Mask `json:"masks,omitempty" yaml:"masks,omitempty"`
	Responses []Response    `json:"responses,omitempty" yaml:"responses,omitempty"`
	// Setup and Teardown are command lines that Play runs on this machine.
	Setup    []string `json:"setup,omitempty" yaml:"setup,omitempty"`
	Teardown []string `json:"teardown,omitempty" yaml:"teardown,omitempty"`
	Steps    []Step   `json:"steps,omitempty" yaml:"steps,omitempty"`
}

// An Extent is how much of a state is captured.
type Extent string

// The extents.
const (
	OneScreen Extent = ""       // written `screen`, or left out
	WholePage Extent = "scroll" // screen by screen, down to the end
	NoPicture Extent = "none"   // the state cannot be held still, so only assertions prove it
)

// A Response replaces parts of the fixture server's answer while a state is played.
type Response struct {
	Method string   `json:"method,omitempty" yaml:"method,omitempty"` // upper case; any when empty
	Path   string   `json:"path" yaml:"path"`
	Status int      `json:"status,omitempty" yaml:"status,omitempty"` // the recorded one when zero
	Delay  Duration `json:"delay,omitempty" yaml:"delay,omitempty"`
	Body   *string  `json:"body,omitempty" yaml:"body,omitempty"` // the recorded one when nil
}

// A Duration is written as 500ms or 2s, or as Maestro's plain milliseconds.
type Duration time.Duration

func (d Duration) String() string { return time.Duration(d).String() }

// MarshalText implements encoding.TextMarshaler.
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Duration) UnmarshalText(data []byte) error {
	text := string(data)
	if _, err := strconv.Atoi(text); err == nil {
		text += "ms"
	}
	value, err := time.ParseDuration(text)
	if err != nil || value < 0 || value > time.Hour {
		return fmt.Errorf("%q is not a time of up to an hour, such as 500ms or 2s", data)
	}
	*d = Duration(value)
	return nil
}

// An App is a build that is ready to install.
type App struct {
	Platform screen.Platform
	ID       string   // application id or bundle name
	Entry    string   // launcher activity or ability; the device is asked when empty
	Module   string   // the HarmonyOS module that holds Entry
	Files    []string // absolute paths of the APKs, or of all HAPs and HSPs
	Digest   string   // of the files' content
}
