package toolchain

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/fixture"
	"mig/internal/proc"
)

// A bench is a pair of projects whose tools are a function.
type bench struct {
	Builder
	t    *testing.T
	runs []string
	// tool replaces the tools' behaviour; it can call succeed for the usual one.
	tool func(proc.Command) proc.Output
}

const (
	hapDir   = "entry/build/default/outputs/default/"
	apkDir   = "../android/app/build/outputs/apk/"
	mainPage = "entry/src/main/ets/Index.ets"
)

func newBench(t *testing.T) *bench {
	root := filepath.Join(t.TempDir(), "鸿蒙 app")
	b := &bench{t: t}
	b.Builder = Builder{Runner: b, Root: root, Android: filepath.Join(root, "../android"), Progress: func(string) {},
		Store: filepath.Join(root, ".mig/build"), Logs: filepath.Join(root, ".mig/logs"), Skip: []string{filepath.Join(root, "docs/migration")},
		Tools: Tools{Hvigorw: "../bin/hvigorw.exe", Ohpm: "../bin/ohpm.exe", Gradle: "../bin/gradle.exe"}}
	b.tool = b.succeed
	for _, tool := range []string{"hvigorw", "ohpm", "gradle"} {
		b.write("../bin/"+tool+".exe", "")
		require.NoError(t, os.Chmod(filepath.Join(root, "../bin", tool+".exe"), 0o755))
	}
	b.write(profileFile, `{app: {products: [{name: 'default', signingConfig: 'a'}], signingConfigs: [{name: 'a', material: {profile: '../keys/a.p7b'}}]},
		modules: [{name: 'entry', srcPath: './entry'},],} // comment`)
	b.write("../keys/a.p7b", "one phone")
	b.module("entry", "entry", "phone")
	b.write(mainPage, "one")
	b.write("../android/settings.gradle", "include ':app'")
	b.write("../android/app/build.gradle", "plugins { id 'com.android.application' }")
	return b
}

func (b *bench) write(path, content string) {
	require.NoError(b.t, files.Write(filepath.Join(b.Root, path), []byte(content)))
}

func (b *bench) module(dir, kind, deviceType string) {
	b.write(dir+"/oh-package.json5", "{}")
	b.write(dir+"/src/main/module.json5", fmt.Sprintf(`{module: {type: %q, mainElement: "Main", deviceTypes: [%q]}}`, kind, deviceType))
}

// pack makes a package that differs from every earlier one.
func (b *bench) pack(path, module string) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	file, _ := archive.Create("module.json")
	fmt.Fprintf(file, `{"app": {"bundleName": "org.example.built", "run": %d}, "module": {"name": %q}}`, len(b.runs), module)
	require.NoError(b.t, archive.Close())
	b.write(path, out.String())
}

func (b *bench) apk(dir, variant, elements string) {
	b.write(apkDir+dir+"/output-metadata.json", fmt.Sprintf(`{"applicationId": "org.example.debug", "variantName": %q, "elements": [%s]}`, variant, elements))
	b.pack(apkDir+dir+"/app.apk", "")
}

const singleAPK = `{"type": "SINGLE", "outputFile": "app.apk"}`

var success = proc.Output{Stdout: []byte("BUILD SUCCESSFUL in 1s")}

func (b *bench) succeed(command proc.Command) proc.Output {
	switch command.Args[0] {
	case "install":
		b.write("oh-package-lock.json5", "{}")
	case "assembleHap", "assembleHsp":
		for module := range strings.SplitSeq(strings.TrimPrefix(command.Args[4], "module="), ",") {
			name, target, _ := strings.Cut(module, "@")
			for _, suffix := range []string{"signed", "unsigned"} {
				b.pack(fmt.Sprintf("%s/build/%s/outputs/%s/%[1]s-%[3]s-%s.%s", name, strings.TrimPrefix(command.Args[6], "product="), target, suffix, strings.ToLower(command.Args[0][8:])), name+"_"+target)
			}
		}
	default:
		b.apk("debug", "debug", singleAPK)
	}
	return success
}

func (b *bench) Run(_ context.Context, command proc.Command) (proc.Output, error) {
	b.runs = append(b.runs, strings.Join(command.Args, " "))
	output := b.tool(command)
	_, err := command.Log.Write([]byte(output.Text()))
	return output, err
}

func (b *bench) built(target Target) Build {
	b.t.Helper()
	build, err := b.Build(b.t.Context(), target)
	require.NoError(b.t, err)
	require.False(b.t, diag.HasError(build.Findings), "%v", build.Findings)
	return build
}

