package gradle

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/diag"
	"mig/internal/files"
)

func tree(t *testing.T, archive string) string {
	t.Helper()
	root := t.TempDir()
	for _, file := range txtar.Parse([]byte(archive)).Files {
		require.NoError(t, files.Write(filepath.Join(root, file.Name), file.Data))
	}
	return root
}

func load(t *testing.T, root, flavor string) *Project {
	t.Helper()
	project, err := Load(root, flavor)
	require.NoError(t, err)
	return project
}

func namesOf(modules []*Module) (names []string) {
	for _, m := range modules {
		names = append(names, m.Name)
	}
	return names
}

const groovy = `
-- settings.gradle --
include ':app', // ':commented'
        ':base', ':ui', ':moved', ':outside'
project(':moved').projectDir = new File(rootDir, 'libs/moved')
project(':outside').projectDir = file('../elsewhere')
-- build.gradle --
ext { okhttp = '4.1'; versions = [glide: "4.9"] }
-- flavors.gradle --
android {
  flavorDimensions "price", "stage"
  productFlavors {
    free { dimension "price"; applicationIdSuffix ".free" }
    paid { dimension "price" }
    live { dimension "stage" }
    staging { dimension "stage"; isDefault true }
  }
}
-- app/build.gradle --
apply plugin: 'com.android.application'
apply from: "$rootDir/flavors.gradle"
android {
  defaultConfig { applicationId "a.b"; resValue "string", "name", "Main" }
  buildTypes { debug { applicationIdSuffix ".debug" } release { resValue "string", "name", "Release" } }
  sourceSets { main { res.srcDirs += ['src/main/skin', '../../outside'] } }
}
dependencies {
  implementation project(':base'), project(path: ':ui')
  paidImplementation project(':moved')
  implementation "com.squareup:okhttp:$okhttp"
  api("a:glide:${versions.glide}") { exclude group: 'x' }
  implementation group: 'g', name: 'n', version: '1'
  testImplementation 'junit:junit:4'
  /* implementation 'no:no:1' */
}
-- app/src/main/res/x --
-- app/src/main/skin/x --
-- app/src/free/res/x --
-- app/src/paid/res/x --
-- app/src/freeStaging/res/x --
-- app/src/debug/res/x --
-- app/src/release/res/x --
-- base/build.gradle --
apply from: '../flavors.gradle'
-- ui/build.gradle --
dependencies { api project(':base') }
-- libs/moved/build.gradle --
`

func TestGroovy(t *testing.T) {
	root := tree(t, groovy)
	p := load(t, root, "")
	assert.Equal(t, []string{":app", ":ui", ":base"}, namesOf(p.Merged()), "a module wins over those that it uses")
	assert.Equal(t, "FreeStagingDebug", p.App.Variant())
	assert.Equal(t, "a.b.free.debug", p.App.ApplicationID)
	assert.Equal(t, []string{"app/src/debug/res", "app/src/freeStaging/res", "app/src/free/res", "app/src/main/skin", "app/src/main/res"}, p.App.Res)
	assert.Equal(t, []ResValue{{"string", "name", "Main", "app/build.gradle", 4}}, p.App.ResValues)
	assert.Equal(t, []Dependency{{"com.squareup:okhttp", "4.1", "app/build.gradle", 11}, {"a:glide", "4.9", "app/build.gradle", 12}, {"g:n", "1", "app/build.gradle", 13}}, p.App.Dependencies)
	assert.Equal(t, "outside-module", p.Findings[0].Rule)

	p = load(t, root, "paidLive")
	assert.Equal(t, []string{"paid", "live"}, p.Module("base").Chosen)
	assert.Equal(t, "libs/moved", p.Merged()[3].Dir)

	_, err := Load(root, "payd")
	assert.Equal(t, diag.ExitInput, diag.ExitOf(err))
	assert.ErrorContains(t, err, `did you mean "paid"`)
}

