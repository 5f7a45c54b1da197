// Package device owns everything above a phone's driver: scenarios, and the
// selecting, waiting, retrying and capturing that is the same on both platforms.
package device

import "mig/device/screen"

// A Scenario reaches one state of a page, on either platform.
type Scenario struct {
	// State names what is reached; Flow instead names a sub-flow that others run.
	State string `json:"state,omitempty" yaml:"state,omitempty"`
	Flow  string `json:"flow,omitempty" yaml:"flow,omitempty"`
	// Covers lists the scanned facts that playing the scenario proves.
	Covers []string      `json:"covers,omitempty" yaml:"covers,omitempty,flow"`
	Masks  []screen.Mask `json:"masks,omitempty" yaml:"masks,omitempty"`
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