func names(paths []string) (bases []string) {
	for _, path := range paths {
		bases = append(bases, filepath.Base(path))
	}
	return bases
}

func TestAProductIsBuiltWithAllItsPackages(t *testing.T) {
	b := newBench(t)
	b.write(profileFile, `{app: {products: [{name: 'default'}, {name: 'beta'}]}, modules: [
		{name: 'watch', srcPath: './watch'}, {name: 'lib', srcPath: './lib'}, {name: 'kit', srcPath: './kit'}, {name: 'pay', srcPath: '.\\pay'},
		{name: 'entry', srcPath: './entry', targets: [{name: 'default', applyToProducts: ['default']}, {name: 'trial', applyToProducts: ['beta']}]},
		{name: 'ads', srcPath: './ads', targets: [{name: 'default', applyToProducts: ['default']}]}]}`)
	for dir, kind := range map[string]string{"lib": "shared", "kit": "har", "pay": "feature", "ads": "feature"} {
		b.module(dir, kind, "default")
	}
	b.module("watch", "entry", "wearable")
	b.Settings = Settings{Product: "beta", HvigorProperties: map[string]string{"a": "b c"}, Fixtures: fixture.Settings{Port: 9000}}

	app := b.built(HarmonyApp).App
	const rest = " -p product=beta -p buildMode=debug -p a=b c -p mig_base_url=http://127.0.0.1:9000 --no-daemon"
	assert.Equal(t, []string{"install --all", "assembleHsp --mode module -p module=lib@default" + rest, "assembleHap --mode module -p module=pay@default,entry@trial" + rest}, b.runs)
	assert.Equal(t, []string{"lib-default-signed.hsp", "pay-default-signed.hap", "entry-trial-signed.hap"}, names(app.Files))
	assert.Equal(t, []string{"org.example.built", "entry_trial", "Main"}, []string{app.ID, app.Module, app.Entry})

	b.write("kit/BuildProfile.ets", "generated")
	assert.True(t, b.built(HarmonyApp).Reused)
	b.write("entry/BuildProfile.ets", "written by hand")
	assert.False(t, b.built(HarmonyApp).Reused)

	b.Settings.Product = "gamma"
	_, err := b.Build(t.Context(), HarmonyApp)
	require.ErrorContains(t, err, "one of: default, beta")
	assert.Equal(t, diag.ExitInput, diag.ExitOf(err))
}

func TestOnlyAnUnchangedAppIsReused(t *testing.T) {
	edit := func(path string) func(*bench, Build) { return func(b *bench, _ Build) { b.write(path, "edited") } }
	for name, test := range map[string]struct {
		change func(*bench, Build)
		reused bool
	}{
		"nothing":                    {func(*bench, Build) {}, true},
		"evidence":                   {edit("docs/migration/evidence/a.json"), true},
		"the IDE's own build":        {edit(hapDir + "entry-default-signed.hap"), true},
		"the IDE's settings":         {edit(".idea/workspace.xml"), true},
		"a page":                     {edit(mainPage), false},
		"a package named build":      {edit("entry/src/main/ets/build/A.ets"), false},
		"a hidden resource":          {edit("entry/src/main/resources/rawfile/.well-known/a"), false},
		"a library outside the tree": {edit("../library/Index.ets"), false},
		"a library of that library":  {edit("../deeper/Index.ets"), false},
		"the signing profile":        {edit("../keys/a.p7b"), false},
		"a deleted file":             {func(b *bench, _ Build) { _ = os.Remove(filepath.Join(b.Root, mainPage)) }, false},
		"a property":                 {func(b *bench, _ Build) { b.Settings.HvigorProperties = map[string]string{"a": "b"} }, false},
		"--force":                    {func(b *bench, _ Build) { b.Force = true }, false},
		"a changed artifact":         {func(_ *bench, last Build) { _ = os.WriteFile(last.App.Files[0], []byte("old"), 0o644) }, false},
		"a deleted artifact":         {func(_ *bench, last Build) { _ = os.Remove(last.App.Files[0]) }, false},
		"a broken label":             {edit(".mig/build/harmony/label.json"), false},
		"an edit that keeps size and time": {func(b *bench, _ Build) {
			info, _ := os.Stat(filepath.Join(b.Root, mainPage))
			b.write(mainPage, "two")
			_ = os.Chtimes(filepath.Join(b.Root, mainPage), info.ModTime(), info.ModTime())
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t)
			b.write("entry/oh-package.json5", `{dependencies: {library: "file:../../library"}}`)
			b.write("../library/oh-package.json5", `{dependencies: {deeper: '../deeper'}}`)
			b.write("../deeper/Index.ets", "")
			first := b.built(HarmonyApp)
			test.change(b, first)
			second := b.built(HarmonyApp)
			assert.Equal(t, test.reused, second.Reused)
			assert.Equal(t, test.reused, second.App.Digest == first.App.Digest)
		})
	}
}

