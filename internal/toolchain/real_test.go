package toolchain

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/diag"
	"mig/internal/proc"
	"mig/internal/testenv"
)

// The Android plugin cannot be fetched offline, so this script packs the compiled
// classes where that plugin would put an APK.
const javaApp = `
plugins { id 'java' }
if (false) { apply plugin: 'com.android.application' }
def outputs = layout.buildDirectory.dir('outputs/apk/debug')
def metadata = outputs.get().file('output-metadata.json').asFile
def id = findProperty('id')
tasks.register('assembleDebug', Zip) {
    from compileJava
    destinationDirectory = outputs
    archiveFileName = 'app-debug.apk'
    doLast { metadata.text = """{"applicationId": "$id", "variantName": "debug", "elements": [{"type": "SINGLE", "outputFile": "app-debug.apk"}]}""" }
}`

func TestRealGradle(t *testing.T) {
	gradle := testenv.Program(t, "gradle")
	t.Setenv("GRADLE_USER_HOME", t.TempDir())
	t.Setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -Duser.language=zh -Duser.country=CN")
	b := newBench(t)
	b.Runner, b.Tools.Gradle = proc.System{}, gradle
	b.Settings.GradleProperties = map[string]string{"id": "org.example.real"}
	b.write("../android/app/build.gradle", javaApp)
	b.write("../android/gradle.properties", "org.gradle.logging.level=quiet\n")
	const source = "../android/app/src/main/java/A.java"

	b.write(source, "class A {\n int f() { return nope; }\n}\n")
	build, err := b.Build(t.Context(), AndroidApp)
	require.NoError(t, err)
	require.Len(t, build.Findings, 1)
	assert.Equal(t, source+":2: error: cannot find symbol: variable nope [compile-error]", build.Findings[0].String())

	b.write(source, "class A {}")
	assert.Equal(t, "org.example.real", b.built(AndroidApp).App.ID)
	assert.True(t, b.built(AndroidApp).Reused)

	// A change that Gradle has no work for still ends in a fresh artifact.
	b.write("../android/README.md", "new")
	build = b.built(AndroidApp)
	log, err := os.ReadFile(build.Log)
	require.NoError(t, err)
	assert.Contains(t, string(log), ":app:compileJava UP-TO-DATE")
	assert.FileExists(t, build.App.Files[0])
}

func TestAReadyAPKReplacesTheBuild(t *testing.T) {
	aapt2 := testenv.Program(t, "aapt2")
	b := newBench(t)
	b.write("AndroidManifest.xml", `<manifest a="b" package="org.example.ready"><application/></manifest>`)
	output, err := proc.System{}.Run(t.Context(), proc.Command{Path: aapt2, Dir: b.Root, Args: []string{"link", "--manifest", "AndroidManifest.xml", "-o", "ready.apk"}})
	require.NoError(t, err)
	require.Zero(t, output.Exit, output.Text())

	b.Android, b.Settings.APK = "", `.\ready.apk`
	assert.Equal(t, "org.example.ready", b.built(AndroidApp).App.ID)
	assert.Empty(t, b.runs)

	manifest, err := unzip(filepath.Join(b.Root, "ready.apk"), "AndroidManifest.xml")
	require.NoError(t, err)
	assert.Empty(t, manifestPackage(manifest[:len(manifest)/2]))

	b.Settings.APK = "AndroidManifest.xml"
	_, err = b.Build(t.Context(), AndroidApp)
	assert.Equal(t, diag.ExitInput, diag.ExitOf(err))
}

func FuzzManifest(f *testing.F) {
	f.Add([]byte("\x03\x00\x08\x00\xff\x00\x00\x00\x01\x00\x1c\x00\x08\x00\x00\x00\x02\x01\x10\x00\xff\xff\xff\xff"))
	f.Fuzz(func(t *testing.T, manifest []byte) { assert.Less(t, len(manifestPackage(manifest)), 1024) })
}
