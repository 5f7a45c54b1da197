package inventory

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"mig/internal/diag"
)

// A ProjectType says what a folder holds. Its text fits after "is".
type ProjectType string

// The types of project that mig can tell apart.
const (
	AndroidProject       ProjectType = "an Android project"
	HarmonyProject       ProjectType = "a HarmonyOS project"
	legacyHarmonyProject ProjectType = "a HarmonyOS project of the Java or FA era (config.json)"
	flutterProject       ProjectType = "a Flutter project"
	reactNativeProject   ProjectType = "a React Native project"
	noProject            ProjectType = ""
)

// RequireProject fails unless dir is a project of the wanted type, and names the cause.
func RequireProject(dir string, want ProjectType) error {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return diag.Inputf("%s is not a folder; give the root folder of %s", dir, want)
	}
	got := projectType(dir)
	if got == want {
		return nil
	}
	if inner := innerProject(dir, want); inner != "" && got != flutterProject && got != reactNativeProject {
		return diag.Inputf("%s is not the root of %s, but its folder %s is; give that folder", dir, want, inner)
	}
	switch got {
	case AndroidProject, HarmonyProject:
		return diag.Inputf("%s is %s, not %s; are the Android and HarmonyOS folders swapped?", dir, got, want)
	case legacyHarmonyProject:
		return diag.Inputf("%s is %s; mig works with Android apps and with ArkTS projects of the Stage model (module.json5)", dir, got)
	case flutterProject, reactNativeProject:
		return diag.Inputf("%s is %s, whose pages are not in Kotlin, Java or ArkTS; mig moves native Android apps, so use that framework's HarmonyOS port", dir, got)
	}
	sign := "settings.gradle, build.gradle or AndroidManifest.xml"
	if want == HarmonyProject {
		sign = "build-profile.json5 or AppScope/app.json5"
	}
	return diag.Inputf("%s is not %s: it has no %s", dir, want, sign)
}

func projectType(dir string) ProjectType {
	root := os.DirFS(dir)
	has := func(patterns ...string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool {
			found, _ := fs.Glob(root, pattern)
			return len(found) > 0
		})
	}
	mentions := func(file, word string) bool {
		text, _ := fs.ReadFile(root, file)
		return bytes.Contains(text, []byte(word))
	}
	gradle := has("settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts")
	switch {
	case has("AppScope/app.json5"):
		return HarmonyProject
	case mentions("pubspec.yaml", "flutter"):
		return flutterProject
	case !gradle && mentions("package.json", `"react-native"`):
		return reactNativeProject
	case has("*/src/main/config.json") && !has("*/src/main/AndroidManifest.xml"):
		return legacyHarmonyProject
	case has("build-profile.json5"):
		return HarmonyProject
	case gradle, has("AndroidManifest.xml", "src/main/AndroidManifest.xml", "app/src/main/AndroidManifest.xml"):
		return AndroidProject
	}
	return noProject
}

func innerProject(dir string, want ProjectType) string {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.IsDir() && projectType(filepath.Join(dir, entry.Name())) == want {
			return entry.Name()
		}
	}
	return ""
}
