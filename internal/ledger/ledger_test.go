package ledger

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mig/contracts"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/workspace"
	"mig/inventory"
)

// A world is a two-page migration in memory: home opens list.
type world struct {
	*testing.T
	Project
	texts map[string]string
}

func newWorld(t *testing.T) *world {
	android := &inventory.App{Sources: map[string]inventory.Source{}, Edges: []inventory.Edge{{From: "home", To: "list", Kind: inventory.Opens, TapID: "go_home"}}}
	harmony := &inventory.App{Sources: map[string]inventory.Source{"Api.ets": {Digest: "1"}, "string:other": {Digest: "1"}}}
	w := &world{T: t, texts: map[string]string{}, Project: Project{
		Config: workspace.DefaultConfig(), Inventory: &inventory.Inventory{Android: android, Harmony: harmony, Order: []string{"home", "list"}},
		Contracts: map[string]*contracts.Contract{}, Evidence: map[string]Evidence{},
	}}
	for _, id := range w.Inventory.Order {
		facts := []inventory.Fact{{Kind: inventory.Click, Name: "go_" + id}, {Kind: inventory.Element, Name: "go_" + id}}
		android.Pages = append(android.Pages, inventory.Unit{ID: id, File: id + ".kt", Roots: []string{id + ".kt"}, Entry: id == "home", Facts: facts})
		harmony.Pages = append(harmony.Pages, inventory.Unit{ID: id, Symbol: id, Kind: inventory.Page, File: id + ".ets"})
		android.Sources[id+".kt"] = inventory.Source{Digest: "1", Page: true}
		harmony.Sources[id+".ets"] = inventory.Source{Digest: "1", Page: true}
		w.Inventory.Pairs = append(w.Inventory.Pairs, inventory.Pair{Android: id, Harmony: id})
	}
	harmony.Sources["home.ets"] = inventory.Source{Digest: "1", Page: true, Uses: []string{"list.ets"}}
	harmony.Sources["list.ets"] = inventory.Source{Digest: "1", Page: true, Uses: []string{"Api.ets"}}
	return w
}

func (w *world) unit(id string) *Unit {
	unit, err := New(w.Project).Unit(id)
	require.NoError(w, err)
	return unit
}

func (w *world) draft(id string) {
	unit := w.unit(id)
	w.texts[id] = string(contracts.Draft(id+".md", contracts.Subject{Kind: contracts.Page, Unit: unit.Android, Android: w.Inventory.Android, Harmony: unit.Pair}))
	w.edit(id, "---", "---")
}

func (w *world) edit(id, from, to string) {
	require.Contains(w, w.texts[id], from)
	w.texts[id] = strings.ReplaceAll(w.texts[id], from, to)
	w.Contracts[id] = contracts.Parse(id+".md", []byte(w.texts[id]))
}

func (w *world) record(id string, kind evidence.Kind, findings ...evidence.Finding) *evidence.Record {
	l := New(w.Project)
	unit := l.byID[id]
	l.MarkWaiting(unit, findings)
	record := &evidence.Record{Kind: kind, Inputs: unit.Inputs[kind], Complete: true, Findings: findings, Promises: unit.Contract.Promises(), Dropped: unit.DroppedPromises()}
	for _, s := range unit.Scenarios {
		record.States = append(record.States, evidence.State{Name: s.State})
	}
	e := w.Evidence[id]
	*map[evidence.Kind]*evidence.Stored{evidence.Baseline: &e.Baseline, evidence.Verification: &e.Verification, evidence.Review: &e.Review}[kind] = evidence.Stored{Record: record}
	w.Evidence[id] = e
	return record
}

func (w *world) prove(id string) {
	for _, kind := range []evidence.Kind{evidence.Baseline, evidence.Verification, evidence.Review} {
		w.record(id, kind)
	}
}

func (w *world) acceptAll(id string) {
	for _, d := range w.unit(id).Differences {
		e := w.Evidence[d.Unit]
		e.Acceptances = append(e.Acceptances, evidence.Acceptance{Difference: d.ID, Digest: d.Digest, Findings: d.Findings, By: "someone"})
		w.Evidence[d.Unit] = e
	}
}

func (w *world) expect(id string, status Status, reason string) {
	w.Helper()
	unit := w.unit(id)
	assert.Equal(w, status, unit.Status, unit.Reasons)
	assert.Contains(w, strings.Join(unit.Reasons, "\n"), reason)
}

