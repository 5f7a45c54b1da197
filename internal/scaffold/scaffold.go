// Package scaffold owns the ArkTS that mig writes: a new Stage-model project, the
// skeleton and route of a unit, and the debug launcher.
//
// It creates files and adds entries, and never replaces either. It translates no
// logic: each unfinished part has a marker comment, which keeps the unit a placeholder.
package scaffold

import (
	"slices"
	"strings"
	"unicode"

	"mig/internal/convert"
	"mig/internal/diag"
	"mig/internal/ohproject"
	"mig/inventory"
	"mig/inventory/gradle"
)

// A Request is what to scaffold, and between which projects.
type Request struct {
	Android   *gradle.Project
	Resources *convert.Conversion
	Harmony   *ohproject.Project
	Inventory *inventory.Inventory
	// Unit is an Android unit's id, or "" for the project and the launcher alone.
	Unit string
	// New writes a skeleton although the unit seems to have a port.
	New bool
}

// A Result says where the unit's code is.
type Result struct {
	NewProject bool   `json:"new_project"`
	Unit       string `json:"unit,omitempty"`
	File       string `json:"file,omitempty"`
	Route      string `json:"route,omitempty"`
}

type job struct {
	Request
	Result   Result
	findings []diag.Finding
}

// Scaffold stages its work in req.Harmony.
func Scaffold(req Request) (Result, []diag.Finding, error) {
	j := &job{Request: req, Result: Result{NewProject: !req.Harmony.Exists(ohproject.BuildProfile)}}
	err := j.run()
	return j.Result, j.findings, err
}

func (j *job) run() error {
	var units []inventory.Unit
	pages := j.Inventory.Android.Pages
	if j.Result.NewProject {
		start := ""
		if i := slices.IndexFunc(pages, func(page inventory.Unit) bool { return page.Entry }); i >= 0 {
			start, units = pages[i].ID, append(units, pages[i])
		}
		if err := j.createProject(start); err != nil {
			return err
		}
	}
	if j.Unit != "" {
		unit, err := find(j.Inventory.Android, j.Unit)
		if err != nil {
			return err
		}
		units = append(slices.DeleteFunc(units, func(u inventory.Unit) bool { return u.ID == unit.ID }), unit)
	}
	for _, unit := range units {
		if err := j.addUnit(unit); err != nil {
			return err
		}
	}
	if j.isLibrary() {
		return nil
	}
	if err := j.addLauncher(); err != nil || !j.Result.NewProject {
		return err
	}
	// This file comes last, so that a run which is cut short is finished by the next.
	return j.create(ohproject.BuildProfile, "project/"+ohproject.BuildProfile, facts{})
}

// isLibrary reports whether the module is a HAR or an HSP, which has no ability to launch and no page list.
func (j *job) isLibrary() bool {
	manifest, err := j.Harmony.Document(j.Harmony.Manifest())
	return err == nil && slices.Contains([]string{"har", "shared"}, manifest.Root.Get("module", "type").Text())
}

func find(app *inventory.App, name string) (inventory.Unit, error) {
	if unit, ok := app.Unit(name); ok {
		return unit, nil
	}
	var ids []string
	for _, unit := range app.Units() {
		if strings.EqualFold(unit.Symbol, name) {
			return inventory.Unit{}, diag.Inputf("%s is a name in the source; its unit is %q", name, unit.ID)
		}
		ids = append(ids, unit.ID)
	}
	return inventory.Unit{}, diag.Inputf("the Android app has no unit %q%s (mig status --all lists them)", name, diag.Suggest(name, ids))
}

func (j *job) note(severity diag.Severity, rule, file, message, fix string) {
	j.findings = append(j.findings, diag.Finding{Rule: rule, Severity: severity, File: file, Message: message, Fix: fix})
}

// port returns the HarmonyOS unit that an Android one is paired with.
func (j *job) port(android string) (inventory.Unit, bool) {
	for _, pair := range slices.Concat(j.Inventory.Pairs, j.Inventory.ComponentPairs) {
		if pair.Android == android {
			unit, ok := j.Inventory.Harmony.Unit(pair.Harmony)
			// A placeholder named after another unit is a poor guess at this one's port.
			anothers := unit.Stub && slices.ContainsFunc(j.Inventory.Android.Units(), func(other inventory.Unit) bool {
				return other.ID != android && pascal(other.ID)+"Page" == unit.Symbol
			})
			return unit, ok && !anothers && !strings.HasSuffix(unit.File, hostPage+".ets")
		}
	}
	return inventory.Unit{}, false
}

func hasID(units []inventory.Unit, id string) bool {
	return slices.ContainsFunc(units, func(unit inventory.Unit) bool { return unit.ID == id })
}

func (j *job) addUnit(unit inventory.Unit) error {
	j.Result.Unit, j.Result.Route = unit.ID, ""
	s := newSkeleton(j.Resources, unit)
	var text func() string
	isPage := hasID(j.Inventory.Android.Pages, unit.ID)
	switch {
	case isPage:
		s.name = pascal(unit.ID) + "Page"
		j.Result.File, text = j.Harmony.Main("ets/pages", s.name+".ets"), s.destination
		if j.usesRouter() {
			text = s.entryPage
		}
	case hasID(j.Inventory.Android.Components, unit.ID):
		// The suffix keeps clear of ArkUI's own component names.
		s.name = strings.TrimSuffix(pascal(unit.ID), "View") + "View"
		j.Result.File, text = j.Harmony.Main("ets/components", s.name+".ets"), s.component
	default:
		s.name = pascal(unit.ID) + "Feature"
		j.Result.File, text = j.Harmony.Main("ets/features", s.name+".ets"), s.feature
	}

	if port, ok := j.port(unit.ID); ok && !j.New {
		return j.addToPort(s, port)
	}
	if j.Harmony.Exists(j.Result.File) {
		j.note(diag.Warning, "file-exists", j.Result.File, "the file exists, so no skeleton or route is written for "+unit.ID, "move the file away, or bind it in the unit's contract")
		return nil
	}
	switch err := j.write(s, text()); {
	case err != nil || !isPage:
		return err
	case j.usesRouter():
		j.Result.Route = "pages/" + s.name
		return j.listPage(j.Result.Route)
	}
	j.Result.Route = unit.ID
	return j.addRoute(route{unit.ID, "src/main/ets/pages/" + s.name + ".ets", s.builderName()})
}

// write stages a skeleton, and the resources that it uses and the project lacks.
func (j *job) write(s *skeleton, text string) error {
	err := j.Resources.Add(j.Harmony, s.used)
	j.Harmony.Write(j.Result.File, []byte(text))
	return err
}

// pascal makes an identifier of any name, with nothing in it that could leave a folder.
func pascal(name string) string {
	var out []rune
	for _, word := range inventory.Words(name) {
		letters := []rune(word)
		out = append(append(out, unicode.ToUpper(letters[0])), letters[1:]...)
	}
	if len(out) == 0 || !unicode.IsLetter(out[0]) {
		return "Unit" + string(out)
	}
	return string(out)
}
