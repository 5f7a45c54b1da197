package rig

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"mig/internal/files"
	"mig/internal/rig/bake"
)

const gradleMetadata = `{
  "version": 3,
  "artifactType": {"type": "APK", "kind": "Directory"},
  "applicationId": %q,
  "variantName": %q,
  "elements": [{"type": "SINGLE", "filters": [], "attributes": [], "versionCode": 1, "versionName": "1.0", "outputFile": %q}],
  "elementType": "File"
}
`

// A gradleRun assembles the debug variant of one module.
type gradleRun struct {
	*invocation
	fault BuildFault
}

func (r *Rig) gradle(in *invocation) {
	if slices.Contains(in.args, "--version") {
		in.print("\nGradle 8.9\n")
		return
	}
	fault, goesOn := r.builders["gradle"].begin(in)
	g := gradleRun{in, fault}
	switch {
	case !goesOn:
	case fault == MissingJava:
		in.fail(1, "\nERROR: JAVA_HOME is not set and no 'java' command could be found in your PATH.")
	case fault == MissingSDK:
		g.failed("Could not determine the dependencies of task ':app:compileDebugJavaWithJavac'.\n> SDK location not found. Define a valid SDK location with an ANDROID_HOME "+
			"environment variable or by setting the sdk.dir path in your project's local properties file at '%s'.", in.abs("local.properties"))
	case fault == NoNetwork:
		g.failed("Plugin [id: 'com.android.application', version: '8.7.0'] was not found in any of the following sources:\n\n- Gradle Core Plugins (plugin is not in 'org.gradle' namespace)")
	default:
		g.assemble(cmp.Or(in.operands(0)...))
	}
}

func (g gradleRun) failed(format string, args ...any) {
	g.fail(1, "\nFAILURE: Build failed with an exception.\n\n* What went wrong:\n%s\n\n* Try:\n> Run with --info or --debug option to get more log output.\n\nBUILD FAILED in 1s", fmt.Sprintf(format, args...))
}

func (g gradleRun) assemble(task string) {
	at := strings.LastIndexByte(task, ':')
	project, name := cmp.Or(task[:max(0, at)], ":app"), task[at+1:]
	module := strings.ReplaceAll(strings.TrimPrefix(project, ":"), ":", "/")
	build, isModule := bake.AndroidBuild(g.dir, module)
	flavors := build.Flavors
	if len(flavors) == 0 {
		flavors = []string{""}
	}
	flavors = slices.DeleteFunc(flavors, func(flavor string) bool {
		return name != "assembleDebug" && !strings.EqualFold(name, "assemble"+flavor+"Debug")
	})
	if !isModule || len(flavors) == 0 {
		g.failed("Cannot locate tasks that match '%s' as task '%s' not found in project '%s'.", task, name, project)
		return
	}
	program, problems := bake.Android(g.dir, module, build)
	g.print("> Task %s:preBuild UP-TO-DATE\n", project)
	if len(problems) > 0 {
		g.report(project, problems)
		return
	}
	packed, err := program.Pack()
	for _, flavor := range flavors {
		if err == nil && g.fault != StaleArtifact && g.fault != HostDiskFull {
			err = g.write(module, flavor, build.ApplicationID, packed)
		}
	}
	switch {
	case err != nil, g.fault == HostDiskFull:
		g.print("> Task %s:packageDebug FAILED\n", project)
		g.failed("Execution failed for task '%s:packageDebug'.\n> java.io.IOException: %v", project, cmp.Or(err, errors.New("No space left on device"))) //nolint:staticcheck // in Java's words
	case g.fault == FailsWithZero:
		g.failed("Execution failed for task '%s:createDebugApkListingFileRedirect'.", project)
		g.exit = 0
	default:
		g.print("> Task %s:%s\n\nBUILD SUCCESSFUL in 1s\n36 actionable tasks: 36 executed\n", project, name)
		if g.fault == FailsSilently {
			g.exit = 1
		}
	}
}

func (g gradleRun) write(module, flavor, id string, packed []byte) error {
	variant, name := "debug", filepath.Base(module)+"-debug.apk"
	if flavor != "" {
		variant, name = flavor+"Debug", filepath.Base(module)+"-"+flavor+"-debug.apk"
	}
	dir := filepath.Join(g.dir, module, "build", "outputs", "apk", flavor, "debug")
	if err := files.Write(filepath.Join(dir, name), packed); err != nil {
		return err
	}
	return files.Write(filepath.Join(dir, "output-metadata.json"), fmt.Appendf(nil, gradleMetadata, id, variant, name))
}

// report stops at resources if any is broken, since Kotlin is compiled after them.
func (g gradleRun) report(project string, problems []bake.Problem) {
	var linking strings.Builder
	for _, problem := range problems {
		if problem.Cause == bake.Resource {
			fmt.Fprintf(&linking, "\n     %s:%d: error: %s", g.abs(problem.File), problem.Line, problem.Message)
		}
	}
	if linking.Len() > 0 {
		g.print("> Task %s:processDebugResources FAILED\n", project)
		g.failed("Execution failed for task '%s:processDebugResources'.\n> A failure occurred while executing com.android.build.gradle.internal.res.LinkApplicationAndroidResourcesTask$TaskAction\n"+
			"   > Android resource linking failed%s\n     error: failed linking file resources.", project, linking.String())
		return
	}
	g.print("\n> Task %s:compileDebugKotlin FAILED\n", project)
	for _, problem := range problems {
		if path := g.abs(problem.File); g.fault == OldFormat {
			g.fail(1, "e: %s: (%d, %d): %s", path, problem.Line, problem.Column, problem.Message)
		} else {
			location := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
			g.fail(1, "e: %s:%d:%d %s", &location, problem.Line, problem.Column, problem.Message)
		}
	}
	g.failed("Execution failed for task '%s:compileDebugKotlin'.\n> Compilation error. See log for more details", project)
}
