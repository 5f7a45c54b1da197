package scaffold

import (
	"bytes"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mig/device"
	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/ohproject"
	"mig/inventory/arkts"
	"mig/inventory/syntax"
)

// The launcher imports no page and finds new ones by convention. Every page depends
// on it through the entry ability, so a change to it would expire all evidence.
const (
	launcherClass = "MigDebugLaunch"
	launcherFile  = "debug/" + launcherClass
	hostPage      = "debug/MigDebugHost"
	// choice goes before the app's own first page.
	choice = launcherClass + ".isAsked(this) ? " + launcherClass + ".host() : "
)

func (j *job) addLauncher() error {
	ability, err := j.entryAbility()
	if err != nil {
		return err
	}
	data, err := j.Harmony.Read(ability)
	text := files.Text(data)
	isNew := !bytes.Contains(text, []byte(launcherClass))
	switch {
	case err == nil && isNew && bytes.Contains(text, []byte(device.PageArgument)):
		j.note(diag.Note, "own-launcher", ability, "the ability already reads "+device.PageArgument+", so no launcher is added", "")
		return nil
	case isNew && (err != nil || !j.hook(ability, text)):
		j.note(diag.Warning, "launcher-not-hooked", ability, "the entry ability has no loadContent call that mig can edit, so the launcher does not work yet",
			"where it loads its first page, pass "+choice+"'pages/Index'")
	}
	for _, name := range []string{launcherFile, hostPage} {
		if err := j.create(j.Harmony.Main("ets", name+".ets"), path.Base(name)+".ets", facts{}); err != nil {
			return err
		}
	}
	if err := j.listPage(hostPage); err != nil {
		return err
	}
	return j.addTargets(isNew)
}

func (j *job) entryAbility() (string, error) {
	manifest, err := j.Harmony.Document(j.Harmony.Manifest())
	if err != nil {
		return "", err
	}
	module := manifest.Root.Get("module")
	abilities := module.Get("abilities").List()
	if len(abilities) == 0 {
		return "", diag.Inputf("%s has no ability, so its pages cannot be launched; give another with --module", j.Harmony.Manifest())
	}
	i := slices.IndexFunc(abilities, func(ability *syntax.Value) bool {
		return ability.Get("name").Text() == module.Get("mainElement").Text()
	})
	return j.Harmony.Main(abilities[max(0, i)].Get("srcEntry").Text()), nil
}

// hook changes only the page that loadContent is given, so that the app's own start-up still runs.
func (j *job) hook(ability string, text []byte) bool {
	tree, err := syntax.ParseArkTS(text)
	relative, relErr := filepath.Rel(path.Dir(ability), j.Harmony.Main("ets", launcherFile))
	// TypeScript may not import ArkTS.
	if err != nil || relErr != nil || len(tree.Errors) > 0 || path.Ext(ability) != ".ets" {
		return false
	}
	var splices []ohproject.Splice
	for n := range tree.Root.All() {
		if !n.Is("call_expression") || n.Child("function").Child("property").Text() != "loadContent" || len(n.Arguments()) == 0 ||
			!strings.Contains(n.Enclosing("class_declaration", "class").First("class_heritage").Text(), "Ability") || n.Enclosing("method_definition").First("static") != nil {
			continue
		}
		at := n.Arguments()[0].Start
		splices = append(splices, ohproject.Splice{Start: at, End: at, Text: choice})
	}
	if len(splices) == 0 {
		return false
	}
	if relative = filepath.ToSlash(relative); !strings.HasPrefix(relative, ".") {
		relative = "./" + relative
	}
	after := 0
	for _, statement := range tree.Root.Children {
		// The next line may be inside whatever else begins on this one.
		line, _, _ := bytes.Cut(text[statement.End:], []byte("\n"))
		if rest := bytes.TrimSpace(line); statement.Is("import_statement") && (len(rest) == 0 || bytes.HasPrefix(rest, []byte("//"))) {
			after = min(len(text), statement.End+len(line)+1)
		}
	}
	if after > splices[0].Start { // an import follows the class
		after = 0
	}
	splices = append(splices, ohproject.Splice{Start: after, End: after, Text: "import { " + launcherClass + " } from " + ohproject.Quote(relative) + ";\n"})
	j.Harmony.Rewrite(ability, ohproject.Spliced(text, splices))
	return true
}

// openable lists what the system can open by name. A route that only the app's own Navigation builds is not among them.
func (j *job) openable() (names []string, err error) {
	if j.Result.NewProject {
		return nil, nil
	}
	project, err := arkts.LoadProject(j.Harmony.Root)
	if err != nil {
		return nil, err
	}
	for _, module := range project.Modules {
		for _, route := range slices.Concat(module.Routes, module.Pages) {
			names = append(names, route.Name)
		}
	}
	return names, nil
}

// addTargets tells the launcher of ports whose routes follow no convention: at first all, later the unit in hand.
func (j *job) addTargets(all bool) error {
	file := j.Harmony.Main("ets", launcherFile+".ets")
	data, err := j.Harmony.Read(file)
	if err != nil {
		return err
	}
	openable, err := j.openable()
	if err != nil {
		return err
	}
	text, lines := string(files.Text(data)), ""
	for _, page := range j.Inventory.Android.Pages {
		port, ok := j.port(page.ID)
		routes := slices.DeleteFunc(slices.Clone(port.Routes), func(name string) bool { return !slices.Contains(openable, name) })
		key := "\n  " + ohproject.Quote(page.ID) + ":"
		inHand := page.ID == j.Unit
		switch {
		case !ok, !all && !inHand, inHand && j.New, strings.Contains(text, key):
		case slices.Contains(routes, page.ID), slices.Contains(routes, "pages/"+pascal(page.ID)+"Page"):
		case len(routes) > 0:
			lines += key + " " + ohproject.Quote(routes[0]) + ","
		case inHand:
			j.note(diag.Warning, "not-launchable", port.File, port.Symbol+" is in no route map or page list, so "+device.PageArgument+" cannot open it",
				"add it to the route map, or reach it by steps in its scenario")
		}
	}
	const table = "const TARGETS: Record<string, string> = {"
	j.Harmony.Rewrite(file, []byte(strings.Replace(text, table, table+lines, 1)))
	return nil
}
