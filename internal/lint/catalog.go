package lint

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/inventory/syntax"
)

func versionRule() rule {
	return rule{name: "hard-coded-version", warn: true,
		doc: "a dependency's version is written out, though the project has a Gradle version catalog or an ohpm parameter file",
		fix: "move the version there, and refer to it"}
}

// gradleVersion matches both "group:name:1.0" and group: "g", name: "n", version: "1.0".
var gradleVersion = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^[ \t]*\w+[ \t(]+(?:\w+\()?(?:["']([\w.-]+):([\w.-]+):\d[^"'$]*["']|` +
		`group\s*[:=]\s*["']([\w.-]+)["'],\s*name\s*[:=]\s*["']([\w.-]+)["'],\s*version\s*[:=]\s*["']\d[^"'$]*["'])`)
})

func checkGradleVersions(s source) (findings []diag.Finding) {
	root := nearest(filepath.Dir(s.absolute), "settings.gradle", "settings.gradle.kts")
	if root == "" {
		return nil
	}
	catalogs, _ := fs.Glob(os.DirFS(root), "gradle/*.versions.toml")
	if len(catalogs) == 0 {
		return nil
	}
	for _, at := range places(s.text, gradleVersion()) {
		group, name := string(at.groups[0])+string(at.groups[2]), string(at.groups[1])+string(at.groups[3])
		finding := new(versionRule()).finding(s.path, at.line, 0)
		finding.Message = fmt.Sprintf("the version of %s:%s is not taken from the catalog", group, name)
		finding.Fix = "add it to " + catalogs[0] + ", and use its accessor"
		for _, catalog := range catalogs {
			if accessor := catalogAccessor(filepath.Join(root, catalog), group, name); accessor != "" {
				finding.Fix = "use " + accessor
			}
		}
		findings = append(findings, finding)
	}
	return findings
}

// catalogAccessor is how a script names a library that the catalog has, or "".
func catalogAccessor(catalog, group, name string) string {
	text, _ := files.ReadText(catalog) // without it, the advice is only less exact
	for line := range strings.Lines(string(text)) {
		alias, value, _ := strings.Cut(line, "=")
		has := func(part string) bool { return strings.Contains(value, part) }
		if !strings.Contains(alias, "#") && (has(`"`+group+":"+name+`"`) || has(`"`+group+":"+name+":") || has(`"`+group+`"`) && has(`"`+name+`"`)) {
			return strings.TrimSuffix(filepath.Base(catalog), "versions.toml") + strings.NewReplacer("-", ".", "_", ".").Replace(strings.TrimSpace(alias))
		}
	}
	return ""
}

func checkPackageVersions(s source, description *syntax.Value, root string) (findings []diag.Finding) {
	text, _ := files.ReadText(filepath.Join(root, "oh-package.json5")) // its faults are reported when it is checked itself
	top, _ := syntax.ParseJSON5(text)
	parameters := top.Get("parameterFile").Text()
	if parameters == "" {
		return nil
	}
	for _, section := range []string{"dependencies", "devDependencies", "dynamicDependencies"} {
		for _, entry := range description.Get(section).List() {
			if version := strings.TrimLeft(entry.Text(), "^~<>= "); version != "" && version[0] >= '0' && version[0] <= '9' {
				finding := new(versionRule()).finding(s.path, entry.Line, 0)
				finding.Message = fmt.Sprintf("the version of %s is not taken from the parameter file", entry.Key)
				finding.Fix = "add it to " + parameters + `, and write "@param:" and its key`
				findings = append(findings, finding)
			}
		}
	}
	return findings
}
