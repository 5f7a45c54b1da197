package android

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/inventory"
	"mig/inventory/cache"
	"mig/inventory/gradle"
)

// digests gives, by page, what its evidence would be made from.
func digests(app *inventory.App) map[string]string {
	found := map[string]string{}
	for _, u := range app.Pages {
		for _, name := range app.Closure(slices.Concat(u.Roots, app.Shared)...) {
			found[u.ID] += name + app.Sources[name].Digest
		}
	}
	return found
}

func TestAnEditExpiresThePagesThatItCanChange(t *testing.T) {
	const code, res = "app/src/main/java/demo/", "app/src/main/res/"
	const allViews = "detail feed help main options rate-dialog search team"
	type edit struct{ file, old, with string }
	for name, c := range map[string]struct {
		fixture string
		edits   []edit
		expired string
	}{
		"a new string":      {"views", []edit{{res + "values/values.xml", "<color", `<string name="new">x</string><color`}}, ""},
		"a translation":     {"views", []edit{{res + "values-zh/strings.xml", "更多", "其他"}}, "team"},
		"a cut translation": {"views", []edit{{res + "values-fr/strings.xml", "Plus", "Autres"}}, "team"},
		"a new cut one":     {"views", []edit{{res + "values-fr/strings.xml", "<string", `<string name="new">x</string><string`}}, ""},
		"a new one":         {"views", []edit{{res + "values-zh/strings.xml", "<string", `<string name="new">新</string><string`}}, ""},
		"a theme colour":    {"views", []edit{{res + "values/values.xml", "#06c", "#06d"}}, allViews},
		"a shape's color":   {"views", []edit{{res + "values/values.xml", "#eee", "#ddd"}}, "feed main rate-dialog"},
		"a host's layout":   {"views", []edit{{res + "layout/header.xml", "@+id/heading", "@+id/top"}}, "feed main options rate-dialog"},
		"a base class":      {"views", []edit{{code + "BaseTeam.java", "View more", "View more, less"}}, "team"},
		"an injected one":   {"views", []edit{{code + "RemotePosts.kt", "dao.clear()", ""}}, "feed main rate-dialog"},
		"a custom view":     {"views", []edit{{res + "values/values.xml", ">Badge", ">Dot"}}, "feed main rate-dialog"},
		"a launcher":        {"views", []edit{{code + "DetailActivity.kt", "item_id", "id"}}, "detail feed main rate-dialog"},
		"another page":      {"views", []edit{{code + "DetailActivity.kt", "Camera.open()", ""}}, "detail"},
		"a library":         {"views", []edit{{"app/build.gradle", "2.9.0", "2.9.1"}}, allViews},
		"a schema":          {"views", []edit{{"core/src/main/proto/settings.proto", "int32", "int64"}}, allViews},
		"a new route": {"views", []edit{
			{"core/src/main/java/demo/core/Base.kt", "const val TEAM", "const val NEW = \"new.page\"\n const val TEAM"},
			{code + "App.kt", "        Router", "        Router.registerRoute(Paths.NEW, NewActivity::class.java)\n        Router"},
			{code + "HelpActivity.kt", "class Help", "class NewActivity : Activity()\nclass Help"},
			{"app/src/main/AndroidManifest.xml", "<service", `<activity android:name=".NewActivity"/><service`},
		}, "help"},
		"the Compose theme": {"compose", []edit{{code + "Look.kt", "lightColors", "darkColors"}}, "done home item main name news profile remove-dialog saved"},
		"a tab":             {"compose", []edit{{code + "News.kt", `"News"`, `"Latest"`}}, "home main news"},
		"a component":       {"compose", []edit{{code + "Bar.kt", "Back", "Up"}}, "home item main news"},
		"a registration":    {"compose", []edit{{code + "Graph.kt", "ItemScreen(nav)", "ItemScreen(null)"}}, "item"},
		"a new destination": {"compose", []edit{
			{code + "Routes.kt", "    object Item", "    object New : Screen(\"new\")\n    object Item"},
			{code + "Graph.kt", "        sliding", "        composable(Screen.New.route) { Text(\"New\") }\n        sliding"},
		}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			p := unpack(t, c.fixture)
			app, _ := p.scan("")
			before := digests(app)
			for _, e := range c.edits {
				p.replace(e.file, e.old, e.with)
			}
			app, _ = p.scan("")
			var expired []string
			for id, digest := range digests(app) {
				if old, known := before[id]; known && old != digest {
					expired = append(expired, id)
				}
			}
			assert.Equal(t, c.expired, strings.Join(sorted(expired), " "))
		})
	}
}

// unaccounted lists the code and layouts that a unit's walk visits but its dependency set lacks.
// The two are worked out apart, so each checks the other.
func unaccounted(t *testing.T, root string) (missing []string) {
	t.Helper()
	build, err := gradle.Load(root, "")
	require.NoError(t, err)
	s := newScan(build)
	s.listed, _, err = cache.Walk(t.Context(), root, s.inputs(), func(string, bool) bool { return true })
	require.NoError(t, err)
	found, err := s.run(t.Context())
	require.NoError(t, err)
	graph, err := s.newSourceGraph(t.Context())
	require.NoError(t, err)
	for _, u := range s.units {
		set := found.App.Closure(slices.Concat(u.Roots, found.App.Shared)...)
		has := func(name string) bool { _, ok := slices.BinarySearch(set, name); return ok }
		for _, step := range s.walkUnit(u).steps {
			if step.sheet != nil {
				kind, _, _ := strings.Cut(path.Base(path.Dir(step.sheet.path)), "-")
				if name := kind + ":" + strings.TrimSuffix(path.Base(step.sheet.path), ".xml"); !has(name) {
					missing = append(missing, u.ID+" "+name)
				}
			} else if !has(step.path) && !has(graph.sourceName(step.in)) {
				missing = append(missing, u.ID+" "+graph.sourceName(step.in))
			}
		}
	}
	return sorted(missing)
}

func TestDependencySetsCoverWhatWalksVisit(t *testing.T) {
	for _, name := range fixtures() {
		assert.Empty(t, unaccounted(t, unpack(t, name).root))
	}
}

func TestAFragmentThatNothingIsSeenToShowMayBeInAnyHost(t *testing.T) {
	p := unpack(t, "views")
	p.write("app/src/main/java/demo/Stray.kt", "package demo\nclass StrayFragment : Fragment(R.layout.row)")
	app, _ := p.scan("")
	before := digests(app)
	p.replace("app/src/main/java/demo/Stray.kt", "row", "team")
	app, _ = p.scan("")
	assert.NotEqual(t, before["main"], digests(app)["main"])
	assert.Equal(t, before["search"], digests(app)["search"])
}