func TestSourcesOfUnknownExtentAreAlwaysBuilt(t *testing.T) {
	b := newBench(t)
	b.built(AndroidApp)
	require.True(t, b.built(AndroidApp).Reused)
	b.write("../android/app/build.gradle", "plugins { id 'com.android.application' }\nflutter { source '../..' }")
	b.built(AndroidApp)
	assert.False(t, b.built(AndroidApp).Reused)
}

func TestAnEditDuringTheBuildIsNeverTakenAsBuilt(t *testing.T) {
	for _, afterwards := range []string{"one", "two"} {
		b := newBench(t)
		b.tool = func(command proc.Command) proc.Output {
			if command.Args[0] == "assembleHap" {
				b.write(mainPage, "two")
			}
			return b.succeed(command)
		}
		b.built(HarmonyApp)
		b.write(mainPage, afterwards)
		assert.False(t, b.built(HarmonyApp).Reused, afterwards)
	}
}

func TestOhpmRunsOnlyWhenItsFilesChange(t *testing.T) {
	b := newBench(t)
	installs := func(path, content string) bool {
		b.runs = nil
		b.write(path, content)
		b.built(HarmonyApp)
		return slices.Contains(b.runs, "install --all")
	}
	assert.True(t, installs(mainPage, "one"))
	assert.False(t, installs(mainPage, "two"))
	assert.True(t, installs("entry/oh-package.json5", `{dependencies: {a: "file:libs/a.har"}}`))
	assert.True(t, installs("entry/libs/a.har", "newer"))
	require.NoError(t, os.RemoveAll(filepath.Join(b.Root, "oh_modules")))
	assert.True(t, installs(mainPage, "three"))
}

func TestStatusLogAndArtifactMustAgree(t *testing.T) {
	for name, test := range map[string]struct {
		builds bool
		output proc.Output
		rule   string
	}{
		"a bad status":         {true, proc.Output{Stdout: success.Stdout, Exit: 1}, buildFailed},
		"a silent log":         {true, proc.Output{}, buildFailed},
		"a log that fails too": {true, proc.Output{Stdout: success.Stdout, Stderr: []byte("\nBUILD FAILED")}, buildFailed},
		"only the old package": {false, success, noArtifact},
	} {
		for _, target := range []Target{AndroidApp, HarmonyApp} {
			t.Run(name+"/"+string(target), func(t *testing.T) {
				b := newBench(t)
				b.built(target)
				b.tool = func(command proc.Command) proc.Output {
					if command.Args[0] == "install" {
						return success
					}
					if test.builds {
						b.succeed(command)
					}
					return test.output
				}
				for _, b.Force = range []bool{true, false} {
					build, err := b.Build(t.Context(), target)
					require.NoError(t, err)
					require.NotEmpty(t, build.Findings)
					assert.Equal(t, test.rule, build.Findings[0].Rule)
					assert.Zero(t, build.App)
				}
			})
		}
	}
}

func TestAStaleSignedHAPIsNotTaken(t *testing.T) {
	b := newBench(t)
	b.built(HarmonyApp)
	b.write(mainPage, "two")
	b.tool = func(proc.Command) proc.Output {
		b.pack(hapDir+"entry-default-unsigned.hap", "entry")
		return success
	}
	for range 2 {
		build := b.built(HarmonyApp)
		assert.Equal(t, []string{"entry-default-unsigned.hap"}, names(build.App.Files))
		require.Len(t, build.Findings, 1)
		assert.Equal(t, "unsigned", build.Findings[0].Rule)
	}
}

func TestATruncatedPackageIsNoArtifact(t *testing.T) {
	b := newBench(t)
	b.tool = func(command proc.Command) proc.Output {
		b.succeed(command)
		b.write(hapDir+"entry-default-signed.hap", "PK")
		b.write(apkDir+"debug/app.apk", "PK")
		return success
	}
	for _, target := range []Target{AndroidApp, HarmonyApp} {
		build, err := b.Build(t.Context(), target)
		require.NoError(t, err)
		require.Len(t, build.Findings, 1)
		assert.Contains(t, build.Findings[0].Message, "is not a whole package")
	}
}

