// Package ledger owns the judgement: from the sources, the contracts and the
// evidence it computes each unit's status. It reads and writes nothing, and no
// other package can call a unit passed.
package ledger

import (
	"cmp"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"mig/contracts"
	"mig/device"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/workspace"
	"mig/inventory"
)

// Project is everything that a judgement rests on.
type Project struct {
	Config      workspace.Config
	Inventory   *inventory.Inventory
	Contracts   map[string]*contracts.Contract // by unit
	Flows       *contracts.Contract            // the shared sub-flows, or nil
	Differences []*contracts.Difference
	Evidence    map[string]Evidence // by unit, and under evidence.Project
	// APK is the digest of the ready APK that replaces the Android build, if one
	// does, and Packages that of the ohpm lock files. Either may be evidence.Absent.
	APK, Packages string
	// Outages says what lately kept mig from running on a platform, UnitOutages what
	// kept it from playing one unit, and Skipped why a unit was set aside. They
	// steer the work, and never change a status.
	Outages              map[screen.Platform]string
	UnitOutages, Skipped map[string]string
}

// Evidence is what is stored for one unit.
type Evidence struct {
	Baseline, Verification, Review evidence.Stored
	Acceptances                    []evidence.Acceptance
	// Recordings and Tests are the present digests of files that no scanner reads.
	Recordings, Tests evidence.Inputs
}

// A Ledger holds every unit in scope with its verdict.
type Ledger struct {
	Project
	Units    []*Unit // in the order of work
	Excluded []workspace.Exclusion
	// WholeApp gives the input that the record of a failed build adds.
	WholeApp func() evidence.Input
	byID     map[string]*Unit
	users    contracts.Users
	wiring   func() wiring
}

// A Unit is something to migrate, with all that is known about it.
type Unit struct {
	Verdict
	Android  inventory.Unit
	Pair     *inventory.Unit     // the HarmonyOS unit, if one is known
	Contract *contracts.Contract // nil when there is none
	Evidence Evidence
	// HarmonyFiles implement it: the contract's, or else the pair's.
	HarmonyFiles []string
	// Scenarios are its own states and those that it borrows from pages, named PAGE/STATE.
	Scenarios []Scenario
	// Problems keep its contract from being complete.
	Problems []diag.Finding
	// Inputs are what a record taken now would depend on.
	Inputs map[evidence.Kind]evidence.Inputs
	// AndroidSources and HarmonySources are its dependency sets.
	AndroidSources, HarmonySources []string

	unported string  // why the HarmonyOS code does not count yet
	stage    []*Unit // the pages on which a component's or a feature's scenarios meet it
}

// A Scenario is a state that is ready to play.
type Scenario struct {
	device.Scenario
	Flows map[string]device.Scenario
	// Owner is the unit whose contract defines it, at Line of File.
	Owner string
	File  string
	Line  int
}

// New judges every unit.
func New(project Project) *Ledger {
	l := &Ledger{Project: project, byID: map[string]*Unit{}}
	l.WholeApp = sync.OnceValue(func() evidence.Input { return evidence.Input{Name: wholeApp, Digest: l.SourcesDigest(screen.Harmony)} })
	l.users, l.wiring = contracts.UsersIn(l.Inventory.Android), sync.OnceValue(l.traceWiring)
	l.listUnits()
	// Each pass reads what the one before wrote about other units.
	for _, pass := range []func(*Unit){l.bind, l.prepare, l.judge} {
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for _, unit := range l.Units {
			group.Go(func() error { pass(unit); return nil })
		}
		_ = group.Wait()
	}
	return l
}

// Unit finds a unit by its id, or by its Android symbol.
func (l *Ledger) Unit(name string) (*Unit, error) {
	if unit, ok := l.byID[name]; ok {
		return unit, nil
	}
	named := slices.DeleteFunc(slices.Clone(l.Units), func(u *Unit) bool {
		return !strings.EqualFold(u.Android.Symbol, name) && !slices.Contains(u.Android.Aliases, name)
	})
	if len(named) == 1 {
		return named[0], nil
	}
	if i := slices.IndexFunc(l.Excluded, func(e workspace.Exclusion) bool { return e.Unit == name }); i >= 0 {
		return nil, diag.Inputf("%s is excluded in %s: %s", name, workspace.ConfigFile, l.Excluded[i].Reason)
	}
	return nil, diag.Inputf("no unit is named %q%s", name, cmp.Or(diag.Suggest(name, slices.Sorted(maps.Keys(l.byID))), "; mig status lists them"))
}

