package ledger

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"mig/device"
	"mig/device/screen"
	"mig/internal/evidence"
	"mig/internal/files"
	"mig/inventory"
)

// wholeApp is an input only of a record whose build failed, since any file may be the cause.
const wholeApp = "the HarmonyOS app"

// digestInputs says what each kind of record depends on. Names are worded to
// stand in a reason: "LoginPage.ets changed", "the baseline changed".
func (l *Ledger) digestInputs(u *Unit) {
	android, harmony := l.Inventory.Android, l.Inventory.Harmony
	androidRoots, harmonyRoots := slices.Concat(u.Android.Roots, android.Shared), slices.Concat(u.HarmonyRoots(), harmony.Shared)
	var frames []string
	for _, page := range append([]*Unit{u}, u.stage...) {
		androidRoots, harmonyRoots = append(androidRoots, page.Android.Roots...), append(harmonyRoots, page.HarmonyRoots()...)
		frames = append(frames, l.framesOf(page)...)
	}
	u.AndroidSources, u.HarmonySources = android.Closure(androidRoots...), harmony.Closure(harmonyRoots...)
	// A frame is in the unit's captures, and is reviewed with the unit that it belongs to.
	onScreen := slices.Compact(slices.Sorted(slices.Values(append(frames, u.HarmonySources...))))

	build := l.Config.Build
	androidInputs, harmonyInputs := l.androidInputs(u), sourceInputs(harmony, u.HarmonySources)
	androidDigest := evidence.Input{Name: "the Android source", Digest: androidInputs.Digest()}
	var masks evidence.Inputs
	for _, s := range u.Scenarios {
		if len(s.Masks) > 0 {
			masks = append(masks, evidence.Input{Name: "the masks of " + s.State, Digest: digestOf(s.Masks)})
		}
	}
	staging, baseline := l.staging(u, u.Evidence.Recordings), "none"
	if u.Evidence.Baseline.Record != nil {
		baseline = u.Evidence.Baseline.CapturesDigest()
	}

	u.Inputs = map[evidence.Kind]evidence.Inputs{
		evidence.Baseline: slices.Concat(staging, androidInputs, l.apkInput()),
		evidence.Verification: slices.Concat(sourceInputs(harmony, onScreen), staging, masks, u.Evidence.Tests, evidence.Inputs{
			androidDigest,
			{Name: "the baseline", Digest: baseline},
			{Name: "the HarmonyOS build settings", Digest: digestOf([]string{build.Product, digestOf(build.HvigorProperties)})},
			{Name: "the installed packages", Digest: cmp.Or(l.Packages, evidence.Absent)},
			{Name: "the tolerances", Digest: digestOf(l.Config.Tolerances)},
			{Name: "the binding or tests of the contract", Digest: digestOf(slices.Concat(u.HarmonyFiles, u.Contract.Tests()))},
		}),
		evidence.Review: {
			androidDigest,
			{Name: "the HarmonyOS source", Digest: harmonyInputs.Digest()},
			{Name: "the contract", Digest: u.Contract.Digest()},
		},
	}
}

// staging is what both platforms are put through.
func (l *Ledger) staging(u *Unit, recordings evidence.Inputs) (inputs evidence.Inputs) {
	for _, s := range u.Scenarios {
		inputs = append(inputs, evidence.Input{Name: "scenario " + s.State, Digest: digestOf(played(s))})
	}
	if l.Config.Devices.KeepLogin {
		inputs = append(inputs, evidence.Input{Name: "keep_login", Digest: "true"})
	}
	for _, host := range l.hosts(u) {
		inputs = append(inputs, host.Evidence.Recordings...)
	}
	return append(inputs, recordings...)
}

// BaselineInputs gives the inputs of a baseline that has just made its own recordings.
func (l *Ledger) BaselineInputs(u *Unit, recordings evidence.Inputs) evidence.Inputs {
	return slices.Concat(l.staging(u, recordings), l.androidInputs(u), l.apkInput())
}

func (l *Ledger) apkInput() evidence.Inputs {
	if l.APK == "" {
		return nil
	}
	return evidence.Inputs{{Name: "the APK", Digest: l.APK}}
}

func (l *Ledger) androidInputs(u *Unit) evidence.Inputs {
	build := l.Config.Build
	settings := evidence.Input{Name: "the Android build settings", Digest: digestOf([]string{build.Flavor, digestOf(build.GradleProperties)})}
	return append(sourceInputs(l.Inventory.Android, u.AndroidSources), settings)
}

// played is what decides the captures of a scenario: masks and claims of coverage do not.
func played(s Scenario) []device.Scenario {
	own := s.Scenario
	own.Masks, own.Covers = nil, nil
	all := []device.Scenario{own}
	for _, name := range s.FlowsUsed(s.Flows) {
		all = append(all, s.Flows[name])
	}
	return all
}

func sourceInputs(app *inventory.App, names []string) evidence.Inputs {
	inputs := make(evidence.Inputs, len(names))
	for i, name := range names {
		inputs[i] = evidence.Input{Name: name, Digest: cmp.Or(app.Sources[name].Digest, "none")}
	}
	return inputs
}

// SourcesDigest covers every source of one of the two apps.
func (l *Ledger) SourcesDigest(platform screen.Platform) string {
	app := l.Inventory.Harmony
	if platform == screen.Android {
		app = l.Inventory.Android
	}
	return sourceInputs(app, slices.Sorted(maps.Keys(app.Sources))).Digest()
}

// Stale names what changed since a record was taken; nothing when it is fresh.
func (l *Ledger) Stale(u *Unit, record *evidence.Record) []string {
	now := u.Inputs[record.Kind]
	if last := len(record.Inputs) - 1; last >= 0 && record.Inputs[last].Name == wholeApp {
		now = append(slices.Clip(now), l.WholeApp())
	}
	return record.Inputs.Changes(now)
}

func digestOf[T any](value T) string {
	compact, _ := json.Marshal(value) // plain data, which cannot fail
	return files.Digest(compact)
}
