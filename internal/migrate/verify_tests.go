package migrate

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/ledger"
	"mig/inventory"
)

// checkTestsReach finds tests that cannot fail because of the unit's code, such
// as the one that comes with every new project.
func (p *Project) checkTestsReach(unit *ledger.Unit) ([]diag.Finding, error) {
	texts := map[string]string{}
	for _, input := range unit.Evidence.Tests {
		if ext := path.Ext(input.Name); ext == ".ets" || ext == ".ts" {
			text, err := files.ReadText(p.Workspace.Path(input.Name))
			if err != nil {
				return nil, err
			}
			texts[input.Name] = string(text)
		}
	}
	var suites []string
	for _, test := range unit.Contract.Tests() {
		suite, _, _ := strings.Cut(test, "#")
		declares := regexp.MustCompile(`describe\(\s*['"` + "`]" + regexp.QuoteMeta(suite) + `['"` + "`]")
		for file, text := range texts {
			if declares.MatchString(text) {
				suites = append(suites, file)
			}
		}
	}
	slices.Sort(suites)
	imported, whole := importsOfTests(texts, suites, p.Inventory.Harmony)
	if !whole || len(suites) == 0 || p.Reaches(imported, unit) {
		return nil, nil
	}
	return []diag.Finding{{
		Rule: "unrelated-test", Severity: diag.Error, File: suites[0],
		Message: fmt.Sprintf("the tests import nothing that leads to %s", contracts.Abridge(unit.HarmonyFiles, 3)),
		Fix:     "test the unit's own code, or name the tested file under `harmony` in the contract",
	}}, nil
}

// importsOfTests follows test files to the app's sources. Whole is false when they
// may reach more than that: through a package, the screen or an ability.
func importsOfTests(texts map[string]string, start []string, app *inventory.App) (sources []string, whole bool) {
	imports := regexp.MustCompile(`\b(?:from|import)[\s(]*['"]([^'"]+)['"]`)
	indirect := regexp.MustCompile(`\b(?:Driver\.create|startAbility|executeShellCommand|\w+ExtensionAbility)\b`)
	for queue, i := slices.Clone(start), 0; i < len(queue); i++ {
		if indirect.MatchString(texts[queue[i]]) {
			return nil, false
		}
		for _, match := range imports.FindAllStringSubmatch(texts[queue[i]], -1) {
			from := match[1]
			if from == "@ohos/hypium" || strings.HasPrefix(from, "@ohos.") || strings.HasPrefix(from, "@kit.") {
				continue
			}
			base := path.Join(path.Dir(queue[i]), from)
			names := []string{base, base + ".ets", base + ".ts", base + "/index.ets", base + "/Index.ets"}
			at := slices.IndexFunc(names, func(name string) bool { return texts[name] != "" || app.Sources[name].Digest != "" })
			switch {
			case at < 0:
				return nil, false
			case texts[names[at]] == "":
				sources = append(sources, names[at])
			case !slices.Contains(queue, names[at]):
				queue = append(queue, names[at])
			}
		}
	}
	return sources, true
}