func (l *Ledger) listUnits() {
	add := func(kind contracts.Kind, android inventory.Unit) {
		for _, exclusion := range l.Config.Scope.Exclude {
			if contracts.MatchesAny([]string{exclusion.Unit}, android.ID) {
				l.Excluded = append(l.Excluded, workspace.Exclusion{Unit: android.ID, Reason: exclusion.Reason})
				return
			}
		}
		if _, taken := l.byID[android.ID]; !taken {
			unit := &Unit{Verdict: Verdict{ID: android.ID, Kind: kind}, Android: android, Contract: l.Contracts[android.ID], Evidence: l.Evidence[android.ID]}
			l.Units, l.byID[unit.ID] = append(l.Units, unit), unit
		}
	}
	app := l.Inventory.Android
	for _, unit := range app.Pages {
		add(contracts.Page, unit)
	}
	for _, unit := range app.Components {
		add(contracts.Component, unit)
	}
	for _, unit := range app.Features {
		add(contracts.Feature, unit)
	}
	for _, added := range l.Config.Scope.Add {
		add(added.Kind, inventory.Unit{ID: added.ID, Symbol: added.ID, Kind: inventory.Kind(added.Kind), File: added.Files[0], Line: 1, Files: added.Files, Roots: added.Files})
	}

	rank := map[string]int{}
	for i, id := range l.Inventory.Order {
		rank[id] = i - len(l.Inventory.Order) // negative, so that units with no rank come last
	}
	slices.SortStableFunc(l.Units, func(a, b *Unit) int { return rank[a.ID] - rank[b.ID] })
}

// bind settles which HarmonyOS code is the unit's, and whether it counts yet.
func (l *Ledger) bind(u *Unit) {
	if twin, _, ok := l.Inventory.Counterpart(u.ID); ok {
		u.Pair = &twin
	}
	if u.Contract != nil && len(u.Contract.Harmony) > 0 {
		u.HarmonyFiles = u.Contract.Harmony
	} else if u.Pair != nil {
		u.HarmonyFiles = []string{u.Pair.File}
	}
	if len(u.HarmonyFiles) == 0 {
		u.unported = "no HarmonyOS code is known; write it, and name its file, or that of the page that it became part of, under `harmony` in the contract"
	}
	for _, file := range u.HarmonyFiles {
		source, exists := l.Inventory.Harmony.Sources[file]
		switch {
		case !exists:
			u.unported = file + " is no source file of the HarmonyOS project"
		case u.Pair != nil && u.Pair.File == file && u.Pair.Stub, slices.ContainsFunc(source.Facts, isSkeleton):
			u.unported = file + " is a placeholder"
		}
	}
}

func isSkeleton(fact inventory.Fact) bool {
	return fact.Kind == inventory.Fake && strings.HasPrefix(fact.Name, "skeleton")
}

// Ported reports whether the unit has HarmonyOS code that is more than a placeholder.
func (u *Unit) Ported() bool { return u.unported == "" }

// HarmonyRoots are the sources that the unit's HarmonyOS dependency set starts from.
func (u *Unit) HarmonyRoots() []string {
	if u.Pair != nil && slices.Contains(u.HarmonyFiles, u.Pair.File) {
		return slices.Concat(u.HarmonyFiles, u.Pair.Roots)
	}
	return u.HarmonyFiles
}

func (l *Ledger) prepare(u *Unit) {
	if u.Contract == nil {
		return
	}
	var covered []string
	for _, difference := range l.writtenDifferences(u) {
		covered = append(covered, difference.Covers...)
	}
	u.Problems = slices.Concat(u.Contract.Check(u.Kind, u.Android.Facts, covered), l.resolveScenarios(u))
	u.Problems = append(u.Problems, l.setStage(u)...)
	l.digestInputs(u)
}
