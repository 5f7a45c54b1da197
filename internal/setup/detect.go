package setup

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/ohproject"
	"mig/inventory/gradle"
)

// ProfileOf tells a project's kind from its files, and the "android" of its mig.json.
func ProfileOf(root, android string) Profile {
	switch {
	case android != "":
		return Migration
	case exists(root, ohproject.BuildProfile, Harmony.rules()):
		return Harmony
	case isAndroid(root), exists(root, Android.rules()):
		return Android
	default:
		return Other
	}
}

// rules is the rule file of a plain Android or HarmonyOS repository.
func (p Profile) rules() string { return "docs/" + string(p) + "-rules.md" }

func isGradle(dir string) bool {
	return exists(dir, "settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts")
}

func isAndroid(dir string) bool {
	if !isGradle(dir) {
		return false
	}
	project, err := gradle.Load(dir, "")
	return err == nil && hasManifest(project)
}

// hasManifest tells an Android build from any other Gradle build.
func hasManifest(project *gradle.Project) bool {
	return project.App != nil || slices.ContainsFunc(project.Modules, func(m *gradle.Module) bool { return exists(project.Root, m.Manifests...) })
}

// checkAndroid names the usual mistakes with --android, before they become an empty scope.
func (p Project) checkAndroid() error {
	name := filepath.ToSlash(p.Android)
	info, err := os.Stat(p.Android)
	switch {
	case err != nil || !info.IsDir():
		return diag.Inputf("--android: %s is not a folder", name)
	case resolved(p.Android) == resolved(p.Root):
		return diag.Inputf("--android names this folder itself; run mig init in the HarmonyOS repository, which may be an empty folder")
	case exists(p.Android, ohproject.BuildProfile):
		return diag.Inputf("--android: %s is a HarmonyOS project; are the two folders swapped? Run mig init in the HarmonyOS repository", name)
	case isAndroid(p.Root) && !exists(p.Root, ohproject.BuildProfile):
		return diag.Inputf("this folder is an Android project; are the two folders swapped? Run mig init in the HarmonyOS repository, and name this one with --android")
	}
	const settings, settingsKts = "settings.gradle", "settings.gradle.kts"
	if !exists(p.Android, settings, settingsKts) {
		if above := filepath.Dir(p.Android); isGradle(p.Android) && exists(above, settings, settingsKts) {
			return diag.Inputf("--android: %s is one module; name the project's top folder, %s", name, filepath.ToSlash(above))
		}
		entries, _ := os.ReadDir(p.Android)
		for _, entry := range entries {
			if below := filepath.Join(p.Android, entry.Name()); exists(below, settings, settingsKts) && !isGradle(p.Android) {
				return diag.Inputf("--android: %s is no Gradle project; did you mean %s?", name, filepath.ToSlash(below))
			}
		}
	}
	project, err := gradle.Load(p.Android, "")
	if err != nil {
		return diag.Inputf("--android: %w", err)
	}
	if !hasManifest(project) {
		return diag.Inputf("--android: %s is no Android project: it has no application and no AndroidManifest.xml", name)
	}
	return nil
}

const harmonyVerifyCmd = "mig build harmony"

// proposeVerifyCmd gives the command that such a project is usually tested with, or "".
func (p Project) proposeVerifyCmd() string {
	switch p.Profile {
	case Migration:
		return "mig verify page"
	case Harmony:
		return harmonyVerifyCmd
	case Android:
		return p.gradle() + " assembleDebug test"
	}
	// A Makefile comes first: it usually wraps the language's own tool.
	for _, goal := range []string{"verify", "check", "test"} {
		if slices.ContainsFunc([]string{"GNUmakefile", "makefile", "Makefile"}, func(file string) bool { return mentions(p.Root, file, `(?m)^`+goal+` *:($|[^=])`) }) {
			return "make " + goal
		}
	}
	switch {
	case p.hasTestScript():
		return p.runner("npm", "pnpm-lock.yaml", "pnpm", "yarn.lock", "yarn", "bun.lock", "bun run") + " test"
	case exists(p.Root, "Cargo.toml"):
		return "cargo test"
	case exists(p.Root, "pyproject.toml"):
		return p.runner("python -m", "uv.lock", "uv run", "poetry.lock", "poetry run") + " pytest"
	case exists(p.Root, "go.mod"):
		return "go test ./..."
	case isGradle(p.Root):
		return p.gradle() + " check"
	default:
		return ""
	}
}

// runner takes pairs of a lock file and the program that goes with it.
func (p Project) runner(usual string, pairs ...string) string {
	for pair := range slices.Chunk(pairs, 2) {
		if exists(p.Root, pair[0]) {
			return pair[1]
		}
	}
	return usual
}

func (p Project) gradle() string {
	if runtime.GOOS == "windows" {
		return p.runner("gradle", "gradlew.bat", "gradlew.bat")
	}
	return p.runner("gradle", "gradlew", "./gradlew")
}

func (p Project) hasTestScript() bool {
	var manifest struct{ Scripts struct{ Test string } }
	text, _ := files.ReadText(filepath.Join(p.Root, "package.json"))
	// npm init writes a script that only fails.
	return json.Unmarshal(text, &manifest) == nil && manifest.Scripts.Test != "" && !strings.Contains(manifest.Scripts.Test, "no test specified")
}