func touch(app *inventory.App, name string) {
	source := app.Sources[name]
	source.Digest += "'"
	app.Sources[name] = source
}

func passedWorld(t *testing.T) *world {
	w := newWorld(t)
	for _, id := range w.Inventory.Order {
		w.draft(id)
		w.edit(id, "TODO", "as the source says.")
		w.prove(id)
		w.expect(id, Passed, "")
	}
	return w
}

func failure(stage evidence.Stage, rule, subject string) evidence.Finding {
	return evidence.Finding{Stage: stage, Finding: diag.Finding{Rule: rule, Subject: subject, State: "default", Severity: diag.Error, Message: rule}}
}

func TestEachStatusInTurn(t *testing.T) {
	w := newWorld(t)
	w.expect("home", Todo, "no contract")
	w.draft("home")
	w.prove("home")
	w.expect("home", Todo, "untouched draft")
	w.Evidence["home"] = Evidence{}
	w.edit("home", "Route: TODO", "Route: Home")
	w.expect("home", Contracting, "still to be written")
	w.edit("home", "TODO", "as the source says.")
	w.Inventory.Harmony.Pages[0].Stub = true
	w.expect("home", Migrating, "placeholder")
	w.Inventory.Harmony.Pages[0].Stub = false
	w.expect("home", Unverified, "no baseline")
	w.record("home", evidence.Baseline)
	w.expect("home", Unverified, "no verification")
	w.record("home", evidence.Verification, failure(evidence.Comparison, "fill", "button"))
	w.expect("home", Failed, "fill")
	w.record("home", evidence.Verification).Complete = false
	w.expect("home", Unverified, "stopped before")
	w.record("home", evidence.Verification)
	w.expect("home", Reviewing, "no review")
	w.record("home", evidence.Review, failure(evidence.Reading, "review-missing", "click:go_home"))
	w.expect("home", Failed, "review-missing")
	assert.True(t, w.unit("home").Proven)
	w.record("home", evidence.Review)
	w.expect("home", Passed, "")
}

func TestAChangeReopensExactlyWhatItAffects(t *testing.T) {
	w := passedWorld(t)
	touch(w.Inventory.Harmony, "string:other")
	w.edit("list", "[ ]", "[x]")
	w.expect("list", Passed, "")

	touch(w.Inventory.Harmony, "Api.ets")
	w.expect("list", Unverified, "verification is stale: Api.ets changed")
	w.record("list", evidence.Verification)
	w.expect("list", Reviewing, "the HarmonyOS source changed")

	touch(w.Inventory.Android, "list.kt")
	w.expect("list", Unverified, "baseline is stale: list.kt changed")
	w.record("list", evidence.Baseline)
	w.expect("list", Unverified, "the Android source changed")
	w.expect("home", Passed, "")
}

func TestBuildSettingsAreInputs(t *testing.T) {
	w := passedWorld(t)
	w.Config.Build.Product = "lite"
	w.expect("home", Unverified, "verification is stale: the HarmonyOS build settings changed")
	w.APK = "another"
	w.expect("home", Unverified, "baseline is stale: the APK is new")
}

func TestADifferenceExcusesOnlyItsOwnFindings(t *testing.T) {
	w := passedWorld(t)
	fill, crash := failure(evidence.Comparison, "fill", "button"), failure(evidence.Play, "crash", "app")
	difference := &contracts.Difference{ID: "d", Unit: "home", Excuses: []string{contracts.FindingKey(fill.Finding), contracts.FindingKey(crash.Finding)}}
	w.Differences = []*contracts.Difference{difference}
	w.record("home", evidence.Verification, fill)
	w.expect("home", Conditional, "not accepted")
	w.acceptAll("home")
	w.expect("home", Conditional, "accepted by someone")
	difference.Reason = "another"
	w.expect("home", Conditional, "not accepted")

	for _, other := range []evidence.Finding{failure(evidence.Comparison, "fill", "title"), crash} {
		w.record("home", evidence.Verification, fill, other)
		w.expect("home", Failed, other.Rule)
	}
	w.record("home", evidence.Verification, fill)
	difference.Problems = []diag.Finding{{}}
	w.expect("home", Failed, "fill")
}

