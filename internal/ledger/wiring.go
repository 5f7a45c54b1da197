package ledger

import (
	"fmt"
	"slices"
	"strings"

	"mig/contracts"
	"mig/internal/diag"
	"mig/inventory"
)

// wiring says how the HarmonyOS code hangs together.
type wiring struct {
	// screens holds for each file the pages, tabs and dialogs whose dependency set has it.
	screens map[string][]*inventory.Unit
	// started holds the files that the system runs, through a page or otherwise.
	started map[string]bool
	// isScreen holds the sources that stand for a whole page, tab or dialog.
	isScreen map[string]bool
}

func (l *Ledger) traceWiring() wiring {
	app := l.Inventory.Harmony
	w := wiring{map[string][]*inventory.Unit{}, map[string]bool{}, map[string]bool{}}
	roots := slices.Clone(app.Shared)
	for i, page := range app.Pages {
		w.isScreen[page.File], w.isScreen["part:"+page.File+"#"+page.Symbol] = true, true
		for _, file := range filesOf(app.Closure(page.File)) {
			w.screens[file] = append(w.screens[file], &app.Pages[i])
		}
	}
	for _, unit := range app.Units() {
		if unit.Kind == inventory.Page || unit.Kind == inventory.Ability {
			roots = append(roots, unit.File)
		}
	}
	for _, file := range filesOf(app.Closure(roots...)) {
		w.started[file] = true
	}
	return w
}

// filesOf gives the files behind HarmonyOS sources, of which some are named KIND:FILE#SYMBOL.
func filesOf(sources []string) []string {
	var files []string
	for _, name := range sources {
		if kind, rest, ok := strings.Cut(name, ":"); !ok {
			files = append(files, name)
		} else if file, _, ok := strings.Cut(rest, "#"); ok && kind != "export" {
			files = append(files, file)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// isEmbedded reports whether the port shows only as a part of some HarmonyOS page.
func (u *Unit) isEmbedded() bool { return u.Pair == nil || u.Pair.Kind != inventory.Page }

// runs reports whether the app can reach the unit's code. A test proves code that
// the app never calls just as well, and a screenshot may show a copy of it.
func (l *Ledger) runs(u *Unit) bool {
	return !u.isEmbedded() || slices.ContainsFunc(u.HarmonyFiles, func(file string) bool { return l.wiring().started[file] })
}

// usersOf returns the units in scope that use or show one on Android.
func (l *Ledger) usersOf(u *Unit) (users []*Unit) {
	android := l.Inventory.Android
	for _, id := range contracts.HostsOf(android, append([]string{u.ID}, l.users.Of(u.ID)...)...)[1:] {
		if user := l.byID[id]; user != nil {
			users = append(users, user)
		}
	}
	return users
}

// framesOf returns the sources of what is around a tab or beneath a dialog. They
// leave out the other tabs and dialogs, or each one would depend on all the rest.
func (l *Ledger) framesOf(u *Unit) []string {
	if u.Kind != contracts.Page || !u.isEmbedded() {
		return nil
	}
	app, w := l.Inventory.Harmony, l.wiring()
	var frames, used []string
	for _, file := range u.HarmonyFiles {
		for _, frame := range w.screens[file] {
			frames, used = append(frames, frame.File), append(used, app.Sources[frame.File].Uses...)
		}
	}
	return append(frames, app.Closure(slices.DeleteFunc(used, func(name string) bool { return w.isScreen[name] })...)...)
}

// setStage finds the pages on which a component or a feature is played, and
// refuses scenarios that could hold without it.
func (l *Ledger) setStage(u *Unit) []diag.Finding {
	if u.stage = l.hosts(u); u.Kind == contracts.Page || len(u.Scenarios) == 0 {
		return nil
	}
	refuse := func(fix, format string, args ...any) []diag.Finding {
		return []diag.Finding{{Rule: "unproven-branch", Severity: diag.Error, Unit: u.ID, File: u.Contract.Path, Message: fmt.Sprintf(format, args...), Fix: fix}}
	}
	var named []contracts.Seen
	for _, s := range u.Scenarios {
		if s.Owner == u.ID {
			named = append(named, contracts.NamedBy(s.Scenario, s.Flows))
		}
	}
	var users []string
	for _, page := range l.usersOf(u) {
		if page.Kind != contracts.Page {
			continue
		}
		users = append(users, page.ID)
		touches := func(seen contracts.Seen) bool { return !seen.Misses(l.Inventory.Android, page.Android) }
		if !slices.Contains(u.stage, page) && slices.ContainsFunc(named, touches) {
			u.stage = append(u.stage, page)
		}
	}
	if len(u.stage) > 0 && !slices.ContainsFunc(u.stage, func(page *Unit) bool { return l.mayRun(page, u) }) {
		return refuse("use it there, or name a page that does", "its host %s does not use %s", u.stage[0].ID, u.HarmonyFiles[0])
	}
	if len(users) > 0 && len(u.Contract.Tests()) == 0 && !slices.ContainsFunc(u.stage, func(page *Unit) bool { return slices.Contains(users, page.ID) }) {
		return refuse("name a state of such a page, or touch or assert one of its elements", "no scenario reaches a page that uses it on Android: %s", contracts.Abridge(users, 5))
	}
	return nil
}

// mayRun is false when a page's port is known not to run a unit's. Code that
// nothing runs is no fault of the contract, and has a status of its own.
func (l *Ledger) mayRun(page, u *Unit) bool {
	if !page.Ported() || !u.Ported() || !l.runs(u) || u.Pair != nil && u.Pair.Kind == inventory.Ability {
		return true
	}
	return l.Reaches(slices.Concat(page.HarmonyRoots(), l.framesOf(page), l.Inventory.Harmony.Shared), u)
}

// Reaches reports whether some HarmonyOS sources are, or use, one of the unit's files.
func (l *Ledger) Reaches(sources []string, u *Unit) bool {
	reached := filesOf(l.Inventory.Harmony.Closure(sources...))
	return slices.ContainsFunc(u.HarmonyFiles, func(file string) bool { return slices.Contains(reached, file) })
}
