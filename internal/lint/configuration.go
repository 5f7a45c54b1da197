package lint

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/inventory/syntax"
)

func missingSourceRule() rule {
	return rule{name: "missing-page-source",
		doc: "the page list or the route map names a file that does not exist", fix: "create the file, or remove the entry"}
}

// checkConfiguration checks a HarmonyOS project's JSON and JSON5 files.
func (r run) checkConfiguration(s source) (findings []diag.Finding) {
	// Files of values are large, and this settles nearly all of them.
	if path.Base(path.Dir(s.path)) == "element" && json.Valid(s.text) {
		return nil
	}
	value, err := syntax.ParseJSON5(s.text)
	if fault, ok := errors.AsType[*syntax.JSON5Error](err); ok {
		finding := new(syntaxRule()).finding(s.path, fault.Line, 0)
		finding.Message = fault.Message
		return []diag.Finding{finding}
	}
	if err != nil {
		return unchecked(s, err)
	}
	at := r.projects.placeOf(s.absolute)
	if path.Base(s.path) == "oh-package.json5" && at.project != nil {
		return checkPackageVersions(s, value, at.project.Root)
	}
	if at.module == nil {
		return nil
	}
	for _, route := range slices.Concat(at.module.Pages, at.module.Routes) {
		if route.File == at.file && !at.project.hasScript(route.Source) {
			finding := new(missingSourceRule()).finding(s.path, route.Line, 0)
			finding.Message = fmt.Sprintf("%s is registered, but %s does not exist", route.Name, route.Source)
			findings = append(findings, finding)
		}
	}
	return findings
}

// hasScript allows for a page that is written in JavaScript or TypeScript.
func (p *project) hasScript(file string) bool {
	return slices.ContainsFunc([]string{".ets", ".ts", ".js"}, func(extension string) bool {
		_, err := os.Stat(filepath.Join(p.Root, filepath.FromSlash(strings.TrimSuffix(file, ".ets")+extension)))
		return err == nil
	})
}