func TestWhatWeakensAProofCountsUntilAccepted(t *testing.T) {
	for reason, weaken := range map[string]func(*world){
		"masks id": func(w *world) { w.edit("home", "steps:", "masks: [{id: clock, reason: it ticks}]\nsteps:") },
		"looser":   func(w *world) { w.Config.Tolerances.Position *= 2 },
		"only on":  func(w *world) { w.edit("home", "```\n", "  - android: [{assertVisible: Hello}]\n```\n") },
		"not apply": func(w *world) {
			w.edit("home", "`click:go_home` as the source says.", "`click:go_home` does not apply, because it is a debug menu")
		},
		"has dropped": func(w *world) { w.edit("home", "- [ ] No placeholder, mock data or empty handler is left.\n", "") },
		"not compared": func(w *world) {
			w.edit("home", "## Acceptance", "```yaml\n{state: toast, capture: none, steps: [launchApp, {assertVisible: Hi}]}\n```\n## Acceptance")
		},
	} {
		w := passedWorld(t)
		weaken(w)
		assert.False(t, w.unit("home").Status.Done(), reason)
		w.prove("home")
		w.prove("home")
		w.expect("home", Conditional, reason)
		w.acceptAll("home")
		w.expect("home", Passed, "")
	}
}

func TestWaitingNeverPasses(t *testing.T) {
	w := passedWorld(t)
	w.Inventory.Harmony.Pages[1].Stub = true
	w.record("home", evidence.Verification, failure(evidence.Parity, "missing-navigation", "opens:list"))
	w.expect("home", Unverified, "waiting on list")
	assert.Equal(t, "list", New(w.Project).Next("home").ID)

	w.Inventory.Harmony.Pages[1].Stub = false
	w.expect("home", Unverified, "before list was ported")
	w.record("home", evidence.Verification, failure(evidence.Parity, "missing-navigation", "opens:list"))
	w.expect("home", Failed, "missing-navigation")
}

func TestNextTellsDoneFromBlocked(t *testing.T) {
	w := passedWorld(t)
	assert.Empty(t, New(w.Project).Open())

	w.Outages = map[screen.Platform]string{screen.Harmony: "no device"}
	w.expect("home", Passed, "")
	touch(w.Inventory.Harmony, "home.ets")
	w.expect("home", Unverified, "no device")
	assert.Nil(t, New(w.Project).Next(""))

	delete(w.Contracts, "list")
	assert.Equal(t, "list", New(w.Project).Next("home").ID)
}

// With every contract written and no outage, following Next ports every unit,
// whatever needs, hosts or waits on whatever else.
func TestUnitsNeverWaitOnEachOtherForEver(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		w := newWorld(t)
		android, harmony, ids := w.Inventory.Android, w.Inventory.Harmony, []string{"a", "b", "c", "d"}
		for _, id := range ids {
			uses := rapid.SliceOfN(rapid.SampledFrom(ids), 0, 2).Draw(r, id+" uses")
			android.Pages = append(android.Pages, inventory.Unit{ID: id, File: id + ".kt", Uses: uses})
			android.Edges = append(android.Edges, inventory.Edge{From: rapid.SampledFrom(ids).Draw(r, id+" is in"), To: id, Kind: inventory.Hosts})
		}
		w.Inventory.Order = rapid.Permutation(ids).Draw(r, "order")
		w.Config.Scope.Exclude = []workspace.Exclusion{{Unit: "home"}, {Unit: "list"}}
		for _, id := range ids {
			w.draft(id)
			w.edit(id, "TODO", "as the source says.")
			w.Contracts[id].Harmony = []string{id + ".ets"}
		}
		for range ids {
			l := New(w.Project)
			i := slices.IndexFunc(l.Units, func(u *Unit) bool { return !u.Ported() && l.Blocked(u) == "" })
			require.GreaterOrEqual(r, i, 0)
			harmony.Sources[l.Units[i].ID+".ets"] = inventory.Source{Digest: "1"}
		}
		l := New(w.Project)
		for _, u := range l.Units {
			require.Empty(r, l.Blocked(u), u.ID)
		}
	})
}

func TestScopeIsAPersonsToChange(t *testing.T) {
	w := newWorld(t)
	w.Config.Scope = workspace.Scope{
		Add:     []workspace.AddedUnit{{ID: "sync", Kind: contracts.Feature, Files: []string{"Sync.kt"}}},
		Exclude: []workspace.Exclusion{{Unit: "li*", Reason: "retired"}},
	}
	l := New(w.Project)
	assert.Equal(t, []string{"home", "sync"}, []string{l.Units[0].ID, l.Units[1].ID})
	_, err := l.Unit("list")
	assert.ErrorContains(t, err, "list is excluded in mig.json: retired")
}