const kotlin = `
-- settings.gradle.kts --
pluginManagement { includeBuild("logic") }
include(":phone", ":watch")
file("feature").listFiles().forEach { include(":feature:${it.name}") }
-- gradle/libs.versions.toml --
[versions]
room = "2.6" # pinned
id = "com.own.app"
[libraries]
room-core = { group = "androidx.room", name = "room", version.ref = "room" }
coil = "io.coil:coil:3"
[bundles]
all = [
  "coil",
]
[plugins]
own-app = { id = "own.app" }
-- logic/build.gradle.kts --
gradlePlugin { plugins { register("app") {
  id = libs.plugins.own.app.get().pluginId
  implementationClass = "own.AppPlugin"
} } }
-- logic/src/main/kotlin/AppPlugin.kt --
class AppPlugin : Plugin<Project> {
  override fun apply(target: Project) {
    pluginManager.apply("com.android.application")
    configure<ApplicationExtension> { defaultConfig { applicationId = libs.findVersion("id").get().toString() }; flavors(this) }
    dependencies { "implementation"(libs.findLibrary("room.core").get()) }
  }
}
-- logic/src/main/kotlin/Flavors.kt --
enum class Flavor(val suffix: String? = null) { demo(suffix = ".demo"), prod, }
fun flavors(android: CommonExtension, more: () -> Unit = {}) {
  android.productFlavors { Flavor.entries.forEach { register(it.name) } }
}
-- phone/build.gradle.kts --
plugins { alias(libs.plugins.own.app) }
android { namespace = "com.own.phone" }
dependencies {
  implementation(projects.feature.signIn)
  implementation(libs.bundles.all)
}
-- watch/build.gradle.kts --
plugins { id("com.android.application") }
-- feature/sign-in/build.gradle.kts --
plugins { id("com.android.application") apply false }
kotlin { sourceSets { commonTest.dependencies { implementation(projects.watch) } } }
android.sourceSets["main"].res.srcDirs("skin")
-- feature/sign-in/skin/x --
-- feature/sign-in/src/commonMain/kotlin/x --
`

func TestKotlinWithConventionPlugins(t *testing.T) {
	root := tree(t, kotlin)
	p := load(t, root, "")
	assert.Equal(t, []string{":phone", ":feature:sign-in"}, namesOf(p.Merged()))
	assert.Equal(t, []string{"com.own.app", "com.own.phone"}, []string{p.App.ApplicationID, p.App.Namespace})
	assert.Equal(t, []string{"demo", "prod"}, p.App.Flavors)
	assert.Equal(t, []Dependency{{"androidx.room:room", "2.6", "logic/src/main/kotlin/AppPlugin.kt", 5}, {"io.coil:coil", "3", "phone/build.gradle.kts", 5}}, p.App.Dependencies)
	assert.Equal(t, []string{"feature/sign-in/skin"}, p.ResDirs())
	assert.Equal(t, []string{"feature/sign-in/src/commonMain/kotlin"}, p.Merged()[1].Sources)
	assert.Equal(t, Library, p.Merged()[1].Kind)
	assert.Contains(t, p.Scripts, "gradle/libs.versions.toml")
	assert.Equal(t, ":watch", load(t, root, "watch:").App.Name)
}

func TestAFolderWithNoModule(t *testing.T) {
	_, err := Load(t.TempDir(), "")
	assert.ErrorContains(t, err, "no Gradle module")
}

func TestScriptsPastTheLimits(t *testing.T) {
	var script strings.Builder
	script.WriteString("val a0 = \"xxxxxxxx\"\n")
	for i := range 12 {
		fmt.Fprintf(&script, "val a%d = \"%s\"\n", i+1, strings.Repeat(fmt.Sprintf("${a%d}", i), 10))
	}
	p := load(t, tree(t, "-- settings.gradle --\ninclude ':app', ':big'\n-- app/build.gradle.kts --\nplugins { id(\"com.android.application\") }\n"+
		script.String()+"android { namespace = a12 }\n-- big/build.gradle --\n"+strings.Repeat("a {", maxScript)), "")
	assert.Less(t, len(p.App.Namespace), 2*maxValue)
	require.Len(t, p.Findings, 1)
	assert.Equal(t, "big/build.gradle is over the limit of 1 MiB", p.Findings[0].Message)
}

func FuzzScript(f *testing.F) {
	for _, seed := range []string{groovy, kotlin, `a("${b("c")}`, "}}{(", "x = [a:", `"\`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		b, m := newBuild(""), &Module{}
		b.catalog = catalog{map[string]string{}, map[string][]string{}}
		for _, entry := range catalogEntries(text) {
			if len(entry.literals) > 0 {
				b.catalog.add("libs", entry)
			}
		}
		b.configure(m, parseScript("", text), "", nil)
		require.Subset(t, m.Flavors, m.Chosen)
	})
}
