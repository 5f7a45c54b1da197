package device

import (
	"bytes"
	"cmp"
	"time"
)

// Settings are the "devices" of mig.json.
type Settings struct {
	// Android and Harmony, when given, are the only serials that mig touches.
	Android []string `json:"android,omitempty"`
	Harmony []string `json:"harmony,omitempty"`
	// AdbServers and HdcServers are HOST:PORT addresses, or LocalServer. With
	// none, only the tool's own server is asked.
	AdbServers []string `json:"adb_servers,omitempty"`
	HdcServers []string `json:"hdc_servers,omitempty"`
	// KeepLogin forbids clearing the app's data, which holds a login that only a person can repeat.
	KeepLogin bool  `json:"keep_login,omitempty"`
	Waits     Waits `json:"waits,omitzero"`
}

// LocalServer names the server that adb or hdc uses when it is given none.
const LocalServer = "local"

// Waits are the time limits of work on a device. Zero means the default.
type Waits struct {
	Element Duration `json:"element,omitempty"` // for an element to come or go
	Settle  Duration `json:"settle,omitempty"`  // for the screen to become still
	Still   Duration `json:"still,omitempty"`   // how long it must stay so
	Poll    Duration `json:"poll,omitempty"`    // between two looks, and before a retry
	Command Duration `json:"command,omitempty"` // for one call of adb or hdc
	Install Duration `json:"install,omitempty"`
	Lock    Duration `json:"lock,omitempty"`   // for another run to let go of the device
	Script  Duration `json:"script,omitempty"` // for device_start_cmd and the boot, or a setup or teardown command
}

// OrDefaults fills in what mig.json leaves out.
func (w Waits) OrDefaults() Waits {
	or := func(value Duration, usual time.Duration) Duration { return cmp.Or(value, Duration(usual)) }
	return Waits{
		Element: or(w.Element, 10*time.Second),
		Settle:  or(w.Settle, 10*time.Second),
		Still:   or(w.Still, 100*time.Millisecond),
		Poll:    or(w.Poll, 100*time.Millisecond),
		Command: or(w.Command, 30*time.Second),
		Install: or(w.Install, 5*time.Minute),
		Lock:    or(w.Lock, 30*time.Second),
		Script:  or(w.Script, 3*time.Minute),
	}
}

// UnmarshalJSON takes a bare number of milliseconds too, as a scenario does.
func (d *Duration) UnmarshalJSON(data []byte) error { return d.UnmarshalText(bytes.Trim(data, `"`)) }