func TestFlavorsAndSplits(t *testing.T) {
	b := newBench(t)
	b.write("../android/app/build.gradle", "plugins { id 'com.android.application' }\nandroid { flavorDimensions 'tier'\n productFlavors { free {}\n paid {} } }")
	b.Settings = Settings{Flavor: "paid", GradleProperties: map[string]string{"k": "v"}}
	b.apk("free/debug", "freeDebug", singleAPK)
	const split = `{"type": "ONE_OF_MANY", "outputFile": "x86.apk"},`
	elements := split + `{"type": "UNIVERSAL", "outputFile": "app.apk"}`
	b.tool = func(proc.Command) proc.Output {
		b.apk("paid/debug", "paidDebug", elements)
		return success
	}
	app := b.built(AndroidApp).App
	assert.True(t, strings.HasSuffix(b.runs[0], " -Pk=v :app:assemblePaidDebug"), b.runs[0])
	assert.Equal(t, "org.example.debug", app.ID)
	assert.Equal(t, []string{"app.apk"}, names(app.Files))
	assert.FileExists(t, filepath.Join(b.Root, apkDir, "free/debug/app.apk"))

	elements, b.Force = split+strings.TrimSuffix(split, ","), true
	_, err := b.Build(t.Context(), AndroidApp)
	assert.ErrorContains(t, err, "only split APKs")
}

func TestOnlyTransientFaultsAreRetried(t *testing.T) {
	for log, runs := range map[string]int{"java.net.UnknownHostException: x": 2, "No space left on device": 1} {
		b := newBench(t)
		b.tool = func(proc.Command) proc.Output { return proc.Output{Stderr: []byte(log), Exit: 1} }
		build, err := b.Build(t.Context(), AndroidApp)
		require.ErrorContains(t, err, log)
		assert.Equal(t, diag.ExitEnvironment, diag.ExitOf(err))
		assert.Len(t, b.runs, runs)
		kept, _ := os.ReadFile(build.Log)
		assert.Equal(t, runs, strings.Count(string(kept), log))
	}
}

func TestErrorsAreFewAndRelative(t *testing.T) {
	b := newBench(t)
	b.tool = func(proc.Command) (output proc.Output) {
		for i := range 50 {
			output.Stderr = fmt.Appendf(output.Stderr, "%s:%d: error: no\n", filepath.Join(realPath(b.Android), "app", "A.java"), 1+i%25)
		}
		return output
	}
	build, err := b.Build(t.Context(), AndroidApp)
	require.NoError(t, err)
	require.Len(t, build.Findings, maxFindings+1)
	assert.Equal(t, "../android/app/A.java:1: error: no [compile-error]", build.Findings[0].String())
	assert.Equal(t, ".mig/logs/build-android.log: note: 5 more errors are in the log [more-errors]", build.Findings[maxFindings].String())
}

func TestABrokenProjectFileIsAFinding(t *testing.T) {
	b := newBench(t)
	b.write("entry/src/main/module.json5", "{\n module: {\n type 'entry' } }")
	build, err := b.Build(t.Context(), HarmonyApp)
	require.NoError(t, err)
	require.Len(t, build.Findings, 1)
	assert.Equal(t, "entry/src/main/module.json5", build.Findings[0].File)
	assert.Positive(t, build.Findings[0].Line)
}

func TestConcurrentBuildsOfOneTreeBuildOnce(t *testing.T) {
	b := newBench(t)
	b.tool = func(command proc.Command) proc.Output {
		time.Sleep(30 * time.Millisecond)
		return b.succeed(command)
	}
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			build, err := b.Build(t.Context(), AndroidApp)
			assert.NotEmpty(t, build.App.Digest, err)
		})
	}
	all.Wait()
	assert.Len(t, b.runs, 1)
}

func TestOldArtifactsAreSwept(t *testing.T) {
	b := newBench(t)
	b.Force = true
	var dirs []string
	for age := 3; age > 0; age-- {
		dir := filepath.Dir(b.built(AndroidApp).App.Files[0])
		require.NoError(t, os.Chtimes(dir, time.Time{}, time.Now().Add(-time.Duration(age)*time.Hour)))
		dirs = append(dirs, dir)
	}
	assert.Equal(t, []bool{false, true, true}, []bool{isDir(dirs[0]), isDir(dirs[1]), isDir(dirs[2])})
}
